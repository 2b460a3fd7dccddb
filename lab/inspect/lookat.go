package inspect

import (
	"fmt"
	"math"

	"re2dlab/world"
)

// lookDistance is how far LookAt stands back where there is room, in metres.
const lookDistance = 4

// clearance is how far in front of a surface LookAt aims, in metres.
const clearance = 0.02

// LookAt puts the camera where it has a free view of an object or, for a sun, of a floor that it lights.
func (in *Inspector) LookAt(o world.Object) error {
	in.viewer.Resume()
	target, front, ok := in.placeOf(o)
	if !ok && in.Subkind(o) == "sun" {
		return fmt.Errorf("%v is a sun, and no floor lies under sky", o)
	}
	if !ok {
		return fmt.Errorf("%v has no place in the world", o)
	}
	s := in.scene.State()
	best := in.scene.Rig.Camera()
	here := world.Vec3{X: best.X, Y: best.Y, H: best.H}
	bestScore := math.Inf(-1)
	for _, pitch := range [...]float64{-10, -35, 25} {
		for yaw := 0.0; yaw < 360; yaw += 15 {
			lens := world.Camera{Yaw: yaw, Pitch: pitch, FOV: best.FOV}.Lens(4, 4)
			back := lens.Forward.Scale(-1)
			eye := target.Add(back.Scale(0.85 * freeWay(s, target, back)))
			free := eye.Sub(target).Len()
			for _, pixel := range [...][2]float64{{1, 2}, {3, 2}, {2, 1}, {2, 3}} {
				free += freeWay(s, eye, lens.Ray(pixel[0], pixel[1]).Unit()) / 4
			}
			// Room to see counts most, then seeing its front, then not looking up, then a short way from here.
			upward := max(lens.Forward.H, 0)
			score := free + 2*back.Dot(front) - 2*upward - math.Log1p(eye.Sub(here).Len())/4
			if score > bestScore {
				bestScore = score
				best = world.Camera{X: eye.X, Y: eye.Y, H: eye.H, Yaw: yaw, Pitch: pitch, FOV: best.FOV}
			}
		}
	}
	in.scene.Rig.MoveByUser(s, best)
	return nil
}

// freeWay returns how much of lookDistance is open air in a direction.
func freeWay(s *world.State, from, direction world.Vec3) float64 {
	if hit, blocked := s.Raycast(from, from.Add(direction.Scale(lookDistance))); blocked {
		return hit.Distance
	}
	return lookDistance
}

// placeOf returns a point in the air at an object and, if it has a front, the way that faces.
func (in *Inspector) placeOf(o world.Object) (at, front world.Vec3, ok bool) {
	s := in.scene.State()
	i, isNode := in.scene.Find(o)
	switch {
	case !isNode:
	case o.Kind == world.KindLight && s.Lights[i].Sun:
		return sunnyPlace(s, &s.Lights[i])
	case o.Kind == world.KindLight:
		return s.Lights[i].At, front, true
	case o.Kind == world.KindSprite:
		return s.Sprites[i].At.Add(world.Vec3{H: 0.5 * s.Sprites[i].Scale}), front, true
	case o.Kind == world.KindDecal && s.Decals[i].Surface != world.None:
		d := &s.Decals[i]
		front = s.World.Surfaces[d.Surface].Normal
		return s.PointAt(d.Surface, d.U, d.V).Add(front.Scale(clearance)), front, true
	}
	return largestFace(s, in.SurfacesOf(o))
}

// sunnyPlace returns a lit point over the floor that takes most of a sun. If it lights none, the point
// is over the largest floor under sky.
func sunnyPlace(s *world.State, sun *world.Light) (at, front world.Vec3, ok bool) {
	var outliner world.Outliner
	var underSky []world.SurfaceID
	most := 0.0
	for i := range s.World.Surfaces {
		id, f := world.SurfaceID(i), &s.World.Surfaces[i]
		if f.Kind != world.Floor || f.Material == world.Sky {
			continue
		}
		if s.World.UnderSky(f.Span) {
			underSky = append(underSky, id)
		}
		for _, ring := range outliner.Outline(s, id) {
			_, normal := measure(ring)
			lit, share := sampleSun(s, sun, ring)
			if taken := share * normal.Len(); taken > most {
				most = taken
				at, front = lit, f.Normal
			}
		}
	}
	if most == 0 {
		return largestFace(s, underSky)
	}
	return at, front, true
}

// sampleSun tries points over a floor, from its middle outward. It returns the first that a sun
// lights, and the share of them that it does.
func sampleSun(s *world.State, sun *world.Light, ring []world.Vec3) (first world.Vec3, share float64) {
	outward := [...]float64{0.1, 0.5, 0.8}
	middle, _ := measure(ring)
	for _, t := range outward {
		for _, corner := range ring {
			p := middle.Lerp(corner, t).Add(world.Vec3{H: clearance})
			if !s.InSun(sun, p) {
				continue
			}
			if share == 0 {
				first = p
			}
			share += 1 / float64(len(outward)*len(ring))
		}
	}
	return first, share
}

// measure returns the mean of a flat ring's corners, and a normal whose length is twice its area.
func measure(ring []world.Vec3) (middle, normal world.Vec3) {
	for i, p := range ring {
		middle = middle.Add(p.Scale(1 / float64(len(ring))))
		normal = normal.Add(p.Cross(ring[(i+1)%len(ring)]))
	}
	return middle, normal
}

func largestFace(s *world.State, surfaces []world.SurfaceID) (at, front world.Vec3, ok bool) {
	var outliner world.Outliner
	largest := 0.0
	for _, id := range surfaces {
		for _, ring := range outliner.Outline(s, id) {
			middle, normal := measure(ring)
			if normal.Len() > largest {
				largest = normal.Len()
				front = normal.Unit()
				at = middle.Add(front.Scale(clearance))
			}
		}
	}
	return at, front, largest > 0
}
