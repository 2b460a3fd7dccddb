package plan

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/world"
)

// Marks are what the workbench points at on the plan.
type Marks struct {
	Surfaces []world.SurfaceID // of the selection
	Key      world.Key         // the selected light or sprite
	Point    *world.Vec3       // that was picked
	Rays     []Ray
	Faults   []Fault
	Heat     *Heat
	Hover    *Target
}

// A Ray is a line of sight or of light.
type Ray struct {
	From, To world.Vec3
	Stop     *world.Vec3 // where something is in its way
}

// A Fault is a problem that has a place: a point, a segment or a polygon.
type Fault struct {
	Place   []world.Vec2
	Warning bool
	Text    string
}

// The camera's heading is dragged by a knob this many pixels ahead of it.
const knobDistance = 32

// mostReaches bounds the lights whose reach is worked out for one sketch.
const mostReaches = 32

func (b *Board) drawMarks(s *Sketch, m *Marks) {
	b.drawSurfaces(s, m.Surfaces)
	b.drawLights(s, m)
	state := b.frame.State
	for i := range state.Sprites {
		sprite := &state.Sprites[i]
		if sprite.Key == m.Key {
			s.circle(sprite.At.XY(), 7, inkChosen, 2)
		}
		if s.holds(sprite.At.XY()) && b.showsSprite(sprite) {
			s.dot(sprite.At.XY(), inkStep, b.weight(1.5, 3))
		}
	}
	if t := m.Hover; t != nil && t.Span != world.None && t.Kind >= OnWall {
		s.outline(b.cornersOf(world.Leaf(state.World.Spans[t.Span].Cell)), inkText.faded(0.5), 1)
		if t.Kind == OnWall {
			b.drawWallRange(s, world.SurfaceID(t.Index))
		}
	}
	for _, r := range m.Rays {
		stop := cmp.Or(r.Stop, &r.To).XY()
		if s.line(r.From.XY(), stop, inkWarning, 1); r.Stop != nil {
			s.dashes(stop, r.To.XY(), inkError)
			s.cross(stop, inkError)
		}
	}
	if m.Point != nil {
		s.dot(m.Point.XY(), inkChosen, 3.5)
	}
	for _, f := range m.Faults {
		ink, width := inkError, float32(2)
		if f.Warning {
			ink, width = inkWarning, 1
		}
		s.outline(f.Place, ink, width)
		s.dot(f.Place[0], ink, 5)
		s.circle(f.Place[0], 9, ink, 1)
	}
	b.drawCamera(s)
}

func (b *Board) showsSprite(sprite *world.Sprite) bool {
	return b.Layers.Sprites && !sprite.Hidden && (b.Storey == debugviews.AllStoreys || b.onStorey(b.frame.State.SpanOfSprite(sprite)))
}

func (b *Board) showsLight(l *world.Light) bool {
	if !b.Layers.Lights || b.Storey == debugviews.AllStoreys {
		return b.Layers.Lights
	}
	_, seat := b.frame.State.Seat(l.At)
	return b.onStorey(seat)
}

func (b *Board) drawSurfaces(s *Sketch, surfaces []world.SurfaceID) {
	w, filled := b.Plan.World, world.CellID(world.None)
	for _, id := range surfaces {
		f := &w.Surfaces[id]
		cell := w.Spans[f.Span].Cell
		switch {
		case !b.Plan.Bounds(world.Leaf(cell)).Meets(s.clip):
		case f.Kind.Upright():
			s.line(f.From, f.To, inkChosen, 2)
		case cell != filled:
			s.fill(b.cornersOf(world.Leaf(cell)), inkChosen.faded(0.16))
			filled = cell
		}
	}
}

func (b *Board) drawLights(s *Sketch, m *Marks) {
	lights := b.frame.State.Lights
	var others []*world.Light
	for i := range lights {
		l := &lights[i]
		shown, pointed := s.holds(l.At.XY()) && b.showsLight(l), m.Hover != nil && m.Hover.Kind == OnLight && m.Hover.Index == i
		if shown || l.Key == m.Key {
			s.dot(l.At.XY(), inkOf(l.Color), b.weight(2.5, 4.5))
		}
		if l.Key == m.Key {
			s.circle(l.At.XY(), 8, inkChosen, 2)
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

// drawReach tints what a light's walk has listed, and in full also outlines those cells and its radius.
func (b *Board) drawReach(s *Sketch, l *world.Light, full bool) {
	ink, centre := inkOf(l.Color), l.At.XY()
	if full {
		s.arc(centre, l.Radius, 0, 2*math.Pi, ink, 1)
	}
	if !b.shine.Shine(b.Plan, b.frame.State, l, b.frame.Settings) {
		return
	}
	var rim [32]world.Line
	for i := range rim {
		inward := direction(2 * math.Pi * float64(i) / float64(len(rim)))
		rim[i] = world.Line{Normal: inward, Offset: inward.Dot(centre) - l.Radius}
	}
	for _, span := range b.shine.Sight.Spans {
		cell := world.Leaf(b.Plan.World.Spans[span].Cell)
		if !b.onStorey(span) || !b.Plan.Bounds(cell).Meets(s.clip) {
			continue
		}
		b.corners = b.shine.Seen(b.corners[:0], span)
		if s.fill(b.corners, ink.faded(0.18), rim[:]...); full {
			s.outline(b.cornersOf(cell), ink.faded(0.4), 1)
		}
	}
}

func (b *Board) camera() (eye, knob world.Vec2) {
	c := b.frame.Camera
	eye = world.Vec2{X: c.X, Y: c.Y}
	return eye, eye.Add(direction(world.Radians(90 - c.Yaw)).Scale(b.View.metres(knobDistance)))
}

func (b *Board) drawCamera(s *Sketch) {
	eye, knob := b.camera()
	if b.frame.CullFrom != nil {
		s.dot(b.lens.Eye.XY(), inkChosen, 5)
		s.label(b.lens.Eye.XY().Sub(world.Vec2{Y: b.View.metres(16)}), inkChosen, "frozen")
	}
	s.line(eye, knob, inkText, 1)
	s.dot(knob, inkText, 3)
	s.dot(eye, inkCamera, 5.5)
}
