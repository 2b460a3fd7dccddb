package queue

import (
	"math"

	"re2dlab/renderer/internal/lightlist"
	"re2dlab/world"
)

// addSurfaces queues all but the translucent surfaces, nearest first within each batch.
func (q *Queue) addSurfaces() {
	s := q.view.State
	for _, id := range q.view.Drawn.Surfaces {
		shape := q.Geometry.shape(s, id)
		if shape.indices == 0 {
			continue
		}
		q.Surfaces++
		slot := q.surfaceSlot(id)
		if slot.flags&flagBlended != 0 {
			q.sorter.note(s.World.Spans[s.World.Surfaces[id].Span].Cell)
			continue
		}
		b := q.batchOf(&s.World.Surfaces[id], &slot)
		q.Needs[b] = max(q.Needs[b], slot.need())
		slot.header = shape.header
		slot.corners = shape.header + headerSize
		q.addTriangles(b, q.claim(&slot, shape.corners), q.Geometry.triangles(shape))
	}
}

func (q *Queue) batchOf(f *world.Surface, slot *Slot) Batch {
	features := FeaturesOf(q.lookOf(f.Material))
	switch {
	case !f.Kind.Opaque() && features&^Nearest == 0:
		return Masked
	case !f.Kind.Opaque():
		return General
	case f.Material == world.Sky:
		return Sky
	}
	if slot.need() == lightlist.Unlit && !q.options.NormalMaps {
		features &^= Bumpy
	}
	return Solid(features, slot.need())
}

// surfaceSlot returns the slot of a drawn surface, without its geometry.
func (q *Queue) surfaceSlot(id world.SurfaceID) Slot {
	s := q.view.State
	f := &s.World.Surfaces[id]
	slot := Slot{
		material: uint32(f.Material),
		ambience: q.ambiences.of(s, f.Span, &q.options),
		owner:    surfaceOwner(id),
		tint:     q.tintOf(id, world.None, world.White, 1),
		flags:    flagsOf(q.lookOf(f.Material)) | needFlags(q.lists.Needs[q.view.Place(id)]),
		listing:  q.lists.Listings[q.view.Place(id)],
	}
	if f.Kind.Opaque() {
		slot.flags &^= flagMasked | flagBlended | flagAdditive
	}
	if f.Material == world.Sky {
		slot.flags |= flagSky
	}
	if !q.view.InView(id) {
		slot.flags |= flagCulled
	}
	if f.Flush {
		slot.flags |= flagOnTop
	}
	if f.Kind == world.Pane {
		clampPane(s, id, &slot)
	}
	return slot
}

// clampPane keeps a picture that covers a pane once from wrapping its bottom row round to the top.
func clampPane(s *world.State, id world.SurfaceID, slot *Slot) {
	const slack = 1e-3 // of the picture's height
	f := &s.World.Surfaces[id]
	_, v := s.Axes(id)
	bottom, top := s.Heights(&f.Band, f.From)
	height := s.Materials[f.Material].Size.Y
	first, last := v.At(f.From.At(top))/height, v.At(f.From.At(bottom))/height
	repeat := math.Floor((first + last) / 2)
	if first > repeat-slack && last < repeat+1+slack {
		slot.flags |= flagClampV
		slot.shift = float32(-repeat)
	}
}
