package convert_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

// blocks reports whether something stops a player who stands on height 0.
func (l level) blocks(x, y float64) bool { return l.Blocked(at(x, y, 0).XY(), 0.5, 0.75, 1.75) }

func TestEachPartHasItsOwnLight(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(32, 96))
	name := func(more string, h float64) string {
		lines[2].Front.More = more
		return loadWAD(t, m.UDMF("MAP01", "zdoom")).look(at(64, 50, h), east).material.Name
	}
	for _, c := range [][2]string{
		{name("light_top = 64; lightabsolute_top = true; light = 9;", 100), "WALL light 64 in 160"},
		{name("light_top = 64; lightabsolute_top = true;", 10), "WALL"},
		{name("light_bottom = -10; light = -20;", 10), "WALL light 130 in 160"},
		{name("light_bottom = 10; light = 200; lightabsolute = true;", 10), "WALL light 210 in 160"},
		{name("uppercolor_top = 0xff0000; lowercolor_top = 0xff0000;", 100), "WALL #ff0000"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	m.Sectors[0].More = "fadecolor = 255;"
	got := name("light = -20;", 10) + ", " + name("light = -20; lightfog = true;", 10)
	if got != "WALL, WALL light 140 in 160" {
		t.Errorf("in fog: %s", got)
	}
}

func TestRelightGivesLampsLightsAndTheSkyASun(t *testing.T) {
	m, _ := outdoors()
	m.Things = append(m.Things, thing{X: 32, Y: 64, Type: 44}, thing{X: 9, Y: 9, Type: 2035})
	flame := wadtest.Patch(4, 64, 2, 64, func(_, y int) int {
		if y < 8 {
			return 255 // red
		}
		return wadtest.Clear
	})
	files := iwad(m.Doom("MAP01"), wadtest.Between("S", wadtest.Lump{Name: "TBLUA0", Data: flame}))
	if _, s := load(t, files, "test.wad", convert.Options{}); len(s.Lights) > 0 {
		t.Errorf("without Relight there are %v", s.Lights)
	}
	scene, s := load(t, files, "test.wad", convert.Options{Relight: true})
	wantWarnings(t, scene)
	if len(s.Lights) != 2 {
		t.Fatalf("the lights are %+v", s.Lights)
	}
	torch, sun := s.Lights[0], s.Lights[1]
	if torch.ID != "lamp-1" || torch.At != at(32, 64, 60) || !torch.Shadow || torch.Color.R != 255 ||
		torch.Color.G > 100 {
		t.Errorf("the torch is %+v", torch)
	}
	if !sun.Sun || !sun.Shadow || s.LightAt(at(100, 80, 120)) <= s.LightAt(at(5, 5, 1)) {
		t.Errorf("the sun is %+v", sun)
	}
}

func TestA3DFloorsSideTakesTheControlsScaleAndBothOffsets(t *testing.T) {
	m, lines := twoRooms(room(0, 300), room(0, 300))
	m.Sectors[1].Tag = 1
	addSlab(m, 64, 81, 1, 1, 255)
	control := m.Lines[len(m.Lines)-4]
	control.Front.More = "scalex_mid = 2; scaley_mid = 0.5; offsetx_mid = 1;"
	lines[2].Front.More = "offsetx_mid = 2; offsety_mid = 3; scalex_mid = 9; scalex_top = 4;"
	loadWAD(t, m.UDMF("MAP01", "zdoom")).shows(at(64, 30.25, 70), east, wallTexel(2*69.75+3, 5.5+3))
	control.Args[2] |= 16
	loadWAD(t, m.UDMF("MAP01", "zdoom")).shows(at(64, 30.1, 70.5), east, wallTexel(4*69.9+2, 10.5+3))
}

func TestThin3DFloorLiesAtItsCeiling(t *testing.T) {
	m, _ := twoRooms(room(0, 300), room(0, 300))
	m.Sectors[1].Tag = 1
	addSlab(m, 20, 80, 1, 8|1, 255)
	l := loadWAD(t, m.Hexen("MAP01"))
	l.span(200, 50, 50, 0, 79.875, 160)
	l.span(200, 50, 90, 80, 300, 160)
	control := m.Lines[len(m.Lines)-4]
	control.Special = 413
	loadWAD(t, m.Doom("MAP01")).span(200, 50, 50, 0, 79.875, 80)
	control.Special = 281
	loadWAD(t, m.Doom("MAP01")).solid(200, 50, 50)

	holed := wadtest.PNG(2, 1, func(x, _ int) int { return []int{1, wadtest.Clear}[x] })
	grate := wadtest.Between("F", wadtest.Lump{Name: "CEIL", Data: holed})
	loadWAD(t, m.Doom("MAP01"), grate).warns("skipped holes in the flat of a solid 3D floor")
	control.Special = 413
	loadWAD(t, m.Doom("MAP01"), grate).span(200, 50, 50, 0, 300, 160)
}

func TestHexenFormatWrapsMiddlesByArgument(t *testing.T) {
	for special, args := range map[int][5]int{121: {5, 16}, 208: {0, 255, 0, 16}} {
		m, lines := twoRooms(room(0, 128), room(0, 128))
		lines[2].Front.Middle, lines[2].Special, lines[2].Args = "WALL", special, args
		loadWAD(t, m.Hexen("MAP01")).shows(at(64, 30.5, 20.5), east, wallTexel(69.5, 128-20.5))
	}
}

func TestBlockingLinesStopTheWalkerUnseen(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	line := lines[2]
	want := func(written lumps, blocks bool) {
		t.Helper()
		l := loadWAD(t, written)
		if l.blocks(120, 50) != blocks || l.blocks(136, 50) != blocks || !l.Clear(middle, at(200, 50, 50)) {
			t.Errorf("flags %#x and keys %q: want blocking %v, and a clear sight", line.Flags, line.More, blocks)
		}
	}
	for _, line.Front.Middle = range []string{"", "WALL"} {
		for keys, blocks := range map[string]bool{
			"blocking": true, "blockplayers": true, "blockeverything": true, "jumpover": true, "blockmonsters": false,
		} {
			line.More = keys + " = true;"
			want(m.UDMF("MAP01", "zdoom"), blocks)
		}
		inDoomAndHexen := map[int][2]bool{
			0x2000: {true, false}, 0x2800: {}, 0x4000: {false, true}, 0x8000: {false, true},
		}
		for flags, blocks := range inDoomAndHexen {
			line.Flags = wadtest.TwoSided | flags
			want(m.Doom("MAP01"), blocks[0])
			want(m.Hexen("MAP01"), blocks[1])
		}
	}
	line.More, line.Front.Y = "midtex3d = true;", -90
	want(m.UDMF("MAP01", "zdoom"), true)
}

func TestSlopeThingsAndCopies(t *testing.T) {
	const eastward = "floorplane_a = -1; floorplane_b = 0; floorplane_c = 4; floorplane_d = 0;"
	for name, c := range map[string]struct {
		things []thing
		args   [5]int
		floor  float64 // at x 200
	}{
		"9510":       {things: []thing{{X: 200, Y: 9, Type: 9510, Args: [5]int{7}}}, floor: 50},
		"118 by tag": {args: [5]int{0, 0, 7}, floor: 50},
		"118 across": {args: [5]int{4: 1}, floor: 50},
		"9500":       {things: []thing{{X: 164, Y: 9, Height: 18, Type: 9500, Args: [5]int{3}}}, floor: 36},
		"9502": {things: []thing{{X: 180, Y: 9, Height: 5, Angle: 180, Type: 9502, Args: [5]int{45}}},
			floor: 25},
		"only ceiling": {things: []thing{{X: 200, Y: 9, Type: 9511, Args: [5]int{7}}}, floor: 0},
	} {
		t.Run(name, func(t *testing.T) {
			m, lines := twoRooms(room(0, 200), room(0, 200))
			m.Sectors[0].Tag, m.Sectors[0].More, m.Things = 7, eastward, append(m.Things, c.things...)
			lines[2].Special, lines[2].Args, lines[2].More = 118, c.args, "id = 3;"
			l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
			l.warns()
			l.span(200, 50, 150, c.floor, 200, 160)
		})
	}
	m, lines := twoRooms(room(0, 128), room(64, 256))
	lines[2].Special = 347
	loadWAD(t, m.Doom("MAP01")).span(32, 50, 100, 16, 128, 160)
}

func TestNegativeScaleMirrors(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	lines[1].Front.More, m.Sectors[0].More = "scalex_mid = -2; scaley_mid = -1; offsetx_mid = 3;", "xscalefloor = -1;"
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns()
	l.shows(at(70.25, 50, 20.5), north, wallTexel(-(2*70.25+3), -(128-20.5)))
	l.shows(at(69.5, 61.5, 50), down, wadtest.Grid(10, 2))
}

func TestScrollers(t *testing.T) {
	// The line with the special is the west wall: it runs 100 units north.
	const byVector = 100.0 / 32
	for name, c := range map[string]struct {
		format      string
		special     int
		args        [5]int
		side, plane string
		toward      world.Vec3
		right, down float64 // units a tic
	}{
		"48":         {format: "doom", special: 48, toward: west, right: -1},
		"85":         {format: "doom", special: 85, toward: west, right: 1},
		"255":        {format: "doom", special: 255, toward: west, right: 2, down: -3},
		"254":        {format: "doom", special: 254, args: [5]int{1}, toward: north, down: -byVector},
		"250":        {format: "doom", special: 250, args: [5]int{1}, toward: up, down: -byVector},
		"251":        {format: "doom", special: 251, args: [5]int{1}, toward: down, down: -byVector},
		"100":        {special: 100, args: [5]int{32}, side: "scalex_mid = 2;", toward: west, right: -0.25},
		"102, upper": {special: 102, args: [5]int{32, 1}, toward: west},
		"103":        {special: 103, args: [5]int{32, 2}, toward: west, down: 0.5},
		"221":        {special: 221, args: [5]int{0, 0, 64, 0, 32}, toward: west, right: 1, down: -0.5},
		"223":        {special: 223, args: [5]int{1, 0, 0, 160, 128}, toward: down, right: 1},
		"223, turned": {special: 223, args: [5]int{1, 0, 0, 160, 128}, plane: "rotationfloor = -90;", toward: down,
			down: 1},
		"223, carry":   {special: 223, args: [5]int{1, 0, 1, 160, 128}, toward: down},
		"side's keys":  {side: "xscroll = 1; xscrollmid = 1; yscrolltop = 9;", toward: west, right: -2},
		"plane's keys": {plane: "yscrollceiling = 2; scrollceilingmode = 1;", toward: up, down: -2},
		"sector type":  {plane: "special = 206;", toward: down, right: 2},
	} {
		m, lines := twoRooms(room(0, 128), room(0, 128))
		lines[0].Special, lines[0].Args, lines[1].Args[0] = c.special, c.args, 1
		lines[0].Front.X, lines[0].Front.Y, lines[0].Front.More = 2, 3, c.side
		m.Sectors[0].Tag, m.Sectors[0].More = 1, c.plane
		written := m.UDMF("MAP01", "zdoom")
		if c.format == "doom" {
			written = m.Doom("MAP01")
		}
		got := loadWAD(t, written).look(middle, c.toward).material.Scroll.Scale(32.0 / 35)
		if got.Sub(world.Vec2{X: c.right, Y: c.down}).Len() > 1e-4 { // the file has five decimals
			t.Errorf("%s scrolls %v, want %v right and %v down", name, got, c.right, c.down)
		}
	}
}

func TestFakeWaterHidesTheRealFloor(t *testing.T) {
	m, lines := twoRooms(room(-64, 128), room(0, 128))
	m.Sectors[0].Tag, m.Sectors[0].FloorFlat, lines[2].Front.Lower = 1, "NUKAGE1", ""
	addSlab(m, 0, 128, 0, 0, 0).Light = 160
	control := m.Lines[len(m.Lines)-4]
	control.Special, control.Front.Middle = 242, "WATERMAP"
	lines[2].Special, lines[2].Front.Middle = 260, "MYTRAN"
	l := loadWAD(t, m.Doom("MAP01"), lumps{{Name: "MYTRAN", Data: make([]byte, 1<<16)}})
	l.warns()
	l.span(64, 50, 50, -64, 128, 160)
	l.shows(middle, down, 211)
	water := slices.IndexFunc(l.World.Surfaces, func(f world.Surface) bool { return f.Kind == world.Water })
	f := l.World.Surfaces[water]
	if l.World.Planes[f.Plane].C != 0 || l.Materials[f.Material].Name != "NUKAGE1 flat masked" {
		t.Errorf("the water is %s at %v", l.Materials[f.Material].Name, l.World.Planes[f.Plane].C)
	}
	m.Sectors[2].Floor = -100
	loadWAD(t, m.Doom("MAP01")).warns("sector 0: warning: skipped fake floor outside its sector's air")
}

func TestGeneralisedDoorsAndLifts(t *testing.T) {
	m, lines := twoRooms(room(0, 144), room(0, 0))
	const manual, normal, turbo = 7, 1 << 3, 3 << 3
	doors := map[int]float64{0x3C00 | manual: 70, 0x3C00 | manual | normal: 35, 0x3800 | manual | turbo: 8.75}
	for special, tics := range doors {
		lines[2].Special = special
		l := loadWAD(t, m.Doom("MAP01"))
		if got := l.World.Movers[l.mover("door-1")].Seconds; got != tics/35 {
			t.Errorf("door %#x takes %v s, want %v tics", special, got, tics)
		}
	}
	m, lines = twoRooms(room(32, 200), room(64, 200))
	m.Box(256, 0, 300, 100, room(0, 200))
	m.Sectors[1].Tag, lines[0].Args[0] = 4, 4
	for special, floor := range map[int]float64{0x3400 | 3: 0, 0x3400 | 3 | 1<<8: 32} {
		lines[0].Special = special
		l := loadWAD(t, m.Doom("MAP01"))
		l.Move(l.mover("lift-1"), 1, 0)
		l.span(200, 50, 100, floor, 200, 160)
	}
}

func TestTheWalkerHasItsGamesMeasures(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	for namespace, want := range map[string]string{
		"zdoom": "step: 0.75, height: 1.75, width: 1, slope: 45", "hexen": "step: 0.75, height: 2,",
		"strife": "step: 0.5,",
	} {
		got := string(loadWAD(t, m.UDMF("MAP01", namespace)).Files["main.js"])
		if !strings.Contains(got, "$.input.walker({ "+want) {
			t.Errorf("%s gives\n%s", namespace, got)
		}
	}
}

func TestThingsTakeTheirKeys(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(0, 128))
	m.Things = nil
	keys := []string{"scale = 2;", "scalex = -3;", `renderstyle = "add"; alpha = 0.5;`, "invisible = true;"}
	for _, more := range keys {
		m.Things = append(m.Things, thing{X: 9, Y: 9, Type: 2035, More: more})
	}
	m.Things = append(m.Things, thing{X: 32, Y: 9, Type: 11})
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns()
	var got []string
	for _, s := range l.Sprites {
		material := l.Materials[s.Material]
		got = append(got, fmt.Sprint(s.Size.Scale(32*s.Scale), s.FlipX, material.Blend, material.Opacity))
	}
	want := []string{"{8 16} false masked 1", "{12 8} true masked 1", "{4 8} false additive 0.5"}
	if !slices.Equal(got, want) || l.World.Start.X != 1 {
		t.Errorf("got %q, want %q; the start is %+v", got, want, l.World.Start)
	}
}

func TestEachKeyIsUsedHarmlessOrCounted(t *testing.T) {
	m, lines := twoRooms(room(0, 128), room(0, 128))
	m.Sectors[0].More = `gravity = 1; floorglowcolor = -1; ceilingglowcolor = 0; ceilingglowheight = 0;
		damageamount = 5;
		hidden = true; user_x = 1; lm_sampledist_floor = 8; alphafloor = 0.5; comment = "a"; desaturation = 0.0;`
	lines[0].More = "blocksound = true; dontdraw = true; locknumber = 3;"
	lines[0].Front.More = "offsetx_top = 4; light_top = 9; nodecals = true;"
	m.Things[0].More = "flags = 7; class2 = true; skill9 = true; health = 2; floatbobphase = -1;"
	loadWAD(t, m.UDMF("MAP01", "zdoom")).warns()

	m.Sectors[0].More = `gravity = 0.5; floorglowcolor = 9; floorglowheight = 9; floor_reflect = 0.5;
		note = "private";`
	lines[0].More = "noskywalls = true;"
	lines[0].Front.More = "skew_middle = 1; coloradd_mid = 9;"
	m.Things[0].More = "roll = 9;"
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	for _, key := range []string{
		"sector key gravity", "sector key floorglowcolor", "sector key floor_reflect", "sector key note",
		"linedef key noskywalls", "sidedef key skew_middle", "sidedef key coloradd_mid", "thing key roll",
	} {
		l.count("skipped "+key, 1)
	}
	if strings.Contains(l.Warnings.Error(), "private") {
		t.Errorf("a warning quotes an unknown key's value:\n%v", l.Warnings)
	}
}

// summary returns the messages of the warnings that are no details.
func summary(scene *convert.Scene) (lines []string) {
	for _, p := range scene.Warnings {
		if !p.Detail {
			lines = append(lines, p.Message)
		}
	}
	return lines
}

func TestTheSummaryStartsWithWhatSpoilsMost(t *testing.T) {
	m := showing("SMALL", "WALL", "LARGE")
	m.Sectors[1].FloorFlat, m.Sectors[1].Special = "LARGE", 9
	m.Lines[1].Special, m.Lines[3].Special, m.Lines[4].Special = 156, 80, 80
	m.Things = append(m.Things, thing{X: 9, Y: 9, Type: 777})
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	want := []string{
		`pictures that cannot be shown, on about 27% of the surfaces: flat "LARGE", texture "SMALL". ` +
			"--file adds a WAD, PK3 or folder that has them",
		"skipped line special 156 (line portal)",
		"skipped thing type 777",
		"skipped, with no effect on the picture at rest: line special 80 (2 times), sector special 9",
	}
	if got := summary(l.Scene); !slices.Equal(got, want) {
		t.Errorf("the summary is\n%s", strings.Join(got, "\n"))
	}
	l.warns(`sector 0: warning: flat "LARGE" cannot be shown`,
		"linedef 3: warning: skipped line special 80, here and in 1 more")
	l.count("chequered faces", 3)
}
