package compiler

import (
	"cmp"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/plan"
)

// Moving or sloped solids that pass through one another multiply the spans of a cell.
const maxSpansInCell = 4096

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
		for i := range f.columns {
			for _, air := range c.carve(f, &f.columns[i]) {
				c.addSpan(f, &f.columns[i], air)
			}
		}
		if len(f.spans) > 0 {
			f.id = world.CellID(len(c.cells))
			c.cells = append(c.cells, f)
			c.w.Cells = append(c.w.Cells, world.Cell{Spans: world.Range[world.SpanID]{First: first, End: world.SpanID(len(c.w.Spans))}})
		}
	}
}

func (c *compiler) carve(f *cell, col *column) []world.Band {
	e := extent{c, f.points}
	whole, ok := e.meet(between(col.floor, col.ceiling), world.Band{})
	if !ok {
		return nil
	}
	air := []world.Band{whole}
	for _, b := range f.blocks {
		if air, _ = e.subtract(air, b.band(c)); len(air) > maxSpansInCell {
			c.reportCrowd(b.shape, f.middle)
			return []world.Band{whole}
		}
	}
	slices.SortStableFunc(air, func(a, b world.Band) int { return cmp.Compare(c.floorAt(a, f.middle), c.floorAt(b, f.middle)) })
	return air
}

func (c *compiler) reportCrowd(s *shape, at world.Vec2) {
	if c.once(s, s) {
		c.problems.Errorf(s.At(), "%s and the solids that it passes make more than the limit of %d spans at %s", s.Subject(), maxSpansInCell, place(at))
	}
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

func (c *compiler) addSpan(f *cell, col *column, air world.Band) {
	s := span{id: world.SpanID(len(c.w.Spans)), column: col, layer: col.layers[0]}
	for _, l := range col.layers[1:] {
		if l.floor.At(f.middle) <= c.floorAt(air, f.middle)+sameHeight {
			s.layer = l
		}
	}
	f.spans = append(f.spans, s)
	c.w.Spans = append(c.w.Spans, world.Span{Band: air, Lid: col.lid, Cell: world.CellID(len(c.cells)), Zone: c.zoneOf(f, s, air)})
}

// zoneOf returns the zone of a span's room or, where solids with light or fog hang over the span
// in the same column, of the lowest of them.
func (c *compiler) zoneOf(f *cell, s span, air world.Band) world.ZoneID {
	under, lowest := world.RoomID(world.None), c.w.Planes[s.column.ceiling].At(f.middle)
	for _, b := range f.blocks {
		if bottom := b.bottom.At(f.middle); b.under != world.None && bottom > c.floorAt(air, f.middle)+sameHeight && bottom <= lowest {
			under, lowest = b.under, bottom
		}
	}
	if under == world.None {
		return s.layer.zone
	}
	return c.zone(world.Zone{Room: under, Outer: s.layer.zone})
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
