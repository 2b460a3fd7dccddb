package windowstest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// elsewhere returns a new folder in the one that a variable names.
func (u *user) elsewhere(variable string) string {
	u.Helper()
	if os.Getenv(variable) == "" {
		u.Skip(variable + " is not set")
	}
	dir, err := os.MkdirTemp(os.Getenv(variable), oddName)
	u.must(err)
	u.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func TestASceneOpensByEveryFormOfItsPath(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(0, "shot", "my cell", "-o", "want.png")
	whole := u.path("my cell")
	drive := filepath.VolumeName(whole)
	forms := []string{`.\MY CELL\`, filepath.ToSlash(whole), whole[len(drive):], `\\?\` + whole + `\main.js`}
	for i, scene := range forms {
		name := fmt.Sprintf(`снимки\%d.png`, i)
		u.run(0, "shot", scene, "-o", name)
		u.wantSamePicture(name, "want.png")
	}
}

func TestScenesOnOtherDrivesAndShares(t *testing.T) {
	t.Parallel()
	for name, variable := range map[string]string{"drive": "RE2DLAB_TEST_DRIVE", "share": "RE2DLAB_TEST_SHARE"} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			far := u.elsewhere(variable)
			u.run(0, "new", far+`\copy`, "--from", "my cell")
			u.run(0, "shot", "my cell", "-o", far+`\want.png`)
			u.run(0, "shot", far+`\copy`, "-o", "copy.png")
			u.wantSamePicture("copy.png", far+`\want.png`)

			// A compiled world finds its pictures from wherever it is written.
			u.run(0, "shot", far+`\copy\`+cellMapFile, "-o", "map.png")
			u.run(0, "compile", far+`\copy\`+cellMapFile, "-o", "cell.re2dworld")
			u.run(0, "shot", "cell.re2dworld", "-o", "world.png")
			u.wantSamePicture("world.png", "map.png")

			u.run(0, "new", "back", "--from", far+`\copy\`+cellMapFile, "--add", far+`\copy\art`)
			u.must(os.RemoveAll(far))
			u.run(0, "shot", "back", "-o", "back.png")
			u.wantSamePicture("back.png", "map.png")
		})
	}
}

func TestAScriptReadsNothingOutsideItsFolder(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.write("secret.re2dmap", cellMap(1))
	whole := u.path("secret.re2dmap")
	var requests strings.Builder
	names := []string{`..\secret.re2dmap`, whole, whole[2:], `\\?\` + whole, whole[:2] + `..\secret.re2dmap`, "con"}
	for _, name := range names {
		fmt.Fprintf(&requests, `{"cmd": "eval", "code": %q}`+"\n", fmt.Sprintf("$.re2dWorld.load(%q)", name))
	}
	cmd := u.command("my cell", "--agent", "--headless")
	cmd.Stdin = strings.NewReader(requests.String())
	if replies := u.finish(cmd, 0).out; strings.Count(replies, "outside the scene's folder") != len(names) {
		t.Errorf("not all of %q are refused:\n%s", names, replies)
	}
}

func TestAnOutputThatCannotBeWrittenIsExplained(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.wantText(u.run(badInput, "new", "aux").log, "cannot write aux: on Windows no file can be called")
	u.wantText(u.run(badInput, "compile", `my cell\`+cellMapFile, "-o", "con").log, "cannot write con")

	u.write("open.png", "old")
	viewer := u.hold("open.png", windows.GENERIC_READ, windows.FILE_SHARE_READ)
	u.wantText(u.run(badInput, "shot", "my cell", "-o", "open.png").log, "open.png: another program has it open")
	u.must(viewer.Close())
	if left, _ := filepath.Glob(u.path(".re2dlab*")); len(left) > 0 || string(u.read("open.png")) != "old" {
		t.Errorf("the failure has left %q, and %q in the file", left, u.read("open.png"))
	}
}
