//go:build cgo

package panels

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/world"
)

// An overlay draws over the picture and takes the left button there. Each function may be nil.
type overlay struct {
	layer int // higher ones are drawn later, and asked to grab first
	// draw adds to v.list, which is clipped to the viewport.
	draw func(v *viewport)
	// grab is asked when the button goes down, and returns nil to leave it to the others.
	grab func(v *viewport) *drag
	// click is told of every click on a pixel of the picture that nothing grabbed.
	click func(v *viewport, x, y int)
}

// A drag lasts from a grab until the button comes up, wherever the pointer goes.
type drag struct {
	move func(v *viewport) // in every frame; the pointer may be far outside the picture
	// end, which may be nil, is called once. The drag is cancelled by Escape, a reload,
	// another scene, losing focus, and the viewport being hidden.
	end func(cancelled bool)
}

func (b *workbench) addOverlay(o overlay) {
	v := b.viewport
	v.overlays = append(v.overlays, o)
	slices.SortStableFunc(v.overlays, func(o, p overlay) int { return o.layer - p.layer })
}

// pixelToScreen maps a place in the picture, where (0.5, 0.5) is the middle of the first pixel.
func (v *viewport) pixelToScreen(x, y float64) imgui.Vec2 {
	return v.origin.Add(imgui.NewVec2(float32(x), float32(y)).Mul(v.scale))
}

// toScreen maps a point of the world, and reports false for one behind the eye.
func (v *viewport) toScreen(p world.Vec3) (at imgui.Vec2, inFront bool) {
	x, y, depth := v.lens.Project(p)
	return v.pixelToScreen(x, y), depth >= world.Near
}

// pointer returns the mouse's place in the picture, which may be outside it.
// v.lens.Ray turns that into a direction from v.lens.Eye.
func (v *viewport) pointer() (x, y float64) {
	at := imgui.MousePos().Sub(v.origin).Div(v.scale)
	return float64(at.X), float64(at.Y)
}

// pixel returns the pixel under the mouse, if there is one. Check v.hovered too, unless in a drag.
func (v *viewport) pixel() (x, y int, ok bool) {
	px, py := v.pointer()
	if !(px >= 0 && py >= 0 && px < float64(v.lens.Width) && py < float64(v.lens.Height)) {
		return 0, 0, false
	}
	return int(math.Floor(px)), int(math.Floor(py)), true
}

// line draws the part of a line of the world that is in view, with a thickness at scale 1.
func (v *viewport) line(from, to world.Vec3, color imgui.Vec4, thickness float32) {
	enter, leave := 0.0, 1.0
	a, z := from.Sub(v.lens.Eye), to.Sub(v.lens.Eye)
	wide, high := v.lens.Forward.Scale(v.lens.Half.X), v.lens.Forward.Scale(v.lens.Half.Y)
	for i, inward := range []world.Vec3{v.lens.Forward, wide.Add(v.lens.Right), wide.Sub(v.lens.Right), high.Add(v.lens.Up), high.Sub(v.lens.Up)} {
		p, q := a.Dot(inward), z.Dot(inward)
		if i == 0 {
			p, q = p-world.Near, q-world.Near
		}
		switch {
		case p < 0 && q < 0:
			return
		case p < 0:
			enter = max(enter, p/(p-q))
		case q < 0:
			leave = min(leave, p/(p-q))
		}
	}
	if enter < leave {
		start, _ := v.toScreen(from.Add(to.Sub(from).Scale(enter)))
		end, _ := v.toScreen(from.Add(to.Sub(from).Scale(leave)))
		v.list.AddLineV(start, end, packed(color), v.px(thickness))
	}
}

// caption is a plate that stays inside the viewport.
func (v *viewport) caption(at imgui.Vec2, color imgui.Vec4, text string) {
	v.plate(v.list, at, color, elide(backend.Printable(text), v.area.Max.X-at.X-v.px(12)))
}

// badge adds a line to those in the top left corner, which say how the picture is not simply the live scene.
func (v *viewport) badge(color imgui.Vec4, text string) {
	v.caption(v.area.Min.Add(imgui.NewVec2(v.px(10), v.px(10+25*float32(v.badges)))), color, text)
	v.badges++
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
	io, g := imgui.CurrentIO(), &v.gesture
	if wheel := io.MouseWheel(); v.hovered && io.KeyCtrl() && wheel != 0 {
		v.zoomAt(v.zoom*float32(math.Pow(zoomStep, float64(wheel))), imgui.MousePos())
	}
	if v.hovered {
		v.lab.Input.X, v.lab.Input.Y = v.pointer()
	}
	if imgui.IsItemClicked() {
		*g = gesture{pressed: true, reloads: v.lab.Reloads()}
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
	case g.reloads != v.lab.Reloads() || imgui.IsKeyPressedBool(imgui.KeyEscape):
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
	if v.gesture = (gesture{}); d != nil && d.end != nil {
		d.end(cancelled)
	}
}
