package compiler

import (
	"cmp"
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
)

// A layer is a room over one cell, with all that it inherits filled in.
type layer struct {
	*room
	zone           world.ZoneID
	floor, ceiling world.Plane
	water          []water

	floorFace, ceilingFace, wall, side *face
}

// A block is a solid over one cell.
type block struct {
	*solid
	bottom, top world.Plane
}

// A column is one layer, or several that openings have joined.
type column struct {
	layers         []*layer
	floor, ceiling world.PlaneID // a sky ceiling as raised
	lid            world.PlaneID // a sky ceiling as written, or None
	slab           *face         // for the cut edges of the slabs taken away
	water          []water       // of all the layers
	layerSearch    search
}

// skyRoom is how far the sky rises above the highest thing drawn: more than the tallest sprite.
const skyRoom = 256

// stackRooms finds the air over each face, and reports the rooms that do not fit together.
func (c *compiler) stackRooms() {
	c.zoneIDs = map[world.Zone]world.ZoneID{}
	solids := make(map[*solid]*thickness)
	for _, f := range c.faces {
		if f == nil {
			continue
		}
		c.layRooms(f)
		for _, s := range f.solids {
			b := block{s, s.bottom.at(f.middle), s.top.at(f.middle)}
			b.bottom.Mover, b.top.Mover = s.mover, s.mover
			if solids[s] == nil {
				solids[s] = &thickness{}
			}
			c.measure(solids[s], b.bottom, b.top, f.points)
			c.noteRest(b.top, f.points)
			f.blocks = append(f.blocks, b)
		}
	}
	for _, s := range c.solids {
		if solids[s] != nil {
			c.checkThickness(solids[s], s.Place, "bottom", "top")
		}
	}
	for n, r := range c.rooms {
		if r != nil && !c.checkThickness(&r.heights, r.Place, "floor", "ceiling") {
			c.rooms[n] = nil
		}
	}
	for _, m := range c.movers {
		c.highest = max(c.highest, or(m.spec.To, c.highest))
	}
	for _, f := range c.faces {
		if f != nil {
			c.checkOverlaps(f)
			c.joinLayers(f)
		}
	}
	for _, o := range c.openings {
		if !o.used && o.covers {
			const format = "%s does not lie over both %s and %s"
			c.problems.Errorf(o.At("between"), format, o.Subject(), o.between[0].Subject(), o.between[1].Subject())
		}
	}
}

func (c *compiler) layRooms(f *cell) {
	var replaced map[*room]bool
	var laid map[*room]*layer
	for _, r := range f.rooms {
		for _, outer := range r.ancestors {
			if replaced == nil {
				replaced, laid = map[*room]bool{}, map[*room]*layer{}
			}
			replaced[outer] = true
		}
	}
	for _, r := range f.rooms {
		if replaced[r] {
			continue
		}
		l := c.lay(f, r, laid)
		c.measure(&r.heights, l.floor, l.ceiling, f.points)
		c.noteRest(l.floor, f.points)
		c.noteDoor(l.floor, l.ceiling, f.points)
		if m := l.ceiling.Mover; m != world.None && l.ceilingFace.material == world.Sky && c.once(nil, r.shape) {
			const format = "%s is a door, but %s has the sky for a ceiling"
			door := c.movers[m].spec
			c.problems.Errorf(door.At("room"), format, door.Subject(), r.Subject())
		}
		f.layers = append(f.layers, l)
	}
	byFloor := func(a, b *layer) int { return cmp.Compare(a.floor.At(f.middle), b.floor.At(f.middle)) }
	slices.SortStableFunc(f.layers, byFloor)
}

// lay resolves a room over a cell. Of the rooms that it is in there, it takes the floor of the
// lowest, the ceiling of the highest, and the rest from the first listed.
func (c *compiler) lay(f *cell, r *room, laid map[*room]*layer) *layer {
	if l := laid[r]; l != nil {
		return l
	}
	l := &layer{room: r, zone: world.None, floorFace: r.all, ceilingFace: r.all, wall: r.all}
	if len(r.outer) > 0 {
		c.inherit(f, l, laid)
	}
	l.zone = c.zone(world.Zone{Room: r.id, Outer: l.zone})
	if r.water != nil {
		l.water = r.water
	}
	if r.floor != nil {
		l.floor = r.floor.at(f.middle)
	}
	if r.ceiling != nil {
		l.ceiling = r.ceiling.at(f.middle)
		if l.ceilingFace.material != world.Sky {
			l.ceilingFace = cmp.Or(r.all, l.ceilingFace)
		}
	}
	if r.lift != world.None {
		l.floor.Mover = r.lift
	}
	if r.door != world.None {
		l.ceiling.Mover = r.door
	}
	l.floorFace, l.ceilingFace = cmp.Or(r.floorFace, r.all, l.floorFace), cmp.Or(r.ceilingFace, l.ceilingFace)
	l.wall, l.side = cmp.Or(r.wall, l.wall), cmp.Or(r.side, r.wall, r.all, l.side)
	if laid != nil {
		laid[r] = l
	}
	return l
}

func (c *compiler) inherit(f *cell, l *layer, laid map[*room]*layer) {
	here := slices.DeleteFunc(slices.Clone(l.outer), func(o *room) bool { return !o.among(f.rooms) })
	if len(here) == 0 {
		here = l.outer[:1]
	}
	for i, r := range here {
		o := c.lay(f, r, laid)
		if i == 0 {
			l.zone, l.water, l.wall, l.side = o.zone, o.water, o.wall, o.side
		}
		if i == 0 || o.floor.At(f.middle) < l.floor.At(f.middle) {
			l.floor, l.floorFace = o.floor, o.floorFace
		}
		if i == 0 || o.ceiling.At(f.middle) > l.ceiling.At(f.middle) {
			l.ceiling, l.ceilingFace = o.ceiling, o.ceilingFace
		}
	}
}

func (c *compiler) zone(z world.Zone) world.ZoneID {
	id, known := c.zoneIDs[z]
	if !known {
		id = world.ZoneID(len(c.w.Zones))
		c.w.Zones, c.zoneIDs[z] = append(c.w.Zones, z), id
	}
	return id
}

// checkOverlaps reports rooms that share a volume, with the movers anywhere.
func (c *compiler) checkOverlaps(f *cell) {
	if len(f.layers) < 2 {
		return
	}
	ring := make([]world.Vec3, len(f.points))
	for i, p := range f.points {
		ring[i] = p.At(0)
	}
	// above keeps the part of a ring where a ceiling can be above a floor.
	above := func(ring []world.Vec3, ceiling, floor world.Plane) []world.Vec3 {
		lo, _ := c.travel(floor.Mover)
		return world.Clip(nil, ring, 0, func(p world.Vec3) float64 {
			return ceiling.At(p.XY()) - floor.At(p.XY()) - lo - world.HeightTolerance
		})
	}
	reach := make([]heights.Range, len(f.layers))
	for i, upper := range f.layers {
		reach[i] = extent{c, f.points}.slabRange(upper.floor, upper.ceiling)
		for j := max(0, i-maxNesting); j < i; j++ {
			lower := f.layers[j]
			if !reach[i].Near(reach[j]) || c.rooms[upper.id] == nil || c.rooms[lower.id] == nil {
				continue
			}
			shared := above(above(ring, lower.ceiling, upper.floor), upper.ceiling, lower.floor)
			first, second := lower, upper
			if first.id > second.id {
				first, second = second, first
			}
			if len(shared) < 3 || !c.once(first.shape, second.shape) {
				continue
			}
			var at world.Vec2
			for _, p := range shared {
				at = at.Add(p.XY().Scale(1 / float64(len(shared))))
			}
			advice := `put one "in" the other, or move them apart`
			if m := upper.floor.Mover; m != world.None {
				advice = "lift " + `"` + c.w.Movers[m].ID + `" needs a room that is "in" all those it passes`
			}
			firstOrigin := cmp.Or(c.original(first.shape), fmt.Sprintf(" (line %d)", first.At().Line))
			c.problems.Errorf(second.At("polygon"), "%s%s overlaps %s%s at %s; %s",
				second.Subject(), c.original(second.shape), first.Subject(), firstOrigin, place(at), advice)
		}
	}
}

// joinLayers makes the cell's columns: it takes away the slabs under openings, and raises the sky.
func (c *compiler) joinLayers(f *cell) {
	joins := make([]*opening, len(f.layers)) // between a layer and the one below
	runs := f.layerRuns()
	for _, o := range f.openings {
		one, hasOne := runs[o.between[0]]
		other, hasOther := runs[o.between[1]]
		if !hasOne || !hasOther {
			continue
		}
		o.used = true
		for i := min(one.first, other.first) + 1; i <= max(one.last, other.last); i++ {
			joins[i] = o
		}
	}
	for i, l := range f.layers {
		if joins[i] == nil {
			f.columns = append(f.columns, column{floor: c.plane(l.floor), lid: world.None})
		}
		col := &f.columns[len(f.columns)-1]
		col.layers = append(col.layers, l)
		col.water = append(col.water, l.water...)
		if joins[i] != nil {
			col.slab = cmp.Or(joins[i].edge, col.slab)
		}
	}
	for i := range f.columns {
		col := &f.columns[i]
		col.ceiling = c.plane(col.top().ceiling)
		if col.top().ceilingFace.material != world.Sky {
			continue
		}
		col.lid, col.ceiling = col.ceiling, c.plane(level(c.highest+skyRoom))
		if i+1 < len(f.columns) {
			col.ceiling = f.columns[i+1].floor
		}
	}
}

// A layerRun is the lowest and the highest layer of a cell that are one room or lie in it.
type layerRun struct{ first, last int }

// layerRuns returns the run of each room, if the cell has an opening that needs them.
func (f *cell) layerRuns() map[*room]layerRun {
	if len(f.openings) == 0 {
		return nil
	}
	runs := make(map[*room]layerRun, len(f.layers))
	extend := func(r *room, layer int) {
		run, started := runs[r]
		if !started {
			run.first = layer
		}
		run.last = layer
		runs[r] = run
	}
	for i, l := range f.layers {
		extend(l.room, i)
		for _, outer := range l.ancestors {
			extend(outer, i)
		}
	}
	return runs
}

func (col *column) top() *layer { return col.layers[len(col.layers)-1] }

func (c *compiler) plane(p world.Plane) world.PlaneID {
	p.A, p.B, p.C = p.A+0, p.B+0, p.C+0 // no negative zeros in the file
	id, known := c.planeIDs[p]
	if !known {
		id = world.PlaneID(len(c.w.Planes))
		c.w.Planes, c.planeIDs[p] = append(c.w.Planes, p), id
	}
	return id
}
