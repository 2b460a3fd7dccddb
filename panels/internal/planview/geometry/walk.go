package geometry

import (
	"fmt"
	"math"
	"slices"

	"re2dlab/renderer"
	"re2dlab/world"
)

// A Walk is what a [world.Sight] did, laid out on a plan. The zero value is ready, and each Look
// or Shine reuses its memory.
type Walk struct {
	// Steps are the subtrees that the walk came to, in its order. A cutaway leaves out as skipped
	// the nodes that it entered to no avail.
	Steps []Step
	Sight world.Sight

	plan  *Plan
	state *world.State
	eye   world.Vec2
	view  wedge
	order []int32 // by Plan.index: 1 + the step at which a subtree is entered
}

// A Step is a node or a cell that a walk has entered, or skipped with all that is in it.
type Step struct {
	At      world.Child
	Skipped bool
	Depth   int
	Near    world.Child // of a node that is entered: the side that is taken first
}

// A wedge is the directions counter-clockwise from right to left, less than half a turn apart.
type wedge struct {
	right, left world.Vec2
	round       bool
}

// Look walks as the renderer does for a lens.
func (k *Walk) Look(p *Plan, s *world.State, lens *world.Lens, cull bool) {
	k.Sight.Look(s, lens, cull)
	// The compass is widest on the edge of the picture that is nearer to straight up or down.
	run := lens.Up.H - lens.Half.Y*math.Abs(lens.Forward.H)
	ahead, aside := lens.Right.XY().Left().Scale(run), lens.Right.XY().Scale(lens.Half.X)
	k.view = wedge{ahead.Add(aside), ahead.Sub(aside), run <= 1e-6}
	k.trace(p, s, lens.Eye)
}

// Shine finds what a light reaches under some settings, which may be nil. It reports false, and is
// not to be read, for a sun or a light outside the air. A spot's cone plays no part: see [Beam].
func (k *Walk) Shine(p *Plan, s *world.State, l *world.Light, settings *renderer.Settings) bool {
	from, seat := s.Seat(l.At)
	switch {
	case l.Sun || seat == world.None:
		return false
	case l.Shadow && (settings == nil || settings.Lighting.Shadows != renderer.NoShadows):
		k.Sight.Shine(s, from, seat, l.Radius)
	default:
		k.Sight.Flood(s, from, seat, l.Radius)
	}
	k.view = wedge{round: true}
	k.trace(p, s, from)
	return true
}

// trace retraces the walk, which enters just the nodes above the cells that it lists.
func (k *Walk) trace(p *Plan, s *world.State, eye world.Vec3) {
	if k.plan != p {
		k.order = make([]int32, len(p.subtrees))
		k.Steps = k.Steps[:0]
	}
	for _, step := range k.Steps {
		k.order[p.index(step.At)] = 0
	}
	k.plan = p
	k.state = s
	k.eye = eye.XY()
	k.Steps = k.Steps[:0]
	for _, cell := range k.Sight.Cells {
		for c := world.Leaf(cell); c != world.None && k.order[p.index(c)] == 0; c = p.of(c).parent {
			k.order[p.index(c)] = -1
		}
	}
	k.descend(p.World.Root, 0)
}

func (k *Walk) descend(c world.Child, depth int) {
	if c == world.None {
		return
	}
	order := &k.order[k.plan.index(c)]
	k.Steps = append(k.Steps, Step{c, *order == 0, depth, world.None})
	if *order == 0 {
		return
	}
	*order = int32(len(k.Steps))
	if c < 0 {
		return
	}
	node := &k.plan.World.Nodes[c]
	near, far := node.Children[0], node.Children[1]
	if node.Line.Side(k.eye) < 0 {
		near, far = far, near
	}
	k.Steps[*order-1].Near = near
	k.descend(near, depth+1)
	k.descend(far, depth+1)
}

// Entered reports whether a subtree is entered in the first so many steps.
func (k *Walk) Entered(c world.Child, steps int) bool {
	order := int(k.order[k.plan.index(c)])
	return order > 0 && order <= steps
}

// Describe says what a step does.
func (k *Walk) Describe(step Step) string {
	w := k.plan.World
	cell := step.At.Cell()
	why := "no window leads there"
	if k.Sight.Outside {
		why = "outside the frustum"
	}
	count := k.plan.of(step.At).cells
	switch {
	case step.Skipped && cell != world.None:
		return fmt.Sprintf("Skip cell %d: %s.", cell, why)
	case step.Skipped && count == 1:
		return fmt.Sprintf("Skip node %d and its cell: %s.", step.At, why)
	case step.Skipped:
		return fmt.Sprintf("Skip node %d and its %d cells: %s.", step.At, count, why)
	case cell == world.None && step.Near == world.None:
		return fmt.Sprintf("Node %d, depth %d: the eye's side has no air.", step.At, step.Depth)
	case cell == world.None:
		return fmt.Sprintf("Node %d, depth %d: the eye's side first.", step.At, step.Depth)
	}
	spans := w.Cells[cell].Spans
	seen := 0
	passed := 0
	room := ""
	for span := spans.First; span < spans.End; span++ {
		if !k.Sight.Sees(span) {
			continue
		}
		seen++
		room = fmt.Sprintf(" of %q", w.RoomOf(span).ID)
		for id, beyond := range w.OpeningsOf(span) {
			enteredBefore := k.Entered(world.Leaf(w.Spans[beyond].Cell), int(k.order[k.plan.index(step.At)]))
			if !enteredBefore && slices.Contains(k.Sight.Passed, id) {
				passed++
			}
		}
	}
	total := spans.End - spans.First
	return fmt.Sprintf("Cell %d%s: spans seen %d of %d, openings passed %d.", cell, room, seen, total, passed)
}

// Field returns the compass directions between which the lens looks, or false if it has them all.
func (k *Walk) Field() (right, left world.Vec2, ok bool) {
	return k.view.right, k.view.left, !k.view.round
}

// window returns the directions in which the walk has listed a span.
func (k *Walk) window(span world.SpanID) wedge {
	if right, left, ok := k.Sight.Wedge(span); ok {
		return wedge{right: right, left: left}
	}
	return k.view
}

// Seen appends the corners of the part of a span that lies in its window, if the walk has listed it.
func (k *Walk) Seen(out []world.Vec2, span world.SpanID) []world.Vec2 {
	if !k.Sight.Sees(span) {
		return out
	}
	start := len(out)
	in := k.window(span)
	out = k.plan.Corners(out, world.Leaf(k.plan.World.Spans[span].Cell))
	if in.round {
		return out
	}
	var first, second [16]world.Vec3
	ring := first[:0]
	for _, corner := range out[start:] {
		ring = append(ring, corner.At(0))
	}
	ring = world.Clip(second[:0], ring, 0, func(q world.Vec3) float64 { return in.right.Cross(q.XY().Sub(k.eye)) })
	ring = world.Clip(first[:0], ring, 0, func(q world.Vec3) float64 { return q.XY().Sub(k.eye).Cross(in.left) })
	return flatten(out[:start], ring)
}
