package compiler

import (
	"cmp"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/plan"
)

// A border is one edge of a cell. A span sees there, in order of precedence, thin walls, the
// neighbour's solids and the rock around the neighbour's rooms. What those leave is open.
type border struct {
	extent
	half       *plan.Half
	edge, twin world.EdgeID
	beyond     *cell
	openings   []world.Opening

	span span
	open []world.Band // of span, so far
}

var rock = &cell{id: world.None}

func (c *compiler) newBorder(h int32, edges []world.EdgeID) border {
	half := &c.plan.Halves[h]
	from, to := c.w.Ends(edges[h])
	return border{
		extent: extent{c, []world.Vec2{from, to}}, half: half, edge: edges[h], twin: edges[half.Twin],
		beyond: cmp.Or(c.faces[c.plan.Halves[half.Twin].Face], rock),
	}
}

func (b *border) addWalls(s span) {
	b.span, b.open = s, nil
	if air, ok := b.meet(b.w.Spans[s.id].Band, world.Band{}); ok {
		b.open = []world.Band{air}
	}
	for _, id := range slices.Backward(b.half.Segments) {
		if w := b.shapes[b.segments[id].shape].wall; w != nil {
			look := w.right
			if b.segments[id].inside(b.half) {
				look = w.left
			}
			b.add(between(b.plane(w.bottom), b.plane(w.top)), look, w.bottom, w.ends)
		}
	}
	for _, solid := range slices.Backward(b.beyond.blocks) {
		look := solid.side
		if k := b.stroke(solid.shape, false); k != nil {
			look = cmp.Or(solid.edges[k.number].whole, look)
		}
		b.add(solid.band(b.compiler), look, solid.bottom, b.drawnEdge(look))
	}
	if s.column.lid != world.None {
		b.addRock(s.column.lid)
	}
	b.addRock(world.None)
	if b.edge < b.twin {
		b.addOpenings()
	}
}

// add makes a wall of whatever a band covers of the span that is still open.
func (b *border) add(band world.Band, look *face, base world.Plane, drawn [2]world.Vec2) {
	var touched bool
	if b.open, touched = b.subtract(b.open, band); !touched {
		return
	}
	if len(b.open) > maxSpansInCell {
		b.reportCrowd(look.shape, b.points[0].Lerp(b.points[1], 0.5))
		b.open = nil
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
	for _, id := range b.half.Segments {
		if s := &b.segments[id]; b.shapes[s.shape] == of && s.inside(b.half) == inside {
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

// addRock adds the walls under, between and over the neighbour's columns. Given the span's lid it
// adds only those above that, where the span is open to other sky alone, and sky takes the
// place of any wall that no sky room stands on.
func (b *border) addRock(lid world.PlaneID) {
	var below *column
	for i := 0; i <= len(b.beyond.columns) && len(b.open) > 0; i++ {
		var above *column
		if i < len(b.beyond.columns) {
			if above = &b.beyond.columns[i]; lid != world.None && above.lid == world.None {
				continue
			}
		}
		b.addGap(below, above, lid)
		below = above
	}
}

// addGap adds the rock between two of the neighbour's columns, either of which may be missing.
func (b *border) addGap(below, above *column, lid world.PlaneID) {
	var floor, ceiling world.PlaneID = world.None, world.None
	if above != nil {
		ceiling = above.floor
	}
	if below != nil {
		if floor = below.ceiling; below.lid != world.None && b.span.column.lid == world.None {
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
	for i, l := range slices.Backward(own) {
		band := gap
		if i > 0 {
			if band, ok = b.meet(gap, between(b.plane(l.floor), world.None)); !ok {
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
			all = edgeFaces{faces.whole, cmp.Or(all.lower, faces.lower), cmp.Or(all.upper, faces.upper), cmp.Or(all.split, faces.split)}
		}
	}
	return all
}

func (b *border) addOpenings() {
	for _, other := range b.beyond.spans {
		for _, open := range b.open {
			if band, ok := b.meet(open, b.w.Spans[other.id].Band); ok {
				b.openings = append(b.openings, world.Opening{Band: band, Spans: [2]world.SpanID{b.span.id, other.id}})
			}
		}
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
		Edges: [2]world.EdgeID{b.edge, b.twin}, Openings: world.Range[world.OpeningID]{First: first, End: world.OpeningID(len(b.w.Openings))},
	})
}
