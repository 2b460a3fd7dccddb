package lab_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/world"
)

// yardMap is a dark hall. East of it, a window from 1 to 3 m opens on a yard under sky.
const yardMap = `{
  "start": {"x": 2, "y": 4, "yaw": 90},
  "materials": {"veil": {"blend": "masked", "albedo": "a.png"}},
  "rooms": [
    {"id": "hall", "polygon": [[0,0], [10,0], [10,8], [0,8]], "floor": 0, "ceiling": 4, "light": 0},
    {"id": "window", "polygon": [[10,3], [10.25,3], [10.25,5], [10,5]], "floor": 1, "ceiling": 3, "light": 0},
    {"id": "yard", "polygon": [[10.25,0], [20,0], [20,8], [10.25,8]], "floor": 0, "ceiling": 4, "light": 0,
      "ceilingMaterial": "sky"}
  ],
  "sprites": [{"id": "ghost", "x": 5, "y": 5, "material": "veil"}],
  "lights": [LIGHTS]
}`

// yard returns the files of a scene that loads yardMap with some lights, and then runs code.
func yard(lights, code string) map[string]string {
	return map[string]string{
		"yard.re2dmap": strings.Replace(yardMap, "LIGHTS", lights, 1),
		"a.png":        solidPNG(0, 255, 0),
		"main.js":      "$.re2dWorld.load('yard.re2dmap');\n" + code,
	}
}

const dayAndTorch = `{"id": "day", "type": "sun", "yaw": 270},
	{"id": "torch", "x": 1, "y": 1, "h": 2, "cone": 40, "yaw": 90}`

var (
	theDay   = world.Object{Kind: world.KindLight, ID: "day"}
	theTorch = world.Object{Kind: world.KindLight, ID: "torch"}
)

func TestConeAndAimAreSetAndRead(t *testing.T) {
	l := open(t, yard("", `globalThis.torch = $("<light>", {cone: 40})`))
	wantEval(t, l, `[torch.info().type, torch.cone(), torch.aim()]`, `["point",40,{"yaw":0,"pitch":0}]`)
	wantEval(t, l, `[torch.cone(25).aim(90, -10).cone(), torch.aim()]`, `[25,{"yaw":90,"pitch":-10}]`)
	wantEval(t, l, `torch.aim(45).aim()`, `{"yaw":45,"pitch":-10}`)
	wantEval(t, l, `[typeof $("#none").aim(), typeof $("#none").cone()]`, `["undefined","undefined"]`)
	wantThrow(t, l, `torch.aim(0, 91)`, "light: pitch must be at most 90, not 91")
	wantThrow(t, l, `torch.aim(undefined, 0)`, "light: yaw must be a number")
	wantThrow(t, l, `torch.aim(0, NaN)`, "light: pitch must be a number")
	wantThrow(t, l, `torch.cone(361)`, "light: cone must be at most 360, not 361")
	wantThrow(t, l, `torch.set({type: "spot"})`, `"point"`)
	wantEval(t, l, `[torch.cone(), torch.aim()]`, `[25,{"yaw":45,"pitch":-10}]`)
}

func TestANewSunShinesDownUnlessItIsGivenAPitch(t *testing.T) {
	l := open(t, yard("", ""))
	wantEval(t, l, `$("<light>", {type: "sun"}).aim().pitch`, fmt.Sprint(world.SunPitch))
	wantEval(t, l, `$("<light>", {type: "sun", pitch: 0}).intensity(2).aim().pitch`, "0")
	wantEval(t, l, `$("<light>").aim().pitch`, "0")
}

func TestLightAtKnowsSunsAndCones(t *testing.T) {
	l := open(t, yard("", `globalThis.at = (x, y, h) => Math.round(100 * $.world.lightAt(x, y, h)) / 100`))
	eval(t, l, `$("<light#day>", {type: "sun", yaw: 270, intensity: 2})`)
	// In the yard, in the shadow of its wall, through the window, and behind the wall beside that.
	const places = `[at(12, 4, 0), at(19, 4, 0), at(8, 4, 0), at(8, 6, 0)]`
	wantEval(t, l, places, "[2,0,2,0]")
	eval(t, l, `$("#day").shadow(false)`)
	wantEval(t, l, places, "[2,2,0,0]")

	eval(t, l, `$("#day").remove(); $("<light>").at(1, 4, 2).radius(1000).cone(90).aim(90, 0)`)
	// 0, 35, 41 and 46 degrees from the axis, and behind the spot.
	wantEval(t, l, `[at(3, 4, 2), at(3, 5.4, 2), at(3, 5.72, 2), at(3, 6.07, 2), at(0.5, 4, 2)]`, "[1,1,0.5,0,0]")
	wantEval(t, l, `[at(12, 4, 2), at(12, 7, 2)]`, "[1,0]")
}

func TestSpritesAndMaterialsOptOutOfShadows(t *testing.T) {
	l := open(t, yard("", `globalThis.w = $.re2dWorld`))
	const all = `[$("#ghost").shadow(), w.material("veil").shadow, w.lighting().cutoutShadows, w.post().antialias]`
	wantEval(t, l, all, "[true,true,true,false]")
	eval(t, l, `$("<billboard#before>", {material: "veil", cutoff: 0.3});
		$("#ghost").shadow(false);
		w.material("veil", {shadow: false}).lighting({cutoutShadows: false}).post({antialias: true});
		$("<billboard#after>", {material: "veil", cutoff: 0.3, shadow: false})`)
	wantEval(t, l, all, "[false,false,false,true]")
	s := l.State()
	var got []string
	for _, sprite := range s.Sprites {
		got = append(got, fmt.Sprint(sprite.ID, " ", sprite.NoShadow, s.Materials[sprite.Material].NoShadow))
	}
	if want := []string{"ghost true true", "before false false", "after true true"}; !slices.Equal(got, want) {
		t.Errorf("NoShadow of the sprites and their materials is %q, want %q", got, want)
	}
}

func TestAReloadMergesSunsSpotsAndShadowSwitches(t *testing.T) {
	files := yard(dayAndTorch+`, {"type": "sun", "yaw": 10}, {"type": "sun", "yaw": 20}`, `
		$("#day").aim(200);
		$("#torch").cone(25);
		globalThis.second = $("light").eq(3).aim(20, -5);
		globalThis.made = $("<light>", {type: "sun", yaw: 30});
		$("#ghost").shadow(false);
		$.re2dWorld.material("veil", {shadow: false});`)
	l := watch(t, files)
	text := replace(t, files["yard.re2dmap"], `"yaw": 270}`, `"yaw": 260, "pitch": -20}`)
	text = replace(t, text, `"cone": 40, "yaw": 90`, `"cone": 60, "yaw": 45`)
	text = replace(t, text, `{"type": "sun", "yaw": 10}`, `{"type": "sun", "yaw": 11}`)
	text = replace(t, text, `"x": 5, "y": 5`, `"x": 6, "y": 5`)
	text = replace(t, text, `"blend": "masked"`, `"blend": "masked", "cutoff": 0.25`)
	save(t, l, "yard.re2dmap", text)
	wantProblems(t, l)
	wantEval(t, l, `$("light").toJSON().map((l) => [l.type, l.cone, l.yaw, l.pitch].join(" "))`,
		`["sun 0 200 -20","point 25 45 0","sun 0 11 -45","sun 0 20 -5","sun 0 30 -45"]`)
	wantEval(t, l, `[second.yaw(), made.yaw(), $("#ghost").info().x, $("#ghost").shadow()]`, "[20,30,6,false]")
	wantEval(t, l, `[$.re2dWorld.material("veil").cutoff, $.re2dWorld.material("veil").shadow]`, "[0.25,false]")
}

func TestHistoryKeepsAimsAndShadowSwitches(t *testing.T) {
	l := open(t, yard(dayAndTorch, `let n = 0;
		$.update(() => {
			n++;
			$("#day").aim(n, -n);
			$("#torch").cone(n);
			$("#ghost").shadow(n % 2 === 0);
			$.re2dWorld.post({antialias: n % 2 === 0});
		})`))
	for range 3 {
		must(t, l.Step(1.0/60))
	}
	for frame := 1; frame <= 3; frame++ {
		must(t, l.Viewer.Replay(frame))
		f := l.Present()
		day, torch := f.State.Lights[0], f.State.Lights[1]
		ghost := f.State.Sprites[0]
		got := fmt.Sprint(day.Sun, day.Yaw, day.Pitch, torch.Cone, ghost.NoShadow, f.Settings.Post.Antialias)
		if want := fmt.Sprint(true, frame, -frame, frame, frame != 2, frame == 2); got != want {
			t.Errorf("frame %d has %s, want %s", frame, got, want)
		}
	}
}

func wantRows(t *testing.T, l *lab.Lab, o world.Object, want string) {
	t.Helper()
	properties, err := l.Inspector.Properties(o)
	must(t, err)
	var names []string
	for _, p := range properties {
		names = append(names, p.Name)
	}
	if got := strings.Join(names, " "); got != want+" intensity color shadow flicker.rate" {
		t.Errorf("%v has the rows %q, want %q and those of every light", o, got, want)
	}
}

func TestTheInspectorHidesWhatHasNoEffectOnALight(t *testing.T) {
	files := yard(dayAndTorch, "")
	l := watch(t, files)
	wantRows(t, l, theDay, "type yaw pitch")
	wantRows(t, l, theTorch, "type x y h radius cone yaw pitch")
	for search, want := range map[string]world.Object{"sun": theDay, "spot": theTorch} {
		if got := l.Inspector.Outline(search); !slices.Equal(got, []world.Object{want}) {
			t.Errorf("a search for %q finds %v", search, got)
		}
	}
	must(t, l.Inspector.Try(theTorch, "yaw", 10.0))
	must(t, l.Inspector.Try(theTorch, "cone", 0.0))
	wantRows(t, l, theTorch, "type x y h radius cone")

	// An experiment whose row is hidden outlasts a reload, and can be taken back.
	save(t, l, "yard.re2dmap", files["yard.re2dmap"]+"\n")
	wantEval(t, l, `[$("#torch").cone(), $("#torch").yaw()]`, "[0,10]")
	l.Inspector.Reset(theTorch, "")
	wantEval(t, l, `[$("#torch").cone(), $("#torch").yaw()]`, "[40,90]")
}

func TestGoingToASunShowsSunlitGround(t *testing.T) {
	factsOfDay := func(l *lab.Lab) string {
		l.Inspector.Selection.Object = theDay
		return strings.Join(l.Inspector.Details(l.Inspector.Selection).Facts, "; ")
	}
	// The yard's wall shades its middle, and all of the window's sill is lit.
	l := open(t, yard(dayAndTorch, `$("#day").aim(270, -30)`))
	must(t, l.Inspector.LookAt(theDay))
	lens := l.Camera().Lens(width, height)
	hit, met := l.State().Raycast(lens.Eye, lens.Eye.Add(lens.Forward.Scale(10)))
	if !met || hit.Point.H > 0.001 || l.State().LightAt(hit.Point.XY().At(0.01)) < 0.99 {
		t.Errorf("the camera is %v, and looks at %v", l.Camera(), hit.Point)
	}
	if facts := factsOfDay(l); !strings.Contains(facts, "spans under sky: 1 of") {
		t.Errorf("the sun's facts are %q", facts)
	}

	indoors := open(t, house(`$("<light#day>", {type: "sun"})`))
	err := indoors.Inspector.LookAt(theDay)
	if err == nil || !strings.Contains(err.Error(), "no floor lies under sky") {
		t.Errorf("going to a sun indoors: %v", err)
	}
	if facts := factsOfDay(indoors); !strings.Contains(facts, "no sky") {
		t.Errorf("the sun's facts indoors are %q", facts)
	}
}
