package queue

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// A sorter puts translucent things in an exact far-to-near order. The BSP orders the cells, and
// sprites are cut along it into them. Inside a cell, the plane of each pane or water surface
// divides the rest into what is behind it and what is before it.
type sorter struct {
	pieceStore
	sorted   []piece // the result
	stitcher stitcher

	world        *world.World
	lens         *world.Lens
	nodes, cells []branch
	stamp        int
	cards        []piece // a stack, for the subtree being sorted
	pieces       []piece // a stack, for the cell being sorted
}

// A branch is a node or a cell of the BSP.
type branch struct {
	parent  world.Child
	stamp   int  // this frame's, if it holds a translucent surface that is drawn
	divides bool // it holds a pane or water, which a sprite may be on both sides of
}

func (s *sorter) reset(w *world.World, lens *world.Lens) {
	if s.world != w {
		s.findBranches(w)
	}
	s.lens = lens
	s.stamp++
	s.points = s.points[:0]
	s.cards = s.cards[:0]
	s.sorted = s.sorted[:0]
}

func (s *sorter) findBranches(w *world.World) {
	s.world = w
	s.nodes = slices.Repeat([]branch{{parent: world.None}}, len(w.Nodes))
	s.cells = slices.Repeat([]branch{{parent: world.None}}, len(w.Cells))
	for i := range w.Nodes {
		for _, child := range w.Nodes[i].Children {
			if child != world.None {
				s.branch(child).parent = world.Child(i)
			}
		}
	}
	for i := range w.Surfaces {
		if w.Surfaces[i].Kind.Opaque() {
			continue
		}
		c := world.Leaf(w.Spans[w.Surfaces[i].Span].Cell)
		for ; c != world.None && !s.branch(c).divides; c = s.branch(c).parent {
			s.branch(c).divides = true
		}
	}
}

func (s *sorter) branch(c world.Child) *branch {
	if c < 0 {
		return &s.cells[c.Cell()]
	}
	return &s.nodes[c]
}

// note marks a cell, and the way to it, as holding a translucent surface.
func (s *sorter) note(id world.CellID) {
	for c := world.Leaf(id); c != world.None && !s.noted(c); c = s.branch(c).parent {
		s.branch(c).stamp = s.stamp
	}
}

func (s *sorter) noted(c world.Child) bool { return c != world.None && s.branch(c).stamp == s.stamp }

func (s *sorter) addCard(slot Slot, ring []world.Vec3, centre world.Vec3, upright bool) {
	away := centre.Sub(s.lens.Eye)
	depth, ahead := away.Dot(s.lens.Forward), away.XY().Dot(s.lens.Right.XY().Left())
	p := piece{slot: slot, depth: depth, ahead: ahead, upright: upright}
	s.cards = append(s.cards, s.store(p, ring))
}

// sortSubtree sorts the translucent surfaces of a subtree and the cards from a place in the stack
// on, and pops those. The part of a card in a hidden cell or in a wall is kept too, since a figure's
// depth may bring it out.
func (s *sorter) sortSubtree(q *Queue, child world.Child, from int) {
	switch {
	case from == len(s.cards) && !s.noted(child):
	case child < 0 || !s.branch(child).divides:
		s.pieces = s.pieces[:0]
		if child.Cell() != world.None {
			q.pushSurfaces(child.Cell())
		}
		s.pieces = append(s.pieces, s.cards[from:]...)
		s.sortPieces(0)
	default:
		s.sortNode(q, &s.world.Nodes[child], from)
	}
	s.cards = s.cards[:from]
}

func (s *sorter) sortNode(q *Queue, node *world.Node, from int) {
	end := len(s.cards)
	toEye := world.Axis{Dir: node.Line.Normal.At(0), Offset: -node.Line.Offset}
	near, far := node.Children[0], node.Children[1]
	if toEye.At(s.lens.Eye) < 0 {
		toEye = toEye.Flipped()
		near, far = far, near
	}
	for i := from; i < end; i++ {
		if p, behind := s.side(s.cards[i], toEye.Flipped()); behind {
			s.cards = append(s.cards, p)
		}
	}
	s.sortSubtree(q, far, end)
	for i := from; i < end; i++ {
		if p, before := s.side(s.cards[i], toEye); before || s.liesIn(&p, toEye) {
			s.cards = append(s.cards, p)
		}
	}
	s.sortSubtree(q, near, end)
}

// sortPieces sorts the pieces from a place in the stack on, and pops them. Surfaces come before sprites there.
func (s *sorter) sortPieces(from int) {
	end := len(s.pieces)
	divider := chooseDivider(s.pieces[from:])
	if divider == world.None {
		sortCards(s.pieces[from:])
		for i := from; i < end; i++ {
			s.emit(&s.pieces[i])
		}
		s.pieces = s.pieces[:from]
		return
	}
	// The divider is taken out by its place, so that rounding cannot keep it in play.
	divider += from
	plane := s.pieces[divider].plane
	sortSide := func(side world.Axis) {
		for i := from; i < end; i++ {
			if p, ok := s.side(s.pieces[i], side); ok && i != divider {
				s.pieces = append(s.pieces, p)
			}
		}
		s.sortPieces(end)
	}
	sortSide(plane.Flipped())
	for i := from; i < end; i++ {
		if i == divider || s.liesIn(&s.pieces[i], plane) {
			s.emit(&s.pieces[i])
		}
	}
	sortSide(plane)
	s.pieces = s.pieces[:from]
}

// chooseDivider returns the place of a surface, or None if there are only sprites. Water goes first,
// and so is never cut: the water of the next cell would not have the new corners.
func chooseDivider(pieces []piece) int {
	surfaces := 0
	for ; surfaces < len(pieces) && pieces[surfaces].surface; surfaces++ {
		if pieces[surfaces].plane.Dir.H != 0 {
			return surfaces
		}
	}
	if surfaces == 0 {
		return world.None
	}
	return surfaces / 2
}

func (s *sorter) emit(p *piece) {
	if !p.hidden && p.end-p.start >= 3 {
		s.sorted = append(s.sorted, *p)
	}
}

// sortCards puts cards far to near. Upright ones are parallel, so their order on the plan is exact
// at any pitch. Those between two of them go by depth, which is exact for the screen-aligned.
func sortCards(cards []piece) {
	older := func(p, q *piece) int { return cmp.Compare(q.slot.owner, p.slot.owner) }
	onPlan := func(p, q piece) int { return cmp.Or(cmp.Compare(q.ahead, p.ahead), older(&p, &q)) }
	inDepth := func(p, q piece) int { return cmp.Or(cmp.Compare(q.depth, p.depth), older(&p, &q)) }
	slices.SortFunc(cards, onPlan)
	for start, end := 0, 0; end <= len(cards); end++ {
		if end == len(cards) || cards[end].upright {
			slices.SortFunc(cards[start:end], inDepth)
			start = end + 1
		}
	}
}
