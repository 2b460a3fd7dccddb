package dissect

import (
	"math"
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

func hall(t *testing.T) *scenetest.Scene {
	t.Helper()
	s := scenetest.New(t, `{"materials": {"white": {}},
		"rooms": [{"id": "a", "polygon": BOX(-9,-9,9,4), "floor": 0, "ceiling": 4, "material": "white"}]}`)
	s.Aim(scenetest.V(0, -4, 2), scenetest.V(0, 4, 2))
	return s
}

func TestThePassesHaveAllOfTheFramesDraws(t *testing.T) {
	s := hall(t)
	s.Settings.Post.Bloom = 1
	s.Settings.Post.Antialias = true
	before := s.Draw()
	found, err := Measure(s.Renderer, s.Frame, Options{Rounds: 1})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	draws, triangles := 0, 0
	for _, p := range found.Passes {
		names = append(names, p.Name)
		draws += p.Draws
		triangles += p.Triangles
	}
	if !slices.Equal(names, []string{Upload, "scene", "antialias", "bloom", "post"}) {
		t.Errorf("the passes are %q", names)
	}
	if draws != s.DrawCalls || triangles != s.InternalTriangles {
		t.Errorf("they have %d draws and %d triangles, and the frame %+v", draws, triangles, s.Counters)
	}
	if !slices.Equal(s.Draw().Pix, before.Pix) {
		t.Error("measuring has changed the next picture")
	}
}

func TestEachLightHasThePixelsThatItLightsAlone(t *testing.T) {
	s := hall(t)
	const count = MostTimedLights + 3
	for i := range count {
		s.AddLight(scenetest.V(float64(i%7-3), 3.5, 0.5+0.7*float64(i/7)), 0.9+0.05*float64(i))
	}
	found, err := Measure(s.Renderer, s.Frame, Options{Rounds: 1})
	if err != nil || len(found.Lights) != count {
		t.Fatalf("got %+v and %v", found, err)
	}
	for place, l := range found.Lights {
		s.View.Light = s.State.Lights[l.index].Key
		want := 0
		for _, v := range s.Values(renderer.Shadow) {
			if v.RGB[0] > 0 {
				want++
			}
		}
		if l.Pixels != want || want == 0 || l.Timed != (place < MostTimedLights) {
			t.Errorf("light %d is %+v, want %d pixels", place, l, want)
		}
	}
}

func TestATimingIsNotSwayedByAStall(t *testing.T) {
	got := timingOf([]float64{3, 1, 900, 2, 4})
	if got.GPUMS != 3 || math.Abs(got.ErrorMS-1.58*2/math.Sqrt(5)) > 1e-9 {
		t.Errorf("got %+v", got)
	}
}
