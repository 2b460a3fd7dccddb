package world

import "re2dlab/world/jsonc"

// world is the layout of a .re2dworld file's body. Changing it needs a new fileVersion.
func (c *codec) world(w *World) {
	c.float(&w.Start.X, &w.Start.Y, &w.Start.H, &w.Start.Yaw, &w.Start.Pitch, &w.Start.FOV)
	list(c, &w.Materials, c.material)
	list(c, &w.Parts, func(p *Part) {
		c.text(&p.Kind, &p.ID)
		c.source(&p.Source)
	})
	list(c, &w.Rooms, c.room)
	list(c, &w.Zones, func(z *Zone) {
		number(c, &z.Room)
		number(c, &z.Outer)
	})
	list(c, &w.Movers, func(m *Mover) {
		c.text(&m.ID, &m.Kind)
		c.float(&m.Offsets[0], &m.Offsets[1], &m.Seconds, &m.Start)
	})
	list(c, &w.Lights, c.light)
	list(c, &w.Sprites, c.sprite)
	c.plan(w)
	c.heights(w)
	list(c, &w.Surfaces, c.surface)
}

func (c *codec) plan(w *World) {
	number(c, &w.Root)
	list(c, &w.Nodes, func(n *Node) {
		c.line(&n.Line)
		number(c, &n.Children[0], &n.Children[1])
	})
	list(c, &w.Vertices, func(v *Vec2) { c.vec2(v) })
	list(c, &w.Edges, func(e *Edge) {
		number(c, &e.From, &e.To)
		c.line(&e.Line)
	})
	list(c, &w.Cells, func(cell *Cell) {
		number(c, &cell.Edges.First, &cell.Edges.End)
		number(c, &cell.Spans.First, &cell.Spans.End)
	})
}

func (c *codec) heights(w *World) {
	list(c, &w.Planes, func(p *Plane) {
		c.float(&p.A, &p.B, &p.C)
		number(c, &p.Mover)
	})
	list(c, &w.Spans, func(s *Span) {
		c.band(&s.Band)
		number(c, &s.Lid)
		number(c, &s.Cell)
		number(c, &s.Zone)
		number(c, &s.Surfaces.First, &s.Surfaces.End)
	})
	list(c, &w.Portals, func(p *Portal) {
		number(c, &p.Edges[0], &p.Edges[1])
		number(c, &p.Openings.First, &p.Openings.End)
	})
	list(c, &w.Openings, func(o *Opening) {
		c.band(&o.Band)
		number(c, &o.Portal)
		number(c, &o.Spans[0], &o.Spans[1])
	})
}

func (c *codec) surface(f *Surface) {
	number(c, &f.Kind)
	number(c, &f.Span)
	number(c, &f.Edge)
	number(c, &f.Plane)
	number(c, &f.Material)
	number(c, &f.Part)
	number(c, &f.Mapping.Rides)
	c.vec3(&f.Normal)
	c.vec2(&f.Mapping.Along, &f.Mapping.Offset)
	if f.Kind.Upright() {
		c.band(&f.Band)
		c.vec2(&f.From, &f.To, &f.Mapping.Slope)
		c.flag(&f.Flush, &f.Passable)
	}
}

func (c *codec) material(m *Material) {
	c.text(&m.Name, &m.Next)
	c.source(&m.Source)
	c.path(&m.Albedo, &m.Normal, &m.Emissive)
	c.color(&m.Color, &m.Glow)
	c.vec2(&m.Size)
	c.float(&m.Strength, &m.Opacity, &m.Cutoff, &m.Seconds)
	number(c, &m.Blend)
	c.flag(&m.Nearest)
}

func (c *codec) room(r *Room) {
	c.text(&r.ID)
	optional(c, &r.Light.Level, c.float)
	optional(c, &r.Light.Color, c.color)
	optional(c, &r.Light.Flicker, c.flicker)
	optional(c, &r.Fog.Color, c.color)
	optional(c, &r.Fog.Density, c.float)
	optional(c, &r.Fog.Start, c.float)
}

func (c *codec) flicker(specs ...*FlickerSpec) {
	for _, f := range specs {
		optional(c, &f.Min, c.float)
		optional(c, &f.Max, c.float)
		optional(c, &f.Rate, c.float)
		c.float(&f.Duty)
		number(c, &f.Wave)
		number(c, &f.Seed)
	}
}

func (c *codec) light(l *StaticLight) {
	c.text(&l.ID)
	c.vec3(&l.At)
	c.float(&l.Radius, &l.Intensity, &l.Flicker.Min, &l.Flicker.Max, &l.Flicker.Rate, &l.Flicker.Duty)
	number(c, &l.Flicker.Wave)
	number(c, &l.Flicker.Seed)
	c.color(&l.Color)
	c.flag(&l.Shadow)
	ids(c, &l.Spans)
}

func (c *codec) sprite(s *Sprite) {
	c.text(&s.ID, &s.Motion)
	c.source(&s.Source)
	c.path(&s.Character)
	number(c, &s.Material)
	c.vec3(&s.At)
	c.vec2(&s.Size, &s.Pivot)
	c.float(&s.Yaw, &s.Scale, &s.Opacity)
	c.color(&s.Tint)
	c.flag(&s.Raised, &s.Screen, &s.FlipX)
}

func (c *codec) band(b *Band) {
	ids(c, &b.Floors)
	ids(c, &b.Ceilings)
}

func (c *codec) source(s *jsonc.Source) {
	if number(c, &s.Line, &s.Column); s.Line == 0 {
		c.text(&s.File) // a place in an imported map's original, and no path
	} else {
		c.path(&s.File)
	}
}

func (c *codec) color(colors ...*Color) {
	for _, v := range colors {
		number(c, &v.R, &v.G, &v.B)
	}
}

func (c *codec) vec2(points ...*Vec2) {
	for _, v := range points {
		c.float(&v.X, &v.Y)
	}
}

func (c *codec) vec3(v *Vec3) { c.float(&v.X, &v.Y, &v.H) }
func (c *codec) line(l *Line) { c.float(&l.Normal.X, &l.Normal.Y, &l.Offset) }
