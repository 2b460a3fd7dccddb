package world_test

import (
	"slices"
	"testing"

	"re2dlab/world"
)

func TestLookListsAllThatRaysMeet(t *testing.T) {
	forRandomMaps(t, 0.2, func(t *trial) {
		var sight world.Sight
		for range 40 {
			eye := [...]world.Vec3{t.inAir(true), t.onBorder()}[t.IntN(2)]
			camera := world.Camera{
				X: eye.X, Y: eye.Y, H: eye.H, FOV: t.between(20, 160),
				Yaw:   [...]float64{45 * float64(t.IntN(8)), t.between(0, 360)}[t.IntN(2)],
				Pitch: [...]float64{0, 90, -90, t.between(-90, 90), t.between(-30, 30), t.between(-30, 30)}[t.IntN(6)],
			}
			lens := camera.Lens(160<<t.IntN(3), 160<<t.IntN(3))
			sight.Look(t.s, &lens, true)
			for range 100 {
				x, y := [...]float64{0, 0.5, 1, t.Float64(), t.Float64(), t.Float64()}[t.IntN(6)], t.Float64()
				ray := lens.Ray(x*float64(lens.Width), y*float64(lens.Height))
				hit, ok := t.s.Trace(eye.Add(ray.Scale(world.Near)), eye.Add(ray.Scale(1000)), !sight.Outside)
				if t.judge(ok) && !slices.Contains(sight.Surfaces, hit.Surface) {
					t.Fatalf("%+v at %dx%d sees %s at %v, which Look leaves out", camera, lens.Width, lens.Height, describe(t.w, hit.Surface), hit.Point)
				}
			}
		}
	})
}

// shine lists what a light reaches, and reports whether it is in the air.
func shine(sight *world.Sight, s *world.State, l *world.Light) (world.Vec3, bool) {
	at, seat := s.Seat(l.At)
	if seat != world.None && l.Shadow {
		sight.Shine(s, at, seat, l.Radius)
	} else if seat != world.None {
		sight.Flood(s, at, seat, l.Radius)
	}
	return at, seat != world.None
}

// light returns one in the open, on a border or on a surface.
func (t *trial) light() world.Light {
	l := world.NewLight()
	l.At, l.Radius, l.Shadow = t.inAir(true), t.between(1, 15), t.IntN(3) > 0
	if hit, ok := t.s.Raycast(l.At, l.At.Add(t.direction().Scale(20))); ok && t.IntN(3) == 0 {
		l.At = hit.Point
	} else if t.IntN(2) == 0 {
		l.At = t.onBorder()
	}
	return l
}

func TestShineAndFloodListAllThatLightReaches(t *testing.T) {
	forRandomMaps(t, 0.02, func(t *trial) {
		var sight world.Sight
		for range 20 {
			l := t.light()
			at, seated := shine(&sight, t.s, &l)
			for i := 0; t.judge(seated) && i < 100; i++ {
				hit, ok := t.s.Trace(at, at.Add(t.direction().Scale(l.Radius)), true)
				if ok && hit.Distance > 0 && !slices.Contains(sight.Surfaces, hit.Surface) {
					t.Fatalf("%+v lights %s at %v, which is not listed", l, describe(t.w, hit.Surface), hit.Point)
				}
			}
		}
	})
}

func TestCandidatesHoldWhereverMoversAre(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		var sight world.Sight
		reached := 0
		for i := range len(t.s.Lights) + 10 {
			l := t.light()
			candidates := sight.Candidates(world.NewState(t.w), &l)
			if i < len(t.s.Lights) {
				l = t.s.Lights[i]
				candidates, _ = l.Candidates()
			}
			for _, l.Shadow = range [2]bool{true, false} {
				if _, seated := shine(&sight, t.s, &l); !seated {
					continue
				}
				reached += len(sight.Spans)
				for _, span := range sight.Spans {
					if !slices.Contains(candidates, span) {
						t.Fatalf("%+v reaches span %d, which is no candidate", l, span)
					}
				}
			}
		}
		if reached == 0 {
			t.Error("no light reaches a span")
		}
	})
}

func TestMoversListsAllThatChangeALight(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		var before, after world.Sight
		lit := 0
		for range 12 {
			l := t.light()
			at, seated := shine(&before, t.s, &l)
			if !seated {
				continue
			}
			lit += len(before.Surfaces)
			listed, moved := before.Movers(nil), t.s.Clone()
			for id := range world.MoverID(len(t.w.Movers)) {
				if !slices.Contains(listed, id) {
					moved.Move(id, t.position(), 0)
				}
			}
			if now, _ := shine(&after, moved, &l); now != at || !slices.Equal(before.Spans, after.Spans) || !slices.Equal(before.Surfaces, after.Surfaces) {
				t.Fatalf("%+v depends on more movers than %v: it moves to %v, and reaches spans %v, not %v", l, listed, now, after.Spans, before.Spans)
			}
		}
		if lit == 0 {
			t.Error("no light reaches a surface")
		}
	})
}
