package doom

import (
	"math"
	"slices"
	"strconv"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/internal/plan"
)

// A horizon line is not drawn, and its sector's floor and ceiling run on for ever. Here they run on through
// a room behind the line, as far as nothing else is in the way. The sky's lower half, painted in the
// floor's colour, does the rest.

// A horizon is one stretch of such a line.
type horizon struct {
	wall
	outward [2]world.Vec2 // from its two ends, to points that lie one unit behind it
	far     [2]world.Vec2 // the other corners of its room, if it has one
	depth   float64
}

const (
	deepestHorizon, shallowestHorizon = 2048, 8
	// horizonChecks is how many tests of a room against a wall count as one unit of the converter's work.
	horizonChecks = 256
)

func (w *wall) isHorizon() bool {
	return w.line != nil && w.line.Special != 0 && !w.line.twoSided() && w.actionOf(w.line) == horizonLine
}

// findHorizons also gives each its room's outline.
func (c *converter) findHorizons() (all []*horizon) {
	normals := map[plan.Point][]world.Vec2{}
	for h, half := range c.plan.Halves {
		w := c.wall(c.room(half.Area), h)
		if w.own == nil || !w.isHorizon() || c.plan.Halves[h^1].Area != areas.Void {
			continue
		}
		z := &horizon{wall: w}
		all = append(all, z)
		normals[half.From] = append(normals[half.From], z.normal())
		normals[half.To] = append(normals[half.To], z.normal())
	}
	for _, z := range all {
		along := z.normal().Left()
		z.outward[0] = mitre(z.normal(), normals[z.half.From], along.Scale(-1))
		z.outward[1] = mitre(z.normal(), normals[z.half.To], along)
		if c.spend((len(c.plan.Halves) + len(all)) / horizonChecks) {
			z.reachOut(all)
		}
	}
	return all
}

// normal points away from the sector, which lies on a half's left.
func (z *horizon) normal() world.Vec2 {
	along := inUnits(z.half.To).Sub(inUnits(z.half.From))
	return along.Left().Scale(-1 / along.Len())
}

// mitre returns the way from a corner to the point one unit behind both horizons that meet there.
// An end that meets no other flares out.
func mitre(normal world.Vec2, meeting []world.Vec2, beyondEnd world.Vec2) world.Vec2 {
	const sharpest = 0.1
	if len(meeting) == 1 {
		return normal.Add(beyondEnd)
	}
	if k := 1 + meeting[0].Dot(meeting[1]); len(meeting) == 2 && k > sharpest {
		return meeting[0].Add(meeting[1]).Scale(1 / k)
	}
	return normal
}

// corners returns the room's outline, counter-clockwise. Its last edge is the horizon line.
func (z *horizon) corners() [4]world.Vec2 {
	return [4]world.Vec2{inUnits(z.half.From), z.far[0], z.far[1], inUnits(z.half.To)}
}

// reachOut finds the greatest depth at which the room meets nothing, and leaves 0 if there is none.
func (z *horizon) reachOut(all []*horizon) {
	for z.depth = deepestHorizon; z.depth >= shallowestHorizon; z.depth /= 2 {
		from, to := inUnits(z.half.From), inUnits(z.half.To)
		z.far = [2]world.Vec2{from.Add(z.outward[0].Scale(z.depth)), to.Add(z.outward[1].Scale(z.depth))}
		// In an inner corner the two sides run together.
		keepsItsWidth := z.far[1].Sub(z.far[0]).Dot(z.normal().Left()) >= 1
		inBounds := max(math.Abs(z.far[0].X), math.Abs(z.far[0].Y), math.Abs(z.far[1].X), math.Abs(z.far[1].Y)) < farthest
		if keepsItsWidth && inBounds && !z.meetsAny(all) {
			return
		}
	}
	z.depth = 0
}

// A fence is the four lines around a room, facing in.
type fence [4]world.Line

// fence returns the room's outline with its horizon line moved in by one margin, and its other edges by another.
func (z *horizon) fence(atLine, elsewhere float64) (f fence) {
	corners := z.corners()
	for i, from := range corners {
		along := corners[(i+1)%4].Sub(from)
		normal := along.Left().Scale(1 / along.Len())
		f[i] = world.Line{Normal: normal, Offset: normal.Dot(from) + elsewhere}
	}
	f[3].Offset += atLine - elsewhere
	return f
}

// admits reports whether some of a segment lies inside.
func (f *fence) admits(from, to world.Vec2) bool {
	first, last := 0.0, 1.0
	for _, l := range f {
		switch a, b := l.Side(from), l.Side(to); {
		case a <= 0 && b <= 0:
			return false
		case a < 0:
			first = max(first, a/(a-b))
		case b < 0:
			last = min(last, a/(a-b))
		}
	}
	return first < last
}

// meetsAny reports whether the room would touch a line of the map, or overlap another horizon's room.
// Its neighbours share its sides, and so those may be touched by less than the compiler welds.
func (z *horizon) meetsAny(all []*horizon) bool {
	const behindLine, clearance, shared = 1, 0.125, 0.005 // map units
	grown, shrunk := z.fence(behindLine, -clearance), z.fence(shared, shared)
	for h := 0; h < len(z.plan.Halves); h += 2 {
		if half := &z.plan.Halves[h]; grown.admits(inUnits(half.From), inUnits(half.To)) {
			return true
		}
	}
	return slices.ContainsFunc(all, func(other *horizon) bool {
		if other == z || other.depth == 0 {
			return false
		}
		c := other.corners()
		return shrunk.admits(c[0], c[1]) || shrunk.admits(c[1], c[2]) || shrunk.admits(c[2], c[3])
	})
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
		if z.depth == 0 || s.Heights[ceiling]-s.Heights[floor] < leastHeight {
			continue
		}
		r := draft.Room{
			ID: "horizon-" + strconv.Itoa(n), Source: z.line.place().String(), Ambience: s.ambience,
			Floor: draft.Plane{C: metres(s.Heights[floor])}, Ceiling: draft.Plane{C: metres(s.Heights[ceiling])},
			FloorMaterial: c.flat(s, floor, s), CeilingMaterial: c.flat(s, ceiling, s), Water: c.fakeSurfaces(s),
		}
		edge := c.horizonEdge(s, ground)
		for i, corner := range z.corners() {
			edge.Edge = i
			r.Polygon = append(r.Polygon, inMetres(onGrid(corner)))
			r.Edges = append(r.Edges, edge)
		}
		c.Map.Rooms = append(c.Map.Rooms, r)
		z.addBarrier(z.extent(s))
	}
}
