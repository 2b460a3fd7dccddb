package world

import (
	"iter"
	"math"
	"slices"

	"re2dlab/world/internal/heights"
)

// A stackIndex finds things by height where many lie above one another, so that the work on one
// storey of a tower does not grow with the number of storeys. Short lists are scanned instead.
type stackIndex struct {
	few int // the longest list that is scanned

	spanTree    heights.Tree
	surfaceTree heights.Tree
	wayTree     heights.Tree // over ways.values; empty unless some span has many
	// The vertices that have many planes over them, and the edges that end at those.
	tallVertices map[VertexID]*heights.Index // over columns.of
	tallEdges    map[edgeKey]*tallEdge
}

// An edgeKey is the ends of an edge, lower id first, so that both its cells have the same.
type edgeKey struct{ low, high VertexID }

func (e *Edge) key() edgeKey { return edgeKey{min(e.From, e.To), max(e.From, e.To)} }

// A tallEdge is where the planes over an edge cross, worked out once for all its surfaces.
type tallEdge struct {
	stations []float64    // where still planes cross, as fractions from the low end
	moving   [][2]PlaneID // the pairs that can cross, depending on a mover
	shared   []PlaneID    // the planes over both ends; nil if none can cross
	index    *heights.Index
}

func (b *Box) heights() heights.Range { return heights.Range{Low: b.Min.H, High: b.Max.H} }

// planeRange returns the heights that a plane can have along a segment, with its mover anywhere.
func (w *World) planeRange(id PlaneID, from, to Vec2) heights.Range {
	p := &w.Planes[id]
	a, b := p.At(from), p.At(to)
	r := heights.Range{Low: min(a, b), High: max(a, b)}
	if p.Mover != None {
		offsets := w.Movers[p.Mover].Offsets
		r.Low += min(offsets[0], offsets[1])
		r.High += max(offsets[0], offsets[1])
	}
	return r
}

func (w *World) planeIndex(planes []PlaneID, from, to Vec2) *heights.Index {
	return heights.NewIndex(len(planes), func(i int) heights.Range { return w.planeRange(planes[i], from, to) })
}

// uprightRange returns the heights that a wall or a pane can cover, wherever the movers are. In a
// well each storey's wall rises to the top, and is hidden from the next floor up by the wall before it.
func (w *World) uprightRange(id SurfaceID) heights.Range {
	f := &w.Surfaces[id]
	reach := w.surfaceBounds[id].heights()
	if f.Kind != Wall || id == w.Spans[f.Span].Surfaces.First {
		return reach
	}
	before := &w.Surfaces[id-1]
	if before.Kind != Wall || before.Edge != f.Edge || !slices.Equal(before.Ceilings, f.Ceilings) {
		return reach
	}
	hiddenFrom := -inf
	for _, p := range before.Floors {
		hiddenFrom = max(hiddenFrom, w.planeRange(p, f.From, f.To).High)
	}
	reach.High = min(reach.High, hiddenFrom)
	return reach
}

// wayBounds returns a box around an opening that holds wherever the movers are.
func (w *World) wayBounds(way way) Box {
	return w.bound(w.spanBounds[way.to], &w.Openings[way.opening].Band)
}

// linkStacks needs the ways, the columns and the bounds.
func (w *World) linkStacks(few int) {
	w.stackIndex = stackIndex{
		few:          few,
		spanTree:     heights.NewTree(len(w.Spans), func(i int) heights.Range { return w.spanBounds[i].heights() }),
		tallVertices: map[VertexID]*heights.Index{},
		tallEdges:    map[edgeKey]*tallEdge{},
	}
	w.surfaceTree = heights.NewTree(len(w.Surfaces), func(i int) heights.Range { return w.surfaceBounds[i].heights() })
	for id := range SpanID(len(w.Spans)) {
		if len(w.ways.of(id)) > few {
			w.wayTree = heights.NewTree(len(w.ways.values), func(i int) heights.Range {
				box := w.wayBounds(w.ways.values[i])
				return box.heights()
			})
			break
		}
	}
	for id := range VertexID(len(w.Vertices)) {
		if w.isTall(id) {
			w.tallVertices[id] = w.planeIndex(w.columns.of(id), w.Vertices[id], w.Vertices[id])
		}
	}
	for i := range w.Edges {
		key := w.Edges[i].key()
		if (w.isTall(key.low) || w.isTall(key.high)) && w.tallEdges[key] == nil {
			w.tallEdges[key] = w.newTallEdge(key)
		}
	}
}

func (w *World) isTall(v VertexID) bool { return len(w.columns.of(v)) > w.few }

// appendShared appends the planes over both ends of an edge, and reports whether one of them slopes.
func (w *World) appendShared(shared []PlaneID, edge edgeKey) (_ []PlaneID, sloped bool) {
	for _, p := range w.columns.of(edge.low) {
		_, both := slices.BinarySearch(w.columns.of(edge.high), p)
		if both {
			shared = append(shared, p)
			sloped = sloped || w.Planes[p].A != 0 || w.Planes[p].B != 0
		}
	}
	return shared, sloped
}

func (w *World) newTallEdge(key edgeKey) *tallEdge {
	shared, sloped := w.appendShared(nil, key)
	if !sloped {
		return &tallEdge{}
	}
	from, to := w.Vertices[key.low], w.Vertices[key.high]
	edge := &tallEdge{shared: shared, index: w.planeIndex(shared, from, to)}
	var near []int
	for i, id := range shared {
		near = edge.index.AppendNear(near[:0], w.planeRange(id, from, to))
		for _, j := range near {
			if j >= i {
				break
			}
			p, q := &w.Planes[id], &w.Planes[shared[j]]
			gapFrom, gapTo := p.At(from)-q.At(from), p.At(to)-q.At(to)
			if p.Mover == None && q.Mover == None {
				edge.stations = appendCrossing(edge.stations, gapFrom, gapTo)
			} else if math.Abs(gapFrom-gapTo) > HeightTolerance {
				edge.moving = append(edge.moving, [2]PlaneID{id, shared[j]})
			}
		}
	}
	if len(edge.stations) == 0 && len(edge.moving) == 0 {
		return &tallEdge{}
	}
	edge.stations = slices.Clone(sortStations(edge.stations))
	return edge
}

// skip returns the first item from the given one on that may be near r, or else end or more.
func (x *stackIndex) skip(tree *heights.Tree, item, end int32, r heights.Range) int32 {
	if int(end-item) <= x.few {
		return item
	}
	return int32(tree.Next(int(item), int(end), r))
}

// spansAbout yields, lowest first, the spans of a cell that may come near some heights.
func (w *World) spansAbout(c CellID, r heights.Range) iter.Seq[SpanID] {
	return func(yield func(SpanID) bool) {
		end := int32(w.Cells[c].Spans.End)
		for i := int32(w.Cells[c].Spans.First); ; i++ {
			i = w.skip(&w.spanTree, i, end, r)
			if i >= end || !yield(SpanID(i)) {
				return
			}
		}
	}
}

// surfacesAbout yields, in order, the surfaces of a span that may come near some heights.
func (w *World) surfacesAbout(span SpanID, r heights.Range) iter.Seq[SurfaceID] {
	return func(yield func(SurfaceID) bool) {
		end := int32(w.Spans[span].Surfaces.End)
		for i := int32(w.Spans[span].Surfaces.First); ; i++ {
			i = w.skip(&w.surfaceTree, i, end, r)
			if i >= end || !yield(SurfaceID(i)) {
				return
			}
		}
	}
}

// waysAbout yields, in order, the ways out of a span that may come near some heights.
func (w *World) waysAbout(span SpanID, r heights.Range) iter.Seq[way] {
	return func(yield func(way) bool) {
		end := w.ways.starts[span+1]
		for i := w.ways.starts[span]; ; i++ {
			i = w.skip(&w.wayTree, i, end, r)
			if i >= end || !yield(w.ways.values[i]) {
				return
			}
		}
	}
}

// A planeFinder narrows lists of planes to some heights, in memory that it reuses.
type planeFinder struct {
	items  []int
	planes []PlaneID
}

// over returns the planes over a vertex that may come near r.
func (f *planeFinder) over(w *World, v VertexID, r heights.Range) []PlaneID {
	if !w.isTall(v) {
		return w.columns.of(v)
	}
	return f.among(w.columns.of(v), w.tallVertices[v], r)
}

// along returns the planes of an edge that may come near r between its ends. It finds none where
// no planes cross, since the edge then has no post there.
func (f *planeFinder) along(edge *tallEdge, r heights.Range) []PlaneID {
	if edge.shared == nil {
		return nil
	}
	return f.among(edge.shared, edge.index, r)
}

func (f *planeFinder) among(planes []PlaneID, index *heights.Index, r heights.Range) []PlaneID {
	f.items = index.AppendNear(f.items[:0], r)
	f.planes = f.planes[:0]
	for _, i := range f.items {
		f.planes = append(f.planes, planes[i])
	}
	return f.planes
}

// tallEdgeOf returns what is known of an edge with many planes over an end, or nil for any other.
func (w *World) tallEdgeOf(e *Edge) *tallEdge {
	if !w.isTall(e.From) && !w.isTall(e.To) {
		return nil
	}
	return w.tallEdges[e.key()]
}
