package layout

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// mostReaches bounds the lights whose reach is worked out for one list of shapes.
const mostReaches = 32

// spotTick is the length in pixels of the line that shows a spot's aim.
const spotTick = 12

func (b *Builder) showsLight(l *world.Light) bool {
	if !b.Layers.Lights || b.Storey == geometry.AllStoreys {
		return b.Layers.Lights
	}
	_, seat := b.frame.State.Seat(l.At)
	return b.onStorey(seat)
}

// drawLights draws the point lights and spots.
func (b *Builder) drawLights(s *Shapes, m *Marks) {
	lights := b.frame.State.Lights
	var others []*world.Light
	for i := range lights {
		l := &lights[i]
		if l.Sun {
			continue
		}
		shown := s.holds(l.At.XY()) && b.showsLight(l)
		pointed := m.Hover != nil && m.Hover.Kind == onLight && m.Hover.Index == i
		if shown || l.Key == m.Key {
			b.drawLamp(s, l)
		}
		if l.Key == m.Key {
			s.circle(l.At.XY(), 8, colorChosen, 2)
		}
		if l.Key == m.Key || pointed {
			b.drawReach(s, l, true)
		} else if shown && b.Layers.Reach {
			others = append(others, l)
		}
	}
	distance := func(l *world.Light) float64 { return l.At.XY().Sub(b.View.Centre).Len() }
	slices.SortStableFunc(others, func(l, m *world.Light) int { return cmp.Compare(distance(l), distance(m)) })
	for _, l := range others[:min(len(others), mostReaches)] {
		b.drawReach(s, l, false)
	}
}

func (b *Builder) drawLamp(s *Shapes, l *world.Light) {
	at, color := l.At.XY(), colorOf(l.Color)
	radius := b.markSize(2.5, 4.5)
	s.dot(at, color, radius)
	if l.IsSpot() {
		s.line(at, at.Add(l.Aim().XY().Scale(b.View.metres(float64(radius)+spotTick))), color, 2)
	}
}

// drawReach tints what a light reaches, and in full also outlines those cells and its beam.
func (b *Builder) drawReach(s *Shapes, l *world.Light, full bool) {
	color := colorOf(l.Color)
	if full {
		beam := geometry.NewBeam(l)
		s.outline(beam.Outline(nil, math.Inf(-1), math.Inf(1)), color, 1)
	}
	outlined := world.SpanID(world.None)
	for span, piece := range b.reachOf(l) {
		cell := world.Leaf(b.Plan.World.Spans[span].Cell)
		if !b.onStorey(span) || !b.Plan.Bounds(cell).Meets(s.clip) {
			continue
		}
		s.fill(piece, color.faded(0.18))
		if full && span != outlined {
			s.outline(b.cornersOf(cell), color.faded(0.4), 1)
			outlined = span
		}
	}
}

// reachOf yields the convex pieces of spans that a light's walk has listed and its beam holds, span by span.
// Each piece lasts until the next.
func (b *Builder) reachOf(l *world.Light) iter.Seq2[world.SpanID, []world.Vec2] {
	return func(yield func(world.SpanID, []world.Vec2) bool) {
		if !b.lightWalk.Shine(b.Plan, b.frame.State, l, b.frame.Settings) {
			return
		}
		beam := geometry.NewBeam(l)
		var seen []world.Vec2
		for _, span := range b.lightWalk.Sight.Spans {
			seen = b.lightWalk.Seen(seen[:0], span)
			low, high := b.heightsOver(span, seen)
			for piece := range beam.Cut(seen, low, high) {
				if !yield(span, piece) {
					return
				}
			}
		}
	}
}

// heightsOver returns the lowest and highest air of a span over a polygon.
func (b *Builder) heightsOver(span world.SpanID, corners []world.Vec2) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range corners {
		floor, ceiling := b.frame.State.SpanHeights(span, p)
		low, high = min(low, floor), max(high, ceiling)
	}
	if b.Plan.World.UnderSky(span) {
		high = math.Inf(1)
	}
	return low, high
}

func (b *Builder) describeLight(l *world.Light) string {
	cells := map[world.CellID]bool{}
	for span := range b.reachOf(l) {
		cells[b.Plan.World.Spans[span].Cell] = true
	}
	text := fmt.Sprintf("%v, at h %s\n", l.Object(), metres(l.At.H))
	if l.IsSpot() {
		text += fmt.Sprintf("cone %.4g°, %s\n", l.Cone, describeAim(l))
	}
	return text + fmt.Sprintf("radius %s m, cells reached: %d", metres(l.Radius), len(cells))
}

func describeAim(l *world.Light) string {
	return fmt.Sprintf("yaw %.4g°, pitch %.4g°", l.Yaw, l.Pitch)
}
