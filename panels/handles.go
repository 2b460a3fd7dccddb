//go:build cgo

package panels

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// Lengths on the screen, at scale 1.
const (
	handleReach = 9
	armLength   = 56
)

// A drag moves a light no further than this many times its distance from the eye: toward the
// horizon, one pixel would mean kilometres.
const longestDrag = 8

// A handle is a point of the picture by which a light is dragged.
type handle struct {
	light *world.Light
	at    world.Vec3
	// property changes along the axis. Without one, the light moves across the picture.
	property string
	axis     world.Vec3
	color    imgui.Vec4
}

// lightHandles lets the user drag lights in the viewport.
type lightHandles struct {
	dock *ui.Dock
	all  bool // every light in sight has a handle, and not just the selected one
}

func init() {
	register(func(b *workbench) {
		h := &lightHandles{dock: b.dock}
		b.commands.Add("View", 30, ui.Command{
			Name:    "Light handles",
			Key:     "Ctrl+H",
			Tool:    "Lights",
			About:   "Mark every light in sight, to select or drag it. The selected one always has handles.",
			Run:     func() { h.all = !h.all },
			Checked: func() bool { return h.all },
		})
		b.viewport.addOverlay(overlay{layer: 70, draw: h.draw, grab: h.grab})
	})
}

func lightThing(l *world.Light) world.Object { return l.Object() }

// list returns the handles of the live scene, those in front last.
func (h *lightHandles) list(v *viewport) (handles []handle) {
	s := v.lab.State()
	if v.lab.Present().State != s {
		return nil
	}
	var selected []handle
	for i := range s.Lights {
		l := &s.Lights[i]
		x, y, depth := v.lens.Project(l.At)
		inPicture := x >= 0 && y >= 0 && x < float64(v.lens.Width) && y < float64(v.lens.Height)
		dot := handle{light: l, at: l.At, color: ui.ColorOf(l.Color)}
		switch {
		case depth < world.Near:
		case lightThing(l) == v.lab.Inspector.Selection.Object:
			arm := float64(ui.Px(armLength)/v.scale) * depth * 2 * v.lens.Half.X / float64(v.lens.Width)
			along := func(property string, axis world.Vec3, length float64, color imgui.Vec4) handle {
				return handle{l, l.At.Add(axis.Scale(length)), property, axis, color}
			}
			selected = []handle{
				along("radius", v.lens.Right.Sub(v.lens.Up).Unit(), 1.5*arm, ui.ColorWarning),
				along("x", world.Vec3{X: 1}, arm, ui.ColorError),
				along("y", world.Vec3{Y: 1}, arm, ui.ColorGood),
				along("h", world.Vec3{H: 1}, arm, ui.ColorAccent),
				dot,
			}
		case h.all && inPicture && (s.SpanAt(v.lens.Eye) == world.None || s.Clear(v.lens.Eye, l.At)):
			handles = append(handles, dot)
		}
	}
	return append(handles, selected...)
}

// underPointer returns the place in a list of the handle that a press would take, or -1.
func underPointer(v *viewport, handles []handle) int {
	for i, h := range slices.Backward(handles) {
		at, inFront := v.toScreen(h.at)
		off := at.Sub(imgui.MousePos())
		if inFront && v.hovered && math.Hypot(float64(off.X), float64(off.Y)) <= float64(ui.Px(handleReach)) {
			return i
		}
	}
	return -1
}

func (h *lightHandles) draw(v *viewport) {
	handles := h.list(v)
	hot := underPointer(v, handles)
	for i, h := range handles {
		at, inFront := v.toScreen(h.at)
		radius := ui.Px(5)
		if h.property == "radius" {
			const sides = 48
			corner := func(n int) world.Vec3 {
				sin, cos := math.Sincos(2 * math.Pi * float64(n) / sides)
				return h.light.At.Add(world.Vec3{X: cos, Y: sin}.Scale(h.light.Radius))
			}
			for n := range sides {
				v.line(corner(n), corner(n+1), ui.Faded(h.color, 0.6), 1)
			}
		}
		if h.property != "" {
			v.line(h.light.At, h.at, h.color, 2)
			radius = ui.Px(7.5)
		}
		if !inFront {
			continue
		}
		if i == hot {
			radius += ui.Px(2)
			imgui.SetMouseCursor(imgui.MouseCursorHand)
		}
		v.list.AddCircleFilled(at, radius+ui.Px(1.5), ui.Packed(ui.Faded(ui.ColorVoid, 0.8)))
		v.list.AddCircleFilled(at, radius, ui.Packed(h.color))
		name := thingName(lightThing(h.light))
		if h.property == "" {
			v.list.AddCircleV(at, radius+ui.Px(2), ui.Packed(ui.ColorText), 0, ui.Px(1))
		} else {
			name = h.property
			corner := at.Sub(imgui.CalcTextSize(name[:1]).Div(2)).Sub(imgui.NewVec2(0, ui.Px(1)))
			v.list.AddTextVec2(corner, ui.Packed(ui.ColorVoid), name[:1])
		}
		if i == hot && v.gesture.drag == nil {
			v.caption(at.Add(imgui.NewVec2(ui.Px(14), -ui.Px(30))), ui.ColorText, name)
		}
	}
}

// aim returns where the pointer is on a handle's axis or, without one, on the plane through it that faces the eye.
func (h *handle) aim(v *viewport) (at world.Vec3, ok bool) {
	ray := v.lens.Ray(v.pointer())
	toHandle := h.at.Sub(v.lens.Eye)
	normal := v.lens.Forward
	if h.property != "" {
		// Of the planes through the axis, take the one that faces the eye most.
		normal = toHandle.Sub(h.axis.Scale(toHandle.Dot(h.axis)))
	}
	distance := toHandle.Dot(normal) / ray.Dot(normal)
	by := ray.Scale(distance).Sub(toHandle)
	if h.property != "" {
		by = h.axis.Scale(by.Dot(h.axis))
	}
	return h.at.Add(by), distance > 0 && by.Len() <= longestDrag*toHandle.Len()
}

func (h *lightHandles) grab(v *viewport) *drag {
	handles := h.list(v)
	i := underPointer(v, handles)
	if i < 0 {
		return nil
	}
	held := handles[i]
	start := *handles[i].light
	t := lightThing(handles[i].light)
	from, ok := held.aim(v)
	before, _ := v.lab.Inspector.Properties(t) // the light is there
	v.lab.Inspector.Selection = inspect.Selection{Object: t}
	tried := map[string]bool{}
	try := func(property string, was, by float64) {
		tried[property] = tried[property] || math.Abs(by) >= 0.001
		if tried[property] {
			// Beyond its limits, or once it is gone, the light stays as it is.
			_ = v.lab.Inspector.Try(t, property, math.Round((was+by)*1000)/1000)
		}
	}
	return &drag{
		move: func(v *viewport) {
			to, aimed := held.aim(v)
			by := to.Sub(from)
			switch {
			case !ok || !aimed || !v.gesture.moved:
			case held.property == "radius":
				gain := max(start.Radius/held.at.Sub(start.At).Len(), 1)
				try("radius", start.Radius, max(by.Dot(held.axis)*gain, -start.Radius))
			default:
				try("x", start.At.X, by.X)
				try("y", start.At.Y, by.Y)
				try("h", start.At.H, by.H)
			}
		},
		end: func(cancelled bool) {
			for _, p := range before {
				switch {
				case !cancelled || !tried[p.Name]:
				case p.Changed:
					_ = v.lab.Inspector.Try(t, p.Name, p.Value) // it fails only if the light is gone
				default:
					v.lab.Inspector.Reset(t, p.Name)
				}
			}
			if !cancelled {
				h.dock.Show("Inspector")
			}
		},
	}
}
