//go:build cgo

package panels

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/world"
)

// mostStrokes bounds the rays that one outline of the selection costs.
const mostStrokes = 400

// selected is the shape of the lab's selection, which the plan and the viewport both mark.
type selected struct {
	thing    lab.Thing
	world    *world.World
	surfaces []world.SurfaceID
	key      world.Key // of a light or sprite

	outlined bool // creases are of these surfaces, with the movers here
	movers   []world.Motion
	creases  [][2]world.Vec3
	lens     world.Lens
	strokes  []debugviews.Stroke
}

func init() {
	register(func(b *workbench) {
		b.addOverlay(overlay{layer: 10, draw: shared[selected](b).outline})
		b.addCommands("Edit", 50, command{
			name: "Select nothing", key: "Ctrl+Shift+A", about: "Clear the selection.",
			run: func() { b.lab.Selection = lab.Selection{} }, enabled: func() bool { return b.lab.Selection != lab.Selection{} },
		})
	})
}

func (c *selected) update(l *lab.Lab) {
	s, thing := l.Present().State, l.Selection.Thing
	if thing != c.thing || s.World != c.world {
		*c = selected{thing: thing, world: s.World}
		if thing.ID != "" {
			c.surfaces = l.SurfacesOf(thing)
		}
	}
	c.key = 0
	if i := lightNamed(s, thing); i >= 0 {
		c.key = s.Lights[i].Key
	}
	for i := 0; thing.Kind == "sprite" && i < len(s.Sprites); i++ {
		if lab.NodeThing("sprite", s.Sprites[i].ID, s.Sprites[i].Key) == thing {
			c.key = s.Sprites[i].Key
		}
	}
}

// lightNamed returns the place of a thing in s.Lights, or -1.
func lightNamed(s *world.State, thing lab.Thing) int {
	return slices.IndexFunc(s.Lights, func(l world.Light) bool { return lab.NodeThing("light", l.ID, l.Key) == thing })
}

// outline draws the selection's edges over the picture, faintly where the world hides them.
func (c *selected) outline(v *viewport) {
	c.update(v.lab)
	s := v.lab.Present().State
	if !c.outlined || !slices.Equal(c.movers, s.Movers) {
		c.outlined, c.movers, c.creases, c.lens = true, slices.Clone(s.Movers), debugviews.Creases(s, c.surfaces), world.Lens{}
	}
	if c.lens != v.lens {
		c.lens, c.strokes = v.lens, debugviews.Strokes(s, &v.lens, c.creases, mostStrokes)
	}
	if v.zoom > 1 {
		return // they would cover the pixels that are being looked at
	}
	for _, stroke := range c.strokes {
		if stroke.Hidden {
			v.line(stroke.From, stroke.To, faded(colorAccent, 0.14), 1)
		} else {
			v.line(stroke.From, stroke.To, faded(colorAccent, 0.85), 1)
		}
	}
	if p := v.lab.Selection.Point; p != nil {
		v.ring(*p, colorAccent)
	}
}

// ring marks a point of the world, and leaves its own pixel to be seen.
func (v *viewport) ring(p world.Vec3, color imgui.Vec4) {
	if at, inFront := v.toScreen(p); inFront {
		v.list.AddCircleV(at, v.px(6), packed(colorVoid), 0, v.px(4))
		v.list.AddCircleV(at, v.px(6), packed(color), 0, v.px(2))
	}
}
