package queue

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/renderer/internal/vec"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

const (
	// Each sprite is orderStep nearer in depth than the one before it, which orders those in one plane.
	orderStep  = 2e-6
	orderSteps = 256
)

// A rankedCard is a place in the view's cards, with the depth of its centre.
type rankedCard struct {
	place int
	depth float64
}

// addCards queues the cut-out sprites nearest first, so that a GPU can skip what they hide. It hands the
// translucent ones to the sorter.
func (q *Queue) addCards() {
	lens := &q.view.Lens
	q.cardOrder = q.cardOrder[:0]
	for i := range q.view.Cards {
		q.cardOrder = append(q.cardOrder, rankedCard{i, q.view.Cards[i].Centre.Sub(lens.Eye).Dot(lens.Forward)})
	}
	slices.SortFunc(q.cardOrder, func(a, b rankedCard) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.place, b.place))
	})
	for _, card := range q.cardOrder {
		q.addCard(card.place)
	}
}

func (q *Queue) addCard(n int) {
	card, lens := &q.view.Cards[n], &q.view.Lens
	p := &q.view.State.Sprites[card.Index]
	slot := q.cardSlot(n)
	face := card.Face
	if card.Figure != nil {
		q.Figures++
	} else {
		face.FitPicture(&card.Cutout, q.view.State.Materials[p.Material].Size)
	}
	var corners [8]world.Vec3
	ring := face.Outline(corners[:0])
	distance := lens.Eye.Sub(face.Origin).Dot(face.Normal)
	if distance < 0 {
		face.Normal = face.Normal.Scale(-1)
		distance = -distance
		slices.Reverse(ring)
	}
	if distance == 0 || face.Right.Len() == 0 || face.Down.Len() == 0 {
		return
	}
	slot.header = q.streamCardHeader(card, &face, distance, ring)
	switch {
	case slot.flags&flagBlended != 0:
		q.BlendsCards = true
		// One that only NoCulling draws must not divide the others.
		upright := card.Figure == nil && !p.Screen && card.InView
		q.sorter.addCard(slot, ring, card.Centre, upright)
	case card.Figure != nil:
		q.addRing(Figures, slot, ring)
	case slot.flags&flagBumpy != 0:
		q.addRing(BumpyBillboards, slot, ring)
	default:
		q.addRing(Billboards, slot, ring)
	}
}

// cardSlot returns the slot of the nth card, without its geometry.
func (q *Queue) cardSlot(n int) Slot {
	s, card := q.view.State, &q.view.Cards[n]
	p := &s.Sprites[card.Index]
	material, flags := p.Material, flagBillboard|flagClampU|flagClampV
	if card.Figure != nil {
		material = world.MaterialID(len(s.Materials) + card.Figure.Number)
		flags = flagFigure | flagClampU | flagClampV
	}
	if p.Opacity < 1 || p.NoDepth {
		flags |= flagBlended
	}
	receiver := len(q.view.Drawn.Surfaces) + n
	return Slot{
		material: uint32(material),
		ambience: q.ambiences.of(s, card.Span, &q.options),
		owner:    spriteOwner(card.Index),
		tint:     q.tintOf(world.None, card.Index, p.Tint, p.Opacity),
		flags:    flags | flagsOf(q.lookOf(material)) | needFlags(q.lists.Needs[receiver]),
		listing:  q.lists.Listings[receiver],
	}
}

// mostNearer returns the greatest ratio of a card's depth to that of a pixel on it, or 0 where some pixel may
// come up to the near plane.
func mostNearer(face *visible.Face, ring []world.Vec3, lens *world.Lens, distance float64) float64 {
	const margin = 1.001 // for rounding
	depth := math.Inf(1)
	for _, corner := range ring {
		depth = min(depth, corner.Sub(lens.Eye).Dot(lens.Forward))
	}
	nearest := depth*(1-face.Nearest/distance) - visible.MostLift
	if depth <= 0 || nearest < 2*world.Near {
		return 0
	}
	return margin * depth / nearest
}

// streamCardHeader adds a card's header, whose last values are vCard and vPart in varyings.glsl,
// and returns its address.
func (q *Queue) streamCardHeader(card *visible.Card, face *visible.Face, distance float64, ring []world.Vec3) uint32 {
	s := q.view.State
	p := &s.Sprites[card.Index]
	floor, depthRange := 0.0, 0.0
	if card.Span != world.None {
		floor = card.Floor - q.view.Lens.Eye.H
	}
	if card.Figure != nil {
		depthRange = card.Figure.DepthRange * p.Scale
	}
	nearer := 1 + orderStep*float64(card.Index%orderSteps)
	u, v := face.Axes()
	address := uint32(len(q.Stream.Data))
	q.Stream.Data = append(q.Stream.Data,
		vec.Point(u.Dir, u.Offset),
		vec.Point(v.Dir, v.Offset),
		vec.Point(face.Normal, nearer*mostNearer(face, ring, &q.view.Lens, distance)),
		vec.Vec4{float32(floor), float32(depthRange), float32(nearer), float32(distance)},
		vec.Vec4{float32(face.Part[0].X), float32(face.Part[0].Y), float32(face.Part[1].X), float32(face.Part[1].Y)})
	return address
}
