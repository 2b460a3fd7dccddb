package renderer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestLightOutsideRadiusIsRejected(t *testing.T) {
	s := hall(t, dark, "")
	s.Aim(at(5, 0, 3), at(5, 1, 0))
	l := s.AddLight(at(5, 0, 2), 1.9)
	for _, l.Radius = range []float64{1.9, 0} {
		s.Draw()
		wantEqual(t, "the lights and pairs", [3]int{s.LightsTotal, s.LightsVisible, s.LightSurfacePairs}, [3]int{1, 0, 0})
	}
	l.Radius, l.Intensity = 2.5, 3
	wantNear(t, "the light straight below", lightOn(t, s, at(5, 0, 0)), 3*world.Falloff(2, 2.5), 1e-4)
	wantLit(t, s, at(6.45, 0, 0), true)
	wantLit(t, s, at(6.55, 0, 0), false)
}

// beyondTheDoor has a light 1 m from the shut door, and the camera on its other side.
func beyondTheDoor(t *testing.T) *scenetest.Scene {
	s := twoRooms(t)
	s.AddLight(at(3, 0, 1.5), 6)
	s.Aim(at(11, 0, 2.5), at(4, 0, 1))
	return s
}

func wantNoLight(t *testing.T, s *scenetest.Scene) {
	t.Helper()
	lit := s.Draw()
	wantEqual(t, "lights_visible", s.LightsVisible, 0)
	if slices.ContainsFunc(s.Values(renderer.Dynamic), func(v renderer.Value) bool { return v.RGB != [3]float32{} }) {
		t.Error("some light leaks")
	}
	s.Settings.Lighting.Dynamic = false
	wantSameOrBlank(t, "against no dynamic light", lit, s.Draw(), 0)
	s.Settings.Lighting.Dynamic = true
}

func TestClosedPortalRejectsLight(t *testing.T) {
	s := beyondTheDoor(t)
	s.AddSprite("white", at(5, 0, 0))
	s.Settings.NoCulling = true
	eachQuality(t, s, renderer.NoShadows, func(t *testing.T) { wantNoLight(t, s) })
}

func TestOpenPortalAllowsLight(t *testing.T) {
	s := beyondTheDoor(t)
	eachQuality(t, s, renderer.NoShadows, func(t *testing.T) {
		s.State.Move(0, 0, 0)
		wantLit(t, s, at(6, 0, 0), false)
		s.State.Move(0, 1, 0)
		wantLit(t, s, at(6, 0, 0), true)
		// The far jamb's shadow crosses x = 6 at y = 2.4.
		wantLit(t, s, at(6, 2.3, 0), true)
		wantLit(t, s, at(6, 2.5, 0), s.Settings.Lighting.Shadows == renderer.NoShadows)
	})
}

// annex is a tall dark room, and east of x = 4 another between two heights.
func annex(t *testing.T, floor, ceiling float64) *scenetest.Scene {
	s := scene(t, fmt.Sprintf(`"rooms": [{"id": "tall", "polygon": BOX(0,-3,4,3), "floor": 0, "ceiling": 9, %s},
		{"id": "annex", "polygon": BOX(4,-3,8,3), "floor": %g, "ceiling": %g, %[1]s}]`, dark, floor, ceiling))
	s.Aim(at(5, 0, floor+0.5), at(8, 0, floor+0.5))
	return s
}

func TestHeightOutsideOpeningRejectsLight(t *testing.T) {
	s := annex(t, 7, 9)
	s.AddLight(at(3, 0, 1), 5)
	eachQuality(t, s, renderer.NoShadows, func(t *testing.T) {
		wantNoLight(t, s)
		s.Aim(at(3, 0, 8), at(4, 0, 4))
		wantLit(t, s, at(4, 0, 4), true)
		wantEqual(t, "the spans that the light reaches", len(s.Inspection().Lights[0].Spans), 1)
		s.Aim(at(5, 0, 7.5), at(8, 0, 7.5))
	})
}

func TestSpanOverlapAllowsLight(t *testing.T) {
	s := annex(t, 8, 12) // they share the heights from 8 to 9
	s.AddLight(at(3, 0, 8.5), 7)
	eachQuality(t, s, renderer.NoShadows, func(t *testing.T) {
		wantNear(t, "the annex's far wall", lightOn(t, s, at(8, 0, 8.5)), world.Falloff(5, 7), 1e-4)
	})
}

func TestLightStaysOutOfSealedRooms(t *testing.T) {
	s := scene(t, `"rooms": [{"id": "lit", "polygon": BOX(0,0,4,4), "floor": 0, "ceiling": 3, `+dark+`},
		{"id": "beside", "polygon": BOX(4,0,8,4), "floor": 0, "ceiling": 3, `+dark+`},
		{"id": "above", "polygon": BOX(0,0,4,4), "floor": 3, "ceiling": 6, `+dark+`}],
		"walls": [{"from": [4,0], "to": [4,4], "bottom": 0, "top": 3}], "lights": [{"x": 3, "y": 2, "h": 2}]`)
	eachQuality(t, s, renderer.NoShadows, func(t *testing.T) {
		s.Aim(at(4.5, 2, 1.5), at(8, 2, 1.5))
		wantNoLight(t, s)
		s.Aim(at(0.5, 2, 4), at(4, 2, 5))
		wantNoLight(t, s)
	})
}

func TestLightOutOfViewLightsWhatIsInView(t *testing.T) {
	s := hall(t, dark, "")
	s.Aim(at(9, 0, 3), at(12, 0, 3))
	s.AddLight(at(7, 0, 3), 8).Color = world.Color{R: 255, B: 255}
	k := world.Falloff(5, 8)
	wantColor(t, "the wall", s.ColorAt(at(12, 0, 3)), encode(k, 0, k))
}

func TestOrderOfCreationDoesNotShow(t *testing.T) {
	s, random := hall(t, dark, ""), rand.New(rand.NewPCG(3, 0))
	s.Aim(at(-1.9, 0, 3), at(12, 0, 2))
	s.Settings.Lighting.MaxLightsPerSpan = 128
	for i := range 128 {
		l := s.AddLight(at(3+8*random.Float64(), 6*random.Float64()-3, 0.5), 2)
		l.Color, l.Intensity, l.Shadow = world.Color{R: uint8(2 * i), G: uint8(random.IntN(256)), B: 90}, 0.2, false
	}
	for _, s.Settings.Lighting.MaxLights = range []int{128, 50} {
		want := s.Draw()
		wantEqual(t, "lights_visible", s.LightsVisible, s.Settings.Lighting.MaxLights)
		wantEqual(t, "the lights dropped", len(s.Work.Dropped), 128-s.Settings.Lighting.MaxLights)
		lights := s.State.Lights
		random.Shuffle(len(lights), func(i, j int) { lights[i], lights[j] = lights[j], lights[i] })
		for i := range lights {
			lights[i].Key = s.State.NewKey()
		}
		wantSame(t, "in another order", s.Draw(), want, 0)
	}
}

func TestBudgetsDropTheLeastImportantAndSaySo(t *testing.T) {
	s := hall(t, dark, `"lights": [{"id": "faint", "x": 2, "y": 0, "h": 1, "intensity": 0.01}, {"id": "far", "x": 11, "y": 0, "h": 1},
		{"id": "near", "x": 2, "y": 0, "h": 1}, {"id": "middle", "x": 6, "y": 0, "h": 1}]`)
	s.Aim(at(0, 0, 2), at(12, 0, 0))
	all, defaults := s.Draw(), s.Settings.Lighting
	want := func(budget *int, limit int, drops string) {
		t.Helper()
		s.Settings.Lighting = defaults
		*budget = limit
		for range 2 {
			s.Draw()
			var got []string
			for _, d := range s.Work.Dropped {
				got = append(got, d.ID+":"+d.Budget)
			}
			wantEqual(t, "what was dropped", fmt.Sprint(got), drops)
		}
	}
	set := &s.Settings.Lighting
	want(&set.MaxLights, 4, "[]")
	want(&set.MaxLights, 2, "[far:maxLights faint:maxLights]")
	wantEqual(t, "lights_visible", s.LightsVisible, 2)
	two := s.Draw()
	wantDifferent(t, "the budget", two, all)
	want(&set.MaxLightsPerSpan, 2, "[far:maxLightsPerSpan faint:maxLightsPerSpan]")
	wantSame(t, "two lights in the only span", s.Draw(), two, 0)
	want(&set.MaxShadowedLights, 1, "[middle:maxShadowedLights far:maxShadowedLights faint:maxShadowedLights]")
	wantEqual(t, "shadowed_lights", s.ShadowedLights, 1)
	wantSame(t, "an empty room with fewer shadows", s.Draw(), all, 0)
	want(&set.MaxLights, 0, "[near:maxLights middle:maxLights far:maxLights faint:maxLights]")
}

func TestLightDiesAtTheEndOfItsLife(t *testing.T) {
	s := hall(t, dark, "")
	s.Aim(at(5, 0, 3), at(6, 0, 0))
	s.AddLight(at(6, 0, 1), 4).Dies = 0.1
	for step := range 9 {
		wantLit(t, s, at(6, 0, 0), step <= 6)
		s.State.Advance(1.0 / 60)
	}
}

func TestFlickerIsSeededAndRelinksNothing(t *testing.T) {
	s := hall(t, dark, "")
	s.Aim(at(5, 0, 3), at(6, 0, 0))
	l := s.AddLight(at(6, 0, 1), 4)
	run := func(seed int) (shares []float64) {
		l.Flicker = world.Flicker{Min: 0.25, Max: 0.75, Rate: 10, Seed: seed}
		for step := range 10 {
			s.State.Time = 0.07 * float64(step)
			shares = append(shares, lightOn(t, s, at(6, 0, 0))/world.Falloff(1, 4))
			wantNear(t, "the share of the light", shares[step], 0.5, 0.2501)
			wantNear(t, "lightAt", s.State.LightAt(at(6, 0, 0)), shares[step]*world.Falloff(1, 4), 1e-4)
		}
		return shares
	}
	first := run(1)
	if slices.Max(first)-slices.Min(first) < 0.1 || !slices.Equal(run(1), first) || slices.Equal(run(2), first) {
		t.Errorf("seed 1 gives %v, then %v; seed 2 gives %v", first, run(1), run(2))
	}
	s.State.Time++
	s.Draw()
	wantEqual(t, "links and shadows made", s.Work.LightsLinked+s.Work.ShadowUpdates, 0)
}
