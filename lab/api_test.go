package lab_test

import (
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"re2dlab/lab"
)

// factory opens one large dim room, "basement", with the files that the documented examples name.
// The camera looks along +X at a brick wall.
func factory(t *testing.T, code string) *lab.Lab {
	t.Helper()
	dir := writeFiles(t, t.TempDir(), map[string]string{
		"main.js": code,
		"factory.re2dmap": `{
			"start": {"x": 12, "y": 8, "yaw": 90}, "materials": {"brick": {"color": "#ffffff"}, "red-lamp": {}},
			"rooms": [{"id": "basement", "polygon": [[0,0], [24,0], [24,24], [0,24]], "floor": 0, "ceiling": 4, "light": 0.25,
				"material": "brick", "edges": [{"edge": 3, "material": "red-lamp"}]}]}`,
		"brick.png": solidPNG(0, 200, 0), "brick_n.png": solidPNG(128, 128, 255), "brick_e.png": solidPNG(0, 0, 120),
		"lamp.png": solidPNG(90, 90, 90), "lamp_e.png": solidPNG(200, 0, 0), "bullet-hole.png": solidPNG(0, 0, 255),
	})
	for _, out := range []string{"factory.re2dworld", "maps/factory.re2dworld"} {
		if _, problems := lab.Compile(filepath.Join(dir, "factory.re2dmap"), filepath.Join(dir, out)); problems != nil {
			t.Fatal(problems)
		}
	}
	l := openPath(t, dir)
	wantProblems(t, l)
	return l
}

const loadFactory = "const world = $.re2dWorld.load('factory.re2dworld');\n"

// addPig copies the built-in character into a scene.
func addPig(t *testing.T, l *lab.Lab) {
	t.Helper()
	for _, name := range []string{"pig.character.json", "pig.png", "pig_n.png", "pig_d.png"} {
		data, err := os.ReadFile("../scenes/final_acceptance/art/" + name)
		if err != nil {
			t.Fatal(err)
		}
		writeFiles(t, l.Dir(), map[string]string{name: string(data)})
	}
}

func TestLoadACompiledWorldAndLightIt(t *testing.T) {
	l := factory(t, `
		const world = $.re2dWorld.load('maps/factory.re2dworld');
		world.lighting({mode: 'classic', dynamic: true, shadows: true});
		const alarm = $('<light#alarm>').at(22, 8).height(2.4).color('#ff2020').radius(10).intensity(1.2);
		const light = $('<light>').at(4, 7).height(2).color('#ff8844').radius(8);
		$('<light>').at(10,20).height(2).radius(8).color('#ff0000');`)
	wantEval(t, l, `[...$("light")].map((n) => [n.info().x, n.info().y, n.height(), n.color(), n.radius(), n.intensity()])`,
		`[[22,8,2.4,"#ff2020",10,1.2],[4,7,2,"#ff8844",8,1],[10,20,2,"#ff0000",8,1]]`)
	if c := centre(t, l); c.R < 200 || c.G > 100 || l.Counters().ShadowedLights == 0 {
		t.Errorf("the wall by the alarm is %v, with %d shadowed lights", c, l.Counters().ShadowedLights)
	}
	eval(t, l, `$.re2dWorld.lighting({dynamic: false, shadows: false})`)
	if c := centre(t, l); c.R != c.G {
		t.Errorf("without dynamic lights the wall is %v", c)
	}
	wantEval(t, l, `$.re2dWorld.lighting().shadows`, `"none"`)
}

func TestCameraIsSetAndRead(t *testing.T) {
	l := factory(t, loadFactory+`$.re2dWorld.camera({x: 12, y: 8, h: 1.65, yaw: 90, pitch: -4, fov: 90});`)
	wantEval(t, l, `$.re2dWorld.camera()`, `{"x":12,"y":8,"h":1.65,"yaw":90,"pitch":-4,"fov":90}`)
	wantThrow(t, l, `$.re2dWorld.camera({x: 1, pitch: 100})`, "camera: pitch must be at most 90, not 100")
	wantEval(t, l, `$.re2dWorld.camera({yaw: 0}).camera()`, `{"x":12,"y":8,"h":1.65,"yaw":0,"pitch":-4,"fov":90}`)
}

func TestClassicLightingSwitches(t *testing.T) {
	l := factory(t, loadFactory+`world.lighting({distanceFade: false, orientationContrast: false});`)
	flat := centre(t, l)
	eval(t, l, `$.re2dWorld.lighting({orientationContrast: true})`)
	contrasted := centre(t, l)
	eval(t, l, `$.re2dWorld.lighting({mode: 'classic', distanceFade: true, orientationContrast: true});`)
	if faded := centre(t, l); flat == contrasted || faded.G >= contrasted.G {
		t.Errorf("flat %v, with contrast %v, and faded %v", flat, contrasted, faded)
	}
}

func TestMaterialsFromAScript(t *testing.T) {
	l := factory(t, loadFactory+`
		$.re2dWorld.material('brick', {albedo: 'brick.png', normal: 'brick_n.png', emissive: 'brick_e.png'});
		$.re2dWorld.material('red-lamp', {albedo: 'lamp.png', emissive: 'lamp_e.png', emissiveStrength: 1.8});
		$('<light>').at(20, 12).height(2.1).color('#ff3018').radius(7);`)
	if c := centre(t, l); c.R != 0 || c.G == 0 || c.B != 120 {
		t.Errorf("green brick that glows blue is %v", c)
	}
	eval(t, l, `$.re2dWorld.camera({yaw: 270}).span("basement").light(0)`)
	if c := centre(t, l); c != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the lamp in the dark is %v", c)
	}
	wantThrow(t, l, `$.re2dWorld.material("brick", {albedo: "gone.png"})`, `material "brick": gone.png: file does not exist`)
	wantEval(t, l, `[$.re2dWorld.material("brick").albedo, $.re2dWorld.material("none")]`, `["brick.png",null]`)
}

func TestAFlashLastsItsLife(t *testing.T) {
	l := factory(t, loadFactory)
	before := centre(t, l)
	eval(t, l, `const player = {x: 22, y: 8, eyeHeight: 1.65};
		const flash = $('<light>').at(player.x, player.y).height(player.eyeHeight).radius(6).intensity(2.0).color('#ffb060').life(0.06);`)
	advance(l, 3)
	wantEval(t, l, "flash.life()", "0.01")
	during := centre(t, l)
	advance(l, 1)
	if after := centre(t, l); during.R <= before.R || after != before {
		t.Errorf("before %v, during %v, after %v", before, during, after)
	}
	wantEval(t, l, "flash.exists()", "false")
}

func TestFogOfARoom(t *testing.T) {
	l := factory(t, loadFactory+`$.re2dWorld.span('basement').fog({color: '#26322b', density: 0.035, start: 4});`)
	wantEval(t, l, `$.re2dWorld.span("basement").fog()`, `{"color":"#26322b","density":0.035,"start":4}`)
	if c := centre(t, l); c.G <= c.R {
		t.Errorf("through green fog the wall is %v", c)
	}
	eval(t, l, `$.re2dWorld.span("basement").fog({density: 100})`)
	if c := centre(t, l); c != (color.RGBA{0x26, 0x32, 0x2b, 255}) {
		t.Errorf("through dense fog the wall is %v", c)
	}
	wantThrow(t, l, `$.re2dWorld.span("basment")`, `did you mean "basement"?`)
}

func TestACharacterStandsInTheWorldsLight(t *testing.T) {
	l := factory(t, loadFactory+`world.camera({x: 14, y: 20, h: 0.8, yaw: 0});`)
	addPig(t, l)
	wall := centre(t, l)
	eval(t, l, `const pig = $.re2dSprite.from('pig.character.json', {id:'pig-01'}).at(14, 22).re2dMotion('idle');`)
	wantEval(t, l, `const p = $("#pig-01").info(); [p.tag, p.x, p.y, p.h, p.motion, p.room]`, `["re2dsprite",14,22,0,"idle","basement"]`)
	dim := centre(t, l)
	eval(t, l, `$("<light>").at(14, 20.5, 1).radius(3)`)
	if lit := centre(t, l); dim == wall || lit.R <= dim.R || l.Counters().Re2DSpritesVisible != 1 {
		t.Errorf("the wall is %v, the pig %v, and lit %v", wall, dim, lit)
	}
	wantThrow(t, l, `pig.re2dMotion("idel")`, `did you mean "idle"?`)
	wantThrow(t, l, `$("<re2dsprite>")`, "needs a character")
}

func TestADecalLiesWhereARayHit(t *testing.T) {
	l := factory(t, loadFactory+`
		world.camera({x: 22});
		const hit = $.world.raycast(world.camera(), {x: 30, y: 8, h: 1.65});
		$('<decal>', {texture:'bullet-hole.png'}).onSurface(hit.surface).atUV(hit.u, hit.v);`)
	picture := screenshot(t, l)
	if on, beside := picture.RGBAAt(width/2, height/2), picture.RGBAAt(width/2+10, height/2); on.R != 0 || on.B == 0 || beside.R != beside.B {
		t.Errorf("the decal is %v, and the wall beside it %v", on, beside)
	}
	wantThrow(t, l, `$("decal").onSurface(1e6)`, "the world has no surface 1000000")
	wantEval(t, l, `for (let i = 0; i < 600; i++) $("<decal>"); $("decal").length`, "512")
}

func TestDebugSnapshots(t *testing.T) {
	l := open(t, house(""))
	final := centre(t, l)
	eval(t, l, `console.log($.re2dWorld.debug.visibility()); console.log($.re2dWorld.debug.renderStats());`)
	if len(l.Log.Lines()) != 2 {
		t.Errorf("log: %v", l.Log.Lines())
	}
	wantEval(t, l, `const d = $.re2dWorld.debug, s = d.renderStats(), v = d.visibility();
		[v.rooms, s.visibleCells - v.cells.length, s.visibleSurfaces + s.culledSurfaces - $.re2dWorld.info().surfaces, s.dynamicLights, s.lightsAfterCull, s.drawCalls - d.counters().draw_calls]`,
		`[["hall"],0,0,1,0,0]`)
	eval(t, l, `$.re2dWorld.debug.view('cell-id');`)
	if centre(t, l) == final {
		t.Error("the cell-id view shows the final colour")
	}
	wantEval(t, l, `d.view("SHADOW_MASK").debug.view()`, `"shadow-mask"`)
	wantThrow(t, l, `d.view("cell")`, `did you mean "cell-id"?`)
	eval(t, l, `d.culling(false).debug.caching(false)`)
	screenshot(t, l)
	wantEval(t, l, `[d.culling(), d.caching(), d.counters().surfaces_visible > s.visibleSurfaces]`, "[false,false,true]")
}

func TestFlickerNeedsNoScriptAndRepeats(t *testing.T) {
	run := func() (levels []float64) {
		l := factory(t, loadFactory+`const light = $('<light>').at(5, 5, 1);
			light.flicker({min: 0.5, max: 1.0, rate: 9, seed: 42});`)
		for range 60 {
			advance(l, 1)
			levels = append(levels, evalAs[float64](t, l, "$.world.lightAt(5, 5, 1) - 0.25"))
		}
		wantEval(t, l, `[$("light").flicker(false).info().power, $("light").flicker(true).flicker().rate]`, "[1,8]")
		return levels
	}
	levels := run()
	if low, high := slices.Min(levels), slices.Max(levels); low < 0.5 || high > 1 || high-low < 0.1 || !slices.Equal(levels, run()) {
		t.Errorf("levels: %v", levels)
	}
}

func TestARoomsLightBlinks(t *testing.T) {
	l := open(t, house(`$.re2dWorld.span("hall").light({flicker: {wave: "blink", min: 0, rate: 1}});`))
	var levels []string
	for _, dt := range []float64{0.25, 0.5} {
		l.Advance(dt)
		levels = append(levels, eval(t, l, `[$.world.spanAt(5, 5, 1).level, $.world.lightAt(5, 5, 1)]`))
	}
	if slices.Sort(levels); !slices.Equal(levels, []string{"[0,0]", "[0.25,0.25]"}) {
		t.Errorf("levels: %v", levels)
	}
}

func TestWhatASettingGivesItTakes(t *testing.T) {
	l := open(t, house(`globalThis.w = $.re2dWorld; globalThis.hall = w.span("hall");`))
	for _, call := range []string{"w.camera(", "w.lighting(", "w.post(", `w.material("brick",`, "hall.light(", "hall.fog(", `$("#lamp").flicker(`} {
		wantEval(t, l, call+call+")); "+call+")", eval(t, l, call+")"))
	}
	if len(l.Log.Lines()) != 0 {
		t.Errorf("log: %v", l.Log.Lines())
	}
}

func TestAHandleFollowsItsNode(t *testing.T) {
	l := open(t, house(`
		const light = $('<light>').at(1, 2).height(3);
		light.radius(5);
		light.color('#ff0000');
		assert(light.info().radius === 5);
		light.remove();
		globalThis.light = light;`))
	wantProblems(t, l)
	wantEval(t, l, `[light.exists(), $("light").length]`, "[false,1]")
	wantThrow(t, l, "light.radius(2)", "the light is gone")
	wantEval(t, l, `const a = $("<light>").radius(1), b = $("<light>").radius(2); a.remove(); $("<light>").radius(3); b.radius()`, "2")
	wantEval(t, l, `const old = $("#lamp"); $("<light#lamp>").radius(4); [old.exists(), $("#lamp").length, $("#lamp").radius()]`, "[false,1,4]")
	wantEval(t, l, `$.re2dWorld.load("house.re2dmap"); [b.exists(), old.exists(), $("#lamp").radius()]`, "[false,false,8]")
}

func TestSelectors(t *testing.T) {
	l := open(t, house(`$("<light#red>"); $("<billboard#sign>", {material: "brick", size: 2}); $("<decal>", {id: "mark"});`))
	for selector, want := range map[string]string{
		"*": "red hoist raft lamp red sign mark", "light": "lamp red", "#red": "red red", "door#red": "red", "mover": "red hoist raft",
		"sprite": "sign", "decal, LIFT": "hoist mark", "#lamp,light": "lamp red", "#none": "", "re2dsprite": "",
	} {
		wantEval(t, l, `[...$("`+selector+`")].map((n) => n.info().id).join(" ")`, `"`+want+`"`)
	}
	wantEval(t, l, `const radii = []; $("light").radius(3).each((n, i) => radii.push(n.radius() + i)); radii`, "[3,4]")
	wantEval(t, l, `[$("light").eq(-1).info().id, $("#none").radius(2).info(), $("#sign").size(), $("#lamp", {h: 1}).height()]`, `["red",null,[2,2],1]`)
}

func TestWrongArgumentsAreNamedAndChangeNothing(t *testing.T) {
	l := open(t, house(""))
	before := eval(t, l, `$("*")`)
	cases := map[string]string{
		`$("ligth")`:                           `did you mean "light"?`,
		`$("")`:                                "is not a selector",
		`$("<light")`:                          "makes nothing",
		`$("<door#hoist>")`:                    `the map has no door "hoist"`,
		`$("<light>", {radius: NaN})`:          "radius must be a number, not NaN",
		`$("<light>", {id: "x".repeat(2000)})`: "an id may have 1024 bytes",
		`$("<billboard>", {material: "gray"})`: `did you mean "grey"?`,
		`$("#lamp").set({h: 1, color: "red"})`: `"red" is not a colour`,
		`$("#lamp").at(1)`:                     "y must be a number",
		`$("#lamp").open()`:                    `light "lamp" does not open`,
		`$("#red").open(2)`:                    "fraction must be at most 1",
		`$("#red").remove()`:                   "cannot be removed",
		`$("#red").radius(1)`:                  "has nothing to set",
		`$.world.spanAt(1, 1)`:                 "h is missing",
		`$.world.raycast({x: 1, y: 1, h: 1})`:  "to is missing",
		`$.re2dWorld.load("")`:                 "the path is empty",
		`$.re2dWorld.lighting({mode: "pbr"})`:  "classic",
	}
	for _, code := range slices.Sorted(maps.Keys(cases)) {
		wantThrow(t, l, code, cases[code])
	}
	wantEval(t, l, `$("*")`, before)
	wantThrow(t, l, `for (;;) $("<light>")`, "the limit of 4096 lights")
}

func TestQueries(t *testing.T) {
	l := open(t, house("globalThis.w = $.world;"))
	wantEval(t, l, `[w.cellAt(6, 4) === w.spanAt(6, 4, 1).cell, w.cellAt(-1, 4), w.spanAt(6, 4, 6), w.spanAt(10.1, 4, 1)]`, "[true,null,null,null]")
	wantEval(t, l, `const s = w.spanAt(1, 7, 0.3); [s.room, s.floor, s.ceiling, s.level]`, `["hall",0.3,6,0.25]`)
	wantEval(t, l, `[w.lightAt(6, 4, 1), w.lightAt(12, 4, 2) > 0.5, w.lightAt(-1, 4, 1)]`, "[0.25,true,0]")
	wantEval(t, l, `const r = w.raycast({x: 6, y: 1, h: 1}, {x: 20, y: 1, h: 1}); [r.x, r.y, r.h, r.distance, r.room, r.kind, r.normal.x]`, `[10,1,1,4,"hall","wall",-1]`)
	wantEval(t, l, `w.raycast({x: 6, y: 1, h: 1}, {x: 9, y: 1, h: 1})`, "null")
	wantEval(t, l, `const n = w.surfaceAt(13, 4, 3.5); [n.kind, n.distance, n.material]`, `["ceiling",0.5,"brick"]`)
	wantEval(t, l, `[w.blocked(6, 4, 0.3, 0, 1.8), w.blocked(9.8, 1, 0.3, 0, 1.8)]`, "[false,true]")
}

func TestADamageFlashFades(t *testing.T) {
	l := open(t, house(""))
	before := centre(t, l)
	eval(t, l, `$.re2dWorld.post({flash: {amount: 1, color: "#00ff00", seconds: 0.5}})`)
	during := centre(t, l)
	advance(l, 31)
	eval(t, l, `$.re2dWorld.post({gamma: 1})`) // which must not start it again
	if after := centre(t, l); during != (color.RGBA{0, 255, 0, 255}) || after != before {
		t.Errorf("before %v, during %v, after %v", before, during, after)
	}
}

func TestWindow(t *testing.T) {
	l := open(t, map[string]string{"main.js": "", "project.json": `{"title": "Crypt"}`})
	wantEval(t, l, `[$.window.title(), $.window.title("Vault"), $.window.size()]`, `["Crypt","Vault",{"width":160,"height":90}]`)
	if l.Title != "Vault" {
		t.Errorf("the title is %q", l.Title)
	}
}
