// Package hotreload turns file events into settled sets of changed paths. It
// knows no format and reads no content.
//
//	w := hotreload.New(wakeTheMainLoop)
//	defer w.Close()
//	w.Follow(filesThatTheSceneRead)
//	change := w.Take() // between two frames
//
// A path may be reported although its content is the same, so compare before
// rebuilding. Events make it quick; a look at every file each second catches
// what sends none, such as a write through a hard link or from another machine.
package hotreload

import (
	"slices"
	"sync"
)

// A Change is what has settled.
type Change struct {
	Paths   []string // as given to Follow, sorted
	Notices []string // for the user: trouble with watching, and its end
}

// A Watcher follows a set of files. Any goroutine may call its methods, and
// after Close they do nothing.
type Watcher struct {
	calls   chan func(*tracker)
	ready   chan struct{}
	closing chan struct{}
	stop    func()
	stopped chan struct{}

	mu      sync.Mutex
	settled Change
}

// New starts a watcher. Where the system cannot watch, it gives a notice and
// polls. Unless wake is nil, another goroutine calls it when Take has something.
func New(wake func()) *Watcher { return start(wake, openSystem, usualPace) }

func start(wake func(), open opener, p pace) *Watcher {
	w := &Watcher{
		calls:   make(chan func(*tracker)),
		ready:   make(chan struct{}, 1),
		closing: make(chan struct{}),
		stopped: make(chan struct{}),
	}
	w.stop = sync.OnceFunc(func() { close(w.closing) })
	go func() {
		defer close(w.stopped)
		defer close(w.ready)
		newTracker(open, p, w.publish).run(w.calls, w.closing)
	}()
	// On its own goroutine, wake may block or call the watcher.
	go func() {
		for range w.ready {
			if wake != nil {
				wake()
			}
		}
	}()
	return w
}

// Follow replaces the set of files. They need not exist, nor their folders.
// Each new path is reported once, since it may have changed after the caller read it.
func (w *Watcher) Follow(paths []string) {
	places := make(map[string]string, len(paths))
	for _, path := range paths {
		places[path] = absolute(path)
	}
	w.send(func(t *tracker) { t.follow(places) })
}

// Take returns at once what has settled since the last Take or Flush.
func (w *Watcher) Take() Change {
	w.mu.Lock()
	defer w.mu.Unlock()
	c := w.settled
	w.settled = Change{}
	return c
}

// Flush is Take, after all that was written before the call has settled. With
// nothing written it does not wait; after two seconds it takes files as they are.
func (w *Watcher) Flush() Change {
	done := make(chan struct{})
	w.send(func(t *tracker) { t.flush(done) })
	select {
	case <-done:
	case <-w.stopped:
	}
	return w.Take()
}

// Watches returns the number of folders that the system watches for w.
func (w *Watcher) Watches() int {
	count := make(chan int, 1)
	if !w.send(func(t *tracker) { count <- len(t.folders.watched) }) {
		return 0
	}
	return <-count
}

// Close ends all watches. It does not wait for a call of wake that is under way.
func (w *Watcher) Close() {
	w.stop()
	<-w.stopped
}

func (w *Watcher) send(call func(*tracker)) bool {
	select {
	case w.calls <- call:
		return true
	case <-w.stopped:
		return false
	}
}

func (w *Watcher) publish(c Change) {
	if len(c.Paths)+len(c.Notices) == 0 {
		return
	}
	w.mu.Lock()
	s := &w.settled
	s.Paths = append(s.Paths, c.Paths...)
	slices.Sort(s.Paths)
	s.Paths = slices.Compact(s.Paths)
	for _, notice := range c.Notices {
		s.Notices = append(slices.DeleteFunc(s.Notices, func(old string) bool { return old == notice }), notice)
	}
	w.mu.Unlock()
	signal(w.ready)
}

// signal fills a channel of one place, unless it is full.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
