package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"re2dlab/renderer"
	"re2dlab/reports"
)

// writeRuns fills a folder with run files of one frame each, which takes so many milliseconds.
func (u *user) writeRuns(folder string, times ...float64) {
	u.Helper()
	for i, ms := range times {
		run := reports.NewRun(reports.Setup{Scene: "cell", Width: 64, Height: 36}, 1, []renderer.Counters{{FrameMS: ms}})
		run.Repeats[0].Started = time.Unix(int64(i), 0)
		data, err := run.JSON()
		u.must(err)
		u.write(fmt.Sprintf("%s/%d.json", folder, i), string(data))
	}
}

func TestReportsExitCodes(t *testing.T) {
	u := newUser(t)
	u.writeRuns("base", 10, 10.1, 10.2, 10.3)
	u.writeRuns("same", 10.05, 10.15, 10.25, 9.95)
	u.writeRuns("noisy", 8, 9, 12, 14)
	u.writeRuns("slow", 20, 20.1, 20.2, 20.3)
	u.writeRuns("few", 30, 30.1)
	for _, c := range []struct {
		runs, lastLine, json string
		code                 int
	}{
		{"same", "pass: No regression", "pass true", 0},
		{"noisy", "inconclusive: A regression is neither shown nor ruled out", "inconclusive false", 0},
		{"slow", "FAIL: 1 regression", "fail false", checkFailed},
	} {
		line := "report --base base " + c.runs
		if out := u.run(line, c.code); !strings.HasSuffix(out, "\n"+c.lastLine+"\n") {
			t.Errorf("%s printed %q, want the last line %q", line, out, c.lastLine)
		}
		if result := u.result(line, c.code); fmt.Sprint(result["status"], " ", result["pass"]) != c.json {
			t.Errorf("%s gave %v, want the status and pass %q", line, result, c.json)
		}
	}
	for runs, message := range map[string]string{"few": "each side needs 4 runs", "base": "on both sides"} {
		if result := u.result("report -o page.html --base base "+runs, badInput, message); result["ok"] != false {
			t.Errorf("%s gave %v", runs, result)
		}
	}
	if _, err := os.Stat(filepath.Join(u.dir, "page.html")); err == nil {
		t.Error("a refused comparison left a page")
	}
}
