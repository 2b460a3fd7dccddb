package lab_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/logbook"
	"re2dlab/world"
)

func replace(t *testing.T, text, old, with string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("%q is not in the text", old)
	}
	return strings.Replace(text, old, with, 1)
}

// workshop is a scene with a file of every kind.
func workshop(t *testing.T) map[string]string {
	return map[string]string{
		"house.re2dmap":        replace(t, houseMap, `{"grey": {"color": "#808080"}, "brick": {"color": "#a05038"}}`, `"art/materials.json"`),
		"art/materials.json":   `{"grey": {"albedo": "a.png", "normal": "n.png", "emissive": "e.png"}, "brick": {"color": "#a05038"}}`,
		"art/a.png":            solidPNG(128, 128, 128),
		"art/n.png":            solidPNG(128, 128, 255),
		"art/e.png":            solidPNG(0, 0, 20),
		"art/man.png":          solidPNG(200, 200, 0),
		"art/a.character.json": `{"albedo": "man.png", "frame": [4, 4], "size": [1, 2], "center": 1, "directions": 1, "motions": {"idle": {"poses": [0]}}}`,
		"project.json":         `{"title": "One"}`,
		"tone.js":              `export const tone = '#00ff00';`,
		"main.js": `import {tone} from './tone.js';
			$.re2dWorld.load('house.re2dmap');
			$('<light#torch>', {color: tone}).at(8, 5, 2);
			$('#lamp').intensity(2);
			$('#red').open(0.7, 0);
			$.re2dWorld.material('brick', {emissive: '#200000'}).span('vault').light({color: '#8080ff'});
			$.re2dSprite.from('art/a.character.json').at(8.5, 2.5);
			const hit = $.world.raycast({x: 6, y: 6, h: 2}, {x: 20, y: 6, h: 2});
			$('<decal>', {texture: 'art/man.png'}).onSurface(hit.surface).atUV(hit.u, hit.v);`,
	}
}

func watchPath(t *testing.T, path string) *lab.Lab {
	t.Helper()
	openPath(t, path) // or skip
	l, err := lab.Open(path, lab.Options{Device: device, Width: width, Height: height, Watch: true})
	must(t, err)
	t.Cleanup(l.Close)
	l.Reloader.Settle()
	return l
}

func watch(t *testing.T, files map[string]string) *lab.Lab {
	t.Helper()
	return watchPath(t, writeFiles(t, t.TempDir(), files))
}

// save writes a file of a watched scene, and waits for it to be taken in.
func save(t *testing.T, l *lab.Lab, name, text string) {
	t.Helper()
	writeFiles(t, l.Dir(), map[string]string{name: text})
	l.Reloader.Settle()
}

func wantReloads(t *testing.T, l *lab.Lab, want int) {
	t.Helper()
	if l.Reloader.Reloads() != want {
		t.Errorf("%d reloads, want %d", l.Reloader.Reloads(), want)
	}
}

func TestAReloadedSceneEqualsAFreshOne(t *testing.T) {
	files := workshop(t)
	l := watch(t, files)
	wantProblems(t, l)
	for i, c := range [][3]string{
		{"art/a.png", "", solidPNG(200, 100, 50)},
		{"art/n.png", "", solidPNG(40, 128, 200)},
		{"art/e.png", "", solidPNG(0, 50, 0)},
		{"art/man.png", "", solidPNG(0, 200, 200)},
		{"art/a.character.json", "[1, 2]", "[2, 2]"},
		{"art/materials.json", `{"grey"`, `{"first": {}, "grey"`},
		{"art/materials.json", "#a05038", "#3850a0"},
		{"house.re2dmap", `"floor": 0, "ceiling": 6`, `"floor": -0.5, "ceiling": 6`},
		{"house.re2dmap", `"rooms": [`, `"rooms": [{"id": "pit", "in": "hall", "polygon": [[8,2], [9,2.2], [8.5,3]], "floor": -0.2},`},
		{"house.re2dmap", `"lights": [`, `"lights": [{"x": 7, "y": 3, "h": 1}, {"id": "torch", "x": 7, "y": 4, "h": 1}, `},
		{"house.re2dmap", `"color": "#ff2020"`, `"color": "#2020ff", "intensity": 5`},
		{"tone.js", "#00ff00", "#ff00ff"},
		{"main.js", "0.7", "0.3"},
	} {
		before, world := screenshot(t, l), l.State().World
		if c[1] != "" {
			c[2] = replace(t, files[c[0]], c[1], c[2])
		}
		files[c[0]] = c[2]
		save(t, l, c[0], c[2])
		wantProblems(t, l)
		wantReloads(t, l, i+1)
		after := screenshot(t, l)
		fresh := openPath(t, l.Dir())
		fresh.SetCamera(l.Camera())
		wantSamePicture(t, fmt.Sprint(i, " ", c[0]), after, screenshot(t, fresh))
		if bytes.Equal(before.Pix, after.Pix) != strings.Contains(c[2], `{"first"`+`: {}, "grey": {"albedo": "a.png", "normal": "n.png", "emissive": "e.png"}, "brick": {"color": "#a05038"`) {
			t.Errorf("change %d, of %s, does not show as it should", i, c[0])
		}
		if compiled := c[0] == "house.re2dmap" || c[0] == "art/materials.json"; compiled != (l.State().World != world) {
			t.Errorf("%s: the map was compiled again: %v", c[0], !compiled)
		}
		must(t, l.Reloader.ShowBefore())
		wantSamePicture(t, fmt.Sprint("before ", i), screenshot(t, l), before)
		l.Viewer.Resume()
	}
	save(t, l, "project.json", `{"title": "Two", "shots": {"a": {}}}`)
	if l.Title != "Two" || len(l.Project().Shots) != 1 {
		t.Errorf("title %q, shots %v", l.Title, l.Project().Shots)
	}
}

func TestAWorldCompiledFromOutsideReloads(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), house(""))
	source, compiled := filepath.Join(dir, "house.re2dmap"), filepath.Join(dir, "out/house.re2dworld")
	_, problems := lab.Compile(source, compiled)
	must(t, problems.Err())
	l := watchPath(t, compiled)
	writeFiles(t, dir, map[string]string{"house.re2dmap": replace(t, houseMap, "#808080", "#20ff20")})
	l.Reloader.Settle()
	wantReloads(t, l, 0)
	_, problems = lab.Compile(source, compiled)
	must(t, problems.Err())
	l.Reloader.Settle()
	wantReloads(t, l, 1)
	wantSamePicture(t, "the world", screenshot(t, l), screenshot(t, openPath(t, source)))
}

func TestAMapReloadKeepsWhatIsGoingOn(t *testing.T) {
	l := watch(t, house(`globalThis.lamp = $('#lamp'); globalThis.door = $('#red'); globalThis.hoist = $('#hoist')`))
	eval(t, l, "globalThis.torch = $('<light>').at(3, 3, 1); door.open(1, 1)")
	advance(l, 30)
	camera := world.Camera{X: 3, Y: 2, H: 1, Yaw: 33, FOV: 70}
	l.SetCamera(camera)
	l.View, l.Inspector.Selection.Object = debugviews.Depth, world.Object{Kind: world.KindLight, ID: "lamp"}
	edited := replace(t, houseMap, `"movers": [`, `"movers": [{"id": "first", "kind": "lift", "room": "vault", "to": 1},`)
	edited = replace(t, edited, `"lights": [`, `"lights": [{"id": "new", "x": 1, "y": 4, "h": 1}, `)
	save(t, l, "house.re2dmap", edited)
	wantEval(t, l, "[door.info().fraction, $('#first').info().fraction, lamp.info().x, torch.info().x, $('light').length, Math.round($.time() * 60)]", "[0.5,0,12,3,3,30]")
	advance(l, 30)
	wantEval(t, l, "door.info().fraction", "1")
	if _, err := l.Inspector.Properties(l.Inspector.Selection.Object); err != nil || l.Camera() != camera || l.View != debugviews.Depth {
		t.Errorf("camera %v, view %v, selection %v", l.Camera(), l.View, err)
	}
	save(t, l, "house.re2dmap", replace(t, replace(t, edited, `"lamp"`, `"other"`), `"hoist"`, `"crane"`))
	wantThrow(t, l, "lamp.radius(1)", `light "lamp" is gone`)
	wantThrow(t, l, "hoist.open()", `lift "hoist" is gone`)
}

func TestASavedScriptStartsAfreshUnderTheUsersCamera(t *testing.T) {
	l := watch(t, house(`$('<light#a>'); globalThis.old = 1`))
	save(t, l, "main.js", house(`$('<light#b>'); $.re2dWorld.camera({x: 2}); console.log('hello')`)["main.js"])
	wantEval(t, l, "[$('#a').length, $('#b').length, typeof old, $.re2dWorld.camera().x]", `[0,1,"undefined",2]`)
	if !slices.ContainsFunc(l.Log.Lines(), func(line logbook.Line) bool { return line.Text == "hello" }) {
		t.Errorf("log %v", l.Log.Lines())
	}
	l.SetCamera(world.Camera{X: 7, Y: 4, H: 1, Yaw: 90})
	save(t, l, "main.js", house(`$.re2dWorld.camera({x: 3}); globalThis.seen = $.re2dWorld.debug.explain(80, 45).kind`)["main.js"])
	wantEval(t, l, "[$.re2dWorld.camera().x, seen]", `[7,"wall"]`)
	wantReloads(t, l, 2)
}

func TestAFileBeatsAnExperiment(t *testing.T) {
	l, lamp, hall := watch(t, house("")), world.Object{Kind: world.KindLight, ID: "lamp"}, world.Object{Kind: world.KindRoom, ID: "hall"}
	for _, err := range []error{l.Inspector.Try(lamp, "radius", 3.0), l.Inspector.Try(lamp, "h", 1.0), l.Inspector.Try(hall, "light.level", 1.0), l.Inspector.Try(hall, "fog.start", 2.0)} {
		must(t, err)
	}
	const values = "[$('#lamp').radius(), $('#lamp').height(), $.re2dWorld.span('hall').light().level, $.re2dWorld.span('hall').fog().start]"
	save(t, l, "house.re2dmap", replace(t, replace(t, houseMap, `"radius": 8`, `"radius": 9`), `"light": 0.25`, `"light": 0.75`))
	wantEval(t, l, values, "[9,1,0.75,2]")
	save(t, l, "main.js", house("$('#lamp').height(3)")["main.js"])
	wantEval(t, l, values, "[9,3,0.75,2]")
	if len(l.Inspector.Experiments()) != 1 {
		t.Errorf("experiments %v", l.Inspector.Experiments())
	}
}

func TestABadSaveKeepsTheLastGoodPicture(t *testing.T) {
	files := workshop(t)
	l := watch(t, files)
	good := screenshot(t, l)
	for _, c := range [][3]string{
		{"house.re2dmap", files["house.re2dmap"][:200], "house.re2dmap:5:"},
		{"house.re2dmap", replace(t, files["house.re2dmap"], `"ceiling": 4`, `"ceiling": -4`), `house.re2dmap:7:`},
		{"art/materials.json", replace(t, files["art/materials.json"], "a.png", "missing.png"), "missing.png"},
		{"art/materials.json", replace(t, files["art/materials.json"], "a.png", "../tone.js"), "tone.js"},
		{"art/a.png", files["art/a.png"][:40], "art/a.png"},
		{"art/man.png", "", "art/man.png"},
		{"art/a.character.json", "{", "a.character.json:1:"},
		{"tone.js", "export const = 3", "tone.js:1:"},
		{"main.js", files["main.js"] + "\n$('light').remove(); oops()", "main.js:10:"},
		{"project.json", `{"title": 3}`, "project.json:1:11"},
	} {
		save(t, l, c[0], c[1])
		if err := l.Problems().Err(); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("after a bad %s: %v; want %q", c[0], err, c[2])
		}
		wantSamePicture(t, "after a bad "+c[0], screenshot(t, l), good)
		save(t, l, c[0], files[c[0]])
		wantProblems(t, l)
		wantSamePicture(t, "after mending "+c[0], screenshot(t, l), good)
	}
}

func TestOneBadFileHoldsNoOtherBack(t *testing.T) {
	files := workshop(t)
	l := watch(t, files)
	writeFiles(t, l.Dir(), map[string]string{"art/n.png": "junk", "main.js": "(", "house.re2dmap": "{", "art/a.png": solidPNG(255, 0, 0)})
	l.Reloader.Settle()
	files["art/a.png"] = solidPNG(255, 0, 0)
	wantSamePicture(t, "the good picture", screenshot(t, l), screenshot(t, open(t, files)))
	if len(l.Problems()) != 3 {
		t.Errorf("problems:\n%v", l.Problems())
	}
	files["house.re2dmap"] = replace(t, files["house.re2dmap"], `"ceiling": 6`, `"ceiling": 3`)
	save(t, l, "house.re2dmap", files["house.re2dmap"])
	wantSamePicture(t, "the good map", screenshot(t, l), screenshot(t, open(t, files)))
	wantProblems(t, l, "main.js:1", "art/n.png")
}

func TestAProblemHasItsPlaceOnThePlan(t *testing.T) {
	l := watch(t, house(""))
	save(t, l, "house.re2dmap", replace(t, houseMap, `"ceiling": 4`, `"ceiling": -4`))
	if got := fmt.Sprint(l.Reloader.PlaceOf(l.Problems()[0])); got != "[{10.25 0} {16 0} {16 8} {10.25 8}]" {
		t.Errorf("%v is at %s", l.Problems()[0], got)
	}
}

func TestASceneBrokenAtTheStartComesAlive(t *testing.T) {
	good := workshop(t)
	want := screenshot(t, open(t, good))
	for _, name := range slices.Sorted(maps.Keys(good)) {
		for _, missing := range []bool{false, true} {
			files := maps.Clone(good)
			if files[name] = "{ junk"; missing {
				delete(files, name)
			}
			l := watch(t, files)
			if tick(t, l); l.Problems().Err() == nil && (name != "project.json" || !missing) {
				t.Errorf("a broken %s is no problem", name)
			}
			save(t, l, name, good[name])
			wantProblems(t, l)
			wantSamePicture(t, "after mending "+name, screenshot(t, l), want)
		}
	}
}

func TestEveryWayOfSavingLoadsOnce(t *testing.T) {
	root := writeFiles(t, t.TempDir(), map[string]string{"real/main.js": "$.re2dWorld.load('maps/house.re2dmap')", "real/maps/house.re2dmap": houseMap})
	must(t, os.Symlink("real", filepath.Join(root, "link")))
	l, maps := watchPath(t, filepath.Join(root, "link")), filepath.Join(root, "real/maps")
	file, version := filepath.Join(maps, "house.re2dmap"), 0
	write := func(name, text string) { writeFiles(t, "", map[string]string{name: text}) }
	for _, way := range []func(text string){
		func(text string) { write(file+"~", text); must(t, os.Rename(file+"~", file)) },
		func(text string) { must(t, os.Remove(file)); l.Reloader.Settle(); write(file, text) },
		func(text string) { write(file, text[:99]); l.Reloader.Settle(); write(file, text) },
		func(text string) { write(file, "{}"); write(file, houseMap[1:]); write(file, text) },
		func(text string) {
			write(maps+"2/house.re2dmap", text)
			must(t, os.RemoveAll(maps))
			must(t, os.Rename(maps+"2", maps))
		},
	} {
		for range 2 {
			version++
			text := replace(t, houseMap, `"radius": 8`, fmt.Sprint(`"radius": `, 10+version))
			way(text)
			l.Reloader.Settle()
			wantEval(t, l, "$('#lamp').radius()", fmt.Sprint(10+version))
			write(file, text)
			l.Reloader.Settle()
			wantReloads(t, l, version)
			wantProblems(t, l)
		}
	}
}

func TestTickTakesInASaveWithoutWaiting(t *testing.T) {
	woken := make(chan struct{}, 1)
	dir := open(t, house("")).Dir()
	l, err := lab.Open(dir, lab.Options{Device: device, Width: 8, Height: 8, Watch: true, Wake: func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}})
	must(t, err)
	defer l.Close()
	writeFiles(t, dir, map[string]string{"main.js": "globalThis.fresh = 1"})
	for tick(t, l); l.Reloader.Reloads() == 0; tick(t, l) {
		<-woken
	}
	wantEval(t, l, "fresh", "1")
}

func TestFramesOfReplacedFilesSayWhyTheyAreLost(t *testing.T) {
	l := watch(t, house(""))
	first := screenshot(t, l)
	for i := range 3 {
		must(t, l.Step(0))
		if err := l.Viewer.Replay(1); i == 2 && (err == nil || !strings.Contains(err.Error(), "replaced twice")) {
			t.Errorf("after two reloads: %v", err)
		} else if i < 2 {
			wantSamePicture(t, "frame 1", screenshot(t, l), first)
		}
		save(t, l, "house.re2dmap", replace(t, houseMap, "#808080", fmt.Sprint("#00", i)))
	}
}

func TestManyReloadsLeaveNothingBehind(t *testing.T) {
	files := workshop(t)
	l := watch(t, files)
	l.Width, l.Height = 16, 16
	type load struct{ heap, goroutines, watches, objects int }
	after := func(reloads int) load {
		for i := range reloads {
			name := [...]string{"house.re2dmap", "art/a.png", "main.js", "art/a.character.json"}[i%4]
			files[name] += " " // which a PNG ignores too
			writeFiles(t, l.Dir(), map[string]string{name: files[name]})
			l.Reloader.ReloadAll()
			must(t, l.Step(0))
		}
		l.Reloader.Settle()
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return load{int(m.HeapAlloc), runtime.NumGoroutine(), l.Reloader.Watches(), l.Viewer.Renderer.Objects()}
	}
	early, late := after(20), after(500)
	wantReloads(t, l, 520)
	// History's counters and the log's lines take about 500 bytes a reload, up to their own limits.
	if late.heap > early.heap+1<<20 || late.goroutines > early.goroutines+1 || late.watches != early.watches || late.objects != early.objects {
		t.Errorf("after 20 reloads %+v, and after 500 more %+v", early, late)
	}
}

func TestEditedShadersReload(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../shaders/glsl")))
	source, err := os.ReadFile(filepath.Join(dir, "paint.glsl"))
	must(t, err)
	options := lab.Options{Device: device, Width: width, Height: height, Watch: true, Shaders: dir}
	scene := open(t, house("$.re2dWorld.debug.view('depth')")).Dir()
	l, err := lab.Open(scene, options)
	must(t, err)
	defer l.Close()
	writeFiles(t, dir, map[string]string{"paint.glsl": replace(t, string(source), "return mix(color, frame", "color.r = 1.0; return mix(color, frame")})
	l.Reloader.Settle()
	fresh, err := lab.Open(scene, options)
	must(t, err)
	defer fresh.Close()
	red := screenshot(t, l)
	if wantSamePicture(t, "the edited shader", red, screenshot(t, fresh)); red.Pix[0] != 255 {
		t.Errorf("the edit does not show: %v", red.Pix[:4])
	}
	writeFiles(t, dir, map[string]string{"paint.glsl": "\n\nvoid f() { oops; }\n"})
	l.Reloader.Settle()
	wantProblems(t, l, "paint.glsl:3")
	wantSamePicture(t, "the last good shader", screenshot(t, l), red)
	writeFiles(t, dir, map[string]string{"paint.glsl": string(source)})
	l.Reloader.Settle()
	wantProblems(t, l)
	wantReloads(t, l, 2)
}

func TestAFaultInAProgramThatWasNotInUseIsAProblemOnceItIs(t *testing.T) {
	source, err := os.ReadFile("../shaders/glsl/post.frag")
	must(t, err)
	// No other test draws with this mixture, so it is not compiled ahead.
	const fault = "#if defined(FOCUS) && defined(CURVES) && defined(FILTERS) && !defined(BLOOM)\noops\n#endif\n"
	dir := writeFiles(t, t.TempDir(), map[string]string{"post.frag": string(source) + fault})
	scene := open(t, house("")).Dir()
	l, err := lab.Open(scene, lab.Options{Device: device, Width: width, Height: height, Watch: true, Shaders: dir})
	must(t, err)
	defer l.Close()
	must(t, l.Step(0.1))
	eval(t, l, `$.re2dWorld.post({maxBlur: 4, gamma: 1.2, crt: 1}); 0`)
	if l.Step(0.1) == nil {
		t.Error("a frame was drawn with the faulty program")
	}
	wantProblems(t, l, "post.frag:")
	writeFiles(t, dir, map[string]string{"post.frag": string(source)})
	l.Reloader.Settle()
	must(t, l.Step(0.1))
	wantProblems(t, l)
}

func TestAReloadReplacesAScriptThatHadToBeShutDown(t *testing.T) {
	const stuck, overrun = `const a = []; a[4e9] = 1; a.indexOf(2);`, "ran for more than 2s in one call"
	l := watch(t, house(`globalThis.version = 1;`))
	wantThrow(t, l, stuck, overrun)
	advance(l, 2)
	wantProblems(t, l, "had to be shut down")
	wantThrow(t, l, `version`, "save it or reload")
	screenshot(t, l)
	l.Reloader.ReloadAll()
	wantProblems(t, l)
	wantEval(t, l, `version`, `1`)

	// This one is stuck on the goroutine that rebuilds.
	save(t, l, "main.js", house(stuck)["main.js"])
	wantProblems(t, l, overrun)
	wantEval(t, l, `version`, `1`)
	save(t, l, "main.js", house(`globalThis.version = 2;`)["main.js"])
	wantProblems(t, l)
	wantEval(t, l, `version`, `2`)
}
