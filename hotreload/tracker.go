package hotreload

import (
	"slices"
	"strings"
	"time"
)

// A pace holds the waits that decide when a save is over.
type pace struct {
	tick     time.Duration // between looks at files that have not settled
	quiet    time.Duration // without a change; editors often save in several steps
	gap      time.Duration // for a deleted or emptied file to come back
	burst    time.Duration // the longest that files which keep changing hold a report up
	idle     time.Duration // for a writer that keeps its file open and writes nothing
	writing  time.Duration // for a writer that never ends
	flushing time.Duration // the longest that Flush waits
	sweep    time.Duration // between looks at all files
	poll     time.Duration // the same, while a folder has no watch
}

var usualPace = pace{
	tick: 10 * time.Millisecond, quiet: 20 * time.Millisecond,
	gap: 150 * time.Millisecond, burst: 500 * time.Millisecond,
	idle: 2 * time.Second, writing: 10 * time.Second, flushing: 2 * time.Second,
	sweep: time.Second, poll: 100 * time.Millisecond,
}

// A file is one followed path.
type file struct {
	place          string // absolute, with links unresolved
	look           look
	since, changed time.Time // its first and last change since it was reported; zero once settled
	hadContent     bool      // when it was reported
	wasLocked      bool      // then, so that nobody could read it. The end of that sends no event
}

func (f *file) pending() bool { return !f.since.IsZero() }

// needsAnotherReport reports whether a settled file may read otherwise now, though it looks the same.
func (f *file) needsAnotherReport() bool {
	return !f.pending() && (f.look.vague || f.wasLocked && !locked(f.place))
}

type flush struct {
	done     chan struct{}
	deadline time.Time
}

// A tracker decides what has changed and when it has settled. One goroutine owns it.
type tracker struct {
	pace     pace
	publish  func(Change)
	folders  *folders
	files    map[string]*file
	byEntry  map[string][]*file // by each name on the way to them
	rerouted bool               // byEntry is out of date
	pending  int
	changed  time.Time // the last change to any file
	swept    time.Time
	flushes  []flush
}

func newTracker(open opener, p pace, publish func(Change)) *tracker {
	notify := func(notice string) { publish(Change{Notices: []string{notice}}) }
	return &tracker{pace: p, publish: publish, folders: newFolders(open, notify), files: map[string]*file{}}
}

func (t *tracker) run(calls <-chan func(*tracker), closing <-chan struct{}) {
	defer t.folders.close()
	timer := time.NewTimer(t.pace.sweep)
	defer timer.Stop()
	for ticking := false; ; {
		select {
		case <-closing:
			return
		case call := <-calls:
			call(t)
		case <-t.folders.inbox.ready:
			t.readEvents()
		case <-timer.C:
			ticking = false
			t.step(time.Until(t.nextSweep()) <= 0)
		}
		if t.pending == 0 {
			ticking = false
			timer.Reset(time.Until(t.nextSweep()))
		} else if !ticking {
			ticking = true
			timer.Reset(t.pace.tick)
		}
	}
}

func (t *tracker) nextSweep() time.Time {
	if t.folders.lacking {
		return t.swept.Add(t.pace.poll)
	}
	return t.swept.Add(t.pace.sweep)
}

func (t *tracker) follow(places map[string]string) {
	for path, f := range t.files {
		if places[path] != f.place {
			delete(t.files, path)
			t.rerouted = true
		}
	}
	for path, place := range places {
		if t.files[path] == nil {
			t.files[path] = &file{place: place}
			t.touch(t.files[path], time.Now())
		}
	}
	t.step(false)
}

func (t *tracker) flush(done chan struct{}) {
	t.flushes = append(t.flushes, flush{done, time.Now().Add(t.pace.flushing)})
	t.step(true)
}

func (t *tracker) touch(f *file, now time.Time) {
	if !f.pending() {
		f.since = now
		t.pending++
	}
	f.changed, t.changed = now, now
}

// entryKey folds case, as some file systems do. Elsewhere that costs a spare report.
func entryKey(name string) string { return strings.ToLower(name) }

func (t *tracker) readEvents() {
	names, overflowed := t.folders.events()
	now := time.Now()
	for _, name := range names {
		for _, f := range t.byEntry[entryKey(name)] {
			t.touch(f, now)
		}
	}
	if overflowed {
		for _, f := range t.files {
			t.touch(f, now)
		}
	}
}

// step looks at the pending files, or at all, and reports those that have settled.
func (t *tracker) step(all bool) {
	t.readEvents()
	now, s := time.Now(), survey{}
	for _, f := range t.files {
		if !all && !f.pending() {
			continue
		}
		next := s.look(f.place)
		moved := !slices.Equal(next.route, f.look.route)
		if moved || !next.sameFile(f.look) || f.needsAnotherReport() {
			t.touch(f, now)
		}
		f.look, t.rerouted = next, t.rerouted || moved
	}
	if t.rerouted {
		t.index()
	}
	// What happened in a folder before its watch began shows only in another look.
	if t.folders.watch(s) {
		t.changed = now
	}
	if all {
		t.swept = time.Now()
	}
	t.settle(now)
}

func (t *tracker) index() {
	t.byEntry, t.rerouted = map[string][]*file{}, false
	wanted := map[string]bool{}
	for _, f := range t.files {
		for _, e := range f.look.route {
			key := entryKey(e.path)
			t.byEntry[key] = append(t.byEntry[key], f)
			if watchAncestors || !e.passed {
				wanted[e.folder] = true
			}
		}
	}
	t.folders.wanted = wanted
}

// settle reports files together, so that a change to many loads once. Only one
// that is still being written is left for later.
func (t *tracker) settle(now time.Time) {
	force := len(t.flushes) > 0 && now.After(t.flushes[0].deadline)
	calm, overdue := now.Sub(t.changed) >= t.pace.quiet, false
	for _, f := range t.files {
		if f.pending() {
			calm = calm && !t.awaited(f, now)
			overdue = overdue || now.Sub(f.since) >= t.pace.burst
		}
	}
	var c Change
	t.pending = 0
	for path, f := range t.files {
		switch {
		case !f.pending():
		case force || calm && !t.beingWritten(f, now) || overdue && t.cannotWait(f, now):
			f.since = time.Time{}
			f.hadContent = f.look.hasContent()
			f.wasLocked = locked(f.place)
			c.Paths = append(c.Paths, path)
		default:
			t.pending++
		}
	}
	t.publish(c)
	if t.pending == 0 {
		for _, f := range t.flushes {
			close(f.done)
		}
		t.flushes = nil
	}
}

// awaited reports whether a file has just gone, as it does in the middle of many saves.
func (t *tracker) awaited(f *file, now time.Time) bool {
	return f.hadContent && !f.look.hasContent() && now.Sub(f.changed) < t.pace.gap
}

// cannotWait reports whether a file goes out although changes go on.
func (t *tracker) cannotWait(f *file, now time.Time) bool {
	rested := now.Sub(f.changed) >= t.pace.quiet && !t.awaited(f, now)
	return (rested || now.Sub(f.since) >= t.pace.burst) && !t.beingWritten(f, now)
}

func (t *tracker) beingWritten(f *file, now time.Time) bool {
	return now.Sub(f.changed) < t.pace.idle && now.Sub(f.since) < t.pace.writing &&
		f.look.info != nil && f.look.info.Mode().IsRegular() && openForWriting(f.place)
}
