package geometry

import (
	"math"

	"re2dlab/world"
)

// A Border is what a span has at one edge of its cell.
type Border uint8

// The borders, from the most open to the least.
const (
	OpenBorder Border = iota // the same room goes on, at the same height
	RoomBorder               // another room begins
	StepBorder               // the floor goes on at another height
	ShutBorder               // a mover has shut every opening
	WallBorder
)

// BorderAt tells what a span has at an edge of its cell, and appends the openings there.
func BorderAt(out []world.OpeningID, s *world.State, span world.SpanID, edge world.EdgeID) (Border, []world.OpeningID) {
	const step = 0.01 // metres
	w := s.World
	border := WallBorder
	from, to := w.Ends(edge)
	middle := from.Lerp(to, 0.5)
	floor, _ := s.SpanHeights(span, middle)
	for id, beyond := range w.OpeningsOf(span) {
		o := &w.Openings[id]
		if edges := w.Portals[o.Portal].Edges; edges[0] != edge && edges[1] != edge {
			continue
		}
		out = append(out, id)
		next, _ := s.SpanHeights(beyond, middle)
		_, _, open := s.Extent(&o.Band, from, to)
		switch {
		case !open:
			border = min(border, ShutBorder)
		case math.Abs(next-floor) > step:
			border = min(border, StepBorder)
		case w.Spans[span].Zone != w.Spans[beyond].Zone:
			border = min(border, RoomBorder)
		default:
			border = OpenBorder
		}
	}
	return border, out
}
