package shell

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWindowsWordsAreEscapedOnlyIfQuotesWillNotDo(t *testing.T) {
	for word, want := range map[string]string{
		`C:\scenes\crypt`:  `C:\scenes\crypt`,
		`-o`:               `-o`,
		`--map=MAP01`:      `--map=MAP01`,
		`--camera=1,2.5,3`: `"--camera=1,2.5,3"`,
		`-a.b`:             `"-a.b"`,
		`D:\Жан & co\~1`:   `"D:\Жан & co\~1"`,
		`$.time()`:         `"$.time()"`,
		`$('#red').open()`: `"escaped:~24('#red').open()"`,
		`say("a~b")`:       `"escaped:say(~22a~7Eb~22)"`,
		"%PATH%!\n`“":      `"escaped:~25PATH~25~21~0A~60~E2~80~9C"`,
		`my scene\`:        `"escaped:my scene~5C"`,
		`escaped:a`:        `"escaped:escaped:a"`,
		``:                 `"escaped:"`,
	} {
		if got := quoteWindows(word); got != want {
			t.Errorf("%q is written %s, want %s", word, got, want)
		}
	}
}

func TestEveryWindowsWordComesBack(t *testing.T) {
	pieces := strings.Split("a|7|E| |\"|“|`|$|.|(|%|!|~|+|\\|\n|&|я|escaped:", "|")
	rapid.Check(t, func(t *rapid.T) {
		word := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		arg := strings.TrimSuffix(strings.TrimPrefix(quoteWindows(word), `"`), `"`)
		if strings.ContainsAny(strings.ReplaceAll(arg, "$.", ""), "\"“`$%!\n") {
			t.Fatalf("a shell would act on %s", arg)
		}
		if got := unescapeWindows(arg); got != word {
			t.Fatalf("%q came back as %q", word, got)
		}
	})
}

func TestAWindowsCommandNeverStartsWithAQuote(t *testing.T) {
	for path, want := range map[string]string{
		`re2dlab`:              `re2dlab`,
		`C:\my games\игра.exe`: `C:"\my games\игра.exe"`,
		`\\host\my games\a`:    `\\h"ost\my games\a"`,
	} {
		if got := quoteWindowsProgram(path); got != want {
			t.Errorf("%s is written %s, want %s", path, got, want)
		}
	}
}
