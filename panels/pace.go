//go:build cgo

package panels

import (
	"time"
)

const (
	// ImGui needs a few frames to answer an event and to size new windows.
	settleFrames = 3
	// After an event the window goes on drawing slowly for this long, so that tooltips come up.
	awakeTime = 700 * time.Millisecond
	slowFrame = 80 * time.Millisecond
	// While the picture stays as it is, the scene's clock and script still run at this pace.
	idleTick = 16 * time.Millisecond
	// With the clock held, only an event can change anything.
	longestWait = 500 * time.Millisecond
)

// A pacer decides when the window draws, and holds the work that waits for the end of a frame.
type pacer struct {
	pendingFrames int       // to draw at once
	awakeUntil    time.Time // see keepAwake
	ticked, drawn time.Time // when the scene last moved on, and the window last drew
	queue         []func()  // see later

	title    string // the window's, as last set
	logged   int    // the number of the log's last line
	frames   int    // of the window, so far
	pictures int    // of the scene, so far
	moving   bool   // the last tick made a picture
	hidden   bool   // the window is minimised or hidden, and the scene waits for it
}

// redraw has the window draw again at once.
func (p *pacer) redraw() { p.pendingFrames = settleFrames }

// redrawOnce is redraw for what needs no further frames to settle.
func (p *pacer) redrawOnce() { p.pendingFrames = max(p.pendingFrames, 1) }

// keepAwake has the window draw a few times a second for a moment, though nothing happens.
func (p *pacer) keepAwake() { p.awakeUntil = time.Now().Add(awakeTime) }

// later runs work between this frame of the window and the next.
func (p *pacer) later(work func()) { p.queue = append(p.queue, work) }

func (p *pacer) runQueue() {
	queue := p.queue
	p.queue = nil
	for _, work := range queue {
		work()
		p.redraw()
	}
}

// eventTimeout returns how long to wait for an event. With the clock held, only an event can change the scene.
// A picture that is being drawn in the background ends the wait when it is ready.
func (p *pacer) eventTimeout(clockHeld, drawing bool) time.Duration {
	switch {
	case p.pendingFrames > 0 || len(p.queue) > 0 || p.moving && !drawing:
		return 0
	case clockHeld && time.Now().After(p.awakeUntil):
		return longestWait
	}
	return idleTick
}

// frameDue reports whether the window is to draw now.
func (p *pacer) frameDue() bool {
	slowFrameDue := time.Now().Before(p.awakeUntil) && time.Since(p.drawn) >= slowFrame
	return p.pendingFrames > 0 || p.hidden || slowFrameDue
}

// shownLately reports whether a panel that was drawn in some frame of the window is still up.
func (p *pacer) shownLately(drawnIn int) bool { return p.frames-drawnIn <= 1 }
