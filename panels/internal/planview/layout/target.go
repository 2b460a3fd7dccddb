package layout

import (
	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// A TargetKind is the sort of thing under the pointer.
type TargetKind int

// The kinds, each of which covers those after it.
const (
	OnCamera TargetKind = iota
	OnKnob
	OnProblem
	OnSun
	OnSpot // of a cost map
	onLight
	onSprite
	onWall
	onFloor
	onNothing
)

// A Target is what lies under the pointer.
type Target struct {
	Kind  TargetKind
	Index int // of the fault, spot, light, sprite or surface
	At    world.Vec2
	Span  world.SpanID // there, or the wall's; may be None
}

// reach is how near the pointer must come to a dot, in pixels. For a line it is half of that.
const reach = 8

// TargetAt finds what lies at a point of the panel.
func (b *Builder) TargetAt(p Point, m *Marks) Target {
	state := b.frame.State
	at := b.View.ToWorld(p)
	t := Target{onNothing, 0, at, b.Plan.SpanOn(state, state.World.CellAt(at), b.Storey)}
	nearest := 0.0
	if t.Span != world.None {
		t.Kind = onFloor
	}
	offer := func(kind TargetKind, index int, distance float64) {
		if distance*b.View.Scale <= reach && (kind < t.Kind || kind == t.Kind && distance < nearest) {
			t.Kind = kind
			t.Index = index
			nearest = distance
		}
	}
	near := func(q world.Vec2) bool { return q.Sub(at).Len()*b.View.Scale <= reach }
	eye, knob := b.camera()
	offer(OnCamera, 0, eye.Sub(at).Len())
	offer(OnKnob, 0, knob.Sub(at).Len())
	for i, f := range m.Problems {
		offer(OnProblem, i, f.Place[0].Sub(at).Len())
	}
	b.eachSquare(m.Heat, func(spot int, square geometry.Area) {
		if square == m.Heat.square(at) {
			offer(OnSpot, spot, 0)
		}
	})
	for i, centre := range b.sunDials(m) {
		if centre.Sub(at).Len()*b.View.Scale <= dialRadius {
			offer(OnSun, i, 0)
		}
	}
	for i := range state.Lights {
		if l := &state.Lights[i]; !l.Sun && near(l.At.XY()) && b.showsLight(l) {
			offer(onLight, i, l.At.XY().Sub(at).Len())
		}
	}
	for i := range state.Sprites {
		if s := &state.Sprites[i]; near(s.At.XY()) && b.showsSprite(s) {
			offer(onSprite, i, s.At.XY().Sub(at).Len())
		}
	}
	b.wallsNear(at, func(id world.SurfaceID, distance float64) {
		// The walls of the next room must not cover the floor of a narrow one.
		if t.Span == world.None || state.Facing(id, at.At(0)) >= 0 {
			offer(onWall, int(id), 2*distance)
		}
	})
	if t.Kind == onWall {
		t.Span = state.World.Surfaces[t.Index].Span
	}
	return t
}

// wallsNear offers the walls round a point. Of those that lie together, one that faces the
// point and is drawn comes out nearest.
func (b *Builder) wallsNear(at world.Vec2, offer func(world.SurfaceID, float64)) {
	w := b.Plan.World
	margin := b.View.metres(reach)
	nudge := b.View.metres(0.01)
	around := world.Vec2{X: margin, Y: margin}
	area := geometry.Area{Min: at.Sub(around), Max: at.Add(around)}
	b.Plan.Visit(area, b.View.metres(leastPatch), func(world.Child) {}, func(c world.Child) {
		if c.Cell() == world.None {
			return
		}
		for span := w.Cells[c.Cell()].Spans.First; span < w.Cells[c.Cell()].Spans.End; span++ {
			for id := w.Spans[span].Surfaces.First; id < w.Spans[span].Surfaces.End && b.onStorey(span); id++ {
				f := &w.Surfaces[id]
				if !f.Kind.Upright() || f.Material == world.Sky {
					continue
				}
				distance := ToSegment(at, f.From, f.To)
				if !b.Walk.Sight.Sees(span) {
					distance += nudge
				}
				if b.frame.State.Facing(id, at.At(0)) < 0 {
					distance += 2 * nudge
				}
				offer(id, distance)
			}
		}
	})
}

func nearestOn(p, from, to world.Vec2) world.Vec2 {
	d := to.Sub(from)
	return from.Lerp(to, min(max(p.Sub(from).Dot(d)/max(d.Dot(d), 1e-18), 0), 1))
}

// ToSegment returns the distance from a point to a segment.
func ToSegment(p, from, to world.Vec2) float64 { return nearestOn(p, from, to).Sub(p).Len() }

// Selection returns what a click on a target selects. A floor's point is just above it.
func (b *Builder) Selection(t Target) inspect.Selection {
	const lift = 0.01
	s := b.frame.State
	switch t.Kind {
	case OnSun, onLight:
		return inspect.Selection{Object: s.Lights[t.Index].Object()}
	case onSprite:
		return inspect.Selection{Object: s.Sprites[t.Index].Object()}
	case onWall:
		f := &s.World.Surfaces[t.Index]
		at := nearestOn(t.At, f.From, f.To).Add(f.Normal.XY().Scale(lift))
		floor, ceiling := s.SpanHeights(t.Span, at)
		bottom, top := s.Heights(&f.Band, at)
		return inspect.Selection{
			Object: s.World.ObjectOf(world.SurfaceID(t.Index)),
			Point:  new(at.At((max(floor, bottom) + min(ceiling, top)) / 2)),
		}
	}
	if t.Span == world.None {
		return inspect.Selection{}
	}
	floor, _ := s.SpanHeights(t.Span, t.At)
	return inspect.Selection{Object: ownerOfFloor(s.World, t.Span), Point: new(t.At.At(floor + lift))}
}

// ownerOfFloor returns the solid that a span stands on, or else its room.
func ownerOfFloor(w *world.World, span world.SpanID) world.Object {
	surfaces := w.Spans[span].Surfaces
	for id := surfaces.First; id < surfaces.End; id++ {
		if owner := w.ObjectOf(id); w.Surfaces[id].Kind == world.Floor && owner.Kind == world.KindSolid {
			return owner
		}
	}
	return world.Object{Kind: world.KindRoom, ID: w.RoomOf(span).ID}
}

// Node returns the light or sprite that a target is on, or the zero Object.
func (b *Builder) Node(t Target) world.Object {
	if t.Kind != onLight && t.Kind != onSprite {
		return world.Object{}
	}
	return b.Selection(t).Object
}
