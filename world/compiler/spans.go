package compiler

import (
	"cmp"
	"slices"
	"sort"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
	"re2dlab/world/internal/plan"
)

// A span is a world's span with what it was made from.
type span struct {
	id     world.SpanID
	column *column
	layer  *layer
}

// buildSpans cuts the solids out of each face's columns. The faces with air left are the cells.
func (c *compiler) buildSpans() {
	c.w.Spans = make([]world.Span, 0, len(c.faces))
	for _, f := range c.faces {
		if f == nil {
			continue
		}
		first := world.SpanID(len(c.w.Spans))
		c.carveCell(f)
		if c.crowded {
			return
		}
		if len(f.spans) > 0 {
			f.id = world.CellID(len(c.cells))
			c.cells = append(c.cells, f)
			spans := world.Range[world.SpanID]{First: first, End: world.SpanID(len(c.w.Spans))}
			c.w.Cells = append(c.w.Cells, world.Cell{Spans: spans})
		}
	}
}

// carveCell adds the spans of one face, lowest first.
func (c *compiler) carveCell(f *cell) {
	e := extent{c, f.points}
	lit := f.litBlocks()
	firstSearch := true
	for i := range f.columns {
		col := &f.columns[i]
		whole, ok := e.meet(between(col.floor, col.ceiling), world.Band{})
		if !ok {
			continue
		}
		reach := heights.All()
		if !firstSearch {
			reach = e.bandRange(whole)
		}
		firstSearch = false
		for _, air := range c.carve(f, whole, c.blocksNear(f, reach)) {
			c.addSpan(f, col, air, lit)
		}
		if len(f.spans) > maxSpansInCell {
			c.reportCrowd(f.spans[maxSpansInCell].layer.shape, f.middle)
		}
		if c.crowded {
			return
		}
	}
}

// carve returns what some of a face's blocks leave of a band, lowest first.
func (c *compiler) carve(f *cell, whole world.Band, blocks []int) []world.Band {
	var air bandList
	air.reset(whole)
	for _, i := range blocks {
		b := &f.blocks[i]
		air.cut(extent{c, f.points}, b.band(c))
		if air.count > maxSpansInCell {
			c.reportCrowd(b.shape, f.middle)
			return nil
		}
	}
	bands := air.bands()
	slices.SortStableFunc(bands, func(a, b world.Band) int {
		return cmp.Compare(c.floorAt(a, f.middle), c.floorAt(b, f.middle))
	})
	return bands
}

func (b *block) band(c *compiler) world.Band { return between(c.plane(b.bottom), c.plane(b.top)) }

// floorAt returns a band's floor as written.
func (c *compiler) floorAt(b world.Band, at world.Vec2) float64 {
	floor := c.w.Planes[b.Floors[0]].At(at)
	for _, p := range b.Floors[1:] {
		floor = max(floor, c.w.Planes[p].At(at))
	}
	return floor
}

func (c *compiler) addSpan(f *cell, col *column, air world.Band, lit []*block) {
	floor := c.floorAt(air, f.middle) + sameHeight
	above := sort.Search(len(col.layers), func(i int) bool { return col.layers[i].floor.At(f.middle) > floor })
	s := span{id: world.SpanID(len(c.w.Spans)), column: col, layer: col.layers[max(above-1, 0)]}
	f.spans = append(f.spans, s)
	zone := c.zoneOf(f, s, floor, lit)
	c.w.Spans = append(c.w.Spans, world.Span{Band: air, Lid: col.lid, Cell: world.CellID(len(c.cells)), Zone: zone})
}

// litBlocks lists the blocks that give light or fog, lowest first. Of two at one height, the one
// that is listed later in the map comes first.
func (f *cell) litBlocks() (lit []*block) {
	for i := range slices.Backward(f.blocks) {
		if f.blocks[i].under != world.None {
			lit = append(lit, &f.blocks[i])
		}
	}
	slices.SortStableFunc(lit, func(a, b *block) int {
		return cmp.Compare(a.bottom.At(f.middle), b.bottom.At(f.middle))
	})
	return lit
}

// zoneOf returns the zone of a span's room or, where solids with light or fog hang over the span's
// floor in the same column, of the lowest of them.
func (c *compiler) zoneOf(f *cell, s span, floor float64, lit []*block) world.ZoneID {
	i := sort.Search(len(lit), func(i int) bool { return lit[i].bottom.At(f.middle) > floor })
	if i == len(lit) || lit[i].bottom.At(f.middle) > c.w.Planes[s.column.ceiling].At(f.middle) {
		return s.layer.zone
	}
	return c.zone(world.Zone{Room: lit[i].under, Outer: s.layer.zone})
}

// buildTree writes out the BSP without the subtrees that hold no air.
func (c *compiler) buildTree() { c.w.Root = c.subtree(0) }

func (c *compiler) subtree(id int32) world.Child {
	node := &c.plan.Nodes[id]
	if node.IsFace() {
		if f := c.faces[id]; f != nil && f.id != world.None {
			return world.Leaf(f.id)
		}
		return world.None
	}
	children := [2]world.Child{c.subtree(node.Kids[0]), c.subtree(node.Kids[1])}
	if children == [2]world.Child{world.None, world.None} {
		return world.None
	}
	c.w.Nodes = append(c.w.Nodes, world.Node{Line: line(node.Line), Children: children})
	return world.Child(len(c.w.Nodes) - 1)
}

func line(l plan.Line) world.Line {
	x, y, offset := l.Metres()
	return world.Line{Normal: world.Vec2{X: x, Y: y}, Offset: offset}
}
