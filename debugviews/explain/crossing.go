package explain

import (
	"math"

	"re2dlab/world"
)

// A Crossing is one opening that a line of sight passes.
type Crossing struct {
	Portal  int32           `json:"portal"`
	Opening world.OpeningID `json:"opening"`
	From    string          `json:"from"` // rooms
	To      string          `json:"to"`
	Cell    world.CellID    `json:"cell"` // the one that it leads into
	Point   world.Vec3      `json:"point"`
	Bottom  float64         `json:"bottom"` // of the opening, there
	Top     float64         `json:"top"`
}

// Crossings follows a straight line from span to span. From outside the air it finds none.
func Crossings(s *world.State, from, to world.Vec3) []Crossing {
	const slack = 1e-6
	w, dir, chain := s.World, to.Sub(from), []Crossing{}
	_, span := s.AmbienceAt(from)
	for seen := map[world.SpanID]bool{}; span != world.None && !seen[span]; {
		seen[span] = true
		next, best := world.SpanID(world.None), Crossing{}
		for id, beyond := range w.OpeningsOf(span) {
			o := &w.Openings[id]
			edge := w.Portals[o.Portal].Edges[0]
			if o.Spans[0] != span {
				edge = w.Portals[o.Portal].Edges[1]
			}
			line := w.Edges[edge].Line
			rate := line.Normal.Dot(dir.XY())
			t := line.Side(from.XY()) / -rate
			if rate >= 0 || t < -slack || t > 1-slack {
				continue
			}
			p, along := from.Add(dir.Scale(t)), line.Normal.Left()
			right, left := w.Ends(edge)
			floor, ceiling := s.Heights(&o.Band, p.XY())
			inset := math.Min(along.Dot(p.XY().Sub(left)), along.Dot(right.Sub(p.XY())))
			if inset >= -slack && floor <= p.H && p.H < ceiling {
				next = beyond
				best = Crossing{
					Portal: o.Portal, Opening: id, From: w.RoomOf(span).ID, To: w.RoomOf(beyond).ID,
					Cell: w.Spans[beyond].Cell, Point: p, Bottom: floor, Top: ceiling,
				}
				// The sky's air has no top worth showing.
				if _, lid := s.SpanHeights(beyond, p.XY()); p.H < lid {
					best.Top = min(ceiling, lid)
				}
				break
			}
		}
		span = next
		if span != world.None {
			chain = append(chain, best)
		}
	}
	return chain
}
