package world

import "math"

// EyeHeight is that of a walker of the usual build, in metres.
const EyeHeight = 1.65

// gravity is in metres per second squared. True gravity feels floaty without a body.
const gravity = 14

// A Build is the measures of a walker.
type Build struct {
	Step   float64 `json:"step" is:"min=0,max=100" doc:"The highest step that it climbs, in metres."`
	Height float64 `json:"height" is:"min=0.1,max=100" doc:"The headroom that it needs, in metres."`
	Width  float64 `json:"width" is:"min=0.05,max=100" doc:"The narrowest gap that it passes, in metres."`
	Slope  float64 `json:"slope" is:"min=0,max=89" doc:"The steepest floor that it walks up, in degrees."`
	Eye    float64 `json:"eye" is:"min=0.01,max=100" doc:"The height of its eye above its feet, in metres."`
}

// UsualBuild is a grown person's.
var UsualBuild = Build{Step: 0.45, Height: 1.75, Width: 0.6, Slope: 50.2, Eye: EyeHeight}

func (b Build) radius() float64 { return b.Width / 2 }

// steepest returns the rise per metre that can be walked up.
func (b Build) steepest() float64 { return math.Tan(b.Slope * math.Pi / 180) }

// A Walker is a person on foot: a cylinder that slides along walls, climbs steps and slopes,
// falls, and rides lifts and platforms.
type Walker struct {
	Build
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
	strides := math.Ceil(step.Len() / (k.radius() / 2))
	for range int(strides) {
		k.stride(s, step.Scale(1/strides))
	}
	k.fall(s, dt)
}

// body is the walker above the knee: what is lower is stepped on, not bumped into.
func (k *Walker) body(s *State, at Vec2) cylinder {
	knee, head := k.Feet.H+k.Step, k.Feet.H+k.Height
	return cylinder{state: s, centre: at, radius: k.radius(), bottom: knee, top: head}
}

func (k *Walker) stride(s *State, step Vec2) {
	from := k.Feet.XY()
	if here := k.body(s, from); !here.fits() {
		// Put down in a tight spot, or caught by a door: any open way out will do. From inside
		// a shut door a ray meets nothing, so the plan has to keep the walker out of its frame.
		knee, reach := k.Feet.Add(Vec3{H: k.Step}), step.Scale(2)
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
		if slope := (Vec2{p.A, p.B}); slope.Len() > k.steepest() {
			return slope.Scale(-1), false
		}
		body.bottom, body.top = ground.h, ground.h+k.Height
		if !body.fits() {
			return body.away(k.Feet.XY()), false
		}
	}
	k.Feet = body.centre.At(k.Feet.H)
	if ground.h > k.Feet.H || k.falling == 0 && k.Feet.H-ground.h <= k.Step && k.canSink(s, ground.h) {
		k.Feet.H = ground.h
	}
	return away, true
}

// canSink reports whether the walker can come down to a height. The top of a thin wall is no
// floor, and holds it up only here.
func (k *Walker) canSink(s *State, h float64) bool {
	return h >= k.Feet.H || !s.Blocked(k.Feet.XY(), k.radius(), h+k.Step, k.Feet.H+k.Height)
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
	k.Feet.H -= k.falling * dt
	if k.Feet.H <= ground.h+HeightTolerance {
		k.Feet.H, k.falling = ground.h, 0
		k.mover = s.World.Planes[ground.plane].Mover
		k.riding, k.offset = k.mover != None, s.offset(k.mover)
	}
}
