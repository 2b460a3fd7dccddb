package geometry

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/sample"
)

// AllStoreys stands for no storey in particular.
const AllStoreys = -1

const (
	storeyGap   = 2.0 // metres between two storeys, at the least
	mostStoreys = 64
	headroom    = 1.0 // metres: a lower span is no place to stand
)

// findStoreys takes the floor heights that have the most area where places to stand are stacked.
func (p *Plan) findStoreys() {
	w := p.World
	s := world.NewState(p.World)
	floors := make([]float64, len(w.Spans))
	areas := map[float64]float64{}
	var roomy []world.SpanID
	for id, cell := range w.Cells {
		middle := sample.Middle(w, world.CellID(id))
		roomy = roomy[:0]
		for span := cell.Spans.First; span < cell.Spans.End; span++ {
			floor, ceiling := s.SpanHeights(span, middle)
			floors[span] = floor
			if ceiling-floor >= headroom {
				roomy = append(roomy, span)
			}
		}
		if len(roomy) < 2 {
			continue
		}
		for _, span := range roomy {
			floor, ceiling := s.SpanHeights(span, middle)
			areas[math.Round(floor*100)/100] += sample.Volume(s, span) / (ceiling - floor)
		}
	}
	largestFirst := func(a, b float64) int { return cmp.Or(cmp.Compare(areas[b], areas[a]), cmp.Compare(a, b)) }
	for _, h := range slices.SortedFunc(maps.Keys(areas), largestFirst) {
		tooNear := func(other float64) bool { return math.Abs(h-other) < storeyGap }
		if len(p.Storeys) < mostStoreys && !slices.ContainsFunc(p.Storeys, tooNear) {
			p.Storeys = append(p.Storeys, h)
		}
	}
	slices.Sort(p.Storeys)
	if p.Storeys == nil {
		p.Storeys = []float64{0}
	}
	if len(floors) > 0 {
		p.Floors = [2]float64{slices.Min(floors), slices.Max(floors)}
	}
	p.storeyOf = make([]int, len(floors))
	for span, floor := range floors {
		for p.storeyOf[span]+1 < len(p.Storeys) && floor >= p.Storeys[p.storeyOf[span]+1]-storeyGap/2 {
			p.storeyOf[span]++
		}
	}
}

// StoreyOf returns the highest storey that is not a metre or more above a span's floor, or else the lowest.
func (p *Plan) StoreyOf(span world.SpanID) int { return p.storeyOf[span] }

// SpanOn returns the span that stands for a cell on a storey: the tallest of those there, or None.
func (p *Plan) SpanOn(s *world.State, cell world.CellID, storey int) world.SpanID {
	best := world.SpanID(world.None)
	tallest := math.Inf(-1)
	if cell == world.None {
		return best
	}
	spans := p.World.Cells[cell].Spans
	middle := sample.Middle(p.World, cell)
	for span := spans.First; span < spans.End; span++ {
		floor, ceiling := s.SpanHeights(span, middle)
		if (storey == AllStoreys || p.storeyOf[span] == storey) && ceiling-floor > tallest {
			best = span
			tallest = ceiling - floor
		}
	}
	return best
}

// MoveEye returns an eye moved to a point of the plan. It keeps its height above the floor, in the
// span there that is on a storey, or else whose floor is nearest to its own. Where there is no room
// to stand, it keeps its height.
func (p *Plan) MoveEye(s *world.State, eye world.Vec3, to world.Vec2, storey int) world.Vec3 {
	const belowCeiling = 0.1
	feet := eye.H - world.EyeHeight
	moved := to.At(eye.H)
	if span := s.SpanAt(eye); span != world.None {
		feet, _ = s.SpanHeights(span, eye.XY())
	}
	cell := s.World.CellAt(to)
	if cell == world.None {
		return moved
	}
	spans := s.World.Cells[cell].Spans
	nearest := math.Inf(1)
	for span := spans.First; span < spans.End; span++ {
		floor, ceiling := s.SpanHeights(span, to)
		distance := math.Abs(floor - feet)
		if p.storeyOf[span] == storey {
			distance = -1 / (1 + distance) // before all others
		}
		if ceiling-floor >= headroom && distance < nearest {
			nearest = distance
			moved.H = min(floor+eye.H-feet, ceiling-belowCeiling)
		}
	}
	return moved
}
