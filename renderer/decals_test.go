package renderer_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/world"
)

func TestDecalRidesOnADoor(t *testing.T) {
	s := twoRooms(t)
	s.Settings.Lighting.Mode = "unlit"
	s.Aim(at(1, 0, 1), at(4, 0, 1))
	s.AddDecal("red", at(4, 0.8, 0.3), 1)
	for _, position := range []float64{0, 0.25, 0.8, 1} {
		s.State.Move(0, position, 0)
		picture, count := s.Draw(), 0
		for n, v := range s.Values(renderer.Depth) {
			// It overhangs the door's side and its foot, and goes into the lintel with it.
			p := pointOf(s, n, v)
			outside := max(math.Abs(p.Y-0.65)-0.35, math.Abs(p.H-0.4-3*position)-0.4, p.H-3, 100*math.Abs(p.X-4)-0.1)
			marked := picture.RGBAAt(n%s.Width, n/s.Width) == red
			if marked {
				count++
			}
			if math.Abs(outside) > 0.005 && marked != (outside < 0) {
				t.Fatalf("with the door at %g, %v is marked: %v", position, p, marked)
			}
		}
		if position < 0.5 && count == 0 {
			t.Errorf("with the door at %g the decal does not show", position)
		}
	}
}

func TestDecalDoesNotFlickerOnApproach(t *testing.T) {
	s := scene(t, `"rooms": [{"id": "a", "polygon": [[0,0], [90,7], [90,12], [0,5]], "floor": 0, "ceiling": 4, `+bright+`}],
		"solids": [{"polygon": [[81,9], [82,9], [81.5,10]], "bottom": 0, "top": 0.2}]`)
	mark := at(81, 6.3, 2)
	s.Aim(at(81, 8, 2), mark)
	s.AddDecal("red", mark, 3)
	for frame := range 100 {
		s.Aim(at(1+0.8*float64(frame), 3+0.055*float64(frame), 1.7), mark)
		s.Camera.FOV = 100 / mark.Sub(s.Eye()).Len()
		picture := s.Draw()
		covered := 0
		for n, v := range s.Values(renderer.Depth) {
			d := pointOf(s, n, v).Sub(mark)
			if d.Len() >= 1.4 {
				continue
			}
			covered++
			if picture.RGBAAt(n%s.Width, n/s.Width) != red {
				t.Fatalf("frame %d has a hole at %v from the middle", frame, d)
			}
		}
		if covered == 0 {
			t.Fatalf("frame %d shows nothing where the decal is", frame)
		}
	}
}

func TestNewerDecalsCoverOlderAndOutliveThem(t *testing.T) {
	s := hall(t, sooty, "")
	s.Aim(at(6, 0, 3), at(12, 0, 3))
	owners := s.Values(renderer.Depth)
	s.AddDecal("red", at(12, 0, 3), 2)
	s.AddDecal("blueGlass", at(12, 0, 3), 1)
	wantColor(t, "both decals", s.ColorAt(at(12, 0, 3)), encode(0.5, 0, 0.5))
	for len(s.State.Decals) < world.MaxDecals {
		s.AddDecal("green", at(12, 3, 1), 0.2)
	}
	for i, want := range [][3]float64{{0.5, 0, 0.5}, {0, 0, 0.5}, {0, 0, 0}} {
		wantColor(t, fmt.Sprint(i, " past the pool's size"), s.ColorAt(at(12, 0, 3)), encode(want[0], want[1], want[2]))
		s.AddDecal("green", at(12, 3, 1), 0.2)
	}
	wantEqual(t, "the pool's size", len(s.State.Decals), world.MaxDecals)
	wantEqual(t, "depth and owner being as without decals", slices.Equal(owners, s.Values(renderer.Depth)), true)
}

func TestDecalIsLitShadowedAndFoggedLikeItsSurface(t *testing.T) {
	s := hall(t, `"material": "grey", "light": 0.3, "fog": {"color": "#024", "density": 0.1}`, lowWall)
	s.Settings.Lighting.OrientationContrast = true
	s.AddLight(at(0, 0, 3), 16)
	s.Aim(at(5, -2, 3), at(3, 2, 0))
	want := s.Draw()
	s.AddDecal("grey", at(3.6, 0, 0), 3)
	s.AddDecal("grey", at(3, 4, 1), 3).Angle = 30
	wantSame(t, "decals of the surfaces' own colour", s.Draw(), want, 1)
	s.State.Decals[1].Tint = world.Color{R: 255}
	wantDifferent(t, "a tint", s.Draw(), want)
}

func TestDecalTurnsCounterClockwise(t *testing.T) {
	s := hall(t, sooty, "")
	s.Aim(at(6, 0, 3), at(12, 0, 3))
	d := s.AddDecal("half", at(12, 0, 3), 2)
	for angle, side := range map[float64]world.Vec3{0: at(0, -0.5, 0), 90: at(0, 0, 0.5)} {
		d.Angle = angle
		wantColor(t, "the white half", s.ColorAt(at(12, 0, 3).Add(side)), white)
		wantColor(t, "the hole", s.ColorAt(at(12, 0, 3).Sub(side)), black)
	}
}
