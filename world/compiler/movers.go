package compiler

import (
	"math"

	"re2dlab/world"
)

// A mover is what is known of one while its travel is being measured.
type mover struct {
	spec *moverSpec
	face *face
	// rest is the lowest point of a lift's floor or a platform's top.
	rest float64
}

// nameMovers numbers the movers ahead of the faces that ride them.
func (c *compiler) nameMovers() {
	c.moverIDs.noun = "mover"
	for n := range c.src.Movers {
		c.moverIDs.add(&c.problems, c.src.Movers[n].ID, c.src.Movers[n].Place)
	}
}

func (c *compiler) readMovers() {
	for n := range c.src.Movers {
		spec := &c.src.Movers[n]
		c.w.Movers = append(c.w.Movers, world.Mover{
			ID: spec.ID, Kind: spec.Kind, Seconds: or(spec.Seconds, 1), Start: spec.Start,
		})
		c.movers = append(c.movers, mover{spec: spec, rest: math.Inf(1)})
		if spec.Kind == "" {
			continue
		}
		if door := spec.Kind == "door"; door && spec.To != nil {
			const format = `%s is a door, which opens to its room's ceiling and takes no "to"`
			c.problems.Errorf(spec.At("to"), format, spec.Subject())
		} else if !door && spec.To == nil {
			const format = `%s is a %s, and needs the height that it travels "to"`
			c.problems.Errorf(spec.At(), format, spec.Subject(), spec.Kind)
		}
		slot, moved := c.moverSlot(spec)
		c.movers[n].face = c.face(spec.Material, moved, true)
		if slot != nil && *slot != world.None {
			c.problems.Errorf(spec.At(), "%s moves what mover %q moves already", spec.Subject(), c.w.Movers[*slot].ID)
		} else if slot != nil {
			*slot = world.MoverID(n)
		}
	}
}

// moverSlot returns the shape that a mover moves and its field for that, or nils.
func (c *compiler) moverSlot(spec *moverSpec) (*world.MoverID, *shape) {
	table, id := &c.roomIDs, spec.Room
	if spec.Kind == "platform" {
		table, id = &c.solidIDs, spec.Solid
	}
	if id == "" && spec.At(table.noun) == spec.At() {
		c.problems.Errorf(spec.At(), "%s is a %s, and needs a %q", spec.Subject(), spec.Kind, table.noun)
		return nil, nil
	}
	switch n, found := table.find(&c.problems, id, spec.Place, table.noun); {
	case !found:
	case spec.Kind == "platform":
		return &c.solids[n].mover, c.solids[n].shape
	case c.rooms[n] == nil:
	case spec.Kind == "door":
		return &c.rooms[n].door, c.rooms[n].shape
	default:
		return &c.rooms[n].lift, c.rooms[n].shape
	}
	return nil, nil
}

// noteRest takes in one cell of a lift's floor or a platform's top.
func (c *compiler) noteRest(p world.Plane, points []world.Vec2) {
	if p.Mover == world.None {
		return
	}
	m := &c.movers[p.Mover]
	for _, v := range points {
		m.rest = min(m.rest, p.At(v))
	}
	c.w.Movers[p.Mover].Offsets[1] = or(m.spec.To, m.rest) - m.rest
}

// noteDoor takes in one cell of a door, which must drop far enough to shut everywhere.
func (c *compiler) noteDoor(floor, ceiling world.Plane, points []world.Vec2) {
	if ceiling.Mover == world.None {
		return
	}
	shut := &c.w.Movers[ceiling.Mover].Offsets[0]
	for _, v := range points {
		*shut = min(*shut, floor.At(v)-ceiling.At(v))
	}
}

// travel returns the least and greatest offset of a plane.
func (c *compiler) travel(id world.MoverID) (lo, hi float64) {
	if id == world.None {
		return 0, 0
	}
	o := c.w.Movers[id].Offsets
	return min(o[0], o[1]), max(o[0], o[1])
}
