package compiler

import (
	"cmp"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/plan"
)

// A segment is a straight part of a stroke, after welding.
type segment struct {
	shape  int32
	stroke *stroke
	line   plan.Line
}

// A cell is a face of the plan with something drawn over it.
type cell struct {
	face     int32
	id       world.CellID
	points   []world.Vec2
	middle   world.Vec2
	rooms    []*room // by ascending id
	openings []*opening
	solids   []*solid

	layers  []*layer
	blocks  []block
	columns []column
	spans   []span

	blockSearch, spanSearch search
	gaps, skyGaps           *gapList // made when a neighbour first looks at the cell
}

// A winding says how many times a shape's outline goes round a face.
type winding struct{ shape, turns int32 }

// cutPlan cuts the plan into convex faces over which every shape is wholly present or absent,
// and every relief is one plane.
func (c *compiler) cutPlan() error {
	segments, err := c.weld()
	if err != nil {
		return err
	}
	c.plan, err = plan.Build(segments)
	if err != nil {
		return err
	}
	windings := c.wind()
	if c.crowded {
		return nil
	}
	if c.countWithStrips(windings) > plan.MaxFaces {
		return plan.ErrTooComplex
	}
	c.faces = make([]*cell, len(c.plan.Nodes))
	c.reported = map[[2]*shape]bool{}
	for face, around := range windings {
		if drawn := c.contents(int32(face), around); drawn != nil {
			c.cutStrips(int32(face), *drawn, drawn.reliefs())
		}
	}
	// Cuts in one face add points to its neighbours, so outlines are final only now.
	for _, f := range c.faces {
		if f != nil {
			c.trace(f)
		}
	}
	for _, s := range c.shapes {
		if !s.covers && s.wall == nil {
			c.problems.Warnf(s.At("polygon"), "%s is nowhere wider than 2 mm, and is left out", s.Subject())
		}
	}
	return nil
}

// weld joins near corners, and breaks each stroke at the corners that lie on it.
func (c *compiler) weld() ([]plan.Segment, error) {
	paths, ends, err := c.weldedPaths()
	if err != nil {
		return nil, err
	}
	segments := make([]plan.Segment, 0, len(paths)-len(ends))
	c.segments = make([]segment, 0, cap(segments))
	start := 0
	for n, s := range c.shapes {
		s.number = int32(n)
		for i := range s.strokes {
			path := paths[start:ends[0]]
			start, ends = ends[0], ends[1:]
			for j, q := range path[1:] {
				segments = append(segments, plan.Segment{From: path[j], To: q})
				c.segments = append(c.segments, segment{int32(n), &s.strokes[i], plan.Through(path[j], q)})
			}
		}
	}
	return segments, nil
}

// weldedPaths returns the points along all strokes in a row, and where each stroke's end there.
func (c *compiler) weldedPaths() (paths []plan.Point, ends []int, err error) {
	var welder plan.Welder
	var strokes []plan.Segment
	for _, s := range c.shapes {
		for _, k := range s.strokes {
			strokes = append(strokes, plan.Segment{From: welder.Add(k.from), To: welder.Add(k.to)})
		}
	}
	for _, k := range strokes {
		if k.From == k.To {
			paths = append(paths, k.From)
		} else {
			paths = append(paths, welder.Path(k.From, k.To)...)
		}
		ends = append(ends, len(paths))
		if len(paths)-2*len(ends) > maxBreaks {
			return nil, nil, errTooManyBreaks
		}
	}
	return paths, ends, nil
}

// inside reports whether the face of a half-edge is on the left of a segment that covers it.
func (s *segment) inside(h *plan.Half) bool { return s.line.A*h.Line.A+s.line.B*h.Line.B > 0 }

// wind finds the shapes around each face by counting the outlines crossed on the way to it
// from outside. Unlike a point-in-polygon test, this is exact for the thinnest sliver.
func (c *compiler) wind() [][]winding {
	p := c.plan
	windings, seen := make([][]winding, len(p.Nodes)), make([]bool, len(p.Nodes))
	outside := p.Halves[0].Face
	seen[outside] = true
	for queue := []int32{outside}; len(queue) > 0 && !c.crowded; queue = queue[1:] {
		for h := range p.Edges(queue[0]) {
			if p.Halves[h].Twin < 0 || seen[p.Halves[p.Halves[h].Twin].Face] {
				continue
			}
			twin := &p.Halves[p.Halves[h].Twin]
			windings[twin.Face], seen[twin.Face] = c.cross(windings[queue[0]], twin), true
			c.checkStack(twin.Face, windings[twin.Face])
			queue = append(queue, twin.Face)
		}
	}
	return windings
}

// cross returns the windings in the face of a half-edge, given those across it.
func (c *compiler) cross(before []winding, into *plan.Half) []winding {
	if len(into.Segments) == 0 {
		return before
	}
	after := slices.Clone(before)
	for _, id := range into.Segments {
		s := &c.segments[id]
		if c.shapes[s.shape].wall != nil {
			continue
		}
		byShape := func(w winding, shape int32) int { return cmp.Compare(w.shape, shape) }
		i, found := slices.BinarySearchFunc(after, s.shape, byShape)
		if !found {
			after = slices.Insert(after, i, winding{shape: s.shape})
		}
		if s.inside(into) {
			after[i].turns++
		} else {
			after[i].turns--
		}
	}
	return slices.DeleteFunc(after, func(w winding) bool { return w.turns == 0 })
}

// contents sorts the shapes around a face by kind, or returns nil when there are none.
func (c *compiler) contents(face int32, around []winding) *cell {
	if len(around) == 0 {
		return nil
	}
	f := &cell{id: world.None}
	for _, w := range around {
		s := c.shapes[w.shape]
		s.covers = s.covers || w.turns > 0
		switch {
		case w.turns < 0:
			c.reportInsideOut(s, face)
		case s.room != nil:
			f.rooms = append(f.rooms, s.room)
		case s.opening != nil:
			f.openings = append(f.openings, s.opening)
		default:
			f.solids = append(f.solids, s.solid)
		}
	}
	return f
}

// reportInsideOut names a shape whose outline goes backward round a face, unless the face is so
// thin that welding may have turned it over.
func (c *compiler) reportInsideOut(s *shape, face int32) {
	f := cell{face: face}
	c.trace(&f)
	for h := range c.plan.Edges(face) {
		if line(c.plan.Halves[h].Line).Side(f.middle) <= weldDistance {
			return
		}
	}
	switch {
	case !c.once(s, nil):
	case s.At("holes") != s.At():
		c.problems.Warnf(s.At("holes"), "%s has a hole that lies outside its polygon or on another hole", s.Subject())
	default:
		const format = "%s: the polygon crosses itself at a corner, and is inside out at %s"
		c.problems.Errorf(s.At("polygon"), format, s.Subject(), place(f.middle))
	}
}

// once reports whether this is the first problem with a pair of shapes.
func (c *compiler) once(a, b *shape) bool {
	first := !c.reported[[2]*shape{a, b}]
	c.reported[[2]*shape{a, b}] = true
	return first
}

// cutStrips splits a face along the steps and the ends of the ramps over it.
func (c *compiler) cutStrips(face int32, f cell, reliefs []*relief) {
	f.face, f.points = face, nil
	c.trace(&f)
	for _, r := range reliefs {
		first, last := r.borders(f.points)
		if first <= last && c.plan.Split(face, r.border((first+last)/2)) {
			c.faces = append(c.faces, nil, nil)
			for _, kid := range c.plan.Nodes[face].Kids {
				c.cutStrips(kid, f, reliefs)
			}
			return
		}
	}
	c.faces[face] = &f
}

// reliefs lists the ramps and stairs over a face.
func (f *cell) reliefs() (all []*relief) {
	for _, r := range f.rooms {
		all = r.appendReliefs(all)
	}
	for _, s := range f.solids {
		all = s.appendReliefs(all)
	}
	return slices.DeleteFunc(all, (*relief).isOnePlane)
}

// appendReliefs appends those that can bound a room or a solid. Some may be nil.
func (s *shape) appendReliefs(all []*relief) []*relief {
	switch {
	case s.room != nil:
		all = append(all, s.room.floor, s.room.ceiling)
		for _, outer := range s.room.ancestors {
			all = append(all, outer.floor, outer.ceiling)
		}
	case s.solid != nil:
		all = append(all, s.solid.bottom, s.solid.top)
	}
	return all
}

func (c *compiler) trace(f *cell) {
	f.points = f.points[:0]
	for h := range c.plan.Edges(f.face) {
		f.points = append(f.points, c.vertex(c.plan.Halves[h].From))
	}
	// The centroid, since the mean of the points would lean toward a side with many of them.
	var sum, mean world.Vec2
	area, origin := 0.0, f.points[0]
	for i, p := range f.points[1:] {
		a, b := f.points[i].Sub(origin), p.Sub(origin)
		weight := max(0, a.Cross(b))
		sum, area, mean = sum.Add(a.Add(b).Scale(weight/3)), area+weight, mean.Add(b.Scale(1/float64(len(f.points))))
	}
	if area > 0 {
		mean = sum.Scale(1 / area)
	}
	f.middle = origin.Add(mean)
}

func (c *compiler) vertex(v int32) world.Vec2 {
	x, y := c.plan.Metres(v)
	return world.Vec2{X: x, Y: y}
}
