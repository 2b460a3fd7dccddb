package world

import "re2dlab/world/internal/heights"

// onLine is the distance within which a point lies on a line, and so in the cells of both
// sides. It only absorbs rounding: doubles resolve 4e-12 m at the edge of the largest map.
const onLine = 1e-9

// cellsAt offers the cells that hold p to found, until that returns true.
func (w *World) cellsAt(c Child, p Vec2, found func(CellID) bool) bool {
	for c >= 0 {
		node := &w.Nodes[c]
		switch side := node.Line.Side(p); {
		case side > onLine:
			c = node.Children[0]
		case side >= -onLine && w.cellsAt(node.Children[0], p, found):
			return true
		default:
			c = node.Children[1]
		}
	}
	return c != None && found(c.Cell())
}

// CellAt returns the cell that holds a point, its border included, or None.
func (w *World) CellAt(p Vec2) CellID {
	found := CellID(None)
	w.cellsAt(w.Root, p, func(c CellID) bool {
		found = c
		return true
	})
	return found
}

// SpanAt returns the span that holds a point, or None. A span holds its floor and not its ceiling.
func (s *State) SpanAt(p Vec3) SpanID { return s.spanAt(p, true) }

// airAt is SpanAt for sight and light, to which the air above a sky ceiling is open.
func (s *State) airAt(p Vec3) SpanID { return s.spanAt(p, false) }

func (s *State) spanAt(p Vec3, lids bool) SpanID {
	w, found := s.World, SpanID(None)
	w.cellsAt(w.Root, p.XY(), func(c CellID) bool {
		for id := range w.spansAbout(c, heights.Around(p.H, 0)) {
			span := &w.Spans[id]
			if s.holds(&span.Band, p) && (!lids || span.Lid == None || p.H+onLine < s.Height(span.Lid, p.XY())) {
				found = id
				return true
			}
		}
		return false
	})
	return found
}

// holds reports whether p is in a band. A height that is a floor's but for rounding is on that floor.
func (s *State) holds(b *Band, p Vec3) bool {
	floor, ceiling := s.Heights(b, p.XY())
	return floor <= p.H+onLine && p.H+onLine < ceiling
}

// covers reports whether p is in a band or within margin of it.
func (s *State) covers(b *Band, p Vec3, margin float64) bool {
	floor, ceiling := s.Heights(b, p.XY())
	return floor-margin <= p.H && p.H <= ceiling+margin
}

// LowestFloor returns the lowest floor at a point that has air above it, or, where all is
// shut, the lowest floor.
func (s *State) LowestFloor(p Vec2) (h float64, ok bool) {
	w := s.World
	open, lowest := inf, inf
	w.cellsAt(w.Root, p, func(c CellID) bool {
		for id := w.Cells[c].Spans.First; id < w.Cells[c].Spans.End; id++ {
			floor, ceiling := s.Heights(&w.Spans[id].Band, p)
			lowest = min(lowest, floor)
			if ceiling-floor > HeightTolerance {
				open = min(open, floor)
			}
		}
		return open < inf
	})
	if open < inf {
		return open, true
	}
	return lowest, lowest < inf
}

// AmbienceAt returns the light and fog of the air at a point, or of the nearest span above or
// below it. Outside every cell it is full white light and no fog.
func (s *State) AmbienceAt(p Vec3) (Ambience, SpanID) {
	w, span := s.World, s.airAt(p)
	if span == None {
		cell := w.CellAt(p.XY())
		if cell == None {
			return s.Ambience(None), None
		}
		nearest := inf
		for id := w.Cells[cell].Spans.First; id < w.Cells[cell].Spans.End; id++ {
			floor, ceiling := s.Heights(&w.Spans[id].Band, p.XY())
			if gap := outside(p.H, floor, ceiling); gap < nearest || span == None {
				span, nearest = id, gap
			}
		}
	}
	return s.Ambience(w.Spans[span].Zone), span
}

// cellsNear offers found the cells whose bounds a sphere touches, those on the centre's side first.
// The radius is read afresh at each step, so that a search may shrink it.
func (w *World) cellsNear(c Child, centre Vec3, radius *float64, found func(CellID)) {
	if !w.childBounds(c).Within(centre, *radius) {
		return
	}
	if c < 0 {
		found(c.Cell())
		return
	}
	node := &w.Nodes[c]
	near, far, side := node.split(centre.XY())
	w.cellsNear(near, centre, radius, found)
	if side < *radius {
		w.cellsNear(far, centre, radius, found)
	}
}

// split returns the child on p's side, the other one, and p's distance from the line.
func (n *Node) split(p Vec2) (near, far Child, distance float64) {
	side := n.Line.Side(p)
	if side >= 0 {
		return n.Children[0], n.Children[1], side
	}
	return n.Children[1], n.Children[0], -side
}

// SpansNear appends the spans whose bounds come within radius of a point.
func (w *World) SpansNear(out []SpanID, p Vec3, radius float64) []SpanID {
	w.cellsNear(w.Root, p, &radius, func(c CellID) {
		for id := range w.spansAbout(c, heights.Around(p.H, radius)) {
			if w.spanBounds[id].Within(p, radius) {
				out = append(out, id)
			}
		}
	})
	return out
}

// AirNear returns a box around all the air within radius of a point, wherever the movers are.
func (w *World) AirNear(p Vec3, radius float64) Box {
	box := emptyBox
	w.cellsNear(w.Root, p, &radius, func(c CellID) { box.grow(&w.cellBounds[c]) })
	return box
}

// SurfacesNear appends the surfaces whose bounds come within radius of a point.
func (w *World) SurfacesNear(out []SurfaceID, p Vec3, radius float64) []SurfaceID {
	w.surfacesNear(p, &radius, func(id SurfaceID) { out = append(out, id) })
	return out
}

func (w *World) surfacesNear(p Vec3, radius *float64, found func(SurfaceID)) {
	w.cellsNear(w.Root, p, radius, func(c CellID) { w.surfacesOfCellNear(c, p, radius, found) })
}

func (w *World) surfacesOfCellNear(c CellID, p Vec3, radius *float64, found func(SurfaceID)) {
	for span := range w.spansAbout(c, heights.Around(p.H, *radius)) {
		for id := range w.surfacesAbout(span, heights.Around(p.H, *radius)) {
			if w.surfaceBounds[id].Within(p, *radius) {
				found(id)
			}
		}
	}
}
