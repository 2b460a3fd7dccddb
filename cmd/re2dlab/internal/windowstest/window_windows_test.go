package windowstest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestADoubleClickOpensTheWorkbench(t *testing.T) {
	a := newUser(t).doubleClick(" - re2dlab")
	a.await("its console hidden", func() bool { return !a.consoleIsShown() })
	a.quit(0, chord(ctrl, 'Q'))
	if _, err := os.Stat(filepath.Join(os.Getenv("AppData"), "re2dlab")); err != nil {
		t.Errorf("it has kept no settings: %v", err)
	}
}

func TestAFailureAfterADoubleClickIsShown(t *testing.T) {
	u := newUser(t)
	a := u.doubleClick("re2dlab", "--gpu", "glide")
	u.wantText(a.message(), `unknown GPU back end "glide"`)
	u.await("its console, which is hidden only once there is a device", a.consoleIsShown)
	a.quit(badInput, a.close)

	a = u.doubleClick("re2dlab", "нет.wad") // as if that file had been dropped on the program
	u.wantText(a.message(), "there is no folder, file or built-in scene", "нет.wad")
	a.quit(badInput, a.close)
}

// A scheduled task has a console of its own too, and nobody to close a message box.
func TestAFailureOfACommandWaitsForNobody(t *testing.T) {
	u := newUser(t)
	for _, args := range [][]string{{"compile", "none.re2dmap"}, {"--agent", "--gpu", "glide"}, {"--no-such-flag"}} {
		u.startAlone(args...).quit(badInput, func() {})
	}
}

func TestTheWorkbenchTakesKeys(t *testing.T) {
	u := newUser(t)
	a := u.open("келья", "my cell")
	a.play()

	a.repeat("a screenshot", chord(f12), func() bool { return len(u.screenshots()) > 0 })
	u.picture(u.screenshots()[0])

	isCommand := func() bool { return strings.HasPrefix(clipboardText(), `re2dlab shot "my cell"`) }
	a.repeat("a command on the clipboard", chord(ctrl, shift, 'C'), isCommand)
	command := ""
	u.await("the clipboard", func() bool {
		command = clipboardText()
		return command != ""
	})
	a.quit(0, chord(ctrl, 'Q'))
	u.paste(0, command)
	u.picture("shot.png")
}

func (u *user) screenshots() []string {
	names, err := filepath.Glob(u.path("re2dlab-*.png"))
	u.must(err)
	return names
}

func TestAnAgentDrivesTheWindow(t *testing.T) {
	u := newUser(t)
	cmd := u.command("my cell", "--agent")
	cmd.Stdin = strings.NewReader(strings.Join([]string{
		`{"cmd": "key", "key": "e"}`,
		`{"cmd": "step"}`,
		`{"cmd": "eval", "code": "$.window.title()"}`,
		`{"cmd": "screenshot", "path": "снимки\\window.png"}`,
	}, "\r\n"))
	u.wantText(u.finish(cmd, 0).out, `"result":"келья level 50; pressed"`)
	u.picture(`снимки\window.png`)
}
