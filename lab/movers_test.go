package lab_test

import (
	"bytes"
	"testing"
)

func TestOneCallToADoorChangesEverythingAtOnce(t *testing.T) {
	l := open(t, house(""))
	const facts = `[$.world.blocked(10.1, 4, 0.3, 0, 1.7), $.world.raycast({x: 6, y: 4, h: 1}, {x: 20, y: 4, h: 1}).x,
		$.re2dWorld.debug.visibility().rooms.includes("vault"), $.world.lightAt(9, 4, 0.1) > 0.25, $.world.lightAt(9, 6.5, 0.1) > 0.25]`
	shut := screenshot(t, l)
	wantEval(t, l, facts, "[true,10,false,false,false]")

	eval(t, l, `$("#red").open(1, 0)`)
	wantEval(t, l, facts, "[false,16,true,true,false]")
	opened := screenshot(t, l)
	// The floor 0.7 m before the doorway: in the beam, and in the shadow of the wall beside it.
	const row, beam, shade = 85, width / 2, 10
	if c := opened.RGBAAt(beam, row); c.R < c.G+20 {
		t.Errorf("the floor in the beam is %v", c)
	}
	if got, want := opened.RGBAAt(shade, row), shut.RGBAAt(shade, row); got != want {
		t.Errorf("the floor in the shadow is %v, want %v", got, want)
	}
	if opened.RGBAAt(width/2, height/2) == shut.RGBAAt(width/2, height/2) {
		t.Error("the door is still in the picture")
	}

	eval(t, l, `$("#red").close(0)`)
	if !bytes.Equal(screenshot(t, l).Pix, shut.Pix) {
		t.Error("shut again, the picture differs")
	}
}

func TestMoversTakeTheirTime(t *testing.T) {
	l := open(t, house(`$('<door#red>').open(0.7);`))
	const door = `{ const d = $("#red").info(); [d.fraction, d.target, d.moving] }`
	wantEval(t, l, door, "[0,0.7,true]")
	advance(l, 30)
	wantEval(t, l, door, "[0.5,0.7,true]")
	advance(l, 30)
	wantEval(t, l, door, "[0.7,0.7,false]")
	wantEval(t, l, `$.world.spanAt(10.1, 4, 0).ceiling`, "1.75")
	eval(t, l, `$("#red").toggle(2)`)
	advance(l, 60)
	wantEval(t, l, door, "[0.35,0,true]")
	eval(t, l, `$("#red").toggle(0)`)
	wantEval(t, l, door, "[1,1,false]")
}

func TestWalkersAndSpritesRide(t *testing.T) {
	for _, c := range [][4]string{{"#hoist", "x: 1, y: 1", "1.65", "[2,3.65]"}, {"#raft", "x: 1, y: 7", "1.95", "[3.3,4.95]"}} {
		l := open(t, house(`$.input.controls("walk"); $.re2dWorld.camera({`+c[1]+`, h: `+c[2]+`});
			$("<billboard>", {material: "brick", `+c[1]+`, h: `+c[2]+` - 1.65}); $("`+c[0]+`").open();`))
		const heights = `[$("billboard").height(), +$.re2dWorld.camera().h.toFixed(6)]`
		before := eval(t, l, heights)
		advance(l, 130)
		wantEval(t, l, heights, c[3])
		eval(t, l, `$("`+c[0]+`").close()`)
		advance(l, 130)
		wantEval(t, l, heights, before)
	}
}
