package renderer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
	"re2dlab/world/sample"
)

// shadowOn returns the share of the lights that shadows leave on a point.
func shadowOn(s *scenetest.Scene, p world.Vec3) float64 {
	return float64(s.ValueAt(renderer.Shadow, p).RGB[0])
}

func TestSoftEdgeStartsSharpAndWidensByACentimetreAMetre(t *testing.T) {
	s := hall(t, dark, `"walls": [{"from": [2,-4], "to": [2,0], "bottom": 0, "top": 6}]`)
	s.AddLight(at(0, 0, 0.1), 30)
	s.Aim(at(6, 2, 5), at(6, 0, 0))
	for _, behind := range []float64{0.5, 2, 8} {
		width := 0.01 * behind
		for _, share := range []float64{-0.1, 0.25, 0.75, 1.1} {
			what := fmt.Sprintf("the light %g m behind the edge and %g widths beside it", behind, share)
			p := at(2+behind, share*width, 0)
			s.Settings.Lighting.Shadows = renderer.QualityShadows
			wantNear(t, what, shadowOn(s, p), min(max(share, 0), 1), 0.02)
			s.Settings.Lighting.Shadows = renderer.FastShadows
			wantNear(t, what+", with hard edges", shadowOn(s, p), max(math.Copysign(1, share), 0), 0)
		}
	}
}

func TestNoLightPassesTheJointsOfAThinWall(t *testing.T) {
	s := hall(t, dark, `"walls": [
		{"from": [2,-4], "to": [2.3,-1], "bottom": 0, "top": 6}, {"from": [2.3,-1], "to": [1.9,0.7], "bottom": 0, "top": 2.5},
		{"from": [2.3,-1], "to": [1.9,0.7], "bottom": 2.5, "top": 6}, {"from": [1.9,0.7], "to": [2,4], "bottom": 0, "top": 6}],
		"solids": [{"polygon": BOX(-2,-4,-1,-3), "bottom": 0, "top": 1}]`)
	l := s.AddLight(at(0, 0, 0), 40)
	l.Intensity = 1000
	s.Width, s.Height = 320, 180
	for _, l.At = range []world.Vec3{at(0, 0, 2.5), at(1.8, 0.7, 0.01), at(-1, -3, 1), at(2.2, -1, 5.99)} {
		for _, target := range []world.Vec3{at(2, 0, 2), at(12, 0, 2)} {
			s.Aim(at(7, 0.3, 2), target)
			eachQuality(t, s, renderer.FastShadows, func(t *testing.T) {
				picture := s.Draw()
				for i := 0; i < len(picture.Pix); i += 4 {
					if picture.Pix[i] != 0 {
						t.Fatalf("with the light at %v, pixel %d is lit", l.At, i/4)
					}
				}
			})
		}
	}
}

func TestLightOnACornerDoesNotShineThroughIt(t *testing.T) {
	s := hall(t, dark, `"solids": [{"polygon": BOX(2,-1,4,1), "bottom": 0, "top": 6}]`)
	l := s.AddLight(at(0, 0, 0), 12)
	for _, corner := range []world.Vec3{at(2, -1, 1), at(4, -1, 1), at(4, 1, 1), at(2, 1, 1)} {
		l.At = corner
		beyond := corner.Lerp(at(3, 0, 1), 3).XY().At(0)
		s.Aim(beyond.Add(at(0.1, 0, 2)), beyond)
		wantLit(t, s, beyond, false)
	}
}

func TestEveryOneOfManyLampsLightsItsPoolAndCastsItsShadow(t *testing.T) {
	s := scene(t, `"rooms": [{"id": "yard", "polygon": BOX(0,0,64,64), "floor": 0, "ceiling": 80, `+dark+`}],
		"walls": [{"from": [0,63.7], "to": [64,63.7], "bottom": 0, "top": 1}]`)
	for i := range world.MaxLights {
		s.AddLight(at(float64(i%64)+0.5, float64(i/64)+0.5, 0.2), 0.5)
	}
	s.Width, s.Height = 640, 640
	s.Camera = world.Camera{X: 32, Y: 32, H: 64, Pitch: -90, FOV: 2 * math.Atan(0.5) * 180 / math.Pi}
	picture := s.Draw()
	wantEqual(t, "the lights with shadows", s.ShadowedLights, world.MaxLights)
	wantEqual(t, "the lights dropped", len(s.Work.Dropped), 0)
	for i := range world.MaxLights {
		if picture.RGBAAt(i%64*10+5, i/64*10+5).R < 128 {
			t.Fatalf("pool %d is dark", i)
		}
	}
	s.Aim(at(9.5, 63.9, 3), at(9.5, 63.8, 0))
	wantLit(t, s, at(9.5, 63.8, 0), false)
}

// chapel is a dark room with a window from 1 to 2 m up, which looks west onto a yard under sky.
func chapel(t *testing.T) *scenetest.Scene {
	return scene(t, `"rooms": [
		{"id": "yard", "polygon": BOX(-8,-4,-0.5,4), "floor": 0, "ceiling": 3, "ceilingMaterial": "sky", `+dark+`},
		{"id": "window", "polygon": BOX(-0.5,-1,0,1), "floor": 1, "ceiling": 2, `+dark+`},
		{"id": "nave", "polygon": BOX(0,-4,8,4), "floor": 0, "ceiling": 4, `+dark+`}]`)
}

func TestSunComesThroughSkyAndAWindow(t *testing.T) {
	s := chapel(t)
	sun := s.AddSun(90, -45)
	s.Aim(at(3, 0.2, 3.9), at(1, 0, 0))
	eachQuality(t, s, renderer.FastShadows, func(t *testing.T) {
		for x, lit := range map[float64]bool{0.95: false, 1.05: true, 1.45: true, 1.55: false, 6: false} {
			wantLit(t, s, at(x, 0, 0), lit)
		}
		wantLit(t, s, at(1.2, 1.05, 0), false)
		wantNear(t, "the sun on the floor", lightOn(t, s, at(1.2, 0, 0)), 0.25+0.75*math.Sqrt(0.5), 1e-4)
	})
	s.Aim(at(-3, 0.2, 2.5), at(-6, 0, 0))
	wantLit(t, s, at(-5.1, 0, 0), false) // the yard's own wall is 3 m high
	wantLit(t, s, at(-4.9, 0, 0), true)

	sun.Shadow = false
	wantLit(t, s, at(-7, 0, 0), true)
	s.Aim(at(3, 0.2, 3.9), at(1, 0, 0))
	wantLit(t, s, at(1.2, 0, 0), false)
}

func TestSpotIsFullInItsCoreAndSoftOverItsOuterFifth(t *testing.T) {
	s := hall(t, dark, "")
	l := s.AddLight(at(5, 0, 2), 20)
	s.Aim(at(5, 0.1, 5), at(5, 0, 0))
	for degrees, want := range map[float64]float64{0: 1, 39.5: 1, 45: 0.53, 50.5: 0, 70: 0} {
		p := at(5+2*math.Tan(world.Radians(degrees)), 0, 0)
		l.Cone, l.Pitch = 0, -90
		whole := lightOn(t, s, p)
		l.Cone = 100
		wantNear(t, fmt.Sprint("the share at ", degrees, " degrees"), lightOn(t, s, p)/whole, want, 0.01)
	}
}

func TestSharingListsInAQuadChangesNoPixel(t *testing.T) {
	s, random := everything(t), rand.New(rand.NewPCG(5, 0))
	s.Renderer = renderer.New(scenetest.Device(t))
	defer s.Close()
	if !s.ShareLights(scenetest.Device(t), true) {
		t.Skip("this device does not share lists")
	}
	scenetest.ScatterLights(s.State, random, 20)
	s.Width, s.Height = 161, 91
	for range 12 {
		s.Camera, _ = sample.Pose(s.State, random)
		s.ShareLights(scenetest.Device(t), true)
		shared := s.Draw()
		s.ShareLights(scenetest.Device(t), false)
		wantSameOrBlank(t, fmt.Sprint("from ", s.Camera), shared, s.Draw(), 1)
	}
}
