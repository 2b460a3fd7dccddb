package lab

import (
	"cmp"
	"math"

	"re2dlab/world"
)

// Controls are how the keys and the mouse move the camera.
type Controls string

// Flying passes through everything; walking collides, climbs and falls; orbiting turns about the point
// looked at; with the controls off, only the script moves it.
const (
	Fly         Controls = "fly"
	Walk        Controls = "walk"
	Orbit       Controls = "orbit"
	ControlsOff Controls = "off"
)

const (
	walkSpeed = 3.5  // metres a second
	runFactor = 2.2  // with shift
	turnSpeed = 110  // degrees a second, by the arrow keys
	lookSpeed = 0.15 // degrees a pixel
	wheelStep = 1.2  // of the flying speed
)

type camera struct {
	now      world.Camera
	controls Controls
	speed    float64 // of flying
	distance float64 // to the centre of its orbit

	placed  bool // something has put it somewhere
	walker  world.Walker
	walking bool // walker is under the camera

	// A script that sets the camera in every frame drives it, until the user takes over.
	driven, wasDriven, overridden bool
	pinned                        bool // by a shot being staged
}

func newCamera() camera {
	return camera{now: world.Camera{H: world.EyeHeight, FOV: world.DefaultFOV}, controls: Fly, speed: 1.4 * walkSpeed, distance: usualOrbit}
}

func (c *camera) put(to world.Camera) {
	to.FOV = cmp.Or(to.FOV, world.DefaultFOV)
	c.walking = c.walking && to.X == c.now.X && to.Y == c.now.Y && to.H == c.now.H
	c.now, c.placed = to, true
}

// Camera returns the camera that the next picture is drawn from.
func (l *Lab) Camera() world.Camera { return l.camera.now }

// SetCamera moves the camera on the user's behalf, taking it from a script that drives it.
func (l *Lab) SetCamera(c world.Camera) {
	l.camera.put(c)
	l.camera.land(l.state, false)
	l.camera.overridden = true
}

// Controls returns how the camera is moved.
func (l *Lab) Controls() Controls { return l.camera.controls }

// SetControls chooses how the camera is moved. A camera in mid-air starts to fall at the first step.
func (l *Lab) SetControls(c Controls) {
	l.camera.controls, l.camera.walking = c, false
	l.camera.land(l.state, false)
}

// Overriding reports whether the user has taken the camera from a script that drives it.
func (l *Lab) Overriding() bool { return l.camera.overridden && l.camera.wasDriven }

// FollowScript gives the camera back to the script.
func (l *Lab) FollowScript() { l.camera.overridden = false }

// scriptCamera is a script's setting of the camera, and reports whether that counts. A single one,
// such as a teleport, always does.
func (l *Lab) scriptCamera(to world.Camera) bool {
	c := &l.camera
	if l.updating {
		if c.driven = true; c.pinned || c.overridden && c.wasDriven {
			return false
		}
	}
	c.put(to)
	c.land(l.state, false)
	c.overridden = !l.updating && c.wasDriven
	return true
}

// steer moves the camera by one frame's input.
func (c *camera) steer(s *world.State, in *Input, dt float64) {
	c.wasDriven, c.driven = c.driven, false
	if c.controls == ControlsOff || c.pinned {
		return
	}
	yaw, pitch := in.axis("left", "right")*turnSpeed*dt, in.axis("down", "up")*turnSpeed*dt
	if in.down("mouseright") {
		yaw, pitch = yaw+in.DX*lookSpeed, pitch-in.DY*lookSpeed
	}
	move, pace := world.Vec3{X: in.axis("a", "d"), Y: in.axis("s", "w"), H: in.axis("c", "space")}, dt
	if in.down("shift") {
		pace *= runFactor
	}
	if c.controls == Orbit {
		c.circle(yaw, pitch, in.Wheel, move.Scale(pace))
		return
	}
	if in.down("mouseright") {
		c.speed = min(max(c.speed*math.Pow(wheelStep, in.Wheel), 0.2), 500)
	}
	if yaw != 0 || pitch != 0 {
		c.now.Yaw, c.now.Pitch = turned(c.now.Yaw, c.now.Pitch, yaw, pitch)
	}
	c.overridden = c.overridden || yaw != 0 || pitch != 0 || move != world.Vec3{}
	lens := c.now.Lens(1, 1)
	if c.controls == Walk {
		c.walk(s, lens.Right.XY().Scale(move.X).Add(lens.Right.XY().Left().Scale(move.Y)), walkSpeed*pace, dt)
		return
	}
	if step := lens.Right.Scale(move.X).Add(lens.Forward.Scale(move.Y)).Add(world.Vec3{H: move.H}); step.Len() > 1e-6 {
		to := lens.Eye.Add(step.Unit().Scale(c.speed * pace))
		c.now.X, c.now.Y, c.now.H = to.X, to.Y, to.H
	}
}

func turned(yaw, pitch, byYaw, byPitch float64) (float64, float64) {
	return math.Mod(math.Mod(yaw+byYaw, 360)+360, 360), min(max(pitch+byPitch, -90), 90)
}

// land puts the walker under a walking camera, so that it rides whatever it stands on from now on.
// A camera that was put at another height stays there until the user sets off.
func (c *camera) land(s *world.State, setsOff bool) {
	eye := world.Vec3{X: c.now.X, Y: c.now.Y, H: c.now.H}
	if c.controls != Walk || c.walking && c.walker.Feet.XY() == eye.XY() {
		return
	}
	feet, standing := eye.H-world.EyeHeight, false
	if span := s.SpanAt(eye); span != world.None {
		floor, _ := s.SpanHeights(span, eye.XY())
		feet, standing = max(feet, floor), math.Abs(feet-floor) < 1e-3
	}
	if c.walking = standing || setsOff; c.walking {
		c.walker = world.Walker{Feet: eye.XY().At(feet)}
		c.walker.Walk(s, world.Vec2{}, 0)
	}
}

// The eye follows the feet over a step at this rate per second, rather than with a jolt.
const eyeEase = 14

func (c *camera) walk(s *world.State, direction world.Vec2, distance, dt float64) {
	if direction != (world.Vec2{}) {
		direction = direction.Scale(distance / direction.Len())
	}
	if c.land(s, direction != world.Vec2{}); !c.walking {
		return
	}
	before := c.walker.Feet.H
	c.walker.Walk(s, direction, dt)
	lag := c.now.H - (c.walker.Feet.H + world.EyeHeight)
	if direction == (world.Vec2{}) {
		lag = c.now.H - (before + world.EyeHeight) // riding and falling are smooth already
	}
	// Downward only as far as the head is above the eye, so that the eye stays in the air.
	if lag = min(max(lag*math.Exp(-eyeEase*dt), -0.5), 0.05); math.Abs(lag) < 1e-3 {
		lag = 0
	}
	c.now.X, c.now.Y, c.now.H = c.walker.Feet.X, c.walker.Feet.Y, c.walker.Feet.H+world.EyeHeight+lag
}
