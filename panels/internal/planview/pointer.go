//go:build cgo

package planview

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/costmap"
	"re2dlab/lab"
	"re2dlab/panels/internal/planview/layout"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// zoomStep is the zoom of one notch of the wheel.
const zoomStep = 1.25

// A press lasts from a button going down on the plan until it comes up.
type press struct {
	held, moved bool
	button      imgui.MouseButton
	on          layout.Target
	camera      world.Camera // as it was
	double      bool
}

func (p *Panel) pointer() layout.Point {
	return layout.Point(imgui.MousePos().Sub(p.origin).Div(ui.Px(1)))
}

// sketchTakes lets the sketch follow the left button, and reports whether it has that.
func (p *Panel) sketchTakes(hover *layout.Target) bool {
	s := &p.sketch
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		s.cancel()
	}
	at := p.builder.View.ToWorld(p.pointer())
	onCamera := hover != nil && hover.Kind <= layout.OnKnob && s.tool == moveTool
	switch {
	case s.held != nil && imgui.IsMousePosValid():
		s.follow(at, imgui.IsMouseDown(imgui.MouseButtonLeft))
		return true
	case s.on && hover != nil && !onCamera && imgui.IsMouseClickedBool(imgui.MouseButtonLeft):
		return s.press(at, p.builder.Node(*hover))
	}
	return s.held != nil
}

// followPointer runs right after the map's widget.
func (p *Panel) followPointer(m *layout.Marks) {
	at := p.pointer()
	g := &p.press
	hovered := imgui.IsItemHovered()
	wheel := imgui.CurrentIO().MouseWheel()
	if hovered && wheel != 0 {
		p.builder.View.Zoom(math.Pow(zoomStep, float64(wheel)), at)
		p.fitted = false
	}
	if hovered && !g.moved {
		m.Hover = new(p.builder.TargetAt(at, m))
		if m.Hover.Kind <= layout.OnKnob {
			imgui.SetMouseCursor(imgui.MouseCursorHand)
		}
		if !g.held && at != p.clicked && !p.sketch.on {
			ui.Describe("map", p.builder.Describe(*m.Hover, m))
		}
	}
	if p.sketchTakes(m.Hover) {
		return
	}
	buttons := [...]imgui.MouseButton{imgui.MouseButtonLeft, imgui.MouseButtonMiddle, imgui.MouseButtonRight}
	for _, button := range buttons {
		if m.Hover != nil && imgui.IsMouseClickedBool(button) {
			*g = press{
				held:   true,
				button: button,
				on:     *m.Hover,
				camera: p.lab().Present().Camera,
				double: imgui.IsMouseDoubleClicked(button),
			}
		}
	}
	switch {
	case !g.held:
	case imgui.IsKeyPressedBool(imgui.KeyEscape):
		if g.moved && g.steers() {
			p.lab().SetCamera(g.camera)
		}
		*g = press{}
	case !imgui.IsItemActive():
		if !g.moved && g.button == imgui.MouseButtonLeft && m.Hover != nil {
			p.clicked = at
			p.clickOn(*m.Hover, m)
		}
		*g = press{}
	case imgui.IsMousePosValid():
		g.moved = g.moved || imgui.IsMouseDragging(g.button) || g.button == imgui.MouseButtonRight
		if g.moved {
			p.dragTo(at)
		}
	}
}

// steers reports whether the press moves or turns the camera. Any other pans.
func (g *press) steers() bool {
	return g.button == imgui.MouseButtonRight || g.button == imgui.MouseButtonLeft && g.on.Kind <= layout.OnKnob
}

func (p *Panel) dragTo(at layout.Point) {
	g := &p.press
	c := p.lab().Present().Camera
	eye := world.Vec3{X: c.X, Y: c.Y, H: c.H}
	to := p.builder.View.ToWorld(at)
	toward := to.Sub(eye.XY())
	switch {
	case !g.steers():
		p.builder.View.Pin(g.on.At, at)
		p.fitted = false
	case g.button == imgui.MouseButtonLeft && g.on.Kind == layout.OnCamera:
		p.moveCameraTo(to.Add(world.Vec2{X: g.camera.X, Y: g.camera.Y}.Sub(g.on.At)))
	default:
		standAt(p.lab(), eye, math.Mod(math.Atan2(toward.X, toward.Y)*180/math.Pi+360, 360), c.Pitch)
	}
}

// moveCameraTo keeps the camera's height above the floor, which is that of the storey shown if it has one there.
func (p *Panel) moveCameraTo(to world.Vec2) {
	f := p.lab().Present()
	limit := float64(world.MaxCoordinate)
	to = world.Vec2{X: min(max(to.X, -limit), limit), Y: min(max(to.Y, -limit), limit)}
	eye := world.Vec3{X: f.Camera.X, Y: f.Camera.Y, H: f.Camera.H}
	standAt(p.lab(), p.builder.Plan.MoveEye(f.State, eye, to, p.builder.Storey), f.Camera.Yaw, f.Camera.Pitch)
}

func (p *Panel) clickOn(t layout.Target, m *layout.Marks) {
	switch {
	case t.Kind <= layout.OnKnob:
	case t.Kind == layout.OnProblem:
		p.dock.Show("Problems")
	case t.Kind == layout.OnSpot:
		StandOn(p.lab(), &m.Heat.Spots[t.Index], m.Heat.Counter)
	case p.press.double && t.Kind != layout.OnSun:
		p.moveCameraTo(t.At)
	default:
		p.lab().Inspector.Selection = p.builder.Selection(t)
	}
}

// StandOn puts the camera where a cost map has found its count.
func StandOn(l *lab.Lab, spot *costmap.Spot, counter int) {
	standAt(l, spot.Eye, spot.Yaw[counter], 0)
}

// standAt moves the camera on the user's behalf, in the live scene.
func standAt(l *lab.Lab, eye world.Vec3, yaw, pitch float64) {
	l.Viewer.Resume()
	l.SetCamera(world.Camera{X: eye.X, Y: eye.Y, H: eye.H, Yaw: yaw, Pitch: pitch, FOV: l.Camera().FOV})
}
