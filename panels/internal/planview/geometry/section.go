package geometry

import (
	"math"

	"re2dlab/world"
)

// A Slice is a piece of a span in an upright cut through the world.
type Slice struct {
	Span world.SpanID
	// Each has the value at the slice's start and at its end. Along is metres from the start of the
	// cut. In between, heights are linear to a millimetre. A shut span has its ceiling on its floor.
	Along, Floor, Ceiling [2]float64
}

// Section appends the slices of all spans over a segment, in order along it.
func Section(out []Slice, s *world.State, from, to world.Vec2) []Slice {
	const millimetre = 1e-3
	w := s.World
	length := to.Sub(from).Len()
	heights := func(span world.SpanID, t float64) (float64, float64) { return s.SpanHeights(span, from.Lerp(to, t)) }
	// A floor is the highest of some planes, so it is straight if its middle is; likewise a ceiling.
	var slice func(span world.SpanID, a, b float64)
	slice = func(span world.SpanID, a, b float64) {
		fa, ca := heights(span, a)
		fb, cb := heights(span, b)
		fm, cm := heights(span, (a+b)/2)
		bent := max(math.Abs((fa+fb)/2-fm), math.Abs((ca+cb)/2-cm)) > millimetre/2
		partlyShut := min(ca-fa, cb-fb) < -millimetre && max(ca-fa, cb-fb) > millimetre
		if (bent || partlyShut) && (b-a)*length > millimetre {
			slice(span, a, (a+b)/2)
			slice(span, (a+b)/2, b)
			return
		}
		out = append(out, Slice{
			Span:    span,
			Along:   [2]float64{a * length, b * length},
			Floor:   [2]float64{fa, fb},
			Ceiling: [2]float64{max(fa, ca), max(fb, cb)},
		})
	}
	var descend func(c world.Child, a, b float64)
	descend = func(c world.Child, a, b float64) {
		switch {
		case c == world.None:
		case c < 0:
			// A leaf may reach past its cell, into solid.
			cell := w.Cells[c.Cell()]
			for _, e := range w.Edges[cell.Edges.First:cell.Edges.End] {
				a, b = inFront(e.Line, from, to, a, b)
			}
			for span := cell.Spans.First; span < cell.Spans.End && a < b; span++ {
				slice(span, a, b)
			}
		default:
			node := &w.Nodes[c]
			start, end := node.Line.Side(from), node.Line.Side(to)
			first := 0
			if start < end || start == end && start < 0 {
				first = 1
			}
			t := b
			if start != end {
				t = min(max(start/(start-end), a), b)
			}
			if a < t {
				descend(node.Children[first], a, t)
			}
			if t < b {
				descend(node.Children[1-first], t, b)
			}
		}
	}
	descend(w.Root, 0, 1)
	return out
}

// inFront narrows the stretch from a to b of a segment to what lies in front of a line.
func inFront(line world.Line, from, to world.Vec2, a, b float64) (float64, float64) {
	const slack = 1e-9 // a segment may run along the line
	start, end := line.Side(from)+slack, line.Side(to)+slack
	switch {
	case start < 0 && end < 0:
		return a, a
	case start < 0:
		return max(a, start/(start-end)), b
	case end < 0:
		return a, min(b, start/(start-end))
	}
	return a, b
}
