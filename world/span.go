package world

// HeightTolerance is the gap below which two heights are one. It is far above the rounding
// of a plane's equation and far below what an author can mean.
const HeightTolerance = 1e-5

// A Plane is the height A·x + B·y + C, plus the present offset of its mover.
type Plane struct {
	A, B, C float64
	Mover   MoverID
}

// At returns the height with the mover at offset 0, which is as the author wrote it.
func (p Plane) At(v Vec2) float64 { return p.A*v.X + p.B*v.Y + p.C }

// Up returns the unit normal that points upward.
func (p Plane) Up() Vec3 { return Vec3{-p.A, -p.B, 1}.Unit() }

// A Band is the heights above all its floors and below all its ceilings. It mostly has one
// of each; it has several where planes cross or a mover passes another plane, and none on a
// side where it is unbounded. It holds its floor and not its ceiling, and may be empty.
type Band struct{ Floors, Ceilings []PlaneID }

// A Span is one connected, convex piece of a cell's air.
type Span struct {
	Band
	// Lid is the ceiling as written when that is sky, and None otherwise. The band then rises
	// above everything, for sight and light; queries stop at the lid.
	Lid      PlaneID
	Cell     CellID
	Zone     ZoneID
	Surfaces Range[SurfaceID] // floors, ceilings, water, walls edge by edge, then panes
}

// Height returns the present height of a plane at a point.
func (s *State) Height(id PlaneID, at Vec2) float64 {
	p := &s.World.Planes[id]
	return p.At(at) + s.offset(p.Mover)
}

// Heights returns the present floor and ceiling of a band at a point.
func (s *State) Heights(b *Band, at Vec2) (floor, ceiling float64) {
	lo, hi := s.bounds(b, at)
	return lo.h, hi.h
}

// A level is a height and the plane that gives it.
type level struct {
	h     float64
	plane PlaneID
}

func (s *State) bounds(b *Band, at Vec2) (floor, ceiling level) {
	floor, ceiling = level{-inf, None}, level{inf, None}
	for _, p := range b.Floors {
		if h := s.Height(p, at); h > floor.h {
			floor = level{h, p}
		}
	}
	for _, p := range b.Ceilings {
		if h := s.Height(p, at); h < ceiling.h {
			ceiling = level{h, p}
		}
	}
	return floor, ceiling
}

// Extent bounds the heights of a band along a segment. It is not open where some ceiling is
// down on some floor for the whole length.
func (s *State) Extent(b *Band, from, to Vec2) (lo, hi float64, open bool) {
	if len(b.Floors) == 1 && len(b.Ceilings) == 1 {
		f0, f1 := s.Height(b.Floors[0], from), s.Height(b.Floors[0], to)
		c0, c1 := s.Height(b.Ceilings[0], from), s.Height(b.Ceilings[0], to)
		return lesser(f0, f1), greater(c0, c1), c0-f0 > HeightTolerance || c1-f1 > HeightTolerance
	}
	lo, hi, open = -inf, inf, true
	for _, c := range b.Ceilings {
		c0, c1 := s.Height(c, from), s.Height(c, to)
		hi = min(hi, max(c0, c1))
		for _, f := range b.Floors {
			if c0-s.Height(f, from) <= HeightTolerance && c1-s.Height(f, to) <= HeightTolerance {
				open = false
			}
		}
	}
	for _, f := range b.Floors {
		lo = max(lo, min(s.Height(f, from), s.Height(f, to)))
	}
	return lo, hi, open
}

// SpanHeights returns a span's present floor and ceiling at a point, sky as written.
func (s *State) SpanHeights(id SpanID, at Vec2) (floor, ceiling float64) {
	span := &s.World.Spans[id]
	floor, ceiling = s.Heights(&span.Band, at)
	if span.Lid != None {
		ceiling = min(ceiling, s.Height(span.Lid, at))
	}
	return floor, ceiling
}
