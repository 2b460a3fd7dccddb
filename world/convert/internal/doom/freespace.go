package doom

import (
	"math"

	"re2dlab/world"
)

// A quad is the outline of a room behind a line, counter-clockwise. Its last edge lies on that line.
type quad [4]world.Vec2

// A fan is the shape of the space that is wanted behind a line.
type fan struct {
	ends [2]world.Vec2
	// outward leads from each end to a point one unit behind the line. flare is added to it if there is space.
	outward, flare [2]world.Vec2
}

const (
	deepestHorizon, shallowestHorizon = 2048, 8
	// A fan that meets something is halved down to this width, so that only its middle falls short.
	narrowestFan = 256
	// mostChecks bounds the tests of a quad against a wall, to a few seconds. Past it no fan gets any space.
	mostChecks = 200_000_000
)

// A freeSpace hands out parts of the plan that no room takes up.
type freeSpace struct {
	walls  [][2]world.Vec2
	taken  []quad
	checks int
}

// take returns the deepest quads that fit in a fan, which may be none.
func (s *freeSpace) take(f fan) []quad {
	for depth := float64(deepestHorizon); depth >= shallowestHorizon; depth /= 2 {
		if s.checks > mostChecks {
			return nil
		}
		for _, flare := range [2]float64{1, 0} {
			if q := f.quad(depth, flare); q.isSound() && s.isFree(q) {
				s.taken = append(s.taken, q)
				return []quad{q}
			}
		}
		if f.quad(depth, 0).isSound() && f.ends[1].Sub(f.ends[0]).Len() >= 2*narrowestFan {
			first, second := f.halves()
			return append(s.take(first), s.take(second)...)
		}
	}
	return nil
}

func (f fan) quad(depth, flare float64) quad {
	far := func(i int) world.Vec2 { return f.ends[i].Add(f.outward[i].Add(f.flare[i].Scale(flare)).Scale(depth)) }
	return quad{f.ends[0], far(0), far(1), f.ends[1]}
}

func (f fan) halves() (first, second fan) {
	middle, outward := f.ends[0].Lerp(f.ends[1], 0.5), f.outward[0].Lerp(f.outward[1], 0.5)
	first, second = f, f
	first.ends[1], first.outward[1], first.flare[1] = middle, outward, world.Vec2{}
	second.ends[0], second.outward[0], second.flare[0] = middle, outward, world.Vec2{}
	return first, second
}

// isSound reports whether a quad is in bounds, and its sides have not run together as they do in an inner corner.
func (q quad) isSound() bool {
	along := q[3].Sub(q[0])
	reach := max(math.Abs(q[1].X), math.Abs(q[1].Y), math.Abs(q[2].X), math.Abs(q[2].Y))
	return reach < farthest && q[2].Sub(q[1]).Dot(along) >= along.Len()
}

// isFree reports whether a quad keeps clear of the map's rooms, and overlaps none that has been taken.
// It shares its line with the one and its sides with the others, and so may touch there.
func (s *freeSpace) isFree(q quad) bool {
	const behindLine, clearance, rounding = 1, 0.125, 0.005 // map units
	grown, shrunk := q.inset(behindLine, -clearance), q.inset(rounding, rounding)
	s.checks += len(s.walls) + len(s.taken)
	for _, w := range s.walls {
		if grown.admits(w[0], w[1]) || shrunk.admits(w[0], w[1]) {
			return false
		}
	}
	for _, other := range s.taken {
		for i := range 3 {
			if shrunk.admits(other[i], other[i+1]) {
				return false
			}
		}
	}
	return true
}

// A convex is the four lines around an area, facing in.
type convex [4]world.Line

// inset returns a quad with its last edge moved in by one margin, and the others by another.
func (q quad) inset(last, others float64) (c convex) {
	for i, from := range q {
		along := q[(i+1)%4].Sub(from)
		normal := along.Left().Scale(1 / along.Len())
		c[i] = world.Line{Normal: normal, Offset: normal.Dot(from) + others}
	}
	c[3].Offset += last - others
	return c
}

// admits reports whether some of a segment lies inside.
func (c *convex) admits(from, to world.Vec2) bool {
	first, last := 0.0, 1.0
	for _, l := range c {
		switch a, b := l.Side(from), l.Side(to); {
		case a <= 0 && b <= 0:
			return false
		case a < 0:
			first = max(first, a/(a-b))
		case b < 0:
			last = min(last, a/(a-b))
		}
	}
	return first < last
}
