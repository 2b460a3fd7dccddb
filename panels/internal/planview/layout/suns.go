package layout

import (
	"fmt"
	"iter"
	"math"

	"re2dlab/world"
)

// A sun has no place on the map, so each has a dial in the panel's top right corner. Lengths are pixels.
const (
	dialRadius = 16
	dialGap    = 6
	arrowHead  = 6
)

// sunDials yields the index of each sun that is shown, and the point of the plan that its dial lies on.
func (b *Builder) sunDials(m *Marks) iter.Seq2[int, world.Vec2] {
	return func(yield func(int, world.Vec2) bool) {
		lights := b.frame.State.Lights
		at := Point{b.View.Size.X - dialGap - dialRadius, dialGap + dialRadius}
		for i := range lights {
			if !lights[i].Sun || !b.Layers.Lights && lights[i].Key != m.Key {
				continue
			}
			if !yield(i, b.View.ToWorld(at)) {
				return
			}
			at.X -= 2*dialRadius + dialGap
		}
	}
}

func (b *Builder) drawSuns(s *Shapes, m *Marks) {
	for i, centre := range b.sunDials(m) {
		sun := &b.frame.State.Lights[i]
		rim, width := colorStep, float32(1)
		if sun.Key == m.Key {
			rim, width = colorChosen, 2
		}
		if sun.Key == m.Key || m.Hover != nil && m.Hover.Kind == OnSun && m.Hover.Index == i {
			b.drawUnderSky(s, colorOf(sun.Color).faded(0.18))
		}
		s.circle(centre, dialRadius, rim, width)
		b.drawSunArrow(s, sun, centre)
	}
}

// drawSunArrow draws a dot on the sun's side of its dial, and from there an arrow the way that its light travels.
func (b *Builder) drawSunArrow(s *Shapes, sun *world.Light, centre world.Vec2) {
	color := colorOf(sun.Color)
	if math.Abs(sun.Pitch) == 90 {
		s.dot(centre, color, 4.5)
		return
	}
	pixel := direction(world.Radians(90 - sun.Yaw)).Scale(b.View.metres(1))
	tail := centre.Sub(pixel.Scale(dialRadius - 7))
	tip := centre.Add(pixel.Scale(dialRadius - 3))
	back := tip.Sub(pixel.Scale(arrowHead))
	aside := pixel.Left().Scale(arrowHead * 0.7)
	s.dot(tail, color, 4.5)
	s.line(tail, tip, color, 2)
	s.line(back.Add(aside), tip, color, 2)
	s.line(back.Sub(aside), tip, color, 2)
}

// drawUnderSky tints the cells where a sun can come in. One cell stands for a patch that is too small to divide.
func (b *Builder) drawUnderSky(s *Shapes, color Color) {
	w := b.Plan.World
	b.Plan.Visit(s.clip, b.View.metres(leastPatch), func(world.Child) {}, func(c world.Child) {
		spans := w.Cells[b.Plan.AnyCell(c)].Spans
		for span := spans.First; span < spans.End; span++ {
			if w.UnderSky(span) && b.onStorey(span) {
				s.fill(b.cornersOf(c), color)
				return
			}
		}
	})
}

func describeSun(sun *world.Light) string {
	const text = "%v, a sun\n%s\nIt comes in through the sky over the tinted cells."
	return fmt.Sprintf(text, sun.Object(), describeAim(sun))
}
