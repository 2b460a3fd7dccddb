package queue

import (
	"math"
	"slices"

	"re2dlab/world"
)

// inPlane is the distance within which a point lies in a plane, or on a line.
const inPlane = 1e-6

// A piece is a convex part of a translucent surface or sprite.
type piece struct {
	slot       Slot
	start, end int        // in pieceStore.points
	plane      world.Axis // of a surface, positive on the eye's side
	surface    bool
	hidden     bool // culled, and here only so that the cuts do not depend on culling
	// Of a sprite: how far its centre is along the view, and along the view's heading on the plan.
	depth, ahead float64
	upright      bool
}

// A pieceStore holds the corners of a frame's pieces.
type pieceStore struct{ points []world.Vec3 }

func (s *pieceStore) store(p piece, ring []world.Vec3) piece {
	p.start = len(s.points)
	s.points = append(s.points, ring...)
	p.end = len(s.points)
	return p
}

func (s *pieceStore) ring(p *piece) []world.Vec3 { return s.points[p.start:p.end] }

// side returns the part of a piece on the positive side of a plane, and whether there is any.
// A piece that lies in the plane is on neither side.
func (s *pieceStore) side(p piece, plane world.Axis) (piece, bool) {
	ring := s.ring(&p)
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range ring {
		low, high = min(low, plane.At(v)), max(high, plane.At(v))
	}
	if high > inPlane && low < -inPlane {
		p.start = len(s.points)
		s.points = world.Clip(s.points, ring, inPlane, plane.At)
		p.end = len(s.points)
	}
	return p, high > inPlane
}

func (s *pieceStore) liesIn(p *piece, plane world.Axis) bool {
	return !slices.ContainsFunc(s.ring(p), func(v world.Vec3) bool { return math.Abs(plane.At(v)) > inPlane })
}
