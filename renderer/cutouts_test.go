package renderer_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// shadedArea returns the square metres of the floor, seen from below 2 m, that shadows darken, each by its depth.
func shadedArea(s *scenetest.Scene) (area float64) {
	const height = 1.9
	s.Width, s.Height = 200, 200
	s.Camera = world.Camera{X: 5, H: height, Pitch: -90, FOV: 120}
	side := 2 * height * math.Tan(math.Pi/3) / 200
	for _, v := range s.Values(renderer.Shadow) {
		if v.Owner().Sprite == world.None && v.RGB[0] >= 0 {
			area += float64(1-v.RGB[0]) * side * side
		}
	}
	return area
}

func TestGrateThrowsItsPicture(t *testing.T) {
	s := hall(t, dark, `"walls": [{"from": [2,-4], "to": [2,4], "bottom": 0, "top": 3, "material": "half"}]`)
	s.AddLight(at(0, 0, 1), 16)
	s.Aim(at(6, 0, 5), at(4, 0, 0))
	// The eye beside the light sees through the same holes.
	behind := *s
	behind.Aim(at(0, 0, 1), at(2, 0, 0))
	lit := 0
	for y := -3.5; y < 4; y++ {
		p := at(4, y, 0)
		through := s.State.World.Surfaces[behind.ValueAt(renderer.Depth, p).Owner().Surface].Kind == world.Floor
		wantLit(t, s, p, through)
		if through {
			lit++
		}
	}
	wantEqual(t, "the lit points of 8", lit, 4)

	solid := at(4, 0.5, 0)
	if lightOn(t, s, solid) > 0 {
		solid.Y++
	}
	s.Settings.Lighting.CutoutShadows = false
	wantLit(t, s, solid, true)
	s.Settings.Lighting.CutoutShadows = true
	changeMaterial(s, "half", func(m *world.Material) { m.NoShadow = true })
	wantLit(t, s, solid, true)
}

func TestSpriteShadowStartsAtItsFeetAndFollowsItsPicture(t *testing.T) {
	s := hall(t, dark, "")
	s.AddLight(at(0, 0, 2), 20)
	p := s.AddSprite("half", at(4, 0, 0))
	s.Aim(at(6, 0, 5), at(6, 0, 0))
	// Seen from the light, the solid right half is to the south.
	for _, x := range []float64{4.05, 6, 7.7} {
		wantLit(t, s, at(x, -0.25, 0), false)
		wantLit(t, s, at(x, 0.25, 0), true)
	}
	s.Aim(at(3, 0, 5), at(3, 0, 0))
	wantLit(t, s, at(3.9, -0.25, 0), true)
	s.Aim(at(6, 0, 5), at(6, 0, 0))
	wantLit(t, s, at(8.3, -0.25, 0), true)
	p.FlipX = true
	wantLit(t, s, at(6, -0.25, 0), true)
	wantLit(t, s, at(6, 0.25, 0), false)
	p.Opacity = 0.5
	wantNear(t, "the light behind a sprite that is half gone", shadowOn(s, at(6, 0.25, 0)), 0.5, 0.01)
	p.NoShadow = true
	wantNear(t, "the light behind a sprite that casts no shadow", shadowOn(s, at(6, 0.25, 0)), 1, 0)
}

func TestSpriteShadowNeverThinsToALineNorFallsOnItself(t *testing.T) {
	for _, kind := range []string{"billboard", "figure"} {
		s := hall(t, dark, "")
		if kind == "figure" {
			addBall(t, s, at(5, 0, 2))
		} else {
			s.AddSprite("white", at(5, 0, 2))
		}
		l := s.AddLight(at(0, 0, 0), 30)
		for _, l.At = range []world.Vec3{at(2, 0, 5.5), at(5, 3, 5.5), at(8, -3, 5.5), at(5, 0, 5), at(5.3, 0.1, 5)} {
			if area := shadedArea(s); area < 2 {
				t.Errorf("a %s lit from %v shades %.2f m²", kind, l.At, area)
			}
			s.Aim(at(2, -1, 3.5), at(5, 0, 2.5))
			for _, v := range s.Values(renderer.Shadow) {
				if v.Owner().Sprite == 0 && v.RGB[0] != 1 {
					t.Fatalf("a %s lit from %v has a pixel with %g of the light", kind, l.At, v.RGB[0])
				}
			}
		}
	}
}

func TestSpriteShadesAnother(t *testing.T) {
	s := hall(t, dark, "")
	s.AddLight(at(0, 0, 0.5), 20)
	s.AddSprite("white", at(3, 0, 0))
	s.AddSprite("white", at(6, 0, 0))
	s.Aim(at(4, 0, 1.5), at(6, 0, 0.5))
	wantLit(t, s, at(6, 0, 0.5), false)
}

func TestSpriteShadowFadesAndNeverPops(t *testing.T) {
	s := hall(t, dark, "")
	s.AddSprite("white", at(5, 0, 0))
	s.AddLight(at(3, 0, 1), 8)
	s.AddLight(at(5, 3, 1), 8).Intensity = 0
	s.View.Light = s.State.Lights[0].Key
	s.Aim(at(5.2, 0, 5), at(5.2, 0, 0))
	for name, change := range map[string]func(lights []world.Light, share float64){
		"shrinks":           func(l []world.Light, share float64) { l[0].Radius = 2.25 + share*share*share },
		"comes near":        func(l []world.Light, share float64) { l[0].At = at(4.6-share, 0, 0.5) },
		"has a bright twin": func(l []world.Light, share float64) { l[0].Intensity, l[1].Intensity = 0.2, 1.6*(1-share) },
	} {
		before, least, most, last := s.State.Clone(), 1.0, 0.0, -1.0
		for step := range 101 {
			change(s.State.Lights, float64(step)/100)
			left := shadowOn(s, at(5.02, 0, 0))
			if last >= 0 && math.Abs(left-last) > 0.1 {
				t.Errorf("as the light %s, its share jumps from %.2f to %.2f", name, last, left)
			}
			least, most, last = min(least, left), max(most, left), left
		}
		if least > 0 || most < 0.1 {
			t.Errorf("as the light %s, its share stays between %.2f and %.2f", name, least, most)
		}
		s.State = before
	}
}

func TestBillboardTakesItsNormalMapAndIsDarkerFromBehind(t *testing.T) {
	tilted := scenetest.PNG(2, 1, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(38 + 180*x), 128, 218, 255} })
	s := scenetest.New(t, `{"materials": {"white": {}, "ridge": {"normal": "n.png", "filter": "nearest"}},
		"rooms": [{"id": "a", "polygon": BOX(-9,-9,9,9), "floor": 0, "ceiling": 4, "light": 0}]}`, scenetest.Files{"n.png": tilted})
	p, l := s.AddSprite("white", at(0, 0, 0)), s.AddLight(at(0, 0, 0), 1000)
	s.Aim(at(0, -3, 0.5), at(0, 0, 0.5))
	for place, want := range map[world.Vec3]float64{at(0, -4, 0.5): 1, at(4, 0, 0.5): 0.65, at(0, 4, 0.5): 0.3} {
		l.At = place
		wantNear(t, fmt.Sprint("the light from ", place), lightOn(t, s, at(0, 0, 0.5)), want, 0.001)
	}
	p.Material, l.At = s.State.Material("ridge"), at(8, 0, 0.5)
	if left, right := lightOn(t, s, at(-0.25, 0, 0.5)), lightOn(t, s, at(0.25, 0, 0.5)); right < left+0.4 {
		t.Errorf("lit from the right, the left half takes %.2f and the right %.2f", left, right)
	}
}
