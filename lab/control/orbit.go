package control

import (
	"math"

	"re2dlab/world"
)

// The range of an orbit's radius, and the radius of one that nothing has set, in metres.
const (
	nearestOrbit, farthestOrbit = 0.5, 1000
	usualOrbit                  = 12
)

// An OrbitPose is the camera as seen from the point that it looks at.
type OrbitPose struct {
	X        float64 `json:"x" is:"min=-99000,max=99000"`
	Y        float64 `json:"y" is:"min=-99000,max=99000"`
	H        float64 `json:"h" is:"min=-99000,max=99000"`
	Distance float64 `json:"distance" is:"min=0.5,max=1000"`
	Yaw      float64 `json:"yaw" is:"min=-1e9,max=1e9"`
	Pitch    float64 `json:"pitch" is:"min=-90,max=90"`
	FOV      float64 `json:"fov" is:"min=1,max=170"`
}

// OrbitPose returns the camera as an orbit.
func (r *Rig) OrbitPose() OrbitPose {
	lens := r.camera.Lens(1, 1)
	centre := lens.Eye.Add(lens.Forward.Scale(r.distance))
	return OrbitPose{
		X: world.Tidy(centre.X), Y: world.Tidy(centre.Y), H: world.Tidy(centre.H),
		Distance: r.distance, Yaw: r.camera.Yaw, Pitch: r.camera.Pitch, FOV: r.camera.FOV,
	}
}

// OrbitByScript is MoveByScript for an orbit.
func (r *Rig) OrbitByScript(s *world.State, to OrbitPose, inUpdate bool) {
	if r.MoveByScript(s, to.camera(), inUpdate) {
		r.distance = to.Distance
	}
}

func (o OrbitPose) camera() world.Camera {
	c := world.Camera{Yaw: o.Yaw, Pitch: o.Pitch, FOV: o.FOV}
	back := c.Lens(1, 1).Forward.Scale(o.Distance)
	c.X, c.Y, c.H = o.X-back.X, o.Y-back.Y, o.H-back.H
	return c
}

// circle turns the camera about its centre. The keys move that too, unless a script is moving it.
func (r *Rig) circle(yaw, pitch, wheel float64, move world.Vec3) {
	if r.wasDriven {
		move = world.Vec3{}
	}
	if yaw == 0 && pitch == 0 && wheel == 0 && move == (world.Vec3{}) {
		return
	}
	o := r.OrbitPose()
	right := r.camera.Lens(1, 1).Right.XY()
	step := right.Scale(move.X).Add(right.Left().Scale(move.Y)).At(move.H).Scale(o.Distance / 2)
	o.X, o.Y, o.H = o.X+step.X, o.Y+step.Y, o.H+step.H
	o.Yaw, o.Pitch = turned(o.Yaw, o.Pitch, yaw, pitch)
	o.Distance = min(max(o.Distance/math.Pow(wheelStep, wheel), nearestOrbit), farthestOrbit)
	r.camera = o.camera()
	r.distance = o.Distance
}
