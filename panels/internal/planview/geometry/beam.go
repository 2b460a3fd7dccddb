package geometry

import (
	"iter"
	"math"

	"re2dlab/world"
)

// beamSides is the number of straight pieces in the rim of a beam.
const beamSides = 48

// A Beam is the air within a light's radius and cone, seen from above. A level spot makes a wedge,
// and a steep one an oval around the light.
type Beam struct {
	apex   world.Vec3
	radius float64
	round  bool // it goes every way from the light
	wide   bool // a cone of more than half a turn, which is not convex
	rays   [beamSides + 1]beamRay

	// Memory that Cut reuses.
	rim, piece  []world.Vec2
	ring, spare []world.Vec3
}

// A beamRay is the direction of a beam that is nearest to level, at one compass bearing.
type beamRay struct {
	bearing   world.Vec2
	run, rise float64 // the cosine and sine of its pitch
}

// NewBeam returns the beam of a point light or a spot.
func NewBeam(l *world.Light) Beam {
	half := math.Pi
	if l.IsSpot() {
		half = world.Radians(l.Cone / 2)
	}
	pitch := world.Radians(l.Pitch)
	b := Beam{apex: l.At, radius: l.Radius}
	b.round = half+math.Abs(pitch) >= math.Pi/2
	b.wide = math.Pi/2 < half && half < math.Pi
	spread := math.Pi
	if !b.round {
		spread = math.Asin(min(math.Sin(half)/math.Cos(pitch), 1))
	}
	for i := range b.rays {
		turn := spread * (1 - 2*float64(i)/beamSides) // from right to left
		ray := &b.rays[i]
		ray.bearing.X, ray.bearing.Y = math.Sincos(world.Radians(l.Yaw) + turn)
		ray.rise, ray.run = math.Sincos(levelmostPitch(half, pitch, turn))
	}
	return b
}

// levelmostPitch returns the pitch nearest to 0 that a cone holds at a bearing, which is turned from its aim.
// The upright plane of that bearing cuts the cone in a wedge, about the aim's projection on the plane.
func levelmostPitch(half, pitch, turn float64) float64 {
	forward, up := math.Cos(pitch)*math.Cos(turn), math.Sin(pitch)
	middle := math.Atan2(up, forward)
	halfWedge := math.Acos(min(max(math.Cos(half)/math.Hypot(forward, up), -1), 1))
	return math.Copysign(min(max(math.Abs(middle)-halfWedge, 0), math.Pi/2), middle)
}

// Outline appends the corners, counter-clockwise, of the part of the beam that is neither under
// low nor over high. It appends none if the beam points away from those heights.
func (b *Beam) Outline(out []world.Vec2, low, high float64) []world.Vec2 {
	const shortestSide = 1e-6 // metres: a shorter one has no direction to speak of
	start := len(out)
	centre := b.apex.XY()
	below, above := max(b.apex.H-low, 0), max(high-b.apex.H, 0)
	if b.wide {
		// At a bearing behind it, such a cone may go both up and down.
		below = max(below, above)
		above = below
	}
	rays := b.rays[:beamSides]
	if !b.round {
		rays = b.rays[:]
		out = append(out, centre)
	}
	for _, ray := range rays {
		length := b.radius
		if ray.rise < 0 {
			length = min(length, below/-ray.rise)
		} else if ray.rise > 0 {
			length = min(length, above/ray.rise)
		}
		corner := centre.Add(ray.bearing.Scale(length * ray.run))
		if len(out) == start || corner.Sub(out[len(out)-1]).Len() > shortestSide {
			out = append(out, corner)
		}
	}
	if last := len(out) - 1; out[last].Sub(out[start]).Len() <= shortestSide {
		out = out[:last]
	}
	if len(out) < start+3 {
		return out[:start]
	}
	return out
}

// Cut yields, in convex pieces, the part of a convex polygon that lies in the beam's Outline.
// Each piece lasts until the next.
func (b *Beam) Cut(polygon []world.Vec2, low, high float64) iter.Seq[[]world.Vec2] {
	return func(yield func([]world.Vec2) bool) {
		b.rim = b.Outline(b.rim[:0], low, high)
		if !b.wide {
			if b.intersect(polygon, b.rim) {
				yield(b.piece)
			}
			return
		}
		for i, corner := range b.rim {
			sector := [...]world.Vec2{b.apex.XY(), corner, b.rim[(i+1)%len(b.rim)]}
			if b.intersect(polygon, sector[:]) && !yield(b.piece) {
				return
			}
		}
	}
}

// intersect leaves in b.piece what two convex polygons share, and reports whether that has an area.
// The second must run counter-clockwise.
func (b *Beam) intersect(polygon, window []world.Vec2) bool {
	const leastArea = 1e-9 // square metres: less is rounding
	if area(window) < leastArea {
		return false
	}
	b.ring = b.ring[:0]
	for _, corner := range polygon {
		b.ring = append(b.ring, corner.At(0))
	}
	for i, from := range window {
		along := window[(i+1)%len(window)].Sub(from)
		inside := func(p world.Vec3) float64 { return along.Cross(p.XY().Sub(from)) }
		b.ring, b.spare = world.Clip(b.spare[:0], b.ring, 0, inside), b.ring
	}
	b.piece = flatten(b.piece[:0], b.ring)
	return area(b.piece) >= leastArea
}

func area(polygon []world.Vec2) float64 {
	twice := 0.0
	for i := 2; i < len(polygon); i++ {
		twice += polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0]))
	}
	return math.Abs(twice) / 2
}
