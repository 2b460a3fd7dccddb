package lab_test

import (
	"math"
	"strings"
	"testing"

	"re2dlab/lab"
)

const (
	oneFrame = `{"cmd": "step"}`
	pose     = `{ const c = $.re2dWorld.camera(); [c.x, c.y, c.h, c.yaw, c.pitch].map((n) => +n.toFixed(2)) }`
)

// hold keeps keys down for some frames.
func hold(t *testing.T, l *lab.Lab, keys string, frames int) {
	t.Helper()
	if err := l.Input.Hold(strings.Fields(keys)...); err != nil {
		t.Fatal(err)
	}
	advance(l, frames)
}

func TestAScriptSeesEachPressOnce(t *testing.T) {
	l := open(t, house(`globalThis.seen = [];
		$.update(() => seen.push(["down", "pressed", "released"].filter((is) => $.input[is]("e")).join("+")));`))
	talk(t, l, `{"cmd": "key", "key": "E", "action": "down"}`, oneFrame, oneFrame, `{"cmd": "key", "key": "KeyE", "action": "up"}`, oneFrame, oneFrame,
		`{"cmd": "key", "key": "e", "action": "tap"}`, oneFrame, oneFrame, `{"cmd": "keys", "hold": ["e"]}`, oneFrame, `{"cmd": "keys", "hold": []}`, oneFrame)
	wantEval(t, l, "seen", `["","down+pressed","down","released","","down+pressed","released","down+pressed","released"]`)
	hold(t, l, "left LeftShift", 1)
	wantEval(t, l, `[$.input.axis("left", "right"), $.input.down("shift")]`, "[-1,true]")
	wantThrow(t, l, `$.input.down("spcae")`, `did you mean "space"?`)
}

func TestAScriptSeesTheMouseAndText(t *testing.T) {
	l := open(t, house(`globalThis.seen = [];
		$.update(() => { const m = $.input.mouse(); seen.push([m.x, m.y, m.dx, m.dy, m.wheel, $.input.pressed("mouseleft"), $.input.text()].join()); });`))
	talk(t, l, `{"cmd": "mouseMove", "x": 10, "y": 20}`, `{"cmd": "mouseMove", "dx": 5}`, `{"cmd": "wheel", "amount": -2}`,
		`{"cmd": "mouse", "button": "left", "action": "click"}`, `{"cmd": "text", "text": "é"}`, `{"cmd": "text", "text": "!"}`, oneFrame, oneFrame)
	wantEval(t, l, "seen", `["0,0,0,0,0,false,","15,20,15,20,-2,true,é!","15,20,0,0,0,false,"]`)
}

func TestFlyingPassesThroughWalls(t *testing.T) {
	l := open(t, house(""))
	hold(t, l, "w", 60)
	wantEval(t, l, pose, "[10.9,4,1.65,90,0]")
	hold(t, l, "space", 60)
	hold(t, l, "a shift", 60)
	wantEval(t, l, pose, "[10.9,14.78,6.55,90,0]")
	hold(t, l, "left up", 60)
	wantEval(t, l, pose, "[10.9,14.78,6.55,340,90]")
}

func TestTheMouseTurnsTheCameraOnlyWithItsRightButton(t *testing.T) {
	l := open(t, house(""))
	const move = `{"cmd": "mouseMove", "dx": 100, "dy": 100}`
	talk(t, l, move, oneFrame, `{"cmd": "mouse", "button": 3, "action": "down"}`, move, oneFrame)
	wantEval(t, l, pose, "[6,4,1.65,105,-15]")
}

func TestWalkingCollidesClimbsAndFalls(t *testing.T) {
	l := open(t, house(`$.input.controls("walk");`))
	// The walker is 0.3 m in radius, and stops less than one frame's step short of a wall.
	wantAt := func(x, y, h float64) {
		t.Helper()
		if c := l.Camera(); math.Abs(c.X-x) > 3.5/60 || math.Abs(c.Y-y) > 1e-9 || math.Abs(c.H-h) > 1e-9 {
			t.Errorf("the camera is %+v, want it at %v, %v, %v", c, x, y, h)
		}
	}
	hold(t, l, "w", 120)
	wantAt(9.7, 4, 1.65)
	eval(t, l, `$("#red").open(1, 0)`)
	hold(t, l, "w", 180)
	wantAt(15.7, 4, 1.65)
	eval(t, l, `$.re2dWorld.camera({x: 6, y: 7, h: 3})`)
	hold(t, l, "s", 180)
	wantAt(0.3, 7, 1.95)
	eval(t, l, `$.input.controls("off")`)
	hold(t, l, "w left", 10)
	wantAt(0.3, 7, 1.95)
}

func TestTheUserCanTakeTheCameraFromAScript(t *testing.T) {
	l := open(t, house(`$.update(() => $.re2dWorld.camera({x: 5, y: 5}));`))
	hold(t, l, "", 2)
	hold(t, l, "s", 60)
	hold(t, l, "", 2)
	wantEval(t, l, pose, "[0.1,5,1.65,90,0]")
	l.Rig().FollowScript()
	advance(l, 1)
	wantEval(t, l, pose, "[5,5,1.65,90,0]")
}

func TestAWalkerStaysWhereItIsOverAReload(t *testing.T) {
	l := open(t, house(`$.input.controls("walk");`))
	hold(t, l, "w", 30)
	l.Reloader.ReloadAll()
	hold(t, l, "", 2)
	wantEval(t, l, pose, "[7.75,4,1.65,90,0]")
}
