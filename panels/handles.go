//go:build cgo

package panels

import (
	"cmp"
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
	// pivot is where its arm starts: at the light, or at a sun's dial.
	pivot, at world.Vec3
	// property is aimProperty, or changes along the axis. Without one, the light moves across the picture.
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
		isSelected := lightThing(l) == v.lab.Inspector.Selection.Object
		if l.Sun {
			if isSelected {
				selected = []handle{aimHandle(v, l)}
			} else if h.all {
				handles = append(handles, aimHandle(v, l))
			}
			continue
		}
		x, y, depth := v.lens.Project(l.At)
		inPicture := x >= 0 && y >= 0 && x < float64(v.lens.Width) && y < float64(v.lens.Height)
		dot := handle{light: l, pivot: l.At, at: l.At, color: ui.ColorOf(l.Color)}
		switch {
		case depth < world.Near:
		case isSelected:
			arm := v.metresAt(depth, armLength)
			along := func(property string, axis world.Vec3, length float64, color imgui.Vec4) handle {
				return handle{l, l.At, l.At.Add(axis.Scale(length)), property, axis, color}
			}
			selected = []handle{
				along("radius", v.lens.Right.Sub(v.lens.Up).Unit(), 1.5*arm, ui.ColorWarning),
				along("x", world.Vec3{X: 1}, arm, ui.ColorError),
				along("y", world.Vec3{Y: 1}, arm, ui.ColorGood),
				along("h", world.Vec3{H: 1}, arm, ui.ColorAccent),
				dot,
			}
			if l.IsSpot() {
				selected = append(selected, aimHandle(v, l))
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
	for i := range handles {
		handles[i].drawGuide(v)
	}
	for i, h := range handles {
		at, inFront := v.toScreen(h.at)
		radius := ui.Px(5)
		if h.property != "" {
			v.line(h.pivot, h.at, h.color, 2)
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
		if h.property == "" {
			v.list.AddCircleV(at, radius+ui.Px(2), ui.Packed(ui.ColorText), 0, ui.Px(1))
		} else {
			letter := h.property[:1]
			corner := at.Sub(imgui.CalcTextSize(letter).Div(2)).Sub(imgui.NewVec2(0, ui.Px(1)))
			v.list.AddTextVec2(corner, ui.Packed(ui.ColorVoid), letter)
		}
		if i == hot && v.gesture.drag == nil {
			v.caption(at.Add(imgui.NewVec2(ui.Px(14), -ui.Px(30))), ui.ColorText, h.name())
		}
	}
}

func (h *handle) name() string {
	thing := thingName(lightThing(h.light))
	if h.light.Sun {
		return "aim of " + thing
	}
	return cmp.Or(h.property, thing)
}

// drawGuide draws the shape that a handle changes: a light's radius, a spot's cone or a sun's dial.
func (h *handle) drawGuide(v *viewport) {
	l := h.light
	switch {
	case l.Sun && lightThing(l) == v.lab.Inspector.Selection.Object:
		drawSunDial(v, h)
	case h.property == "radius" && l.IsSpot():
		drawCone(v, l, ui.Faded(h.color, 0.6))
	case h.property == "radius":
		v.circle(l.At, world.Vec3{X: l.Radius}, world.Vec3{Y: l.Radius}, ui.Faded(h.color, 0.6))
	}
}

// target returns where the pointer is on a handle's axis or, without one, on the plane through it that faces the eye.
func (h *handle) target(v *viewport) (at world.Vec3, ok bool) {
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
	held.light = new(*held.light) // as it was when the drag began
	t := lightThing(held.light)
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
	begin := held.slide
	if held.property == aimProperty {
		begin = held.turn
	}
	follow := begin(v, try)
	return &drag{
		move: func(v *viewport) {
			if v.gesture.moved {
				follow()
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

// A propertyChange tries a number of the light that is dragged: what it was at the start, plus an amount.
type propertyChange func(property string, was, by float64)

// slide begins a drag of a light's place or radius, and returns what follows the pointer.
func (h *handle) slide(v *viewport, try propertyChange) (follow func()) {
	start := h.light
	from, ok := h.target(v)
	return func() {
		to, found := h.target(v)
		by := to.Sub(from)
		switch {
		case !ok || !found:
		case h.property == "radius":
			gain := max(start.Radius/h.at.Sub(start.At).Len(), 1)
			try("radius", start.Radius, max(by.Dot(h.axis)*gain, -start.Radius))
		default:
			try("x", start.At.X, by.X)
			try("y", start.At.Y, by.Y)
			try("h", start.At.H, by.H)
		}
	}
}
