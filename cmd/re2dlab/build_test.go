package main

import (
	"bytes"
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/scenes/scenetest"
)

// as returns the same user, running another program of their folder.
func (u *user) as(program string) *user {
	other := *u
	other.program = filepath.Join(u.dir, program)
	return &other
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func TestBuiltProgramPlaysWithItsProjectGone(t *testing.T) {
	u := newUser(t).withGPU()
	u.run("shot cell --camera late -o folder.png", 0)
	scenetest.WantDetail(t, "the folder", u.picture("folder.png"))
	if r := u.result("build --project cell --out game --encrypt", 0); r["encrypted"] != true || r["size"] != float64(len(u.read("game"))) {
		t.Errorf("build says %v", r)
	}
	u.run("shot game -o no.png", badInput, "only the built program opens its scene")
	u.must(os.RemoveAll(filepath.Join(u.dir, "cell")))

	game := u.as("game")
	if game.run("shot --camera late -o built.png", 0, "loaded"); !bytes.Equal(u.read("built.png"), u.read("folder.png")) {
		t.Error("the built program draws other pixels than its folder")
	}
	cmd := game.command("--agent --headless --fixed-dt 0.5")
	cmd.Stdin = strings.NewReader(`{"cmd": "step"}` + "\n" + `{"cmd": "eval", "code": "$.re2dWorld.span('cell').light().color"}`)
	out, err := cmd.Output()
	if lines := strings.Split(string(out), "\n"); err != nil || len(lines) != 4 || !strings.Contains(lines[0], `"title":"cell","width":64`) || !strings.Contains(lines[2], `"#ff0000"`) {
		t.Errorf("%v:\n%s", err, out)
	}
	game.run("build --out again", badInput, "see game --help")
}

func TestDamagedProgramIsRefused(t *testing.T) {
	u := newUser(t)
	u.run("build --project cell --out game --encrypt --no-encrypt", badInput, "can't be used together")
	for _, flag := range []string{"--encrypt", "--no-encrypt"} {
		u.run("build --project cell --out game "+flag, 0)
		whole := u.read("game")
		start := bytes.LastIndex(whole, []byte("R2DP\x01\x00\x00\x00"))
		if bytes.Contains(whole[start:], []byte("cell.re2dmap")) != (flag == "--no-encrypt") {
			t.Errorf("%s does the opposite", flag)
		}
		refused := func(data []byte, message string) {
			u.must(os.WriteFile(filepath.Join(u.dir, "game"), data, 0o777))
			u.as("game").run("--agent --headless", badInput, "game: the file is "+message)
		}
		refused(whole[:len(whole)-1], "cut short")
		refused(whole[:start], "cut short")
		for _, at := range []int{start - 1, start + 100} {
			whole[at]++
			refused(whole, "damaged or has been changed")
			whole[at]--
		}
	}
}

func TestFailedBuildLeavesTheOldProgramWhole(t *testing.T) {
	u := newUser(t)
	u.run("build --project cell --out out/game", 0)
	old := u.read("out/game")
	u.run("build --project broken --out out/game", badInput, "main.js:2:1")
	if !bytes.Equal(u.read("out/game"), old) {
		t.Error("the old program has changed")
	}
}

func TestRelinkedProgramBuildsAndPlays(t *testing.T) {
	u := newUser(t).withGPU()
	u.run("shot cell -o folder.png", 0)
	scenetest.WantDetail(t, "the folder", u.picture("folder.png"))
	source, err := filepath.Abs("../..")
	u.must(err)
	u.run("build --project cell --relink player", badInput, "--source DIR")
	u.run("build --project final_acceptance --relink player --source "+source, 0)
	u.run("build --project cell --relink player --source "+source, 0)
	u.must(os.RemoveAll(filepath.Join(u.dir, "cell")))
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w")
	build.Dir, build.Env = filepath.Join(u.dir, "player"), append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	linked, err := buildinfo.ReadFile(filepath.Join(u.dir, "player/player"))
	u.must(err)
	if ours := "=>\t" + source + "/internal/puregogen"; !strings.Contains(linked.String(), ours) {
		t.Errorf("the program does not link our own purego-gen:\n%s", linked)
	}
	if u.as("player/player").run("shot -o linked.png", 0); !bytes.Equal(u.read("linked.png"), u.read("folder.png")) {
		t.Error("the relinked program draws other pixels than its folder")
	}
}
