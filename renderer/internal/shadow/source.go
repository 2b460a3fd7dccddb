package shadow

import (
	"math"

	"re2dlab/world"
)

// A source is where a light comes from: a point, or for a sun a direction.
type source struct {
	at   world.Vec3
	sun  bool
	view world.SunView // of a sun
}

// toward returns a vector from a point toward the light.
func (s *source) toward(p world.Vec3) world.Vec3 {
	if s.sun {
		return s.view.Toward
	}
	return s.at.Sub(p)
}

// sectors has a bit for each 64th of the compass around a point light, or for each strip that runs
// toward a sun, counted round. Nothing casts a shadow on a thing with which it shares no bit.
type sectors uint64

const (
	sectorCount = 64
	allSectors  = ^sectors(0)
	// sectorMargin takes in a soft edge, in sectors.
	sectorMargin = 0.4
	stripWidth   = 1.0 // metres
)

// sectorsOf returns those that the convex hull of some points touches.
func (s *source) sectorsOf(points []world.Vec3) sectors {
	if s.sun {
		box := s.view.Around(points)
		return sectorsBetween(box.Min.X/stripWidth, box.Max.X/stripWidth)
	}
	var first, low, high float64
	for i, p := range points {
		away := p.XY().Sub(s.at.XY())
		if away == (world.Vec2{}) {
			return allSectors
		}
		if i == 0 {
			first = bearing(away)
			continue
		}
		turn := bearing(away) - first
		if turn > sectorCount/2 {
			turn -= sectorCount
		} else if turn < -sectorCount/2 {
			turn += sectorCount
		}
		low, high = lesser(low, turn), greater(high, turn)
	}
	if high-low > sectorCount/2-sectorMargin {
		return allSectors // the points may surround the light
	}
	return sectorsBetween(first+low, first+high)
}

// sectorsOfSphere returns those that a sphere touches.
func (s *source) sectorsOfSphere(centre world.Vec3, radius float64) sectors {
	corners := [...]world.Vec3{
		centre.Add(world.Vec3{X: radius, Y: radius}), centre.Add(world.Vec3{X: radius, Y: -radius}),
		centre.Add(world.Vec3{X: -radius, Y: radius}), centre.Add(world.Vec3{X: -radius, Y: -radius}),
	}
	return s.sectorsOf(corners[:])
}

// bearing rises from 0 to sectorCount as a direction turns once, though not evenly. Opposite directions
// are half of that apart.
func bearing(d world.Vec2) float64 {
	const quarter = sectorCount / 4
	x := d.X / (math.Abs(d.X) + math.Abs(d.Y))
	if d.Y >= 0 {
		return quarter * (1 - x)
	}
	return quarter * (3 + x)
}

func sectorsBetween(low, high float64) sectors {
	first, last := int(math.Floor(low-sectorMargin)), int(math.Floor(high+sectorMargin))
	if last-first >= sectorCount-1 {
		return allSectors
	}
	run, shift := sectors(1)<<(last-first+1)-1, uint(first)%sectorCount
	return run<<shift | run>>(sectorCount-shift)
}

// lesser and greater are min and max without their care for NaN, which takes several times as long.
func lesser(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func greater(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// rangeOf returns the least and the greatest value of an axis over some points.
func rangeOf(axis *world.Axis, points []world.Vec3) (low, high float64) {
	low = axis.Dir.Dot(points[0])
	high = low
	for _, p := range points[1:] {
		value := axis.Dir.Dot(p)
		low, high = lesser(low, value), greater(high, value)
	}
	return low + axis.Offset, high + axis.Offset
}

// planeThrough returns the axis that is 0 at a point, and grows along a direction.
func planeThrough(p, dir world.Vec3) world.Axis { return world.Axis{Dir: dir, Offset: -dir.Dot(p)} }
