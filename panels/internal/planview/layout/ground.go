package layout

import (
	"fmt"

	"re2dlab/debugviews"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
	"re2dlab/world/sample"
)

// Sizes on the screen. They bound what a list of shapes holds by the panel's area, whatever the map.
const (
	leastPatch  = 5 // a subtree smaller than this is one patch
	leastDetail = 8 // a cell or a node smaller than this has no inner lines
	leastLine   = 1.5
	leastNamed  = 22
	leastSized  = 64 // a portal longer than this shows its heights
)

// drawGround lays out what does not depend on the eye.
func (b *Builder) drawGround(s *Shapes) {
	w := b.Plan.World
	var named []world.SpanID // for each room, its span that is the widest on the screen
	places := map[*world.Room]int{}
	top := b.Plan.Bounds(w.Root)
	width := func(span world.SpanID) float64 {
		_, short := b.pixelsOf(world.Leaf(w.Spans[span].Cell))
		return short
	}
	var walls []Line
	b.Plan.Visit(s.clip, b.View.metres(leastPatch), func(node world.Child) {
		size, _ := b.pixelsOf(node)
		if b.Layers.BSP && size >= leastDetail && b.Plan.OnStorey(node, b.Storey) {
			// The higher in the tree, the stronger.
			share := b.Plan.Bounds(node).Max.Sub(b.Plan.Bounds(node).Min).Len() / top.Max.Sub(top.Min).Len()
			from, to := b.Plan.Cut(node)
			s.line(from, to, colorBSP.faded(0.45+0.55*share), 1+float32(share))
		}
	}, func(c world.Child) {
		span := b.Plan.SpanOn(b.frame.State, c.Cell(), b.Storey)
		switch {
		case !b.Plan.OnStorey(c, b.Storey):
			s.fill(b.cornersOf(c), colorGhost)
		case span == world.None:
			s.box(b.Plan.Bounds(c), colorHigh)
		default:
			s.fill(b.cornersOf(c), b.floorColor(span))
			walls = b.drawBorders(s, c.Cell(), walls)
			if i, known := places[w.RoomOf(span)]; known && width(span) > width(named[i]) {
				named[i] = span
			} else if !known && b.Layers.Names && width(span) >= leastNamed {
				places[w.RoomOf(span)] = len(named)
				named = append(named, span)
			}
		}
	})
	s.Lines = append(s.Lines, walls...)
	for _, span := range named {
		s.label(sample.Middle(w, w.Spans[span].Cell), colorText.faded(0.6), w.RoomOf(span).ID)
	}
	b.drawRuler(s)
}

// floorColor is lighter for a higher floor.
func (b *Builder) floorColor(span world.SpanID) Color {
	const strength = 0.55 // of id colours, under which lines must stay clear
	w := b.Plan.World
	cell := w.Spans[span].Cell
	switch b.Tint {
	case debugviews.CellID:
		return colorLow.toward(colorOf(b.painter.Palette(w).Cells[cell]), strength)
	case debugviews.SpanID:
		return colorLow.toward(colorOf(b.painter.Palette(w).Spans[span]), strength)
	}
	floor, _ := b.frame.State.SpanHeights(span, sample.Middle(w, cell))
	share := (floor - b.Plan.Floors[0]) / max(b.Plan.Floors[1]-b.Plan.Floors[0], 1)
	return colorLow.toward(colorHigh, min(max(share, 0), 1))
}

// border sums up an edge over the spans that are shown. A wall on some storeys only counts as a ledge.
func (b *Builder) border(
	cell world.CellID, edge world.EdgeID, openings []world.OpeningID,
) (geometry.Border, []world.OpeningID) {
	spans := b.Plan.World.Cells[cell].Spans
	sum := geometry.OpenBorder
	walled := true
	for span := spans.First; span < spans.End; span++ {
		if !b.onStorey(span) {
			continue
		}
		var one geometry.Border
		one, openings = geometry.BorderAt(openings, b.frame.State, span, edge)
		if one == geometry.WallBorder {
			sum = max(sum, geometry.StepBorder)
		} else {
			sum = max(sum, one)
			walled = false
		}
	}
	if walled {
		return geometry.WallBorder, openings
	}
	return sum, openings
}

// drawBorders appends the cell's walls to a list, since they go over all other lines.
func (b *Builder) drawBorders(s *Shapes, id world.CellID, walls []Line) []Line {
	w := b.Plan.World
	size, _ := b.pixelsOf(world.Leaf(id))
	cell := w.Cells[id]
	detailed := size >= leastDetail
	var room [8]world.OpeningID
	for edge := cell.Edges.First; edge < cell.Edges.End; edge++ {
		from, to := w.Ends(edge)
		length := to.Sub(from).Len() * b.View.Scale
		if length < leastLine && !detailed {
			continue
		}
		border, openings := b.border(id, edge, room[:0])
		first := len(s.Lines)
		switch {
		case border == geometry.WallBorder:
			s.line(from, to, colorWall, 1)
			walls = append(walls, s.Lines[first:]...)
			s.Lines = s.Lines[:first]
		case border == geometry.ShutBorder:
			s.line(from, to, colorShut, 2)
		case !detailed:
		case border == geometry.StepBorder:
			s.line(from, to, colorStep.faded(0.6), 1)
		case b.Layers.Portals:
			s.line(from, to, colorPassed.faded(0.16), 1)
		case b.Layers.Cells || border == geometry.RoomBorder:
			s.line(from, to, colorCell, 1)
		}
		if b.Layers.Portals && length >= leastSized && len(openings) > 0 {
			s.label(from.Lerp(to, 0.5), colorPassed, b.heightsOf(openings))
		}
	}
	for span := cell.Spans.First; span < cell.Spans.End; span++ {
		surfaces := w.Spans[span].Surfaces
		for f := surfaces.End - 1; b.onStorey(span) && f >= surfaces.First && w.Surfaces[f].Kind == world.Pane; f-- {
			s.line(w.Surfaces[f].From, w.Surfaces[f].To, colorPane.faded(0.7), 1)
		}
	}
	return walls
}

// heightsOf writes the bottom and top of each opening, at its middle.
func (b *Builder) heightsOf(openings []world.OpeningID) (text string) {
	for i, id := range openings {
		if i > 0 {
			text += ", "
		}
		if ring, open := b.frame.State.OpeningOutline(id); open {
			text += fmt.Sprintf("%s to %s", metres((ring[0].H+ring[1].H)/2), metres((ring[2].H+ring[3].H)/2))
		} else {
			text += "shut"
		}
	}
	return text
}

func (b *Builder) drawRuler(s *Shapes) {
	const longest, inset = 70, 10
	length := roundBelow(b.View.metres(longest))
	from := Point{inset, b.View.Size.Y - inset}
	to := Point{from.X + float32(length*b.View.Scale), from.Y}
	s.Lines = append(s.Lines, Line{from, to, colorStep, 2})
	s.Labels = append([]Label{{Point{to.X + 4, to.Y}, colorStep, fmt.Sprintf("%g m", length), 0}}, s.Labels...)
}
