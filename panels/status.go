//go:build cgo

package panels

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
)

const noticeTime = 4 * time.Second

// status is the passing message of the status bar.
type status struct {
	text  string
	color imgui.Vec4
	until time.Time
}

// notify says in the status bar, for a moment, that something is done.
func (b *workbench) notify(text string) {
	b.status = status{text, colorGood, time.Now().Add(noticeTime)}
	b.redraw()
}

// report shows an error in the status bar and the log, and returns whether there was none.
func (b *workbench) report(err error) (ok bool) {
	if err != nil {
		b.lab.Logf(lab.Error, "%v", err)
		b.status = status{err.Error(), colorError, time.Now().Add(2 * noticeTime)}
	}
	return err == nil
}

func (b *workbench) statusBar() {
	const flags = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoSavedSettings | imgui.WindowFlagsMenuBar
	b.scope = "status"
	if imgui.InternalBeginViewportSideBar("##status", imgui.MainViewport(), imgui.DirDown, imgui.FrameHeight(), flags) && imgui.BeginMenuBar() {
		start := imgui.CursorPosX()
		room := b.statusFacts() - start
		color, text := b.message()
		imgui.SetCursorPosX(start)
		backend.TextColored(color, elide(text, room))
		b.describe("message", text)
		imgui.EndMenuBar()
	}
	imgui.End()
}

func (b *workbench) message() (imgui.Vec4, string) {
	switch {
	case time.Now().Before(b.status.until):
		b.keepAwake()
		return b.status.color, b.status.text
	case b.viewport.reading != "":
		return colorText, b.viewport.reading
	}
	return colorDim, "W A S D move, the right button looks, F1 lists the keys."
}

// statusFacts fills the bar from the right while there is room, and returns where it stopped.
func (b *workbench) statusFacts() (x float32) {
	c, gap := b.lab.Camera(), b.px(20)
	problems, color := problemSummary(b.lab.Problems())
	x = imgui.WindowWidth() - b.px(10)
	for _, fact := range []struct {
		name, text, about string
		color             imgui.Vec4
		panel             string // that a click brings up
	}{
		{"problems", problems, "Faults in the scene's files and script.", color, "Problems"},
		{"time", fmt.Sprintf("%.1f ms", b.lab.Counters().FrameMS), "frame_ms of the last picture, on " + b.options.Lab.Device.Name() + ".", colorText, "Counters"},
		{"size", fmt.Sprintf("%d × %d", b.lab.Width, b.lab.Height), "The picture's size in pixels.", colorDim, ""},
		{"camera", fmt.Sprintf("x %.2f  y %.2f  h %.2f  yaw %.0f°  pitch %.0f°", c.X, c.Y, c.H, c.Yaw, c.Pitch), "The camera, in metres and degrees.", colorDim, ""},
	} {
		// Widths go in steps, so that changing digits do not shake the rest.
		width := float32(int(textWidth(fact.text)/gap)+1) * gap
		if x-width < imgui.WindowWidth()*0.45 {
			break
		}
		imgui.SetCursorPosX(x - textWidth(fact.text))
		backend.TextColored(fact.color, fact.text)
		if b.describe(fact.name, fact.about); fact.panel != "" && imgui.IsItemClicked() {
			b.showPanel(fact.panel)
		}
		x -= width + gap/2
	}
	return x
}
