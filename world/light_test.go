package world_test

import (
	"math"
	"testing"

	"re2dlab/world"
)

// wantLit checks whether a light of radius 8 adds anything at a point.
func wantLit(t *testing.T, s *world.State, from, p world.Vec3, shadow, want bool) {
	t.Helper()
	if s.SpanAt(p) == world.None {
		t.Fatalf("%v is not in the air", p)
	}
	s.Lights = nil
	dark := s.LightAt(p)
	s.Lights = []world.Light{{At: from, Radius: 8, Intensity: 1, Color: world.White, Shadow: shadow}}
	if gain := s.LightAt(p) - dark; (gain != 0) != want {
		t.Errorf("a light at %v (shadow %t) adds %v at %v", from, shadow, gain, p)
	}
}

// nextDoor is the hall and a vault, joined by a gate from one height to another.
func nextDoor(t *testing.T, heights, keys string) *world.State {
	return inHall(t, `{"id": "gate", `+box(10, 3, 10.25, 5)+`, `+heights+`}, {"id": "vault", `+box(10.25, 0, 20, 8)+`, "floor": 0, "ceiling": 4}`, keys)
}

const door = `"movers": [{"id": "d", "kind": "door", "room": "gate", "seconds": 2}]`

// The tests named Lighting, with the renderer's TestFogIncreasesWithDepth, are the nine that any
// build must pass. Emission and fog are the shaders' work: the world only hands them a material and an Ambience.

func TestLightingOutsideRadiusIsRejected(t *testing.T) {
	wantLit(t, inHall(t, "", ""), at(1, 4, 2), at(9, 4, 2), true, false)
	wantLit(t, inHall(t, "", ""), at(1, 4, 2), at(8.9, 4, 2), true, true)
}

func TestLightingClosedPortalIsRejected(t *testing.T) {
	s := nextDoor(t, `"floor": 0, "ceiling": 3`, door)
	wantLit(t, s, at(9, 4, 1), at(11, 4, 1), true, false)
	wantLit(t, s, at(9, 4, 1), at(11, 4, 1), false, false)
}

func TestLightingOpenPortalIsAllowed(t *testing.T) {
	s := nextDoor(t, `"floor": 0, "ceiling": 3`, door)
	s.Move(0, 1, 0)
	wantLit(t, s, at(9, 4, 1), at(11, 4, 1), true, true)
	wantLit(t, s, at(9, 4, 1), at(11, 7, 1), true, false)
	wantLit(t, s, at(9, 4, 1), at(11, 7, 1), false, true)
}

func TestLightingHeightOutsideOpeningIsRejected(t *testing.T) {
	s := nextDoor(t, `"floor": 1, "ceiling": 2`, "")
	wantLit(t, s, at(9, 4, 3), at(11, 4, 3), true, false)
	wantLit(t, s, at(9, 4, 0.5), at(11, 4, 0.5), true, false)
	wantLit(t, s, at(9, 4, 1.5), at(11, 4, 1.5), true, true)
}

func TestLightingSpanOverlapIsAllowed(t *testing.T) {
	beside := func(floor string) *world.State {
		return inHall(t, `{"id": "b", `+box(10, 0, 20, 8)+`, "ceiling": 7, "floor": `+floor+`}`, "")
	}
	wantLit(t, beside("3"), at(9, 4, 2), at(11, 4, 5), true, true)
	wantLit(t, beside("4"), at(9, 4, 2), at(11, 4, 5), false, false)
}

func TestLightingEmissiveSurvivesDarkness(t *testing.T) {
	s := world.NewState(compile(t, `{"materials": {"lamp": {"emissive": "#ff2000", "emissiveStrength": 2}},
		"rooms": [{"id": "a", `+hallAir+`, "light": 0, "material": "lamp"}]}`))
	hit, _ := s.SurfaceAt(at(1, 1, 0.1))
	if m := s.Materials[s.World.Surfaces[hit.Surface].Material]; m.Glow != (world.Color{R: 255, G: 32}) || m.Strength != 2 {
		t.Errorf("the floor is %+v", m)
	}
	wantNear(t, "the light by an emissive floor", s.LightAt(at(1, 1, 0.1)), 0)
}

func TestLightingWallBlocksLightAtMatchingHeight(t *testing.T) {
	s := inHall(t, "", `"walls": [{"from": [3,0], "to": [3,8], "bottom": 0, "top": 1}]`)
	wantLit(t, s, at(1, 4, 0.5), at(5, 4, 0.5), true, false)
	wantLit(t, s, at(1, 4, 3), at(3.99, 4, 0), true, false)
	wantLit(t, s, at(1, 4, 3), at(4.01, 4, 0), true, true)
}

func TestLightingWallDoesNotBlockUnrelatedHeightSpan(t *testing.T) {
	s := inHall(t, `{"id": "loft", `+box(0, 0, 10, 8)+`, "floor": 4, "ceiling": 7}`, `"walls": [{"from": [3,0], "to": [3,8], "bottom": 0, "top": 4}]`)
	wantLit(t, s, at(1, 4, 5), at(5, 4, 5), true, true)
	wantLit(t, s, at(1, 4, 2), at(5, 4, 2), false, false)
	wantLit(t, s, at(1, 4, 3), at(1, 4, 4), false, false)
}

func TestLightPassesPanesAndNotBridges(t *testing.T) {
	s := inHall(t, "", `"walls": [{"from": [3,0], "to": [3,8], "bottom": 0, "top": 4, "material": "glass"}], "solids": [{`+box(4, 0, 6, 8)+`, "bottom": 2, "top": 2.2}]`)
	wantLit(t, s, at(1, 4, 1), at(5, 4, 1), true, true)
	wantLit(t, s, at(5, 4, 1), at(5, 4, 2.2), true, false)
	wantLit(t, s, at(5, 4, 2.1), at(5, 4, 1), false, false)
	wantLit(t, s, at(5, 4, 2), at(5, 4, 1), true, true)
}

func TestObjectOnADeckIsInTheUpperSpan(t *testing.T) {
	for _, ceiling := range []string{"3", "4"} {
		w := compile(t, `{"rooms": [{"id": "dark", `+box(0, 0, 9, 9)+`, "floor": 0, "ceiling": `+ceiling+`, "light": 0.1},
			{"id": "bright", `+box(0, 0, 9, 9)+`, "floor": 4, "ceiling": 7}], "start": {"x": 2, "y": 2, "h": 4},
			"lights": [{"x": 2, "y": 2, "h": 4}], "sprites": [{"x": 2, "y": 2, "h": 4, "material": "default"}]}`)
		for _, w := range []*world.World{w, reload(t, w)} {
			s := world.NewState(w)
			_, light := s.Seat(s.Lights[0].At)
			_, sprite := s.AmbienceAt(s.Sprites[0].At)
			for what, span := range map[string]world.SpanID{"light": light, "sprite": sprite, "camera": s.SpanAt(at(w.Start.X, w.Start.Y, w.Start.H))} {
				if room := w.RoomOf(span).ID; room != "bright" {
					t.Errorf("ceiling %s: the %s is in %q", ceiling, what, room)
				}
			}
			wantNear(t, "the light under the deck", s.LightAt(at(2, 2, 2.9)), 0.1)
		}
	}
}

func TestInnerRoomsInheritLightAndFog(t *testing.T) {
	s := inHall(t, `{"id": "mist", "in": "hall", `+box(1, 1, 5, 5)+`, "light": {"color": "#f00"}, "fog": {"density": 0.5, "start": 2}},
		{"id": "pool", "in": "mist", `+box(2, 2, 3, 3)+`, "fog": {"start": 1}}`, "")
	s.SetRoom(0, world.LightSpec{Level: new(0.25)}, world.FogSpec{})
	want := world.Ambience{Level: 0.25, Color: world.Color{R: 255}, FogDensity: 0.5, FogStart: 1}
	for _, h := range []float64{1, -5, 9, math.Inf(1), math.NaN()} {
		if got, _ := s.AmbienceAt(at(2.5, 2.5, h)); got != want {
			t.Errorf("at height %v: got %+v, want %+v", h, got, want)
		}
	}
}

func TestFlickerIsSeededSmoothAndBounded(t *testing.T) {
	lamp := func(seed int) *world.Light {
		return &world.Light{Intensity: 2, Flicker: world.Flicker{Min: 0.5, Max: 1, Rate: 8, Seed: seed}}
	}
	least, most, same := 2.0, 1.0, 0
	for time := 0.0; time < 20; time += 0.01 {
		power := lamp(1).Power(time)
		if least, most = min(least, power), max(most, power); power == lamp(2).Power(time) {
			same++
		}
		if math.Abs(lamp(1).Power(time+0.001)-power) > 0.013 {
			t.Fatalf("the light jumps at %v s", time)
		}
	}
	if least < 1 || least > 1.1 || most > 2 || most < 1.9 || same > 0 {
		t.Errorf("the power runs from %v to %v, and equals another seed's %d times", least, most, same)
	}
	// The first output of SplitMix64 from state 0 is 0xe220a8397b1dcdaf.
	wantNear(t, "the first value of seed 0", lamp(0).Power(0), 1+0xe220a8397b1dcdaf/math.Exp2(64))
}

// gainOf returns what one light adds at a point.
func gainOf(t *testing.T, s *world.State, l world.Light, p world.Vec3) float64 {
	t.Helper()
	if s.SpanAt(p) == world.None {
		t.Fatalf("%v is not in the air", p)
	}
	s.Lights = nil
	dark := s.LightAt(p)
	s.Lights = []world.Light{l}
	return s.LightAt(p) - dark
}

func TestASpotIsSoftOverItsOuterFifth(t *testing.T) {
	s := inHall(t, "", "")
	spot := world.NewLight()
	spot.At = at(5, 4, 2)
	spot.Cone = 50
	spot.Yaw, spot.Pitch = 90, -10
	// share returns the part of the full light that arrives 2 m away in a direction.
	share := func(yaw, pitch float64) float64 {
		way := world.Camera{Yaw: yaw, Pitch: pitch, FOV: 90}.Lens(1, 1).Forward
		return gainOf(t, s, spot, spot.At.Add(way.Scale(2))) / world.Falloff(2, spot.Radius)
	}
	for _, spot.Shadow = range []bool{true, false} {
		wantNear(t, "on the axis", share(90, -10), 1)
		wantNear(t, "just inside the core, above", share(90, 9.9), 1)
		wantNear(t, "just inside the core, below", share(90, -29.9), 1)
		wantNear(t, "just outside the rim, above", share(90, 15.1), 0)
		wantNear(t, "just outside the rim, below", share(90, -35.1), 0)
		wantNear(t, "beside it", share(60, -10), 0)
		wantNear(t, "behind it", share(270, 10), 0)
		inner, middle, outer := share(90, 11), share(90, 12.5), share(90, 14)
		if !(1 > inner && inner > middle && middle > outer && outer > 0) || math.Abs(middle-0.5) > 0.1 {
			t.Errorf("across the soft edge the shares are %v, %v and %v", inner, middle, outer)
		}
	}
}

func TestAWallStopsASpot(t *testing.T) {
	s := inHall(t, "", `"walls": [{"from": [3,0], "to": [3,8], "bottom": 0, "top": 3}]`)
	spot := world.NewLight()
	spot.At = at(1, 4, 2)
	spot.Cone = 50
	spot.Yaw = 90
	wantNear(t, "before the wall", gainOf(t, s, spot, at(2, 4, 2)), world.Falloff(1, 8))
	wantNear(t, "behind the wall", gainOf(t, s, spot, at(4, 4, 2)), 0)
	spot.Shadow = false
	wantNear(t, "behind the wall, without shadows", gainOf(t, s, spot, at(4, 4, 2)), world.Falloff(3, 8))
}

func TestASunComesThroughSkyAndWindows(t *testing.T) {
	// East of the hall, a window from 1 to 3 m opens on a yard.
	s := inHall(t, `{"id": "window", `+box(10, 3, 10.25, 5)+`, "floor": 1, "ceiling": 3},
		{"id": "yard", `+box(10.25, 0, 20, 8)+`, "floor": 0, "ceiling": 4, "ceilingMaterial": "sky"}`,
		`"movers": [{"id": "shutter", "kind": "door", "room": "window", "seconds": 1}]`)
	// Its place, radius and cone must play no part.
	sun := world.Light{Sun: true, At: at(-50, 0, 0), Radius: 1, Cone: 5, Yaw: 270, Pitch: -45}
	sun.Color = world.White
	sun.Intensity = 2
	sun.Shadow = true
	want := func(where string, p world.Vec3, gain float64) {
		t.Helper()
		wantNear(t, where, gainOf(t, s, sun, p), gain)
	}
	want("behind the shut window", at(8, 4, 0), 0)
	s.Move(0, 1, 0)
	want("in the yard", at(12, 4, 0), 2)
	want("in the shadow of the yard's wall", at(19, 4, 0), 0)
	want("through the window", at(8, 4, 0), 2)
	want("under the sill", at(9.5, 4, 0), 0)
	want("past the lintel's shadow", at(7, 4, 0), 0)
	want("behind the wall", at(8, 6, 0), 0)
	sun.Shadow = false
	want("by the yard's wall, without shadows", at(19, 4, 0), 2)
	want("indoors, without shadows", at(8, 4, 0), 0)
}
