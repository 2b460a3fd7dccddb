//go:build cgo

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
)

// wipeReach is how near to the wipe a press takes hold of it, at scale 1.
const wipeReach = 8

func init() {
	register(func(b *workbench) {
		b.commands.Add("View", 20, ui.Command{
			Name:    "Wipe",
			Key:     "F10",
			Tool:    "Wipe",
			About:   "Split the picture between two views. Choose the right one in Legend, and drag the line.",
			Run:     func() { toggleWipe(b.lab) },
			Checked: func() bool { return b.lab.Wipe.On },
		})
		b.viewport.addOverlay(overlay{layer: 80, draw: drawWipe, grab: grabWipe})
	})
}

// toggleWipe turns the wipe on or off. It starts in the middle, and with two views that differ.
func toggleWipe(l *lab.Lab) {
	w := &l.Wipe
	w.On = !w.On
	w.At = 0.5
	if w.View != l.View {
		return
	}
	w.View = debugviews.Final
	w.Options = debugviews.Options{}
	if l.View == debugviews.Final {
		w.View = debugviews.Depth
	}
}

// wipeX returns where the wipe is on the screen, and whether the pointer is on it.
func wipeX(v *viewport) (x float32, near bool) {
	x = v.pixelToScreen(math.Round(v.lab.Wipe.At*float64(v.lens.Width)), 0).X
	return x, v.lab.Wipe.On && v.hovered && math.Abs(float64(imgui.MousePos().X-x)) <= float64(ui.Px(wipeReach))
}

func drawWipe(v *viewport) {
	if !v.lab.Wipe.On {
		return
	}
	x, near := wipeX(v)
	color := ui.ColorText
	middle := imgui.NewVec2(x, v.area.Min.Y+v.size().Y/2)
	if near {
		color = ui.ColorAccent
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	for i, tint := range []imgui.Vec4{ui.Faded(ui.ColorVoid, 0.6), color} {
		half := ui.Px(float32(2 - i))
		v.list.AddRectFilled(imgui.NewVec2(x-half, v.area.Min.Y), imgui.NewVec2(x+half, v.area.Max.Y), ui.Packed(tint))
		grip := imgui.NewVec2(ui.Px(3)+half, ui.Px(16)+half)
		v.list.AddRectFilledV(middle.Sub(grip), middle.Add(grip), ui.Packed(tint), grip.X, 0)
	}
	name := v.lab.View.String()
	y := v.area.Max.Y - ui.Px(60)
	v.caption(imgui.NewVec2(x-ui.TextWidth(name)-ui.Px(20), y), ui.ColorText, name)
	v.caption(imgui.NewVec2(x+ui.Px(8), y), ui.ColorText, v.lab.Wipe.View.String())
}

func grabWipe(v *viewport) *drag {
	if _, near := wipeX(v); !near {
		return nil
	}
	start := v.lab.Wipe.At
	return &drag{
		move: func(v *viewport) {
			x, _ := v.pointer()
			v.lab.Wipe.At = min(max(x/float64(v.lens.Width), 0), 1)
		},
		end: func(cancelled bool) {
			if cancelled {
				v.lab.Wipe.At = start
			}
		},
	}
}
