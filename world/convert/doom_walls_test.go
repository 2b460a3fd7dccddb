package convert_test

import (
	"math"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert/wadtest"
)

var room = wadtest.Room

func TestEachFormatGivesTheSectorsAndTheStart(t *testing.T) {
	m, _ := twoRooms(room(-8, 128), room(24, 101))
	m.Sectors[1].Light, m.Things[0].Angle = 256, 180
	inEachFormat(t, m, func(l level) {
		l.span(64, 50, 50, -8, 128, 160)
		l.span(200, 50, 50, 24, 101, 255)
		l.solid(300, 50, 50)
		l.warns()
		if s := l.World.Start; s.X != 2 || s.Y*32 != 50 || s.H*32 != 33 || s.Yaw != 270 {
			l.Errorf("the start is %+v", s)
		}
		for want, toward := range map[string]world.Vec3{"linedef 0": west, "linedef 1": north, "linedef 2": east, "sector 0": down} {
			if got := l.look(at(64, 50, 10), toward).source; got != "test.wad MAP01: "+want {
				l.Errorf("the source is %q, want %s", got, want)
			}
		}
	})
}

func TestPeggingAndOffsets(t *testing.T) {
	const floor, ceiling, step, lintel = -7, 130, 40, 83
	const both = wadtest.UpperUnpegged | wadtest.LowerUnpegged
	for name, c := range map[string]struct {
		line, flags int
		h, top      float64 // where to look, and where the picture's top is before the offset
	}{
		"middle":                 {1, 0, 20.5, ceiling},
		"middle, lower unpegged": {1, wadtest.LowerUnpegged, 20.5, floor},
		"middle, upper unpegged": {1, wadtest.UpperUnpegged, 20.5, ceiling},
		"upper":                  {2, wadtest.LowerUnpegged, 100.5, lintel},
		"upper, unpegged":        {2, both, 100.5, ceiling},
		"lower":                  {2, wadtest.UpperUnpegged, 20.5, step},
		"lower, unpegged":        {2, both, 20.5, ceiling},
		"masked":                 {2, 0, lintel - 5.5, lintel},
		"masked, lower unpegged": {2, wadtest.LowerUnpegged, step + 5.5, step + wadtest.WallHeight},
	} {
		m, lines := twoRooms(room(floor, ceiling), room(step, lintel))
		line := lines[c.line]
		line.Flags, line.Front.X, line.Front.Y, line.Front.Middle = line.Flags|c.flags, 3, -2, "WALL"
		t.Run(name, func(t *testing.T) {
			inEachFormat(t, m, func(l level) {
				if c.line == 1 {
					l.shows(at(70.5, 30.5, c.h), north, wallTexel(70.5+3, c.top-2-c.h))
				} else {
					l.shows(at(70.5, 30.5, c.h), east, wallTexel(100-30.5+3, c.top-2-c.h))
				}
			})
		})
	}
}

func TestBackSideStartsAtTheSecondVertex(t *testing.T) {
	m, _ := twoRooms(room(40, 128), room(0, 128))
	loadWAD(t, m.Doom("MAP01")).shows(at(200, 30.5, 20.5), west, wallTexel(30.5, 40-20.5))
}

func TestMaskedMiddleIsOnePictureHigh(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[2].Front.Middle, lines[2].Front.Y = "WALL", -50
	l := loadWAD(t, m.Doom("MAP01"))
	for h, want := range map[float64]world.SurfaceKind{65: world.Wall, 67: world.Pane, 77: world.Pane, 79: world.Wall} {
		if s := l.look(at(64, 50, h), east); s.Kind != want || want == world.Pane && (s.material.Blend != world.Masked || !s.Passable) {
			t.Errorf("at height %v is a %v, %v, want a %v", h, s.Kind, s.material.Blend, want)
		}
	}
	if s := l.look(at(200, 50, 70), west); s.Kind != world.Wall {
		t.Errorf("the back, which has no middle, shows a %v", s.Kind)
	}
}

func TestTranslucentMiddles(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	line := lines[2]
	line.Front.Middle = "WALL"
	want := func(written lumps, blend world.Blend, opacity float64) {
		t.Helper()
		if got := loadWAD(t, written).look(at(64, 50, 120), east).material; got.Blend != blend || got.Opacity != opacity {
			t.Errorf("%v at %v, want %v at %v", got.Blend, got.Opacity, blend, opacity)
		}
	}
	line.Special = 260
	want(m.Doom("MAP01"), world.Translucent, 0.66)
	line.Special, line.Args = 208, [5]int{0, 51, 1}
	want(m.Hexen("MAP01"), world.Additive, 0.2)
	line.Special, line.More = 0, "alpha = 0.25;"
	want(m.UDMF("MAP01", "zdoom"), world.Translucent, 0.25)
}

func TestFlatsRunEastAndSouth(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	m.Sectors[0].CeilingFlat = "FLOOR"
	inEachFormat(t, m, func(l level) {
		l.shows(at(69.5, 61.5, 50), down, wadtest.Grid(5, 2))
		l.shows(at(69.5, 61.5, 50), up, wadtest.Grid(5, 2))
	})
}

func TestUDMFMovesScalesAndLightsPictures(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[1].Front.X, lines[1].Front.More = 1, "offsetx_mid = 2; offsety_mid = 5; scalex_mid = 2.0; scaley_mid = 0.5; light = -60;"
	m.Sectors[0].More = "xpanningfloor = 3; ypanningfloor = 4; lightceiling = 255; lightceilingabsolute = true;"
	m.Sectors[1].More = "xscalefloor = 2; yscalefloor = 0.5;"
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns()
	l.shows(at(70.25, 50, 21), north, wallTexel(2*70.25+3, (128-21)*0.5+5))
	l.shows(at(69.5, 61.5, 50), down, wadtest.Grid(5+3, 2+4))
	l.shows(at(130.25, 59, 50), down, wadtest.Grid(4, 2))
	if wall := l.look(at(64, 50, 50), north).material; wall.Color.R > 180 || wall.Emissive != "" {
		t.Errorf("the darker wall is %+v", wall)
	}
	if ceiling := l.look(at(64, 50, 50), up).material; ceiling.Emissive != ceiling.Albedo || math.Abs(ceiling.Strength-(1-160.0*160/255/255)) > 1e-4 {
		t.Errorf("the brighter ceiling is %+v", ceiling)
	}
}

func TestOnlyTheFirstTextureIsNone(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[0].Front.Middle, lines[1].Front.Middle = "FOO", "AASHITTY"
	l := loadWAD(t, m.Doom("MAP01"))
	l.shows(at(64, 50, 50), north, 200)
	if got := l.look(at(64, 50, 50), west).material; got.Albedo != "" {
		t.Errorf("FOO shows %s", got.Albedo)
	}
	l.warns("linedef 0: warning: one-sided line without a middle texture")
}

func TestWallsAndFlatsHaveTheirOwnNames(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[0].Front.Middle, lines[1].Front.Middle = "twin", "CEIL"
	m.Sectors[0].FloorFlat, m.Sectors[0].CeilingFlat = "TWIN", "AASHITTY"
	inEachFormat(t, m, func(l level) {
		for toward, want := range map[world.Vec3]int{west: 201, down: 211, north: 210, up: 200} {
			l.shows(at(64, 50, 50), toward, want)
		}
	})
}

func TestTexturesAreComposedOfPatches(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[0].Front.Middle = `A[\^`
	holed := wadtest.Patch(3, 1, 9, 9, func(x, _ int) int { return []int{7, wadtest.Clear, 9}[x] })
	l := loadWAD(t, m.Doom("MAP01"), lumps{{Name: "HOLED", Data: holed}}, wadtest.Textures([]string{"grid", "HOLED", "BAR1A0"},
		wadtest.Texture{Name: "NONE"}, wadtest.Texture{Name: "WALL", Width: 4, Height: 8, Patches: [][3]int{{0, 0, 2}}},
		wadtest.Texture{Name: `A[\^`, Width: 20, Height: 5, Patches: [][3]int{{-1, -2, 0}, {2, 1, 1}}}))
	l.warns()
	l.shows(at(64, 50, 50), north, 220) // a sprite as a patch
	picture := l.picture("art/textures/A~5b~5c~5e.png")
	for p, want := range map[[2]int]int{{0, 0}: wadtest.Grid(1, 2), {2, 1}: 7, {3, 1}: wadtest.Grid(4, 3), {4, 1}: 9, {15, 0}: wadtest.Clear} {
		if got := index(picture, p[0], p[1]); got != want {
			t.Errorf("texel %v is %d, want %d", p, got, want)
		}
	}
}

func TestSky(t *testing.T) {
	m, lines := twoRooms(room(0, 200), room(40, 131))
	m.Sectors[0].CeilingFlat, m.Sectors[1].CeilingFlat = "F_SKY1", "F_SKY1"
	lines[2].Flags |= wadtest.LowerUnpegged
	for name, want := range map[string]int{"MAP11": 202, "MAP12": 203, "E1M9": 202, "E2M1": 203, "START": 202} {
		l := loadWAD(t, m.Doom(name))
		if got := index(l.picture(l.Materials[world.Sky].Albedo), 0, 256); got != want || l.look(at(64, 50, 50), up).Material != world.Sky {
			t.Errorf("%s has sky %d, want %d", name, got, want)
		}
		if s := l.look(at(64, 50, 150), east); s.Material != world.Sky {
			t.Errorf("between two skies is %s", s.material.Name)
		}
		l.shows(at(64, 30.5, 20.5), east, wallTexel(100-30.5, 131-20.5))
	}
}

func TestShutSkySectorIsALowWall(t *testing.T) {
	m, _ := twoRooms(room(0, 200), room(40, 40))
	m.Sectors[0].CeilingFlat, m.Sectors[1].CeilingFlat = "F_SKY1", "F_SKY1"
	l := loadWAD(t, m.Doom("MAP01"))
	l.shows(at(64, 30.5, 20.5), east, wallTexel(100-30.5, 40-20.5))
	if s := l.look(at(64, 50, 41), east); s.Material != world.Sky || len(l.World.Movers) > 0 {
		t.Errorf("over the wall is %s; movers: %v", s.material.Name, l.World.Movers)
	}
}

func TestAnimatedPictures(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	m.Sectors[0].FloorFlat = "NUKAGE2"
	want := func(l level, tics float64, frames ...int) {
		t.Helper()
		material := l.look(at(64, 50, 50), down).material
		for _, frame := range frames {
			if got := index(l.picture(material.Albedo), 0, 0); got != frame || !near(material.Seconds, tics/35) {
				t.Fatalf("%s shows %d for %v s, want %d for %v tics", material.Name, got, material.Seconds, frame, tics)
			}
			material = &l.Materials[l.Material(material.Next)]
		}
	}
	want(loadWAD(t, m.Doom("MAP01")), 8, 213, 214, 212, 213)
	listed := wadtest.Pack(byte(0), "NUKAGE2", byte(0), "TWIN", byte(0), int32(5), byte(255))
	want(loadWAD(t, m.Doom("MAP01"), lumps{{Name: "ANIMATED", Data: listed}}), 5, 213, 211, 212, 213)
}
