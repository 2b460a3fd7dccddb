package maptest

import (
	"cmp"
	"math"
	"slices"
)

// Weld bounds how far the compiler moves an edge: a corner by 2 mm, then the edge by 2 mm
// through another corner, and both by the grid's rounding. A Reading is unsure nearer than that.
const Weld = 0.0045

// A Reading answers questions about a map with its movers at given positions.
type Reading struct {
	*Map
	rooms map[string]*Room
	// By the id of a room or solid: how far its floor, ceiling or both faces have moved.
	lifted, dropped map[string]float64
	edges           []edge
}

// An edge is a segment of the plan across which something may change.
type edge struct {
	from, to Point
	wall     *Wall
	seam     bool // it may miss the neighbour's edge that it is welded to
}

// Read puts each mover at a position from 0 to 1.
func Read(m *Map, positions []float64) *Reading {
	r := &Reading{Map: m, rooms: map[string]*Room{}, lifted: map[string]float64{}, dropped: map[string]float64{}}
	for _, room := range m.Rooms {
		r.rooms[room.ID] = room
		r.addArea(&room.Area, len(room.In) == 0, room.Floor, room.Ceiling)
	}
	for _, o := range m.Openings {
		r.addArea(&o.Area, false)
	}
	for _, s := range m.Solids {
		r.addArea(&s.Area, false, s.Bottom, s.Top)
	}
	for _, w := range m.Walls {
		r.edges = append(r.edges, edge{from: w.From, to: w.To, wall: w})
		r.addSteps([]Point{w.From, w.To}, w.Bottom, w.Top)
	}
	for i, mover := range m.Movers {
		r.move(mover, positions[i])
	}
	return r
}

// move holds only for single planes, which is all that the generator moves.
func (r *Reading) move(m *Mover, position float64) {
	lowest := func(polygon []Point, h func(Point) float64) float64 {
		least := math.Inf(1)
		for _, p := range polygon {
			least = min(least, h(p))
		}
		return least
	}
	switch room := r.rooms[m.Room]; m.Kind {
	case "door":
		drop := func(p Point) float64 { return room.Floor.at(p) - room.Ceiling.at(p) }
		r.dropped[m.Room] = (1 - position) * lowest(room.Polygon, drop)
	case "lift":
		r.lifted[m.Room] = position * (*m.To - lowest(room.Polygon, room.Floor.at))
	default:
		s := r.Solids[slices.IndexFunc(r.Solids, func(s *Solid) bool { return s.ID == m.Solid })]
		r.lifted[m.Solid] = position * (*m.To - lowest(s.Polygon, s.Top.at))
	}
}

func (r *Reading) addArea(a *Area, seam bool, heights ...*Height) {
	for _, ring := range append([][]Point{a.Polygon}, a.Holes...) {
		for i, p := range ring {
			r.edges = append(r.edges, edge{from: p, to: ring[(i+1)%len(ring)], seam: seam})
		}
	}
	r.addSteps(a.Polygon, heights...)
}

func (r *Reading) addSteps(over []Point, heights ...*Height) {
	for _, h := range heights {
		if h == nil || h.Along == nil {
			continue
		}
		run, strips := h.Along[1].sub(h.Along[0]), max(h.Steps, 1)
		across := run.unit().left()
		least, most := reach(over, across)
		for n := range strips + 1 {
			p := h.Along[0].plus(run, float64(n)/float64(strips))
			from, to := p.plus(across, least-p.dot(across)-Weld), p.plus(across, most-p.dot(across)+Weld)
			r.edges = append(r.edges, edge{from: from, to: to})
		}
	}
}

func (e *edge) distance(p Point) float64 {
	d := e.to.sub(e.from)
	return e.from.plus(d, min(1, max(0, p.sub(e.from).dot(d)/d.dot(d)))).sub(p).length()
}

// Sure reports whether a point is farther than Weld from every edge.
func (r *Reading) Sure(p Point) bool {
	for i := range r.edges {
		if r.edges[i].distance(p) <= Weld {
			return false
		}
	}
	return true
}

// A plane is the height h at the point at, rising by slope.
type plane struct {
	at, slope Point
	h         float64
}

func (pl plane) over(p Point) float64 { return pl.h + pl.slope.dot(p.sub(pl.at)) }

func (h *Height) at(p Point) float64 { return h.plane(p, 0).h }

// plane returns the plane that the height follows around p.
func (h *Height) plane(p Point, offset float64) plane {
	if h.Along == nil {
		return plane{p, Point{h.A, h.B}, h.A*p[0] + h.B*p[1] + h.C + offset}
	}
	run := h.Along[1].sub(h.Along[0])
	t, slope := p.sub(h.Along[0]).dot(run)/run.dot(run), Point{}
	if h.Steps > 0 {
		t = min(1, max(0, math.Ceil(t*float64(h.Steps))/float64(h.Steps)))
		return plane{p, slope, round(h.From+(h.To-h.From)*t, 1e9) + offset}
	}
	if t > 0 && t < 1 {
		slope = slope.plus(run, (h.To-h.From)/run.dot(run))
	}
	return plane{p, slope, h.From + (h.To-h.From)*min(1, max(0, t)) + offset}
}

func (a *Area) holds(p Point) bool {
	inside := ringHolds(a.Polygon, p)
	for _, hole := range a.Holes {
		inside = inside && !ringHolds(hole, p)
	}
	return inside
}

func ringHolds(ring []Point, p Point) (inside bool) {
	a := ring[len(ring)-1]
	for _, b := range ring {
		if (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0]+(p[1]-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// A layer is a room over one point, with what it inherits.
type layer struct {
	*Room
	floor, ceiling plane
	sky            bool
	level          float64
}

func (r *Reading) lay(room *Room, p Point) layer {
	l, first := layer{level: 1}, true
	for _, id := range room.In {
		if !r.rooms[id].holds(p) {
			continue
		}
		outer := r.lay(r.rooms[id], p)
		if first {
			l, first = outer, false
		}
		if outer.floor.h < l.floor.h {
			l.floor = outer.floor
		}
		if outer.ceiling.h > l.ceiling.h {
			l.ceiling, l.sky = outer.ceiling, outer.sky
		}
	}
	l.Room = room
	if room.Floor != nil {
		l.floor = room.Floor.plane(p, r.lifted[room.ID])
	}
	if room.Ceiling != nil {
		l.ceiling = room.Ceiling.plane(p, r.dropped[room.ID])
	}
	if room.CeilingMaterial != "" {
		l.sky = room.CeilingMaterial == "sky"
	}
	if room.Light != nil {
		l.level = *room.Light
	}
	return l
}

func (r *Reading) within(room *Room, id string) bool {
	leadsThere := func(outer string) bool { return r.within(r.rooms[outer], id) }
	return room.ID == id || slices.ContainsFunc(room.In, leadsThere)
}

// A stack is all that lies over one point. It holds as far as the nearest edge.
type stack struct {
	columns [][]layer  // lowest first; the layers of one are joined by openings
	solids  [][2]plane // bottom and top
	moving  bool       // one of the solids
}

func (r *Reading) stack(p Point) (s stack) {
	var here []*Room
	for _, room := range r.Rooms {
		if room.holds(p) {
			here = append(here, room)
		}
	}
	var layers []layer
	for _, room := range here {
		if !slices.ContainsFunc(here, func(inner *Room) bool { return inner != room && r.within(inner, room.ID) }) {
			layers = append(layers, r.lay(room, p))
		}
	}
	byFloor := func(a, b layer) int { return cmp.Compare(a.floor.h-r.lifted[a.ID], b.floor.h-r.lifted[b.ID]) }
	slices.SortFunc(layers, byFloor)
	for i, l := range layers {
		if i == 0 || !slices.ContainsFunc(r.Openings, func(o *Opening) bool {
			return o.holds(p) && r.within(layers[i-1].Room, o.Between[0]) && r.within(l.Room, o.Between[1])
		}) {
			s.columns = append(s.columns, nil)
		}
		s.columns[len(s.columns)-1] = append(s.columns[len(s.columns)-1], l)
	}
	for _, solid := range r.Solids {
		if solid.holds(p) {
			offset, moves := r.lifted[solid.ID]
			s.solids = append(s.solids, [2]plane{solid.Bottom.plane(p, offset), solid.Top.plane(p, offset)})
			s.moving = s.moving || moves
		}
	}
	return s
}

func (s *stack) planes() (all []plane) {
	for _, column := range s.columns {
		all = append(all, column[0].floor, column[len(column)-1].ceiling)
	}
	for _, solid := range s.solids {
		all = append(all, solid[:]...)
	}
	return all
}

// Air is the open heights around a point.
type Air struct {
	Floor, Ceiling float64 // a sky ceiling as written, so the point may be above it
	// Room and Level are of the room that the floor lies in. Room is "" where that depends on
	// how the plan is cut: on a sloped or moving solid in a well.
	Room  string
	Level float64

	column int
	sky    bool
}

// air returns the air that sight has at height h over p.
func (s *stack) air(p Point, h float64) (Air, bool) {
	for i, column := range s.columns {
		top := column[len(column)-1]
		a := Air{Floor: column[0].floor.over(p), Ceiling: top.ceiling.over(p), column: i, sky: top.sky}
		limit := a.Ceiling
		if a.sky {
			limit = math.Inf(1)
			if i+1 < len(s.columns) {
				limit = s.columns[i+1][0].floor.over(p)
			}
		}
		if h < a.Floor || h >= limit {
			continue
		}
		for _, solid := range s.solids {
			switch bottom, top := solid[0].over(p), solid[1].over(p); {
			case top <= h:
				a.Floor = max(a.Floor, top)
			case bottom > h:
				a.Ceiling = min(a.Ceiling, bottom)
			default:
				return Air{}, false
			}
		}
		for _, l := range column {
			if l.floor.over(p) <= a.Floor {
				a.Room, a.Level = l.ID, l.level
			}
		}
		sloped := slices.ContainsFunc(column, func(l layer) bool { return l.floor.slope != Point{} }) ||
			slices.ContainsFunc(s.solids, func(s [2]plane) bool { return s[1].slope != Point{} })
		if len(column) > 1 && len(s.solids) > 0 && (s.moving || sloped) {
			a.Room = ""
		}
		return a, true
	}
	return Air{}, false
}

// AirAt returns the air that holds a point. With overSky, that above a sky ceiling counts.
func (r *Reading) AirAt(p Point, h float64, overSky bool) (Air, bool) {
	s := r.stack(p)
	a, ok := s.air(p, h)
	return a, ok && (overSky || h < a.Ceiling)
}

// Drawn reports whether some room lies over a point.
func (r *Reading) Drawn(p Point) bool { return len(r.stack(p).columns) > 0 }
