// Package reload follows a running scene's files. When some are saved, it loads what depends on
// them beside the drawing goroutine (rebuild.go), and then swaps that in (swap.go).
// What fails to load stays as it was.
package reload

import (
	"slices"
	"time"

	"re2dlab/hotreload"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Reloader reloads one run. It belongs to the goroutine that draws.
type Reloader struct {
	run *script.Run
	// around is given each change that replaces the State, and must call it.
	around func(change func())

	watcher    *hotreload.Watcher // nil until Watch
	wake       func()
	followed   int             // the version of the reads that the watcher follows
	pending    map[string]bool // paths that no rebuild has looked at yet
	ownShaders folderListing
	job        chan *rebuild // nil unless one is running

	stale   staleFiles     // what has failed to load; every later rebuild tries it again
	faults  jsonc.Problems // why
	places  map[string]*files.Places
	reloads int
	before  *before
}

// New returns a reloader that does not watch yet. around is given each change that replaces the
// run's State, and must call it.
func New(run *script.Run, around func(change func())) *Reloader {
	return &Reloader{run: run, around: around, pending: map[string]bool{}, stale: staleFiles{}}
}

// LoadShaders compiles the scene's own shaders, if it has any. Faults leave it with the built-in ones.
func (r *Reloader) LoadShaders() {
	from := &r.run.Scene.Source
	if from.ShaderFolder().Empty() {
		return
	}
	r.ownShaders.changed(from.ShaderFolder())
	var faults jsonc.Problems
	*from, faults = from.WithShaders()
	if faults != nil {
		r.stale.mark(files.Shader)
		r.setFaults(faults)
	}
}

// Watch starts to follow the files. wake, if set, is called from another goroutine when Poll has something to take in.
func (r *Reloader) Watch(wake func()) {
	r.wake = wake
	r.watcher = hotreload.New(wake)
	r.Poll()
}

// Watches returns how many folders the system watches for the scene.
func (r *Reloader) Watches() int { return r.watcher.Watches() }

// Close ends the watching, and discards a rebuild that is under way.
func (r *Reloader) Close() {
	if r.watcher != nil {
		r.watcher.Close()
	}
	if r.job != nil {
		(<-r.job).discard()
	}
	r.watcher, r.job = nil, nil
}

// Reloads returns how often changed files have been swapped in.
func (r *Reloader) Reloads() int { return r.reloads }

// Poll swaps in a rebuild that has ended, and starts the next.
func (r *Reloader) Poll() {
	if r.watcher == nil {
		return
	}
	select {
	case b := <-r.job:
		r.swap(b)
	default:
	}
	if !r.follow(r.watcher.Take) {
		return
	}
	// Where frames are slow, a short wait shows most saves a whole frame sooner.
	thirdOfFrame := time.Duration(r.run.Viewer.Last.FrameMS / 3 * float64(time.Millisecond))
	select {
	case b := <-r.job:
		r.swap(b)
	case <-time.After(thirdOfFrame):
	}
}

// Settle waits until every file saved so far has been taken in. Before Watch it does nothing.
func (r *Reloader) Settle() {
	// A rebuild may read new files, which may have changed in their turn; a file that never rests must not hold us.
	const mostRounds = 4
	for round := 0; r.watcher != nil && round < mostRounds; round++ {
		r.finishJob()
		r.ownShaders.hurry()
		if !r.follow(r.watcher.Flush) {
			return
		}
	}
	r.finishJob()
}

func (r *Reloader) finishJob() {
	if r.job != nil {
		r.swap(<-r.job)
	}
}

// follow takes the watcher's news, and reports whether it has started a rebuild for it.
func (r *Reloader) follow(take func() hotreload.Change) (started bool) {
	reads := r.run.Scene.Source.Reads
	// During a rebuild the reads are incomplete.
	if version := reads.Version(); version != r.followed && r.job == nil {
		r.followed = version
		r.watcher.Follow(reads.Paths())
	}
	change := take()
	for _, notice := range change.Notices {
		r.run.Log.Printf(logbook.Warning, "%s", notice)
	}
	for _, path := range change.Paths {
		r.pending[path] = true
	}
	if r.job != nil {
		return false
	}
	listed := r.ownShaders.due() && r.ownShaders.changed(r.run.Scene.Source.ShaderFolder())
	if listed {
		r.stale.mark(files.Shader)
	} else if len(r.pending) == 0 {
		return false
	}
	b := newRebuild(r.run, r.pending, r.stale)
	b.forced = listed
	r.pending = map[string]bool{}
	job := make(chan *rebuild, 1)
	r.job = job
	go func() {
		b.load()
		job <- b
		if r.wake != nil {
			r.wake()
		}
	}()
	return true
}

// ReloadAll reads every file again and runs the script afresh, keeping the user's camera and view.
func (r *Reloader) ReloadAll() {
	r.finishJob()
	paths := map[string]bool{}
	for _, path := range r.run.Scene.Source.Reads.Paths() {
		paths[path] = true
	}
	r.stale.mark(files.Script, source.MainScript)
	r.rebuildHere(paths)
}

// Reload takes in some of the scene's files at once, if they have changed.
func (r *Reloader) Reload(names ...string) {
	r.finishJob()
	paths := map[string]bool{}
	for _, name := range names {
		paths[r.run.Scene.Source.Path(name)] = true
	}
	b := newRebuild(r.run, paths, r.stale)
	b.renderer = r.run.Viewer.Renderer
	b.load()
	r.swap(b)
}

// Busy reports whether saved files are being loaded.
func (r *Reloader) Busy() bool { return r.job != nil }

// MapIsStale reports whether the scene has an earlier version of its map than the file.
func (r *Reloader) MapIsStale() bool { return r.stale.has(files.Map) }

// rebuildHere rebuilds on this goroutine, where a script can use the device.
func (r *Reloader) rebuildHere(paths map[string]bool) {
	b := newRebuild(r.run, paths, r.stale)
	b.forced = true
	b.renderer = r.run.Viewer.Renderer
	b.load()
	r.run.Viewer.Invalidate()
	r.swap(b)
}

// Stale reports whether the scene is drawn with an earlier version of a picture, character or sheet.
func (r *Reloader) Stale(asset string) bool { return slices.Contains(r.stale[files.Asset], asset) }

// Problems returns the errors and warnings of the files that could not be reloaded, and then those of the run.
func (r *Reloader) Problems() jsonc.Problems {
	if r.faults == nil {
		return r.run.Problems()
	}
	all := slices.Clone(r.faults)
	for _, p := range r.run.Problems() {
		if !slices.Contains(r.faults, p) {
			all = append(all, p)
		}
	}
	return all
}

// setFaults replaces the faults, and logs the new ones.
func (r *Reloader) setFaults(problems jsonc.Problems) {
	var faults jsonc.Problems
	for _, p := range problems[:min(len(problems), script.MaxProblems)] {
		if slices.Contains(faults, p) {
			continue
		}
		faults = append(faults, p)
		if !slices.Contains(r.faults, p) {
			r.run.Log.Problem(p)
		}
	}
	r.faults = faults
	r.places = nil
}

// PlaceOf returns the polygon, segment or point of the plan that a problem in a map is about, as
// the file now has it, or nil.
func (r *Reloader) PlaceOf(p jsonc.Problem) []world.Vec2 {
	from := &r.run.Scene.Source
	if p.Line == 0 || !slices.Contains(from.Reads.Names(files.Map), p.File) {
		return nil
	}
	if r.places == nil {
		r.places = map[string]*files.Places{}
	}
	if r.places[p.File] == nil {
		data, _ := from.ReadFile(p.File) // without it, nothing has a place
		r.places[p.File] = files.FindPlaces(data)
	}
	return r.places[p.File].At(p.Line, p.Column)
}
