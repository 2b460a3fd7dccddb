package convert_test

import (
	"math"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert/wadtest"
)

func TestDoorRisesWithItsFaceAndLeavesItsTrack(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 0))
	m.Box(256, 0, 384, 100, room(0, 104))
	m.Lines[4].Flags |= wadtest.LowerUnpegged
	test := func(written lumps, tics float64) {
		t.Helper()
		l := loadWAD(t, written)
		l.warns()
		l.solid(200, 50, 1)
		l.shows(at(64, 30.5, 20.5), east, wallTexel(69.5, -20.5))
		door := l.mover("door-1")
		if got := l.World.Movers[door].Seconds; math.Abs(got-tics/35) > 0.01 {
			t.Errorf("the door takes %v s, want %v tics", got, tics)
		}
		l.Move(door, 0.5, 0)
		l.span(200, 50, 1, 0, 50, 160)
		l.shows(at(64, 30.5, 70.5), east, wallTexel(69.5, 50-70.5))
		l.shows(at(200.5, 50, 20.5), north, wallTexel(72.5, -20.5))
		l.Move(door, 1, 0)
		l.span(200, 50, 1, 0, 100, 160)
		if !strings.Contains(string(l.Files["main.js"]), `["door-1"]], // linedef 2`) {
			t.Errorf("no line works the door:\n%s", l.Files["main.js"])
		}
	}
	lines[2].Special = 1
	test(m.Doom("MAP01"), 50)
	lines[2].Special = 117
	test(m.UDMF("MAP01", "Doom"), 12.5)
	lines[2].Special, lines[2].Args = 12, [5]int{0, 32}
	test(m.Hexen("MAP01"), 25)
	lines[2].Special, lines[0].Special, lines[0].Args, m.Sectors[1].More = 0, 11, [5]int{7, 16}, `moreids = "5 7";`
	test(m.UDMF("MAP01", "zdoom"), 50)
}

func TestClosingDoorStartsOpen(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 72))
	lines[0].Special, lines[0].Args[0], m.Sectors[1].Tag = 3, 9, 9
	l := loadWAD(t, m.Doom("MAP01"))
	l.span(200, 50, 1, 0, 72, 160)
	l.Move(l.mover("door-1"), 0, 0)
	l.solid(200, 50, 1)
}

func TestLiftDropsToItsLowestNeighbour(t *testing.T) {
	for _, ceiling := range []int{200, 64} { // the second lift fills its sector
		m, lines := twoRooms(room(-16, 200), room(64, ceiling))
		lines[0].Special, lines[0].Args[0], lines[2].Special, lines[2].Args[0], m.Sectors[1].Tag = 62, 3, 62, 3, 3
		inEachFormat(t, m, func(l level) {
			l.count("movers", 1)
			l.solid(200, 50, 63)
			l.shows(at(64, 30.5, 20.5), east, wallTexel(69.5, 64-20.5))
			lift := l.mover("lift-1")
			away := 1 - l.Movers[lift].Position
			l.Move(lift, 0.5, 0)
			l.shows(at(64, 30.5, 20.5), east, wallTexel(69.5, 24-20.5))
			l.Move(lift, away, 0)
			l.span(200, 50, 0, -16, float64(ceiling), 160)
			l.shows(at(200.5, 50, 0.5), north, wallTexel(72.5, float64(ceiling)-0.5))
		})
	}
}

func TestSkippedSpecialsAreCountedAndNamed(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(32, 128))
	m.Sectors[1].Tag, m.Sectors[1].Special = 1, 9
	// In Doom's numbering these two are no 3D floor and no slope.
	lines[0].Special, lines[0].Args[0], lines[2].Special, lines[2].Args[0] = 160, 1, 181, 1
	lines[1].Special, lines[3].Special, lines[3].Args[0] = 2, 62, 44
	m.Things = append(m.Things, thing{X: 9, Y: 9, Type: 777}, thing{X: 9, Y: 9, Type: 777})
	l := loadWAD(t, m.Doom("MAP01"), lumps{{Name: "DECORATE", Data: []byte("actor")}})
	l.span(64, 50, 50, 0, 128, 160)
	l.span(200, 50, 50, 32, 128, 160)
	l.count("movers", 0)
	l.count("skipped thing type 777", 2)
	l.warns("linedef 0: warning: skipped line special 160", "linedef 2: warning: skipped line special 181", "sector 1: warning: skipped sector special 9",
		"linedef 1: warning: special whose tag matches no sector", "linedef 3: warning: special whose tag matches no sector",
		"thing 1: warning: skipped thing type 777, here and in 1 more places", "skipped lump DECORATE")

	m, lines = twoRooms(room(0, 128), room(32, 128))
	m.Sectors[1].More, lines[1].Front.More, m.Vertices[2].More = "desaturation = 0.5; gravity = 2;", "nofakecontrast = true;", "wobble = 1;"
	loadWAD(t, m.UDMF("MAP01", "eternity")).warns(`namespace "eternity" is not known`, "sector 1: warning: skipped sector key desaturation",
		"sidedef 1: warning: skipped sidedef key nofakecontrast", "vertex 2: warning: skipped vertex key wobble")
}

func (l level) ambience(x, y, h float64) world.Ambience {
	a, _ := l.AmbienceAt(at(x, y, h))
	return a
}

func TestSectorLightFlickersDownToItsNeighbours(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	m.Sectors[0].Light, m.Sectors[1].Light = 204, 51
	for _, kind := range []int{1, 2, 3, 4, 8, 12, 13, 17} {
		m.Sectors[0].Special = kind + 128 // a secret, to Boom
		doom := m.Doom("MAP01")
		m.Sectors[0].Special = kind + 64
		for _, written := range []lumps{doom, m.Hexen("MAP01")} {
			a, lo, hi := loadWAD(t, written).ambience(64, 50, 50), 1.0, 0.0
			for tic := range 3500 {
				lo, hi = min(lo, a.LevelAt(float64(tic)/35)), max(hi, a.LevelAt(float64(tic)/35))
			}
			if math.Abs(lo-0.2) > 0.02 || math.Abs(hi-0.8) > 0.02 {
				t.Errorf("type %d goes from %v to %v, want 0.2 to 0.8", kind, lo, hi)
			}
		}
	}
}

func TestColouredLightAndFog(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	m.Sectors[0].More = "lightcolor = 0xFF8000; fadecolor = 255; fogdensity = 102;"
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	if a := l.ambience(64, 50, 50); a.Color != (world.Color{R: 255, G: 128}) || a.FogColor != (world.Color{B: 255}) || a.FogDensity != 0.1 {
		t.Errorf("the first sector has %+v", a)
	}
	if a := l.ambience(200, 50, 50); a.Color != world.White || a.FogDensity != 0 {
		t.Errorf("the second sector has %+v", a)
	}
}

// addSlab gives the sectors with tag 1 a 3D floor, whose control sector has light 80.
func addSlab(m *wadtest.Map, bottom, top, kind, flags, opacity int) *wadtest.Sector {
	control, x := room(bottom, top), 100*len(m.Sectors)
	control.Light, control.FloorFlat, control.CeilingFlat = 80, "TWIN", "CEIL"
	line := m.Box(x, -500, x+64, -436, control)[0]
	line.Special, line.Args = 160, [5]int{1, kind, flags, opacity}
	return control
}

func TestSolid3DFloorsDivideSpans(t *testing.T) {
	m, _ := twoRooms(room(0, 300), room(0, 300))
	m.Sectors[1].Tag = 1
	addSlab(m, 64, 81, 1, 0, 255)
	addSlab(m, 160, 180, 1, 1, 255)
	addSlab(m, 170, 200, 1, 1, 255) // overlaps
	addSlab(m, 400, 280, 0, 1, 255) // upside down, and sticks out
	for _, written := range []lumps{m.Hexen("MAP01"), m.UDMF("MAP01", "zdoom")} {
		l := loadWAD(t, written)
		l.warns()
		l.span(200, 50, 10, 0, 64, 80)
		l.span(200, 50, 100, 81, 160, 160)
		l.span(200, 50, 210, 200, 280, 160)
		l.span(64, 50, 70, 0, 300, 160)
		l.solid(200, 50, 175)
		l.shows(at(200, 50, 100), down, 210)
		l.shows(at(200, 50, 10), up, 211)
		l.shows(at(64, 30.5, 70.5), east, wallTexel(69.5, 81-70.5))
		if got := l.look(at(200, 50, 100), down).source; got != "test.wad MAP01: sector 2, a 3D floor in sector 1" {
			t.Errorf("the source is %q", got)
		}
	}
}

func TestLiquidsAndGlassCloseNoSpan(t *testing.T) {
	for _, c := range [][2]int{{2, 255}, {3, 128}, {1, 128}} {
		m, _ := twoRooms(room(0, 300), room(0, 300))
		m.Sectors[1].Tag = 1
		addSlab(m, 20, 80, c[0], 1, c[1])
		l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
		l.span(200, 50, 50, 0, 300, 160)
		var heights []float64
		for _, f := range l.World.Surfaces {
			if f.Kind == world.Water && f.Normal.H > 0 {
				heights = append(heights, l.World.Planes[f.Plane].C*32)
			}
		}
		if side := l.look(at(64, 50, 50), east); len(heights) != 2 || heights[0] != 80 || heights[1] != 20 || side.Kind != world.Pane || side.Passable != (c[0] > 1) {
			t.Errorf("type %d has surfaces at %v, and its side is %+v", c[0], heights, side.Surface)
		}
	}
}

func TestSlopes(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(64, 256))
	lines[2].Special, lines[2].Args = 181, [5]int{1, 2}
	l := loadWAD(t, m.Hexen("MAP01"))
	l.span(32, 50, 100, 16, 128, 160)
	l.span(160, 50, 100, 64, 160, 160)

	m, _ = twoRooms(room(0, 128), room(0, 128))
	m.Sectors[0].More = "floorplane_a = -1; floorplane_b = 0; floorplane_c = 4; floorplane_d = 8; ceilingplane_a = 1;"
	m.Sectors[1].More = "floorplane_a = 1; floorplane_b = 0; floorplane_c = 0; floorplane_d = 8;"
	l = loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.span(40, 50, 100, 8, 128, 160)
	l.span(200, 50, 100, 0, 128, 160)
	l.warns("sector 0: warning: plane equation without all", "sector 1: warning: slope that is upright")

	m = &wadtest.Map{Things: []thing{{X: 0, Y: 128, Height: 192, Type: 1505}, {X: 9, Y: 9, Type: 1}}}
	m.Polygon(room(0, 128), [2]int{0, 0}, [2]int{0, 128}, [2]int{128, 0})
	m.Vertices[2].More = "zfloor = 64;"
	l = loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.span(32, 64, 100, 16, 160, 160)
	l.warns()
}

func TestSloped3DFloor(t *testing.T) {
	m, _ := twoRooms(room(0, 300), room(0, 300))
	m.Sectors[1].Tag = 1
	addSlab(m, 64, 100, 1, 1, 255).More = "ceilingplane_a = 0; ceilingplane_b = 0.125; ceilingplane_c = -1; ceilingplane_d = 160;"
	loadWAD(t, m.UDMF("MAP01", "zdoom")).span(200, 40, 200, 165, 300, 160)
}

func TestWhatA3DFloorCannotDoIsNamed(t *testing.T) {
	m, lines := twoRooms(room(0, 300), room(0, 300))
	m.Sectors[1].Tag, lines[0].Special, lines[0].Args[0] = 1, 62, 2
	addSlab(m, 64, 100, 1, 1, 255).Tag = 2
	addSlab(m, 120, 130, 1, 1, 255).More = "floorplane_a = 0; floorplane_b = 999; floorplane_c = 1; floorplane_d = 499500;"
	addSlab(m, 140, 150, 1, 1, 0)
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.span(200, 50, 200, 100, 300, 160)
	l.warns("sector 2: warning: skipped movement of a 3D floor", "linedef 11: warning: 3D floor that slopes out of bounds", "linedef 15: warning: skipped invisible 3D floor")
}
