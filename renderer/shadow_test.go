package renderer_test

import (
	"fmt"
	"math"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

// wantFloorLit looks at the floor along y = 0 from x = 2 on. Light and dark must take turns at the
// given edges, starting dark, to within half a degree as seen from the light.
func wantFloorLit(t *testing.T, s *scenetest.Scene, edges ...float64) {
	t.Helper()
	s.Aim(at(5, 0.3, 5.9), at(5, 0, 0))
	light := s.State.Lights[0].At
	wantLit(t, s, at(2.002, 0, 0), false)
	for i, x := range edges {
		angle := math.Atan2(x-light.X, light.H)
		wantLit(t, s, at(light.X+light.H*math.Tan(angle-world.Radians(0.5)), 0, 0), i%2 == 1)
		wantLit(t, s, at(light.X+light.H*math.Tan(angle+world.Radians(0.5)), 0, 0), i%2 == 0)
	}
}

const lowWall = `"walls": [{"from": [2,-4], "to": [2,4], "bottom": 0, "top": 1}]`

func TestWallBlocksLightAtMatchingHeight(t *testing.T) {
	s := hall(t, dark, lowWall)
	l := s.AddLight(at(0, 0, 3), 16)
	eachQuality(t, s, renderer.FastShadows, func(t *testing.T) {
		l.At.H = 3
		wantFloorLit(t, s, 3)
		l.At.H = 5
		wantFloorLit(t, s, 2.5)
		l.At.H = 0.5
		wantLit(t, s, at(9, 0, 0), false)
		wantLit(t, s, at(12, 0, 0.5), false)
	})
}

func TestWallDoesNotBlockUnrelatedHeightSpan(t *testing.T) {
	s := hall(t, dark, lowWall+`, "solids": [{"polygon": BOX(-2,-4,12,4), "bottom": 2, "top": 2.5, "material": "white"}]`)
	s.AddLight(at(0, 0, 3), 16)
	s.Aim(at(6, 0, 5), at(4, 0, 2.5))
	s.Settings.Lighting.Shadows = renderer.NoShadows
	want := s.Draw()
	eachQuality(t, s, renderer.FastShadows, func(t *testing.T) {
		wantLit(t, s, at(2.5, 0, 2.5), true)
		wantSame(t, "the storey above the wall", s.Draw(), want, 0)
	})
}

func TestWindowThrowsAPatch(t *testing.T) {
	s := hall(t, dark, `"walls": [{"from": [2,-4], "to": [2,4], "bottom": 0, "top": 1}, {"from": [2,-4], "to": [2,4], "bottom": 2, "top": 6}]`)
	s.AddLight(at(0, 0, 3), 16)
	eachQuality(t, s, renderer.FastShadows, func(t *testing.T) { wantFloorLit(t, s, 3, 6) })
}

func TestSlopeCastsAShadow(t *testing.T) {
	s := hall(t, dark, `"solids": [{"polygon": BOX(0.5,-4,2,4), "bottom": 0, "top": {"a": 1, "b": 0, "c": -0.5}}]`)
	s.AddLight(at(0, 0, 3), 16)
	eachQuality(t, s, renderer.FastShadows, func(t *testing.T) { wantFloorLit(t, s, 4) })
}

func TestRisingDoorLengthensTheLitPatch(t *testing.T) {
	s := twoRooms(t)
	s.AddLight(at(1, 0, 3), 16)
	s.Aim(at(8, 0.3, 3.9), at(8, 0, 0))
	for _, position := range []float64{0.2, 0.4, 0.6} {
		s.State.Move(0, position, 0)
		end := 1 + 3/(1-position) // past the door's near lower edge
		wantLit(t, s, at(end*0.97, 0, 0), true)
		wantLit(t, s, at(end*1.03, 0, 0), false)
	}
}

func TestLampUnderABridgeLeavesItsDeckDark(t *testing.T) {
	s := hall(t, dark, `"solids": [{"polygon": BOX(4,-4,6,4), "bottom": 2, "top": 2.2, "material": "white"}]`)
	s.AddLight(at(5, 0, 1), 10)
	s.AddSprite("white", at(5, 2, 2.2))
	s.Aim(at(5, -2, 4), at(5, 0, 2.2))
	eachQuality(t, s, renderer.NoShadows, func(t *testing.T) {
		wantLit(t, s, at(5, 0, 2.2), false)
		wantLit(t, s, at(5, 2, 2.7), s.Settings.Lighting.Shadows == renderer.NoShadows)
		wantLit(t, s, at(11, 0, 0), true)
	})
}

// In a convex room nothing hides anything, so any shadow is acne.
func TestNoAcne(t *testing.T) {
	s := scene(t, `"rooms": [{"id": "a", "polygon": [[0,0], [31,-3], [37,11], [9,17]], "floor": {"a": 0.07, "b": -0.04, "c": 0},
		"ceiling": {"a": -0.03, "b": 0.1, "c": 6}, `+dark+`}]`)
	l := s.AddLight(at(0, 0, 0), 0)
	s.Aim(at(2, 1.5, 2), at(30, 8, 3))
	l.Intensity = 4
	for i, place := range []world.Vec3{at(18, 6, 3), at(10, 5, 0.53), at(30.5, -2.8, 4)} {
		l.At, l.Radius = place, []float64{40, 200, 25}[i]
		s.Settings.Lighting.Shadows = renderer.NoShadows
		want := s.Draw()
		eachQuality(t, s, renderer.FastShadows, func(t *testing.T) { wantSame(t, fmt.Sprint("a light at ", place), s.Draw(), want, 0) })
	}
}

func TestNoGapAtAWallsFoot(t *testing.T) {
	s := hall(t, dark, `"walls": [{"from": [8,-4], "to": [9,4], "bottom": 0, "top": 2}]`)
	l := s.AddLight(at(0, 0, 0), 30)
	s.Camera.FOV = 60
	for _, l.At = range []world.Vec3{at(-1, 1, 0.3), at(7, -1, 5), at(0, 3, 3)} {
		eachQuality(t, s, renderer.FastShadows, func(t *testing.T) {
			for side, eye := range []world.Vec3{at(8.3, 0, 0.1), at(8.7, 0, 0.1)} {
				s.Aim(eye, at(8.5, 0, 0))
				depths, wrong := s.Values(renderer.Depth), 0
				for n, v := range s.Values(renderer.Shadow) {
					if p := pointOf(s, n, depths[n]); max(v.RGB[0], 0) != float32(1-side) && math.Abs(p.X-8.5-p.Y/8) > 1e-4 {
						wrong++
					}
				}
				wantEqual(t, fmt.Sprintf("the wrong pixels from %v with the light at %v", eye, l.At), wrong, 0)
			}
		})
	}
}

func TestSixteenLightsEachCastTheirOwnShadow(t *testing.T) {
	s := hall(t, dark, `"solids": [{"polygon": BOX(4.8,-0.2,5.2,0.2), "bottom": 0, "top": 1}]`)
	around := func(i int, radius, h float64) world.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 16)
		return at(5+radius*cos, radius*sin, h)
	}
	for i := range 16 {
		s.AddLight(around(i, 3, 1.5), 7).Intensity = 0.1
	}
	s.Aim(at(5, 0, 5.9), at(5, 0, 0))
	s.Draw()
	wantEqual(t, "shadowed_lights", s.ShadowedLights, 16)
	wantEqual(t, "the lights dropped", len(s.Work.Dropped), 0)
	for i := range 16 {
		p := around(i, -2.5, 0)
		lightOn(t, s, p)
		v := s.ValueAt(renderer.Shadow, p)
		for n, u := range s.InspectionAt(p).Lights {
			some, _ := v.Arrival(n)
			wantEqual(t, fmt.Sprintf("light %d opposite light %d", u.Index, i), some, u.Index != i)
		}
	}
}

func TestDoorTouchesOnlyWhatIsNear(t *testing.T) {
	s := scene(t, `"rooms": [
		{"id": "long", "polygon": BOX(0,0,40,4), "floor": 0, "ceiling": 4},
		{"id": "gate", "polygon": BOX(36,4,38,4.25), "floor": 0, "ceiling": 3},
		{"id": "closet", "polygon": BOX(35,4.25,39,8), "floor": 0, "ceiling": 3}],
		"solids": [{"polygon": BOX(5,0,6,1), "bottom": 0, "top": 1}, {"polygon": BOX(12,3,13,4), "bottom": 0, "top": 2},
			{"polygon": BOX(20,0,21,1), "bottom": 0, "top": 3}],
		"movers": [{"id": "door", "kind": "door", "room": "gate"}],
		"lights": [{"x": 8, "y": 2, "h": 3, "radius": 5}, {"x": 37, "y": 2, "h": 2, "radius": 5}, {"x": 16, "y": 2, "h": 3, "radius": 5}]`)
	s.Aim(at(1, 2, 2), at(40, 2, 2))
	work := func() [3]int {
		s.Draw()
		return [3]int{s.Work.LightsLinked, s.Work.ShadowUpdates, s.Work.SurfacesReshaped}
	}
	wantEqual(t, "the first frame's links, shadows and surfaces", work(), [3]int{3, 3, 0})
	wantEqual(t, "a still frame's", work(), [3]int{})
	s.State.Move(0, 0.5, 0)
	moved := work()
	wantEqual(t, "the links and shadows after the door", [2]int(moved[:]), [2]int{1, 1})
	w := s.State.World
	if moved[2] == 0 || moved[2] > len(w.Reshaped(0)) {
		t.Errorf("%d surfaces were reshaped, want some of the door's %d", moved[2], len(w.Reshaped(0)))
	}
	for _, id := range w.Reshaped(0) {
		if !w.SurfaceBounds(id).Within(at(37, 4.1, 1.5), 3) {
			t.Errorf("the door reshapes surface %d, which is in %v", id, *w.SurfaceBounds(id))
		}
	}
	s.Camera.X++
	s.State.Lights[0].Color, s.State.Lights[0].Intensity = world.Color{R: 255}, 2
	wantEqual(t, "the work after moving the camera and colouring a light", work(), [3]int{})
}
