package plan

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/world"
)

// Layers are what a board shows besides floors and walls.
type Layers struct {
	Names, Cells, BSP, Portals bool
	Field, Ranges              bool // the field of view, and the walls' angles
	Lights, Reach, Sprites     bool
}

// Settings are what the user has chosen.
type Settings struct {
	View   View
	Storey int // or debugviews.AllStoreys
	Layers Layers
	// Steps of the BSP walk are shown, the last of them marked. 0 shows the finished walk.
	Steps int
	// Tint gives the floors the colours of the cell-id or span-id view, if it is one of those.
	Tint debugviews.View
}

// A Board is the plan of one frame. It keeps what it has laid out until that changes.
type Board struct {
	Settings
	Plan *debugviews.Plan
	Walk debugviews.Walk // from the eye that decides what is visible

	frame   renderer.Frame
	lens    world.Lens // of that eye
	cull    bool
	movers  []world.Motion
	painter debugviews.Painter
	shine   debugviews.Walk
	corners []world.Vec2

	ground, sight cached
	heat, marks   Sketch
}

type cached struct {
	Sketch
	fresh    bool
	settings Settings
}

// stale reports whether the sketch must be made again, and if so clears it.
func (c *cached) stale(s Settings) bool {
	if c.fresh && c.settings == s {
		return false
	}
	c.fresh, c.settings = true, s
	c.reset(s.View)
	return true
}

// Show takes the frame that the other methods are about, and needs it until they have returned.
func (b *Board) Show(f renderer.Frame) {
	s, lens := f.State, cmp.Or(f.CullFrom, &f.Camera).Lens(f.Width, f.Height)
	cull, moved := f.Settings == nil || !f.Settings.NoCulling, !slices.Equal(b.movers, s.Movers)
	if b.frame = f; b.Plan == nil || b.Plan.World != s.World {
		b.Plan, moved = debugviews.NewPlan(s.World), true
	}
	if moved {
		b.movers, b.ground.fresh = append(b.movers[:0], s.Movers...), false
	}
	if moved || lens != b.lens || cull != b.cull {
		b.lens, b.cull, b.sight.fresh = lens, cull, false
		b.Walk.Look(b.Plan, s, &b.lens, cull)
	}
	if b.Steps = min(b.Steps, len(b.Walk.Steps)); b.Storey >= len(b.Plan.Storeys) {
		b.Storey = debugviews.AllStoreys
	}
}

// Sketches lays out the plan. The triangles of all go under the lines of all, and so on.
// A cost map takes the place of what the eye sees.
func (b *Board) Sketches(m *Marks) []*Sketch {
	if b.ground.stale(b.Settings) {
		b.drawGround(&b.ground.Sketch)
	}
	b.marks.reset(b.View)
	if b.drawMarks(&b.marks, m); m.Heat != nil {
		b.heat.reset(b.View)
		b.drawHeat(&b.heat, m.Heat)
		return []*Sketch{&b.ground.Sketch, &b.heat, &b.marks}
	}
	if b.sight.stale(b.Settings) {
		b.drawSight(&b.sight.Sketch)
	}
	return []*Sketch{&b.ground.Sketch, &b.sight.Sketch, &b.marks}
}

func (b *Board) onStorey(span world.SpanID) bool {
	return b.Storey == debugviews.AllStoreys || span == world.None || b.Plan.StoreyOf(span) == b.Storey
}

// weight chooses the size of a mark, which must not bury a map that is seen from afar.
func (b *Board) weight(far, near float32) float32 {
	const nearScale = 16
	if b.View.Scale < nearScale {
		return far
	}
	return near
}

// cornersOf returns a subtree's region, until the next call.
func (b *Board) cornersOf(c world.Child) []world.Vec2 {
	b.corners = b.Plan.Corners(b.corners[:0], c)
	return b.corners
}

// pixelsOf returns the mean and the shorter side of a subtree's bounds on the screen. The mean is
// geometric, so that a sliver counts as small.
func (b *Board) pixelsOf(c world.Child) (mean, short float64) {
	a := b.Plan.Bounds(c)
	size := a.Max.Sub(a.Min).Scale(b.View.Scale)
	return math.Sqrt(size.X * size.Y), min(size.X, size.Y)
}

var (
	inkLow, inkHigh = hex(0x20242c), hex(0x414958) // floors
	inkGhost        = hex(0x16181d)                // of another storey
	inkWall         = hex(0xc9cfda)
	inkStep         = hex(0x7d8696)
	inkCell         = inkStep.faded(0.28)
	inkPane         = hex(0x9fe3e0)
	inkBSP          = hex(0xb48cff)
	inkCamera       = hex(0xff5c5c)
	inkRange        = hex(0xffa03c)
	inkVisible      = hex(0x5fe08d)
	inkChosen       = hex(0x5aa9ff)
	inkError        = hex(0xff7373)
	inkWarning      = hex(0xf2c14e)
	inkText         = hex(0xdde1e8)

	portalKeys                     = debugviews.Portals.Legend(debugviews.Options{}).Keys
	inkPassed, inkClipped, inkShut = inkOf(portalKeys[0].Color), inkOf(portalKeys[1].Color), inkOf(portalKeys[2].Color)
)

// A Key says what an ink means.
type Key struct {
	Ink   Ink
	Means string
}

// Legend lists the inks of the plan.
func Legend() []Key {
	return []Key{
		{inkWall, "wall"}, {inkStep, "step or ledge"}, {inkPane, "pane"}, {inkBSP, "BSP line"},
		{inkPassed, "portal looked through"}, {inkClipped, "portal clipped"}, {inkShut, "portal shut"},
		{inkCamera, "field of view"}, {inkRange, "a wall's range of angles"}, {inkVisible, "its visible part"},
	}
}
