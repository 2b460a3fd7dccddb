package lab_test

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/world"
)

// withShaders opens the house with a folder of GLSL, which it returns too.
func withShaders(t *testing.T, glsl map[string]string) (*lab.Lab, string) {
	t.Helper()
	if _, err := exec.LookPath("glslangValidator"); err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip("glslangValidator is not installed")
	}
	scene := open(t, house("")).Dir()
	dir := writeFiles(t, t.TempDir(), glsl)
	l, err := lab.Open(scene, lab.Options{Device: device, Width: width, Height: height, Shaders: dir, Watch: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(l.Close)
	return l, dir
}

func TestAViewIsToldOfItsPixel(t *testing.T) {
	l, _ := withShaders(t, map[string]string{"views/My_Terms.glsl": `
#pragma parameter term "Which" 0 0 4 1
vec3 view(Pixel p) {
	return term < 1 ? p.point : term < 2 ? p.normal : term < 3 ? vec3(p.depth) : term < 4 ? p.albedo : p.light;
}`})
	wantProblems(t, l)
	wantEval(t, l, `$.re2dWorld.debug.view("my-terms").debug.view()`, `"My_Terms"`)
	const x, y = 20, 40 // on the east wall
	e, err := l.Viewer.Explain(x, y)
	if err != nil {
		t.Fatal(err)
	}
	grey := float64(world.Color{R: 0x80}.Linear()[0])
	light := float64(e.Color.Linear()[0]) / grey
	terms := [][3]float64{{10, e.Point.Y, e.Point.H}, {-1, 0, 0}, {4, 4, 4}, {grey, grey, grey}, {light, light, light}}
	for term, want := range terms {
		eval(t, l, fmt.Sprintf(`$.re2dWorld.debug.parameter("term", %d)`, term))
		reading, err := l.Viewer.ValueAt(x, y)
		var got [3]float64
		if _, scanErr := fmt.Sscanf(reading.Text, "linear %f, %f, %f", &got[0], &got[1], &got[2]); scanErr != nil {
			t.Fatal(reading, err)
		}
		if !slices.EqualFunc(got[:], want[:], func(a, b float64) bool { return math.Abs(a-b) < 0.005 }) {
			t.Errorf("term %d is %v, want %v", term, got, want)
		}
	}
	wantThrow(t, l, `$.re2dWorld.debug.parameter("term", 5)`, "from 0 to 4, not 5")
	wantThrow(t, l, `$.re2dWorld.debug.parameter("tern", 1)`, `did you mean "term"`)
	wantThrow(t, l, `$.re2dWorld.debug.view("my-term")`, "there is no view")
}

var twoEffects = map[string]string{
	"effects/a.glsl": `#include "common.glsl"
vec3 effect(vec3 color, vec2 uv) { return vec3(red, sceneDepth(uv) > 3.0 && uv.y > 0.25 ? 1.0 : 0.0, 0.0); }`,
	"effects/common.glsl": "/* #pragma parameter not one */\r\n  #pragma parameter red \"Red\" 1 0 1 // no step\r\n",
	"effects/b.glsl":      `vec3 effect(vec3 color, vec2 uv) { return sceneColor(uv).gbr; }`,
}

func TestEffectsApplyByNameAndTravelInACapture(t *testing.T) {
	l, dir := withShaders(t, twoEffects)
	wantProblems(t, l)
	if got := centre(t, l); got != (color.RGBA{255, 0, 255, 255}) {
		t.Errorf("the centre is %v", got)
	}
	red := world.Object{Kind: world.KindParameter, ID: "red"}
	if err := l.Inspector.Try(red, "value", 0.0); err != nil {
		t.Fatal(err)
	}
	if got := l.Inspector.Code(red); got != `$.re2dWorld.debug.parameter("red", 0);` {
		t.Errorf("the experiment's code is %s", got)
	}
	name := filepath.Join(t.TempDir(), "frame"+lab.CaptureExtension)
	if err := l.SaveCapture(name); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	captured := openPath(t, name)
	wantProblems(t, captured)
	if got := centre(t, captured); got != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the capture's centre is %v", got)
	}
}

func TestOwnShadersComeAndGoWhileTheSceneRuns(t *testing.T) {
	const white = "vec3 effect(vec3 color, vec2 uv) { return vec3(1); }"
	l, dir := withShaders(t, map[string]string{"effects/a.glsl": "vec3 effect(vec3 color, vec2 uv) { return color; }"})
	save := func(name, text string) {
		writeFiles(t, dir, map[string]string{name: text})
		l.Reloader.Settle()
	}
	save("effects/z.glsl", white)
	if got := centre(t, l); got.R != 255 {
		t.Errorf("with a new effect the centre is %v", got)
	}
	for text, want := range map[string]string{
		"#pragma parameter k \"K\" 1 0 2 1\n\nvec3 effect(vec3 color, vec2 uv) { return nope; }": "z.glsl:3:43: nope",
		"\n#pragma parameter k K 1 0 2\n" + white:                                                "z.glsl:2:1: write it as",
		"#pragma parameter k \"K\" 3 0 2 1\n" + white:                                            "default of 3 is not from 0 to 2",
		"// vec3 effect(vec3 color, vec2 uv)":                                                    "must define vec3 effect(",
	} {
		save("effects/z.glsl", text)
		wantProblems(t, l, want)
		if got := centre(t, l); got.R != 255 {
			t.Errorf("after a fault the centre is %v", got)
		}
	}
	save("effects/z.glsl", white)
	save("views/depth.glsl", "vec3 view(Pixel p) { return p.albedo; }")
	wantProblems(t, l, "depth.glsl: this name is taken")
	if err := os.Rename(filepath.Join(dir, "views/depth.glsl"), filepath.Join(dir, "views/mine.glsl")); err != nil {
		t.Fatal(err)
	}
	l.Reloader.Settle()
	eval(t, l, `$.re2dWorld.debug.view("mine")`)
	for _, name := range []string{"views/mine.glsl", "effects/z.glsl"} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	l.Reloader.Settle()
	wantProblems(t, l)
	if got := centre(t, l); l.View != debugviews.Final || got.R == 255 {
		t.Errorf("without those files the view is %v, and the centre %v", l.View, got)
	}
}

func TestAParameterWorksInAFileThatReplacesABuiltInOne(t *testing.T) {
	source, err := os.ReadFile("../shaders/glsl/post.frag")
	if err != nil {
		t.Fatal(err)
	}
	edited := strings.Replace(string(source), "void main()", "void original()", 1) +
		"#pragma parameter green \"Green\" 0 0 1 0.1\nvoid main() { original(); result.g = green; }"
	l, _ := withShaders(t, map[string]string{"post.frag": edited})
	eval(t, l, `$.re2dWorld.post({tone: true}).debug.parameter("green", 1)`)
	if got := centre(t, l); got.G != 255 || got.R == 255 {
		t.Errorf("the centre is %v", got)
	}
}

func TestPlotsJoinTheHistory(t *testing.T) {
	l := open(t, house(`let n = 0; $.update(() => { if (++n % 2) $.re2dWorld.debug.plot("odd", n); });`))
	for frame, want := range []float64{1, 1, 3} {
		if err := l.Step(0.1); err != nil || l.History().Notes(frame + 1).Plots["odd"] != want {
			t.Errorf("frame %d has %v (%v), want %g", frame+1, l.History().Notes(frame+1).Plots, err, want)
		}
	}
	wantThrow(t, l, `$.re2dWorld.debug.plot("frame_ms", 1)`, "one of the renderer's counters")
	wantThrow(t, l, `for (let i = 0; i < 99; i++) $.re2dWorld.debug.plot("p" + i, 1)`, "limit of 32")
	wantThrow(t, l, `$.re2dWorld.debug.plot("odd", NaN)`, "value")
}

func TestTheWalkerTakesOtherMeasures(t *testing.T) {
	l := open(t, house(`$.input.controls("walk"); $.input.walker({height: 3.5, step: 0.75});`))
	wantEval(t, l, `$.input.walker()`, `{"step":0.75,"height":3.5,"width":0.6,"slope":50.2,"eye":3.3}`)
	advance(l, 2)
	if h := l.Camera().H; math.Abs(h-3.3) > 1e-9 {
		t.Errorf("the eye is at %g", h)
	}
	wantThrow(t, l, `$.input.walker({eye: 4})`, "not below the walker's height")
	wantThrow(t, l, `$.input.walker({step: 4})`, "not below the walker's height")
}
