package world

import "re2dlab/world/internal/heights"

// LightAt returns the span's level plus the luminance of the dynamic light that reaches a point,
// and 0 outside the world. Cut-outs, budgets and render settings play no part.
func (s *State) LightAt(p Vec3) float64 {
	span := s.SpanAt(p)
	if span == None {
		return 0
	}
	ambience := s.Ambience(s.World.Spans[span].Zone)
	sum := ambience.LevelAt(s.Time)
	for i := range s.Lights {
		l := &s.Lights[i]
		sum += l.Power(s.Time) * l.Color.luminance() * s.shareAt(l, p, span)
	}
	return sum
}

// shareAt returns how much of a light arrives at a point of a span. One with shadows needs an open straight
// line. One without passes through open openings or, if it is a sun, lights all that lies under sky.
func (s *State) shareAt(l *Light, p Vec3, span SpanID) float64 {
	if l.Sun {
		if l.Shadow && s.InSun(l, p) || !l.Shadow && s.World.UnderSky(span) {
			return 1
		}
		return 0
	}
	if l.At.Sub(p).Len() >= l.Radius+2*seatGap {
		return 0
	}
	from, seat := s.Seat(l.At)
	share := l.Share(from, p)
	if seat == None || share == 0 {
		return 0
	}
	if l.Shadow && s.Clear(from, p) || !l.Shadow && s.floods(from, seat, l.Radius, span) {
		return share
	}
	return 0
}

// UnderSky reports whether a span's ceiling is sky.
func (w *World) UnderSky(id SpanID) bool { return w.Spans[id].Lid != None }

// TowardSun returns the first surface, sky included, on the way from a point to a sun.
func (s *State) TowardSun(sun *Light, p Vec3) (Hit, bool) {
	box, toward := s.World.Bounds(), sun.Aim().Scale(-1)
	// A point on a slab or a wall without thickness would otherwise meet its other side.
	start := p.Add(toward.Scale(HeightTolerance))
	return s.Trace(start, start.Add(toward.Scale(box.Max.Sub(box.Min).Len()+1)), true)
}

// InSun reports whether the straight line from a point to a sun leaves the world through sky.
func (s *State) InSun(sun *Light, p Vec3) bool {
	hit, met := s.TowardSun(sun, p)
	return met && s.World.Surfaces[hit.Surface].Material == Sky
}

// floods reports whether open openings that a sphere touches lead from the span of its centre to another.
func (s *State) floods(centre Vec3, from SpanID, radius float64, to SpanID) bool {
	seen := map[SpanID]bool{from: true}
	for queue := []SpanID{from}; len(queue) > 0 && !seen[to]; queue = queue[1:] {
		for way := range s.World.waysAbout(queue[0], heights.Around(centre.H, radius)) {
			if !seen[way.to] && s.admits(way, centre, radius) {
				seen[way.to] = true
				queue = append(queue, way.to)
			}
		}
	}
	return seen[to]
}

// admits reports whether an opening is open and a sphere touches it.
func (s *State) admits(way way, centre Vec3, radius float64) bool {
	from, to := s.World.Ends(way.edge)
	lo, hi, open := s.Extent(&s.World.Openings[way.opening].Band, from, to)
	return open && touches(centre, radius, from, to, lo, hi)
}

// touches reports whether a sphere reaches the upright rectangle over a segment.
func touches(centre Vec3, radius float64, from, to Vec2, lo, hi float64) bool {
	d := centre.XY().NearestOn(from, to).Sub(centre.XY()).At(outside(centre.H, lo, hi))
	return d.Dot(d) < radius*radius
}
