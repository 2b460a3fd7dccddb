// Package geometry is a world as seen from above: the regions of its BSP, its storeys, upright
// sections, and the steps of a visibility walk. It works in metres and needs no window.
package geometry

import (
	"math"

	"re2dlab/world"
)

// A Plan is a world as seen from above. It never changes.
type Plan struct {
	World *world.World
	// Storeys are the main floor heights, lowest first. A map that nowhere stacks rooms has one.
	Storeys []float64
	// Floors are the lowest and the highest floor.
	Floors [2]float64

	subtrees []subtree // see of
	storeyOf []int     // by span
}

// A subtree is a node or a cell of the BSP.
type subtree struct {
	bounds Area
	parent world.Child
	cells  int
	// storeys has a bit for each storey that has a span here.
	storeys uint64
}

// NewPlan takes time in proportion to the world.
func NewPlan(w *world.World) *Plan {
	p := &Plan{World: w, subtrees: make([]subtree, 1+len(w.Nodes)+len(w.Cells))}
	p.findStoreys()
	p.of(world.None).bounds = emptyArea
	for id, cell := range w.Cells {
		b := subtree{bounds: emptyArea, parent: world.None, cells: 1}
		for _, e := range w.Edges[cell.Edges.First:cell.Edges.End] {
			b.bounds = b.bounds.With(w.Vertices[e.From])
		}
		for _, storey := range p.storeyOf[cell.Spans.First:cell.Spans.End] {
			b.storeys |= 1 << storey
		}
		*p.of(world.Leaf(world.CellID(id))) = b
	}
	for id, node := range w.Nodes {
		front, back := p.of(node.Children[0]), p.of(node.Children[1])
		*p.of(world.Child(id)) = subtree{
			bounds:  front.bounds.union(back.bounds),
			parent:  world.None,
			cells:   front.cells + back.cells,
			storeys: front.storeys | back.storeys,
		}
		front.parent, back.parent = world.Child(id), world.Child(id)
	}
	return p
}

// index numbers the cells, None and the nodes from 0.
func (p *Plan) index(c world.Child) int { return int(c) + len(p.World.Cells) + 1 }

func (p *Plan) of(c world.Child) *subtree { return &p.subtrees[p.index(c)] }

// Bounds returns the area that holds all cells of a subtree.
func (p *Plan) Bounds(c world.Child) Area { return p.of(c).bounds }

// AnyCell returns one of the cells of a subtree, which must have some.
func (p *Plan) AnyCell(c world.Child) world.CellID {
	for c.Cell() == world.None {
		children := p.World.Nodes[c].Children
		c = children[0]
		if p.of(c).cells == 0 {
			c = children[1]
		}
	}
	return c.Cell()
}

// OnStorey reports whether a subtree has a span on a storey.
func (p *Plan) OnStorey(c world.Child, storey int) bool {
	return storey == AllStoreys || p.of(c).storeys>>storey&1 != 0
}

// Visit finds what reaches into an area. It calls node for each BSP node that it enters, and patch
// for each cell, and for each subtree that is narrower than leastSize both ways, in place of all in it.
// So its cost follows the size of the area in that unit, and not the number of cells.
func (p *Plan) Visit(in Area, leastSize float64, node, patch func(world.Child)) {
	var visit func(c world.Child)
	visit = func(c world.Child) {
		b := p.Bounds(c)
		size := b.Max.Sub(b.Min)
		switch {
		case !b.Meets(in):
		case c < 0 || max(size.X, size.Y) < leastSize:
			patch(c)
		default:
			node(c)
			visit(p.World.Nodes[c].Children[0])
			visit(p.World.Nodes[c].Children[1])
		}
	}
	visit(p.World.Root)
}

// Corners appends a cell's corners, counter-clockwise. For a node they are those of the convex
// region that the lines above it leave of its bounds.
func (p *Plan) Corners(out []world.Vec2, c world.Child) []world.Vec2 {
	w := p.World
	if c == world.None {
		return out
	}
	if cell := c.Cell(); cell != world.None {
		for _, e := range w.Edges[w.Cells[cell].Edges.First:w.Cells[cell].Edges.End] {
			out = append(out, w.Vertices[e.From])
		}
		return out
	}
	ring, spare := p.Bounds(c).ring(), []world.Vec3(nil)
	for parent := p.of(c).parent; parent != world.None; c, parent = parent, p.of(parent).parent {
		node := &w.Nodes[parent]
		sign := 1.0
		if node.Children[1] == c {
			sign = -1
		}
		side := func(q world.Vec3) float64 { return sign * node.Line.Side(q.XY()) }
		ring, spare = world.Clip(spare[:0], ring, 0, side), ring
	}
	return flatten(out, ring)
}

func flatten(out []world.Vec2, ring []world.Vec3) []world.Vec2 {
	for _, q := range ring {
		out = append(out, q.XY())
	}
	return out
}

// Cut returns the stretch of a node's line that divides its region.
func (p *Plan) Cut(node world.Child) (from, to world.Vec2) {
	// A line may run along the region's border, which rounding has left a little off.
	const slack = 1e-6
	line := p.World.Nodes[node].Line
	ring := p.Corners(nil, node)
	along := line.Normal.Left()
	lo := math.Inf(1)
	hi := math.Inf(-1)
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		sa, sb := line.Side(a), line.Side(b)
		if math.Abs(sa) > slack {
			if sa*sb >= 0 {
				continue
			}
			a = a.Lerp(b, sa/(sa-sb))
		}
		lo, hi = min(lo, along.Dot(a)), max(hi, along.Dot(a))
	}
	if lo > hi {
		lo, hi = 0, 0
	}
	origin := line.Normal.Scale(line.Offset)
	return origin.Add(along.Scale(lo)), origin.Add(along.Scale(hi))
}
