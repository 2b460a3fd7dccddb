package renderer

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/world"
)

// A blender puts translucent things in an exact far-to-near order. The BSP orders the cells, and
// sprites are cut along it into them. Inside a cell, the plane of each pane or water surface
// divides the rest into what is behind it and what is before it.
type blender struct {
	nodes, cells []branch
	stamp        int
	points       []world.Vec3
	cards        []piece // a stack, for the subtree being ordered
	pieces       []piece // a stack, for the cell being ordered
	ordered      []piece // far to near
	byOwner      []int   // places in ordered
	seam         []seamPoint
	ring         []world.Vec3
}

// A branch is a node or a cell of the BSP. It has this frame's stamp if it holds a translucent surface.
type branch struct {
	parent  world.Child
	stamp   int
	divides bool // it holds a pane or water, which a sprite may be on both sides of
}

// A piece is a convex part of a translucent surface or sprite.
type piece struct {
	slot       slot
	start, end int        // in points
	plane      world.Axis // of a surface, positive on the eye's side
	surface    bool
	hidden     bool // culled, and here only so that the cuts do not depend on culling
	// Of a sprite: how far its centre is along the view, and along the view's heading on the plan.
	depth, ahead float64
	upright      bool
}

// Points this near a plane are in it.
const inPlane = 1e-6

func (b *blender) adopt(w *world.World) {
	b.nodes, b.cells = make([]branch, len(w.Nodes)), make([]branch, len(w.Cells))
	link := func(child, parent world.Child) {
		if child != world.None {
			b.branch(child).parent = parent
		}
	}
	link(w.Root, world.None)
	for i, node := range w.Nodes {
		link(node.Children[0], world.Child(i))
		link(node.Children[1], world.Child(i))
	}
	for i := range w.Surfaces {
		if w.Surfaces[i].Kind.Opaque() {
			continue
		}
		c := world.Leaf(w.Spans[w.Surfaces[i].Span].Cell)
		for ; c != world.None && !b.branch(c).divides; c = b.branch(c).parent {
			b.branch(c).divides = true
		}
	}
}

func (b *blender) branch(c world.Child) *branch {
	if c < 0 {
		return &b.cells[c.Cell()]
	}
	return &b.nodes[c]
}

func (b *blender) reset() {
	b.stamp, b.points, b.cards, b.ordered = b.stamp+1, b.points[:0], b.cards[:0], b.ordered[:0]
}

// note marks a cell, and the way to it, as holding a translucent surface.
func (b *blender) note(id world.CellID) {
	for c := world.Leaf(id); c != world.None && !b.noted(c); c = b.branch(c).parent {
		b.branch(c).stamp = b.stamp
	}
}

func (b *blender) noted(c world.Child) bool { return c != world.None && b.branch(c).stamp == b.stamp }

func (b *blender) store(p piece, ring []world.Vec3) piece {
	p.start, b.points = len(b.points), append(b.points, ring...)
	p.end = len(b.points)
	return p
}

// side returns the part of a piece on the positive side of a plane, and whether there is any.
// A piece that lies in the plane is on neither side.
func (b *blender) side(p piece, plane world.Axis) (piece, bool) {
	ring := b.points[p.start:p.end]
	lo, hi := plane.At(ring[0]), plane.At(ring[0])
	for _, v := range ring[1:] {
		lo, hi = min(lo, plane.At(v)), max(hi, plane.At(v))
	}
	if hi > inPlane && lo < -inPlane {
		p.start, b.points = len(b.points), world.Clip(b.points, ring, inPlane, plane.At)
		p.end = len(b.points)
	}
	return p, hi > inPlane
}

func (b *blender) liesIn(p piece, plane world.Axis) bool {
	return !slices.ContainsFunc(b.points[p.start:p.end], func(v world.Vec3) bool { return math.Abs(plane.At(v)) > inPlane })
}

func flipped(a world.Axis) world.Axis { return world.Axis{Dir: a.Dir.Scale(-1), Offset: -a.Offset} }

func (r *Renderer) blendCard(s slot, ring []world.Vec3, centre world.Vec3, upright bool) {
	b, away := &r.blender, centre.Sub(r.lens.Eye)
	p := piece{slot: s, depth: away.Dot(r.lens.Forward), ahead: away.XY().Dot(r.lens.Right.XY().Left()), upright: upright}
	b.cards = append(b.cards, b.store(p, ring))
}

// sortCards puts cards far to near. Upright ones are parallel, so their order on the plan is exact
// at any pitch. Those between two of them go by depth, which is exact for the screen-aligned.
func sortCards(cards []piece) {
	earlier := func(p, q piece) int { return cmp.Compare(q.slot.owner, p.slot.owner) }
	slices.SortFunc(cards, func(p, q piece) int { return cmp.Or(cmp.Compare(q.ahead, p.ahead), earlier(p, q)) })
	for start, end := 0, 0; end <= len(cards); end++ {
		if end == len(cards) || cards[end].upright {
			slices.SortFunc(cards[start:end], func(p, q piece) int { return cmp.Or(cmp.Compare(q.depth, p.depth), earlier(p, q)) })
			start = end + 1
		}
	}
}

// queueBlended queues, far to near, the translucent surfaces of a subtree and the cards from a
// place in the stack on, and pops those. The part of a card in a hidden cell or in a wall is
// queued too, since a figure's depth may bring it out.
func (r *Renderer) queueBlended(child world.Child, from int) {
	b := &r.blender
	end := len(b.cards)
	switch {
	case from == end && !b.noted(child):
	case child < 0 || !b.branch(child).divides:
		if b.pieces = b.pieces[:0]; child.Cell() != world.None {
			r.gatherSurfaces(child.Cell())
		}
		b.pieces = append(b.pieces, b.cards[from:]...)
		r.order(0)
	default:
		node := &r.frame.State.World.Nodes[child]
		plane, near := world.Axis{Dir: node.Line.Normal.At(0), Offset: -node.Line.Offset}, 0
		if plane.At(r.lens.Eye) < 0 {
			plane, near = flipped(plane), 1
		}
		for i := from; i < end; i++ {
			if p, behind := b.side(b.cards[i], flipped(plane)); behind {
				b.cards = append(b.cards, p)
			}
		}
		r.queueBlended(node.Children[1-near], end)
		for i := from; i < end; i++ {
			if p, before := b.side(b.cards[i], plane); before || b.liesIn(p, plane) {
				b.cards = append(b.cards, p)
			}
		}
		r.queueBlended(node.Children[near], end)
	}
	b.cards = b.cards[:from]
}

func (r *Renderer) gatherSurfaces(cell world.CellID) {
	s, b, q := r.frame.State, &r.blender, &r.queue
	spans := s.World.Cells[cell].Spans
	for id := s.World.Spans[spans.First].Surfaces.First; id < s.World.Spans[spans.End-1].Surfaces.End; id++ {
		f := &s.World.Surfaces[id]
		if f.Kind.Opaque() || r.materials.looks[f.Material].flags&flagBlended == 0 || s.Facing(id, r.lens.Eye) <= 0 {
			continue
		}
		p := piece{surface: true, hidden: r.places[id] == 0}
		p.plane = world.Axis{Dir: f.Normal, Offset: s.Facing(id, world.Vec3{})}
		if !p.hidden {
			u, v := s.Axes(id)
			p.slot = r.surfaceSlot(int(r.places[id] - 1))
			p.slot.header, q.stream.data = uint32(len(q.stream.data)), appendHeader(q.stream.data, u, v, f)
		}
		for _, ring := range r.geometry.outliner.Outline(s, id) {
			b.pieces = append(b.pieces, b.store(p, ring))
		}
	}
}

// order queues the pieces from a place in the stack on, and pops them. Surfaces come before sprites there.
func (r *Renderer) order(from int) {
	b := &r.blender
	end, surfaces := len(b.pieces), 0
	for from+surfaces < end && b.pieces[from+surfaces].surface {
		surfaces++
	}
	if surfaces == 0 {
		sortCards(b.pieces[from:])
		for _, p := range b.pieces[from:] {
			r.queuePiece(p)
		}
		b.pieces = b.pieces[:from]
		return
	}
	// The divider is taken out by its place, so that rounding cannot keep it in play.
	divider := from + surfaces/2
	// Water goes first, and so is never cut: the water of the next cell would not have the new corners.
	if water := slices.IndexFunc(b.pieces[from:from+surfaces], func(p piece) bool { return p.plane.Dir.H != 0 }); water >= 0 {
		divider = from + water
	}
	plane := b.pieces[divider].plane
	push := func(side world.Axis) {
		for i := from; i < end; i++ {
			if p, ok := b.side(b.pieces[i], side); ok && i != divider {
				b.pieces = append(b.pieces, p)
			}
		}
		r.order(end)
	}
	push(flipped(plane))
	for i := from; i < end; i++ {
		if p := b.pieces[i]; i == divider || b.liesIn(p, plane) {
			r.queuePiece(p)
		}
	}
	push(plane)
	b.pieces = b.pieces[:from]
}

func (r *Renderer) queuePiece(p piece) {
	if !p.hidden && p.end-p.start >= 3 {
		r.blender.ordered = append(r.blender.ordered, p)
	}
}

// queueOrdered queues the pieces. Each first gets the corners that others of its surface or sprite have
// on its sides: a rasteriser leaves pinholes along a side that only one of two pieces divides.
func (r *Renderer) queueOrdered() {
	b := &r.blender
	b.byOwner = b.byOwner[:0]
	for i := range b.ordered {
		b.byOwner = append(b.byOwner, i)
	}
	ownerOf := func(i int) float32 { return b.ordered[i].slot.owner }
	slices.SortFunc(b.byOwner, func(i, j int) int { return cmp.Compare(ownerOf(i), ownerOf(j)) })
	for _, p := range b.ordered {
		first, _ := slices.BinarySearchFunc(b.byOwner, p.slot.owner, func(i int, owner float32) int { return cmp.Compare(ownerOf(i), owner) })
		end := first
		for end < len(b.byOwner) && ownerOf(b.byOwner[end]) == p.slot.owner {
			end++
		}
		ring := b.points[p.start:p.end]
		if end-first > 2 {
			ring = b.stitched(ring, b.byOwner[first:end])
		}
		r.queue.addRing(batchBlended, p.slot, ring)
	}
}

// A seamPoint is a corner of one piece that lies on a side of another.
type seamPoint struct {
	along float64 // metres from the start of the side
	at    world.Vec3
}

// stitched returns a ring with the corners of some pieces that lie on its sides.
func (b *blender) stitched(ring []world.Vec3, pieces []int) []world.Vec3 {
	b.ring = b.ring[:0]
	for i, from := range ring {
		side := ring[(i+1)%len(ring)].Sub(from)
		length := side.Len()
		b.seam = b.seam[:0]
		for _, n := range pieces {
			for _, corner := range b.points[b.ordered[n].start:b.ordered[n].end] {
				along := corner.Sub(from).Dot(side) / length
				onLine := corner.Sub(from.Add(side.Scale(along/length))).Len() < inPlane
				if onLine && inPlane < along && along < length-inPlane {
					b.seam = append(b.seam, seamPoint{along, corner})
				}
			}
		}
		slices.SortFunc(b.seam, func(p, q seamPoint) int { return cmp.Compare(p.along, q.along) })
		b.ring = append(b.ring, from)
		for n, p := range b.seam {
			if n == 0 || p.along-b.seam[n-1].along > inPlane {
				b.ring = append(b.ring, p.at)
			}
		}
	}
	return b.ring
}
