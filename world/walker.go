package world

import "math"

// The build of a Walker, in metres.
const (
	EyeHeight    = 1.65
	walkerHeight = 1.75
	walkerRadius = 0.3
	stepHeight   = 0.45
	steepest     = 1.2 // rise per metre that can be walked up: 50°
	gravity      = 14  // per second squared; true gravity feels floaty without a body
)

// A Walker is a person on foot: a cylinder that slides along walls, climbs steps and slopes,
// falls, and rides lifts and platforms.
type Walker struct {
	Feet Vec3

	falling float64 // downward speed
	riding  bool
	mover   MoverID
	offset  float64 // of mover, when last stood on
}

// Walk moves the walker by a step on the plan, as far as the world allows, over dt seconds.
func (k *Walker) Walk(s *State, step Vec2, dt float64) {
	if k.riding && int(k.mover) < len(s.Movers) {
		k.Feet.H += s.offset(k.mover) - k.offset
	}
	// Strides shorter than the radius cannot pass through a thin wall.
	strides := math.Ceil(step.Len() / (walkerRadius / 2))
	for range int(strides) {
		k.stride(s, step.Scale(1/strides))
	}
	k.fall(s, dt)
}

// body is the walker above the knee: what is lower is stepped on, not bumped into.
func (k *Walker) body(s *State, at Vec2) cylinder {
	return cylinder{state: s, centre: at, radius: walkerRadius, bottom: k.Feet.H + stepHeight, top: k.Feet.H + walkerHeight}
}

func (k *Walker) stride(s *State, step Vec2) {
	from := k.Feet.XY()
	if here := k.body(s, from); !here.fits() {
		// Put down in a tight spot, or caught by a door: any open way out will do. From inside
		// a shut door a ray meets nothing, so the plan has to keep the walker out of its frame.
		knee, reach := k.Feet.Add(Vec3{H: stepHeight}), step.Scale(2)
		leaves := s.World.CellAt(from) != None && s.World.CellAt(from.Add(reach)) == None
		if _, hit := s.Raycast(knee, knee.Add(reach.At(0))); !hit && !leaves {
			k.Feet = k.Feet.Add(step.At(0))
		}
		return
	}
	for range 3 {
		body := k.body(s, from.Add(step))
		away, ok := k.enter(s, &body)
		if ok || away == (Vec2{}) {
			return
		}
		// Slide: keep the part of the step that runs along what is in the way.
		away = away.Scale(1 / away.Len())
		step = step.Sub(away.Scale(min(0, step.Dot(away))))
	}
}

// enter moves to where body is, or returns the direction away from what prevents that.
func (k *Walker) enter(s *State, body *cylinder) (away Vec2, ok bool) {
	if !body.fits() {
		return body.away(k.Feet.XY()), false
	}
	ground := body.ground
	if ground.h > k.Feet.H+HeightTolerance {
		p := &s.World.Planes[ground.plane]
		if slope := (Vec2{p.A, p.B}); slope.Len() > steepest {
			return slope.Scale(-1), false
		}
		if body.bottom, body.top = ground.h, ground.h+walkerHeight; !body.fits() {
			return body.away(k.Feet.XY()), false
		}
	}
	k.Feet = body.centre.At(k.Feet.H)
	if ground.h > k.Feet.H || k.falling == 0 && k.Feet.H-ground.h <= stepHeight && k.canSink(s, ground.h) {
		k.Feet.H = ground.h
	}
	return away, true
}

// canSink reports whether the walker can come down to a height. The top of a thin wall is no
// floor, and holds it up only here.
func (k *Walker) canSink(s *State, h float64) bool {
	return h >= k.Feet.H || !s.Blocked(k.Feet.XY(), walkerRadius, h+stepHeight, k.Feet.H+walkerHeight)
}

func (k *Walker) fall(s *State, dt float64) {
	body := k.body(s, k.Feet.XY())
	free := body.fits()
	if !free {
		body.radius, body.top = 0, body.bottom
		body.fits()
	}
	k.riding = false
	ground := body.ground
	if ground.plane == None {
		// Outside the world there is nothing to fall to; inside a floor, the way is up.
		// The nearest span may be a shut door's, which keeps the walker off the storey above.
		if _, span := s.AmbienceAt(k.Feet); span != None {
			floor, _ := s.SpanHeights(span, k.Feet.XY())
			k.Feet.H = max(k.Feet.H, floor)
		}
		k.falling = 0
		return
	}
	k.falling += gravity * dt
	if free && !k.canSink(s, max(ground.h, k.Feet.H-k.falling*dt)) {
		k.falling = 0
		return
	}
	if k.Feet.H -= k.falling * dt; k.Feet.H <= ground.h+HeightTolerance {
		k.Feet.H, k.falling = ground.h, 0
		k.mover = s.World.Planes[ground.plane].Mover
		k.riding, k.offset = k.mover != None, s.offset(k.mover)
	}
}
