//go:build cgo

package panels

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// The statusBar shows the message or the value under the pointer, and some facts of the last picture.
type statusBar struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	viewport *viewport
	dock     *ui.Dock
}

func (b *statusBar) draw() {
	const flags = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsMenuBar
	ui.SetScope("status")
	screen := imgui.MainViewport()
	visible := imgui.InternalBeginViewportSideBar("##status", screen, imgui.DirDown, imgui.FrameHeight(), flags)
	if visible && imgui.BeginMenuBar() {
		start := imgui.CursorPosX()
		room := b.drawFacts() - start
		color, text := b.message()
		imgui.SetCursorPosX(start)
		backend.TextColored(color, ui.Elide(text, room))
		ui.Describe("message", text)
		imgui.EndMenuBar()
	}
	imgui.End()
}

func (b *statusBar) message() (imgui.Vec4, string) {
	switch {
	case time.Now().Before(b.status.until):
		if !b.lab.Viewer.Busy() {
			b.pace.keepAwake() // to take the message away in time
		}
		return b.status.color, b.status.text
	case b.viewport.reading != "":
		return ui.ColorText, b.viewport.reading
	}
	return ui.ColorDim, "W A S D move, the right button looks, F1 lists the keys."
}

// drawFacts fills the bar from the right while there is room, and returns where it stopped.
func (b *statusBar) drawFacts() (x float32) {
	c := b.lab.Camera()
	gap := ui.Px(20)
	problems, color := problemSummary(b.lab.Problems())
	x = imgui.WindowWidth() - ui.Px(10)
	frameTime := fmt.Sprintf("%.1f ms", b.lab.Counters().FrameMS)
	aboutTime := "frame_ms of the last picture, on " + b.options.Lab.Device.Name() + "."
	camera := fmt.Sprintf("x %.2f  y %.2f  h %.2f  yaw %.0f°  pitch %.0f°", c.X, c.Y, c.H, c.Yaw, c.Pitch)
	size, sizeColor := fmt.Sprintf("%d × %d", b.lab.Width, b.lab.Height), ui.ColorDim
	if shown := b.lab.Viewer.Shown(); shown.Draft {
		size, sizeColor = fmt.Sprintf("%d × %d while moving", shown.Size.X, shown.Size.Y), ui.ColorWarning
	}
	for _, fact := range []struct {
		name, text, about string
		color             imgui.Vec4
		panel             string // that a click brings up
	}{
		{"problems", problems, "Faults in the scene's files and script.", color, "Problems"},
		{"time", frameTime, aboutTime, ui.ColorText, "Counters"},
		{"size", size, "The picture's size in pixels.", sizeColor, ""},
		{"camera", camera, "The camera, in metres and degrees.", ui.ColorDim, ""},
	} {
		// Widths go in steps, so that changing digits do not shake the rest.
		width := float32(int(ui.TextWidth(fact.text)/gap)+1) * gap
		if x-width < imgui.WindowWidth()*0.45 {
			break
		}
		imgui.SetCursorPosX(x - ui.TextWidth(fact.text))
		backend.TextColored(fact.color, fact.text)
		ui.Describe(fact.name, fact.about)
		if fact.panel != "" && imgui.IsItemClicked() {
			b.dock.Show(fact.panel)
		}
		x -= width + gap/2
	}
	return x
}
