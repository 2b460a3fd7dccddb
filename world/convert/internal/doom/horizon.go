package doom

import (
	"fmt"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/internal/plan"
)

// A horizon line is not drawn, and its sector's floor and ceiling run on for ever. Here they run on through
// a room behind the line, as far as nothing else is in the way. The sky's lower half, painted in the
// floor's colour, does the rest.

// A horizon is one stretch of such a line, and the outlines of the rooms behind it.
type horizon struct {
	wall
	rooms []quad
}

func (w *wall) isHorizon() bool {
	return w.line != nil && w.line.Special != 0 && !w.line.twoSided() && w.actionOf(w.line) == horizonLine
}

// omitControlSectors makes space behind the horizon lines. Control sectors usually lie just outside the map,
// where nothing but a special leads.
func (c *converter) omitControlSectors() {
	var horizons, controls []*sector
	for n := range c.lines {
		l := &c.lines[n]
		if l.Special == 0 || l.control() == nil {
			continue
		}
		switch c.actionOf(l) {
		case horizonLine:
			horizons = append(horizons, l.control())
		case slabControl, fakePlanes, floorLight, ceilingLight, skyTransfer, staticInit, scroller, handled:
			controls = append(controls, l.control())
		}
	}
	if horizons == nil {
		return
	}
	// A sector that no player fits in may only be there for another to copy.
	for n := range c.sectors {
		if s := &c.sectors[n]; s.area <= metre*metre {
			controls = append(controls, s)
		}
	}
	inPlay := joinedTo(append(horizons, c.sectorsWith(func(*wad.Thing) bool { return true })...))
	for s := range joinedTo(controls) {
		if !inPlay[s] {
			s.omitted = true
			c.Counts["control sectors left out"]++
		}
	}
}

// findHorizons also finds space for their rooms.
func (c *converter) findHorizons() (all []*horizon) {
	normals := map[plan.Point][]world.Vec2{}
	for h, half := range c.plan.Halves {
		w := c.wall(c.room(half.Area), h)
		if w.own == nil || !w.isHorizon() || c.room(c.plan.Halves[h^1].Area) != nil {
			continue
		}
		z := &horizon{wall: w}
		all = append(all, z)
		normals[half.From] = append(normals[half.From], z.normal())
		normals[half.To] = append(normals[half.To], z.normal())
	}
	if all == nil {
		return nil
	}
	space := c.newFreeSpace()
	for _, z := range all {
		var f fan
		for i, end := range [2]plan.Point{z.half.From, z.half.To} {
			f.ends[i], f.outward[i] = inUnits(end), mitre(z.normal(), normals[end])
			if len(normals[end]) == 1 {
				f.flare[i] = z.normal().Left().Scale(float64(2*i - 1))
			}
		}
		z.rooms = space.take(f)
	}
	return all
}

func (c *converter) newFreeSpace() *freeSpace {
	space := &freeSpace{}
	for h, half := range c.plan.Halves {
		// Only a room's outline can be met first.
		if c.room(half.Area) != nil && c.room(c.plan.Halves[h^1].Area) == nil {
			space.walls = append(space.walls, [2]world.Vec2{inUnits(half.From), inUnits(half.To)})
		}
	}
	return space
}

// normal points away from the sector, which lies on a half's left.
func (z *horizon) normal() world.Vec2 {
	along := inUnits(z.half.To).Sub(inUnits(z.half.From))
	return along.Left().Scale(-1 / along.Len())
}

// mitre returns the way from a corner to the point one unit behind both horizons that meet there.
func mitre(normal world.Vec2, meeting []world.Vec2) world.Vec2 {
	const sharpest = 0.1
	if len(meeting) != 2 {
		return normal
	}
	if k := 1 + meeting[0].Dot(meeting[1]); k > sharpest {
		return meeting[0].Add(meeting[1]).Scale(1 / k)
	}
	return normal
}

// groundOf returns the sector whose floor lies along most of some horizons under sky, or nil.
func groundOf(horizons []*horizon) (ground *sector) {
	lengths, longest := map[string]float64{}, 0.0
	for _, z := range horizons {
		if z.own.sky(ceiling) && !z.own.sky(floor) {
			flat := z.own.Flats[floor]
			lengths[flat] += z.length()
			if lengths[flat] > longest {
				ground, longest = z.own, lengths[flat]
			}
		}
	}
	return ground
}

// horizonEdge returns the wall at which a sector's planes end at last. Where the sky cannot stand for
// them, it shows the floor's flat up to the height of the eye and the ceiling's from there on.
func (c *converter) horizonEdge(s, ground *sector) draft.Edge {
	if s.sky(ceiling) && (s.sky(floor) || ground != nil && ground.Flats[floor] == s.Flats[floor]) {
		return draft.Edge{Material: skyFace}
	}
	eye := min(s.Heights[floor]+c.player.eye, (s.Heights[floor]+s.Heights[ceiling])/2)
	return draft.Edge{
		Lower: draft.Face{Material: c.flat(s, floor, s).Material},
		Upper: draft.Face{Material: c.flat(s, ceiling, s).Material},
		Split: new(metres(eye)),
	}
}

func (c *converter) addHorizons(all []*horizon) {
	ground := groundOf(all)
	for n, z := range all {
		s := z.own
		c.Counts["horizon lines"]++
		if z.rooms == nil || s.Heights[ceiling]-s.Heights[floor] < leastHeight {
			continue
		}
		z.addBarrier(z.extent(s))
		shared := draft.Room{
			Source: z.line.place().String(), Ambience: s.ambience, Water: c.fakeSurfaces(s),
			Floor: draft.Plane{C: metres(s.Heights[floor])}, Ceiling: draft.Plane{C: metres(s.Heights[ceiling])},
			FloorMaterial: c.realFlat(s, floor), CeilingMaterial: c.realFlat(s, ceiling),
		}
		edge := c.horizonEdge(s, ground)
		for part, corners := range z.rooms {
			r := shared
			r.ID = fmt.Sprintf("horizon-%d-%d", n+1, part+1)
			for i, corner := range corners {
				edge.Edge = i
				r.Polygon = append(r.Polygon, inMetres(onGrid(corner)))
				r.Edges = append(r.Edges, edge)
			}
			c.Map.Rooms = append(c.Map.Rooms, r)
		}
	}
}
