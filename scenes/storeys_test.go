package scenes_test

import (
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

// Points 1 to 8: storeys, and the door.

func TestPoint01OnePlaceHasTwoSpans(t *testing.T) {
	s := start(t, station, "")
	state, w := s.State(), s.State().World
	for _, place := range [][2]float64{{6.5, 9}, {1, 9}} { // on a gallery, and on the bridge
		below, above := scenetest.V(place[0], place[1], 1), scenetest.V(place[0], place[1], 5)
		lower, upper := state.SpanAt(below), state.SpanAt(above)
		if lower < 0 || upper < 0 || lower == upper || w.Spans[lower].Cell != w.Spans[upper].Cell {
			t.Fatalf("at %v the spans are %d and %d, want two of one cell", place, lower, upper)
		}
		_, ceiling := state.SpanHeights(lower, below.XY())
		floor, _ := state.SpanHeights(upper, above.XY())
		if rooms := w.RoomOf(lower).ID + " " + w.RoomOf(upper).ID; ceiling != 3.5 || floor != 4 || rooms != "lower upper" {
			t.Errorf("at %v the slab is from %v to %v between %s, want from 3.5 to 4 between lower upper", place, ceiling, floor, rooms)
		}
	}
}

func TestPoint02SpritesStandAboveAndBelow(t *testing.T) {
	s := start(t, station, "1,3.5,3.4,0,-5,105")
	const where = `[...$('#gunner, #lookout')].map((pig) => pig.info()).map(({x, y, h, room}) => [x, y, h, room])`
	if got, want := s.eval(where), `[[1,9,0,"lower"],[1,9,4,"upper"]]`; got != want {
		t.Errorf("the pigs are at %s, want %s", got, want)
	}
	below, above := s.some("gunner"), s.some("lookout")
	if slices.Max(above) > slices.Min(below) {
		t.Error("the upper pig is not drawn above the lower one")
	}
	levels := s.values(renderer.Level, "")
	if lower, upper := mean(levels, below)[0], mean(levels, above)[0]; upper < lower+0.1 {
		t.Errorf("the pigs have span light %.2f below and %.2f above, want each its own storey's", lower, upper)
	}
}

func TestPoint03RedLightIsUpstairs(t *testing.T) {
	s := start(t, station, "camera_03_red_light")
	if h := s.light("alarm").At.H; h <= 4 {
		t.Errorf("the alarm is at height %v, which is not over the upper floor", h)
	}
	for _, id := range []string{"bridge", "lookout"} {
		pixels := s.some(id)
		lit := mean(s.values(renderer.Shaded, ""), pixels)
		s.eval("$('#alarm').intensity(0)")
		dark := mean(s.values(renderer.Shaded, ""), pixels)
		s.eval("$('#alarm').intensity(1.25)")
		if red := lit[0] - dark[0]; red < 0.03 || red < 10*(lit[1]-dark[1]) || red < 10*(lit[2]-dark[2]) {
			t.Errorf("the alarm turns %q from %.3f to %.3f, want it much redder", id, dark, lit)
		}
	}
}

// Points of the lower floor.
var (
	underSlab, underWell = scenetest.V(7, 16, 0), scenetest.V(0, 5, 0)
	underBridge          = scenetest.V(-0.5, 9.8, 0)
)

func TestPoint04SolidFloorBlocksLight(t *testing.T) {
	s := start(t, station, "-1.5,7,3,0,-45")
	i := s.pixel(underBridge)
	if could, got := brightness(s.values(renderer.Unshadowed, "alarm"), i), brightness(s.values(renderer.Dynamic, "alarm"), i); could < 0.1 || got != 0 {
		t.Errorf("the floor under the bridge gets %.3f of the alarm's %.3f, want none of plenty", got, could)
	}

	// The lamp over the east gallery lights its planks, and nothing that is right under them.
	s = start(t, station, "7,13.5,3,0,-45")
	if got := brightness(s.values(renderer.Dynamic, "upper-east"), s.pixel(underSlab)); got != 0 {
		t.Errorf("the floor under the gallery gets %.3f from the lamp over it, want 0", got)
	}
	s.eval("$('#upper-east').radius(30).height(3)")
	if got := brightness(s.values(renderer.Dynamic, "upper-east"), s.pixel(underSlab)); got < 0.1 {
		t.Errorf("with the lamp under the slab that floor gets %.3f, want it lit", got)
	}
}

func TestPoint05OpeningLetsLightThrough(t *testing.T) {
	s := start(t, station, "0,2,3,0,-45")
	i := s.pixel(underWell)
	if v := s.values(renderer.Dynamic, "alarm")[i]; s.room(v) != "lower" || v.RGB[0] < 0.4 {
		t.Errorf("the floor of %q under the well gets %.3f from the alarm, want over 0.4 of red in lower", s.room(v), v.RGB)
	}
	// Nearer than before, but over the south gallery.
	s.eval("$('#alarm').at(0, 1, 4.3)")
	if v := s.values(renderer.Dynamic, "alarm")[i]; v.RGB[0] != 0 {
		t.Errorf("with the alarm away from the well that floor gets %.3f, want 0", v.RGB)
	}
}

func TestPoint06DoorChangesVisibility(t *testing.T) {
	s := start(t, station, "0,-4,1.65,0,0,60")
	const seesHall = "$.re2dWorld.debug.visibility().rooms.includes('lower')"
	shut := s.count()
	if s.eval(seesHall) != "false" || len(s.pixels("gunner")) != 0 || shut.Re2DSpritesVisible != 0 {
		t.Error("the hall or a pig shows through the shut door")
	}
	s.press("e")
	s.wait(1.1)
	s.some("gunner")
	if open := s.count(); s.eval(seesHall) != "true" || open.CellsVisible < 2*shut.CellsVisible {
		t.Errorf("%d cells are visible with the door shut and %d with it open, want the hall's too", shut.CellsVisible, open.CellsVisible)
	}
	s.press("e")
	s.wait(1.1)
	if again := s.count(); again.CellsVisible != shut.CellsVisible {
		t.Errorf("%d cells are visible once the door has shut again, want %d", again.CellsVisible, shut.CellsVisible)
	}
}

const overDoorstep = "0,-3.6,2,0,-40"

func TestPoint07DoorChangesLightPropagation(t *testing.T) {
	s := start(t, station, overDoorstep)
	// Without shadows, only the portals can keep the light out.
	s.eval("$.re2dWorld.lighting({shadows: 'none'})")
	i := s.pixel(scenetest.V(0, -1.5, 0))
	shut := s.values(renderer.Dynamic, "alarm")[i].RGB[0]
	s.eval(openDoor)
	if open := s.values(renderer.Dynamic, "alarm")[i].RGB[0]; shut != 0 || open < 0.05 {
		t.Errorf("the lobby gets %.3f from the alarm with the door shut and %.3f with it open, want 0 and over 0.05", shut, open)
	}
}

func TestPoint08DoorChangesShadow(t *testing.T) {
	s := start(t, station, overDoorstep)
	near, far := s.pixel(scenetest.V(0, -1.2, 0)), s.pixel(scenetest.V(0, -2.1, 0))
	// The alarm's rays to these points pass the door's inner face at heights of 0.61 and 1.14 m, of its 2.5.
	for _, c := range []struct {
		open      string
		near, far bool
	}{{"0.22", false, false}, {"0.35", true, false}, {"0.6", true, true}} {
		s.eval("$('#red').open(" + c.open + ", 0)")
		if brightness(s.values(renderer.Unshadowed, "alarm"), far) == 0 {
			t.Fatalf("with the door %s open the alarm is not linked to the lobby, so its shadow is not on trial", c.open)
		}
		light := s.values(renderer.Dynamic, "alarm")
		if n, f := light[near].RGB[0] > 0, light[far].RGB[0] > 0; n != c.near || f != c.far {
			t.Errorf("with the door %s open, near and far are lit: %v and %v, want %v and %v", c.open, n, f, c.near, c.far)
		}
	}
}
