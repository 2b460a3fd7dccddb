package layout

import (
	"math"

	"re2dlab/debugviews"
	"re2dlab/debugviews/costmap"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/renderer"
	"re2dlab/world"
)

// Heat is one count of a cost map, held against a budget.
type Heat struct {
	Spots   []costmap.Spot
	Spacing float64
	Counter int // in renderer.CounterNames
	Budget  float64
}

// OverBudget is the colour of a spot that passes the budget.
var OverBudget = portalKeys[2].Color

// Scale returns the colours of the spots that keep the budget.
func (h *Heat) Scale() renderer.Scale {
	scale := debugviews.Overdraw.Legend(debugviews.Options{}).Scale
	scale.Low, scale.High = 0, h.Budget
	return scale
}

// Over counts the spots that pass the budget.
func (h *Heat) Over() (count int) {
	for i := range h.Spots {
		if h.Spots[i].Worst[h.Counter] > h.Budget {
			count++
		}
	}
	return count
}

func (h *Heat) color(count float64) Color {
	if count > h.Budget {
		return colorOf(OverBudget)
	}
	stops := h.Scale().Stops
	t := count / max(h.Budget, 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return colorOf(stops[i]).toward(colorOf(stops[i+1]), t-float64(i))
}

// square returns the square of the grid that holds a point.
func (h *Heat) square(p world.Vec2) geometry.Area {
	corner := world.Vec2{X: math.Floor(p.X / h.Spacing), Y: math.Floor(p.Y / h.Spacing)}.Scale(h.Spacing)
	return geometry.Area{Min: corner, Max: corner.Add(world.Vec2{X: h.Spacing, Y: h.Spacing})}
}

// eachSquare gives the costliest spot of each square, on the storeys shown. A square's spots come in a row.
func (b *Builder) eachSquare(h *Heat, visit func(spot int, square geometry.Area)) {
	if h == nil {
		return
	}
	for i := 0; i < len(h.Spots); {
		at := h.Spots[i].Eye.XY()
		costliest := -1
		for ; i < len(h.Spots) && h.Spots[i].Eye.XY() == at; i++ {
			// A frame from before a reload has other spans than the cost map.
			span := h.Spots[i].Span
			if int(span) >= len(b.Plan.World.Spans) || !b.onStorey(span) {
				continue
			}
			if costliest < 0 || h.Spots[i].Worst[h.Counter] > h.Spots[costliest].Worst[h.Counter] {
				costliest = i
			}
		}
		if costliest >= 0 {
			visit(costliest, h.square(at))
		}
	}
}

func (b *Builder) drawHeat(s *Shapes, h *Heat) {
	b.eachSquare(h, func(spot int, square geometry.Area) {
		if square.Meets(s.clip) {
			s.box(square, h.color(h.Spots[spot].Worst[h.Counter]))
		}
	})
}
