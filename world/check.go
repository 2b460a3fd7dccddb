package world

import (
	"errors"
	"fmt"
)

// A checker remembers the first fault that it is shown.
type checker struct {
	w    *World
	what string // the kind of item being checked, or "" for the world as a whole
	id   int
	err  error
}

func (c *checker) want(ok bool, fault string) {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("%s %d %s", c.what, c.id, fault)
		if c.what == "" {
			c.err = errors.New("the world " + fault)
		}
	}
}

func refer[ID ~int32](c *checker, what string, id ID, count int) {
	if id < 0 || int(id) >= count {
		c.want(false, fmt.Sprintf("references missing %s %d", what, id))
	}
}

func referOrNone[ID ~int32](c *checker, what string, id ID, count int) {
	if id != None {
		refer(c, what, id, count)
	}
}

// each checks the items in turn, and nothing once there is a fault, so that a later check
// may follow the references that an earlier one has passed.
func each[T any](c *checker, what string, items []T, check func(*T)) {
	for c.what, c.id = what, 0; c.id < len(items) && c.err == nil; c.id++ {
		check(&items[c.id])
	}
}

// follows checks that a range begins where the last one ended, and has at least the given length.
func follows[ID ~int32](c *checker, what string, r Range[ID], next *ID, least ID, count int) {
	sound := r.First == *next && r.End >= r.First && r.End-r.First >= least && int(r.End) <= count
	c.want(sound, "has a broken list of "+what)
	*next = r.End
}

func (c *checker) band(b *Band) {
	b.planes(func(p PlaneID) { refer(c, "plane", p, len(c.w.Planes)) })
}

// check finds any reference that would make a query or the renderer panic or loop.
func (w *World) check() error {
	c := &checker{w: w}
	c.want(len(w.Materials) > 0, "has no sky material")
	c.want(len(w.Lights) <= MaxLights && len(w.Sprites) <= MaxSprites, "has too many lights or sprites")
	each(c, "material", w.Materials, func(m *Material) {
		c.want(m.Blend <= Additive && m.Size.X > 0 && m.Size.Y > 0, "has a bad blend or size")
		c.want(m.Next == "" || m.Seconds > 0, "is animated in no time")
	})
	each(c, "mover", w.Movers, func(m *Mover) { c.want(0 <= m.Start && m.Start <= 1, "starts outside its travel") })
	each(c, "room", w.Rooms, func(r *Room) { c.want(r.Light.Flicker.Flicker().Wave <= Pulse, "has an unknown wave") })
	each(c, "zone", w.Zones, func(z *Zone) {
		refer(c, "room", z.Room, len(w.Rooms))
		referOrNone(c, "zone", z.Outer, c.id)
	})
	each(c, "plane", w.Planes, func(p *Plane) { referOrNone(c, "mover", p.Mover, len(w.Movers)) })
	each(c, "edge", w.Edges, func(e *Edge) {
		refer(c, "vertex", e.From, len(w.Vertices))
		refer(c, "vertex", e.To, len(w.Vertices))
	})
	each(c, "sprite", w.Sprites, func(s *Sprite) {
		if s.Character == "" || s.Material != None {
			refer(c, "material", s.Material, len(w.Materials))
		}
	})
	each(c, "light", w.Lights, func(l *StaticLight) {
		c.want(l.Flicker.Wave <= Pulse, "has an unknown wave")
		for _, span := range l.Spans {
			refer(c, "span", span, len(w.Spans))
		}
	})
	c.tree()
	c.cells()
	c.portals()
	return c.err
}

func (c *checker) tree() {
	// Children run from the last cell's leaf, through None, to the last node.
	w, count := c.w, 0
	taken := make([]bool, len(w.Cells)+1+len(w.Nodes))
	child := func(child Child, nodes int) {
		if child >= 0 {
			refer(c, "node", child, nodes)
		} else {
			referOrNone(c, "cell", child.Cell(), len(w.Cells))
		}
		if i := int(child) + len(w.Cells) + 1; child != None && c.err == nil {
			c.want(!taken[i], "shares a child with another node")
			taken[i] = true
			count++
		}
	}
	each(c, "node", w.Nodes, func(n *Node) {
		child(n.Children[0], c.id)
		child(n.Children[1], c.id)
	})
	c.what = ""
	child(w.Root, len(w.Nodes))
	c.want(count == len(w.Nodes)+len(w.Cells), "has nodes or cells that are not in its tree")
}

func (c *checker) cells() {
	w := c.w
	var edge EdgeID
	var span SpanID
	var surface SurfaceID
	each(c, "cell", w.Cells, func(cell *Cell) {
		follows(c, "edges", cell.Edges, &edge, 3, len(w.Edges))
		follows(c, "spans", cell.Spans, &span, 1, len(w.Spans))
		for e, last := cell.Edges.First, cell.Edges.End-1; e < cell.Edges.End && c.err == nil; e, last = e+1, e {
			c.want(w.Edges[last].To == w.Edges[e].From, "has edges that do not join up")
		}
	})
	each(c, "span", w.Spans, func(s *Span) {
		if refer(c, "cell", s.Cell, len(w.Cells)); c.err == nil {
			c.want(w.Cells[s.Cell].Spans.holds(SpanID(c.id)), "is not in its cell")
		}
		c.band(&s.Band)
		c.want(len(s.Floors) > 0 && len(s.Ceilings) > 0, "has no floor or no ceiling")
		referOrNone(c, "plane", s.Lid, len(w.Planes))
		refer(c, "zone", s.Zone, len(w.Zones))
		follows(c, "surfaces", s.Surfaces, &surface, 0, len(w.Surfaces))
	})
	each(c, "surface", w.Surfaces, func(f *Surface) {
		if refer(c, "span", f.Span, len(w.Spans)); c.err == nil {
			c.want(w.Spans[f.Span].Surfaces.holds(SurfaceID(c.id)), "is not in its span")
		}
		c.band(&f.Band)
		c.want(f.Kind <= Pane, "is of an unknown kind")
		if f.Kind == Wall {
			c.borders(f.Edge, f.Span)
		} else if f.Kind != Pane {
			refer(c, "plane", f.Plane, len(w.Planes))
		}
		refer(c, "material", f.Material, len(w.Materials))
		refer(c, "part", f.Part, len(w.Parts))
		referOrNone(c, "mover", f.Mapping.Rides, len(w.Movers))
	})
}

func (c *checker) portals() {
	w := c.w
	var opening OpeningID
	each(c, "portal", w.Portals, func(p *Portal) {
		refer(c, "edge", p.Edges[0], len(w.Edges))
		refer(c, "edge", p.Edges[1], len(w.Edges))
		follows(c, "openings", p.Openings, &opening, 1, len(w.Openings))
	})
	each(c, "opening", w.Openings, func(o *Opening) {
		c.band(&o.Band)
		refer(c, "portal", o.Portal, len(w.Portals))
		refer(c, "span", o.Spans[0], len(w.Spans))
		refer(c, "span", o.Spans[1], len(w.Spans))
		for side := 0; side < len(o.Spans) && c.err == nil; side++ {
			c.borders(w.Portals[o.Portal].Edges[side], o.Spans[side])
		}
	})
}

func (c *checker) borders(edge EdgeID, span SpanID) {
	if c.err == nil {
		c.want(c.w.Cells[c.w.Spans[span].Cell].Edges.holds(edge), "is not on an edge of its cell")
	}
}

func (r Range[ID]) holds(id ID) bool { return r.First <= id && id < r.End }
