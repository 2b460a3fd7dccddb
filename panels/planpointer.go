//go:build cgo

package panels

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/debugviews/costmap"
	"re2dlab/panels/internal/plan"
	"re2dlab/world"
)

// planZoomStep is the zoom of one notch of the wheel.
const planZoomStep = 1.25

// A planPress lasts from a button going down on the plan until it comes up.
type planPress struct {
	held, moved bool
	button      imgui.MouseButton
	on          plan.Target
	camera      world.Camera // as it was
	double      bool
}

// followPointer runs right after the map's widget.
func (p *planPanel) followPointer(m *plan.Marks) {
	at, g, hovered := plan.Point(imgui.MousePos().Sub(p.origin).Div(p.px(1))), &p.press, imgui.IsItemHovered()
	if wheel := imgui.CurrentIO().MouseWheel(); hovered && wheel != 0 {
		p.board.View.Zoom(math.Pow(planZoomStep, float64(wheel)), at)
		p.fitted = false
	}
	if hovered && !g.moved {
		m.Hover = new(p.board.TargetAt(at, m))
		if m.Hover.Kind <= plan.OnKnob {
			imgui.SetMouseCursor(imgui.MouseCursorHand)
		}
		if !g.held && at != p.clicked {
			p.describe("map", p.board.Describe(*m.Hover, m))
		}
	}
	for _, button := range [...]imgui.MouseButton{imgui.MouseButtonLeft, imgui.MouseButtonMiddle, imgui.MouseButtonRight} {
		if m.Hover != nil && imgui.IsMouseClickedBool(button) {
			*g = planPress{held: true, button: button, on: *m.Hover, camera: p.lab.Present().Camera, double: imgui.IsMouseDoubleClicked(button)}
		}
	}
	switch {
	case !g.held:
	case imgui.IsKeyPressedBool(imgui.KeyEscape):
		if g.moved && g.steers() {
			p.lab.SetCamera(g.camera)
		}
		*g = planPress{}
	case !imgui.IsItemActive():
		if !g.moved && g.button == imgui.MouseButtonLeft && m.Hover != nil {
			p.clicked = at
			p.clickOn(*m.Hover, m)
		}
		*g = planPress{}
	case imgui.IsMousePosValid():
		if g.moved = g.moved || imgui.IsMouseDragging(g.button) || g.button == imgui.MouseButtonRight; g.moved {
			p.dragTo(at)
		}
	}
}

// steers reports whether the press moves or turns the camera. Any other pans.
func (g *planPress) steers() bool {
	return g.button == imgui.MouseButtonRight || g.button == imgui.MouseButtonLeft && g.on.Kind <= plan.OnKnob
}

func (p *planPanel) dragTo(at plan.Point) {
	g, c := &p.press, p.lab.Present().Camera
	eye, to := world.Vec3{X: c.X, Y: c.Y, H: c.H}, p.board.View.ToWorld(at)
	switch toward := to.Sub(eye.XY()); {
	case !g.steers():
		p.board.View.Pin(g.on.At, at)
		p.fitted = false
	case g.button == imgui.MouseButtonLeft && g.on.Kind == plan.OnCamera:
		p.carryTo(to.Add(world.Vec2{X: g.camera.X, Y: g.camera.Y}.Sub(g.on.At)))
	default:
		standAt(p.lab, eye, math.Mod(math.Atan2(toward.X, toward.Y)*180/math.Pi+360, 360), c.Pitch)
	}
}

// carryTo keeps the camera's height above the floor, which is that of the storey shown if it has one there.
func (p *planPanel) carryTo(to world.Vec2) {
	f, limit := p.lab.Present(), float64(world.MaxCoordinate)
	to = world.Vec2{X: min(max(to.X, -limit), limit), Y: min(max(to.Y, -limit), limit)}
	eye := world.Vec3{X: f.Camera.X, Y: f.Camera.Y, H: f.Camera.H}
	standAt(p.lab, p.board.Plan.Carry(f.State, eye, to, p.board.Storey), f.Camera.Yaw, f.Camera.Pitch)
}

func (p *planPanel) clickOn(t plan.Target, m *plan.Marks) {
	switch {
	case t.Kind <= plan.OnKnob:
	case t.Kind == plan.OnFault:
		p.showPanel("Problems")
	case t.Kind == plan.OnSpot:
		p.standOn(&m.Heat.Spots[t.Index], m.Heat.Counter)
	case p.press.double:
		p.carryTo(t.At)
	default:
		p.lab.Selection = p.board.Selection(t)
	}
}

// standOn puts the camera where a cost map has found its count.
func (b *workbench) standOn(spot *costmap.Spot, counter int) {
	standAt(b.lab, spot.Eye, spot.Yaw[counter], 0)
}
