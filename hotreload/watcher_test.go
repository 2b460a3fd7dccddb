package hotreload

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// patience only keeps a failing test from hanging.
const patience = 30 * time.Second

// eventsOnly never sweeps, so that a lost event or watch fails the test.
func eventsOnly() pace {
	p := usualPace
	if watchAncestors {
		p.sweep = time.Hour
	}
	return p
}

// A rig is a watcher in a fresh working folder.
type rig struct {
	*testing.T
	*Watcher
	woken chan struct{}
}

func newRig(t *testing.T, open opener, p pace) rig {
	t.Chdir(t.TempDir())
	woken := make(chan struct{}, 1)
	w := start(func() { signal(woken) }, open, p)
	t.Cleanup(w.Close)
	return rig{t, w, woken}
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// change is must for a change to a file. Windows may refuse that while the watcher has the file or its folder open.
func (r rig) change(step func() error) {
	r.Helper()
	err := step()
	for end := time.Now().Add(patience); err != nil && runtime.GOOS == "windows" && time.Now().Before(end); {
		time.Sleep(time.Millisecond)
		err = step()
	}
	r.must(err)
}

func (r rig) write(path, text string) {
	r.Helper()
	r.change(func() error { return os.MkdirAll(filepath.Dir(path), 0o755) })
	r.change(func() error { return os.WriteFile(path, []byte(text), 0o644) })
}

func (r rig) remove(path string) {
	r.Helper()
	r.change(func() error { return os.RemoveAll(path) })
}

func (r rig) rename(from, to string) {
	r.Helper()
	r.change(func() error { return os.Rename(from, to) })
}

func (r rig) link(target, path string) {
	r.Helper()
	err := os.Symlink(target, path+".new")
	// Windows makes them only in developer mode, and Wine 8 only says that it does.
	if _, missing := os.Lstat(path + ".new"); missing != nil && runtime.GOOS == "windows" {
		r.Skip("this system makes no symbolic links")
	}
	r.must(err)
	r.must(os.Rename(path+".new", path))
}

func (r rig) follow(paths ...string) Change {
	r.Follow(paths)
	return r.Flush()
}

func (r rig) wantFlush(want ...string) {
	r.Helper()
	if got := r.Flush().Paths; !slices.Equal(got, want) {
		r.Fatalf("Flush gave %q, want %q", got, want)
	}
}

// await takes changes as wake announces them, until one is good.
func (r rig) await(what string, good func(Change) bool) {
	r.Helper()
	for timeout := time.After(patience); ; {
		select {
		case <-r.woken:
			if good(r.Take()) {
				return
			}
		case <-timeout:
			r.Fatalf("never saw %s", what)
		}
	}
}

// awaitText waits for a report after which the file reads as text; a missing one reads as "".
func (r rig) awaitText(path, text string) {
	r.Helper()
	r.await(fmt.Sprintf("%q in %s", text, path), func(c Change) bool {
		data, _ := os.ReadFile(path)
		return slices.Contains(c.Paths, path) && string(data) == text
	})
}

func (r rig) awaitNotice(words string) {
	r.Helper()
	r.await("a notice with "+words, func(c Change) bool { return strings.Contains(strings.Join(c.Notices, "\n"), words) })
}

const followed = "a/b/map"

// saves are the ways in which a/b/map gets new text, again and again.
var saves = map[string]func(r rig, text string){
	"in place": func(r rig, text string) { r.write(followed, text) },
	"by rename": func(r rig, text string) {
		r.write("a/b/map.tmp", text)
		r.rename("a/b/map.tmp", followed)
	},
	"by delete and create": func(r rig, text string) {
		r.remove(followed)
		r.write(followed, text)
	},
	"with the same size and time": func(r rig, text string) {
		if !watchAncestors {
			r.Skip("only Linux has a time that writers cannot set")
		}
		r.write(followed, text)
		r.must(os.Chtimes(followed, time.Unix(1, 0), time.Unix(1, 0)))
	},
	"in a burst": func(r rig, text string) {
		for i := range 50 {
			r.write(followed, fmt.Sprint("draft ", i))
		}
		r.write(followed, text)
	},
	"folders deleted and made": func(r rig, text string) {
		if runtime.GOOS == "windows" && os.Getenv("WINEPREFIX") != "" && r.Watches() > 0 {
			r.Skip("Wine 8 cannot delete a folder that is watched")
		}
		r.remove("a")
		r.write(followed, text)
	},
	"ancestor swapped": func(r rig, text string) {
		r.write("a/b/keep", "")
		r.write("next/b/map", text)
		r.rename("a", "old"+text)
		r.rename("next", "a")
	},
	"link to a file retargeted": func(r rig, text string) {
		r.write("a/b/keep", "")
		r.write("store/"+text, text)
		r.link("../../store/"+text, followed)
	},
	"link to a folder retargeted": func(r rig, text string) {
		r.write(text+"/b/map", text)
		r.link(absolute(text), "a")
	},
	"behind two links": func(r rig, text string) {
		if text == "0" {
			r.write("real/b/keep", "")
			r.link("real", "a")
			r.link("../../far/map", "real/b/map")
		}
		r.remove("far")
		r.write("far/map", text)
	},
}

func noSystem(*inbox) (system, error) { return nil, syscall.EMFILE }

func TestEveryFinalStateIsReported(t *testing.T) {
	for name, save := range saves {
		t.Run(name+"/events", func(t *testing.T) {
			r := newRig(t, openSystem, eventsOnly())
			r.follow(followed)
			for _, text := range []string{"0", "1", "2", "3", "4"} {
				save(r, text)
				r.awaitText(followed, text)
				// The watches must have moved to wherever the file is now.
				r.write(followed, "edited")
				r.awaitText(followed, "edited")
			}
		})
		t.Run(name+"/flush without events", func(t *testing.T) {
			r := newRig(t, noSystem, usualPace)
			r.follow(followed, "other")
			for _, text := range []string{"0", "1", "2"} {
				save(r, text)
				r.wantFlush(followed)
				r.wantFlush()
			}
		})
	}
}

func TestOnlyFollowedFilesAreReported(t *testing.T) {
	r := newRig(t, openSystem, eventsOnly())
	r.write("a/one", "1")
	r.Follow([]string{"a/one", "./a/one", "two"})
	r.wantFlush("./a/one", "a/one", "two")
	r.Follow([]string{"a/one", "./a/one", "three"})
	r.wantFlush("three")
	r.write("two", "2")
	r.write("a/neighbour", "2")
	r.must(os.Chtimes("a", time.Now(), time.Now()))
	r.wantFlush()
	r.rename("a", "b")
	r.wantFlush("./a/one", "a/one")
	r.write("b/one", "moved away")
	r.wantFlush()
}

func TestOddPaths(t *testing.T) {
	r := newRig(t, openSystem, eventsOnly())
	r.link("circle", "circle")
	r.write("plain", "x")
	r.write("deep/er/keep", "")
	r.link("deep/er", "short")
	r.follow("circle", "plain/below", "short/../up", "", "/")
	r.Follow([]string{"circle", "plain/below", "short/../up"})
	for path, place := range map[string]string{"circle": "circle", "plain/below": "plain", "short/../up": "deep/up"} {
		r.remove(place)
		r.must(os.MkdirAll(filepath.Dir(path), 0o755))
		r.must(os.WriteFile(path, []byte("mended"), 0o644))
		r.awaitText(path, "mended")
	}
}

func TestSweepFindsAWriteThroughAHardLink(t *testing.T) {
	p := usualPace
	p.sweep = p.poll
	r := newRig(t, openSystem, p)
	r.write("a/map", "old")
	r.write("b/keep", "")
	r.must(os.Link("a/map", "b/twin"))
	r.follow("a/map")
	r.write("b/twin", "new")
	r.awaitText("a/map", "new")
}

func TestDeletedFileIsAwaited(t *testing.T) {
	p := eventsOnly()
	p.gap, p.burst = time.Hour, time.Hour
	r := newRig(t, openSystem, p)
	r.write("map", "old")
	r.follow("map")
	r.remove("map")
	time.Sleep(5 * p.quiet)
	if c := r.Take(); c.Paths != nil {
		t.Errorf("reported %q in the middle of a save", c.Paths)
	}
	r.write("map", "new")
	r.awaitText("map", "new")
}

func (r rig) startWriting(path string) *os.File {
	f, err := os.Create(path)
	r.must(err)
	r.Cleanup(func() { _ = f.Close() })
	if !grantsLeases() {
		r.Skip("this system does not tell who is writing")
	}
	if !openForWriting(path) {
		r.Fatalf("%s is not seen to be open for writing", path)
	}
	return f
}

func TestSlowWriteIsReportedOnceAtItsEnd(t *testing.T) {
	p := eventsOnly()
	p.idle, p.writing = time.Hour, time.Hour
	r := newRig(t, openSystem, p)
	r.follow("slow", "quick")
	f := r.startWriting("slow")
	for i := range 4 {
		fmt.Fprint(f, i)
		r.write("quick", fmt.Sprint(i))
		r.await("the other file", func(c Change) bool {
			if slices.Contains(c.Paths, "slow") {
				t.Fatal("reported half a file")
			}
			return c.Paths != nil
		})
	}
	r.must(f.Close())
	r.awaitText("slow", "0123")
	r.wantFlush()
}

func TestNoWriterIsAwaitedForEver(t *testing.T) {
	for name, limit := range map[string]func(*pace) *time.Duration{
		"idle":    func(p *pace) *time.Duration { return &p.idle },
		"writing": func(p *pace) *time.Duration { return &p.writing },
		"flush":   func(p *pace) *time.Duration { return &p.flushing },
	} {
		t.Run(name, func(t *testing.T) {
			p := eventsOnly()
			p.idle, p.writing, p.flushing = patience, patience, patience
			*limit(&p) = 5 * p.quiet
			r := newRig(t, openSystem, p)
			r.follow("map")
			fmt.Fprint(r.startWriting("map"), "left open")
			if name == "flush" {
				r.wantFlush("map")
			} else {
				r.awaitText("map", "left open")
			}
		})
	}
}

func TestEndlessBurstIsReported(t *testing.T) {
	p := eventsOnly()
	p.quiet, p.burst = time.Hour, 50*time.Millisecond
	r := newRig(t, openSystem, p)
	r.follow("map")
	r.write("map", "never quiet")
	r.awaitText("map", "never quiet")
}

// A limited system refuses new watches while it is full.
type limited struct {
	system
	full *atomic.Bool
}

func (l limited) Add(folder string) error {
	if l.full.Load() {
		return syscall.ENOSPC
	}
	return l.system.Add(folder)
}

func TestLimitsGiveANoticeAndPass(t *testing.T) {
	for _, limit := range []syscall.Errno{syscall.ENOSPC, syscall.EMFILE} {
		t.Run(limit.Error(), func(t *testing.T) {
			var full atomic.Bool
			full.Store(true)
			r := newRig(t, func(in *inbox) (system, error) {
				if limit == syscall.EMFILE && full.Load() {
					return nil, limit
				}
				s, err := openSystem(in)
				return limited{s, &full}, err
			}, eventsOnly())
			if c := r.follow(followed); len(c.Notices) != 1 || !strings.Contains(c.Notices[0], limit.Error()+"."+advice(limit)) {
				t.Errorf("notices %q, want one with the cause", c.Notices)
			}
			r.write(followed, "polled")
			r.awaitText(followed, "polled")
			full.Store(false)
			r.awaitNotice("works again")
			r.write(followed, "watched")
			r.awaitText(followed, "watched")
		})
	}
}

func TestOverflowChecksEverything(t *testing.T) {
	inboxes := make(chan *inbox, 1)
	r := newRig(t, func(in *inbox) (system, error) { inboxes <- in; return openSystem(in) }, eventsOnly())
	r.follow("one", "two")
	(<-inboxes).overflow()
	if c := r.Flush(); len(c.Paths) != 2 || len(c.Notices) != 1 {
		t.Errorf("after an overflow: %+v, want both paths and a notice", c)
	}
	r.write("one", "later")
	r.awaitText("one", "later")
}

func TestWatchesAndGoroutinesStayFlat(t *testing.T) {
	before := runtime.NumGoroutine()
	p := eventsOnly()
	p.tick, p.quiet, p.gap = time.Millisecond, 0, 0
	r := newRig(t, openSystem, p)
	var watches, goroutines int
	rounds := 500
	if runtime.GOOS == "windows" {
		rounds = 50 // each takes far longer, and one is enough to leak
	}
	for i := range rounds {
		own := fmt.Sprint("own", i, "/file")
		r.write(own, "x")
		saves["ancestor swapped"](r, fmt.Sprint(i))
		r.follow(followed, own)
		if i == 0 {
			watches, goroutines = r.Watches(), runtime.NumGoroutine()
		}
	}
	r.Flush()
	if got := r.Watches(); got != watches || got == 0 || runtime.NumGoroutine() > goroutines {
		t.Errorf("%d watches and %d goroutines, at first %d and %d", got, runtime.NumGoroutine(), watches, goroutines)
	}
	if held, ok := kernelWatches(); ok && held != watches {
		t.Errorf("the kernel holds %d watches, want %d", held, watches)
	}
	r.Close()
	r.follow("after closing")
	for end := time.Now().Add(patience); runtime.NumGoroutine() > before || r.Watches() > 0; time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("%d goroutines after Close, %d before New", runtime.NumGoroutine(), before)
		}
	}
}

func kernelWatches() (count int, known bool) {
	files, _ := filepath.Glob("/proc/self/fdinfo/*")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		count += strings.Count(string(text), "inotify wd:")
	}
	return count, count > 0
}

// BenchmarkSaveToReport times an ordinary save among a thousand followed files.
func BenchmarkSaveToReport(b *testing.B) {
	dir, woken := b.TempDir(), make(chan struct{}, 1)
	w := New(func() { signal(woken) })
	defer w.Close()
	var paths []string
	for i := range 1000 {
		paths = append(paths, filepath.Join(dir, fmt.Sprint(i)))
	}
	w.Follow(paths)
	w.Flush()
	for b.Loop() {
		if err := os.WriteFile(paths[0], []byte("saved"), 0o644); err != nil {
			b.Fatal(err)
		}
		for w.Take().Paths == nil {
			<-woken
		}
	}
}
