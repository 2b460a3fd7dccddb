package world

import (
	"math"

	"re2dlab/world/internal/heights"
)

// A Hit is a point on a surface.
type Hit struct {
	Point    Vec3
	Distance float64
	Surface  SurfaceID
	U, V     float64 // metres, as in Mapping
}

func (s *State) hit(id SurfaceID, p Vec3, distance float64) Hit {
	u, v := s.Axes(id)
	return Hit{p, distance, id, u.At(p), v.At(p)}
}

// Raycast returns the first floor, ceiling, wall or pane that faces the segment from one point
// to another. A sky ceiling stops it at the height written. It may start anywhere: from inside
// a solid it meets nothing until it has come out into the air.
func (s *State) Raycast(from, to Vec3) (Hit, bool) {
	r := ray{state: s, from: from, dir: to.Sub(from), panes: true, sky: true, lids: s.SpanAt(from) != None}
	return r.cast()
}

// Trace is Raycast for sight and light: it passes panes, and the air above a sky ceiling is
// open. It meets sky surfaces only if sky is set. It descends the BSP and tests each surface
// on its way, and has nothing in common with the portal walk of a [Sight].
func (s *State) Trace(from, to Vec3, sky bool) (Hit, bool) {
	r := ray{state: s, from: from, dir: to.Sub(from), sky: sky}
	return r.cast()
}

// Clear reports whether light passes in a straight line from a point in the air to another,
// which may lie on a surface.
func (s *State) Clear(from, to Vec3) bool {
	hit, ok := s.Trace(from, to, true)
	return !ok || to.Sub(hit.Point).Len() < HeightTolerance
}

type ray struct {
	state            *State
	from, dir        Vec3
	panes, sky, lids bool
	first            float64 // the fraction of dir at which surface was met
	surface          SurfaceID
}

func (r *ray) cast() (Hit, bool) {
	r.first, r.surface = 1+onLine, None
	if r.descend(r.state.World.Root, 0, 1); r.surface == None {
		return Hit{}, false
	}
	return r.state.hit(r.surface, r.at(r.first), r.first*r.dir.Len()), true
}

func (r *ray) at(t float64) Vec3 { return r.from.Add(r.dir.Scale(t)) }

// descend visits, in order, the cells that the ray is in from t0 to t1. Each side of a line
// reaches a little across it, so that a ray along a border or through a corner meets them all.
func (r *ray) descend(c Child, t0, t1 float64) {
	if c == None || t0 > t1 || t0 > r.first {
		return
	}
	w := r.state.World
	if c < 0 {
		h0, h1 := r.at(t0).H, r.at(t1).H
		for id := range w.spansAbout(c.Cell(), heights.Range{Low: lesser(h0, h1), High: greater(h0, h1)}) {
			r.cross(&w.Spans[id], t0, t1)
		}
		return
	}
	node := &w.Nodes[c]
	side, rate := node.Line.Side(r.from.XY()), node.Line.Normal.Dot(r.dir.XY())
	near, far := node.Children[0], node.Children[1]
	if rate > 0 {
		near, far, side, rate = far, near, -side, -rate
	}
	if rate == 0 {
		if side >= -onLine {
			r.descend(near, t0, t1)
		}
		if side <= onLine {
			r.descend(far, t0, t1)
		}
		return
	}
	r.descend(near, t0, min(t1, (side+onLine)/-rate))
	r.descend(far, max(t0, (side-onLine)/-rate), t1)
}

// cross tests the surfaces of a span whose cell the ray is in from t0 to t1.
func (r *ray) cross(span *Span, t0, t1 float64) {
	s := r.state
	for id := span.Surfaces.First; id < span.Surfaces.End; id++ {
		f := &s.World.Surfaces[id]
		if f.Kind == Water || f.Kind == Pane && !r.panes {
			continue
		}
		if f.Kind == Ceiling && f.Material == Sky && r.lids && span.Lid != None {
			r.crossLid(id, span, t0, t1)
		}
		rate := f.Normal.Dot(r.dir)
		if rate > -onLine/2 { // the ray leaves the surface, or runs along it but for rounding
			continue
		}
		gap := s.Facing(id, r.from)
		t := max(gap, 0) / -rate
		if f.Kind.Upright() {
			t = r.beside(f, t)
		}
		if t >= r.first || math.Abs(gap+t*rate) > onLine || !r.meets(id, f, span, t, t0, t1) {
			continue
		}
		if f.Material != Sky || r.sky {
			r.first, r.surface = t, id
		} else if f.Kind == Wall {
			// The later walls of this edge lie under this one.
			all := s.World.Surfaces
			for id+1 < span.Surfaces.End && all[id+1].Kind == Wall && all[id+1].Edge == f.Edge {
				id++
			}
		}
	}
}

// beside returns the fraction nearest to t at which the ray is between the ends of an upright
// surface. Where a ray grazes a wall, rounding moves t far, and each piece of the wall could
// leave the hit to the next.
func (r *ray) beside(f *Surface, t float64) float64 {
	along := f.Normal.XY().Left()
	speed := along.Dot(r.dir.XY())
	if speed == 0 {
		return t
	}
	a, b := along.Dot(f.To.Sub(r.from.XY()))/speed, along.Dot(f.From.Sub(r.from.XY()))/speed
	if nearest := min(max(t, min(a, b)), max(a, b)); math.Abs((nearest-t)*speed) > onLine {
		return max(0, nearest)
	}
	return t
}

// meets reports whether the ray, which reaches a surface's plane at t, is then on the surface.
func (r *ray) meets(id SurfaceID, f *Surface, span *Span, t, t0, t1 float64) bool {
	s, p := r.state, r.at(t)
	if f.Kind.Upright() {
		along := f.Normal.XY().Left()
		return along.Dot(p.XY().Sub(f.To)) >= -onLine && along.Dot(f.From.Sub(p.XY())) >= -onLine &&
			s.holds(&span.Band, p) && s.holds(&f.Band, p)
	}
	// The slack takes in a ray that has just passed the top of a wall by rounding.
	if s.Facing(id, r.at(t0)) < -2*onLine || t > t1+onLine {
		return false
	}
	floor, ceiling := s.Heights(&span.Band, p.XY())
	// A shut span has no floor or ceiling to meet, but the tip of a wedge does for a ray that is in it.
	open := ceiling-floor > HeightTolerance || s.holds(&span.Band, r.at(t0))
	return open && floor-HeightTolerance <= p.H && p.H <= ceiling+HeightTolerance
}

// crossLid stops the ray where it is first above a sky ceiling as written.
func (r *ray) crossLid(id SurfaceID, span *Span, t0, t1 float64) {
	s, a, b := r.state, r.at(t0), r.at(t1)
	above0, above1 := a.H-s.Height(span.Lid, a.XY()), b.H-s.Height(span.Lid, b.XY())
	t := t0
	switch {
	case above0 >= 0:
		// A wall on the border that the ray came through goes first.
		t = min(t1, t0+4*onLine/max(r.dir.XY().Len(), onLine))
	case above1 >= 0:
		t += (t1 - t0) * above0 / (above0 - above1)
	default:
		return
	}
	if t < r.first && s.covers(&span.Band, r.at(t), onLine) {
		r.first, r.surface = t, id
	}
}
