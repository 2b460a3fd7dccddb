package compiler

import (
	"cmp"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/heights"
	"re2dlab/world/internal/plan"
)

// A border is one edge of a cell. A span sees there, in order of precedence, thin walls, the
// neighbour's solids and the rock around the neighbour's rooms. What those leave is open.
type border struct {
	extent
	half         *plan.Half
	edge, twin   world.EdgeID
	cell, beyond *cell
	openings     []world.Opening

	thinWalls  []*segment // those along the edge
	wallSearch search
	// How many of the neighbour's gaps have been looked at by spans that leave a door's lintel its
	// own face, and by those that give it an upper material. The two number different planes.
	gapsSeen, gapsSeenWithUpper int
	layersSeen                  *column // the last column of this cell to have had all its layers looked at

	span  span
	reach heights.Range // holds the heights of span
	open  bandList      // of span, so far
}

var rock = &cell{id: world.None}

func (c *compiler) newBorder(f *cell, h int32, edges []world.EdgeID) border {
	half := &c.plan.Halves[h]
	from, to := c.w.Ends(edges[h])
	b := border{
		extent: extent{c, []world.Vec2{from, to}}, half: half, edge: edges[h], twin: edges[half.Twin],
		cell: f, beyond: cmp.Or(c.faces[c.plan.Halves[half.Twin].Face], rock),
	}
	for _, id := range half.Segments {
		if c.shapes[c.segments[id].shape].wall != nil {
			b.thinWalls = append(b.thinWalls, &c.segments[id])
		}
	}
	return b
}

// addWalls adds what a span sees across the border. reach holds the span's heights.
func (b *border) addWalls(s span, reach heights.Range) {
	b.span = s
	b.reach = reach
	air, ok := b.meet(b.w.Spans[s.id].Band, world.Band{})
	if ok {
		b.open.reset(air)
	} else {
		b.open.reset()
	}
	b.addThinWalls()
	for _, i := range slices.Backward(b.blocksNear(b.beyond, reach)) {
		solid := &b.beyond.blocks[i]
		look := solid.side
		if k := b.stroke(solid.shape, false); k != nil {
			look = cmp.Or(solid.edges[k.number].whole, look)
		}
		b.add(solid.band(b.compiler), look, solid.bottom, b.drawnEdge(look))
	}
	if s.column.lid != world.None {
		b.addRockOverLid()
	}
	b.addRock()
	if b.edge < b.twin {
		b.addOpenings()
	}
}

func (b *border) addThinWalls() {
	wallRange := func(i int) heights.Range {
		w := b.shapes[b.thinWalls[i].shape].wall
		return b.slabRange(w.bottom, w.top)
	}
	for _, i := range slices.Backward(b.near(&b.wallSearch, len(b.thinWalls), b.reach, wallRange)) {
		w := b.shapes[b.thinWalls[i].shape].wall
		look := w.right
		if b.thinWalls[i].inside(b.half) {
			look = w.left
		}
		b.add(between(b.plane(w.bottom), b.plane(w.top)), look, w.bottom, w.ends)
	}
}

// add makes a wall of whatever a band covers of the span that is still open.
func (b *border) add(band world.Band, look *face, base world.Plane, drawn [2]world.Vec2) {
	if !b.open.cut(b.extent, band) {
		return
	}
	if b.open.count > maxSpansInCell {
		b.reportCrowd(look.shape, b.points[0].Lerp(b.points[1], 0.5))
		b.open.reset()
	}
	normal := b.w.Edges[b.edge].Line.Normal
	b.w.Surfaces = append(b.w.Surfaces, world.Surface{
		Band: band, Kind: world.Wall, Span: b.span.id, Edge: b.edge, Plane: world.None,
		From: b.points[0], To: b.points[1], Normal: normal.At(0),
		Material: look.material, Part: look.part, Mapping: upright(look, normal, drawn[0], drawn[1], base),
	})
}

// stroke returns the edge of a shape that runs along the border, with the shape on this side or
// the other, or nil.
func (b *border) stroke(of *shape, inside bool) *stroke {
	first, _ := slices.BinarySearchFunc(b.half.Segments, of.number, func(id, number int32) int {
		return cmp.Compare(b.segments[id].shape, number)
	})
	for _, id := range b.half.Segments[first:] {
		s := &b.segments[id]
		if b.shapes[s.shape] != of {
			break
		}
		if s.inside(b.half) == inside {
			return s.stroke
		}
	}
	return nil
}

// drawnEdge returns the line that a face's picture follows: the edge as the author drew it,
// which welding has not bent.
func (b *border) drawnEdge(look *face) [2]world.Vec2 {
	if k := cmp.Or(b.stroke(look.shape, true), b.stroke(look.shape, false)); k != nil {
		return [2]world.Vec2{metres(k.from), metres(k.to)}
	}
	return [2]world.Vec2{{}, b.w.Edges[b.edge].Line.Normal.Left()}
}

// A gapList is the rock under, between and over some columns of a cell. Gap i lies under column i.
type gapList struct {
	columns []*column
	search  search
}

// noColumns is the one gap of a neighbour that is rock throughout. It is too short to be searched.
var noColumns = &gapList{}

// gapsOf returns the gaps around all the columns of a cell, or around those that are open to the sky.
func gapsOf(f *cell, onlySky bool) *gapList {
	if len(f.columns) == 0 {
		return noColumns
	}
	if f.gaps == nil {
		f.gaps = &gapList{}
		f.skyGaps = &gapList{}
		for i := range f.columns {
			col := &f.columns[i]
			f.gaps.columns = append(f.gaps.columns, col)
			if col.lid != world.None {
				f.skyGaps.columns = append(f.skyGaps.columns, col)
			}
		}
	}
	if onlySky {
		return f.skyGaps
	}
	return f.gaps
}

// around returns the columns on either side of a gap, or nil where there is none.
func (g *gapList) around(gap int) (below, above *column) {
	if gap > 0 {
		below = g.columns[gap-1]
	}
	if gap < len(g.columns) {
		above = g.columns[gap]
	}
	return below, above
}

func (b *border) gapsNear(gaps *gapList, reach heights.Range) []int {
	if gaps == noColumns {
		reach = heights.All()
	}
	return b.near(&gaps.search, len(gaps.columns)+1, reach, func(i int) heights.Range {
		below, above := gaps.around(i)
		return b.gapRange(b.beyond, below, above)
	})
}

// addRockOverLid adds the walls above the span's lid, where it is open to other sky alone. Sky
// takes the place of any wall that no sky room stands on.
func (b *border) addRockOverLid() {
	gaps := gapsOf(b.beyond, true)
	reach := b.reach
	if len(b.span.column.layers) > 1 && b.layersSeen != b.span.column {
		reach = heights.All() // any gap may be the one that numbers the floors of the layers
	}
	for _, i := range b.gapsNear(gaps, reach) {
		b.addGap(gaps, i, b.span.column.lid)
	}
}

// addRock adds the walls under, between and over the neighbour's columns.
func (b *border) addRock() {
	gaps := gapsOf(b.beyond, false)
	seen := &b.gapsSeen
	if len(b.cell.spans) > 1 && b.edgeFaces(b.span.layer).upper != nil {
		seen = &b.gapsSeenWithUpper
	}
	// The lowest gap numbers the floors of the span's layers, and each of the others its door.
	b.addGap(gaps, 0, world.None)
	*seen = max(*seen, 1)
	for _, i := range b.gapsNear(gaps, b.reach) {
		if i > 0 && i < *seen {
			b.addGap(gaps, i, world.None)
		}
	}
	for ; *seen <= len(gaps.columns) && b.open.count > 0; *seen++ {
		b.addGap(gaps, *seen, world.None)
	}
}

// addGap adds the rock between two of the neighbour's columns, as far as it is above lid.
func (b *border) addGap(gaps *gapList, number int, lid world.PlaneID) {
	if b.open.count == 0 {
		return
	}
	below, above := gaps.around(number)
	var floor, ceiling world.PlaneID = world.None, world.None
	if above != nil {
		ceiling = above.floor
	}
	if below != nil {
		floor = below.ceiling
		if below.lid != world.None && b.span.column.lid == world.None {
			floor = below.lid
		} else if below.lid == world.None && b.w.Planes[floor].Mover != world.None {
			floor = b.addDoor(below.top())
		}
	}
	gap, ok := b.meet(between(floor, ceiling), between(lid, world.None))
	if !ok {
		return
	}
	own := b.span.column.layers
	if lid != world.None && above == nil {
		sky := own[len(own)-1].ceilingFace
		b.add(gap, sky, level(0), b.drawnEdge(sky))
		return
	}
	// Where an opening has joined rooms, each has its own walls from its floor up.
	reach := heights.All()
	if len(own) > b.few && b.layersSeen == b.span.column {
		reach = b.bandRange(gap).Intersect(b.reach)
	}
	b.layersSeen = b.span.column
	for _, i := range slices.Backward(b.layersNear(b.cell, b.span.column, reach)) {
		l := own[i]
		band := gap
		if i > 0 {
			band, ok = b.meet(gap, between(b.plane(l.floor), world.None))
			if !ok {
				continue
			}
		}
		given := b.edgeFaces(l)
		if given.split != nil && below == nil && above == nil {
			b.addSplit(band, given, l.wall)
			continue
		}
		look, base := b.rockFace(l, given, below, above)
		b.add(band, look, base, b.drawnEdge(look))
	}
}

// addSplit adds a wall that has one material under a height and another over it.
func (b *border) addSplit(band world.Band, given edgeFaces, otherwise *face) {
	split := b.plane(level(*given.split))
	halves := [2]world.Band{between(world.None, split), between(split, world.None)}
	for i, look := range [2]*face{given.lower, given.upper} {
		if half, ok := b.meet(band, halves[i]); ok {
			look = cmp.Or(look, given.whole, otherwise)
			b.add(half, look, level(0), b.drawnEdge(look))
		}
	}
}

// addDoor adds the face of a door, and returns the still plane that the door slides up behind,
// or the plane from which the face is left to the caller.
func (b *border) addDoor(door *layer) world.PlaneID {
	if b.movers[door.ceiling.Mover].face == nil && b.edgeFaces(b.span.layer).upper != nil {
		return b.plane(door.ceiling) // the door and its lintel are one face
	}
	head := door.ceiling
	head.Mover = world.None
	look := *cmp.Or(b.movers[door.ceiling.Mover].face, door.side)
	look.pinned = true
	b.add(between(b.plane(door.ceiling), b.plane(head)), &look, door.ceiling, b.drawnEdge(&look))
	return b.plane(head)
}

// rockFace chooses the material of a gap as seen from a layer, and the plane that its picture stands on.
func (b *border) rockFace(own *layer, given edgeFaces, below, above *column) (*face, world.Plane) {
	var step, soffit *layer // whose floor the gap is under, or else whose ceiling it is over
	if above != nil && (below == nil || b.canExceed(b.span.column.ceiling, above.floor)) {
		step = above.layers[0]
	} else if below != nil {
		soffit = below.top()
	}
	if step != nil && step.floor.Mover != world.None && (given.lower == nil || b.movers[step.floor.Mover].face != nil) {
		return cmp.Or(b.movers[step.floor.Mover].face, step.side), world.Plane{C: step.floor.C, Mover: step.floor.Mover}
	}
	look := given.whole
	if step != nil {
		look = cmp.Or(given.lower, look)
	} else if soffit != nil {
		look = cmp.Or(given.upper, look)
	}
	if below != nil && step != nil {
		look = cmp.Or(look, b.span.column.slab)
	}
	switch other := cmp.Or(step, soffit); {
	case look != nil:
	case other == nil:
		look = own.wall
	case other.related(own.room) && other.depth < own.depth:
		look = own.side
	case other.related(own.room) || other.room.side != nil:
		look = other.side
	default:
		look = own.wall
	}
	return look, level(0)
}

// edgeFaces returns the materials given for this edge by a layer's room, or else by one that it is in.
func (b *border) edgeFaces(own *layer) (all edgeFaces) {
	for zone := own.zone; zone != world.None && all.whole == nil; zone = b.w.Zones[zone].Outer {
		r := b.rooms[b.w.Zones[zone].Room]
		if k := b.stroke(r.shape, true); k != nil {
			faces := r.edges[k.number]
			all = edgeFaces{
				whole: faces.whole, lower: cmp.Or(all.lower, faces.lower),
				upper: cmp.Or(all.upper, faces.upper), split: cmp.Or(all.split, faces.split),
			}
		}
	}
	return all
}

func (b *border) addOpenings() {
	for _, i := range b.spansNear(b.beyond, b.reach) {
		other := b.beyond.spans[i].id
		air := b.w.Spans[other].Band
		b.open.visitNear(b.extent, air, func(open world.Band) {
			band, ok := b.meet(open, air)
			if ok {
				b.openings = append(b.openings, world.Opening{Band: band, Spans: [2]world.SpanID{b.span.id, other}})
			}
		})
	}
}

func (b *border) addPortal() {
	if len(b.openings) == 0 {
		return
	}
	first := world.OpeningID(len(b.w.Openings))
	for _, o := range b.openings {
		o.Portal = int32(len(b.w.Portals))
		b.w.Openings = append(b.w.Openings, o)
	}
	b.w.Portals = append(b.w.Portals, world.Portal{
		Edges:    [2]world.EdgeID{b.edge, b.twin},
		Openings: world.Range[world.OpeningID]{First: first, End: world.OpeningID(len(b.w.Openings))},
	})
}
