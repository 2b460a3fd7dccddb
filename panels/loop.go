//go:build cgo

package panels

import (
	"cmp"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
)

const (
	// ImGui needs a few frames to answer an event and to size new windows.
	settleFrames = 3
	// After an event the window goes on drawing slowly for this long, so that tooltips come up.
	lingering = 700 * time.Millisecond
	slowFrame = 80 * time.Millisecond
	// While the picture stays as it is, the scene's clock and script still run at this pace.
	idleTick = 16 * time.Millisecond

	longestDT = 0.1 // seconds
)

// pace decides when the window draws.
type pace struct {
	owed          int // frames to draw at once
	awakeUntil    time.Time
	ticked, drawn time.Time
	title         string
	logged        int // the number of the log's last line
	frames        int // of the window, so far
}

// redraw has the window draw again at once.
func (b *workbench) redraw() { b.pace.owed = settleFrames }

// keepAwake has the window draw a few times a second for a moment, though nothing happens.
func (b *workbench) keepAwake() { b.pace.awakeUntil = time.Now().Add(lingering) }

// turn is one round of the main loop: events, queued work, the scene, the window.
func (b *workbench) turn() {
	p, wait := &b.pace, idleTick
	if p.owed > 0 || len(b.queue) > 0 {
		wait = 0
	}
	if b.window.Poll(wait, b.route) {
		b.redraw()
		b.keepAwake()
	}
	b.runQueue()
	b.viewport.sizePicture()
	if b.tick() {
		p.owed = max(p.owed, 1)
	}
	b.noticeChanges()
	if p.owed == 0 && (time.Now().After(p.awakeUntil) || time.Since(p.drawn) < slowFrame) {
		return
	}
	p.owed, p.drawn = max(p.owed-1, 0), time.Now()
	shown, err := b.window.Frame(b.build)
	if shown {
		p.frames++
	}
	if shown && imgui.CurrentContext().CData.InputEventsQueue.Size > 0 {
		b.redraw() // ImGui takes a burst of events a few at a time
	}
	if err != nil {
		b.quit, b.failure = true, err
	}
}

func (b *workbench) runQueue() {
	if len(b.jobs) > 0 {
		b.later(<-b.jobs)
	}
	queue := b.queue
	b.queue = nil
	for _, work := range queue {
		work()
		b.redraw()
	}
}

// tick moves the scene on, and reports whether there is a new picture.
func (b *workbench) tick() (drew bool) {
	now := time.Now()
	dt := cmp.Or(b.options.FixedDT, min(now.Sub(b.pace.ticked).Seconds(), longestDT))
	b.pace.ticked = now
	var err error
	if b.options.Requests == nil {
		drew, err = true, b.lab.Step(dt)
	} else if b.pace.owed > 0 {
		err = b.lab.Draw()
	}
	b.viewport.failure = err
	return drew
}

// noticeChanges follows what a script or a reload may change without changing the picture.
func (b *workbench) noticeChanges() {
	if title := b.title(); title != b.pace.title {
		b.pace.title = title
		b.window.SetTitle(title)
	}
	if log := b.lab.Log(); len(log) > 0 && log[len(log)-1].Number != b.pace.logged {
		b.pace.logged = log[len(log)-1].Number
		b.redraw()
	}
}
