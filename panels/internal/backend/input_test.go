//go:build cgo && linux

package backend

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

func (d *desktop) saw(match func(*sdl.Event) bool) bool {
	return slices.ContainsFunc(d.events, func(e sdl.Event) bool { return match(&e) })
}

func TestTypingAndClipboard(t *testing.T) {
	d := openDesktop(t, Options{})
	var text string
	d.build = panel(func() { imgui.InputTextWithHint("##field", "", &text, 0, nil) })
	wantText := func(want string) {
		t.Helper()
		d.until("the field to hold "+want, func() bool { return text == want })
	}
	if d.frame(); d.window.TextInputActive() {
		t.Error("text input is on with no active field")
	}
	d.xdotool("mousemove --window WINDOW 50 18 click 1")
	d.until("an active field", func() bool { return d.window.TextInputActive() && d.mouse.shape == imgui.MouseCursorTextInput })
	d.xdotool("type Hall-12")
	wantText("Hall-12")
	d.xdotool("key BackSpace Home Delete")
	wantText("all-1")

	d.xdotool("key ctrl+a ctrl+x")
	wantText("")
	if got := d.output("xclip", "-selection", "clipboard", "-out"); got != "all-1" {
		t.Errorf("another program pastes %q, want %q", got, "all-1")
	}

	// xclip leaves a child to own the selection; it ends with the X server.
	xclip := exec.Command("xclip", "-selection", "clipboard", "-in")
	xclip.Stdin = strings.NewReader("зал №2")
	d.run(xclip)
	d.until("xclip to own the clipboard", func() bool { return clipboard{}.GetClipboard() == "зал №2" })
	d.xdotool("key ctrl+v")
	wantText("зал №2")

	d.xdotool("key Return")
	d.until("text input to end", func() bool { return !d.window.TextInputActive() })
}

func TestLosingFocusReleasesKeysAndMouse(t *testing.T) {
	d := openDesktop(t, Options{})
	d.xdotool("mousemove --window WINDOW 100 100 keydown w")
	defer d.xdotool("keyup w")
	d.until("W to be down", func() bool { return imgui.IsKeyDown(imgui.KeyW) })
	if !d.saw(func(e *sdl.Event) bool {
		return e.Type == sdl.EVENT_KEY_DOWN && e.KeyboardEvent().Scancode == sdl.SCANCODE_W
	}) {
		t.Error("the caller did not see the key's scancode")
	}
	d.SetRelativeMouse(true)

	other, err := sdl.CreateWindow("other", 50, 50, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer other.Destroy()
	d.xdotool("search --sync --name ^other$ windowfocus")
	d.until("W and the mouse to be released", func() bool { return !imgui.IsKeyDown(imgui.KeyW) && !d.window.RelativeMouseMode() })
}

func TestRelativeMouse(t *testing.T) {
	d := openDesktop(t, Options{})
	start := imgui.NewVec2(100, 80)
	d.xdotool("mousemove --window WINDOW 100 80 mousedown 3")
	d.until("the right button", func() bool { return imgui.IsMouseDown(imgui.MouseButtonRight) && imgui.MousePos() == start })
	before := d.output("xdotool", "getmouselocation")

	d.SetRelativeMouse(true)
	d.frame()
	d.events = nil
	d.xdotool("mousemove_relative 500 0 mousemove_relative 500 0")
	d.until("motion beyond the screen's edge", func() bool {
		var moved float32
		for _, e := range d.events {
			if e.Type == sdl.EVENT_MOUSE_MOTION {
				moved += e.MouseMotionEvent().Xrel
			}
		}
		return moved >= 1000
	})
	if got := imgui.MousePos(); got != start {
		t.Errorf("ImGui's mouse moved to %v", got)
	}

	d.SetRelativeMouse(false)
	d.xdotool("mouseup 3")
	if after := d.output("xdotool", "getmouselocation"); after != before {
		t.Errorf("the cursor came back at %q, want %q", after, before)
	}
}

func TestDragOutOfTheWindow(t *testing.T) {
	d := openDesktop(t, Options{})
	d.xdotool("mousemove --window WINDOW 100 80 mousedown 1")
	d.until("the button", func() bool { return imgui.IsMouseDown(imgui.MouseButtonLeft) })
	d.xdotool("mousemove --window WINDOW 400 80")
	d.until("the drag to go on outside", func() bool { return imgui.MousePos() == imgui.NewVec2(400, 80) })
	d.xdotool("mouseup 1")
	d.until("the drag to end", func() bool { return !imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsMousePosValid() })
}

func TestEveryKeyboardKeyIsMapped(t *testing.T) {
	sources := map[imgui.Key]int{keysByPlace[sdl.SCANCODE_NONUSBACKSLASH]: 1}
	for _, key := range keysByMeaning {
		sources[key]++
	}
	for key := imgui.KeyNamedKeyBEGIN; key < imgui.KeyGamepadStart; key++ {
		if sources[key] != 1 {
			t.Errorf("ImGui key %d comes from %d SDL keys, want 1", key, sources[key])
		}
	}
}

func TestAChordThatEndsWithinOneFrameCounts(t *testing.T) {
	d := openDesktop(t, Options{})
	chords := 0
	d.build = func() {
		if imgui.IsKeyPressedBoolV(imgui.KeyV, false) && imgui.CurrentIO().KeyCtrl() {
			chords++
		}
	}
	d.feedKey(&sdl.KeyboardEvent{Key: sdl.K_LCTRL, Mod: sdl.KMOD_LCTRL, Down: true})
	d.frame()
	d.feedKey(&sdl.KeyboardEvent{Key: sdl.K_V, Mod: sdl.KMOD_LCTRL, Down: true})
	d.feedKey(&sdl.KeyboardEvent{Key: sdl.K_LCTRL})
	d.feedKey(&sdl.KeyboardEvent{Key: sdl.K_V})
	d.frame()
	d.frame()
	if chords != 1 || imgui.CurrentIO().KeyCtrl() {
		t.Errorf("it has seen %d chords, and Ctrl is down: %v", chords, imgui.CurrentIO().KeyCtrl())
	}
}
