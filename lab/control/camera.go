// Package control turns keys and the mouse into the motion of a camera that flies, walks or orbits,
// and decides between the user and a script that both move it.
package control

import (
	"cmp"
	"math"

	"re2dlab/world"
)

// A Mode is how the keys and the mouse move the camera.
type Mode string

// The modes.
const (
	Fly   Mode = "fly"   // passes through everything
	Walk  Mode = "walk"  // collides, climbs and falls
	Orbit Mode = "orbit" // turns about the point looked at
	Off   Mode = "off"   // only the script moves it
)

const (
	walkSpeed = 3.5  // metres a second
	runFactor = 2.2  // with shift
	turnSpeed = 110  // degrees a second, by the arrow keys
	lookSpeed = 0.15 // degrees a pixel
	wheelStep = 1.2  // a factor on the flying speed
)

// A Rig is a camera with all that moves it.
type Rig struct {
	camera   world.Camera
	mode     Mode
	speed    float64 // of flying
	distance float64 // to the centre of its orbit
	placed   bool    // something has put it somewhere

	walker  world.Walker
	walking bool // the walker is under the camera

	// A script that sets the camera in every frame drives it, until the user overrides that.
	driven, wasDriven, overridden bool
	// Pinned keeps the keys and a script's updates from moving the camera, while a shot is staged.
	Pinned bool

	// What the script's start left, to tell what the user has changed since.
	startCamera world.Camera
	startMode   Mode
}

// NewRig returns a flying camera that nothing has placed.
func NewRig() Rig {
	return Rig{
		camera: world.Camera{H: world.EyeHeight, FOV: world.DefaultFOV},
		mode:   Fly, speed: 1.4 * walkSpeed, distance: usualOrbit,
		walker: world.Walker{Build: world.UsualBuild},
	}
}

// Camera returns the camera that the next picture is drawn from.
func (r *Rig) Camera() world.Camera { return r.camera }

// Placed reports whether Put, or a move by the user or a script, has put the camera somewhere.
func (r *Rig) Placed() bool { return r.placed }

// Put moves the camera on nobody's behalf, as the start of a map does.
func (r *Rig) Put(to world.Camera) {
	to.FOV = cmp.Or(to.FOV, world.DefaultFOV)
	samePlace := to.X == r.camera.X && to.Y == r.camera.Y && to.H == r.camera.H
	r.walking = r.walking && samePlace
	r.camera = to
	r.placed = true
}

// Provisionally runs a move after which the camera counts as no more placed than before.
func (r *Rig) Provisionally(move func()) {
	placed := r.placed
	move()
	r.placed = placed
}

// MoveByUser moves the camera, and takes it from a script that drives it.
func (r *Rig) MoveByUser(s *world.State, to world.Camera) {
	r.Put(to)
	r.land(s, false)
	r.overridden = true
}

// MoveByScript moves the camera unless the user has taken it, and reports whether it did.
// A move that no update makes, such as a teleport from the console, always counts.
func (r *Rig) MoveByScript(s *world.State, to world.Camera, inUpdate bool) bool {
	if inUpdate {
		r.driven = true
		if r.Pinned || r.Overriding() {
			return false
		}
	}
	r.Put(to)
	r.land(s, false)
	r.overridden = !inUpdate && r.wasDriven
	return true
}

// Mode returns how the camera is moved.
func (r *Rig) Mode() Mode { return r.mode }

// SetMode chooses how the camera is moved. A camera in mid-air starts to fall at the first step.
func (r *Rig) SetMode(s *world.State, mode Mode) {
	r.mode = mode
	r.walking = false
	r.land(s, false)
}

// LoseFooting makes a walker find its floor anew, after the world has been replaced.
func (r *Rig) LoseFooting() { r.walking = false }

// Overriding reports whether the user has taken the camera from a script that drives it.
func (r *Rig) Overriding() bool { return r.overridden && r.wasDriven }

// FollowScript gives the camera back to the script.
func (r *Rig) FollowScript() { r.overridden = false }

// SkipUpdate says that the script does not run in this frame, and drives the camera if it did in the last.
func (r *Rig) SkipUpdate() { r.driven = r.wasDriven }

// MarkStart notes the camera and mode that the script's start has left, for Inherit.
func (r *Rig) MarkStart() {
	r.startCamera = r.camera
	r.startMode = r.mode
}

// Inherit takes from the rig of an earlier start what the user has changed since.
// With keepPlace it takes the camera's place in any case.
func (r *Rig) Inherit(old *Rig, keepPlace bool) {
	movedByUser := old.camera != old.startCamera && (old.overridden || !old.wasDriven)
	if movedByUser || keepPlace {
		r.camera = old.camera
		r.distance = old.distance
		r.overridden = old.overridden
		r.wasDriven = old.wasDriven
	}
	r.speed = old.speed
	if old.mode != old.startMode {
		r.mode = old.mode
	}
}

// beginFrame ends the script's turn at the camera, and reports whether the user has one.
func (r *Rig) beginFrame() bool {
	r.wasDriven = r.driven
	r.driven = false
	return r.mode != Off && !r.Pinned
}

// Steer moves the camera through a world by one frame's input.
func (r *Rig) Steer(s *world.State, in *Input, dt float64) {
	if !r.beginFrame() {
		return
	}
	yaw := in.axis("left", "right") * turnSpeed * dt
	pitch := in.axis("down", "up") * turnSpeed * dt
	if in.down("mouseright") {
		yaw += in.DX * lookSpeed
		pitch -= in.DY * lookSpeed
	}
	move := world.Vec3{X: in.axis("a", "d"), Y: in.axis("s", "w"), H: in.axis("c", "space")}
	pace := dt * in.haste()
	if r.mode == Orbit {
		r.circle(yaw, pitch, in.Wheel, move.Scale(pace))
		return
	}
	if in.down("mouseright") {
		r.speed = min(max(r.speed*math.Pow(wheelStep, in.Wheel), 0.2), 500)
	}
	turning := yaw != 0 || pitch != 0
	if turning {
		r.camera.Yaw, r.camera.Pitch = turned(r.camera.Yaw, r.camera.Pitch, yaw, pitch)
	}
	if turning || move != (world.Vec3{}) {
		r.overridden = true
	}
	lens := r.camera.Lens(1, 1)
	if r.mode == Walk {
		right := lens.Right.XY()
		r.walk(s, right.Scale(move.X).Add(right.Left().Scale(move.Y)), walkSpeed*pace, dt)
		return
	}
	step := lens.Right.Scale(move.X).Add(lens.Forward.Scale(move.Y)).Add(world.Vec3{H: move.H})
	if step.Len() > 1e-6 {
		to := lens.Eye.Add(step.Unit().Scale(r.speed * pace))
		r.camera.X, r.camera.Y, r.camera.H = to.X, to.Y, to.H
	}
}

func turned(yaw, pitch, byYaw, byPitch float64) (float64, float64) {
	return math.Mod(math.Mod(yaw+byYaw, 360)+360, 360), min(max(pitch+byPitch, -90), 90)
}
