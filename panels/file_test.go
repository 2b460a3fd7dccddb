//go:build cgo && linux

package panels

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
	"re2dlab/world/convert"
)

// drop sends the event that SDL makes of a dropped file, since xdotool cannot drag one.
func (u *user) drop(path string) {
	type dropEvent struct { // SDL_DropEvent
		kind sdl.EventType
		_    [7]uint32
		_    *byte
		data *byte
		_    sdl.Event // fills up the union
	}
	u.input.route((*sdl.Event)(unsafe.Pointer(&dropEvent{kind: sdl.EVENT_DROP_FILE, data: unsafe.StringData(path + "\x00")})))
	u.settle()
}

func TestOpeningScenes(t *testing.T) {
	first, second := writeScene(t, nil), writeScene(t, map[string]string{"project.json": `{"title": "100%s ##second"}`})
	u := startWith(t, first, Options{Lab: lab.Options{Convert: convert.Options{Map: "MAP07"}}})
	u.key("ctrl+o")
	u.write("nowhere\n")
	u.find("Open a scene/fault")
	u.shot("open")
	u.fill("Open a scene/path", second+"\n")
	if u.lab.Title != "100%s ##second" || u.sees("Open a scene/path") {
		t.Fatalf("the scene is %q; the dialog is up: %v", u.lab.Title, u.sees("Open a scene/path"))
	}
	u.menu("File", "Recent scenes", first)
	if want := []string{first, second}; u.lab.Scene() != first || !slices.Equal(u.settings.Recent, want) {
		t.Errorf("the scene is %s and the recent ones %q, want %q", u.lab.Scene(), u.settings.Recent, want)
	}
	u.moveTo(imgui.Vec2{})
	u.wantPicture()

	u.drop(second)
	if u.lab.Scene() != second {
		t.Errorf("after a drop the scene is %s, want %s", u.lab.Scene(), second)
	}

	t.Chdir(t.TempDir())
	u.key("ctrl+6", "F12", "ctrl+shift+c")
	if saved, _ := filepath.Glob("re2dlab-depth-*.png"); len(saved) != 1 {
		t.Errorf("F12 saved %q", saved)
	}
	if got := imgui.ClipboardText(); !strings.Contains(got, "--camera=5,1,1.65,0,0,90 --view depth") || strings.Contains(got, "MAP07") {
		t.Errorf("the command line is %q", got)
	}
	if u.key("ctrl+q"); !u.quit {
		t.Error("Ctrl+Q does not quit")
	}
}

func TestSavingShowsProblemsAndBeforeAndAfter(t *testing.T) {
	scene := writeScene(t, nil)
	u := startWith(t, scene, Options{Lab: lab.Options{Watch: true}})
	save := func(old, new string) {
		if err := os.WriteFile(filepath.Join(scene, "map.re2dmap"), []byte(strings.Replace(twoRooms, old, new, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	save(`"ceiling": 3`, `"ceiling": -3`)
	u.until("the problem", func() bool { return len(u.lab.Problems()) > 0 })
	u.click("status/problems")
	u.click("Problems/row 1")
	if got := imgui.ClipboardText(); !strings.Contains(got, "map.re2dmap:5:") || !strings.Contains(got, "nook") {
		t.Errorf("the copied problem is %q", got)
	}
	u.shot("problems")

	middle := func() uint8 {
		at := u.at("Viewport/picture", 0.7, 0.5)
		return u.screen().RGBAAt(int(at.X), int(at.Y)).G
	}
	grey := middle()
	save("#909090", "#200000")
	u.until("the new colour", func() bool { return middle() < grey/2 })
	if u.key("F9"); middle() != grey {
		t.Errorf("before the reload the wall is %d, want %d", middle(), grey)
	}
	u.shot("before")
	if u.key("F9"); middle() >= grey/2 {
		t.Error("F9 does not come back to the present")
	}
}

func TestALongAnswerShowsFromItsStart(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.key("ctrl+grave")
	u.write("Array(99).fill(1)\nArray(99).fill(2)\n")
	u.find("Console/> Array(99).fill(2)")
	if u.shot("long-answer"); u.sees("Console/> Array(99).fill(1)") || !u.sees("Console/> Array(99).fill(2)") {
		t.Error("the console does not start at the last line typed")
	}
}

func TestConsoleAndLog(t *testing.T) {
	u := start(t, writeScene(t, nil))
	u.key("ctrl+grave")
	u.write("6*7\nconsole.log('%s##')\n")
	u.find("Console/42")
	u.find("Console/%s##")
	u.write("nope\n")
	u.key("Up", "Up", "Up", "Down")
	c := contentOf[*console](u)
	if last := c.entries[len(c.entries)-1]; c.line != "console.log('%s##')" || last.color != ui.ColorError || !strings.Contains(last.text, "nope") {
		t.Errorf("the line is %q after the answer %q", c.line, last.text)
	}
	if !u.lab.Input.Idle() || u.lab.Camera().Y != 1 {
		t.Errorf("typing moved the camera to %+v", u.lab.Camera())
	}
	u.shot("console")
	u.key("Escape")
	u.key("ctrl+l")
	u.find("Log/%s##")
	if u.fill("Log/filter", "other"); u.sees("Log/%s##") {
		t.Error("the filter hides nothing")
	}
	if u.restart(); len(u.settings.Console) != 3 {
		t.Errorf("after a restart the history is %q", u.settings.Console)
	}
}
