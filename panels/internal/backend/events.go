//go:build cgo

package backend

import (
	"math"
	"sync"
	"time"

	"github.com/Zyko0/go-sdl3/sdl"
)

// skippedFrameWait stands in for the display's pace while nothing is shown.
const skippedFrameWait = 50 * time.Millisecond

// Poll waits up to wait for an event, then passes all pending ones to see, which may be
// nil, and to ImGui. An event and its strings are valid only during the
// call. Poll reports whether there were any.
func (w *Window) Poll(wait time.Duration, see func(*sdl.Event)) bool {
	if w.skipped {
		wait = max(wait, skippedFrameWait)
	}
	var event sdl.Event
	if !sdl.WaitEventTimeout(&event, int32(min(max(wait.Milliseconds(), 0), math.MaxInt32))) {
		return false
	}
	for more := true; more; more = sdl.PollEvent(&event) {
		if see != nil {
			see(&event)
		}
		w.feed(&event)
	}
	return true
}

func (w *Window) feed(event *sdl.Event) {
	switch event.Type {
	case sdl.EVENT_QUIT, sdl.EVENT_WINDOW_CLOSE_REQUESTED:
		w.closing = true
	case sdl.EVENT_WINDOW_FOCUS_GAINED:
		w.io.AddFocusEvent(true)
	case sdl.EVENT_WINDOW_FOCUS_LOST:
		w.SetRelativeMouse(false)
		w.io.AddFocusEvent(false)
	case sdl.EVENT_KEY_DOWN, sdl.EVENT_KEY_UP:
		w.feedKey(event.KeyboardEvent())
	case sdl.EVENT_TEXT_INPUT:
		w.io.AddInputCharactersUTF8(Printable(event.TextInputEvent().Text))
	default:
		w.feedMouse(event)
	}
}

// wakeable says whether there is a window: without one, SDL itself may be gone.
var wakeable struct {
	sync.Mutex
	now bool
}

func setWakeable(now bool) {
	wakeable.Lock()
	defer wakeable.Unlock()
	wakeable.now = now
}

// Wake ends the wait of Poll. Any goroutine may call it, at any time.
func Wake() {
	wakeable.Lock()
	defer wakeable.Unlock()
	if wakeable.now {
		_ = sdl.PushEvent(&sdl.Event{Type: sdl.EVENT_USER}) // a full queue wakes it too
	}
}
