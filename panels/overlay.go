//go:build cgo

package panels

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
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

func (v *viewport) addOverlay(o overlay) {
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
	if from, to, shown := v.lens.Clip(from, to); shown {
		start, _ := v.toScreen(from)
		end, _ := v.toScreen(to)
		v.list.AddLineV(start, end, ui.Packed(color), ui.Px(thickness))
	}
}

// circle draws a circle of the world, given two radii at right angles.
func (v *viewport) circle(centre, first, second world.Vec3, color imgui.Vec4) {
	const sides = 48
	corner := func(n int) world.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(n) / sides)
		return centre.Add(first.Scale(cos)).Add(second.Scale(sin))
	}
	for n := range sides {
		v.line(corner(n), corner(n+1), color, 1)
	}
}

// metresAt returns the length in the world that has a length on the screen, at scale 1, at some depth.
func (v *viewport) metresAt(depth float64, length float32) float64 {
	return float64(ui.Px(length)/v.scale) * depth * 2 * v.lens.Half.X / float64(v.lens.Width)
}

// caption draws boxed text that stays inside the viewport.
func (v *viewport) caption(at imgui.Vec2, color imgui.Vec4, text string) {
	ui.BoxedText(v.list, at, color, ui.Elide(backend.Printable(text), v.area.Max.X-at.X-ui.Px(12)))
}

// badge adds a line to those in the top left corner, which say how the picture is not simply the live scene.
// It returns where that is on the screen.
func (v *viewport) badge(color imgui.Vec4, text string) imgui.Rect {
	at := v.area.Min.Add(ui.PxVec(10, 10+25*float32(v.badges)))
	v.caption(at, color, text)
	v.badges++
	return imgui.Rect{Min: at, Max: imgui.NewVec2(min(at.X+ui.TextWidth(text), v.area.Max.X), at.Y+ui.Px(22))}
}

// ring marks a point of the world, and leaves its own pixel to be seen.
func (v *viewport) ring(p world.Vec3, color imgui.Vec4) {
	if at, inFront := v.toScreen(p); inFront {
		v.list.AddCircleV(at, ui.Px(6), ui.Packed(ui.ColorVoid), 0, ui.Px(4))
		v.list.AddCircleV(at, ui.Px(6), ui.Packed(color), 0, ui.Px(2))
	}
}

// ray draws a line that is yellow as far as it gets, and red beyond.
func (v *viewport) ray(r layout.Ray) {
	stop := *cmp.Or(r.Stop, &r.To)
	v.line(r.From, stop, ui.ColorWarning, 1.5)
	if r.Stop != nil {
		v.line(stop, r.To, ui.Faded(ui.ColorError, 0.7), 1)
		v.ring(stop, ui.ColorError)
	}
}
