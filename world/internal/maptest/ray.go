package maptest

import (
	"cmp"
	"math"
	"slices"
)

// A Ray starts in the air, at a point that the Reading is sure of. Its points are From + t·Step
// at height H + t·Rise, for t from 0 to 1.
type Ray struct {
	From, Step Point
	H, Rise    float64
	// Sight passes glass and the sky ceilings as written.
	Sight bool
}

func (y *Ray) at(t float64) (Point, float64) { return y.From.plus(y.Step, t), y.H + y.Rise*t }

// A Stop says that a ray ends at some t from First to Last; both are above 1 when it meets nothing.
// Unless it is Sure, all that is known is that the ray gets as far as First.
type Stop struct {
	First, Last float64
	Sure        bool
}

// A crossing is a stretch of a ray within Weld of some edges.
type crossing struct {
	first, last float64
	edges       []*edge
	clean       bool // the edges are one border, and the ray passes it away from their ends
}

// Cast follows a ray from crossing to crossing. Between two of them nothing on the plan changes.
func (r *Reading) Cast(y Ray) Stop {
	t, here := 0.0, r.stack(y.From)
	for _, c := range r.crossings(&y) {
		if hit, ok := here.leaves(&y, t, c.first); ok {
			return Stop{hit, hit, true}
		}
		p, _ := y.at(c.last)
		beyond := r.stack(p)
		if !c.clean || c.last > 1 || c.grazes(&y, append(here.planes(), beyond.planes()...)) {
			return Stop{First: c.first}
		}
		if c.stops(&y, &here, &beyond) {
			return Stop{c.first, c.last, true}
		}
		t, here = c.last, beyond
	}
	if hit, ok := here.leaves(&y, t, 1); ok {
		return Stop{hit, hit, true}
	}
	return Stop{math.Inf(1), math.Inf(1), true}
}

// slab returns the range of t over which x + t·rate lies from lo to hi.
func slab(x, rate, lo, hi float64) (first, last float64) {
	if rate == 0 && lo <= x && x <= hi {
		return math.Inf(-1), math.Inf(1)
	}
	a, b := (lo-x)/rate, (hi-x)/rate
	return min(a, b), max(a, b)
}

func (r *Reading) crossings(y *Ray) (merged []crossing) {
	var all []crossing
	for i := range r.edges {
		e := &r.edges[i]
		along, length, from := e.to.sub(e.from).unit(), e.to.sub(e.from).length(), y.From.sub(e.from)
		a0, a1 := slab(from.dot(along.left()), y.Step.dot(along.left()), -Weld, Weld)
		b0, b1 := slab(from.dot(along), y.Step.dot(along), -Weld, length+Weld)
		if first, last := max(a0, b0, 0), min(a1, b1); first <= min(last, 1) {
			c0, c1 := slab(from.dot(along), y.Step.dot(along), Weld, length-Weld)
			all = append(all, crossing{first, min(last, 2), []*edge{e}, c0 < a0 && a1 < c1 && a0 > 0})
		}
	}
	slices.SortFunc(all, func(a, b crossing) int { return cmp.Compare(a.first, b.first) })
	for _, c := range all {
		if len(merged) == 0 || c.first > merged[len(merged)-1].last {
			merged = append(merged, c)
			continue
		}
		m := &merged[len(merged)-1]
		apart := func(e *edge) bool { return !e.welded(c.edges[0]) }
		m.clean = m.clean && c.clean && !slices.ContainsFunc(m.edges, apart)
		m.last, m.edges = max(m.last, c.last), append(m.edges, c.edges...)
	}
	return merged
}

// welded reports whether two overlapping edges are one border: each end of the stretch that they
// share is within 2 mm of both.
func (e *edge) welded(other *edge) bool {
	var shared []Point
	for _, p := range [4]Point{e.from, e.to, other.from, other.to} {
		if max(e.distance(p), other.distance(p)) < 0.002 {
			shared = append(shared, p)
		}
	}
	return slices.ContainsFunc(shared, func(p Point) bool { return p.sub(shared[0]).length() > 0.1 })
}

// grazes reports whether the ray passes one of the planes, or an end of a wall, within the crossing.
func (c *crossing) grazes(y *Ray, planes []plane) bool {
	p0, h0 := y.at(c.first)
	p1, h1 := y.at(c.last)
	for _, e := range c.edges {
		if e.wall != nil {
			planes = append(planes, e.wall.Bottom.plane(p0, 0), e.wall.Top.plane(p0, 0))
		}
	}
	return slices.ContainsFunc(planes, func(pl plane) bool { return (h0-pl.over(p0))*(h1-pl.over(p1)) <= 0 })
}

func (c *crossing) stops(y *Ray, here, beyond *stack) bool {
	p, h := y.at(c.last)
	for _, e := range c.edges {
		if w := e.wall; w != nil && (!y.Sight || w.Material != "glass") && w.Bottom.at(p) <= h && h < w.Top.at(p) {
			return true
		}
	}
	from, _ := here.air(p, h)
	to, open := beyond.air(p, h)
	if !y.Sight {
		return !open || h >= to.Ceiling
	}
	// The air above a sky ceiling is open to other sky alone.
	return !open || h >= from.Ceiling && !to.sky || h >= to.Ceiling && !from.sky
}

// leaves returns where the ray, which is in the air at t0, first meets a plane of the stack.
func (s *stack) leaves(y *Ray, t0, t1 float64) (float64, bool) {
	cuts := []float64{t1}
	for _, pl := range s.planes() {
		if t := (pl.over(y.From) - y.H) / (y.Rise - pl.slope.dot(y.Step)); t0 < t && t < t1 {
			cuts = append(cuts, t)
		}
	}
	slices.Sort(cuts)
	start, _ := s.air(y.at(t0))
	for i, t := range cuts[1:] {
		p, h := y.at((cuts[i] + t) / 2)
		a, open := s.air(p, h)
		if t-cuts[i] > 1e-12 && (!open || a.column != start.column || !y.Sight && h >= a.Ceiling) {
			return cuts[i], true
		}
	}
	return 0, false
}
