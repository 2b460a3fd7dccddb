package convert_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert"
	"re2dlab/world/convert/wadtest"
)

func text(name, body string) lumps { return lumps{{Name: name, Data: []byte(body)}} }

// composed returns the west wall's picture, which a TEXTURES lump defines as T.
func composed(t *testing.T, definitions string) level {
	t.Helper()
	return loadProject(t, showing("T", "WALL", "FLOOR"), folder{
		"textures.txt":   []byte(definitions),
		"patches/ab.png": wadtest.PNG(2, 2, func(x, y int) int { return 1 + x + 2*y }), "patches/t.png": plain(100),
		"more/defs.txt": []byte(`#include "textures.txt"  texture U, 1, 1 { patch AB, -1, -1 }`),
	})
}

func TestTexturesLumpPlacesAndTurnsPatches(t *testing.T) {
	for body, want := range map[string][4]int{
		`Patch AB, 0, 0`:                                                    {1, 2, 3, 4},
		`Patch "patches/ab.png", 1, 0`:                                      {wadtest.Clear, 1, wadtest.Clear, 3},
		`Patch AB, 0, 0 { FlipX }`:                                          {2, 1, 4, 3},
		`Patch AB, 0, 0 { FlipY }`:                                          {3, 4, 1, 2},
		`Patch AB, 0, 0 { Rotate 90 }`:                                      {3, 1, 4, 2},
		`Patch AB, 0, 0 { Rotate -90 }`:                                     {2, 4, 1, 3},
		`Patch AB, 0, 0 { FlipX Rotate 90 }`:                                {4, 2, 3, 1},
		`Patch T, 0, 0  Graphic U, 1, 0`:                                    {100, 4, 100, 100},
		`Patch BAR1A0, 3, 2 { UseOffsets }`:                                 {wadtest.Clear, 220, wadtest.Clear, 220},
		`Patch T, 0, 0  Patch AB, 0, 0 { Style Add }`:                       {101, 102, 103, 104},
		`Patch T, 0, 0  Patch AB, 0, 0 { Style Translucent Alpha 0.25 }`:    {75, 76, 76, 76},
		`Patch T, 0, 0 { Blend "80 00 00" }`:                                {50, 50, 50, 50},
		`Patch T, 0, 0 { Blend 200, 0, 0, 0.5 }`:                            {150, 150, 150, 150},
		`Patch AB, 0, 0 { Translation "1:2=31:32", "4:4=[9,0,0]:[9,0,0]" }`: {31, 32, 3, 9},
	} {
		l := composed(t, `#include "More/Defs.txt"  WallTexture "t", 2, 2 { `+body+` }`)
		l.warns()
		p := l.picture(l.look(middle, west).material.Albedo)
		if got := [4]int{index(p, 0, 0), index(p, 1, 0), index(p, 0, 1), index(p, 1, 1)}; got != want {
			t.Errorf("%s gives %v, want %v", body, got, want)
		}
	}
}

func TestFaultsInDefinitionsNameTheirLine(t *testing.T) {
	l := composed(t, "texture T, 2, 2 {\n patch AB, 0, 0\n patch GONE, 0, 0\n Wobble 3\n}\n#include \"none\"\n"+
		"texture optional WALL, 2, 2 { patch GONE, 0, 0 }")
	l.shows(at(64, 0.5, 127.5), west, 1)
	l.shows(at(64.5, 50, 127.5), north, wallTexel(64.5, 0))
	l.warns(`textures.txt line 4: warning: "Wobble" is not known`, `line 6: warning: "none" cannot be included`,
		`texture "T": warning: no pack has its patch "GONE"; the other patches are shown`)
}

func TestTextureScaleMultipliesTheSides(t *testing.T) {
	const definition = "texture T, 16, 12 { XScale 2 YScale 4 %s patch GRID, 0, 0 }"
	m := showing("WALL", "T", "T")
	m.Lines[1].Front.X, m.Lines[1].Front.More = 3, "scalex_mid = 2;"
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"), text("TEXTURES", fmt.Sprintf(definition, "")))
	l.shows(at(70.1, 50, 126.9), north, wallTexel(4*70.1+3, 4*1.1))
	l.shows(at(65.25, 59.9, 50), down, wadtest.Grid(2, 0))
	l = loadWAD(t, m.UDMF("MAP01", "zdoom"), text("TEXTURES", fmt.Sprintf(definition, "WorldPanning")))
	l.shows(at(70.1, 50, 126.9), north, wallTexel(4*(70.1+3), 4*1.1))
}

// listing returns a PNAMES and a TEXTURE1 lump of textures that each have one patch.
func listing(patches []string, names ...string) lumps {
	textures := []wadtest.Texture{{Name: "NONE"}}
	for i, name := range names {
		textures = append(textures, wadtest.Texture{Name: name, Width: 8, Height: 8, Patches: [][3]int{{0, 0, i}}})
	}
	return wadtest.Textures(patches, textures...)
}

func TestListsOfTexturesMerge(t *testing.T) {
	m := showing("MINE", "TWIN", "FLOOR")
	with := func(written, more lumps) level {
		return loadFrom(t, folder{"my.wad": wadtest.File("PWAD", written, more)}, "my.wad", convert.Options{})
	}
	zdoom, doom := m.UDMF("MAP01", "zdoom"), m.Doom("MAP01")
	twice := listing([]string{"P202", "P203"}, "MINE", "MINE")
	l := with(zdoom, twice)
	l.warns()
	l.shows(middle, west, 202)
	l.shows(middle, north, 201)
	l = with(doom, twice)
	l.shows(middle, north, 201)
	l.warns("texture of a list that a later WAD replaces; it is shown")

	// Doom has one PNAMES for all lists, and in ZDoom each keeps its own.
	second := listing([]string{"P202", "P200", "P203", "P200", "P200"}, "MINE")
	second[1].Name = "TEXTURE2"
	with(zdoom, second).shows(middle, north, 201)
	with(doom, second).shows(middle, north, 203)

	const entry = 12 + 22 // past the offsets and the texture that stands for none
	twice = listing([]string{"P202"}, "MINE")
	twice[1].Data[entry+10], twice[1].Data[entry+11] = 16, 4
	if got := with(zdoom, twice).look(middle, west).material.Size.Scale(32); got != (world.Vec2{X: 4, Y: 16}) {
		t.Errorf("8 texels with scale bytes of 16 and 4 cover %v", got)
	}
}

// frames returns the first texel and the tics of each frame of what a ray meets.
func (l level) frames(from, toward world.Vec3) (got []string) {
	first := l.look(from, toward).material
	for m := first; got == nil || m != first; m = &l.Materials[l.Material(m.Next)] {
		got = append(got, fmt.Sprint(index(l.picture(m.Albedo), 0, 0), "/", math.Round(m.Seconds*350)/10))
		if m.Next == "" {
			break
		}
	}
	return got
}

func TestAnimdefs(t *testing.T) {
	m := showing("WALL", "WALL", "NUKAGE2")
	for body, want := range map[string][]string{
		"flat nukage2 pic 1 tics 3 pic CEIL rand 4 9 pic 2 tics 0.5": {"213/3", "210/6.5", "214/0.5"},
		"flat TWIN range NUKAGE2 tics 2":                             {"213/2", "211/2", "212/2"},
		"flat NUKAGE1 range 2 tics 2 oscillate":                      {"213/2", "214/2", "213/2", "212/2"},
		"switch doom 2 TWIN on pic FLAT tics 0 ; a note":             {"213/8", "214/8", "212/8"},
		"flat NUKAGE1 pic CEIL tics 1 pic 1 tics 1":                  {"213/8", "214/8", "212/8"},
	} {
		l := loadWAD(t, m.UDMF("MAP01", "zdoom"), text("ANIMDEFS", body))
		l.warns()
		if got := l.frames(middle, down); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", body, got, want)
		}
	}
	l := loadWAD(t, showing("SCREEN", "WALL", "FLOOR").Doom("MAP01"),
		text("ANIMDEFS", "warp2 flat FLOOR 2\ncameratexture SCREEN 64 32"))
	l.count("chequered faces", 0)
	l.warns("linedef 0: warning: skipped camera texture")
	if got := l.frames(middle, down); len(got) != 24 || got[0] == got[12] {
		t.Errorf("the rippling flat has the frames %v", got)
	}
}

// outdoors is twoRooms under sky, of which the second is smaller and has tag 1.
func outdoors() (*wadtest.Map, []*wadtest.Line) {
	m := &wadtest.Map{Things: []thing{{X: 64, Y: 50, Type: 1}}}
	lines := m.Box(0, 0, 128, 100, room(0, 128))
	m.Box(128, 0, 160, 100, room(0, 128))
	m.Sectors[0].CeilingFlat, m.Sectors[1].CeilingFlat, m.Sectors[1].Tag = "F_SKY1", "F_SKY1", 1
	return m, lines
}

// sky returns the sky's colour in a direction.
func (l level) sky(compass, elevation float64) color.NRGBA {
	m := l.Materials[world.Sky]
	p := l.picture(m.Albedo)
	x := int(math.Mod(compass/m.Size.X, 1) * float64(p.Bounds().Dx()))
	y := int((0.5 - elevation/m.Size.Y) * float64(p.Bounds().Dy()))
	return color.NRGBAModel.Convert(p.At(x, y)).(color.NRGBA)
}

func (l level) skyShows(want int) {
	l.Helper()
	if got := int(l.sky(0, 10).R); got != want || l.look(middle, up).Material != world.Sky {
		l.Errorf("the sky shows %d, want %d", got, want)
	}
}

func TestMapInfoNamesTheSky(t *testing.T) {
	m, _ := outdoors()
	for _, c := range [][2]string{
		{"MAPINFO", `map MAP01 "Pier" { music = "map", 2  sky1 = "TWIN", 0.0 }`},
		{"MAPINFO", "map map01 lookup PIER\nnext MAP02\nsky1 twin 0\nmap MAP02 \"Two\" sky1 SKY2 0"},
		{"MAPINFO", "; Hexen's\nmap 1 \"Pier\"\nsky1 TWIN 0"},
		{"MAPINFO", `defaultmap { sky1 = "SKY2" } adddefaultmap { sky1 = "TWIN" } map MAP01 "Pier" { }`},
		{"MAPINFO", `gamedefaults { skybox = "TWIN" } episode MAP01 { sky1 = "SKY2" }`},
		{"MAPINFO", "\ufeff// Caf\xe9\r\nmap\u00a0MAP01\r\n{\r\n\tsky1 = TWIN; }"},
		{"ZMAPINFO", `include "OTHER"`},
		{"UMAPINFO", `MAP MAP01 { levelname = "Pier" intertext = "a", "b" skytexture = "TWIN" }`},
	} {
		l := loadWAD(t, m.Doom("MAP01"), text(c[0], c[1]), text("OTHER", `map MAP01 { sky1 = TWIN }`))
		l.warns()
		l.skyShows(201)
	}
	loadWAD(t, m.Doom("MAP01"), text("ZMAPINFO", `map MAP01 { sky1 = "SKY2" }`),
		text("MAPINFO", `map MAP01 { sky1 = "TWIN" }`),
		text("UMAPINFO", `map MAP01 { skytexture = "TWIN" }`)).skyShows(203)
	l := loadWAD(t, m.Doom("MAP01"), text("MAPINFO", `map MAP01 { sky1 = "GONE", 0.5 }`))
	l.skyShows(202)
	l.warns(`sky "GONE" cannot be shown: no pack has it; SKY1 stands in`, "skipped movement of the sky")
	files := folder{"mapinfo.txt": []byte(`map MAP01 { sky1 = "skies/Dusk.png" }`), "skies/dusk.png": plain(7)}
	loadProject(t, m, files).skyShows(7)
}

func TestOtherFlatsStandForTheSky(t *testing.T) {
	for _, flat := range []string{"F_SKY", "F_SKY001", "BLUE"} {
		m := showing("WALL", "WALL", "FLOOR")
		m.Sectors[0].CeilingFlat = flat
		loadWAD(t, m.Doom("MAP01"), text("MAPINFO", `gameinfo { titlepage = "A" skyflatname = "blue" }`)).skyShows(202)
	}
}

func TestMapInfoGivesFog(t *testing.T) {
	m, _ := outdoors()
	m.Sectors[1].CeilingFlat = "CEIL"
	l := loadWAD(t, m.Doom("MAP01"),
		text("MAPINFO", `map MAP01 { fade = "20 30 40" fogdensity = 102 outsidefog = "red" }`))
	if a := l.ambience(140, 50, 50); a.FogColor != (world.Color{R: 0x20, G: 0x30, B: 0x40}) || a.FogDensity != 0.1 {
		t.Errorf("indoors is %+v", a)
	}
	if a := l.ambience(64, 50, 50); a.FogColor != (world.Color{R: 255}) {
		t.Errorf("outdoors is %+v", a)
	}
	l = loadWAD(t, m.Doom("MAP01"), text("MAPINFO", `map MAP01 { fogdensity = 102 }`))
	if a := l.ambience(64, 50, 50); a.FogDensity != 0 {
		t.Errorf("a density without a colour gives %+v", a)
	}
}

func TestSkyTransfers(t *testing.T) {
	m, lines := outdoors()
	lines[0].Special, lines[0].Args[0], lines[0].Front.Upper = 271, 1, "WALL"
	l := loadWAD(t, m.Doom("MAP01"))
	l.skyShows(202)
	l.warns("sector 1: warning: skipped second sky in one view")
	m.Lines[0].Front.Upper, m.Things[0].X = "TWIN", 140
	loadWAD(t, m.Doom("MAP01")).skyShows(201) // the smaller, since the player starts under it
	m.Lines[0].Front.Upper, m.Things[0].X = "WALL", 64

	m.Sectors[0].Tag = 1
	// WALL goes round 64 times, and its first column lies beside the east.
	column := func(written lumps) int { return int(loadWAD(t, written).sky(90+360.0/1024*2.5, 10).R) % 16 }
	unmirrored := column(m.Doom("MAP01"))
	lines[0].Special = 272
	mirrored := column(m.Doom("MAP01"))
	lines[0].Special, lines[0].Args = 190, [5]int{1, 255}
	if got := [3]int{unmirrored, mirrored, column(m.Hexen("MAP01"))}; got != [3]int{2, 13, 2} {
		t.Errorf("271, 272 and 190 show the columns %v", got)
	}
	lines[0].Special, m.Sectors[0].More = 0, `skyceiling = "twin";`
	loadWAD(t, m.UDMF("MAP01", "zdoom")).skyShows(201)
}

func TestSkyboxBecomesAPanorama(t *testing.T) {
	m, _ := outdoors()
	box := room(0, 128)
	box.Light, box.CeilingFlat, box.FloorFlat = 255, "F_SKY1", "TWIN"
	m.Box(1000, 0, 1128, 128, box)[1].Front.Middle = "AASHITTY"
	m.Things = append(m.Things, thing{X: 1064, Y: 64, Height: 64, Type: 9080})
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns()
	if got := [3]uint8{l.sky(0, 10).R, l.sky(0, -80).R, l.sky(0, 80).R}; got != [3]uint8{200, 211, 202} {
		t.Errorf("north, down and up show %v", got)
	}
	box.Light = 0
	m.Things = append(m.Things, thing{X: 1064, Y: 64, Height: 8, Type: 9800, Args: [5]int{255, 255, 255, 24}})
	l = loadWAD(t, m.UDMF("MAP01", "zdoom"))
	if under, far := l.sky(0, -89).R, l.sky(0, 10).R; under < 200 || far != 0 {
		t.Errorf("under a light is %d, and out of its reach %d", under, far)
	}
	m.Things = append(m.Things, thing{X: 64, Y: 50, Type: 9081})
	loadWAD(t, m.UDMF("MAP01", "zdoom")).skyShows(202)
}

func TestHorizonLinesRunOn(t *testing.T) {
	m, lines := outdoors()
	m.Sectors[0].FloorFlat, m.Sectors[0].Light = "TWIN", 255
	lines[0].Special, lines[1].Special, lines[0].Front.Middle = 9, 9, ""
	addSlab(m, 60, 70, 1, 1, 255) // its control sector lies south of the map
	lines[3].Special = 9
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns()
	for _, p := range []world.Vec3{at(-1500, 50, 9), at(-900, 1000, 9), at(64, 1500, 9), at(64, -1500, 9)} {
		l.shows(p, down, 211)
	}
	hit, _ := l.Trace(middle, middle.Add(west.Scale(9)), true)
	if l.World.Surfaces[hit.Surface].Material != world.Sky {
		t.Errorf("the eye meets %+v", hit)
	}
	if got := [2]uint8{l.sky(0, 1).R, l.sky(0, -1).R}; got != [2]uint8{202, 211} || !l.blocks(0, 50) {
		t.Errorf("over and under the horizon are %v; the line blocks: %v", got, l.blocks(0, 50))
	}

	m, lines = twoRooms(room(0, 128), room(0, 128))
	lines[0].Special = 337
	m.Box(-400, 0, -300, 100, room(20, 128)) // is in the way
	l = loadWAD(t, m.Doom("MAP01"))
	l.shows(at(-200, 50, 9), up, 210)
	l.span(-350, 50, 50, 20, 128, 160)
	l.solid(-290, 50, 50)

	m = &wadtest.Map{}
	m.Box(0, 0, 128, 2048, room(0, 128))[0].Special = 337
	m.Box(-100, 0, -50, 50, room(20, 128))      // shortens only the near end of a long line
	m.Box(-100, 1500, -92, 1508, room(20, 128)) // is too small to count
	loadWAD(t, m.Doom("MAP01")).shows(at(-2000, 1500, 9), up, 210)
}

func FuzzDefinitions(f *testing.F) {
	f.Add(`texture T, 2, 2 { xscale -2 patch WALL, 1, 1 { rotate 90 blend "red", 0.5 translation "1:2=3:4" }
		patch T, 0, 0 }
		sprite BAR1A0, 4, 4 { offset 2, 4 yscale 9 patch T, 0, 0 }`,
		"flat FLOOR pic 2 tics 3 oscillate texture T range 2 rand 1 2 warp texture WALL 1 cameratexture SKY1 8 8",
		`defaultmap sky1 T 1 map 1 "A" { fade = "1 2 3" fogdensity = 9 } include "TEXTURES"`)
	m, _ := outdoors()
	m.Lines[0].Front.Middle, m.Things = "T", append(m.Things, thing{X: 9, Y: 9, Type: 2035})
	written := m.Doom("MAP01")
	f.Fuzz(func(t *testing.T, textures, animations, info string) {
		wantSound(t, iwad(written, text("TEXTURES", textures), text("ANIMDEFS", animations), text("MAPINFO", info)))
	})
}
