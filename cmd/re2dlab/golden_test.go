package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGolden(t *testing.T) {
	u := newUser(t).withGPU()
	shots := func(text string) {
		text = strings.ReplaceAll(text, "SIZE", `"width": 32, "height": 20`)
		if err := os.WriteFile(filepath.Join(u.dir, "cell/project.json"), []byte(`{"shots": {`+text+`}}`), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	approves := func(line, want string) {
		t.Helper()
		if got := u.result(line, 0); fmt.Sprint(got["approved"], got["removed"]) != want {
			t.Errorf("%s: got %v, want %s", line, got, want)
		}
	}
	shots(`"a,b": {SIZE}, "late": {SIZE}, "old": {SIZE}`)
	approves("golden approve cell", "[a,b late old] []")
	before := u.read("cell/golden/late.png")

	shots(`"a,b": {SIZE}, "late": {SIZE, "time": 1.1}`)
	text := u.run("golden check cell --out out --html out/review.html --junit out/junit.xml", 1)
	for want, in := range map[string]string{
		"all in room cell": text, "re2dlab golden approve cell --from out late old\n": text,
		"1 changed, 1 orphaned, 1 passed": string(u.read("out/review.html")), `failures="2"`: string(u.read("out/junit.xml")),
	} {
		if !strings.Contains(in, want) {
			t.Errorf("no %q in:\n%.2000s", want, in)
		}
	}
	if !bytes.Equal(before, u.read("cell/golden/late.png")) {
		t.Error("the check changed a golden")
	}
	if d := u.result("golden diff cell/golden/late.png out/late.png -o errors.png", 1); d["pass"] != false || d["max"].(float64) < 0.5 || u.picture("errors.png").Bounds().Dx() != 32 {
		t.Errorf("the diff is %v", d)
	}
	u.run("golden diff cell/golden/late.png out/late.png --mean 1 --max 1", 0)
	u.run("golden diff cell/golden/late.png cell/main.js", 2, "cell/main.js: it is not a PNG")

	approves("golden approve cell --from out", "[late] []")
	approves("golden approve cell a,b --prune", "[a,b] []")
	approves("golden approve cell --prune", "[] [old]")
	if got := u.result("golden check cell", 0); got["pass"] != true {
		t.Errorf("after approving: %v", got)
	}
	shots(`"late": {SIZE, "eval": "nothing()"}`)
	if got := u.result("golden check cell late", 2); got["pass"] != false {
		t.Errorf("with a broken shot: %v", got)
	}
}
