package compiler

import (
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
)

// A cell may hold thousands of spans, and so may its neighbour. The searches in this file give each
// span only the things near its own height, in the order in which a scan would meet them.
//
// Planes are numbered as they are first used, and those numbers are in the compiled file. So where
// merely looking at a thing can number a plane, the first search takes in all heights.

// A search finds the items of one list by height. The zero value is ready.
type search struct{ index *heights.Index }

// near returns, in ascending order, the items of a list that may be near some heights. The caller
// must not change the result.
func (c *compiler) near(s *search, count int, r heights.Range, rangeOf func(item int) heights.Range) []int {
	if count <= c.few || r == heights.All() {
		for len(c.counting) < count {
			c.counting = append(c.counting, len(c.counting))
		}
		return c.counting[:count]
	}
	if s.index == nil {
		s.index = heights.NewIndex(count, rangeOf)
	}
	return s.index.AppendNear(nil, r)
}

// planeRange returns the heights that a plane can have.
func (e extent) planeRange(p world.Plane) heights.Range {
	r := heights.Empty()
	for _, v := range e.points {
		r = r.Union(heights.Around(p.At(v), 0))
	}
	down, up := e.travel(p.Mover)
	return heights.Range{Low: r.Low + down, High: r.High + up}
}

// slabRange returns the heights that two planes can have, and all between.
func (e extent) slabRange(bottom, top world.Plane) heights.Range {
	return e.planeRange(bottom).Union(e.planeRange(top))
}

// bandRange returns the heights that a band can hold.
func (e extent) bandRange(b world.Band) heights.Range {
	r := heights.All()
	for _, p := range b.Floors {
		r.Low = max(r.Low, e.planeRange(e.w.Planes[p]).Low)
	}
	for _, p := range b.Ceilings {
		r.High = min(r.High, e.planeRange(e.w.Planes[p]).High)
	}
	return r
}

func (c *compiler) blocksNear(f *cell, r heights.Range) []int {
	return c.near(&f.blockSearch, len(f.blocks), r, func(i int) heights.Range {
		return extent{c, f.points}.slabRange(f.blocks[i].bottom, f.blocks[i].top)
	})
}

func (c *compiler) spansNear(f *cell, r heights.Range) []int {
	return c.near(&f.spanSearch, len(f.spans), r, func(i int) heights.Range {
		return extent{c, f.points}.bandRange(c.w.Spans[f.spans[i].id].Band)
	})
}

// layersNear finds layers of a column over a cell. Each reaches up to the floor of the next.
func (c *compiler) layersNear(f *cell, col *column, r heights.Range) []int {
	return c.near(&col.layerSearch, len(col.layers), r, func(i int) heights.Range {
		e := extent{c, f.points}
		reach := heights.All()
		if i > 0 {
			reach.Low = e.planeRange(col.layers[i].floor).Low
		}
		if i+1 < len(col.layers) {
			reach.High = e.planeRange(col.layers[i+1].floor).High
		}
		return reach
	})
}

// gapRange returns the heights that the rock between two columns can have, with the face of a door
// under it. Either column may be missing.
func (c *compiler) gapRange(f *cell, below, above *column) heights.Range {
	e := extent{c, f.points}
	r := heights.Empty()
	if below == nil {
		r.Low = math.Inf(-1)
	} else {
		r = e.slabRange(c.w.Planes[below.ceiling], below.top().ceiling)
	}
	if above == nil {
		r.High = math.Inf(1)
		return r
	}
	return r.Union(e.planeRange(c.w.Planes[above.floor]))
}

// A bandList is an ordered list of bands that others are cut out of. A long one is kept in chunks,
// so that a cut looks only at those near it.
type bandList struct {
	chunks []bandChunk
	count  int
}

type bandChunk struct {
	bands []world.Band
	reach heights.Range // holds all the bands
}

// reset makes the list hold the given bands.
func (l *bandList) reset(bands ...world.Band) {
	l.chunks = append(l.chunks[:0], bandChunk{bands, heights.All()})
	l.count = len(bands)
}

// cut takes a band out of the list, and reports whether it ever touches one of them.
func (l *bandList) cut(e extent, hole world.Band) (touched bool) {
	reach := heights.All()
	if len(l.chunks) > 1 {
		reach = e.bandRange(hole)
	}
	// Backward, so that splitting a chunk moves none that is still to come.
	for i := len(l.chunks) - 1; i >= 0; i-- {
		chunk := &l.chunks[i]
		if !chunk.reach.Near(reach) {
			continue
		}
		rest, changed := e.subtract(chunk.bands, hole)
		touched = touched || changed
		l.count += len(rest) - len(chunk.bands)
		chunk.bands = rest
		if len(rest) > max(e.few, 1) {
			half := len(rest) / 2
			l.chunks = slices.Replace(l.chunks, i, i+1, e.newChunk(rest[:half]), e.newChunk(rest[half:]))
		}
	}
	return touched
}

func (e extent) newChunk(bands []world.Band) bandChunk {
	chunk := bandChunk{bands, heights.Empty()}
	for _, b := range bands {
		chunk.reach = chunk.reach.Union(e.bandRange(b))
	}
	return chunk
}

// visitNear calls visit, in order, with the bands that may meet another.
func (l *bandList) visitNear(e extent, other world.Band, visit func(world.Band)) {
	reach := heights.All()
	if len(l.chunks) > 1 {
		reach = e.bandRange(other)
	}
	for i := range l.chunks {
		if !l.chunks[i].reach.Near(reach) {
			continue
		}
		for _, b := range l.chunks[i].bands {
			visit(b)
		}
	}
}

// bands returns the whole list.
func (l *bandList) bands() []world.Band {
	all := slices.Clip(l.chunks[0].bands)
	for _, chunk := range l.chunks[1:] {
		all = append(all, chunk.bands...)
	}
	return all
}
