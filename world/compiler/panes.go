package compiler

import (
	"math"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
)

// A pane is one face of a see-through thin wall, within one cell. Panes do not cut the plan,
// so adding one changes no cell, span or portal.
type pane struct {
	wall     *thinWall
	look     *face
	from, to world.Vec2 // the right and the left end, as seen from the front
	flush    bool
}

// placePanes returns the panes in each cell.
func (c *compiler) placePanes() map[world.CellID][]pane {
	panes := map[world.CellID][]pane{}
	for _, w := range c.walls {
		if c.opaque(w.right) {
			continue
		}
		if w.left != nil {
			c.dropPane(c.w.Root, pane{wall: w, look: w.left, from: w.from, to: w.to}, panes)
		}
		c.dropPane(c.w.Root, pane{wall: w, look: w.right, from: w.to, to: w.from}, panes)
	}
	return panes
}

// dropPane cuts a pane down the BSP. One that lies on a line goes to the side that it faces.
func (c *compiler) dropPane(child world.Child, p pane, into map[world.CellID][]pane) {
	const rounding = 1e-9
	if child < 0 {
		into[child.Cell()] = append(into[child.Cell()], p)
		return
	}
	node := &c.w.Nodes[child]
	from, to := node.Line.Side(p.from), node.Line.Side(p.to)
	facing := direction(p.from, p.to).Left().Dot(node.Line.Normal)
	front := from+to > 0
	switch {
	case max(math.Abs(from), math.Abs(to)) <= weldDistance && math.Abs(facing) > 0.99:
		p.from, p.to = p.from.Sub(node.Line.Normal.Scale(from)), p.to.Sub(node.Line.Normal.Scale(to))
		p.flush, front = true, facing > 0
	case from*to < 0 && min(math.Abs(from), math.Abs(to)) > rounding:
		ahead, behind := p, p
		middle := p.from.Lerp(p.to, from/(from-to))
		if from > 0 {
			ahead.to, behind.from = middle, middle
		} else {
			ahead.from, behind.to = middle, middle
		}
		c.dropPane(node.Children[1], behind, into)
		p, front = ahead, true
	}
	if front {
		c.dropPane(node.Children[0], p, into)
	} else {
		c.dropPane(node.Children[1], p, into)
	}
}

// addPanes gives a span those of its cell's panes that are in it. reach holds the span's heights.
func (c *compiler) addPanes(s span, panes []pane, paneSearch *search, reach heights.Range) {
	paneRange := func(i int) heights.Range {
		p := &panes[i]
		return extent{c, []world.Vec2{p.from, p.to}}.slabRange(p.wall.bottom, p.wall.top)
	}
	for _, i := range c.near(paneSearch, len(panes), reach, paneRange) {
		c.addPane(s, panes[i])
	}
}

func (c *compiler) addPane(s span, p pane) {
	band := between(c.plane(p.wall.bottom), c.plane(p.wall.top))
	if _, ok := (extent{c, []world.Vec2{p.from, p.to}}).meet(band, c.w.Spans[s.id].Band); !ok {
		return
	}
	normal := direction(p.from, p.to).Left()
	c.w.Surfaces = append(c.w.Surfaces, world.Surface{
		Band: band, Kind: world.Pane, Flush: p.flush, Passable: p.wall.passable,
		Span: s.id, Edge: world.None, Plane: world.None,
		From: p.from, To: p.to, Normal: normal.At(0), Material: p.look.material, Part: p.wall.part,
		Mapping: upright(p.look, normal, p.wall.ends[0], p.wall.ends[1], p.wall.bottom),
	})
}
