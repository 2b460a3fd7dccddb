package plan

import (
	"math"
	"slices"

	"re2dlab/debugviews"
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
func (b *Board) drawSight(s *Sketch) {
	w, k, steps := b.Plan.World, &b.Walk, b.Steps
	if steps == 0 {
		steps = len(k.Steps)
	}
	// Large enough to be seen, reached so far, and in the panel.
	shown := func(span world.SpanID) bool {
		c := world.Leaf(w.Spans[span].Cell)
		size, _ := b.pixelsOf(c)
		return size >= grain && b.onStorey(span) && k.Entered(c, steps) && b.Plan.Bounds(c).Meets(s.clip)
	}
	if b.Layers.Portals {
		b.drawPortals(s, shown)
	}
	if b.Layers.Field || b.Steps > 0 {
		for _, span := range k.Sight.Spans {
			if shown(span) {
				b.corners = k.Seen(b.corners[:0], span)
				s.fill(b.corners, inkVisible.faded(0.1))
			}
		}
		b.drawWalls(s, shown)
		b.drawField(s)
	}
	if b.Steps > 0 {
		b.drawStep(s, k.Steps[b.Steps-1])
	}
}

func (b *Board) drawPortals(s *Sketch, shown func(world.SpanID) bool) {
	w, sight := b.Plan.World, &b.Walk.Sight
	passed := slices.Sorted(slices.Values(sight.Passed))
	for _, span := range sight.Spans {
		if size, _ := b.pixelsOf(world.Leaf(w.Spans[span].Cell)); size < leastDetail || !shown(span) {
			continue
		}
		for id := range w.OpeningsOf(span) {
			ring, open := b.frame.State.OpeningOutline(id)
			if _, through := slices.BinarySearch(passed, id); through {
				s.line(ring[0].XY(), ring[1].XY(), inkPassed.faded(0.7), 1)
			} else if open {
				s.line(ring[0].XY(), ring[1].XY(), inkClipped.faded(0.7), 1)
			}
		}
	}
}

// angles returns where a stretch starts as the eye has it, and how far counter-clockwise it goes.
func (b *Board) angles(of debugviews.Stretch) (start, sweep float64) {
	right, left := of.Right.Sub(b.lens.Eye.XY()), of.Left.Sub(b.lens.Eye.XY())
	return math.Atan2(right.Y, right.X), math.Atan2(math.Abs(right.Cross(left)), right.Dot(left))
}

func (b *Board) drawArc(s *Sketch, of debugviews.Stretch, pixels float64, ink Ink, width float32) {
	if of != (debugviews.Stretch{}) {
		start, sweep := b.angles(of)
		s.arc(b.lens.Eye.XY(), b.View.metres(pixels), start, sweep, ink, width)
	}
}

// drawWalls marks each wall that is sent to the GPU. Its arcs take the first lane that is free of
// nearer walls; those that find none, and the narrowest, have no arcs.
func (b *Board) drawWalls(s *Sketch, shown func(world.SpanID) bool) {
	w := b.Plan.World
	var taken [mostLanes][360]bool
	var last debugviews.Stretch
	var visible []debugviews.Stretch
	for _, id := range b.Walk.Sight.Surfaces {
		f := &w.Surfaces[id]
		if f.Kind != world.Wall || f.Material == world.Sky || f.To.Sub(f.From).Len()*b.View.Scale < 2*leastLine || !shown(f.Span) {
			continue
		}
		r := b.Walk.Wall(id)
		if r.Visible == (debugviews.Stretch{}) || r.Whole == last {
			continue
		}
		if last, visible = r.Whole, append(visible, r.Visible); r.Visible != r.Whole {
			s.line(r.Whole.Right, r.Whole.Left, inkRange, 1)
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
			b.drawArc(s, r.Whole, float64(fieldRadius+laneGap*(lane+2)), inkRange, 2)
			b.drawArc(s, r.Visible, float64(fieldRadius+laneGap*(lane+2)), inkVisible, 2)
			break
		}
	}
	for _, part := range visible {
		s.line(part.Right, part.Left, inkVisible.faded(0.75), b.weight(1, 2))
	}
}

func (b *Board) drawField(s *Sketch) {
	eye := b.lens.Eye.XY()
	right, left, ok := b.Walk.Field()
	if !ok {
		s.circle(eye, fieldRadius, inkCamera, 2)
		return
	}
	far := eye.Sub(b.View.Centre).Len() + s.clip.Max.Sub(s.clip.Min).Len()
	for _, edge := range [...]world.Vec2{right, left} {
		s.dashes(eye, eye.Add(edge.Scale(far/edge.Len())), inkCamera.faded(0.8))
	}
	b.drawArc(s, debugviews.Stretch{Right: eye.Add(right), Left: eye.Add(left)}, fieldRadius, inkCamera, 2)
}

func (b *Board) drawStep(s *Sketch, step debugviews.Step) {
	ink := inkBSP
	if step.Skipped {
		ink = inkShut
	} else if step.At.Cell() != world.None {
		ink = inkVisible
	}
	s.fill(b.cornersOf(step.At), ink.faded(0.16))
	s.outline(b.corners, ink, 1)
	if ink == inkBSP {
		s.fill(b.cornersOf(step.Near), ink.faded(0.24))
		from, to := b.Plan.Cut(step.At)
		s.line(from, to, ink, 3)
	}
}

// drawWallRange shows one wall's angles in full.
func (b *Board) drawWallRange(s *Sketch, id world.SurfaceID) {
	const radius = fieldRadius + laneGap*(mostLanes+4)
	r, eye := b.Walk.Wall(id), b.lens.Eye.XY()
	s.dashes(eye, r.Whole.Right, inkRange)
	s.dashes(eye, r.Whole.Left, inkRange)
	s.line(r.Whole.Right, r.Whole.Left, inkRange, 3)
	b.drawArc(s, r.Whole, radius, inkRange, 3)
	if r.Visible != (debugviews.Stretch{}) {
		s.fill([]world.Vec2{eye, r.Visible.Right, r.Visible.Left}, inkVisible.faded(0.25))
		s.line(r.Visible.Right, r.Visible.Left, inkVisible, 3)
		b.drawArc(s, r.Visible, radius-5, inkVisible, 3)
	}
}
