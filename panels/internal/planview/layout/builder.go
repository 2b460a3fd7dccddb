package layout

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/renderer"
	"re2dlab/world"
)

// Layers are what a builder shows besides floors and walls.
type Layers struct {
	Names, Cells, BSP, Portals bool
	Field, Ranges              bool // the field of view, and the walls' angles
	Lights, Reach, Sprites     bool
}

// Settings are what the user has chosen.
type Settings struct {
	View   View
	Storey int // or geometry.AllStoreys
	Layers Layers
	// Steps of the BSP walk are shown, the last of them marked. 0 shows the finished walk.
	Steps int
	// Tint gives the floors the colours of the cell-id or span-id view, if it is one of those.
	Tint debugviews.View
}

// A Builder is the plan of one frame. It keeps what it has laid out until that changes.
type Builder struct {
	Settings
	Plan *geometry.Plan
	Walk geometry.Walk // from the eye that decides what is visible

	frame     renderer.Frame
	lens      world.Lens // of that eye
	cull      bool
	movers    []world.Motion
	painter   debugviews.Painter
	lightWalk geometry.Walk
	corners   []world.Vec2

	ground, sight cachedShapes
	heat, marks   Shapes
}

type cachedShapes struct {
	Shapes
	fresh    bool
	settings Settings
}

// stale reports whether the list of shapes must be made again, and if so clears it.
func (c *cachedShapes) stale(s Settings) bool {
	if c.fresh && c.settings == s {
		return false
	}
	c.fresh = true
	c.settings = s
	c.reset(s.View)
	return true
}

// Show takes the frame that the other methods are about, and needs it until they have returned.
func (b *Builder) Show(f renderer.Frame) {
	s := f.State
	lens := cmp.Or(f.CullFrom, &f.Camera).Lens(f.Width, f.Height)
	cull := f.Settings == nil || !f.Settings.NoCulling
	moved := !slices.Equal(b.movers, s.Movers)
	b.frame = f
	if b.Plan == nil || b.Plan.World != s.World {
		b.Plan = geometry.NewPlan(s.World)
		moved = true
	}
	if moved {
		b.movers = append(b.movers[:0], s.Movers...)
		b.ground.fresh = false
	}
	if moved || lens != b.lens || cull != b.cull {
		b.lens = lens
		b.cull = cull
		b.sight.fresh = false
		b.Walk.Look(b.Plan, s, &b.lens, cull)
	}
	b.Steps = min(b.Steps, len(b.Walk.Steps))
	if b.Storey >= len(b.Plan.Storeys) {
		b.Storey = geometry.AllStoreys
	}
}

// Build lays out the plan. The triangles of all go under the lines of all, and so on.
// A cost map, a sketch or shadow volumes take the place of what the eye sees.
func (b *Builder) Build(m *Marks) []*Shapes {
	if b.ground.stale(b.Settings) {
		b.drawGround(&b.ground.Shapes)
	}
	b.marks.reset(b.View)
	b.drawMarks(&b.marks, m)
	if m.Heat != nil {
		b.heat.reset(b.View)
		b.drawHeat(&b.heat, m.Heat)
		return []*Shapes{&b.ground.Shapes, &b.heat, &b.marks}
	}
	if m.Sketch != nil || m.Volumes != nil {
		return []*Shapes{&b.ground.Shapes, &b.marks}
	}
	if b.sight.stale(b.Settings) {
		b.drawSight(&b.sight.Shapes)
	}
	return []*Shapes{&b.ground.Shapes, &b.sight.Shapes, &b.marks}
}

func (b *Builder) onStorey(span world.SpanID) bool {
	return b.Storey == geometry.AllStoreys || span == world.None || b.Plan.StoreyOf(span) == b.Storey
}

// markSize chooses the size of a mark, which must not bury a map that is seen from afar.
func (b *Builder) markSize(far, near float32) float32 {
	const nearScale = 16
	if b.View.Scale < nearScale {
		return far
	}
	return near
}

// cornersOf returns a subtree's region, until the next call.
func (b *Builder) cornersOf(c world.Child) []world.Vec2 {
	b.corners = b.Plan.Corners(b.corners[:0], c)
	return b.corners
}

// pixelsOf returns the mean and the shorter side of a subtree's bounds on the screen. The mean is
// geometric, so that a sliver counts as small.
func (b *Builder) pixelsOf(c world.Child) (mean, short float64) {
	a := b.Plan.Bounds(c)
	size := a.Max.Sub(a.Min).Scale(b.View.Scale)
	return math.Sqrt(size.X * size.Y), min(size.X, size.Y)
}
