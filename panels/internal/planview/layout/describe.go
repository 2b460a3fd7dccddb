package layout

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/renderer"
	"re2dlab/world"
)

// Describe says what a target is, in a few lines.
func (b *Builder) Describe(t Target, m *Marks) string {
	switch t.Kind {
	case OnCamera:
		return "The camera. Drag to move it."
	case OnKnob:
		return "Drag to turn the camera."
	case OnProblem:
		return m.Problems[t.Index].Text
	case OnSpot:
		spot := &m.Heat.Spots[t.Index]
		counter := m.Heat.Counter
		return fmt.Sprintf("%s %.0f, of a budget of %g\nat yaw %.0f°. Click to stand there.",
			renderer.CounterNames[counter], spot.Worst[counter], m.Heat.Budget, spot.Yaw[counter])
	case OnSun:
		return describeSun(&b.frame.State.Lights[t.Index])
	case onLight:
		return b.describeLight(&b.frame.State.Lights[t.Index])
	case onSprite:
		return b.Selection(t).Object.String()
	case onWall:
		return b.describeWall(t) + b.describePortal(t)
	case onFloor:
		return b.describeCell(t) + b.describePortal(t)
	}
	return ""
}

func (b *Builder) describeWall(t Target) string {
	id := world.SurfaceID(t.Index)
	r := b.Walk.Wall(id)
	// Degrees right of the eye's heading, from the left end to the right one.
	degrees := func(s geometry.Segment) string {
		toEnd := s.Right.Sub(b.lens.Eye.XY())
		rightward := b.lens.Right.XY()
		_, sweep := b.angles(s)
		end := math.Atan2(toEnd.Dot(rightward), toEnd.Dot(rightward.Left()))
		return fmt.Sprintf("%.1f° to %.1f°", (end-sweep)*180/math.Pi, end*180/math.Pi)
	}
	text := fmt.Sprintf("Surface %d, of %v\n%s: %s", id, b.Selection(t).Object, degrees(r.Whole), r.Case)
	switch {
	case r.Visible != geometry.Segment{} && slices.Contains(b.Walk.Sight.Surfaces, id):
		text += "\nvisible from " + degrees(r.Visible)
	case r.InField != geometry.Segment{}:
		text += "\nculled: no window shows it"
	}
	return text
}

func (b *Builder) describeCell(t Target) string {
	w := b.Plan.World
	cell := w.Spans[t.Span].Cell
	var text strings.Builder
	fmt.Fprintf(&text, "Cell %d, at %s, %s", cell, metres(t.At.X), metres(t.At.Y))
	for span := w.Cells[cell].Spans.End - 1; span >= w.Cells[cell].Spans.First; span-- {
		floor, ceiling := b.frame.State.SpanHeights(span, t.At)
		seen := "hidden"
		if b.Walk.Sight.Sees(span) {
			seen = "visible"
		}
		fmt.Fprintf(&text, "\nspan %d of %q: %s to %s m, %s",
			span, w.RoomOf(span).ID, metres(floor), metres(max(floor, ceiling)), seen)
	}
	return text.String()
}

// describePortal adds a line if the pointer is on an edge that has openings.
func (b *Builder) describePortal(t Target) string {
	w := b.Plan.World
	cell := w.Spans[t.Span].Cell
	for edge := w.Cells[cell].Edges.First; edge < w.Cells[cell].Edges.End; edge++ {
		if from, to := w.Ends(edge); ToSegment(t.At, from, to)*b.View.Scale > reach/2 {
			continue
		}
		if _, openings := b.border(cell, edge, nil); len(openings) > 0 {
			return fmt.Sprintf("\nportal %d, openings: %s", w.Openings[openings[0]].Portal, b.heightsOf(openings))
		}
	}
	return ""
}

// metres writes a length to the centimetre, without trailing zeros.
func metres(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64) }
