package main

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func testFile(functions string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("package p\nimport \"testing\"\n" + functions)}
}

func TestRealOutputKeepsFailuresAndListsSkips(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":     {Data: []byte("module m\n")},
		"empty/p.go": {Data: []byte("package p\n")},
		"good/p_test.go": testFile(`
			func TestQuiet(t *testing.T) { t.Log("chatter") }
			func TestMaps(t *testing.T)  { t.Log("chatter"); t.Skip("the data is absent") }
			func TestParts(t *testing.T) { t.Run("one", func(t *testing.T) { t.SkipNow() }) }`),
		"bad/p_test.go": testFile(`
			func TestQuiet(t *testing.T)  { t.Log("chatter") }
			func TestSheets(t *testing.T) { t.Skip("the data is absent") }
			func TestWrong(t *testing.T)  { t.Error("got 1, want 2") }
			func TestCrash(t *testing.T)  { go panic("out of order"); select {} }`),
		"broken/p_test.go": testFile(`func TestTypo(t *testing.T) { t.Eror() }`),
	})
	if err != nil {
		t.Fatal(err)
	}
	goTest := exec.CommandContext(t.Context(), "go", "test", "-json", "-vet=off", "./...")
	goTest.Dir = dir
	events, err := goTest.CombinedOutput()
	if err == nil {
		t.Fatalf("the faulty packages pass:\n%s", events)
	}
	var text strings.Builder
	summary, err := replay(bytes.NewReader(events), &text)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		`ok  \tm/good\t`, `\?   \tm/empty\t\[no test files\]`, `FAIL\tm/bad\t`, `FAIL\tm/broken \[build failed\]`,
		`--- FAIL: TestWrong`, ` +p_test.go:6: got 1, want 2`, `panic: out of order`, `broken.p_test.go:3:.*Eror`,
	} {
		if !regexp.MustCompile("(?m)^" + line).MatchString(text.String()) {
			t.Errorf("no line starts with %q in:\n%s", line, &text)
		}
	}
	if noise := regexp.MustCompile(`chatter|=== RUN|PASS|SKIP|"Action"`).FindString(text.String()); noise != "" {
		t.Errorf("%q shows in:\n%s", noise, &text)
	}
	const want = "SKIPPED (no reason given):\n    m/good TestParts/one\n" +
		"SKIPPED (the data is absent):\n    m/bad TestSheets\n    m/good TestMaps\n"
	if summary != want {
		t.Errorf("the summary is\n%swant\n%s", summary, want)
	}
}

func TestARunThatIsCutShortLosesNothing(t *testing.T) {
	const events = "no display\n" + `{"Action": "output", "Package": "m", "Test": "TestHang", "Output": "last words\n"}`
	var text strings.Builder
	summary, err := replay(strings.NewReader(events), &text)
	if err != nil || text.String() != "no display\nlast words\n" || summary != "No test was skipped.\n" {
		t.Errorf("got %q and the summary %q, %v", &text, summary, err)
	}
}
