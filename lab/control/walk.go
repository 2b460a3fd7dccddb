package control

import (
	"math"

	"re2dlab/world"
)

// land puts the walker under a walking camera, so that it rides whatever it stands on from now on.
// A camera that was put at another height stays there until the user sets off.
func (r *Rig) land(s *world.State, setsOff bool) {
	eye := world.Vec3{X: r.camera.X, Y: r.camera.Y, H: r.camera.H}
	if r.mode != Walk || r.walking && r.walker.Feet.XY() == eye.XY() {
		return
	}
	feet := eye.H - r.walker.Eye
	standing := false
	if span := s.SpanAt(eye); span != world.None {
		floor, _ := s.SpanHeights(span, eye.XY())
		standing = math.Abs(feet-floor) < 1e-3
		feet = max(feet, floor)
	}
	r.walking = standing || setsOff
	if r.walking {
		r.walker = world.Walker{Build: r.walker.Build, Feet: eye.XY().At(feet)}
		r.walker.Walk(s, world.Vec2{}, 0)
	}
}

// The eye follows the feet over a step at this rate per second, rather than with a jolt.
const eyeEase = 14

func (r *Rig) walk(s *world.State, direction world.Vec2, distance, dt float64) {
	moving := direction != world.Vec2{}
	if moving {
		direction = direction.Scale(distance / direction.Len())
	}
	r.land(s, moving)
	if !r.walking {
		return
	}
	before := r.walker.Feet.H
	r.walker.Walk(s, direction, dt)
	feet := r.walker.Feet
	lag := r.camera.H - (feet.H + r.walker.Eye)
	if !moving {
		lag = r.camera.H - (before + r.walker.Eye) // riding and falling are smooth already
	}
	// Downward only as far as the head is above the eye, so that the eye stays in the air.
	lag = min(max(lag*math.Exp(-eyeEase*dt), -0.5), 0.05)
	if math.Abs(lag) < 1e-3 {
		lag = 0
	}
	r.camera.X, r.camera.Y, r.camera.H = feet.X, feet.Y, feet.H+r.walker.Eye+lag
}

// Build returns the measures of the walker.
func (r *Rig) Build() world.Build { return r.walker.Build }

// SetBuild changes the measures of the walker. One that stands keeps its feet where they are.
func (r *Rig) SetBuild(b world.Build) {
	if r.walking {
		r.camera.H += b.Eye - r.walker.Eye
	}
	r.walker.Build = b
}
