package compiler

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// maxNesting bounds how deep rooms lie in one another.
const maxNesting = 64

// A room is what the author gave; a nil relief or face is inherited.
type room struct {
	*shape
	id             world.RoomID
	outer          []*room // the rooms it is in
	ancestors      []*room // and the rooms those are in, and so on, by ascending id
	depth          int
	floor, ceiling *relief
	door, lift     world.MoverID
	water          []water
	heights        thickness

	all, floorFace, ceilingFace, wall, side *face
}

type water struct {
	h    float64
	face *face
}

func (c *compiler) readRooms() {
	c.roomIDs.noun = "room"
	parts := len(c.src.Rooms) + len(c.src.Walls)
	for n := range c.src.Rooms {
		parts += len(c.src.Rooms[n].Edges)
	}
	c.w.Parts = slices.Grow(c.w.Parts, parts)
	for n := range c.src.Rooms {
		spec := &c.src.Rooms[n]
		if spec.ID == "" && !spec.Broken() {
			c.problems.Errorf(spec.At(), "%s needs an id", spec.Subject())
		}
		c.roomIDs.add(&c.problems, spec.ID, spec.Place)
		c.w.Rooms = append(c.w.Rooms, world.Room{ID: spec.ID, Light: spec.Light, Fog: spec.Fog})
		c.rooms = append(c.rooms, c.readRoom(n, spec))
	}
	visits := make([]visit, len(c.rooms))
	for n := range c.rooms {
		c.nest(n, visits)
	}
	for _, r := range c.rooms {
		if r != nil {
			c.shapes = append(c.shapes, r.shape)
		}
	}
}

func (c *compiler) readRoom(n int, spec *roomSpec) *room {
	s := c.newShape("room", spec.ID, spec.Source, n, spec.Place)
	r := &room{
		shape: s, id: world.RoomID(n), door: world.None, lift: world.None,
		floor: c.relief(spec.Floor, "floor"), ceiling: c.relief(spec.Ceiling, "ceiling"),
		all:  c.face(spec.Material, s, false),
		wall: c.face(spec.WallMaterial, s, false), side: c.face(spec.SideMaterial, s, false),
		floorFace: c.face(spec.FloorMaterial, s, false), ceilingFace: c.face(spec.CeilingMaterial, s, false),
	}
	s.room = r
	for _, w := range spec.Water {
		if w.Material != nil {
			r.water = append(r.water, water{w.H, c.anyFace(w.Material, s, false)})
		}
	}
	edges := c.outline(s, &spec.areaSpec)
	c.readEdges(s, spec.Edges, edges)
	sound := edges > 0 && (spec.Floor == nil) == (r.floor == nil) && (spec.Ceiling == nil) == (r.ceiling == nil)
	if len(spec.In) == 0 {
		r.all = cmp.Or(r.all, c.plainFace(s, false))
		for i, plane := range [2]*planeSpec{spec.Floor, spec.Ceiling} {
			sound = sound && plane != nil
			if plane == nil && spec.At("id") != spec.At() {
				plane := [2]string{"floor", "ceiling"}[i]
				c.problems.Errorf(spec.At(), `%s needs a %s, or a room that it is "in"`, spec.Subject(), plane)
			}
		}
	}
	if sound {
		return r
	}
	c.checkLevels(spec.Floor, spec.Ceiling, spec.Place, "floor", "ceiling")
	return nil
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

// nest links a room to those it is in. A room in a broken one cannot be placed either.
func (c *compiler) nest(n int, visits []visit) {
	if visits[n] != unvisited {
		return
	}
	visits[n] = visiting
	spec := &c.src.Rooms[n]
	for i, id := range spec.In {
		outer, found := c.roomIDs.find(&c.problems, id, spec.Place, "in", i)
		if found && visits[outer] == visiting {
			c.problems.Errorf(spec.At("in", i), "%s is in %q, and so in itself", spec.Subject(), id)
			found = false
		} else if found {
			c.nest(outer, visits)
		}
		r := c.rooms[n]
		if !found || r == nil || c.rooms[outer] == nil {
			c.rooms[n] = nil
			continue
		}
		o := c.rooms[outer]
		r.outer, r.depth = append(r.outer, o), max(r.depth, o.depth+1)
		r.ancestors = append(append(r.ancestors, o), o.ancestors...)
		if r.depth > maxNesting {
			c.problems.Errorf(spec.At("in"), "%s lies more rooms deep than the limit of %d", spec.Subject(), maxNesting)
			c.rooms[n] = nil
		}
	}
	if r := c.rooms[n]; r != nil {
		slices.SortFunc(r.ancestors, compareRooms)
		r.ancestors = slices.Compact(r.ancestors)
	}
	visits[n] = visited
}

func compareRooms(a, b *room) int { return cmp.Compare(a.id, b.id) }

// among reports whether r is in a list of rooms by ascending id.
func (r *room) among(rooms []*room) bool {
	_, found := slices.BinarySearchFunc(rooms, r, compareRooms)
	return found
}

// within reports whether r is other, or lies in it.
func (r *room) within(other *room) bool { return r == other || other.among(r.ancestors) }

// related reports whether two rooms are one, or lie in one another or in a common room.
func (r *room) related(other *room) bool {
	if len(r.ancestors) > len(other.ancestors) {
		r, other = other, r // a lift is in every room that it passes
	}
	return other.within(r) || slices.ContainsFunc(r.ancestors, other.within)
}
