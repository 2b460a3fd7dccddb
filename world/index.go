package world

import (
	"cmp"
	"iter"
	"slices"

	"re2dlab/world/internal/heights"
)

// An index is what follows from a World's exported fields, and so is never stored.
type index struct {
	ways          table[SpanID, way]
	spanMovers    table[SpanID, MoverID]   // the movers that shape a span, its walls or its openings
	columns       table[VertexID, PlaneID] // the planes at which something ends above a vertex, ascending
	reshaped      table[MoverID, SurfaceID]
	nodeParents   []Child
	cellParents   []Child
	nodeBounds    []Box // all bounds hold over every mover's whole travel
	cellBounds    []Box
	spanBounds    []Box
	surfaceBounds []Box
	moverBounds   []Box
	hasSky        bool
	highestSolid  float64 // the top of all surfaces but the sky

	stackIndex
}

// A way is an opening as one of its two spans has it.
type way struct {
	opening OpeningID
	edge    EdgeID
	to      SpanID
}

// A table is a list of values for each of a run of ids.
type table[K ~int32, V any] struct {
	starts []int32
	values []V
}

func (t *table[K, V]) of(k K) []V { return t.values[t.starts[k]:t.starts[k+1]] }

// newTable calls fill twice: once to count and once to store.
func newTable[K ~int32, V any](keys int, fill func(add func(K, V))) table[K, V] {
	t := table[K, V]{starts: make([]int32, keys+2)}
	fill(func(k K, _ V) { t.starts[k+2]++ })
	for i := 2; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	t.values = make([]V, t.starts[keys+1])
	fill(func(k K, v V) {
		t.values[t.starts[k+1]] = v
		t.starts[k+1]++
	})
	t.starts = t.starts[:keys+1]
	return t
}

// newSet is newTable with each list sorted and free of repeats.
func newSet[K ~int32, V cmp.Ordered](keys int, fill func(add func(K, V))) table[K, V] {
	all := newTable(keys, fill)
	t := table[K, V]{starts: make([]int32, keys+1)}
	for k := range K(keys) {
		values := all.of(k)
		slices.Sort(values)
		t.values = append(t.values, slices.Compact(values)...)
		t.starts[k+1] = int32(len(t.values))
	}
	return t
}

// Link checks that a world refers only to what it holds, and prepares it for use.
// Whoever fills a World calls it once; Decode and the compiler do.
func (w *World) Link() error { return w.link(heights.Few) }

// link prepares to search lists that are longer than few, and to scan the others.
func (w *World) link(few int) error {
	if err := w.check(); err != nil {
		return err
	}
	w.ways = newTable(len(w.Spans), func(add func(SpanID, way)) {
		for id, o := range w.Openings {
			for side, edge := range w.Portals[o.Portal].Edges {
				add(o.Spans[side], way{OpeningID(id), edge, o.Spans[1-side]})
			}
		}
	})
	w.linkColumns()
	w.linkBounds()
	w.linkStacks(few)
	w.linkMovers()
	w.linkSky()
	return nil
}

func (w *World) linkSky() {
	w.hasSky = false
	w.highestSolid = -inf
	for id := range w.Surfaces {
		if w.Surfaces[id].Material == Sky {
			w.hasSky = true
		} else {
			w.highestSolid = max(w.highestSolid, w.surfaceBounds[id].Max.H)
		}
	}
}

func (b *Band) planes(visit func(PlaneID)) {
	for _, p := range b.Floors {
		visit(p)
	}
	for _, p := range b.Ceilings {
		visit(p)
	}
}

func (w *World) linkColumns() {
	w.columns = newSet(len(w.Vertices), func(add func(VertexID, PlaneID)) {
		for i := range w.Spans {
			edges := w.Cells[w.Spans[i].Cell].Edges
			for _, e := range w.Edges[edges.First:edges.End] {
				w.Spans[i].planes(func(p PlaneID) { add(e.From, p) })
			}
		}
		for i := range w.Surfaces {
			if f := &w.Surfaces[i]; f.Kind == Wall {
				f.planes(func(p PlaneID) {
					add(w.Edges[f.Edge].From, p)
					add(w.Edges[f.Edge].To, p)
				})
			}
		}
	})
}

// bound returns the box of a band over the box's plan, with the movers anywhere.
func (w *World) bound(box Box, b *Band) Box {
	reach := func(id PlaneID) (lo, hi float64) {
		p := &w.Planes[id]
		lo = p.C + min(p.A*box.Min.X, p.A*box.Max.X) + min(p.B*box.Min.Y, p.B*box.Max.Y)
		hi = p.C + max(p.A*box.Min.X, p.A*box.Max.X) + max(p.B*box.Min.Y, p.B*box.Max.Y)
		if p.Mover != None {
			o := w.Movers[p.Mover].Offsets
			return lo + min(o[0], o[1]), hi + max(o[0], o[1])
		}
		return lo, hi
	}
	for _, p := range b.Floors {
		lo, _ := reach(p)
		box.Min.H = max(box.Min.H, lo)
	}
	for _, p := range b.Ceilings {
		_, hi := reach(p)
		box.Max.H = min(box.Max.H, hi)
	}
	return box
}

func (w *World) linkBounds() {
	w.cellBounds, w.spanBounds = make([]Box, len(w.Cells)), make([]Box, len(w.Spans))
	for id, cell := range w.Cells {
		plan := emptyBox
		for _, e := range w.Edges[cell.Edges.First:cell.Edges.End] {
			plan = plan.union(Box{w.Vertices[e.From].At(-inf), w.Vertices[e.From].At(inf)})
		}
		w.cellBounds[id] = emptyBox
		for span := cell.Spans.First; span < cell.Spans.End; span++ {
			w.spanBounds[span] = w.bound(plan, &w.Spans[span].Band)
			w.cellBounds[id] = w.cellBounds[id].union(w.spanBounds[span])
		}
	}
	w.surfaceBounds = make([]Box, len(w.Surfaces))
	for id := range w.Surfaces {
		f := &w.Surfaces[id]
		box := w.spanBounds[f.Span]
		if f.Kind.Upright() {
			box = Box{f.From.At(box.Min.H), f.From.At(box.Max.H)}.union(Box{f.To.At(box.Min.H), f.To.At(box.Max.H)})
			w.surfaceBounds[id] = w.bound(box, &f.Band)
		} else {
			plane := []PlaneID{f.Plane}
			w.surfaceBounds[id] = w.bound(box, &Band{plane, plane})
		}
	}
	w.nodeBounds = make([]Box, len(w.Nodes))
	w.nodeParents = slices.Repeat([]Child{None}, len(w.Nodes))
	w.cellParents = slices.Repeat([]Child{None}, len(w.Cells))
	for id, node := range w.Nodes {
		w.nodeBounds[id] = w.childBounds(node.Children[0]).union(*w.childBounds(node.Children[1]))
		for _, child := range node.Children {
			if child >= 0 {
				w.nodeParents[child] = Child(id)
			} else if child != None {
				w.cellParents[child.Cell()] = Child(id)
			}
		}
	}
}

func (w *World) childBounds(c Child) *Box {
	switch {
	case c >= 0:
		return &w.nodeBounds[c]
	case c == None:
		return &emptyBox
	}
	return &w.cellBounds[c.Cell()]
}

func (w *World) linkMovers() {
	movers := func(planes []PlaneID, visit func(MoverID)) {
		for _, p := range planes {
			if m := w.Planes[p].Mover; m != None {
				visit(m)
			}
		}
	}
	w.spanMovers = newSet(len(w.Spans), func(add func(SpanID, MoverID)) {
		for id := range SpanID(len(w.Spans)) {
			depend := func(b *Band) {
				movers(b.Floors, func(m MoverID) { add(id, m) })
				movers(b.Ceilings, func(m MoverID) { add(id, m) })
			}
			span := &w.Spans[id]
			depend(&span.Band)
			for f := span.Surfaces.First; f < span.Surfaces.End; f++ {
				depend(&w.Surfaces[f].Band)
			}
			for _, way := range w.ways.of(id) {
				depend(&w.Openings[way.opening].Band)
			}
		}
	})
	w.moverBounds = slices.Repeat([]Box{emptyBox}, len(w.Movers))
	reach := func(b *Band, box Box) {
		b.planes(func(p PlaneID) {
			if m := w.Planes[p].Mover; m != None {
				w.moverBounds[m] = w.moverBounds[m].union(box)
			}
		})
	}
	for id := range w.Spans {
		reach(&w.Spans[id].Band, w.spanBounds[id])
	}
	// A platform that is sunk in a wall bounds no span, but its side still slides over the wall.
	for id := range w.Surfaces {
		reach(&w.Surfaces[id].Band, w.surfaceBounds[id])
	}
	var finder planeFinder
	w.reshaped = newSet(len(w.Movers), func(add func(MoverID, SurfaceID)) {
		if len(w.Movers) == 0 {
			return
		}
		for id := range SurfaceID(len(w.Surfaces)) {
			reshape := func(m MoverID) { add(m, id) }
			w.shapingPlanes(&finder, id, func(planes []PlaneID) { movers(planes, reshape) })
			if w.Surfaces[id].Mapping.Rides != None {
				reshape(w.Surfaces[id].Mapping.Rides)
			}
		}
	})
}

// shapingPlanes visits every plane on which the outline of a surface may depend, some several times.
func (w *World) shapingPlanes(finder *planeFinder, id SurfaceID, visit func([]PlaneID)) {
	f := &w.Surfaces[id]
	span := &w.Spans[f.Span]
	edges := w.Cells[span.Cell].Edges
	if f.Kind == Wall {
		edges = Range[EdgeID]{f.Edge, f.Edge + 1}
	}
	for e := edges.First; e < edges.End; e++ {
		edge := &w.Edges[e]
		reach := heights.All()
		tall := w.tallEdgeOf(edge)
		if tall != nil {
			if f.Kind.Upright() {
				reach = w.uprightRange(id)
			} else {
				reach = w.planeRange(f.Plane, w.Vertices[edge.From], w.Vertices[edge.To])
			}
			visit(span.Floors)
			visit(span.Ceilings)
			visit(f.Floors)
			visit(f.Ceilings)
			visit(finder.along(tall, reach))
			for i := range tall.moving {
				visit(tall.moving[i][:])
			}
		}
		visit(finder.over(w, edge.From, reach))
		if f.Kind == Wall {
			visit(finder.over(w, edge.To, reach))
		}
	}
}

// Reshaped lists the surfaces whose outline or mapping can change when a mover moves.
func (w *World) Reshaped(id MoverID) []SurfaceID { return w.reshaped.of(id) }

// Bounds returns a box around all the air, the sky's included.
func (w *World) Bounds() Box { return *w.childBounds(w.Root) }

// SurfaceBounds returns a box around a surface that holds wherever the movers are.
func (w *World) SurfaceBounds(id SurfaceID) *Box { return &w.surfaceBounds[id] }

// HasSky reports whether any surface shows the sky.
func (w *World) HasSky() bool { return w.hasSky }

// OpeningsOf yields the openings of a span, each with the span beyond it.
func (w *World) OpeningsOf(id SpanID) iter.Seq2[OpeningID, SpanID] {
	return func(yield func(OpeningID, SpanID) bool) {
		for _, way := range w.ways.of(id) {
			if !yield(way.opening, way.to) {
				return
			}
		}
	}
}
