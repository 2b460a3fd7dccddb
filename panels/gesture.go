//go:build cgo

package panels

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A drag lasts from a grab until the button comes up, wherever the pointer goes.
type drag struct {
	move func(v *viewport) // in every frame; the pointer may be far outside the picture
	// end, which may be nil, is called once. The drag is cancelled by Escape, a reload,
	// another scene, losing focus, and the viewport being hidden.
	end func(cancelled bool)
}

// A gesture is one press of the left button on the picture.
type gesture struct {
	drag    *drag // if something grabbed it
	pressed bool
	moved   bool // too far for a click
	reloads int
}

// takes reports whether a button pressed at a point of the screen is the picture's.
func (v *viewport) takes(at imgui.Vec2) bool {
	inside := func(p imgui.Vec2) bool {
		return p.X >= v.area.Min.X && p.Y >= v.area.Min.Y && p.X < v.area.Max.X && p.Y < v.area.Max.Y
	}
	covered := inside(imgui.MousePos()) && !v.hovered || imgui.CurrentContext().CData.OpenPopupStack.Size > 0
	return v.shown && inside(at) && !covered
}

// followPointer runs right after the picture's widget.
func (v *viewport) followPointer() {
	io := imgui.CurrentIO()
	g := &v.gesture
	wheel := io.MouseWheel()
	if v.hovered && io.KeyCtrl() && wheel != 0 {
		v.zoomAt(v.zoom*float32(math.Pow(zoomStep, float64(wheel))), imgui.MousePos())
	}
	if v.hovered {
		v.lab.Input.X, v.lab.Input.Y = v.pointer()
	}
	if imgui.IsItemClicked() {
		*g = gesture{pressed: true, reloads: v.lab.Reloader.Reloads()}
		for _, o := range slices.Backward(v.overlays) {
			if o.grab != nil && g.drag == nil {
				g.drag = o.grab(v)
			}
		}
	}
	g.moved = g.moved || imgui.IsMouseDragging(imgui.MouseButtonLeft)
	if imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonMiddle) || g.pressed && g.moved && g.drag == nil {
		v.pan(io.MouseDelta())
	}
	switch {
	case !g.pressed:
	case g.reloads != v.lab.Reloader.Reloads() || imgui.IsKeyPressedBool(imgui.KeyEscape):
		v.endDrag(true)
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		v.release()
	case g.drag != nil && imgui.IsMousePosValid():
		g.drag.move(v)
	}
}

func (v *viewport) release() {
	if x, y, ok := v.pixel(); ok && v.gesture.drag == nil && !v.gesture.moved {
		for _, o := range v.overlays {
			if o.click != nil {
				o.click(v, x, y)
			}
		}
	}
	v.endDrag(false)
}

func (v *viewport) endDrag(cancelled bool) {
	d := v.gesture.drag
	v.gesture = (gesture{})
	if d != nil && d.end != nil {
		d.end(cancelled)
	}
}
