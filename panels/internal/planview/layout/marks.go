package layout

import (
	"cmp"

	"re2dlab/debugviews/volumes"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// Marks are what the workbench points at on the plan.
type Marks struct {
	Surfaces []world.SurfaceID // of the selection
	Key      world.Key         // the selected light or sprite
	Point    *world.Vec3       // that was picked
	Rays     []Ray
	Problems []Problem
	Volumes  []volumes.Volume
	Sketch   *Sketch
	Heat     *Heat
	Hover    *Target
}

// A Problem is a problem that has a place: a point, a segment or a polygon.
type Problem struct {
	Place   []world.Vec2
	Warning bool
	Text    string
}

// The camera's heading is dragged by a knob this many pixels ahead of it.
const knobDistance = 32

func (b *Builder) drawMarks(s *Shapes, m *Marks) {
	if m.Sketch != nil {
		b.drawSketch(s, m.Sketch)
	}
	b.drawVolumes(s, m.Volumes)
	b.drawSurfaces(s, m.Surfaces)
	b.drawLights(s, m)
	b.drawSuns(s, m)
	state := b.frame.State
	for i := range state.Sprites {
		sprite := &state.Sprites[i]
		if sprite.Key == m.Key {
			s.circle(sprite.At.XY(), 7, colorChosen, 2)
		}
		if s.holds(sprite.At.XY()) && b.showsSprite(sprite) {
			s.dot(sprite.At.XY(), colorStep, b.markSize(1.5, 3))
		}
	}
	if t := m.Hover; t != nil && t.Span != world.None && t.Kind >= onWall {
		s.outline(b.cornersOf(world.Leaf(state.World.Spans[t.Span].Cell)), colorText.faded(0.5), 1)
		if t.Kind == onWall {
			b.drawWallRange(s, world.SurfaceID(t.Index))
		}
	}
	for _, r := range m.Rays {
		stop := cmp.Or(r.Stop, &r.To).XY()
		s.line(r.From.XY(), stop, colorWarning, 1)
		if r.Stop != nil {
			s.dashes(stop, r.To.XY(), colorError)
			s.cross(stop, colorError)
		}
	}
	if m.Point != nil {
		s.dot(m.Point.XY(), colorChosen, 3.5)
	}
	for _, f := range m.Problems {
		color, width := colorError, float32(2)
		if f.Warning {
			color, width = colorWarning, 1
		}
		s.outline(f.Place, color, width)
		s.dot(f.Place[0], color, 5)
		s.circle(f.Place[0], 9, color, 1)
	}
	b.drawCamera(s)
}

func (b *Builder) showsSprite(sprite *world.Sprite) bool {
	if !b.Layers.Sprites || sprite.Hidden {
		return false
	}
	return b.Storey == geometry.AllStoreys || b.onStorey(b.frame.State.SpanOfSprite(sprite))
}

func (b *Builder) drawSurfaces(s *Shapes, surfaces []world.SurfaceID) {
	w := b.Plan.World
	filled := world.CellID(world.None)
	for _, id := range surfaces {
		f := &w.Surfaces[id]
		cell := w.Spans[f.Span].Cell
		switch {
		case !b.Plan.Bounds(world.Leaf(cell)).Meets(s.clip):
		case f.Kind.Upright():
			s.line(f.From, f.To, colorChosen, 2)
		case cell != filled:
			s.fill(b.cornersOf(world.Leaf(cell)), colorChosen.faded(0.16))
			filled = cell
		}
	}
}

func (b *Builder) camera() (eye, knob world.Vec2) {
	c := b.frame.Camera
	eye = world.Vec2{X: c.X, Y: c.Y}
	return eye, eye.Add(direction(world.Radians(90 - c.Yaw)).Scale(b.View.metres(knobDistance)))
}

func (b *Builder) drawCamera(s *Shapes) {
	eye, knob := b.camera()
	if b.frame.CullFrom != nil {
		s.dot(b.lens.Eye.XY(), colorChosen, 5)
		s.label(b.lens.Eye.XY().Sub(world.Vec2{Y: b.View.metres(16)}), colorChosen, "frozen")
	}
	s.line(eye, knob, colorText, 1)
	s.dot(knob, colorText, 3)
	s.dot(eye, colorCamera, 5.5)
}
