package renderer_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

var allEffects = renderer.Post{
	Bloom: 1, BloomThreshold: 0.1, Exposure: 2, Tint: world.Color{R: 200, G: 255, B: 90}, Tone: true, Saturation: 2, Contrast: 1.5,
	Gamma: 1.2, Underwater: 1, UnderwaterColor: world.White, Flash: renderer.Flash{Amount: 0.5}, Pixel: 3, CRT: 1,
}

func TestNoEffectNoExtraPass(t *testing.T) {
	s := everything(t)
	plain, calls := s.Draw(), s.DrawCalls
	wantEqual(t, "the passes without effects", s.Work.Passes, 1)

	s.Settings.Post.Exposure = 1 + 1e-9
	// An 8-bit target rounds after each blended layer, and the high-range one only once.
	wantSame(t, "effects at neutral values", s.Draw(), plain, 2)
	wantEqual(t, "the passes and draw calls with an effect", [2]int{s.Work.Passes, s.DrawCalls}, [2]int{2, calls + 1})

	s.Settings.Post.Exposure, s.Settings.Post.Flash = 1, renderer.Flash{Amount: 1, Seconds: 0.5}
	s.State.Time = 0.5
	wantSame(t, "after a flash", s.Draw(), plain, 0)
	wantEqual(t, "the passes after a flash", s.Work.Passes, 1)
}

func TestEachGradeGivesItsFormula(t *testing.T) {
	s := hall(t, bright, "")
	changeMaterial(s, "white", func(m *world.Material) { m.Color = world.Color{R: 188, G: 137} })
	s.Aim(at(5, 0, 3), at(12, 0, 3))
	linear := s.State.Materials[s.State.Material("white")].Color.Linear()
	r, g := float64(linear[0]), float64(linear[1])
	want := func(what string, want color.RGBA, set func(*renderer.Post)) {
		t.Helper()
		s.Settings.Post = renderer.DefaultSettings().Post
		set(&s.Settings.Post)
		wantColor(t, what, s.ColorAt(at(12, 0, 3)), want)
	}
	grey, square := 0.2126*r+0.7152*g, func(x float64) float64 { return x * x }
	want("exposure", encode(r/2, g/2, 0), func(p *renderer.Post) { p.Exposure = 0.5 })
	want("tint", encode(r, 0, 0), func(p *renderer.Post) { p.Tint.G = 0 })
	want("saturation", encode(grey, grey, grey), func(p *renderer.Post) { p.Saturation = 0 })
	want("gamma", encode(math.Sqrt(r), math.Sqrt(g), 0), func(p *renderer.Post) { p.Gamma = 2 })
	want("contrast", encode(r*r/0.18, g*g/0.18, 0), func(p *renderer.Post) { p.Contrast = 2 })
	want("tone", encode(0.6+0.4*(2*r-0.6)/(2*r-0.2), 2*g, 0), func(p *renderer.Post) { p.Exposure, p.Tone = 2, true })
	want("underwater", encode(0, g+0.012, 0.012), func(p *renderer.Post) { p.Underwater, p.UnderwaterColor = 1, world.Color{G: 255, B: 255} })
	want("a flash, which grading leaves alone", red, func(p *renderer.Post) { p.Flash.Amount, p.Saturation = 1, 0 })
	s.State.Time = 3
	want("a flash half faded", encode(square(0.5+0.5*math.Sqrt(r)), g/4, 0), func(p *renderer.Post) { p.Flash.Amount, p.Flash.Since, p.Flash.Seconds = 1, 2, 2 })
}

// lamp is a black room with a glowing square in the middle of the view.
func lamp(t *testing.T, strength float64) *scenetest.Scene {
	s := hall(t, sooty, "")
	changeMaterial(s, "red", func(m *world.Material) { m.Color, m.Glow, m.Strength = world.Color{}, world.White, strength })
	s.AddSprite("red", at(6, 0, 2.5))
	s.Aim(at(0, 0, 3), at(6, 0, 3))
	return s
}

func TestBloomChangesNothingBelowItsThreshold(t *testing.T) {
	s := lamp(t, 0.9)
	want := s.Draw()
	s.Settings.Post.Bloom = 5
	wantSame(t, "bloom", s.Draw(), want, 1)
}

func TestBloomSpreadsEvenlyAndAsFarAtAnySize(t *testing.T) {
	s := lamp(t, 20)
	s.Settings.Post.Bloom = 1
	var near []float64
	for _, side := range []int{128, 512} {
		s.Width, s.Height = side, side
		p, middle := s.Draw(), side/2
		glow := func(share int) color.RGBA { return p.RGBAAt(middle+side/share, middle) }
		wantColor(t, "the glow on the left", p.RGBAAt(middle-1-side/8, middle), glow(8))
		wantColor(t, "the glow below", p.RGBAAt(middle, middle+side/8), glow(8))
		if glow(12).R <= glow(8).R || glow(8).R <= glow(5).R || glow(5).R == 0 {
			t.Errorf("at %d pixels the glow falls as %v, %v, %v", side, glow(12), glow(8), glow(5))
		}
		near = append(near, float64(glow(8).R))
	}
	wantNear(t, "the glow an eighth of the larger picture away", near[1], near[0], 0.15*near[0])
}

func TestPixelFilterMakesBlocks(t *testing.T) {
	s := everything(t)
	plain := s.Draw()
	scenetest.WantDetail(t, "without the filter", plain)
	s.Settings.Post.Pixel = 5
	blocks := s.Draw()
	for y := range s.Height {
		for x := range s.Width {
			if want := plain.RGBAAt(min(x/5*5+2, s.Width-1), min(y/5*5+2, s.Height-1)); gap(blocks.RGBAAt(x, y), want) > 2 {
				t.Fatalf("(%d, %d) is %v, and the middle of its block %v", x, y, blocks.RGBAAt(x, y), want)
			}
		}
	}
}

func TestCRTHasLinesAMaskAndDimCorners(t *testing.T) {
	s := hall(t, `"material": "grey"`, "")
	s.Settings.Post.CRT = 1
	p := s.Draw()
	if line, between, corner := p.RGBAAt(48, 27), p.RGBAAt(48, 29), p.RGBAAt(0, 0); between.R >= line.R || line.G >= line.R || corner.R >= line.R {
		t.Errorf("a red dot is %v, between lines %v, and in the corner %v", line, between, corner)
	}
	wantColor(t, "the next red dot", p.RGBAAt(51, 30), p.RGBAAt(48, 27))
}

func TestUnderwaterRipplesWithTheClock(t *testing.T) {
	s := everything(t)
	s.Settings.Post.Underwater = 1
	first := s.Draw()
	wantSame(t, "at the same time", s.Draw(), first, 0)
	s.State.Time = 1
	wantDifferent(t, "time", s.Draw(), first)
}

func TestViewsAndPickingBypassEffects(t *testing.T) {
	s := everything(t)
	s.View = renderer.View{Channel: renderer.Depth, Scale: renderer.Scale{High: 12}}
	view, values := s.Draw(), s.Values(renderer.Shaded)
	s.Settings.Post = allEffects
	wantSame(t, "the depth view", s.Draw(), view, 0)
	wantEqual(t, "values and owners being as without effects", slices.Equal(s.Values(renderer.Shaded), values), true)
}

func TestEffectsWorkAtAnySize(t *testing.T) {
	s := hall(t, `"material": "grey"`, "")
	s.Settings.Post = allEffects
	s.Settings.Post.CRT = 0
	want := s.Draw().RGBAAt(40, 20)
	if max(want.R, want.G, want.B) == 0 {
		t.Fatal("with all effects a grey room is black")
	}
	for _, size := range [][2]int{{1, 1}, {2, 301}, {37, 3}, {203, 101}} {
		s.Width, s.Height = size[0], size[1]
		wantColor(t, fmt.Sprint("the last pixel of ", size), s.Draw().RGBAAt(s.Width-1, s.Height-1), want)
	}
}
