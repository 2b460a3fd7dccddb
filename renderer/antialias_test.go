package renderer_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"re2dlab/debugviews/explain"
	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// drawBoth returns a scene's picture without antialiasing and with it, and leaves it on.
func drawBoth(s *scenetest.Scene) (jagged, smooth *image.RGBA) {
	s.Settings.Post.Antialias = false
	jagged = s.Draw()
	s.Settings.Post.Antialias = true
	return jagged, s.Draw()
}

// supersampled draws a scene at 4 times its size, and averages the picture down in linear light.
func supersampled(s *scenetest.Scene) *image.RGBA {
	const factor = 4
	large := *s
	large.Width, large.Height = factor*s.Width, factor*s.Height
	samples := large.Draw()
	picture := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	for n := range s.Width * s.Height {
		x, y := n%s.Width, n/s.Width
		var mean [3]float64
		for i := range factor * factor {
			c := samples.RGBAAt(factor*x+i%factor, factor*y+i/factor)
			for channel, light := range (world.Color{R: c.R, G: c.G, B: c.B}).Linear() {
				mean[channel] += float64(light) / (factor * factor)
			}
		}
		picture.SetRGBA(x, y, encode(mean[0], mean[1], mean[2]))
	}
	return picture
}

// wantSmoother checks that antialiasing takes away a share of the error against a supersampled picture.
// The error is summed over all pixels, so harm to those that were right counts too.
func wantSmoother(t *testing.T, what string, s *scenetest.Scene, share float64) {
	t.Helper()
	s.Width, s.Height = 192, 108
	reference := supersampled(s)
	errorOf := func(p *image.RGBA) (sum float64) {
		for _, at := range differing(p, reference, 2) {
			sum += float64(gap(p.RGBAAt(at.X, at.Y), reference.RGBAAt(at.X, at.Y)))
		}
		return sum
	}
	jagged, smooth := drawBoth(s)
	fall := 1 - errorOf(smooth)/errorOf(jagged)
	t.Logf("%s: the error falls by %.0f%%", what, 100*fall)
	if !(fall >= share) {
		t.Errorf("%s: the error falls by %.0f%%, want at least %.0f%%", what, 100*fall, 100*share)
	}
}

// slope is a floor of a material in a black room. Its far edge crosses the picture, more steeply the
// farther the camera is turned.
func slope(t *testing.T, material string, yaw float64) *scenetest.Scene {
	s := scene(t, `"rooms": [{"id": "a", "polygon": BOX(-90,-2,90,6), "floor": 0, "ceiling": 9,
		"material": "black", "floorMaterial": "`+material+`"}]`)
	s.Settings.Lighting.DistanceFade = false
	s.Camera = world.Camera{H: 3, Yaw: yaw, Pitch: -25, FOV: 60}
	return s
}

func TestAntialiasingSmoothsEdgesOfAnySlope(t *testing.T) {
	for _, yaw := range []float64{3, -8, 25, -50, 70, -85} {
		wantSmoother(t, fmt.Sprint("a yaw of ", yaw), slope(t, "white", yaw), 0.6)
	}
}

func TestAntialiasingJudgesLightAsItIsShown(t *testing.T) {
	glowing := func(strength, exposure float64, tone bool) *scenetest.Scene {
		s := slope(t, "red", 12)
		changeMaterial(s, "red", func(m *world.Material) {
			m.Color = world.Color{}
			m.Glow = world.Color{R: 255, G: 200, B: 60}
			m.Strength = strength
		})
		s.Settings.Post.Exposure = exposure
		s.Settings.Post.Tone = tone
		return s
	}
	wantSmoother(t, "a clipped light", glowing(50, 1, false), 0.75)
	wantSmoother(t, "a light under the tone curve", glowing(50, 1, true), 0.75)
	wantSmoother(t, "a light at a low exposure", glowing(50, 0.01, false), 0.75)
	wantSmoother(t, "a faint light at a high exposure", glowing(0.001, 64, false), 0.75)
}

func TestAntialiasingSmoothsAnEdgeBetweenColoursOfOneBrightness(t *testing.T) {
	s := slope(t, "red", 12)
	changeMaterial(s, "black", func(m *world.Material) { m.Color = world.Color{G: 148} })
	wantSmoother(t, "red on green", s, 0.75)
}

func TestAntialiasingSmoothsCutOutsAndShadows(t *testing.T) {
	grate := scenetest.New(t, `{"materials": {
		"black": {"color": "#000"}, "grate": {"albedo": "grate.png", "blend": "masked", "filter": "nearest"}},
		"rooms": [{"id": "a", "polygon": BOX(0,0,9,9), "floor": 0, "ceiling": 4, "material": "black"}],
		"walls": [{"from": [2,5], "to": [7,6], "bottom": 0, "top": 3, "material": "grate"}]}`,
		scenetest.Files{"grate.png": scenetest.Texels("wwww w... w... w...")})
	grate.Aim(at(2, 2, 3), at(4.5, 5.5, 1.5))
	wantSmoother(t, "a grate", grate, 0.3)

	shadow := hall(t, dark, `"solids": [{"polygon": BOX(5,-0.5,6,0.5), "bottom": 4, "top": 4.2}]`)
	shadow.Settings.Lighting.Shadows = renderer.FastShadows
	shadow.AddLight(at(5.5, 0, 5.8), 30)
	shadow.Aim(at(2, -1, 3.5), at(5.5, 0, 0))
	wantSmoother(t, "a hard shadow", shadow, 0.5)
}

func TestAntialiasingLeavesFlatAreasAlone(t *testing.T) {
	s := slope(t, "grey", 25)
	s.Settings.Post.Tone = true
	jagged, smooth := drawBoth(s)
	wantDifferent(t, "antialiasing", jagged, smooth)
	for _, p := range differing(jagged, smooth, 0) {
		differs := func(step image.Point) bool {
			next := p.Add(step)
			return next.In(jagged.Rect) && jagged.At(next.X, next.Y) != jagged.At(p.X, p.Y)
		}
		if !slices.ContainsFunc([]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}, differs) {
			t.Fatalf("%v has changed, and is at no edge", p)
		}
	}
}

func TestAntialiasingKeepsSquareTexelsAndSmoothTextures(t *testing.T) {
	jagged, smooth := drawBoth(portrait(t))
	wantSame(t, "upright texels", smooth, jagged, 0)

	waves := scenetest.PNG(32, 32, func(x, y int) color.NRGBA {
		level := uint8(150 + 90*math.Sin(float64(x+2*y)*math.Pi/8))
		return color.NRGBA{level, level, level, 255}
	})
	s := scenetest.New(t, `{"materials": {"waves": {"albedo": "waves.png"}},
		"rooms": [{"id": "a", "polygon": BOX(0,0,9,9), "floor": 0, "ceiling": 4, "material": "waves"}]}`,
		scenetest.Files{"waves.png": waves})
	s.Aim(at(4, 4, 1), at(4.1, 4.2, 0))
	jagged, smooth = drawBoth(s)
	wantSame(t, "a filtered texture", smooth, jagged, 1)
}

func TestAntialiasingLeavesTheHUDSharp(t *testing.T) {
	files := scenetest.Files{"stairs.png": scenetest.Texels("wwwwwwww bbwwwwww bbbbwwww bbbbbbww")}
	s := scenetest.New(t, scenetest.Everything, files)
	s.Width, s.Height = 320, 180
	s.Scroll = scroll.NewState()
	s.Scroll.Sprites = []scroll.Sprite{
		{Key: 1, Layer: scroll.HUD, Scale: 1, Tint: world.White, Opacity: 1, Picture: "stairs.png"},
	}
	if err := s.Assets.LoadSprites(s.Scroll.Sprites...).Err(); err != nil {
		t.Fatal(err)
	}
	jagged, smooth := drawBoth(s)
	wantDifferent(t, "antialiasing", jagged, smooth)
	wantColor(t, "the HUD's corner", smooth.RGBAAt(0, 3), blue)
	hud := image.Rect(0, 0, 8, 4)
	wantSame(t, "the HUD", smooth.SubImage(hud).(*image.RGBA), jagged.SubImage(hud).(*image.RGBA), 0)
}

func TestViewsAndPickingIgnoreAntialiasing(t *testing.T) {
	s := slope(t, "white", 25)
	values := s.Values(renderer.Shaded)
	s.View = renderer.View{Channel: renderer.Depth, Scale: renderer.Scale{High: 12}}
	jagged, smooth := drawBoth(s)
	wantSame(t, "the depth view", smooth, jagged, 0)
	wantEqual(t, "values and owners being the same", slices.Equal(s.Values(renderer.Shaded), values), true)
}

func TestAntialiasingTakesTwoPassesAndLeavesNoTrace(t *testing.T) {
	s := slope(t, "white", 25)
	jagged, _ := drawBoth(s)
	wantEqual(t, "the passes, with the scene's and post's", s.Work.Passes, 4)
	s.Settings.Post.Antialias = false
	wantSame(t, "with it off again", s.Draw(), jagged, 0)
	wantEqual(t, "the passes with it off", s.Work.Passes, 1)
}

func TestAntialiasingWorksAtAnySizeAndWithoutLight(t *testing.T) {
	s := hall(t, `"material": "grey"`, "")
	s.Settings.Lighting.Mode = "unlit"
	for _, size := range [][2]int{{1, 1}, {2, 301}, {37, 3}, {203, 101}} {
		s.Width, s.Height = size[0], size[1]
		jagged, smooth := drawBoth(s)
		wantSameOrBlank(t, fmt.Sprint("a grey room at ", size), smooth, jagged, 1)
	}
	s = slope(t, "white", 25)
	s.Settings.Post.Tint = world.Color{R: 255}
	_, smooth := drawBoth(s)
	scenetest.WantDetail(t, "under a red tint", smooth)
	wantEqual(t, "the pixels that are not red", count(smooth, func(c color.RGBA) bool { return c.G|c.B != 0 }), 0)
}

func TestExplainedTermsSumToASmoothedPixel(t *testing.T) {
	s := slope(t, "grey", 25)
	jagged, smooth := drawBoth(s)
	changed := differing(jagged, smooth, 8)
	if len(changed) < 4 {
		t.Fatalf("only %d pixels were smoothed", len(changed))
	}
	for _, p := range changed[:4] {
		e, err := explain.Pixel(s.Renderer, s.Frame, p.X, p.Y)
		if err != nil {
			t.Fatal(err)
		}
		var sum explain.RGB
		for _, term := range e.Terms {
			for i := range sum {
				sum[i] += term.Adds[i]
			}
		}
		wantColor(t, fmt.Sprint("the sum at ", p), encode(sum[0], sum[1], sum[2]), smooth.RGBAAt(p.X, p.Y))
	}
}
