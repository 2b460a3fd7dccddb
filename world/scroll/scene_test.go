package scroll_test

import (
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

func TestWritesEqualThoseToAnArrayAndLeaveEarlierScenesAlone(t *testing.T) {
	const width, height = 600, 70
	s, random := filled(t, sixteen, image.Pt(width, height)), rand.New(rand.NewPCG(2, 0))
	first, plain := s.Scene(), map[image.Point]scroll.Tile{}
	for range 200 {
		area, tile := image.Rect(0, 0, random.IntN(20), random.IntN(20)).Add(image.Pt(random.IntN(width-20), random.IntN(height-20))), scroll.Tile(random.IntN(10))
		set(t, s, 1, area, tile)
		for i := range area.Dx() * area.Dy() {
			plain[area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))] = tile
		}
	}
	fresh := filled(t, sixteen, image.Pt(width, height)).Scene()
	for i := range (width + 2) * (height + 2) {
		at := image.Pt(i%(width+2)-1, i/(width+2)-1)
		tile, written := plain[at]
		if !written {
			tile = fresh.Tile(1, at)
		}
		if s.Scene().Tile(1, at) != tile || first.Tile(1, at) != fresh.Tile(1, at) {
			t.Fatalf("at %v there is tile %d, want %d; the first scene has %d", at, s.Scene().Tile(1, at), tile, first.Tile(1, at))
		}
	}
}

func describe(s *scroll.Scene) (text string) {
	for _, p := range s.Planes {
		text += fmt.Sprintf("%s%d ", p.Name, p.Layer)
	}
	for _, l := range s.Layers {
		text += fmt.Sprint(" ", l.Parallax.X)
	}
	return text
}

func TestMoreThanFourLayersFold(t *testing.T) {
	for factors, c := range map[string][2]string{
		"1 1":                 {"a0 b1 2 3  1 1 1 1"},
		"1 1 1 1 1 1":         {"a0 b0 c0 d1 e2 f3  1 1 1 1"},
		"0 0.5 0.5 1 1 1 2":   {"a0 b1 c1 d2 e2 f2 g3  0 0.5 1 2"},
		"0 0.5 0.6 1 1.1 2 2": {"a0 b1 c1 d2 e2 f3 g3  0 0.5 1 2", `the 7 tile layers change their parallax too often for the 4 layers of a scene, so 2 of them, "c" first, move with the one below`},
	} {
		body := ""
		for i, factor := range strings.Fields(factors) {
			body += layer(fmt.Sprintf(`name="%c" parallaxx="%s"`, 'a'+i, factor), "12341234")
		}
		s, problems := read(body)
		if want(t, factors, describe(s), c[0]); (problems == nil) != (c[1] == "") || !strings.Contains(problems.Error(), c[1]) {
			t.Errorf("%s: the problems are %v, want %q", factors, problems, c[1])
		}
	}
}

func TestWhatCannotBeDrawnIsNamed(t *testing.T) {
	for body, message := range map[string]string{
		layer(`name="a" parallaxx="17"`, "00000000"):  `m.tmx:3:1: layer "a" has the parallax (17, 1); the limit for tiles is 16`,
		layer(`name="a" mode="multiply"`, "00000000"): `warning: 1 of the layers, "a" first, have a blend mode`,
		strings.Repeat(layer("", "00000000"), 257):    "the map has 257 layers that show something; the limit for scrolling layers is 256",
		`<tileset firstgid="9" tilewidth="16" tileheight="16"><tileoffset x="9000" y="0"/><image source="small.png"/></tileset>` + layer(`name="a"`, "90000000"): "tile 9 reaches more than the limit of 128 cells",
	} {
		if _, problems := read(body); !strings.Contains(problems.Error(), message) {
			t.Errorf("got %v, want %q", problems, message)
		}
	}
}

func TestOnlyALayerThatHoldsALargeTileGetsALargerRing(t *testing.T) {
	var v scroll.Viewport
	scene, _ := read(layer("", "11111111"))
	s := &scroll.Stage{Bank: [scroll.Scenes]*scroll.Scene{scene}}
	set(t, s, 1, image.Rect(0, 0, 1, 1), 5)
	follow(&v, s, 0, 0)
	want(t, "the rings", [2]image.Point{v.Rings[0].Window.Size(), v.Rings[1].Window.Size()}, [2]image.Point{{25, 16}, {27, 17}})
}

func TestCarryKeepsWhatAScriptChangedAndTakesTheRest(t *testing.T) {
	base, _ := read(layer(`name="a"`, "11111111"))
	next, _ := read(layer(`name="new"`, "00000000") + layer(`name="a" opacity="0.5"`, "22222222"))
	s := &scroll.Stage{Bank: [scroll.Scenes]*scroll.Scene{base}}
	set(t, s, 0, image.Rect(1, 0, 3, 1), 4)
	s.Bank[0].Planes[0].Tint = world.Color{R: 9}
	got := scroll.Carry(base, s.Bank[0], next)
	want(t, "the tiles", [3]scroll.Tile{got.Tile(1, image.Pt(0, 0)), got.Tile(1, image.Pt(1, 0)), got.Tile(0, image.Pt(1, 0))}, [3]scroll.Tile{2, 4, 0})
	want(t, "the looks", fmt.Sprint(got.Planes[1].Tint, got.Planes[1].Opacity), "#090000 0.5")
}

func TestASavedSceneComesBackAndADamagedOneIsRefused(t *testing.T) {
	scene, _ := read(layer(`name="a" offsetx="-21"`, "10325041") + `<objectgroup name="things"><object gid="5" x="3" y="40" name="x"/></objectgroup>`)
	text, _ := json.Marshal(scene)
	shown := func(text string) (string, error) {
		var v scroll.Viewport
		s := &scroll.Stage{}
		err := json.Unmarshal([]byte(text), &s.Bank[0])
		if err == nil {
			follow(&v, s, 0, 0)
		}
		return fmt.Sprint(v.Runs, v.Quads, v.Slots, v.Rings), err
	}
	var v scroll.Viewport
	follow(&v, &scroll.Stage{Bank: [scroll.Scenes]*scroll.Scene{scene}}, 0, 0)
	if got, err := shown(string(text)); err != nil || got != fmt.Sprint(v.Runs, v.Quads, v.Slots, v.Rings) || len(v.Quads) != 1 {
		t.Errorf("it comes back as another scene, error %v", err)
	}
	for old, damaged := range map[string]string{
		`"Cell":{"X":16`: `"Cell":{"X":0`, `"Layer":3`: `"Layer":4`, `"Layer":2`: `"Layer":1`, `"Glyph":4`: `"Glyph":5`, `"Stride":64`: `"Stride":6`,
		`"Tile":3`: `"Tile":8`, `"Art":`: `"Ort":`, `"Tiles":["`: `"Tiles":["AAAA`,
	} {
		if _, err := shown(strings.Replace(string(text), old, damaged, 1)); err == nil {
			t.Errorf("with %s it is taken", damaged)
		}
	}
}

func TestAnAnimationThatStopsIsHeldAndStored(t *testing.T) {
	s, problems := read(`<tileset firstgid="10" tilewidth="16" tileheight="16"><image source="small.png"/><tile id="0">
		<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="0"/></animation></tile></tileset>` +
		layer(`name="l"`, "12341239"))
	want(t, "the warning of a stale tile", strings.Contains(problems.Error(), "column 3, row 1: tile 9 is in no"), true)
	data, _ := json.Marshal(s)
	var stored scroll.Scene
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}
	glyph := stored.Art.Animated()[0]
	for seconds, tile := range map[float64]scroll.Tile{0: 11, 0.1: 12, 0.25: 12, 1000: 12} {
		want(t, fmt.Sprint("the tile at ", seconds), stored.Art.Glyphs[stored.Art.At(glyph, seconds)].Tile, tile)
	}
}
