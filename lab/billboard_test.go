package lab_test

import (
	"image/color"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"re2dlab/lab"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// "whole" is "rg/bw". "turned" is the same, packed a quarter turn clockwise. "trimmed" keeps only its top right texel.
const packedSheet = `{"frames": [
	{"filename": "whole", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 100},
	{"filename": "turned", "frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "rotated": true, "duration": 100},
	{"filename": "trimmed", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 2}, "duration": 100}],
	"meta": {"image": "sheet.png", "size": {"w": 4, "h": 2}, "frameTags": [{"name": "back", "from": 0, "to": 2, "direction": "reverse"}]}}`

// poster opens the house with a billboard "b" of 2 m by 2 m in the middle of the view.
func poster(t *testing.T) *lab.Lab {
	files := house(`$.re2dWorld.lighting({mode: "unlit"}).camera({x: 4, y: 4, h: 2});
		globalThis.b = $("<billboard>", {texture: "art/sheet.png", filter: "nearest", size: 2}).at(7, 4, 1);`)
	files["art/sheet.png"], files["art/sheet.json"] = string(scenetest.Texels("rgbr bwwg")), packedSheet
	files["art/faint.png"] = string(scenetest.PNG(1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{255, 0, 0, 100} }))
	return open(t, files)
}

// quarters returns the colours of the poster's quarters as scenetest.Texels has them.
func quarters(t *testing.T, l *lab.Lab) (text string) {
	t.Helper()
	picture := screenshot(t, l)
	for i := range 4 {
		letter := map[color.RGBA]string{{255, 0, 0, 255}: "r", {0, 255, 0, 255}: "g", {0, 0, 255, 255}: "b", {255, 255, 255, 255}: "w"}[picture.RGBAAt(width/2-10+i%2*20, height/2-10+i/2*20)]
		text += letter + strings.Repeat(".", 1-len(letter))
	}
	return text
}

func TestBillboardShowsItsFrame(t *testing.T) {
	l := poster(t)
	for _, c := range [][2]string{
		{`b.frameGrid(2, 1)`, "rgbw"}, {`b.frame(1)`, "brwg"}, {`b.frame(99)`, "brwg"}, {`b.frameGrid(4, 2).frame(4)`, "bbbb"},
		{`b.frameRect(0.25, 0, 0.75, 0.5)`, "gbgb"}, {`b.sheet("art/sheet.json")`, "rgbw"}, {`b.frame("turned")`, "rgbw"},
		{`b.flipX(true)`, "grwb"}, {`b.flipY(true)`, "wbgr"}, {`b.frame("trimmed")`, "..r."}, {`b.flipX(false).flipY(false)`, ".r.."},
		{`b.frame(0).pivot(0.5, 0.5)`, "..rg"}, {`b.pivot(0.5, 1).texture("art/faint.png")`, "...."}, {`b.cutoff(0.25)`, "rrrr"},
		{`b.depthWrite(false)`, "rrrr"},
	} {
		eval(t, l, c[0])
		if got := quarters(t, l); got != c[1] {
			t.Errorf("after %s the billboard shows %q, want %q", c[0], got, c[1])
		}
	}
	wantEval(t, l, `$.re2dWorld.debug.explain(80, 45).kind`, `"wall"`)
	wantEval(t, l, `b.depthWrite(true), $.re2dWorld.debug.explain(80, 45).kind`, `"billboard"`)
}

func TestBillboardPlaysAndStops(t *testing.T) {
	l := poster(t)
	eval(t, l, `b.frameGrid(4, 2).play(1, 3, 10)`)
	advance(l, 6)
	wantEval(t, l, `b.play(1, 3, 10), [b.frame(), b.playing(), b.frameCount()]`, `[2,true,8]`)
	if got := quarters(t, l); got != "bbbb" {
		t.Errorf("frame 2 shows %q", got)
	}
	eval(t, l, `b.stop()`)
	advance(l, 6)
	wantEval(t, l, `[b.frame(), b.playing()]`, `[2,false]`)
	eval(t, l, `b.sheet("art/sheet.json").play({tag: "back", loop: false})`)
	wantEval(t, l, `b.info().frameName`, `"trimmed"`)
	advance(l, 30)
	wantEval(t, l, `[b.frame(), b.playing(), b.sheet()]`, `[0,false,"art/sheet.json"]`)

	wantThrow(t, l, `b.play("bakc")`, `did you mean "back"`)
	wantThrow(t, l, `b.play(0, 3)`, "has frames 0 to 2")
	wantThrow(t, l, `b.play(0, 1, 0)`, "fps must be above 0")
	wantThrow(t, l, `b.frame("none")`, `frame called "none"`)
	wantThrow(t, l, `b.sheet("art/none.json")`, "art/none.json")

	eval(t, l, `b.frame("trimmed")`)
	name := filepath.Join(t.TempDir(), "poster.re2dcapture")
	if err := l.SaveCapture(name); err != nil {
		t.Fatal(err)
	}
	if got := quarters(t, openPath(t, name)); got != ".r.." {
		t.Errorf("the capture shows %q", got)
	}
}

func TestOrbitTurnsAboutWhatTheScriptFollows(t *testing.T) {
	l := open(t, house(`$.re2dWorld.orbit({x: 5, y: 4, h: 1, distance: 4, yaw: 90, pitch: -30}); $.input.controls("orbit");`))
	wantEval(t, l, `Object.values($.re2dWorld.camera()).map((v) => +v.toFixed(3))`, `[1.536,4,3,90,-30,90]`)
	hold(t, l, "w", 30)
	wantEval(t, l, `$.re2dWorld.orbit().x > 5.9`, `true`)

	eval(t, l, `$.update(() => $.re2dWorld.orbit({x: 5, y: 4 + $.time(), h: 1}))`)
	advance(l, 2)
	l.Input.Wheel = 1
	hold(t, l, "right w", 30)
	lens := l.Camera().Lens(width, height)
	x, y, depth := lens.Project(world.Vec3{X: 5, Y: 4 + l.State().Time, H: 1})
	if math.Abs(x-width/2)+math.Abs(y-height/2) > 1e-3 || math.Abs(depth-4/1.2) > 1e-6 || l.Camera().Yaw < 140 || l.Rig().Overriding() {
		t.Errorf("the followed point is at (%g, %g), %g m from %+v", x, y, depth, l.Camera())
	}
	wantEval(t, l, `$.re2dWorld.preset("miniature").post().focusDistance.toFixed(2)`, `"3.33"`)
	wantEval(t, l, `$.re2dWorld.preset("none").post().maxBlur`, `0`)
}
