package compiler

import (
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
)

// buildSurfaces gives every cell its edges, every span its surfaces, and every border its openings.
func (c *compiler) buildSurfaces() {
	edges := c.buildEdges()
	panes := c.placePanes()
	// Growing these lists step by step would be a third of the whole compilation. A span has a
	// floor, a ceiling and two or three walls, and shares most of its edges with another.
	c.w.Surfaces = make([]world.Surface, 0, len(c.w.Spans)*9/2)
	c.w.Openings = make([]world.Opening, 0, len(c.w.Spans)*2)
	c.w.Portals = make([]world.Portal, 0, len(c.w.Edges)/2)
	var borders []border
	for _, f := range c.cells {
		borders = borders[:0]
		for h := range c.plan.Edges(f.face) {
			borders = append(borders, c.newBorder(f, h, edges))
		}
		var paneSearch search
		for n, s := range f.spans {
			first := world.SurfaceID(len(c.w.Surfaces))
			reach := heights.All()
			if n > 0 {
				reach = extent{c, f.points}.bandRange(c.w.Spans[s.id].Band)
			}
			c.addFlats(f, s)
			for i := range borders {
				borders[i].addWalls(s, reach)
			}
			c.addPanes(s, panes[f.id], &paneSearch, reach)
			end := world.SurfaceID(len(c.w.Surfaces))
			c.w.Spans[s.id].Surfaces = world.Range[world.SurfaceID]{First: first, End: end}
		}
		for i := range borders {
			borders[i].addPortal()
		}
		if c.crowded {
			return
		}
	}
}

// buildEdges numbers the cells' edges and vertices, and returns the edge of each half-edge.
func (c *compiler) buildEdges() []world.EdgeID {
	edges := slices.Repeat([]world.EdgeID{world.None}, len(c.plan.Halves))
	vertices := slices.Repeat([]world.VertexID{world.None}, c.plan.VertexCount())
	vertex := func(v int32) world.VertexID {
		if vertices[v] == world.None {
			vertices[v] = world.VertexID(len(c.w.Vertices))
			c.w.Vertices = append(c.w.Vertices, c.vertex(v))
		}
		return vertices[v]
	}
	count := 0
	for _, f := range c.cells {
		count += len(f.points)
	}
	c.w.Edges = make([]world.Edge, 0, count)
	for _, f := range c.cells {
		first := world.EdgeID(len(c.w.Edges))
		for h := range c.plan.Edges(f.face) {
			half := &c.plan.Halves[h]
			edges[h] = world.EdgeID(len(c.w.Edges))
			from, to := vertex(half.From), vertex(c.plan.Halves[half.Next].From)
			c.w.Edges = append(c.w.Edges, world.Edge{From: from, To: to, Line: line(half.Line)})
		}
		c.w.Cells[f.id].Edges = world.Range[world.EdgeID]{First: first, End: world.EdgeID(len(c.w.Edges))}
	}
	return edges
}

func (c *compiler) addFlats(f *cell, s span) {
	air := c.w.Spans[s.id].Band
	for _, p := range air.Floors {
		look := s.column.layers[0].floorFace
		for _, i := range c.blocksAt(f, p) {
			if c.plane(f.blocks[i].top) == p {
				look = f.blocks[i].topFace
			}
		}
		c.addFlat(world.Floor, s, p, look, 1)
	}
	showsSky := false
	for _, p := range air.Ceilings {
		look := s.column.top().ceilingFace
		for _, i := range c.blocksAt(f, p) {
			if c.plane(f.blocks[i].bottom) == p {
				look = f.blocks[i].underFace
			}
		}
		c.addFlat(world.Ceiling, s, p, look, -1)
		showsSky = showsSky || look.material == world.Sky
	}
	// A ray that stops at the lid needs a sky surface to report, even where a solid higher up
	// hides the sky. This one lies above every span, so its outline is empty.
	if lid := s.column.lid; lid != world.None && !showsSky {
		if _, passes := (extent{c, f.points}).meet(air, between(lid, world.None)); passes {
			c.addFlat(world.Ceiling, s, c.plane(level(c.highest+2*skyRoom)), s.column.top().ceilingFace, -1)
		}
	}
	for _, w := range s.column.water {
		p := c.plane(level(w.h))
		_, under := extent{c, f.points}.meet(air, between(world.None, p))
		_, over := extent{c, f.points}.meet(air, between(p, world.None))
		if under && over {
			c.addFlat(world.Water, s, p, w.face, 1)
			c.addFlat(world.Water, s, p, w.face, -1)
		}
	}
}

// blocksAt returns the blocks of a cell that may have a plane for a face.
func (c *compiler) blocksAt(f *cell, p world.PlaneID) []int {
	if len(f.blocks) == 0 {
		return nil
	}
	return c.blocksNear(f, extent{c, f.points}.planeRange(c.w.Planes[p]))
}

// addFlat adds a surface that faces up (1) or down (-1). A solid's picture is laid along its
// first edge, so that it turns with the solid.
func (c *compiler) addFlat(kind world.SurfaceKind, s span, p world.PlaneID, look *face, facing float64) {
	along, origin := world.Vec2{X: 1}, world.Vec2{}
	if look.pinned {
		k := look.shape.strokes[0]
		origin, along = metres(k.from), direction(metres(k.from), metres(k.to))
	}
	sin, cos := math.Sincos(world.Radians(look.angle))
	along = along.Scale(cos).Add(along.Left().Scale(sin))
	offset := world.Vec2{X: -along.Dot(origin) - look.offset.X, Y: along.Left().Dot(origin) + look.offset.Y}
	c.w.Surfaces = append(c.w.Surfaces, world.Surface{
		Kind: kind, Span: s.id, Edge: world.None, Plane: p, Normal: c.w.Planes[p].Up().Scale(facing),
		Material: look.material, Part: look.part,
		Mapping: world.Mapping{Along: along, Offset: offset, Rides: world.None},
	})
}

func direction(from, to world.Vec2) world.Vec2 {
	d := to.Sub(from)
	return d.Scale(1 / d.Len())
}

// upright lays a picture on the wall over the author's edge between two points, given in either
// order. The picture's bottom row stands on the plane base, and rises with it.
func upright(look *face, normal, a, b world.Vec2, base world.Plane) world.Mapping {
	if b.Sub(a).Dot(normal.Left()) < 0 {
		a, b = b, a
	}
	m := world.Mapping{Along: direction(a, b), Slope: world.Vec2{X: base.A, Y: base.B}, Rides: base.Mover}
	m.Offset = world.Vec2{X: -look.offset.X, Y: base.C + look.offset.Y}
	if look.rides != world.None {
		m.Rides = look.rides
	}
	if look.pinned {
		m.Offset.X -= m.Along.Dot(a)
	}
	return m
}
