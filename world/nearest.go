package world

// SurfaceAt returns the point nearest to p on any surface but the sky. Of the two faces of a
// thin wall or slab it takes the one that faces p.
func (s *State) SurfaceAt(p Vec3) (Hit, bool) {
	var o Outliner
	return s.nearest(&o, p, inf, func(f *Surface) bool { return f.Material != Sky })
}

// nearest searches the wanted surfaces within radius of p.
func (s *State) nearest(o *Outliner, p Vec3, radius float64, wanted func(*Surface) bool) (Hit, bool) {
	best, found := radius, Hit{Surface: None}
	s.World.surfacesNear(p, &radius, func(id SurfaceID) {
		f := &s.World.Surfaces[id]
		if !wanted(f) {
			return
		}
		handicap := 0.0
		if s.Facing(id, p) < 0 {
			handicap = onLine
		}
		for _, ring := range o.Outline(s, id) {
			q := nearestOnRing(p, ring, f.Normal)
			if d := q.Sub(p).Len(); d+handicap < best {
				best, radius, found = d+handicap, d+2*onLine, s.hit(id, q, d)
			}
		}
	})
	return found, found.Surface != None
}

func nearestOnRing(p Vec3, ring []Vec3, normal Vec3) Vec3 {
	inside, best, nearest := true, inf, Vec3{}
	a := ring[len(ring)-1]
	for _, b := range ring {
		edge, q := b.Sub(a), a
		// An edge too short to have a direction says nothing about the inside.
		if length := edge.Dot(edge); length > onLine*onLine {
			inside = inside && edge.Cross(p.Sub(a)).Dot(normal) > 0
			q = a.Add(edge.Scale(min(1, max(0, p.Sub(a).Dot(edge)/length))))
		}
		if d := q.Sub(p).Len(); d < best {
			best, nearest = d, q
		}
		a = b
	}
	if inside && ring[0].Sub(ring[len(ring)/2]).Len() > HeightTolerance {
		return p.Sub(normal.Scale(p.Sub(ring[0]).Dot(normal)))
	}
	return nearest
}
