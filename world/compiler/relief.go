package compiler

import (
	"math"

	"re2dlab/world"
	"re2dlab/world/internal/plan"
)

// A relief is a height over the plan: one plane, or a ramp or stairs, which are a plane in
// each of a row of strips.
type relief struct {
	plane    world.Plane
	from, to float64
	start    plan.Point
	run      plan.Point // from start to the end; zero for a single plane
	steps    int
}

// relief reads a plane, or returns nil where there is none or it has an error.
func (c *compiler) relief(spec *planeSpec, key string) *relief {
	if spec == nil || spec.Broken() {
		return nil
	}
	ramp := spec.From != nil || spec.To != nil || spec.Along != nil || spec.Steps != 0
	equation := spec.A != nil || spec.B != nil || spec.C != nil
	switch {
	case spec.H != nil:
		return &relief{plane: level(*spec.H)}
	case equation && !ramp:
		return &relief{plane: world.Plane{A: or(spec.A, 0), B: or(spec.B, 0), C: or(spec.C, 0), Mover: world.None}}
	case equation || spec.From == nil || spec.To == nil || spec.Along == nil:
		const format = `%s: %s must be a height, {"from", "to", "along"} or {"a", "b", "c"}`
		c.problems.Errorf(spec.At(), format, spec.Subject(), key)
		return nil
	}
	start, end := snap(spec.Along[0]), snap(spec.Along[1])
	if metres(start).Sub(metres(end)).Len() <= weldDistance {
		c.problems.Errorf(spec.At("along"), "%s: the two points of %s.along are the same", spec.Subject(), key)
		return nil
	}
	run := plan.Point{X: end.X - start.X, Y: end.Y - start.Y}
	return &relief{from: *spec.From, to: *spec.To, start: start, run: run, steps: spec.Steps}
}

const weldDistance = float64(plan.WeldSteps) / plan.Grid

func level(h float64) world.Plane { return world.Plane{C: h, Mover: world.None} }

func snap(p [2]float64) plan.Point { return plan.Snap(p[0], p[1]) }

func metres(p plan.Point) world.Vec2 {
	return world.Vec2{X: float64(p.X) / plan.Grid, Y: float64(p.Y) / plan.Grid}
}

// isOnePlane reports whether a relief has no strips. A missing one has none.
func (r *relief) isOnePlane() bool { return r == nil || r.run == (plan.Point{}) }

// strips returns how many strips lie between the two level ends.
func (r *relief) strips() int { return max(r.steps, 1) }

// progress counts strips from the start of a ramp: 0 there, and strips() at its end.
func (r *relief) progress(p world.Vec2) float64 {
	run := metres(r.run)
	return p.Sub(metres(r.start)).Dot(run) / run.Dot(run) * float64(r.strips())
}

// at returns the plane of the strip that p is in.
func (r *relief) at(p world.Vec2) world.Plane {
	if r.run == (plan.Point{}) {
		return r.plane
	}
	switch t := r.progress(p); {
	case t < 0:
		return level(r.from)
	case t >= float64(r.strips()) || t >= float64(r.steps-1) && r.steps > 0:
		return level(r.to)
	case r.steps > 0:
		// Rounded, so that the third step of 0.2 m is 0.6 and not 0.6000000000000001.
		return level(math.Round((r.from+(r.to-r.from)*(math.Floor(t)+1)/float64(r.steps))*1e9) / 1e9)
	}
	run := metres(r.run)
	slope := run.Scale((r.to - r.from) / run.Dot(run))
	return world.Plane{A: slope.X, B: slope.Y, C: r.from - slope.Dot(metres(r.start)), Mover: world.None}
}

// borders returns the numbers of the first and last border between strips that passes through
// some points by more than the weld distance. There is none where first is above last.
func (r *relief) borders(points []world.Vec2) (first, last int) {
	if r.isOnePlane() {
		return 1, 0
	}
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		t := r.progress(p)
		lo, hi = min(lo, t), max(hi, t)
	}
	margin := weldDistance / metres(r.run).Len() * float64(r.strips())
	end := r.strips()
	if r.steps > 0 {
		end-- // the last step is level with what follows
	}
	return int(max(0, math.Floor(lo+margin)+1)), int(min(float64(end), math.Ceil(hi-margin)-1))
}

// border returns the line at which strip n begins.
func (r *relief) border(n int) plan.Line {
	length := float64(r.run.X*r.run.X + r.run.Y*r.run.Y)
	offset := int64(math.Round(length * float64(n) / float64(r.strips())))
	return plan.Line{A: r.run.X, B: r.run.Y, C: -r.run.X*r.start.X - r.run.Y*r.start.Y - offset}
}
