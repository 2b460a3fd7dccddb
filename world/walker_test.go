package world_test

import (
	"math"
	"testing"

	"re2dlab/world"
)

// walk moves a walker at a velocity, with the world's clock running.
func walk(s *world.State, k *world.Walker, x, y, seconds float64) {
	for range int(seconds * 60) {
		s.Advance(1.0 / 60)
		k.Walk(s, world.Vec2{X: x / 60, Y: y / 60}, 1.0/60)
	}
}

// wantFeet allows for the last stride, which is not taken when it would collide.
func wantFeet(t *testing.T, k *world.Walker, want world.Vec3) {
	t.Helper()
	const stride = 2.0/60 + 1e-6
	if !(k.Feet.XY().Sub(want.XY()).Len() <= stride && math.Abs(k.Feet.H-want.H) <= 1e-6) {
		t.Errorf("the walker is at %v, want %v", k.Feet, want)
	}
}

// wantWalk goes east from (1, 4) at 2 m/s until the hall has surely been crossed.
func wantWalk(t *testing.T, s *world.State, x, h float64) {
	t.Helper()
	k := &world.Walker{Build: world.UsualBuild, Feet: at(1, 4, 0)}
	walk(s, k, 2, 0, 10)
	wantFeet(t, k, at(x, 4, h))
}

func TestWalkerCrossesOrStops(t *testing.T) {
	ahead := func(keys string) *world.State {
		return inHall(t, `{"id": "a", "in": "hall", `+box(4, 0, 10, 8)+`, `+keys+`}`, "")
	}
	wantWalk(t, inHall(t, "", ""), 9.7, 0)
	wantWalk(t, inHall(t, "", `"walls": [{"from": [5,0], "to": [5,8], "bottom": 0, "top": 1}]`), 4.7, 0)
	wantWalk(t, inHall(t, "", `"walls": [{"from": [5,0], "to": [5,8], "bottom": 0, "top": 1, "material": "glass"}]`), 4.7, 0)
	wantWalk(t, inHall(t, "", `"walls": [{"from": [5,0], "to": [5,8], "bottom": 1.8, "top": 4}]`), 9.7, 0)
	wantWalk(t, ahead(`"floor": 0.45`), 9.7, 0.45)
	wantWalk(t, ahead(`"floor": 0.5`), 3.7, 0)
	wantWalk(t, ahead(`"floor": -3`), 9.7, -3)
	wantWalk(t, ahead(`"ceiling": 1.75`), 9.7, 0)
	wantWalk(t, ahead(`"ceiling": 1.7`), 3.7, 0)
	wantWalk(t, ahead(`"floor": 0.3, "ceiling": 2`), 3.7, 0)
	wantWalk(t, ahead(`"floor": {"from": 0, "to": 2, "along": [[4,0], [7,0]], "steps": 10}`), 9.7, 2)
	wantWalk(t, ahead(`"floor": {"from": 0, "to": -2, "along": [[4,0], [7,0]], "steps": 10}`), 9.7, -2)
	wantWalk(t, ahead(`"floor": {"from": 0, "to": 2, "along": [[4,0], [6,0]]}`), 9.7, 2)
	wantWalk(t, ahead(`"floor": {"from": 0, "to": 2, "along": [[4,0], [5,0]]}`), 3.7, 0)
	wantWalk(t, ahead(`"ceiling": {"from": 3.75, "to": 0.75, "along": [[4,0], [7,0]]}`), 5.7, 0)
}

func TestWalkerSlides(t *testing.T) {
	for name, s := range map[string]*world.State{
		"a slanted wall":    inHall(t, "", `"walls": [{"from": [2,0], "to": [10,8], "bottom": 0, "top": 4}]`),
		"a slanted pane":    inHall(t, "", `"walls": [{"from": [2,0], "to": [10,8], "bottom": 0, "top": 4, "material": "glass"}]`),
		"a steep bank":      inHall(t, `{"id": "a", "in": "hall", "polygon": [[2,0], [10,0], [10,8]], "floor": {"from": 0, "to": 3, "along": [[2,0], [3,-1]]}}`, ""),
		"a sloping roof":    inHall(t, `{"id": "a", "in": "hall", `+box(0, 0, 10, 8)+`, "ceiling": {"from": 3, "to": 0.5, "along": [[1,1], [3,-1]]}}`, ""),
		"a step under beam": inHall(t, `{"id": "a", "in": "hall", "polygon": [[2,0], [10,0], [10,8]], "floor": 0.3, "ceiling": 2}`, ""),
	} {
		k := &world.Walker{Build: world.UsualBuild, Feet: at(1, 2, 0)}
		if walk(s, k, 2, 0, 5); k.Feet.Y < 5 || k.Feet.X-k.Feet.Y > 2 || k.Feet.H != 0 {
			t.Errorf("along %s the walker gets to %v", name, k.Feet)
		}
	}
}

func TestWalkerDoesNotTunnel(t *testing.T) {
	s, k := inHall(t, "", `"walls": [{"from": [5,0], "to": [5,8], "bottom": 0, "top": 4}]`), &world.Walker{Build: world.UsualBuild, Feet: at(1, 4, 0)}
	k.Walk(s, world.Vec2{X: 50}, 0.1)
	if k.Feet.X <= 1 || k.Feet.X > 4.7 {
		t.Errorf("the walker is at %v, want it between its start and the wall", k.Feet)
	}
}

func TestWalkerFallsFromALedge(t *testing.T) {
	s, k := movingHall(t, ""), &world.Walker{Build: world.UsualBuild, Feet: at(6, 4, 2)}
	walk(s, k, 1, 0, 1.25)
	wantFeet(t, k, at(7.25, 4, 2))
	if walk(s, k, 1, 0, 0.25); k.Feet.H <= 1 || k.Feet.H >= 2 {
		t.Errorf("just past the ledge the walker is at %v", k.Feet)
	}
	walk(s, k, 0, 0, 1)
	wantFeet(t, k, at(7.5, 4, 0))
}

func TestWalkerLandsOnAThinWall(t *testing.T) {
	s, k := inHall(t, "", `"walls": [{"from": [5,0], "to": [5,8], "bottom": 0, "top": 1.5}]`), &world.Walker{Build: world.UsualBuild, Feet: at(5.1, 4, 2)}
	if walk(s, k, 0, 0, 2); k.Feet.H < 1 {
		t.Errorf("the walker has sunk into the wall, to %v", k.Feet)
	}
	walk(s, k, 1, 0, 2)
	wantFeet(t, k, at(7.1, 4, 0))
}

func TestWalkerRides(t *testing.T) {
	for _, seconds := range []float64{1, 0.1, 0} {
		s, lifted, lowered := movingHall(t, ""), &world.Walker{Build: world.UsualBuild, Feet: at(2, 4, 0)}, &world.Walker{Build: world.UsualBuild, Feet: at(6, 4, 2)}
		for id, k := range []*world.Walker{lifted, lowered} {
			walk(s, k, 0, 0, 0.1)
			s.Move(world.MoverID(id), 1, seconds)
			walk(s, k, 0, 0, seconds+0.02)
		}
		wantFeet(t, lifted, at(2, 4, 2))
		wantFeet(t, lowered, at(6, 4, 0.5))
	}
}

func TestWalkerAndDoor(t *testing.T) {
	s, k := nextDoor(t, `"floor": 0, "ceiling": 3`, door), &world.Walker{Build: world.UsualBuild, Feet: at(9, 4, 0)}
	walk(s, k, 1, 0, 2)
	wantFeet(t, k, at(9.7, 4, 0))
	s.Move(0, 1, 0)
	walk(s, k, 1, 0, 0.4)
	s.Move(0, 0, 1)
	walk(s, k, 0, 0, 2)
	wantFeet(t, k, at(10.1, 4, 0))
	walk(s, k, 1, 0, 2)
	wantFeet(t, k, at(12.1, 4, 0))
}

func TestCaughtWalkerLeavesNeitherByTheFrameNorUpstairs(t *testing.T) {
	s := inHall(t, `{"id": "gate", `+box(10, 3, 11, 5)+`, "floor": 0, "ceiling": 3}, {"id": "loft", `+box(9, 3, 11, 5)+`, "floor": 5, "ceiling": 8}`, door)
	k := &world.Walker{Build: world.UsualBuild, Feet: at(10.5, 4, 0)}
	if walk(s, k, 0, 2, 5); k.Feet.Y > 5 || k.Feet.H != 0 {
		t.Errorf("the walker is at %v", k.Feet)
	}
}

func TestWalkerNeverLeavesTheAir(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		walked := 0.0
		for range 3 {
			k := &world.Walker{Build: world.UsualBuild, Feet: t.inAir(false)}
			for t.s.Blocked(k.Feet.XY(), 0.3, k.Feet.H, k.Feet.H+1.75) {
				k.Feet = t.inAir(false)
			}
			var step world.Vec2
			for frame := range 300 {
				if frame%50 == 0 {
					step = t.direction().XY().Scale(0.1)
				}
				from := k.Feet
				if k.Walk(t.s, step, 1.0/60); t.s.Blocked(k.Feet.XY(), 0.3, k.Feet.H+0.45, k.Feet.H+1.75) {
					t.Fatalf("a step of %v from %v ends in a collision at %v", step, from, k.Feet)
				}
				walked += k.Feet.XY().Sub(from.XY()).Len()
			}
		}
		if walked < 1 {
			t.Errorf("three walkers went %v m in all", walked)
		}
	})
}

func TestWalkerKeepsToItsBuild(t *testing.T) {
	reaches := func(build world.Build, keys string) bool {
		s := inHall(t, `{"id": "a", "in": "hall", `+box(4, 0, 10, 8)+`, `+keys+`}`, "")
		k := &world.Walker{Build: build, Feet: at(1, 4, 0)}
		walk(s, k, 2, 0, 10)
		return k.Feet.X > 9
	}
	other := world.Build{Step: 0.75, Height: 1.2, Width: 1, Slope: 20}
	for keys, want := range map[string]bool{
		`"floor": 0.75`: true, `"floor": 0.8`: false, `"ceiling": 1.2`: true, `"ceiling": 1.1`: false,
		`"floor": {"from": 0, "to": 2, "along": [[4,0], [10,0]]}`:   true,
		`"floor": {"from": 0, "to": 2.5, "along": [[4,0], [10,0]]}`: false,
	} {
		if got := reaches(other, keys); got != want {
			t.Errorf("with %s the walker gets through: %v, want %v", keys, got, want)
		}
	}
}
