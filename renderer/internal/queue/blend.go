package queue

import "re2dlab/world"

// addBlended queues the translucent surfaces and sprites, far to near.
func (q *Queue) addBlended() {
	s := &q.sorter
	s.sortSubtree(q, q.view.State.World.Root, 0)
	s.stitcher.index(s.sorted)
	for i := range s.sorted {
		q.addRing(Blended, s.sorted[i].slot, s.stitcher.ringOf(&s.pieceStore, s.sorted, i))
	}
}

// pushSurfaces gives the sorter the translucent surfaces of a cell that face the eye.
func (q *Queue) pushSurfaces(cell world.CellID) {
	s := q.view.State
	w, spans := s.World, s.World.Cells[cell].Spans
	for id := w.Spans[spans.First].Surfaces.First; id < w.Spans[spans.End-1].Surfaces.End; id++ {
		f := &w.Surfaces[id]
		if f.Kind.Opaque() || !q.looks[f.Material].Blended() || s.Facing(id, q.view.Lens.Eye) <= 0 {
			continue
		}
		p := piece{
			plane:   world.Axis{Dir: f.Normal, Offset: s.Facing(id, world.Vec3{})},
			surface: true,
			hidden:  q.view.Place(id) == world.None,
		}
		if !p.hidden {
			u, v := s.Axes(id)
			p.slot = q.surfaceSlot(id)
			p.slot.header = q.streamHeader(u, v, id)
		}
		for _, ring := range q.outliner.Outline(s, id) {
			q.sorter.pieces = append(q.sorter.pieces, q.sorter.store(p, ring))
		}
	}
}
