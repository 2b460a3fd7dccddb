//go:build cgo

package panels

import (
	"cmp"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/ui"
)

// runOnce is one round of the main loop: events, queued work, the scene, the window.
func (b *workbench) runOnce() {
	clockHeld := b.lab.Paused && b.lab.Input.Idle() || b.driven()
	wait := b.pace.eventTimeout(clockHeld, b.lab.Viewer.Busy())
	b.window.Poll(wait, b.input.route)
	if wait > idleTick {
		b.pace.ticked = time.Now().Add(-idleTick) // the key that ends a long wait was not down during it
	}
	if b.agent != nil && len(b.agent.jobs) > 0 {
		b.pace.later(<-b.agent.jobs)
	}
	b.catchUp()
	b.opener.poll()
	if !b.pace.hidden {
		b.tick()
	}
	b.noticeChanges()
	if b.pace.frameDue() {
		b.frame()
	}
}

// catchUp has ImGui take all of its events but the last few, which the next frame takes, and runs the
// work that those ask for. It draws nothing.
func (b *workbench) catchUp() {
	const mostRounds = 400 // so that a stream of events cannot hold the window
	b.pace.runQueue()
	for round := 0; round < mostRounds && b.pace.frames > 0 && b.window.InputBacklog(); round++ {
		b.think()
	}
}

// think makes one frame of the interface without drawing it.
func (b *workbench) think() {
	b.window.Think(b.build)
	b.pace.runQueue()
	b.pace.redraw()
}

// settleInput lets all events so far have their effect, which may decide where the next key goes.
func (b *workbench) settleInput() {
	b.catchUp()
	for round := 0; round < settleFrames && b.pace.frames > 0; round++ {
		b.think()
	}
}

// tick moves the scene on, and has the window show a new picture.
func (b *workbench) tick() {
	p := b.pace
	now := time.Now()
	dt := cmp.Or(b.options.FixedDT, now.Sub(p.ticked).Seconds())
	p.ticked = now
	b.viewport.sizePicture()
	b.viewport.chooseQuality()
	var err error
	if b.driven() {
		p.moving, err = b.agent.followRequests()
	} else {
		p.moving, err = b.lab.Tick(dt)
	}
	if p.moving {
		b.viewport.failure = err
		p.redrawOnce()
		p.pictures++
	}
	// An agent first gets the failure as its reply, unless it is the window that has run into it.
	if lost := b.lab.Viewer.Renderer.Err(); lost != nil && (err != nil || !b.driven()) {
		b.stop(lost)
	}
}

// noticeChanges follows what a script or a reload may change without changing the picture.
func (b *workbench) noticeChanges() {
	if b.player != nil {
		b.player.followScene()
	}
	b.window.ReadText(b.lab.Input.ReadsText)
	if b.window.CloseRequested() {
		b.window.StayOpen()
		b.leave.ask("quit", func() { b.quit = true })
	}
	if title := b.title(); title != b.pace.title {
		b.pace.title = title
		b.window.SetTitle(title)
	}
	if logged := b.lastLogNumber(); logged != 0 && logged != b.pace.logged {
		b.pace.logged = logged
		b.pace.redraw()
	}
}

func (b *workbench) frame() {
	p := b.pace
	p.pendingFrames = max(p.pendingFrames-1, 0)
	p.drawn = time.Now()
	shown, err := b.window.Frame(b.build)
	if err != nil {
		b.stop(err)
	}
	p.hidden = !shown
	if shown {
		p.frames++
	}
	if shown && b.window.InputWaits() {
		b.pace.redraw()
	}
	b.input.unsettled = b.input.unsettled && p.pendingFrames > 0
}

// build makes the ImGui calls of one frame.
func (b *workbench) build() {
	if b.player != nil {
		b.player.draw()
		return
	}
	b.window.SetBackground(ui.ColorPanel)
	ui.BeginFrame()
	b.commands.MenuBar()
	b.statusBar.draw()
	b.dock.Draw()
	b.viewport.endFrame()
	for _, hook := range b.frameHooks {
		hook()
	}
	if imgui.IsKeyPressedBool(imgui.KeyEscape) {
		imgui.InternalClosePopupsExceptModals() // menus, lists and colour pickers
	}
	b.input.followFocus()
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		b.lab.Editor.Commit() // so one drag is one step
	}
}

// capture returns a picture of the whole window, with the scene drawn afresh.
func (b *workbench) capture() (picture *image.RGBA, err error) {
	for range settleFrames {
		b.viewport.sizePicture()
		if err := b.lab.Viewer.Draw(); err != nil {
			return nil, err
		}
		picture, err = b.window.Capture(b.build)
		if err != nil {
			return nil, err
		}
	}
	return picture, nil
}
