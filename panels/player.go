//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
)

// A player is a workbench with no panels and no commands: the scene fills the window and gets all keys.
type player struct {
	*viewport
	asked asking // as last followed
}

// asking is what of a scene the window shows beside its picture.
type asking struct {
	lab.Window
	problems int
}

// playerWindow is the scene's own size, and keeps no layout.
func playerWindow(b *workbench) backend.Options {
	return backend.Options{Title: b.title(), Style: theme, Width: b.lab.Width, Height: b.lab.Height}
}

func newPlayer(b *workbench) *player {
	b.commands = nil
	b.addCommands("View", 0, command{name: "Full screen", key: "F11", run: func() { b.lab.Window.Fullscreen = !b.lab.Window.Fullscreen }})
	b.viewport.area.Max = imgui.NewVec2(float32(b.lab.Width), float32(b.lab.Height))
	return &player{viewport: b.viewport}
}

// followScene does to the window what the script has asked for.
func (p *player) followScene() {
	if want := p.lab.Window.Fullscreen; want != p.asked.Fullscreen {
		p.window.SetFullscreen(want)
	}
	if asks := (asking{p.lab.Window, len(p.lab.Problems())}); asks != p.asked {
		p.asked = asks
		p.redraw()
	}
}

func (p *player) draw() {
	size := imgui.CurrentIO().DisplaySize()
	if size != p.size() {
		p.redraw()
	}
	p.area, p.list, p.badges = imgui.Rect{Max: size}, imgui.BackgroundDrawList(), 0
	p.shown, p.hovered = true, imgui.IsMousePosValid()
	if p.place(); p.hovered {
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
			p.badge(colorError, problem.String())
			break
		}
	}
}
