package world_test

import (
	"testing"

	"re2dlab/world"
)

func advance(s *world.State, frames int) {
	for range frames {
		s.Advance(1.0 / 60)
	}
}

func TestDoorArrivesOnTime(t *testing.T) {
	s := nextDoor(t, `"floor": 0, "ceiling": 3`, door)
	if s.SpanAt(at(10.1, 4, 0)) != world.None || !s.Blocked(world.Vec2{X: 9.9, Y: 4}, 0.3, 0, 1) {
		t.Error("the door starts open")
	}
	s.Move(0, 1, s.World.Movers[0].Seconds)
	advance(s, 60)
	before := s.Clone()
	_, ceiling := s.SpanHeights(s.SpanAt(at(10.1, 4, 0)), world.Vec2{X: 10.1, Y: 4})
	wantNear(t, "the door after half its time", ceiling, 1.5)
	if advance(s, 59); s.Movers[0].Position == 1 {
		t.Error("the door is early")
	}
	if advance(s, 1); s.Movers[0].Position != 1 {
		t.Error("the door is late")
	}
	wantNear(t, "the door of a clone", before.Movers[0].Position, 0.5)
	s.Move(0, 0.25, 0)
	wantNear(t, "the door moved at once", s.Movers[0].Position, 0.25)
}

// movingHall has a lift from x = 1 to 3 that rises 2 m, and a platform from 5 to 7 that sinks from 2 to 0.5.
func movingHall(t *testing.T, keys string) *world.State {
	return inHall(t, `{"id": "car", "in": "hall", `+box(1, 3, 3, 5)+`}`, `"solids": [{"id": "deck", `+box(5, 3, 7, 5)+`, "bottom": 1.8, "top": 2}],
		"movers": [{"id": "l", "kind": "lift", "room": "car", "to": 2}, {"id": "p", "kind": "platform", "solid": "deck", "to": 0.5}], `+keys)
}

func TestMoversCarrySprites(t *testing.T) {
	s := movingHall(t, `"sprites": [{"id": "on the lift", "x": 2, "y": 4, "material": "glass"}, {"id": "over the lift", "x": 2, "y": 4, "h": 3, "material": "glass"},
		{"id": "on the deck", "x": 6, "y": 4, "h": 2, "material": "glass"}, {"id": "under the deck", "x": 6, "y": 4, "material": "glass"}]`)
	s.Move(0, 1, 1)
	s.Move(1, 1, 0)
	advance(s, 60)
	for i, want := range []float64{2, 3, 0.5, 0} {
		wantNear(t, "the sprite "+s.Sprites[i].ID, s.Sprites[i].At.H, want)
	}
}

func TestThingsEndWithTheirLife(t *testing.T) {
	s := inHall(t, "", "")
	s.Lights = []world.Light{{Dies: 1}, {}}
	if advance(s, 60); len(s.Lights) != 2 {
		t.Error("a light is gone in its last frame")
	}
	if advance(s, 1); len(s.Lights) != 1 {
		t.Error("a light outlives its life")
	}
}
