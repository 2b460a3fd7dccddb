package lab

import (
	"math"

	"re2dlab/world"
)

func init() { operations["orbit"] = opOrbit }

// The range of an orbit's radius, and the radius of one that nothing has set, in metres.
const (
	nearestOrbit, farthestOrbit = 0.5, 1000
	usualOrbit                  = 12
)

// An orbit is the camera as seen from the point that it looks at.
type orbit struct {
	X        float64 `json:"x" is:"min=-99000,max=99000"`
	Y        float64 `json:"y" is:"min=-99000,max=99000"`
	H        float64 `json:"h" is:"min=-99000,max=99000"`
	Distance float64 `json:"distance" is:"min=0.5,max=1000"`
	Yaw      float64 `json:"yaw" is:"min=-1e9,max=1e9"`
	Pitch    float64 `json:"pitch" is:"min=-90,max=90"`
	FOV      float64 `json:"fov" is:"min=1,max=170"`
}

func (c *camera) orbit() orbit {
	lens := c.now.Lens(1, 1)
	centre := lens.Eye.Add(lens.Forward.Scale(c.distance))
	return orbit{tidy(centre.X), tidy(centre.Y), tidy(centre.H), c.distance, c.now.Yaw, c.now.Pitch, c.now.FOV}
}

func (o orbit) camera() world.Camera {
	c := world.Camera{Yaw: o.Yaw, Pitch: o.Pitch, FOV: o.FOV}
	back := c.Lens(1, 1).Forward.Scale(o.Distance)
	c.X, c.Y, c.H = o.X-back.X, o.Y-back.Y, o.H-back.H
	return c
}

func opOrbit(c call) (any, error) {
	o := c.camera.orbit()
	if string(c.args) == noArguments {
		return o, nil
	}
	if err := c.decode(c.args, &o); err != nil {
		return nil, err
	}
	if c.scriptCamera(o.camera()) {
		c.camera.distance = o.Distance
	}
	return nil, nil
}

// circle turns the camera about its centre. The keys move that too, unless a script is moving it.
func (c *camera) circle(yaw, pitch, wheel float64, move world.Vec3) {
	if c.wasDriven {
		move = world.Vec3{}
	}
	if yaw == 0 && pitch == 0 && wheel == 0 && move == (world.Vec3{}) {
		return
	}
	o, right := c.orbit(), c.now.Lens(1, 1).Right.XY()
	step := right.Scale(move.X).Add(right.Left().Scale(move.Y)).At(move.H).Scale(o.Distance / 2)
	o.X, o.Y, o.H = o.X+step.X, o.Y+step.Y, o.H+step.H
	o.Yaw, o.Pitch = turned(o.Yaw, o.Pitch, yaw, pitch)
	o.Distance = min(max(o.Distance/math.Pow(wheelStep, wheel), nearestOrbit), farthestOrbit)
	c.now, c.distance = o.camera(), o.Distance
}
