package layout

import (
	"math"
	"slices"

	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// The arcs round the eye, in pixels.
const (
	fieldRadius = 18
	laneGap     = 4
	mostLanes   = 3
	leastArc    = 3 // degrees
)

// drawSight lays out what the walk has found, as far as it is shown.
func (b *Builder) drawSight(s *Shapes) {
	w := b.Plan.World
	k := &b.Walk
	steps := b.Steps
	if steps == 0 {
		steps = len(k.Steps)
	}
	// Large enough to be seen, reached so far, and in the panel.
	shown := func(span world.SpanID) bool {
		c := world.Leaf(w.Spans[span].Cell)
		size, _ := b.pixelsOf(c)
		return size >= leastPatch && b.onStorey(span) && k.Entered(c, steps) && b.Plan.Bounds(c).Meets(s.clip)
	}
	if b.Layers.Portals {
		b.drawPortals(s, shown)
	}
	if b.Layers.Field || b.Steps > 0 {
		for _, span := range k.Sight.Spans {
			if shown(span) {
				b.corners = k.Seen(b.corners[:0], span)
				s.fill(b.corners, colorVisible.faded(0.1))
			}
		}
		b.drawWalls(s, shown)
		b.drawField(s)
	}
	if b.Steps > 0 {
		b.drawStep(s, k.Steps[b.Steps-1])
	}
}

func (b *Builder) drawPortals(s *Shapes, shown func(world.SpanID) bool) {
	w := b.Plan.World
	sight := &b.Walk.Sight
	passed := slices.Sorted(slices.Values(sight.Passed))
	for _, span := range sight.Spans {
		if size, _ := b.pixelsOf(world.Leaf(w.Spans[span].Cell)); size < leastDetail || !shown(span) {
			continue
		}
		for id := range w.OpeningsOf(span) {
			ring, open := b.frame.State.OpeningOutline(id)
			if _, through := slices.BinarySearch(passed, id); through {
				s.line(ring[0].XY(), ring[1].XY(), colorPassed.faded(0.7), 1)
			} else if open {
				s.line(ring[0].XY(), ring[1].XY(), colorClipped.faded(0.7), 1)
			}
		}
	}
}

// angles returns where a segment starts as the eye has it, and how far counter-clockwise it goes.
func (b *Builder) angles(of geometry.Segment) (start, sweep float64) {
	right, left := of.Right.Sub(b.lens.Eye.XY()), of.Left.Sub(b.lens.Eye.XY())
	return math.Atan2(right.Y, right.X), math.Atan2(math.Abs(right.Cross(left)), right.Dot(left))
}

func (b *Builder) drawArc(s *Shapes, of geometry.Segment, pixels float64, color Color, width float32) {
	if of != (geometry.Segment{}) {
		start, sweep := b.angles(of)
		s.arc(b.lens.Eye.XY(), b.View.metres(pixels), start, sweep, color, width)
	}
}

// drawWalls marks each wall that is sent to the GPU. Its arcs take the first lane that is free of
// nearer walls; those that find none, and the narrowest, have no arcs.
func (b *Builder) drawWalls(s *Shapes, shown func(world.SpanID) bool) {
	w := b.Plan.World
	var taken [mostLanes][360]bool
	var last geometry.Segment
	var visible []geometry.Segment
	for _, id := range b.Walk.Sight.Surfaces {
		f := &w.Surfaces[id]
		tooShort := f.To.Sub(f.From).Len()*b.View.Scale < 2*leastLine
		if f.Kind != world.Wall || f.Material == world.Sky || tooShort || !shown(f.Span) {
			continue
		}
		r := b.Walk.Wall(id)
		if r.Visible == (geometry.Segment{}) || r.Whole == last {
			continue
		}
		last = r.Whole
		visible = append(visible, r.Visible)
		if r.Visible != r.Whole {
			s.line(r.Whole.Right, r.Whole.Left, colorRange, 1)
		}
		start, sweep := b.angles(r.Whole)
		first, end := int(math.Round(start*180/math.Pi))+360, int(math.Round((start+sweep)*180/math.Pi))+360
		for lane := 0; lane < mostLanes && b.Layers.Ranges && end-first >= leastArc; lane++ {
			free := true
			for degree := first; degree < end; degree++ {
				free = free && !taken[lane][degree%360]
			}
			if !free {
				continue
			}
			for degree := first; degree < end; degree++ {
				taken[lane][degree%360] = true
			}
			b.drawArc(s, r.Whole, float64(fieldRadius+laneGap*(lane+2)), colorRange, 2)
			b.drawArc(s, r.Visible, float64(fieldRadius+laneGap*(lane+2)), colorVisible, 2)
			break
		}
	}
	for _, part := range visible {
		s.line(part.Right, part.Left, colorVisible.faded(0.75), b.markSize(1, 2))
	}
}

func (b *Builder) drawField(s *Shapes) {
	eye := b.lens.Eye.XY()
	right, left, ok := b.Walk.Field()
	if !ok {
		s.circle(eye, fieldRadius, colorCamera, 2)
		return
	}
	far := eye.Sub(b.View.Centre).Len() + s.clip.Max.Sub(s.clip.Min).Len()
	for _, edge := range [...]world.Vec2{right, left} {
		s.dashes(eye, eye.Add(edge.Scale(far/edge.Len())), colorCamera.faded(0.8))
	}
	b.drawArc(s, geometry.Segment{Right: eye.Add(right), Left: eye.Add(left)}, fieldRadius, colorCamera, 2)
}

func (b *Builder) drawStep(s *Shapes, step geometry.Step) {
	color := colorBSP
	if step.Skipped {
		color = colorShut
	} else if step.At.Cell() != world.None {
		color = colorVisible
	}
	s.fill(b.cornersOf(step.At), color.faded(0.16))
	s.outline(b.corners, color, 1)
	if color == colorBSP {
		s.fill(b.cornersOf(step.Near), color.faded(0.24))
		from, to := b.Plan.Cut(step.At)
		s.line(from, to, color, 3)
	}
}

// drawWallRange shows one wall's angles in full.
func (b *Builder) drawWallRange(s *Shapes, id world.SurfaceID) {
	const radius = fieldRadius + laneGap*(mostLanes+4)
	r := b.Walk.Wall(id)
	eye := b.lens.Eye.XY()
	s.dashes(eye, r.Whole.Right, colorRange)
	s.dashes(eye, r.Whole.Left, colorRange)
	s.line(r.Whole.Right, r.Whole.Left, colorRange, 3)
	b.drawArc(s, r.Whole, radius, colorRange, 3)
	if r.Visible != (geometry.Segment{}) {
		s.fill([]world.Vec2{eye, r.Visible.Right, r.Visible.Left}, colorVisible.faded(0.25))
		s.line(r.Visible.Right, r.Visible.Left, colorVisible, 3)
		b.drawArc(s, r.Visible, radius-5, colorVisible, 3)
	}
}
