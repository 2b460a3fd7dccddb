package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCompareGivesEachSideItsOwnCodeAndAlternates(t *testing.T) {
	u := newUser(t).withGPU()
	// The threshold is one that no machine's noise reaches.
	const line = "compare cell -o c.html --frames 2 --runs 6 --threshold 1000000% "
	text := u.run(line+"--json --eval $.re2dWorld.post({bloom:1})", 0)
	if !strings.Contains(text, `"paired":true`) || !strings.Contains(text, `"name":"draw_calls"`) {
		t.Errorf("the runs are not paired, or bloom draws no more: %s", text)
	}
	if _, err := os.Stat(filepath.Join(u.dir, "c.html")); err != nil {
		t.Error(err)
	}
	u.run(line+"--base-eval nothing()", 2, "nothing")
	u.run(line+"--base-shaders cell", 2, "no file here has the name")
	u.run("compare cell -o cell/main.js", 2, "would overwrite")
}
