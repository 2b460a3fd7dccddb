package renderer_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// furnished has a lit room with a grate, a character and billboards, and materials with every feature.
func furnished(t *testing.T) *scenetest.Scene {
	t.Helper()
	bumps := func(x, y int) color.NRGBA { return color.NRGBA{uint8(60 + 40*x), uint8(60 + 40*y), 230, 255} }
	s := scenetest.New(t, `{
		"materials": {
			"plain": {}, "bumpy": {"normal": "n.png", "emissive": "#402010"},
			"grate": {"albedo": "g.png", "blend": "masked", "normal": "n.png", "emissive": "#104020"}},
		"rooms": [{"id": "a", "polygon": BOX(-4,-4,4,4), "floor": 0, "ceiling": 4, "light": 0.6,
			"material": "bumpy", "floorMaterial": "plain", "ceilingMaterial": "sky"}]}`,
		scenetest.Files{"n.png": scenetest.PNG(4, 4, bumps), "g.png": scenetest.Texels("r. .b")})
	s.AddSprite("grate", at(-1, 1, 0))
	s.AddSprite("bumpy", at(2, 2, 0))
	addBall(t, s, at(0.5, 0, 0))
	s.AddLight(at(0, -1, 1.5), 6)
	s.AddLight(at(2, 0, 2), 4)
	s.Aim(at(0, -3.5, 1.5), at(0, 4, 1.5))
	return s
}

func TestAViewShowsWhatAProbeReads(t *testing.T) {
	s := furnished(t)
	scalar := renderer.Scale{High: 10, Stops: []world.Color{{}, world.White}, Blank: world.Color{R: 255}}
	for channel, high := range map[renderer.Channel]float64{
		renderer.Depth: 10, renderer.Level: 1, renderer.LightCount: 2, renderer.Shadow: 1,
		renderer.Normal: 1, renderer.Emissive: 0.05,
	} {
		scale := renderer.Scale{Low: -high, High: high, Encoded: true}
		if channel != renderer.Normal && channel != renderer.Emissive {
			scale = scalar
			scale.High = high
		}
		s.View = renderer.View{Channel: channel, Scale: scale}
		picture, wrong := s.Draw(), 0
		scenetest.WantDetail(t, "the view", picture)
		for n, v := range s.Values(channel) {
			if gap(picture.RGBAAt(n%s.Width, n/s.Width), paint(v, scale)) > 1 {
				wrong++
			}
		}
		if wrong > 0 {
			t.Errorf("channel %d: %d pixels differ from their values", channel, wrong)
		}
	}
}

// paint is the slow way from a value to its colour, for a scale that is grey or has no stops.
func paint(v renderer.Value, s renderer.Scale) color.RGBA {
	share := func(i int) uint8 {
		return uint8(math.Round(255 * min(max((float64(v.RGB[i])-s.Low)/(s.High-s.Low), 0), 1)))
	}
	switch {
	case s.Stops == nil:
		return color.RGBA{share(0), share(1), share(2), 255}
	case v.RGB[0] < 0:
		return color.RGBA{s.Blank.R, s.Blank.G, s.Blank.B, 255}
	}
	return color.RGBA{share(0), share(0), share(0), 255}
}

func TestAViewWithoutLightWorksOutNone(t *testing.T) {
	s := furnished(t)
	s.View = renderer.View{Channel: renderer.Depth}
	s.Draw()
	wantEqual(t, "lights linked for depth", s.Work.LightsLinked, 0)
	wantEqual(t, "passes for depth", s.Work.Passes, 1)
	s.View = renderer.View{Channel: renderer.Shadow}
	s.Draw()
	wantEqual(t, "lights linked for the shadow mask", s.Work.LightsLinked, 2)
}

func TestReachHoldsABillboard(t *testing.T) {
	s, random := furnished(t), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		p := world.NewSprite()
		p.Size = world.Vec2{X: 5 * random.Float64(), Y: 5 * random.Float64()}
		p.Pivot = world.Vec2{X: 6*random.Float64() - 3, Y: 6*random.Float64() - 3}
		p.Scale = 3 * random.Float64()
		cutout := p.Cutout(nil, 0)
		above, radius := cutout.Bounds(random.IntN(2) == 0)
		if reach := s.Assets.Reach(&p); reach < math.Abs(above)+radius {
			t.Fatalf("%+v reaches %g, past %g", p, math.Abs(above)+radius, reach)
		}
	}
}
