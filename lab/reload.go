package lab

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"re2dlab/hotreload"
	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// watch is how a lab follows its files.
type watch struct {
	watcher  *hotreload.Watcher // nil unless Options.Watch
	followed int                // the version of the reads that it follows
	pending  map[string]bool    // paths that no rebuild has looked at yet
	job      chan *rebuild      // nil unless one is running
	stale    dirt               // what failed to rebuild; every later rebuild tries it again
	faults   jsonc.Problems     // why
	reloads  int
}

// Reloads returns how often changed files have been swapped in.
func (l *Lab) Reloads() int { return l.reloads }

// takeReloads swaps in a rebuild that has ended and starts the next.
func (l *Lab) takeReloads() {
	if l.watcher == nil {
		return
	}
	select {
	case r := <-l.job:
		l.swap(r)
	default:
	}
	running := l.job
	if l.follow(l.watcher.Take); l.job == running {
		return
	}
	// Where frames are slow, a short wait shows most saves a whole frame sooner.
	select {
	case r := <-l.job:
		l.swap(r)
	case <-time.After(time.Duration(l.counters.FrameMS / 3 * float64(time.Millisecond))):
	}
}

// Settle waits until every file saved so far has been taken in. Without Options.Watch it does nothing.
func (l *Lab) Settle() {
	// A rebuild may read new files, which may have changed in their turn; a file that never rests must not hold us.
	const mostRounds = 4
	for round := 0; l.watcher != nil && round < mostRounds; round++ {
		l.finishRebuild()
		if l.follow(l.watcher.Flush); l.job == nil {
			return
		}
	}
	l.finishRebuild()
}

func (l *Lab) finishRebuild() {
	if l.job != nil {
		l.swap(<-l.job)
	}
}

// follow takes the watcher's news, and starts a rebuild for it unless one is running.
func (l *Lab) follow(take func() hotreload.Change) {
	// During a rebuild the reads are incomplete.
	if version := l.reads.Version(); version != l.followed && l.job == nil {
		l.followed = version
		l.watcher.Follow(l.reads.Paths())
	}
	change := take()
	for _, notice := range change.Notices {
		l.Logf(Warning, "%s", notice)
	}
	for _, path := range change.Paths {
		l.pending[path] = true
	}
	if len(l.pending) > 0 && l.job == nil {
		r := l.newRebuild(l.pending)
		l.pending = map[string]bool{}
		l.startRebuild(r)
	}
}

func (l *Lab) startRebuild(r *rebuild) {
	job, wake := make(chan *rebuild, 1), l.options.Wake
	l.job = job
	go func() {
		r.run()
		if job <- r; wake != nil {
			wake()
		}
	}()
}

// Reload reads every file again and runs the script afresh, keeping the user's camera and view.
// What fails to load stays as it was, and is among the Problems.
func (l *Lab) Reload() {
	l.finishRebuild()
	paths := map[string]bool{}
	for _, path := range l.reads.Paths() {
		paths[path] = true
	}
	l.stale.add(dirt{files.Script: {mainScript}})
	l.redo(paths)
}

// redo rebuilds on this goroutine, where a script can use the device.
func (l *Lab) redo(paths map[string]bool) {
	r := l.newRebuild(paths)
	r.forced, r.draft.renderer = true, l.renderer
	r.run()
	l.swap(r)
}

// swap makes what a rebuild has made the running scene's.
func (l *Lab) swap(r *rebuild) {
	if l.job = nil; r.changed == nil {
		return
	}
	d := r.draft
	if r.wantsRedo || r.engine != l.engine || r.state.World != l.state.World {
		// It was made for a scene that has since started afresh, or loaded another map.
		r.discard()
		l.stale.add(r.found)
		l.redo(map[string]bool{})
		return
	}
	before := l.snapshot()
	if r.rebuilt[files.Project] || r.dirt[files.Project] != nil {
		l.withdraw(l.project.problems)
		l.project.problems = nil
	}
	if r.rebuilt[files.Project] {
		if l.Title == l.projectTitle() {
			l.Title = d.projectTitle()
		}
		l.project = d.project
		l.report(l.project.problems)
	}
	if r.rebuilt[files.Source] {
		l.withdraw(l.conversion)
		l.conversion = d.conversion
		l.report(l.conversion)
	}
	l.shaders = d.shaders
	switch {
	case r.rebuilt[files.Script]:
		l.aroundExperiments(func() { l.adopt(d) })
	case r.rebuilt[files.Map]:
		l.aroundExperiments(func() { l.carryTo(d) })
	case r.rebuilt[files.Asset]:
		l.assets = d.assets
		_ = loadAssets(l.assets, l.state) // what the script has asked for meanwhile
	}
	if r.rebuilt[files.Layers] {
		l.carryLayers(r)
	}
	_ = l.assets.LoadSprites(l.layers.Sprites...) // likewise
	l.noteFaults(r)
	if slices.Contains(slices.Collect(maps.Values(r.rebuilt)), true) {
		l.reloads, l.before, l.past = l.reloads+1, before, nil
		l.Logf(Info, "reloaded %s", cmp.Or(brief(r.changed), "the scene"))
	}
}

func brief(names []string) string {
	if len(names) > 4 {
		names = append(names[:3:3], "and more")
	}
	return strings.Join(names, ", ")
}

func (l *Lab) noteFaults(r *rebuild) {
	if r.dirt[files.Script] != nil {
		// The running script's errors speak of a file that is no more.
		l.problems = slices.DeleteFunc(l.problems, l.fromScript)
	}
	var faults jsonc.Problems
	for _, p := range r.faults[:min(len(r.faults), maxProblems)] {
		if slices.Contains(faults, p) {
			continue
		}
		if faults = append(faults, p); !slices.Contains(l.faults, p) {
			l.logProblem(p)
		}
	}
	l.stale, l.faults, l.places = r.dirt, faults, nil
}

// carryTo moves the running scene into a draft's world.
func (l *Lab) carryTo(d *Lab) {
	l.withdraw(l.level.problems)
	l.level, l.assets = d.level, d.assets
	l.state, l.mapKeys = carry(l.state, l.mapKeys, l.level.world)
	_ = loadAssets(l.assets, l.state)
	l.report(l.level.problems)
	l.camera.walking = false
	l.dropCostMap()
}

// adopt takes over a draft's run of the script. Of camera, controls and view, what the user has
// changed since the last start stays.
func (l *Lab) adopt(d *Lab) {
	old, narrowed := l.run, l.ViewOptions.Light
	old.engine.Close()
	l.run, l.level, l.assets, l.Title, l.Settings = d.run, d.level, d.assets, d.Title, d.Settings
	l.host.l = l
	for _, line := range d.log.lines {
		l.log.add(l.frame, line.Level, line.Text)
	}
	moved := old.camera.now != old.start.camera && (old.camera.overridden || !old.camera.wasDriven)
	if unscripted := l.camera.now == l.state.World.Start && l.mapName == old.mapName; moved || unscripted {
		l.camera.now, l.camera.overridden, l.camera.wasDriven = old.camera.now, old.camera.overridden, old.camera.wasDriven
		l.camera.distance = old.camera.distance
	}
	if l.camera.speed = old.camera.speed; old.camera.controls != old.start.controls {
		l.camera.controls = old.camera.controls
	}
	if l.View == old.start.view && l.View != d.View {
		l.View, l.ViewOptions = d.View, d.ViewOptions
	}
	l.ViewOptions.Light = sameLight(old.state, l.state, narrowed)
	l.Wipe.Options.Light = sameLight(old.state, l.state, l.Wipe.Options.Light)
	if l.state.World != old.state.World {
		l.dropCostMap()
	}
}

// sameLight returns the key that a light of one state has in another, or 0.
func sameLight(from, to *world.State, key world.Key) world.Key {
	for _, a := range from.Lights {
		if i := slices.IndexFunc(to.Lights, func(b world.Light) bool { return a.Key == key && lightName(a) == lightName(b) }); i >= 0 {
			return to.Lights[i].Key
		}
	}
	return 0
}
