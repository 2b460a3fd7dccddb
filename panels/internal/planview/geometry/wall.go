package geometry

import (
	"re2dlab/world"
)

// A Segment is a piece of a wall, by its ends as the eye has them.
type Segment struct{ Right, Left world.Vec2 }

// A WallRange is a wall's range of angles, and what is left of it.
type WallRange struct {
	Whole Segment
	// InField is the part in the field of view, and Visible the part in the window of the wall's
	// span. Each is the zero Segment if there is none.
	InField, Visible Segment
	// Case is "inside the field of view", "outside" it, "across one edge of" or
	// "across both edges of" it, or "facing away".
	Case string
}

// casesByEdges names a wall in the field of view by how many of its edges cut the wall.
var casesByEdges = [...]string{
	"inside the field of view",
	"across one edge of the field of view",
	"across both edges of the field of view",
}

// Wall returns the range of an upright surface.
func (k *Walk) Wall(id world.SurfaceID) WallRange {
	f := &k.plan.World.Surfaces[id]
	r := WallRange{Whole: Segment{f.From, f.To}, Case: "facing away"}
	if k.state.Facing(id, k.eye.At(0)) <= 0 {
		r.Whole = Segment{f.To, f.From}
		return r
	}
	var edges int
	r.InField, edges = k.clip(r.Whole, k.view)
	if r.InField == (Segment{}) {
		r.Case = "outside the field of view"
		return r
	}
	r.Case = casesByEdges[edges]
	if k.Sight.Sees(f.Span) {
		r.Visible, _ = k.clip(r.InField, k.window(f.Span))
	}
	return r
}

// clip returns the part of a segment in a wedge, and how many of the wedge's edges cut it.
func (k *Walk) clip(s Segment, by wedge) (part Segment, edges int) {
	if by.round {
		return s, 0
	}
	for _, inward := range [2]world.Vec2{by.right.Left(), by.left.Left().Scale(-1)} {
		right, left := inward.Dot(s.Right.Sub(k.eye)), inward.Dot(s.Left.Sub(k.eye))
		switch {
		case right <= 0 && left <= 0:
			return Segment{}, 0
		case right < 0:
			s.Right = s.Right.Lerp(s.Left, right/(right-left))
			edges++
		case left < 0:
			s.Left = s.Right.Lerp(s.Left, right/(right-left))
			edges++
		}
	}
	return s, edges
}
