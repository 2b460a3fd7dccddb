package volumes

import (
	"math"

	"re2dlab/world"
)

// A Role is the part of a volume that a line belongs to.
type Role int

// The roles, in the order of drawing.
const (
	Side Role = iota
	Ring
	Edge
)

// A Line is a piece of a volume to draw.
type Line struct {
	Segment
	Role   Role
	Hidden bool // the world stands between it and the eye
}

// A segment is tested for sight in pieces of about this many metres, and in no more than mostPieces.
const (
	pieceLength = 0.25
	mostPieces  = 16
)

func linesOf(v *Volume, s *world.State, eye world.Vec3) (lines []Line) {
	for role, segments := range [...][]Segment{Side: v.Sides, Ring: v.Outline(), Edge: v.Edges} {
		for _, segment := range segments {
			lines = append(lines, cutBySight(Line{Segment: segment, Role: Role(role)}, s, eye)...)
		}
	}
	return lines
}

func cutBySight(whole Line, s *world.State, eye world.Vec3) (lines []Line) {
	from, to := whole.Segment[0], whole.Segment[1]
	pieces := min(math.Ceil(to.Sub(from).Len()/pieceLength), mostPieces)
	for i := 0.0; i < pieces; i++ {
		start, end := from.Lerp(to, i/pieces), from.Lerp(to, (i+1)/pieces)
		hidden := isHidden(s, eye, start.Lerp(end, 0.5))
		if last := len(lines) - 1; last >= 0 && lines[last].Hidden == hidden {
			lines[last].Segment[1] = end
		} else {
			lines = append(lines, Line{Segment: Segment{start, end}, Role: whole.Role, Hidden: hidden})
		}
	}
	return lines
}

// isHidden reports whether a surface hides a point from an eye in the air. The one that it lies on does not.
func isHidden(s *world.State, eye, point world.Vec3) bool {
	const margin = 0.05 // metres
	if s.SpanAt(eye) == world.None {
		return false
	}
	hit, met := s.Trace(eye, point, true)
	return met && hit.Point.Sub(point).Len() > margin
}
