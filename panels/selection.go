//go:build cgo

package panels

import (
	"slices"

	"re2dlab/lab"
	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/outline"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// mostStrokes bounds the rays that one outline of the selection costs.
const mostStrokes = 400

// A selectionShape is the shape of the lab's selection, which the plan and the viewport both mark.
type selectionShape struct {
	thing    world.Object
	world    *world.World
	surfaces []world.SurfaceID
	key      world.Key // of a light or sprite

	outlined bool // creases are of these surfaces, with the movers here
	movers   []world.Motion
	creases  [][2]world.Vec3
	lens     world.Lens
	strokes  []outline.Stroke
}

func init() {
	register(func(b *workbench) {
		b.viewport.addOverlay(overlay{layer: 10, draw: b.selection.draw})
		b.plan.AddMarker(func(m *layout.Marks) {
			b.selection.update(b.lab)
			m.Surfaces = b.selection.surfaces
			m.Key = b.selection.key
		})
		b.commands.Add("Edit", 50, ui.Command{
			Name:    "Select nothing",
			Key:     "Ctrl+Shift+A",
			About:   "Clear the selection.",
			Run:     func() { b.lab.Inspector.Selection = inspect.Selection{} },
			Enabled: func() bool { return b.lab.Inspector.Selection != inspect.Selection{} },
		})
	})
}

func (c *selectionShape) update(l *lab.Lab) {
	s := l.Present().State
	thing := l.Inspector.Selection.Object
	if thing != c.thing || s.World != c.world {
		*c = selectionShape{thing: thing, world: s.World}
		if thing.ID != "" {
			c.surfaces = l.Inspector.SurfacesOf(thing)
		}
	}
	c.key = 0
	if i := lightIndex(s, thing); i >= 0 {
		c.key = s.Lights[i].Key
	}
	for i := 0; thing.Kind == world.KindSprite && i < len(s.Sprites); i++ {
		if s.Sprites[i].Object() == thing {
			c.key = s.Sprites[i].Key
		}
	}
}

// lightIndex returns the place of a thing in s.Lights, or -1.
func lightIndex(s *world.State, thing world.Object) int {
	return slices.IndexFunc(s.Lights, func(l world.Light) bool { return l.Object() == thing })
}

// draw draws the selection's edges over the picture, faintly where the world hides them.
func (c *selectionShape) draw(v *viewport) {
	c.update(v.lab)
	s := v.lab.Present().State
	if !c.outlined || !slices.Equal(c.movers, s.Movers) {
		c.outlined = true
		c.movers = slices.Clone(s.Movers)
		c.creases = outline.Creases(s, c.surfaces)
		c.lens = world.Lens{}
	}
	if c.lens != v.lens {
		c.lens = v.lens
		c.strokes = outline.Strokes(s, &v.lens, c.creases, mostStrokes)
	}
	if v.zoom > 1 {
		return // they would cover the pixels that are being looked at
	}
	for _, stroke := range c.strokes {
		if stroke.Hidden {
			v.line(stroke.From, stroke.To, ui.Faded(ui.ColorAccent, 0.14), 1)
		} else {
			v.line(stroke.From, stroke.To, ui.Faded(ui.ColorAccent, 0.85), 1)
		}
	}
	if p := v.lab.Inspector.Selection.Point; p != nil {
		v.ring(*p, ui.ColorAccent)
	}
}
