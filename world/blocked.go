package world

import (
	"math"
	"slices"
)

// Blocked reports whether a standing cylinder is anywhere outside the air, or crosses a pane.
// Touching is not colliding. A sky ceiling counts at the height written.
func (s *State) Blocked(centre Vec2, radius, bottom, top float64) bool {
	c := cylinder{state: s, centre: centre, radius: radius, bottom: bottom, top: top}
	return !c.fits()
}

// A cylinder is a collision test, and what it found.
type cylinder struct {
	state               *State
	centre              Vec2
	radius, bottom, top float64

	ground level // the highest floor under it
	wall   Vec2  // the nearest point of the edge or pane that it met, if met is set
	met    bool
	rise   Vec2 // the slope of a ceiling that it met, or zero
}

// fits floods the spans that the cylinder reaches. Spans are convex, so one that fits is in
// a single span of each cell, and passes each edge through a single opening.
func (c *cylinder) fits() bool {
	s, w := c.state, c.state.World
	c.ground, c.met, c.rise = level{-inf, None}, false, Vec2{}
	first := s.SpanAt(c.centre.At((c.bottom + c.top) / 2))
	if first == None {
		return false
	}
	fits := true
	queue := append(make([]SpanID, 0, 16), first)
	var seen map[SpanID]bool // only for cylinders too wide for searching the queue
	for i := 0; i < len(queue); i++ {
		span := &w.Spans[queue[i]]
		fits = c.clears(span) && fits
		for e := w.Cells[span.Cell].Edges.First; e < w.Cells[span.Cell].Edges.End; e++ {
			a, b, crosses := c.chord(w.Ends(e))
			if !crosses {
				continue
			}
			c.inside(span, a, &fits)
			c.inside(span, b, &fits)
			next := c.through(queue[i], e, a, b)
			switch {
			case next == None:
				c.meet(a, b)
				fits = false
			case !seen[next] && !slices.Contains(queue[:min(len(queue), 64)], next):
				queue = append(queue, next)
				if len(queue) > 64 {
					if seen == nil {
						seen = map[SpanID]bool{}
					}
					seen[next] = true
				}
			}
		}
	}
	return fits
}

// chord returns the part of a segment that is inside the cylinder's circle.
func (c *cylinder) chord(from, to Vec2) (a, b Vec2, crosses bool) {
	if c.centre.NearestOn(from, to).Sub(c.centre).Len() >= c.radius-onLine {
		return a, b, false
	}
	d := to.Sub(from)
	length := d.Len()
	if length < onLine {
		return from, to, true
	}
	d = d.Scale(1 / length)
	along, across := c.centre.Sub(from).Dot(d), c.centre.Sub(from).Cross(d)
	half := math.Sqrt(max(0, c.radius*c.radius-across*across))
	return from.Add(d.Scale(max(0, along-half))), from.Add(d.Scale(min(length, along+half))), true
}

func (c *cylinder) between(floor, ceiling float64) bool {
	return floor <= c.bottom+HeightTolerance && c.top-HeightTolerance <= ceiling
}

// inside tests the span's floor and ceiling at one point under the cylinder.
func (c *cylinder) inside(span *Span, p Vec2, fits *bool) {
	floor, ceiling := c.state.bounds(&span.Band, p)
	if span.Lid != None && c.state.Height(span.Lid, p) < ceiling.h {
		ceiling = level{c.state.Height(span.Lid, p), span.Lid}
	}
	if !c.between(-inf, ceiling.h) && c.rise == (Vec2{}) {
		plane := &c.state.World.Planes[ceiling.plane]
		c.rise = Vec2{plane.A, plane.B}
	}
	if floor.h > c.ground.h {
		c.ground = floor
	}
	*fits = *fits && c.between(floor.h, ceiling.h)
}

// clears tests a span's panes, and its planes where they are nearest on the circle. Where
// that point is outside the cell, the ends of the chords are nearest instead.
func (c *cylinder) clears(span *Span) bool {
	s, w := c.state, c.state.World
	fits := true
	test := func(id PlaneID, toward float64) {
		p, slope := c.centre, Vec2{w.Planes[id].A, w.Planes[id].B}
		if slope != (Vec2{}) {
			p = p.Add(slope.Scale(toward * c.radius / slope.Len()))
		}
		edges := w.Cells[span.Cell].Edges
		if !slices.ContainsFunc(w.Edges[edges.First:edges.End], func(e Edge) bool { return e.Line.Side(p) < -onLine }) {
			c.inside(span, p, &fits)
		}
	}
	for _, p := range span.Floors {
		test(p, 1)
	}
	for _, p := range span.Ceilings {
		test(p, -1)
	}
	if span.Lid != None {
		test(span.Lid, -1)
	}
	for id := span.Surfaces.End - 1; id >= span.Surfaces.First && w.Surfaces[id].Kind == Pane; id-- {
		f := &w.Surfaces[id]
		if a, b, crosses := c.chord(f.From, f.To); crosses && !f.Passable {
			lo, hi, open := s.Extent(&f.Band, a, b)
			if open && lo < c.top-HeightTolerance && hi > c.bottom+HeightTolerance {
				c.meet(a, b)
				fits = false
			}
		}
	}
	return fits
}

// through returns the span that the cylinder enters across a chord of an edge, or None.
func (c *cylinder) through(span SpanID, edge EdgeID, a, b Vec2) SpanID {
	s := c.state
	for _, way := range s.World.ways.of(span) {
		if way.edge != edge {
			continue
		}
		band := &s.World.Openings[way.opening].Band
		if _, _, open := s.Extent(band, a, b); open && c.between(s.Heights(band, a)) && c.between(s.Heights(band, b)) {
			return way.to
		}
	}
	return None
}

// away returns the direction out of what the cylinder met on its way from a point, or zero.
func (c *cylinder) away(from Vec2) Vec2 {
	if c.rise != (Vec2{}) || !c.met {
		return c.rise
	}
	if d := c.centre.Sub(c.wall); d.Len() > onLine {
		return d
	}
	return from.Sub(c.wall)
}

func (c *cylinder) meet(a, b Vec2) {
	if p := c.centre.NearestOn(a, b); !c.met || p.Sub(c.centre).Len() < c.wall.Sub(c.centre).Len() {
		c.wall, c.met = p, true
	}
}
