package layout

import (
	"math"

	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// Section lays out an upright cut from west to east through a point, to go under the plan: it has
// the plan's x, and a height of its own. The spans at the point have their heights written out.
func (b *Builder) Section(s *Shapes, through world.Vec2, height float32) {
	const margin = 9 // pixels above and below, for half a line of text
	state := b.frame.State
	area := b.View.area(0)
	west := world.Vec2{X: area.Min.X, Y: through.Y}
	east := world.Vec2{X: area.Max.X, Y: through.Y}
	slices := geometry.Section(nil, state, west, east)
	s.reset(View{world.Vec2{X: b.View.Centre.X}, b.View.Scale, Point{b.View.Size.X, height}})
	if len(slices) == 0 {
		s.label(s.view.Centre, colorStep, "No air at y "+metres(through.Y))
		return
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, c := range slices {
		low, high = min(low, c.Floor[0], c.Floor[1]), max(high, c.Ceiling[0], c.Ceiling[1])
	}
	stretch := b.View.metres(float64(height-2*margin)) / max(high-low, 1)
	at := func(along, h float64) world.Vec2 {
		return world.Vec2{X: area.Min.X + along, Y: (h - (low+high)/2) * stretch}
	}
	here := through.X - area.Min.X
	for _, c := range slices {
		corners := []world.Vec2{
			at(c.Along[0], c.Floor[0]), at(c.Along[1], c.Floor[1]),
			at(c.Along[1], c.Ceiling[1]), at(c.Along[0], c.Ceiling[0]),
		}
		color := colorLow.toward(colorHigh, 0.5)
		lid := colorStep
		if !b.onStorey(c.Span) {
			color = colorGhost
		} else if b.Walk.Sight.Sees(c.Span) {
			color = color.toward(colorVisible, 0.15)
		}
		if state.World.Spans[c.Span].Lid != world.None {
			lid = colorPassed.faded(0.5)
		}
		s.fill(corners, color)
		s.line(corners[0], corners[1], colorWall, 1)
		s.line(corners[2], corners[3], lid, 1)
		if b.Layers.Cells && (c.Along[1]-c.Along[0])*b.View.Scale >= leastDetail {
			s.line(corners[0], corners[3], colorCell, 1)
		}
		if c.Along[0] <= here && here < c.Along[1] {
			floor, ceiling := state.SpanHeights(c.Span, through)
			ceiling = max(floor, ceiling)
			s.line(at(here, floor), at(here, ceiling), colorChosen, 2)
			middle := s.view.ToScreen(at(here, (floor+ceiling)/2))
			side := float32(0)
			if middle.X > b.View.Size.X/2 {
				side = 1
			}
			middle.X += 5 - 10*side
			s.Labels = append(s.Labels, Label{middle, colorText, metres(floor) + " to " + metres(ceiling) + " m", side})
		}
	}
	if c := b.frame.Camera; math.Abs(c.Y-through.Y)*b.View.Scale <= reach {
		s.dot(at(c.X-area.Min.X, c.H), colorCamera, 3.5)
	}
}
