//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/display"
	"re2dlab/panels/internal/ui"
)

// A player is a workbench with no panels and no commands: the scene fills the window and gets all keys.
type player struct {
	*viewport
	asked windowRequest // as last followed
}

// A windowRequest is what of a scene the window shows beside its picture.
type windowRequest struct {
	display.Window
	problems int
}

func newPlayer(v *viewport) *player {
	toggle := func() { v.lab.Window.Fullscreen = !v.lab.Window.Fullscreen }
	v.commands.Add("View", 0, ui.Command{Name: "Full screen", Key: "F11", Run: toggle})
	v.area.Max = imgui.NewVec2(float32(v.lab.Width), float32(v.lab.Height))
	return &player{viewport: v}
}

// followScene does to the window what the script has asked for.
func (p *player) followScene() {
	if want := p.lab.Window.Fullscreen; want != p.asked.Fullscreen {
		p.window.SetFullscreen(want)
	}
	if asks := (windowRequest{p.lab.Window, len(p.lab.Problems())}); asks != p.asked {
		p.asked = asks
		p.pace.redraw()
	}
}

func (p *player) draw() {
	size := imgui.CurrentIO().DisplaySize()
	if size != p.size() {
		p.pace.redraw()
	}
	p.area = imgui.Rect{Max: size}
	p.list = imgui.BackgroundDrawList()
	p.badges = 0
	p.shown = true
	p.hovered = imgui.IsMousePosValid()
	p.place()
	if p.hovered {
		p.lab.Input.X, p.lab.Input.Y = p.pointer()
	}
	if p.lab.Window.HideCursor {
		imgui.SetMouseCursor(imgui.MouseCursorNone)
	}
	if !p.drawPicture() {
		return
	}
	// Whoever has started the program with a click sees no standard error.
	for _, problem := range p.lab.Problems() {
		if !problem.Warning {
			p.badge(ui.ColorError, problem.String())
			break
		}
	}
}
