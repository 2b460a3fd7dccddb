package renderer

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// A blender puts translucent things in an exact far-to-near order. The BSP orders the cells, and
// sprites are cut along it into them. Inside a cell, the plane of each pane or water surface
// divides the rest into what is behind it and what is before it.
type blender struct {
	cells  []blendCell
	stamp  int
	count  int // of the cells marked in this frame
	points []world.Vec3
	cards  []piece // chained by cell
	pieces []piece // a stack, for the cell being ordered
}

type blendCell struct{ stamp, lastCard int }

// A piece is a convex part of a translucent surface or sprite.
type piece struct {
	slot       slot
	start, end int        // in points
	plane      world.Axis // of a surface, positive on the eye's side
	surface    bool
	hidden     bool    // culled, and here only so that the cuts do not depend on culling
	depth      float64 // of a sprite
	previous   int     // the cell's card before this one, plus 1
}

// Points this near a plane are in it.
const inPlane = 1e-6

func (b *blender) reset() {
	b.stamp, b.count, b.points, b.cards = b.stamp+1, 0, b.points[:0], b.cards[:0]
}

// note marks a cell as holding something translucent.
func (b *blender) note(id world.CellID) *blendCell {
	cell := &b.cells[id]
	if cell.stamp != b.stamp {
		*cell = blendCell{stamp: b.stamp}
		b.count++
	}
	return cell
}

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

func flipped(a world.Axis) world.Axis { return world.Axis{Dir: a.Dir.Scale(-1), Offset: -a.Offset} }

func (r *Renderer) blendCard(s slot, ring []world.Vec3, centre world.Vec3) {
	p := r.blender.store(piece{slot: s, depth: centre.Sub(r.lens.Eye).Dot(r.lens.Forward)}, ring)
	r.dropCard(r.frame.State.World.Root, p)
}

func (r *Renderer) dropCard(child world.Child, p piece) {
	b := &r.blender
	if child == world.None {
		return
	}
	if child < 0 {
		cell := b.note(child.Cell())
		p.previous = cell.lastCard
		b.cards = append(b.cards, p)
		cell.lastCard = len(b.cards)
		return
	}
	node := &r.frame.State.World.Nodes[child]
	plane := world.Axis{Dir: node.Line.Normal.At(0), Offset: -node.Line.Offset}
	front, inFront := b.side(p, plane)
	back, behind := b.side(p, flipped(plane))
	if !inFront && !behind {
		inFront = plane.At(r.lens.Eye) >= 0
		behind = !inFront
	}
	if inFront {
		r.dropCard(node.Children[0], front)
	}
	if behind {
		r.dropCard(node.Children[1], back)
	}
}

// queueBlended queues the translucent surfaces and sprites of the drawn cells, far to near.
func (r *Renderer) queueBlended() {
	b := &r.blender
	for i := len(r.drawn.Cells) - 1; i >= 0 && b.count > 0; i-- {
		id := r.drawn.Cells[i]
		if b.cells[id].stamp != b.stamp {
			continue
		}
		b.pieces = b.pieces[:0]
		r.gatherSurfaces(id)
		for n := b.cells[id].lastCard; n > 0; n = b.cards[n-1].previous {
			b.pieces = append(b.pieces, b.cards[n-1])
		}
		r.order(0)
	}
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
		slices.SortFunc(b.pieces[from:], func(p, q piece) int {
			return cmp.Or(cmp.Compare(q.depth, p.depth), cmp.Compare(q.slot.owner, p.slot.owner))
		})
		for _, p := range b.pieces[from:] {
			r.queuePiece(p)
		}
		b.pieces = b.pieces[:from]
		return
	}
	// The divider is taken out by its place, so that rounding cannot keep it in play.
	divider := from + surfaces/2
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
		off := func(v world.Vec3) bool { return plane.At(v) > inPlane || plane.At(v) < -inPlane }
		if p := b.pieces[i]; i == divider || !slices.ContainsFunc(b.points[p.start:p.end], off) {
			r.queuePiece(p)
		}
	}
	push(plane)
	b.pieces = b.pieces[:from]
}

func (r *Renderer) queuePiece(p piece) {
	if !p.hidden && p.end-p.start >= 3 {
		r.queue.addRing(batchBlended, p.slot, r.blender.points[p.start:p.end])
	}
}
