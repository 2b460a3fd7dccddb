package lab

import (
	"fmt"
	"math"

	"re2dlab/world"
)

// Visit stages one of the project's shots and pauses there. Experiments stay, unless the shot sets the same value.
func (l *Lab) Visit(name string) (err error) {
	shot, ok := l.project.Shots[name]
	if !ok {
		return fmt.Errorf("%s has no shot %q", projectFile, name)
	}
	l.aroundExperiments(func() { err = l.Stage(shot) })
	l.Paused = true
	return err
}

// lookDistance is how far LookAt stands back where there is room, in metres.
const lookDistance = 4

// LookAt puts the camera where it has a free view of a thing.
func (l *Lab) LookAt(t Thing) error {
	l.Resume()
	target, front, ok := l.placeOf(t)
	if !ok {
		return fmt.Errorf("%v has no place in the world", t)
	}
	c := l.camera.now
	here, best := world.Vec3{X: c.X, Y: c.Y, H: c.H}, math.Inf(-1)
	for _, pitch := range [...]float64{-10, -35, 25} {
		for yaw := 0.0; yaw < 360; yaw += 15 {
			try := world.Camera{Yaw: yaw, Pitch: pitch, FOV: c.FOV}
			lens := try.Lens(4, 4)
			back := lens.Forward.Scale(-1)
			eye := target.Add(back.Scale(0.85 * l.freeWay(target, back)))
			free := eye.Sub(target).Len()
			for _, pixel := range [...][2]float64{{1, 2}, {3, 2}, {2, 1}, {2, 3}} {
				free += l.freeWay(eye, lens.Ray(pixel[0], pixel[1]).Unit()) / 4
			}
			// Room to see counts most, then seeing its front, then a short way from here.
			if score := free + 2*back.Dot(front) - math.Log1p(eye.Sub(here).Len())/4; score > best {
				try.X, try.Y, try.H = eye.X, eye.Y, eye.H
				best, c = score, try
			}
		}
	}
	l.SetCamera(c)
	return nil
}

// freeWay returns how much of lookDistance is open air in a direction.
func (l *Lab) freeWay(from, direction world.Vec3) float64 {
	if hit, blocked := l.state.Raycast(from, from.Add(direction.Scale(lookDistance))); blocked {
		return hit.Distance
	}
	return lookDistance
}

// placeOf returns a point in the air at a thing and, if it has a front, the way that faces.
func (l *Lab) placeOf(t Thing) (at, front world.Vec3, ok bool) {
	const clearance = 0.02
	s := l.state
	switch _, i, gone := l.node(t); {
	case gone != nil:
	case t.Kind == "light":
		return s.Lights[i].At, front, true
	case t.Kind == "sprite":
		return s.Sprites[i].At.Add(world.Vec3{H: 0.5 * s.Sprites[i].Scale}), front, true
	case t.Kind == "decal" && s.Decals[i].Surface != world.None:
		d := &s.Decals[i]
		front = s.World.Surfaces[d.Surface].Normal
		return s.PointAt(d.Surface, d.U, d.V).Add(front.Scale(clearance)), front, true
	}
	var outliner world.Outliner
	largest := 0.0
	for _, id := range l.SurfacesOf(t) {
		for _, ring := range outliner.Outline(s, id) {
			var middle, normal world.Vec3
			for i, p := range ring {
				middle, normal = middle.Add(p.Scale(1/float64(len(ring)))), normal.Add(p.Cross(ring[(i+1)%len(ring)]))
			}
			if normal.Len() > largest {
				largest, front = normal.Len(), normal.Unit()
				at = middle.Add(front.Scale(clearance))
			}
		}
	}
	return at, front, largest > 0
}
