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
	// With the clock held, only an event can change anything.
	sleep = 500 * time.Millisecond
)

// pace decides when the window draws.
type pace struct {
	owed          int // frames to draw at once
	awakeUntil    time.Time
	ticked, drawn time.Time
	title         string
	logged        int  // the number of the log's last line
	frames        int  // of the window, so far
	pictures      int  // of the scene, so far
	moving        bool // the last tick made one
	unseen        bool // the window is minimised or hidden, and the scene waits for it
}

// redraw has the window draw again at once.
func (b *workbench) redraw() { b.pace.owed = settleFrames }

// keepAwake has the window draw a few times a second for a moment, though nothing happens.
func (b *workbench) keepAwake() { b.pace.awakeUntil = time.Now().Add(lingering) }

// turn is one round of the main loop: events, queued work, the scene, the window.
func (b *workbench) turn() {
	p, wait := &b.pace, b.patience()
	b.window.Poll(wait, b.route)
	if wait > idleTick {
		p.ticked = time.Now().Add(-idleTick) // the key that ends a sleep was not down during it
	}
	b.runQueue()
	if !p.unseen {
		b.tick()
	}
	b.noticeChanges()
	if p.owed > 0 || p.unseen || time.Now().Before(p.awakeUntil) && time.Since(p.drawn) >= slowFrame {
		b.frame()
	}
}

// patience is how long to wait for an event.
func (b *workbench) patience() time.Duration {
	switch held := b.lab.Paused && b.lab.Input.Idle() || b.driven(); {
	case b.pace.owed > 0 || len(b.queue) > 0 || b.pace.moving:
		return 0
	case held && time.Now().After(b.pace.awakeUntil):
		return sleep
	}
	return idleTick
}

func (b *workbench) frame() {
	p := &b.pace
	p.owed, p.drawn = max(p.owed-1, 0), time.Now()
	shown, err := b.window.Frame(b.build)
	if err != nil {
		b.quit, b.failure = true, err
	}
	if p.unseen = !shown; shown {
		p.frames++
	}
	if shown && imgui.CurrentContext().CData.InputEventsQueue.Size > 0 {
		b.redraw() // ImGui takes a burst of events a few at a time
	}
}

// driven reports whether requests, and not the clock, move the scene on.
func (b *workbench) driven() bool { return b.options.Requests != nil }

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

// tick moves the scene on, and has the window show a new picture.
func (b *workbench) tick() {
	p, now := &b.pace, time.Now()
	dt := cmp.Or(b.options.FixedDT, now.Sub(p.ticked).Seconds())
	p.ticked = now
	b.viewport.sizePicture()
	var err error
	if b.driven() {
		p.moving, err = b.followRequests()
	} else {
		p.moving, err = b.lab.Tick(dt)
	}
	if p.moving {
		b.viewport.failure, p.owed = err, max(p.owed, 1)
		p.pictures++
	}
	// An agent first gets the failure as its reply, unless it is the window that has run into it.
	if lost := b.lab.Renderer().Err(); lost != nil && (err != nil || !b.driven()) {
		b.quit, b.failure = true, lost
	}
}

// noticeChanges follows what a script or a reload may change without changing the picture.
func (b *workbench) noticeChanges() {
	if b.player != nil {
		b.player.followScene()
	}
	if title := b.title(); title != b.pace.title {
		b.pace.title = title
		b.window.SetTitle(title)
	}
	if log := b.lab.Log(); len(log) > 0 && log[len(log)-1].Number != b.pace.logged {
		b.pace.logged = log[len(log)-1].Number
		b.redraw()
	}
}
