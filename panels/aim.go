//go:build cgo

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// aimProperty names the handle that sets both yaw and pitch. It slides over a ball about its pivot.
const aimProperty = "aim"

// The radius of that ball on the screen, at scale 1. A spot's must clear its other handles.
const (
	spotBall = 2 * armLength
	sunBall  = 64
)

// A sun has no place, so its dial floats before the eye. Under the middle of the picture, a level
// camera sees it from above.
const (
	dialDown  = 0.75 // as a share of the picture's height
	dialDepth = 10   // metres; any depth looks the same
)

// aimHandle returns the handle that lies ahead of a spot, or toward a sun from the middle of its dial.
func aimHandle(v *viewport, l *world.Light) handle {
	h := handle{light: l, pivot: l.At, property: aimProperty, axis: l.Aim(), color: ui.ColorText}
	_, _, depth := v.lens.Project(l.At)
	length := v.metresAt(depth, spotBall)
	if l.Sun {
		ray := v.lens.Ray(float64(v.lens.Width)/2, dialDown*float64(v.lens.Height))
		h.pivot = v.lens.Eye.Add(ray.Scale(dialDepth))
		h.axis = h.axis.Scale(-1)
		h.color = ui.ColorWarning
		length = v.metresAt(dialDepth, sunBall)
	}
	h.at = h.pivot.Add(h.axis.Scale(length))
	return h
}

// turn begins a drag of an aim handle, and returns what follows the pointer.
func (h *handle) turn(v *viewport, try propertyChange) (follow func()) {
	start := h.light
	lens := v.lens // the dial moves with the camera, so the drag keeps to this one
	centre := h.pivot.Sub(lens.Eye)
	radius := h.at.Sub(h.pivot).Len()
	farSide := h.axis.Dot(h.at.Sub(lens.Eye)) > 0
	handleX, handleY, _ := lens.Project(h.at)
	startX, startY := v.pointer()
	return func() {
		x, y := v.pointer()
		ray := lens.Ray(handleX+x-startX, handleY+y-startY).Unit()
		aim := onBall(centre, radius, ray, farSide)
		if start.Sun {
			aim = aim.Scale(-1)
		}
		yaw, pitch := anglesOf(aim)
		try("yaw", start.Yaw, yaw-start.Yaw)
		try("pitch", start.Pitch, pitch-start.Pitch)
	}
}

// onBall returns the direction from a ball's centre to where a unit ray from the origin meets its near
// or far side. A ray that passes the rim goes on round the other side, so one drag reaches every direction.
func onBall(centre world.Vec3, radius float64, ray world.Vec3, farSide bool) world.Vec3 {
	aside := ray.Scale(centre.Dot(ray)).Sub(centre).Scale(1 / radius)
	if out := aside.Len(); out > 1 {
		aside = aside.Scale(max(2-out, 0) / out)
		farSide = !farSide
	}
	along := math.Sqrt(max(1-aside.Dot(aside), 0))
	if !farSide {
		along = -along
	}
	return aside.Add(ray.Scale(along))
}

// anglesOf returns the yaw, from 0 to 360, and the pitch of a direction, to a tenth of a degree.
func anglesOf(d world.Vec3) (yaw, pitch float64) {
	degrees := func(radians float64) float64 { return math.Round(radians*1800/math.Pi) / 10 }
	return math.Mod(degrees(math.Atan2(d.X, d.Y))+360, 360), degrees(math.Atan2(d.H, d.XY().Len()))
}

// drawCone draws a spot's cone, out to its radius.
func drawCone(v *viewport, l *world.Light, color imgui.Vec4) {
	const ribs = 8
	axes := world.Camera{Yaw: l.Yaw, Pitch: l.Pitch}.Lens(1, 1)
	sin, cos := math.Sincos(world.Radians(l.Cone / 2))
	centre := l.At.Add(axes.Forward.Scale(cos * l.Radius))
	right, up := axes.Right.Scale(sin*l.Radius), axes.Up.Scale(sin*l.Radius)
	v.circle(centre, right, up, color)
	for i := range ribs {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / ribs)
		v.line(l.At, centre.Add(right.Scale(cos)).Add(up.Scale(sin)), color, 1)
	}
}

// drawSunDial draws the horizon with its north, and the sun's height over it.
func drawSunDial(v *viewport, h *handle) {
	radius := h.at.Sub(h.pivot).Len()
	east, north := world.Vec3{X: radius}, world.Vec3{Y: radius}
	if centre, inFront := v.toScreen(h.pivot); inFront {
		v.list.AddCircleFilled(centre, ui.Px(sunBall+6), ui.Packed(ui.Faded(ui.ColorVoid, 0.45)))
		v.list.AddCircleFilled(centre, ui.Px(3), ui.Packed(h.color))
	}
	faint := ui.Faded(ui.ColorText, 0.6)
	v.circle(h.pivot, east, north, faint)
	v.line(h.pivot, h.pivot.Add(north), faint, 1)
	if at, inFront := v.toScreen(h.pivot.Add(north.Scale(1.3))); inFront {
		v.list.AddTextVec2(at.Sub(imgui.CalcTextSize("N").Div(2)), ui.Packed(ui.ColorText), "N")
	}
	foot := h.at.XY().At(h.pivot.H)
	v.line(h.pivot, foot, ui.Faded(h.color, 0.6), 1)
	v.line(foot, h.at, ui.Faded(h.color, 0.6), 1)
}
