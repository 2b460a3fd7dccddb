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

// yard is under a sky at 3 m whose red follows the compass smoothly, and is cut into cells by its posts.
func yard(t *testing.T) *scenetest.Scene {
	sky := scenetest.PNG(64, 32, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(150 + 80*math.Sin(2*math.Pi*(float64(x)+0.5)/64)), uint8(8 * y), 200, 255}
	})
	return scenetest.New(t, `{"materials": {"sky": {"albedo": "sky.png"}, "green": {"color": "#0f0"}},
		"rooms": [{"id": "yard", "polygon": BOX(-20,-20,20,20), "floor": 0, "ceiling": 3, "ceilingMaterial": "sky"}],
		"solids": [{"polygon": [[4,-2], [4.4,-1.8], [4.1,-1.5]], "bottom": 0, "top": 0.1},
			{"polygon": [[7,3], [7.5,2.6], [7.4,3.3]], "bottom": 0, "top": 0.1}]}`, scenetest.Files{"sky.png": sky})
}

func TestSkyDependsOnDirectionAlone(t *testing.T) {
	s := yard(t)
	s.Camera = world.Camera{H: 1.6, Yaw: 30, Pitch: 50, FOV: 90}
	want := s.Draw()
	s.Camera.X, s.Camera.Y, s.Camera.H = -9, 4, 2.5
	s.AddLight(at(-8, 5, 2.9), 20)
	setRoom(s, "yard", world.LightSpec{Level: new(0.1)}, world.FogSpec{Density: new(1.0)})
	wantSame(t, "after moving, and changing light and fog", s.Draw(), want, 1)
	wantNear(t, "the sky's depth", s.ValueAt(renderer.Depth, at(-9, 4, 9)).RGB[0], -1, 0)
}

func TestSkyHasNoSeam(t *testing.T) {
	s := yard(t)
	for yaw := 0.0; yaw < 360; yaw += 45 {
		s.Camera = world.Camera{H: 1.6, Yaw: yaw, Pitch: 25, FOV: 60}
		p := s.Draw()
		wantNear(t, fmt.Sprint("red at ", yaw), float64(p.RGBAAt(s.Width/2, 10).R), 150+80*math.Sin(world.Radians(yaw)), 2)
		for x := 1; x < s.Width; x++ {
			if step := gap(p.RGBAAt(x, 10), p.RGBAAt(x-1, 10)); step > 2 {
				t.Errorf("at yaw %g the sky jumps by %d in column %d", yaw, step, x)
			}
		}
	}
	smooth := s.Draw()
	changeMaterial(s, "sky", func(m *world.Material) { m.Nearest = true })
	wantDifferent(t, "the nearest filter", s.Draw(), smooth)
}

func TestSkyNeverCutsASprite(t *testing.T) {
	s := yard(t)
	s.Camera = world.Camera{X: -2, H: 1.6, Yaw: 90, Pitch: 15, FOV: 110}
	lens := s.Camera.Lens(s.Width, s.Height)
	sprite := s.AddSprite("green", at(8, 0, 0))
	sprite.Size = world.Vec2{X: 6, Y: 2.5}
	for _, sprite.At.H = range []float64{0.3, 2, 5} {
		picture, owners := s.Draw(), s.Values(renderer.Depth)
		for n, v := range owners {
			ray := lens.Ray(float64(n%s.Width)+0.5, float64(n/s.Width)+0.5)
			p := lens.Eye.Add(ray.Scale(10 / ray.X)).Sub(sprite.At)
			outside := max(math.Abs(p.Y)-3, math.Abs(p.H-1.25)-1.25)
			shown, picked := picture.RGBAAt(n%s.Width, n/s.Width) == green, v.Owner().Sprite == 0
			if shown != picked || math.Abs(outside) > 0.01 && shown != (outside < 0) {
				t.Fatalf("%v from a sprite at height %g: shown %v, picked %v", p, sprite.At.H, shown, picked)
			}
		}
	}
}
