package lab_test

import (
	"bytes"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/scenes/scenetest"
	"re2dlab/world/convert"
)

var red, green, blue, white = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}, color.RGBA{255, 255, 255, 255}

// field returns a scene of 100x100 red tiles of one pixel, of which the picture shows 16x9, and then runs code.
// Tiles 2, 3 and 4 are green, blue and white.
func field(code string) map[string]string {
	files := house("")
	files["tiles.png"] = string(scenetest.Texels("rgbw"))
	files["main.js"] = `globalThis.scene = $.layers.create({tileset: "tiles.png", tile: 1, width: 100, height: 100});
		scene.layer(0).fill(0, 0, 100, 100, 1);
		$.layers.view({width: 16, height: 9}).camera({x: 50, y: 50});
		globalThis.dot = (frame, more) => ({texture: "tiles.png", frameGrid: [4, 1], frame, x: 50, y: 50, ...more});` + code
	return files
}

func wantCentre(t *testing.T, l *lab.Lab, code string, want color.RGBA) {
	t.Helper()
	if eval(t, l, code); centre(t, l) != want {
		t.Errorf("after %s the middle is %v, want %v", code, centre(t, l), want)
	}
}

func TestScriptsReadAndWriteTheBank(t *testing.T) {
	l := open(t, field(""))
	wantCentre(t, l, "scene.layer(1).tile(50, 50, 2 | 1 << 31)", green)
	wantCentre(t, l, "scene.layer(1).write(49, 49, 2, new Uint8Array([1, 0, 4, 3]))", blue)
	wantEval(t, l, "[scene.layer(1).read(48, 49, 3, 2), scene.layer(0).tile(-1, 0), scene.set({wrapX: true}).layer(0).tile(-1, 0)]", "[[0,1,0,0,4,3],0,1]")
	wantCentre(t, l, "scene.layer(1).set({offset: [1, 0]})", white)
	wantCentre(t, l, `$.layers.create({tileset: "tiles.png", tile: 1, width: 1, height: 1}, 15).set({background: "#0f0"}).show()`, green)
	wantEval(t, l, "$.layers.info().slots", "[0,15]")
	for code, message := range map[string]string{
		"scene.layer(0).write(0, 0, 2, [2, 5])":                        "tile 5 is in none of the scene's tilesets",
		"scene.layer(0).write(0, 0, 2, [2])":                           "1 tiles are not rows of 2",
		"scene.layer(0).tile(0, 0, 1.5)":                               "a tile is a whole number",
		"scene.layer(0).fill(0, 0, 101, 1, 2)":                         "not inside the scene, which has columns 0 to 99",
		"scene.layer(0).read(0, 0, 9999, 9999)":                        "a region may have 4194304 tiles",
		"scene.layer(4)":                                               "layer",
		"scene.layer('sky')":                                           `the scene has no layer "sky"`,
		"$.layers.scene(3)":                                            "slot 3 of the bank holds no scene",
		"$.layers.load('house.re2dmap', 16)":                           "slot",
		"$.layers.load('../town.tmx')":                                 "outside",
		"$.layers.load('town.tmx')":                                    "town.tmx",
		"$.layers.sprite({})":                                          "needs a texture or a sheet",
		"$.layers.sprite({texture: 'gone.png'})":                       "gone.png",
		"$.layers.camera({x: NaN})":                                    "NaN",
		"$.layers.create({tileset: 'tiles.png', width: 2, height: 2})": "make 0 tiles of 16x16",
		"$.layers.create({tileset: 'tiles.png', tile: 1, width: 9000, height: 9000})": "the limits are 16384 a side",
	} {
		wantThrow(t, l, code, message)
	}
	wantEval(t, l, "scene.layer(0).tile(0, 0)", "1")
}

func TestSpritesGoBetweenLayersAndTheFadeAndHUDOnTopWithoutTouchingTheCache(t *testing.T) {
	l := open(t, field("scene.layer(2).tile(50, 50, 2)"))
	wantCentre(t, l, "0", green)
	for _, c := range []struct {
		code string
		want color.RGBA
	}{
		{"globalThis.a = $.layers.sprite(dot(2, {layer: 1}))", green},
		{"a.set({layer: 2})", blue},
		{"$.layers.sprite(dot(3, {layer: 2, order: -1}))", blue},
		{"a.remove()", white},
		{"$.layers.fade({amount: 0.5})", color.RGBA{128, 128, 128, 255}},
		{"$.layers.fade({amount: 1, color: '#00f'})", blue},
		{"$.re2dWorld.post({exposure: 0.1}), $.layers.hud(dot(0, {x: -8, y: 4, anchor: [1, 0]}))", red},
	} {
		wantCentre(t, l, c.code, c.want)
		wantEval(t, l, "$.layers.info().refreshed.tiles", "0")
	}
	wantThrow(t, l, "a.at(1, 1)", "has been removed")
}

func TestLayersAreAWorldsBackdrop(t *testing.T) {
	files := field(`$.re2dWorld.load("yard.re2dmap"); scene.layer(1).fill(60, 0, 40, 100, 3);`)
	files["yard.re2dmap"] = `{"start": {"x": 5, "y": 5, "h": 2}, "materials": {"green": {"color": "#0f0"}},
	"rooms": [{"id": "yard", "polygon": [[0,0], [9,0], [9,9], [0,9]], "floor": 0, "ceiling": 3, "material": "green", "wallMaterial": "sky", "ceilingMaterial": "sky"}]}`
	l := open(t, files)
	wantCentre(t, l, "$.re2dWorld.lighting({mode: 'unlit'})", red)
	wantCentre(t, l, "$.re2dWorld.camera({yaw: 90})", blue)
	wantCentre(t, l, "$.re2dWorld.camera({yaw: 359, pitch: -60})", green)
	wantCentre(t, l, "$.re2dWorld.camera({x: 50, pitch: 0})", red)
	wantCentre(t, l, "$.layers.camera({x: 180})", blue)
	wantCentre(t, l, "$.re2dWorld.camera({x: 5, pitch: -60}), $.layers.hide().hud(dot(3, {x: 8, y: 4}))", white)
}

func TestKeysScrollAFlatSceneUnlessItsScriptDoes(t *testing.T) {
	l := open(t, field(""))
	hold(t, l, "d", 60)
	hold(t, l, "up", 30)
	wantEval(t, l, "$.layers.camera()", `{"x":58,"y":46}`)
	hold(t, l, "a shift", 300)
	hold(t, l, "d", 15)
	wantEval(t, l, "$.layers.camera()", `{"x":10,"y":46}`)
	eval(t, l, "$.update(() => $.layers.camera({x: 30}))")
	hold(t, l, "s", 5)
	wantEval(t, l, "$.layers.camera()", `{"x":30,"y":46}`)
}

func TestLayersIdleReplayAndAreCaptured(t *testing.T) {
	l := open(t, field("globalThis.a = $.layers.sprite(dot(0, {x: 48}))"))
	var pictures [][]byte
	var frames []int
	for _, c := range []struct {
		code  string
		draws [2]bool
	}{
		{"0", [2]bool{true, false}},
		{"scene.layer(0).tile(50, 50, 1), scene.layer(0).set({opacity: 1})", [2]bool{false, false}},
		{"scene.layer(0).tile(50, 50, 2)", [2]bool{true, false}},
		{"$.layers.camera({x: 53})", [2]bool{true, false}},
		{"a.play({fps: 60})", [2]bool{true, true}},
		{"a.stop(), $.layers.fade({amount: 0.5, seconds: 9})", [2]bool{true, true}},
	} {
		if eval(t, l, c.code); [2]bool{tick(t, l), tick(t, l)} != c.draws {
			t.Errorf("after %s, two ticks do not draw %v", c.code, c.draws)
		}
		picture, err := l.Viewer.Renderer.Picture()
		must(t, err)
		pictures, frames = append(pictures, picture.Pix), append(frames, l.Frame())
	}
	if bytes.Equal(pictures[1], pictures[2]) || bytes.Equal(pictures[2], pictures[3]) {
		t.Error("a written tile or a moved camera does not show")
	}
	if bytes := l.History().Bytes(); bytes > 20000 {
		t.Errorf("history holds %d bytes, and the map alone has 40,000", bytes)
	}
	for i, frame := range frames {
		must(t, l.Viewer.Replay(frame))
		file := filepath.Join(t.TempDir(), "frame"+lab.CaptureExtension)
		must(t, l.SaveCapture(file))
		if !bytes.Equal(screenshot(t, l).Pix, pictures[i]) || !bytes.Equal(screenshot(t, openPath(t, file)).Pix, pictures[i]) {
			t.Errorf("frame %d is another picture when it is replayed or captured", frame)
		}
	}
}

func TestViewsOfAFlatSceneNameItsTiles(t *testing.T) {
	l := open(t, field("scene.layer(2).set({parallax: 0.5}).tile(25, 25, 3); $.layers.sprite(dot(1, {x: 51}))"))
	wantEval(t, l, "[80, 90, 70].map((x) => $.re2dWorld.debug.explain(x, 45).text)",
		`["tile 3 of layer 2, column 25, row 25","the sprite tiles.png on layer 3","tile 1 of layer 0, column 49, row 50"]`)
	wantEval(t, l, "$.re2dWorld.debug.view('overdraw'), [80, 70].map((x) => $.re2dWorld.debug.valueAt(x, 45).value)", "[2,1]")
	for _, l.View = range []debugviews.View{debugviews.Owner, debugviews.Depth} {
		if p := screenshot(t, l); p.RGBAAt(80, 45) == p.RGBAAt(70, 45) {
			t.Errorf("in the %v view, two layers have one colour", l.View)
		}
	}
}

func TestAFlatMapIsFollowedAndKeepsWhatIsGoingOn(t *testing.T) {
	dir := writeFiles(t, t.TempDir(), map[string]string{"town.tmx": townMap, "sets/tiles.tsx": townTiles, "sets/tiles.png": solidPNG(0, 255, 0), "dot.png": solidPNG(255, 0, 0)})
	if openPath(t, filepath.Join(dir, "town.tmx")).Flat() {
		t.Error("the map is flat without being asked")
	}
	open := func(name string) (*lab.Lab, error) {
		return lab.Open(filepath.Join(dir, name), lab.Options{Device: device, Width: width, Height: height, Watch: true, Convert: convert.Options{Flat: true}})
	}
	l, err := open("town.tmx")
	must(t, err)
	defer l.Close()
	change := func(name, text string) {
		writeFiles(t, dir, map[string]string{name: text})
		l.Reloader.Settle()
	}
	wantCentre(t, l, "globalThis.ground = $.layers.scene().layer('ground').tile(0, 0, 0)", green)
	change("sets/tiles.png", solidPNG(0, 0, 255))
	wantCentre(t, l, "0", blue)
	change("town.tmx", replace(t, townMap, " 1,1,1,", " 1,x,1,"))
	wantProblems(t, l, `cell 5 is "x"`)
	wantCentre(t, l, "0", blue)
	change("town.tmx", replace(t, townMap, " 1,1,1,", " 0,1,1,"))
	wantProblems(t, l)
	wantEval(t, l, "ground.read(0, 0, 2, 2)", "[0,1,0,1]")
	wantCentre(t, l, "$.layers.sprite({texture: 'dot.png', x: 4, y: 4})", red)
	l.Reloader.Settle()
	change("dot.png", solidPNG(255, 255, 255))
	wantCentre(t, l, "ground.info()", white)
	if line := l.CommandLine(project.Shot{}); !strings.Contains(line, "--flat") {
		t.Errorf("the command is %s", line)
	}
	if _, err := open("dot.png"); err == nil || !strings.Contains(err.Error(), "--flat opens a Tiled map") {
		t.Errorf("a picture with --flat gives %v", err)
	}
}

func TestAFlatSpriteShowsTrimmedTurnedAndFlippedFrames(t *testing.T) {
	files := field(`globalThis.a = $.layers.sprite({sheet: "s.json", x: 50, y: 50})`)
	files["s.png"] = string(scenetest.Texels("gbg kkb"))
	files["s.json"] = `{"meta": {"image": "s.png", "size": {"w": 3, "h": 2}}, "frames": {
		"plain": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 1}},
		"turned": {"frame": {"x": 2, "y": 0, "w": 2, "h": 1}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 1}}}}`
	l := open(t, files)
	for props, want := range map[string][3]color.RGBA{
		"frame: 'plain', flipX: false": {green, blue, red}, "frame: 'plain', flipX: true": {red, blue, green},
		"frame: 'turned', flipX: false": {red, green, blue}, "frame: 'turned', flipX: true": {blue, green, red},
	} {
		eval(t, l, "a.set({"+props+"})")
		if p := screenshot(t, l); [3]color.RGBA{p.RGBAAt(80, 45), p.RGBAAt(90, 45), p.RGBAAt(100, 45)} != want {
			t.Errorf("with %s it shows %v, %v, %v; want %v", props, p.At(80, 45), p.At(90, 45), p.At(100, 45), want)
		}
	}
}
