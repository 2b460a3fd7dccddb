package hotreload

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// A system watches folders. Tests bring one that fails, since the real limits
// are shared with the whole machine.
type system interface {
	Add(folder string) error
	Remove(folder string) error
	WatchList() []string
	Close() error
}

// An opener starts a system that posts to the inbox.
type opener func(*inbox) (system, error)

func openSystem(in *inbox) (system, error) {
	w, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	// fsnotify may hold its lock while it sends, so the goroutine that adds watches cannot receive.
	go func() {
		for event := range w.Events {
			in.post(event)
		}
	}()
	go func() {
		for err := range w.Errors {
			// Other errors concern one watch, which the next sweep makes again.
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				in.overflow()
			}
		}
	}()
	return w, nil
}

// An inbox gathers events without ever making their sender wait.
type inbox struct {
	ready      chan struct{}
	mu         sync.Mutex
	ops        map[string]fsnotify.Op
	overflowed bool
}

func (in *inbox) post(e fsnotify.Event) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.ops[e.Name] |= e.Op
	signal(in.ready)
}

func (in *inbox) overflow() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.overflowed = true
	signal(in.ready)
}

// folders keeps the system's watches on the folders that are wanted.
type folders struct {
	open    opener
	system  system // nil until it opens
	inbox   inbox
	notify  func(string)
	wanted  map[string]bool
	watched map[string]fs.FileInfo // a watch stays with its folder, wherever that moves
	lacking bool                   // a wanted folder could not be watched
}

func newFolders(open opener, notify func(string)) *folders {
	return &folders{
		open: open, notify: notify, watched: map[string]fs.FileInfo{},
		inbox: inbox{ready: make(chan struct{}, 1), ops: map[string]fsnotify.Op{}},
	}
}

func (f *folders) close() {
	if f.system != nil {
		_ = f.system.Close() // nobody is left to tell
	}
}

// events returns the names that have changed, and whether some were lost.
func (f *folders) events() (names []string, overflowed bool) {
	in := &f.inbox
	in.mu.Lock()
	for name, op := range in.ops {
		// A folder's own times say nothing about a file in it.
		if !f.wanted[name] || op.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
			names = append(names, filepath.Clean(name))
		}
	}
	clear(in.ops)
	overflowed, in.overflowed = in.overflowed, false
	in.mu.Unlock()
	if overflowed {
		f.notify("Files changed faster than the system could tell, so all were checked again.")
		for folder := range f.watched {
			f.drop(folder)
		}
	}
	return names, overflowed
}

func (f *folders) drop(folder string) {
	_ = f.system.Remove(folder) // fails if the watch went with its folder
	delete(f.watched, folder)
}

// watch brings the watches up to date, and reports whether it added any.
func (f *folders) watch(s survey) (added bool) {
	var err error
	if f.system == nil {
		f.system, err = f.open(&f.inbox)
	}
	if err == nil {
		f.dropStale(s)
		added, err = f.addMissing(s)
	}
	switch {
	case err != nil && !f.lacking:
		const notice = "Cannot watch for saved files: %v.%s Checking them several times a second instead."
		f.notify(fmt.Sprintf(notice, err, advice(err)))
	case err == nil && f.lacking:
		f.notify("Watching for saved files works again.")
	}
	f.lacking = err != nil
	return added
}

func (f *folders) dropStale(s survey) {
	alive := map[string]bool{}
	for _, folder := range f.system.WatchList() {
		alive[folder] = true
	}
	for folder, info := range f.watched {
		if !f.wanted[folder] || !alive[folder] || !os.SameFile(info, s.lstat(folder)) {
			f.drop(folder)
		}
	}
}

func (f *folders) addMissing(s survey) (added bool, failure error) {
	for folder := range f.wanted {
		info := s.lstat(folder)
		if info == nil || f.watched[folder] != nil {
			continue
		}
		switch err := f.system.Add(folder); {
		case err == nil:
			f.watched[folder], added = info, true
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
			// It has just gone, and the next look takes another route.
		case errors.Is(err, fs.ErrPermission):
			// Ancestors such as /home are often unlistable; the sweep covers them.
		default:
			failure = fmt.Errorf("%s: %w", folder, err)
		}
	}
	return added, failure
}
