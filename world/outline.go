package world

import (
	"math"
	"slices"

	"re2dlab/world/internal/heights"
)

// An Outliner works out the present shape of surfaces. Outlines meet only corner to corner:
// each has a point wherever a neighbour has one on their common border, with the very same
// coordinates, so a rasteriser leaves no crack between them. The zero value is ready, and
// allocates nothing once it has grown.
type Outliner struct {
	state        *State
	points       []Vec3
	ends         []int
	rings        [][]Vec3
	ring, spare  []Vec3
	shared       []PlaneID
	finder       planeFinder
	stations     []float64
	near, far    post
	bare, remain []gap
}

// A post is the vertical line over one point, with the heights at which things end on it.
type post struct {
	at     Vec2
	levels []float64 // ascending, and farther apart than HeightTolerance
}

// A gap is the part of a wall between two planes.
type gap struct{ floor, ceiling level }

// Outline returns a surface as convex rings, counter-clockwise as seen from its front. A ring
// may have points in a straight line. The next call reuses the slices.
func (o *Outliner) Outline(s *State, id SurfaceID) [][]Vec3 {
	o.state, o.points, o.ends, o.rings = s, o.points[:0], o.ends[:0], o.rings[:0]
	switch f := &s.World.Surfaces[id]; f.Kind {
	case Wall:
		o.wall(id)
	case Pane:
		o.pane(id)
	default:
		o.flat(f)
	}
	start := 0
	for _, end := range o.ends {
		o.rings, start = append(o.rings, o.points[start:end]), end
	}
	return o.rings
}

func (o *Outliner) emit() {
	if len(o.ring) >= 3 {
		o.points = append(o.points, o.ring...)
		o.ends = append(o.ends, len(o.points))
	}
}

func (o *Outliner) raise(p *post, at Vec2, planes []PlaneID) {
	p.at, p.levels = at, p.levels[:0]
	for _, plane := range planes {
		p.levels = append(p.levels, o.state.Height(plane, at))
	}
	slices.Sort(p.levels)
	last, n := -inf, 0
	for _, h := range p.levels {
		if h-last > HeightTolerance {
			p.levels[n] = h
			n++
		}
		last = h
	}
	p.levels = p.levels[:n]
}

// rung returns the index of the level that a plane of the post was welded into.
func (o *Outliner) rung(p *post, plane PlaneID) int {
	h := o.state.Height(plane, p.at) + onLine
	i, found := slices.BinarySearch(p.levels, h)
	if found {
		return i
	}
	return max(i-1, 0)
}

// posts calls visit with o.far set to each post along an edge: its ends, and the points between
// where two planes cross. o.near is then the post before it. In a tall stack a post has only the
// levels near reach.
func (o *Outliner) posts(id EdgeID, reach heights.Range, visit func(first, last bool)) {
	w := o.state.World
	edge := &w.Edges[id]
	// Both cells must get the same points, so they are measured from the same end.
	key := edge.key()
	tall := w.tallEdgeOf(edge)
	if tall == nil {
		o.findStations(key)
	} else {
		o.findTallStations(key, tall, reach)
	}
	if key.low != edge.From {
		slices.Reverse(o.stations)
	}
	o.raise(&o.far, w.Vertices[edge.From], o.finder.over(w, edge.From, reach))
	visit(true, false)
	for _, t := range o.stations {
		o.near, o.far = o.far, o.near
		o.raise(&o.far, w.Vertices[key.low].Lerp(w.Vertices[key.high], t), o.shared)
		visit(false, false)
	}
	o.near, o.far = o.far, o.near
	o.raise(&o.far, w.Vertices[edge.To], o.finder.over(w, edge.To, reach))
	visit(false, true)
}

// findStations sets o.stations to the fractions of an edge at which two planes cross, and o.shared
// to the planes over them.
func (o *Outliner) findStations(edge edgeKey) {
	var sloped bool
	o.shared, sloped = o.state.World.appendShared(o.shared[:0], edge)
	o.stations = o.stations[:0]
	if !sloped {
		return
	}
	for i, p := range o.shared {
		for _, q := range o.shared[:i] {
			o.addStation(edge, p, q)
		}
	}
	o.stations = sortStations(o.stations)
}

// findTallStations is findStations for an edge that is too tall to try every pair of planes.
func (o *Outliner) findTallStations(edge edgeKey, tall *tallEdge, reach heights.Range) {
	o.shared = append(o.shared[:0], o.finder.along(tall, reach)...)
	o.stations = append(o.stations[:0], tall.stations...)
	for _, pair := range tall.moving {
		o.addStation(edge, pair[0], pair[1])
	}
	o.stations = sortStations(o.stations)
}

func (o *Outliner) addStation(edge edgeKey, p, q PlaneID) {
	s := o.state
	a, b := s.World.Vertices[edge.low], s.World.Vertices[edge.high]
	o.stations = appendCrossing(o.stations, s.Height(p, a)-s.Height(q, a), s.Height(p, b)-s.Height(q, b))
}

// appendCrossing appends the fraction at which two planes cross, if they do, given how far one is
// above the other at each end.
func appendCrossing(stations []float64, gapFrom, gapTo float64) []float64 {
	if gapFrom*gapTo < 0 && min(math.Abs(gapFrom), math.Abs(gapTo)) > HeightTolerance {
		return append(stations, gapFrom/(gapFrom-gapTo))
	}
	return stations
}

// sortStations also drops those that differ only by rounding.
func sortStations(stations []float64) []float64 {
	slices.Sort(stations)
	return slices.CompactFunc(stations, func(t, u float64) bool { return math.Abs(t-u) < onLine })
}

func (o *Outliner) flat(f *Surface) {
	s, w := o.state, o.state.World
	span := &w.Spans[f.Span]
	o.ring = o.ring[:0]
	for e := w.Cells[span.Cell].Edges.First; e < w.Cells[span.Cell].Edges.End; e++ {
		from, to := w.Ends(e)
		o.posts(e, w.planeRange(f.Plane, from, to), func(_, last bool) {
			h := s.Height(f.Plane, o.far.at)
			if f.Kind != Water && len(o.far.levels) > 0 {
				h = o.far.levels[o.rung(&o.far, f.Plane)]
			}
			if !last {
				o.ring = append(o.ring, o.far.at.At(h))
			}
		})
	}
	// Of two floors that coincide, the first is drawn. A floor that lies on a ceiling is not.
	keep := func(planes []PlaneID, sign float64, own bool) {
		for i, p := range planes {
			if own && p == f.Plane {
				continue
			}
			later := own && slices.Contains(planes[:i], f.Plane)
			o.clip(later, func(v Vec3) float64 { return sign * (s.Height(f.Plane, v.XY()) - s.Height(p, v.XY())) })
		}
	}
	keep(span.Floors, 1, f.Kind == Floor)
	keep(span.Ceilings, -1, f.Kind == Ceiling)
	if f.Normal.H < 0 {
		slices.Reverse(o.ring)
	}
	o.emit()
}

// clip keeps the part of the ring where inside is positive; where that is zero all over, tie decides.
func (o *Outliner) clip(tie bool, inside func(Vec3) float64) {
	lo, hi := inf, -inf
	for _, v := range o.ring {
		d := inside(v)
		lo, hi = min(lo, d), max(hi, d)
	}
	switch {
	case hi <= HeightTolerance && (!tie || lo < -HeightTolerance):
		o.ring = o.ring[:0]
	case lo < -HeightTolerance:
		o.ring, o.spare = Clip(o.spare[:0], o.ring, HeightTolerance, inside), o.ring
		for i, v := range o.ring {
			if !slices.Contains(o.spare, v) {
				o.ring[i] = Vec3{onGrid(v.X), onGrid(v.Y), onGrid(v.H)}
			}
		}
	}
}

// onGrid rounds to 15 nm. Where three planes meet inside a cell, each of their outlines comes to
// that point by other arithmetic, and no post is there to give them the same one.
func onGrid(x float64) float64 { return math.Round(x*(1<<26)) / (1 << 26) }

func (o *Outliner) pane(id SurfaceID) {
	s, w := o.state, o.state.World
	f, box := &w.Surfaces[id], &w.surfaceBounds[id]
	o.ring = append(o.ring[:0], f.To.At(box.Min.H), f.From.At(box.Min.H), f.From.At(box.Max.H), f.To.At(box.Max.H))
	for _, b := range [2]*Band{&f.Band, &w.Spans[f.Span].Band} {
		for _, p := range b.Floors {
			o.clip(false, func(v Vec3) float64 { return v.H - s.Height(p, v.XY()) })
		}
		for _, p := range b.Ceilings {
			o.clip(false, func(v Vec3) float64 { return s.Height(p, v.XY()) - v.H })
		}
	}
	o.ring, o.spare = o.spare[:0], o.ring
	for i, from := range o.spare {
		o.ring = append(o.ring, from)
		to := o.spare[(i+1)%len(o.spare)]
		if to.XY().Sub(from.XY()).Len() < HeightTolerance {
			o.divideUpright(from, to)
		}
	}
	o.emit()
}

// divideUpright adds to the ring the points between the ends of a pane's upright side at which the
// pane beyond it may have a corner, or be cut by water.
func (o *Outliner) divideUpright(from, to Vec3) {
	s, w := o.state, o.state.World
	low, high := min(from.H, to.H), max(from.H, to.H)
	o.stations = o.stations[:0]
	add := func(plane PlaneID) {
		if h := s.Height(plane, from.XY()); low+HeightTolerance < h && h < high-HeightTolerance {
			o.stations = append(o.stations, h)
		}
	}
	reach := HeightTolerance + (high-low)/2
	w.surfacesNear(from.Lerp(to, 0.5), &reach, func(id SurfaceID) {
		box := &w.surfaceBounds[id]
		beside := box.Within(from.XY().At(box.Min.H), HeightTolerance)
		if f := &w.Surfaces[id]; beside && !f.Kind.Upright() && w.Planes[f.Plane].Mover == None {
			add(f.Plane)
		}
	})
	o.stations = sortStations(o.stations)
	if to.H < from.H {
		slices.Reverse(o.stations)
	}
	for _, h := range o.stations {
		o.ring = append(o.ring, from.XY().At(h))
	}
}

func (o *Outliner) wall(id SurfaceID) {
	w := o.state.World
	reach := w.uprightRange(id)
	o.posts(w.Surfaces[id].Edge, reach, func(first, _ bool) {
		// A post has no levels only where the wall is empty.
		if first || len(o.near.levels) == 0 || len(o.far.levels) == 0 {
			return
		}
		// Between two posts no planes cross, so their order in the middle holds throughout.
		for _, g := range o.gaps(id, o.near.at.Lerp(o.far.at, 0.5), reach) {
			r0, r1 := o.rung(&o.near, g.floor.plane), o.rung(&o.near, g.ceiling.plane)
			l0, l1 := o.rung(&o.far, g.floor.plane), o.rung(&o.far, g.ceiling.plane)
			o.ring = o.ring[:0]
			for _, h := range o.near.levels[r0 : max(r0, r1)+1] {
				o.ring = append(o.ring, o.near.at.At(h))
			}
			for _, h := range slices.Backward(o.far.levels[l0 : max(l0, l1)+1]) {
				o.ring = append(o.ring, o.far.at.At(h))
			}
			o.emit()
		}
	})
}

// gaps returns the heights that a wall covers over one point of its edge. They are within reach.
func (o *Outliner) gaps(id SurfaceID, at Vec2, reach heights.Range) []gap {
	s, w := o.state, o.state.World
	f := &w.Surfaces[id]
	span := &w.Spans[f.Span]
	var air, own gap
	air.floor, air.ceiling = s.bounds(&span.Band, at)
	own.floor, own.ceiling = s.bounds(&f.Band, at)
	o.bare = air.within(own).appendTo(o.bare[:0])
	first := span.Surfaces.First
	for earlier := id - 1; len(o.bare) > 0; earlier-- {
		if int(earlier-first) > w.few {
			earlier = SurfaceID(w.surfaceTree.Previous(int(earlier), int(first), reach))
		}
		if earlier < first || w.Surfaces[earlier].Kind != Wall || w.Surfaces[earlier].Edge != f.Edge {
			break
		}
		floor, ceiling := s.bounds(&w.Surfaces[earlier].Band, at)
		if floor.h >= ceiling.h {
			continue
		}
		o.remain = o.remain[:0]
		for _, g := range o.bare {
			o.remain = g.within(gap{g.floor, floor}).appendTo(o.remain)
			o.remain = g.within(gap{ceiling, g.ceiling}).appendTo(o.remain)
		}
		o.bare, o.remain = o.remain, o.bare
	}
	return o.bare
}

func (g gap) within(other gap) gap {
	if other.floor.h > g.floor.h {
		g.floor = other.floor
	}
	if other.ceiling.h < g.ceiling.h {
		g.ceiling = other.ceiling
	}
	return g
}

func (g gap) appendTo(gaps []gap) []gap {
	if g.floor.h < g.ceiling.h {
		return append(gaps, g)
	}
	return gaps
}
