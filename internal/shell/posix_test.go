//go:build unix

package shell_test

import (
	"os/exec"
	"strings"
	"testing"

	"re2dlab/internal/shell"
)

func TestOnlyWordsThatNeedItAreQuoted(t *testing.T) {
	got := shell.Join("re2dlab", "--camera=1,2.5,-3", "art/a_b.png", "", "two words", "it's")
	const want = `re2dlab --camera=1,2.5,-3 art/a_b.png '' 'two words' 'it'\''s'`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAShellGetsTheWordsBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	words := []string{"", "two words", "it's", `"a"`, `a\b`, "$.time()", "$name", "*", "~", "#a", "end\n", "синий"}
	command := `printf '[%s]' ` + shell.Join(words...)
	got, err := exec.CommandContext(t.Context(), "sh", "-c", command).Output()
	want := "[" + strings.Join(words, "][") + "]"
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
