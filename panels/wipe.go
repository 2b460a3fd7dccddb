//go:build cgo

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews"
)

// wipeReach is how near to the wipe a press takes hold of it, at scale 1.
const wipeReach = 8

func init() {
	register(func(b *workbench) {
		b.addCommands("View", 20, command{
			name: "Wipe", key: "F10", tool: "Wipe", about: "Split the picture between two views. Choose the right one in Views, and drag the line.",
			run: b.toggleWipe, checked: func() bool { return b.lab.Wipe.On },
		})
		b.addOverlay(overlay{layer: 80, draw: drawWipe, grab: grabWipe})
	})
}

// toggleWipe starts in the middle, and with two views that differ.
func (b *workbench) toggleWipe() {
	w := &b.lab.Wipe
	if w.On, w.At = !w.On, 0.5; w.View != b.lab.View {
		return
	}
	if w.View, w.Options = debugviews.Final, (debugviews.Options{}); b.lab.View == debugviews.Final {
		w.View = debugviews.Depth
	}
}

// wipeX returns where the wipe is on the screen, and whether the pointer is on it.
func wipeX(v *viewport) (x float32, near bool) {
	x = v.pixelToScreen(math.Round(v.lab.Wipe.At*float64(v.lens.Width)), 0).X
	return x, v.lab.Wipe.On && v.hovered && math.Abs(float64(imgui.MousePos().X-x)) <= float64(v.px(wipeReach))
}

func drawWipe(v *viewport) {
	if !v.lab.Wipe.On {
		return
	}
	x, near := wipeX(v)
	color, middle := colorText, imgui.NewVec2(x, v.area.Min.Y+v.size().Y/2)
	if near {
		color = colorAccent
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	for i, ink := range []imgui.Vec4{faded(colorVoid, 0.6), color} {
		half := v.px(float32(2 - i))
		v.list.AddRectFilled(imgui.NewVec2(x-half, v.area.Min.Y), imgui.NewVec2(x+half, v.area.Max.Y), packed(ink))
		grip := imgui.NewVec2(v.px(3)+half, v.px(16)+half)
		v.list.AddRectFilledV(middle.Sub(grip), middle.Add(grip), packed(ink), grip.X, 0)
	}
	name, y := v.lab.View.String(), v.area.Max.Y-v.px(60)
	v.caption(imgui.NewVec2(x-textWidth(name)-v.px(20), y), colorText, name)
	v.caption(imgui.NewVec2(x+v.px(8), y), colorText, v.lab.Wipe.View.String())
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
