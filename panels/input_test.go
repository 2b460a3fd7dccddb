//go:build cgo && linux

package panels

import (
	"math"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab/control"
	"re2dlab/world"
)

const keyCounter = `$.re2dWorld.load("map.re2dmap");
globalThis.seen = {e: 0, f2: 0, text: ""};
$.update(() => { for (const key of ["e", "f2"]) if ($.input.pressed(key)) seen[key]++; seen.text += $.input.text(); });`

func (u *user) wantEval(code, want string) {
	u.t.Helper()
	if got, err := u.lab.Eval(code); err != nil || string(got) != want {
		u.t.Errorf("%s = %s (%v), want %s", code, got, err, want)
	}
}

func TestKeysGoToAFieldThenTheWorkbenchThenTheScene(t *testing.T) {
	u := startWith(t, writeScene(t, map[string]string{"main.js": keyCounter}), Options{FixedDT: 0.1})
	u.key("e", "F2")
	u.wantEval("seen", `{"e":1,"f2":0,"text":"e"}`)
	if u.lab.Rig().Mode() != control.Walk {
		t.Errorf("after F2 the controls are %q", u.lab.Rig().Mode())
	}

	u.lab.SetCamera(world.Camera{X: 5, Y: 7.5, H: 1.65})
	u.keyDown("w")
	u.until("the wall", func() bool { return u.lab.Camera().Y > 11 })
	for range 6 {
		u.runOnce()
	}
	if c := u.lab.Camera(); c.Y >= 12 || math.Abs(c.H-1.85) > 0.05 {
		t.Errorf("walking ends at %+v, want on the nook's floor and short of its wall", c)
	}

	u.click("tab/Log")
	u.moveTo(u.at("Log/filter", 0.5, 0.5))
	u.send("click", "--delay", "0", "1") // W repeats into the field
	u.until("a text field to take W from the scene", func() bool { return u.input.typing && u.lab.Input.Idle() })
	u.keyUp("w")
	before := u.lab.Camera()
	u.key("s", "e", "ctrl+6")
	u.wantEval("seen.e", "1")
	if u.lab.Camera().Y != before.Y || u.lab.View != debugviews.Final {
		t.Errorf("keys got past a text field: camera %+v, view %v", u.lab.Camera(), u.lab.View)
	}

	u.click("Viewport/picture")
	u.keyDown("s")
	u.until("a step back", func() bool { return u.lab.Camera().Y < before.Y })
	u.xdotool("windowunmap", "--sync", u.id)
	u.until("losing focus to release S", func() bool { return len(u.input.held) == 0 })
	u.lab.Advance(0)
	u.lab.Advance(0)
	if !u.lab.Input.Idle() {
		t.Error("S is still down without focus")
	}
	u.keyUp("s")
}

func TestRightButtonLooks(t *testing.T) {
	u := start(t, writeScene(t, nil))
	look := func(from string) float64 {
		before := u.lab.Camera().Yaw
		u.moveTo(u.at(from, 0.5, 0.5), "mousedown", "3")
		u.xdotool("mousemove_relative", "100", "0")
		u.xdotool("mouseup", "3")
		return u.lab.Camera().Yaw - before
	}
	if turn := look("Counters/frame_ms"); turn != 0 {
		t.Errorf("a right drag on a panel turns the camera by %v°", turn)
	}
	if turn := look("Viewport/picture"); math.Abs(turn-15) > 1 {
		t.Errorf("100 pixels to the right turn the camera by %v°, want 15", turn)
	}
	before := u.lab.Camera()
	if u.moveTo(u.at("Viewport/picture", 0.1, 0.1)); u.lab.Camera() != before {
		t.Error("the camera still turns after the button is up")
	}
}

func TestTimeControlsAndIdling(t *testing.T) {
	const orbit = `$.re2dWorld.load("map.re2dmap"); let yaw = 0;
$.update(dt => $.re2dWorld.camera({x: 5, y: 1, h: 1.65, yaw: yaw += 10 * dt}));`
	u := startWith(t, writeScene(t, map[string]string{"main.js": orbit}), Options{FixedDT: 0.04})
	advance := func(act func()) float64 {
		before := u.lab.State().Time
		act()
		return math.Round((u.lab.State().Time-before)*1e4) / 1e4
	}
	u.click("menu/Speed")
	u.click("menu/1/4 ×")
	if got := advance(u.runOnce); got != 0.01 {
		t.Errorf("a frame of 0.04 s at a quarter of the speed takes %v s", got)
	}
	u.click("menu/Pause")
	if got := advance(func() { u.key("F7") }); got != 0.0167 {
		t.Errorf("a single step takes %v s", got)
	}
	u.key("F6", "d")
	u.until("the user to have the camera", u.lab.Rig().Overriding)
	u.key("shift+F2")
	u.until("the script to have it again", func() bool { return u.lab.Camera().X == 5 })

	// The clock runs, but nothing that shows changes.
	u.key("d")
	u.until("the window to idle", func() bool {
		frames, pictures := u.pace.frames, u.lab.Frame()
		took := advance(func() {
			for range 12 {
				u.runOnce()
			}
		})
		return u.pace.frames == frames && u.lab.Frame() == pictures && took > 0
	})
}

func TestEscapeClosesAnOpenList(t *testing.T) {
	u := start(t, writeScene(t, nil))
	showInInspector(u.lab, u.dock, theLamp)
	u.click("Inspector/type")
	open := func() bool { return imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) }
	if !open() {
		t.Fatal("the list has not opened")
	}
	u.key("Escape")
	if open() {
		t.Error("the list is still open")
	}
}
