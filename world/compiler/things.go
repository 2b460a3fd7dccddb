package compiler

import (
	"cmp"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

func (c *compiler) readLights() {
	ids := idTable{noun: "light"}
	for _, spec := range c.src.Lights {
		ids.add(&c.problems, spec.ID, spec.Place)
		l := world.Light{ID: spec.ID}
		l.SetProps(&spec.LightProps)
		if !l.Sun {
			c.require(spec.Place, "x", "y", "h")
			c.highest = max(c.highest, spec.H)
		} else if spec.Lacks("pitch") {
			l.Pitch = world.SunPitch
		}
		c.w.Lights = append(c.w.Lights, world.StaticLight{Light: l})
	}
}

// require reports the keys that a map must give, though a script may leave them out.
func (c *compiler) require(place jsonc.Place, keys ...string) {
	for _, key := range keys {
		if place.Lacks(key) {
			c.problems.Errorf(place.At(), "%s: %s is missing", place.Subject(), key)
		}
	}
}

func (c *compiler) readSprites() {
	ids := idTable{noun: "sprite"}
	for _, spec := range c.src.Sprites {
		ids.add(&c.problems, spec.ID, spec.Place)
		c.require(spec.Place, "x", "y")
		s := world.NewSprite()
		s.ID = spec.ID
		s.Source = c.source(spec.Source, spec.Place)
		s.Character = world.Beside(c.name, spec.Character)
		s.Motion = spec.Motion
		s.Tint = or(spec.Tint, s.Tint)
		c.checkFile(spec.Place, "character", s.Character)
		if (spec.Character == "") == (spec.Material == nil) && !spec.Broken() {
			c.problems.Errorf(spec.At(), `%s needs either a "character" or a "material"`, spec.Subject())
		}
		if spec.Material != nil {
			s.Material = c.material(spec.Material)
			s.Size = c.w.Materials[s.Material].Size
		}
		s.SetShape(&spec.SpriteShape)
		c.w.Sprites = append(c.w.Sprites, s)
	}
}

// settle finishes what needs a linked world: the start, the spans of each light, and warnings
// about things that are out of place.
func (c *compiler) settle() {
	state := world.NewState(c.w)
	c.settleStart(state)
	moved := state.Clone()
	for i := range moved.Movers {
		moved.Movers[i].Position = 1
	}
	seated := func(s *world.State, at world.Vec3) bool {
		_, seat := s.Seat(at)
		return seat != world.None
	}
	var sight world.Sight
	for i := range c.w.Lights {
		l, spec := &c.w.Lights[i], &c.src.Lights[i]
		if l.Sun {
			if !c.w.HasSky() {
				c.problems.Warnf(spec.At(), "%s is a sun, and the map has no sky to let it in", spec.Subject())
			}
			continue
		}
		l.Spans = sight.Candidates(state, &l.Light)
		if !seated(state, l.At) && !seated(moved, l.At) {
			c.problems.Warnf(spec.At(), "%s is not in any room's air, and lights nothing", spec.Subject())
		}
	}
	for i, s := range c.w.Sprites {
		if spec := &c.src.Sprites[i]; c.w.CellAt(s.At.XY()) == world.None {
			c.problems.Warnf(spec.At(), "%s stands outside every room", spec.Subject())
		}
	}
	if !c.src.Lenient {
		c.warnOfUnreachable(state)
	}
}

func (c *compiler) settleStart(state *world.State) {
	if s := c.src.Start; s != nil {
		floor, ok := state.LowestFloor(world.Vec2{X: s.X, Y: s.Y})
		if !ok {
			floor = 0
		}
		c.w.Start = world.Camera{
			X: s.X, Y: s.Y, H: or(s.H, floor+world.EyeHeight),
			Yaw: s.Yaw, Pitch: s.Pitch, FOV: cmp.Or(s.FOV, world.DefaultFOV),
		}
		return
	}
	// Without a start, stand in the middle of the roomiest span of the first room that has any.
	first, best := world.RoomID(len(c.rooms)), 0.0
	for _, f := range c.cells {
		clearance := world.MaxCoordinate * 4.0
		for _, e := range c.w.Edges[c.w.Cells[f.id].Edges.First:c.w.Cells[f.id].Edges.End] {
			clearance = min(clearance, e.Line.Side(f.middle))
		}
		for _, s := range f.spans {
			floor, ceiling := state.SpanHeights(s.id, f.middle)
			if room := clearance * min(ceiling-floor, 2); s.layer.id < first || s.layer.id == first && room > best {
				first, best = s.layer.id, room
				eye := floor + min(world.EyeHeight, (ceiling-floor)*0.8)
				c.w.Start = world.Camera{X: f.middle.X, Y: f.middle.Y, H: eye, FOV: world.DefaultFOV}
			}
		}
	}
}

// warnOfUnreachable names one room of each part of the map that no opening can ever join to the start.
func (c *compiler) warnOfUnreachable(state *world.State) {
	groups := make([]world.SpanID, len(c.w.Spans)) // a union-find forest
	for i := range groups {
		groups[i] = world.SpanID(i)
	}
	group := func(s world.SpanID) world.SpanID {
		for groups[s] != s {
			groups[s], s = groups[groups[s]], groups[s]
		}
		return s
	}
	for _, o := range c.w.Openings {
		groups[group(o.Spans[0])] = group(o.Spans[1])
	}
	_, start := state.AmbienceAt(world.Vec3{X: c.w.Start.X, Y: c.w.Start.Y, H: c.w.Start.H})
	home := world.SpanID(world.None)
	if start != world.None {
		home = group(start)
	}
	found := make([]world.SpanID, len(c.rooms)) // each room's group plus 1, the start's if it is in that
	for _, f := range c.cells {
		for _, s := range f.spans {
			for zone := s.layer.zone; zone != world.None; zone = c.w.Zones[zone].Outer {
				if room := c.w.Zones[zone].Room; found[room] == 0 || group(s.id) == home {
					found[room] = group(s.id) + 1
				}
			}
		}
	}
	named := map[world.SpanID]bool{}
	for n, r := range c.rooms {
		if g := found[n] - 1; home == world.None {
			home = g
		} else if g != world.None && g != home && !named[g] {
			named[g] = true
			const format = "%s cannot be reached from the start, nor can any room that it leads to"
			c.problems.Warnf(r.At(), format, r.Subject())
		}
	}
}
