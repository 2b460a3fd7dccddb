package world

import "math"

// OpeningOutline returns the corners of an opening, up to the sky as written, and whether it is
// open. A shut one has the shape that the author wrote.
func (s *State) OpeningOutline(id OpeningID) (ring [4]Vec3, open bool) {
	w := s.World
	o := &w.Openings[id]
	from, to := w.Ends(w.Portals[o.Portal].Edges[0])
	_, _, open = s.Extent(&o.Band, from, to)
	for i, at := range [2]Vec2{from, to} {
		floor, ceiling := s.Heights(&o.Band, at)
		if !open {
			ceiling = math.Inf(1)
			for _, p := range o.Ceilings {
				ceiling = min(ceiling, w.Planes[p].At(at))
			}
		}
		if a, b := w.Spans[o.Spans[0]].Lid, w.Spans[o.Spans[1]].Lid; a != None && b != None {
			ceiling = min(ceiling, max(s.Height(a, at), s.Height(b, at)))
		}
		ring[i], ring[3-i] = at.At(floor), at.At(max(floor, ceiling))
	}
	return ring, open
}
