package engine

import (
	"sync"
	"sync/atomic"
	"time"
)

// Once time is up, the watchdog looks this often. It is also the shortest wait before that.
const watchInterval = 10 * time.Millisecond

// A watchdog times a call by the processor time of the thread that makes it, so that a busy machine
// or a suspended process costs a script nothing. Its methods are for that thread, to which the
// goroutine must be locked from start to stop.
type watchdog struct {
	// These are called on another goroutine, and never after stop has returned.
	hurry func() // the script has gone on without noticing that time is up; called again and again
	kill  func() // the grace is over too; called once, and is the last

	expired atomic.Bool // since start
	inHost  atomic.Bool // the host is at work for the script, and is not to be taken for a stuck script

	mu      sync.Mutex
	timer   *time.Timer
	thread  thread
	running bool
	paused  bool
	grace   time.Duration
	// These are readings of the thread's clock.
	expireAt time.Duration
	hurryAt  time.Duration
	killAt   time.Duration
}

var processStart = time.Now()

// now reads the thread's clock, or the wall clock on a system that will not tell.
func (w *watchdog) now() time.Duration {
	used, err := w.thread.processorTime()
	if err != nil {
		return time.Since(processStart)
	}
	return used
}

// start allows some time from now on, whatever was allowed before, and after it a grace in which
// to heed the interrupt.
func (w *watchdog) start(allowed, grace time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.thread = thisThread()
	w.running = true
	w.paused = false
	w.grace = grace
	w.expired.Store(false)
	w.expireAt = w.now() + allowed
	if w.timer == nil {
		w.timer = time.AfterFunc(allowed, w.look)
	} else {
		w.timer.Reset(allowed)
	}
}

func (w *watchdog) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = false
	w.timer.Stop()
}

// exempt does work whose time does not count. It may be called while the watchdog is stopped.
func (w *watchdog) exempt(work func()) {
	w.mu.Lock()
	if !w.running || w.paused {
		w.mu.Unlock()
		work()
		return
	}
	w.paused = true
	left := w.expireAt - w.now()
	w.mu.Unlock()

	work()

	w.mu.Lock()
	defer w.mu.Unlock()
	w.paused = false
	w.expireAt = w.now() + left
}

// noticed says that the script is being interrupted, and leaves it a moment to unwind unhurried.
func (w *watchdog) noticed() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hurryAt = w.now() + watchInterval
}

func (w *watchdog) enterHost() { w.inHost.Store(true) }

func (w *watchdog) leaveHost() {
	if w.expired.Load() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.killAt = w.now() + w.grace
	}
	w.inHost.Store(false)
}

// look runs when the time could be up, since a thread's clock is never faster than the wall clock.
func (w *watchdog) look() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running {
		return
	}
	now, wait := w.now(), watchInterval
	switch {
	case w.paused:
	case now < w.expireAt:
		wait = max(wait, w.expireAt-now)
	case !w.expired.Load():
		w.hurryAt = now + watchInterval
		w.killAt = now + w.grace
		w.expired.Store(true)
	case now >= w.killAt && !w.inHost.Load():
		w.running = false
		w.kill()
		return
	case now >= w.hurryAt:
		w.hurry()
	}
	w.timer.Reset(wait)
}
