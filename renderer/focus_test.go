package renderer_test

import (
	"image"
	"image/color"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

// portrait is a red cut-out with a hole, 4 m from the eye, before a black and green chequered wall at 12 m.
func portrait(t *testing.T) *scenetest.Scene {
	s := scenetest.New(t, `{"start": {"x": 0.5, "y": 0, "h": 3, "yaw": 90, "fov": 30}, "materials": {
		"wall": {"albedo": "wall.png", "size": [0.5, 0.5], "filter": "nearest"}, "hero": {"albedo": "hero.png", "blend": "masked", "filter": "nearest"}},
		"rooms": [{"id": "a", "polygon": BOX(0,-9,12.5,9), "floor": -9, "ceiling": 9, "material": "wall"}]}`,
		scenetest.Files{"wall.png": scenetest.Texels("gk kg"), "hero.png": scenetest.Texels("rrr r.r rr.")})
	s.Width, s.Height, s.Settings.Lighting.Mode = 320, 180, "unlit"
	s.AddSprite("hero", at(4.5, 0, 2.5))
	return s
}

func count(p *image.RGBA, is func(c color.RGBA) bool) (n int) {
	for i := 0; i < len(p.Pix); i += 4 {
		if is(color.RGBA{p.Pix[i], p.Pix[i+1], p.Pix[i+2], 255}) {
			n++
		}
	}
	return n
}

func TestDepthOfFieldKeepsACutOutSharpAndWithoutAHalo(t *testing.T) {
	s := portrait(t)
	sharp, post := s.Draw(), &s.Settings.Post
	post.MaxBlur, post.FocusDistance, post.FocusRange = 24, 4, 2
	blurred, owners := s.Draw(), s.Values(renderer.Depth)
	for n, v := range owners {
		got := blurred.RGBAAt(n%s.Width, n/s.Width)
		if hero := v.Owner().Sprite == 0; hero && got != red || !hero && got.R > 8 {
			t.Fatalf("pixel (%d, %d) is %v; it is the hero's: %v", n%s.Width, n/s.Width, got, hero)
		}
	}
	between := func(c color.RGBA) bool { return c.G > 60 && c.G < 240 }
	if was, now := count(sharp, between), count(blurred, between); was != 0 || now < len(owners)/2 {
		t.Errorf("%d pixels of the wall were blurred without depth of field, and %d of %d with it", was, now, len(owners))
	}
	post.FocusRange = 20
	wantSame(t, "with all in focus", s.Draw(), sharp, 1)
}

func TestWhatIsNearBlursOverWhatIsSharpByAtMostTheLargestBlur(t *testing.T) {
	s := portrait(t)
	reddish := func(c color.RGBA) bool { return c.R > 8 }
	leftEdge := func(p *image.RGBA) (x int) {
		for !reddish(p.RGBAAt(x, s.Height/2)) {
			x++
		}
		return x
	}
	edge, post := leftEdge(s.Draw()), &s.Settings.Post
	post.MaxBlur, post.FocusDistance, post.FocusRange = 24, 12, 2 // 6 pixels at this height
	wantNear(t, "the spread of the hero's edge", float64(edge-leftEdge(s.Draw())), 6, 2)
}

func TestPixelSamplingTakesNoPass(t *testing.T) {
	s := portrait(t)
	want := s.Draw()
	for _, m := range s.State.Materials {
		m.Nearest = false
		s.State.SetMaterial(m)
	}
	wantDifferent(t, "linear filtering", s.Draw(), want)
	s.Settings.Post.PixelSampling = true
	wantSame(t, "pixel sampling", s.Draw(), want, 0)
	wantEqual(t, "the passes", s.Work.Passes, 1)
}
