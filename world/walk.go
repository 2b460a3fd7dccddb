package world

// walkFrom walks the BSP near side first, handing windows on from span to span. In that order
// a cell's windows are complete when it is reached, so each cell is handled once. Only a portal
// seen edge-on can lead back into a cell that has been passed; the walk is then repeated.
func (v *Sight) walkFrom(start SpanID, first *window) {
	v.open(start, first)
	for v.late = true; v.late; {
		v.round++
		v.Cells, v.Spans, v.Passed, v.late = v.Cells[:0], v.Spans[:0], v.Passed[:0], false
		v.walk(v.state.World.Root)
		v.late = v.late || len(v.Cells) < v.opened
	}
	v.listSurfaces(v.shows)
}

// marked reports whether a subtree holds a span with a window.
func (v *Sight) marked(c Child) bool {
	if c >= 0 {
		return v.nodes[c] == v.stamp
	}
	return c != None && v.cells[c.Cell()].stamp == v.stamp
}

func (v *Sight) walk(c Child) {
	w := v.state.World
	for ; c >= 0 && v.marked(c); v.Nodes++ {
		near, far, _ := w.Nodes[c].split(v.eye.at.XY())
		v.walk(near)
		c = far
	}
	if c >= 0 || !v.marked(c) {
		return
	}
	cell := c.Cell()
	v.Cells, v.cells[cell].round = append(v.Cells, cell), v.round
	for id := range w.spansAbout(cell, v.reach()) {
		if v.Sees(id) {
			v.Spans = append(v.Spans, id)
			v.lookOn(id)
		}
	}
}

// lookOn hands a span's window on through each of its openings that is open and in it.
func (v *Sight) lookOn(id SpanID) {
	s, w := v.state, v.state.World
	for way := range w.waysAbout(id, v.reach()) {
		from, to := w.Ends(way.edge)
		if v.eye.misses(&v.spans[id].window, from, to, w.Edges[way.edge].Line.Normal) {
			continue
		}
		lo, hi, open := s.Extent(&w.Openings[way.opening].Band, from, to)
		if !open || v.frustum == nil && !touches(v.eye.at, v.radius, from, to, lo, hi) {
			continue
		}
		if next, ok := v.eye.through(&v.spans[id].window, from, to, w.Edges[way.edge].Line.Normal, lo, hi); ok {
			v.Passed = append(v.Passed, way.opening)
			v.open(way.to, &next)
		}
	}
}

// open adds to a span's window, and marks the way to its cell from the root.
func (v *Sight) open(id SpanID, more *window) {
	w, mark := v.state.World, &v.spans[id]
	if mark.stamp != v.stamp {
		*mark = spanMark{stamp: v.stamp, window: *more}
	} else if !mark.window.widen(more) {
		return
	}
	cell := w.Spans[id].Cell
	if v.cells[cell].stamp == v.stamp {
		v.late = v.late || v.cells[cell].round == v.round
		return
	}
	v.cells[cell] = cellMark{stamp: v.stamp, round: v.round - 1}
	v.opened++
	for n := w.cellParents[cell]; n != None && v.nodes[n] != v.stamp; n = w.nodeParents[n] {
		v.nodes[n] = v.stamp
	}
}

// shows reports whether a surface may be in its span's window.
func (v *Sight) shows(id SurfaceID, f *Surface, in *window) bool {
	s, at, box := v.state, v.eye.at, &v.state.World.surfaceBounds[id]
	if !f.Kind.Upright() {
		// Nothing wholly below the eye is seen by looking up, nor the reverse.
		return (box.Max.H >= at.H || in.lo < 0) && (box.Min.H <= at.H || in.hi > 0) && v.inRange(id)
	}
	if v.eye.misses(in, f.From, f.To, f.Normal.XY()) {
		return false
	}
	lo, hi := box.Min.H, box.Max.H
	if len(s.World.spanMovers.of(f.Span)) > 0 {
		var open bool
		lo, hi, open = s.Extent(&f.Band, f.From, f.To)
		floor, ceiling, _ := s.Extent(&s.World.Spans[f.Span].Band, f.From, f.To)
		lo, hi = max(lo, floor), min(hi, ceiling)
		if !open {
			return false
		}
	}
	if lo >= hi || !v.inRange(id) {
		return false
	}
	if v.eye.surelySees(in, f.From, lo, hi) {
		return true
	}
	_, ok := v.eye.through(in, f.From, f.To, f.Normal.XY(), lo, hi)
	return ok
}

// sweep lists the spans in the frustum, or all of them without one, near side first.
func (v *Sight) sweep(c Child) {
	w := v.state.World
	if c == None || v.frustum != nil && !v.frustum.meets(w.childBounds(c)) {
		return
	}
	if c >= 0 {
		v.Nodes++
		v.nodes[c] = v.stamp
		near, far, _ := w.Nodes[c].split(v.eye.at.XY())
		v.sweep(near)
		v.sweep(far)
		return
	}
	cell := c.Cell()
	v.Cells, v.cells[cell].stamp = append(v.Cells, cell), v.stamp
	for id := w.Cells[cell].Spans.First; id < w.Cells[cell].Spans.End; id++ {
		if v.frustum == nil || v.frustum.meets(&w.spanBounds[id]) {
			v.spans[id].stamp, v.Spans = v.stamp, append(v.Spans, id)
		}
	}
}
