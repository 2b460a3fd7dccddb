package terrain_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/convert"
)

func TestHeightsComeFromTilesAndLayers(t *testing.T) {
	_, s := raise(t, 6, 1, props("heightScale=2", "sideDepth=3", "tileSize=2"), layer("ground", "123110"), layer("hill", "000120", "height=0.25"), layer("litter", "444440"))
	for x, want := range []string{"0", "2", "-1", "0.5", "2.5", "-4"} {
		wantFloors(t, s, float64(2*x+1), -1, want)
	}
}

func TestWhatFloatsIsASecondSpan(t *testing.T) {
	_, s := raise(t, 5, 1, layer("ground", "13301"), layer("bridge", "11110", "height=0.25", "sideDepth=0.25"),
		layer("roof", "01000", "height=3", "sideDepth=0"), layer("ramp", "00001", "height=0.5", "riseEast=1", "riseNorth=-0.5"))
	for x, want := range []string{"0.25", "-0.5 0 0.25 2.99 3", "-0.5 0 0.25", "-1.5 0 0.25", "0.5"} {
		wantFloors(t, s, float64(x)+0.5, -0.5, want)
	}
	wantFloors(t, s, 4.75, -0.1, "0.55")
	if at := (world.Vec2{X: 2.5, Y: -0.5}); s.State.Blocked(at, 0.3, -0.5, -0.1) || !s.State.Blocked(at, 0.3, -0.5, 0.1) || s.State.Blocked(at, 0.3, 0.25, 2) {
		t.Error("the bridge must block only what reaches into it")
	}
}

// Noise has patches that touch by corners, and holes that touch each other and their outlines.
func TestMergingKeepsEveryCellsHeight(t *testing.T) {
	const side = 14
	for seed := range uint64(30) {
		random, choices := rand.New(rand.NewPCG(seed, 0)), []string{"12", "1112", "01123"}[seed%3]
		var ground, bridge strings.Builder
		for range side * side {
			ground.WriteByte(choices[random.IntN(len(choices))])
			bridge.WriteByte("011"[random.IntN(3)])
		}
		_, s := raise(t, side, side, layer("ground", ground.String()), layer("bridge", bridge.String(), "height=3", "sideDepth=1"))
		for i, tile := range ground.String() {
			want := []string{"-1.5", "0", "1", "-0.5"}[tile-'0'] + []string{"", " 2 3"}[bridge.String()[i]-'0']
			wantFloors(t, s, float64(i%side)+0.5, -float64(i/side)-0.5, want)
		}
	}
}

func TestObjects(t *testing.T) {
	scene, s := raise(t, 3, 2, layer("ground", "121 111"), layer("shrubs", "000 004", "billboard=true", "align=yaw"), `<objectgroup name="things" offsetx="4">
<object name="lamp" gid="5" x="0" y="4" width="4" height="8">`+props("light:color=#ffff8000", "radius=5", "lightHeight=2", "flicker=0.25", "emissive=rock")+`</object>
<object name="lamp" type="Light" x="6" y="6">`+props("shadow=false", "height=1")+`<point/></object>
<object type="start" x="-2" y="7" rotation="90"><point/></object>
<object name="crate" type="solid" x="-4" y="0" width="2" height="2">`+props("height=0.5", "top=rock")+`</object>
<object name="fence" type="wall" x="4" y="1"><polyline points="0,0 3,0 3,2"/></object></objectgroup>`)
	var got []string
	for _, p := range s.State.Sprites {
		m := s.State.Materials[p.Material]
		got = append(got, fmt.Sprintln(p.ID, p.At, p.Size, p.Screen, m.Blend, m.Next != "", m.Emissive != ""))
	}
	for _, l := range s.State.Lights {
		got = append(got, fmt.Sprintln(l.ID, l.At, l.Radius, l.Color, l.Shadow, l.Flicker.Rate > 0))
	}
	want := []string{
		" {2.5 -1.5 0} {1 1} false masked false false\n", "lamp {1.5 -1 1} {1 2} true masked true true\n",
		"lamp-light {1.5 -1 3} 5 #ff8000 true true\n", "lamp-2 {2.5 -1.5 2.5} 8 #ffffff false false\n",
	}
	if !reflect.DeepEqual(got, want) || len(scene.Warnings) > 0 {
		t.Errorf("got %q with warnings %v, want %q", got, scene.Warnings, want)
	}
	if got, want := s.State.World.Start, (world.Camera{X: 0.5, Y: -1.75, H: 1.65, Yaw: 90, FOV: 90}); got != want {
		t.Errorf("the start is %v, want %v", got, want)
	}
	wantFloors(t, s, 0.25, -0.25, "0.5")
	if hit, _ := s.State.Raycast(scenetest.V(2.5, -1, 0.9), scenetest.V(2.5, 5, 0.9)); hit.Distance != 0.75 {
		t.Errorf("a ray meets the fence after %v m, want 0.75", hit.Distance)
	}
}

func TestWhatIsSkippedIsCountedAndNamed(t *testing.T) {
	scene, _ := raise(t, 1, 1, layer("a", "1", "height=tall", "side=moss"), `<group visible="0">`+layer("b", "1")+layer("c", "1")+`</group>`,
		`<objectgroup name="d" parallaxx="2" mode="add"><object id="7"><text>x</text></object><object id="8" visible="0"/><object id="9" gid="1" rotation="5"/>
		<object id="10" type="solid"/><object type="solid"><polygon points="0,0 4,4 4,0 0,9"/></object><object id="11" type="wall" width="4">`+props("height=-1")+`</object></objectgroup>`)
	for _, want := range []string{
		`town.tmx:5:29: warning: property "height" is "tall", which is ignored; it must be a number`, `property "side" is "moss"`,
		`layer "b": warning: skipped hidden layers, here and in 1 more`, `layer "d": warning: skipped parallax factors`, "skipped blend modes",
		`object 7: warning: skipped objects that are no tile`, `object 8: warning: skipped hidden objects`, `object 9: warning: skipped rotations`,
		`object 10: warning: skipped solids that have no area or cross themselves, here and in 1`, `object 11: warning: skipped solids and walls whose top`,
	} {
		if !strings.Contains(scene.Warnings.Error(), want) {
			t.Errorf("no warning says %q:\n%v", want, scene.Warnings)
		}
	}
	if n := scene.Counts; n["skipped hidden layers"] != 2 || n["skipped properties"] != 2 || n["tiles"] != 3 {
		t.Errorf("counts: %v", n)
	}
}

func TestRefusals(t *testing.T) {
	for body, want := range map[string]string{
		layer("a", "1", "side:file=gone.png"):                    "town.tmx:5:29: cannot read the picture gone.png",
		`<objectgroup><object gid="1" x="40000"/></objectgroup>`: "the limit is 8000",
		`<objectgroup><object gid="1" width="90000" height="90000">` + props("billboard=false") + `</object></objectgroup>`: "the limit of 128 megapixels",
	} {
		if _, err := convert.Convert(town(1, 1, body), "town.tmx", convert.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", body, err, want)
		}
	}
}

func TestTheSameMapGivesTheSameBytes(t *testing.T) {
	first, _ := load(t, randomTown(3, 10), "town.tmx")
	if again, _ := load(t, randomTown(3, 10), "town.tmx"); !reflect.DeepEqual(first, again) {
		t.Error("two conversions differ")
	}
}

// Whatever Tiled can save must be refused in the map's own words, or give a map that compiles.
func FuzzConvertedMapsCompile(f *testing.F) {
	f.Add(uint8(0), 0.0, 4.0, 4.0, 0.0, 1.0, 0.0)
	f.Add(uint8(1), 1.0, 0.001, 3.0, 30.0, 2.0, 0.5)
	f.Add(uint8(2), -3.0, 0.001, 0.001, 0.0, 1.0, -900.0)
	f.Add(uint8(5), 2.0, 9.0, -2.0, 45.0, 1e-7, 0.0)
	f.Fuzz(func(t *testing.T, kind uint8, x, width, height, rotation, top, rise float64) {
		if kind&11 == 8 && math.Abs(width)+math.Abs(height) > 1000 {
			t.Skip("painting millions of pixels takes seconds, in which the fuzzer seems to stall")
		}
		shape := props(fmt.Sprint("height=", top), fmt.Sprint("riseEast=", rise), fmt.Sprint("billboard=", kind&8 == 0))
		files := town(2, 1, layer("a", "13"), layer("b", "10", fmt.Sprint("riseNorth=", rise), fmt.Sprint("sideDepth=", top), "height=1"),
			fmt.Sprintf(`<objectgroup><object %s x="%v" y="2" width="%v" height="%v" rotation="%v">%s%s</object></objectgroup>`,
				[]string{`gid="5"`, `type="solid"`, `type="wall"`, `type="light"`}[kind%4], x, width, height, rotation, shape, []string{"", "<ellipse/>"}[kind/4%2]))
		if scene, err := convert.Convert(files, "town.tmx", convert.Options{}); err == nil {
			if _, problems := compiler.Compile(scenetest.Files(scene.Files), convert.MapFile); problems.Err() != nil {
				t.Error(problems)
			}
		}
	})
}
