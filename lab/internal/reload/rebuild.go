package reload

import (
	"maps"
	"slices"

	"re2dlab/lab/display"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/script"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// staleFiles are the files that differ from what the running scene was built from, by role.
// A role may be stale without any names.
type staleFiles map[files.Role][]string

func (s staleFiles) has(role files.Role) bool {
	_, ok := s[role]
	return ok
}

func (s staleFiles) mark(role files.Role, names ...string) {
	all := slices.Concat(s[role], names)
	slices.Sort(all)
	s[role] = slices.Compact(all)
}

func (s staleFiles) add(more staleFiles) {
	for role, names := range more {
		s.mark(role, names...)
	}
}

// running is a copy of what a rebuild needs to know of the running scene.
type running struct {
	starts        int
	snapshot      live.Snapshot
	layers        *scroll.State
	bank          [scroll.Scenes]source.Layers
	level         source.Level
	failed        bool // its script has, and anything might mend it
	width, height int
	counters      renderer.Counters
}

// blank reports whether the scene has neither a map nor layers to show.
func (r *running) blank() bool { return r.level.Name == "" && r.layers.Scene() == nil }

// A rebuild loads anew what depends on some changed files. It may run beside the drawing goroutine,
// since it touches nothing of the running scene.
type rebuild struct {
	paths    map[string]bool    // that may have changed
	forced   bool               // go on even if none has
	renderer *renderer.Renderer // nil beside the drawing goroutine
	running  running

	// These begin as the running scene's, and end as what is to replace them.
	source source.Source
	stale  staleFiles

	changed     staleFiles          // the files that were found to differ
	remade      staleFiles          // those that a conversion has then made differ
	loaded      map[files.Role]bool // what is to be swapped in
	faults      jsonc.Problems
	bank        [scroll.Scenes]source.Layers
	run         *script.Run // the new start, if the script was loaded
	needsDevice bool        // the script does, and so must run on the drawing goroutine
}

func newRebuild(run *script.Run, paths map[string]bool, stale staleFiles) *rebuild {
	scene := run.Scene
	b := &rebuild{paths: paths, source: scene.Source, stale: maps.Clone(stale), loaded: map[files.Role]bool{}}
	b.source.Assets = scene.Source.Assets.Clone()
	b.running = running{
		starts: run.Starts(), snapshot: scene.Snapshot(), layers: scene.Layers().Clone(), bank: scene.Bank(),
		level: scene.Source.Level, failed: run.Failures() != nil,
		width: scene.Display.Width, height: scene.Display.Height, counters: run.Viewer.Last.Counters,
	}
	return b
}

// idle reports whether the rebuild has found nothing to do.
func (b *rebuild) idle() bool { return len(b.changed) == 0 && !b.forced }

// load does the work, role by role.
func (b *rebuild) load() {
	b.changed = b.source.Reads.Changed(b.paths)
	if b.idle() {
		return
	}
	b.stale.add(b.changed)
	b.loadConversion()
	b.loadProject()
	b.loadShaders()
	b.readLevel()
	wantsStart := b.running.failed || b.stale.has(files.Script) || b.running.blank()
	if wantsStart && b.startAfresh() {
		return
	}
	b.loadLayers()
	if tookLevel := b.finishLevel(); !tookLevel {
		// The running world stays, and needs the changed pictures.
		b.faults = append(b.faults, b.loadAssets(b.running.snapshot.State)...)
	}
}

// record notes how loading a role has ended, and reports whether that was well.
func (b *rebuild) record(role files.Role, problems jsonc.Problems) bool {
	if problems.Err() != nil {
		b.faults = append(b.faults, problems...)
		b.stale.mark(role)
		return false
	}
	b.loaded[role] = true
	delete(b.stale, role)
	return true
}

func (b *rebuild) loadConversion() {
	if !b.stale.has(files.Source) {
		return
	}
	b.source = b.source.Converted()
	if b.record(files.Source, b.source.Conversion) {
		b.remade = b.source.Reads.Changed(nil)
		b.stale.add(b.remade)
	}
}

func (b *rebuild) loadProject() {
	if !b.stale.has(files.Project) {
		return
	}
	next := b.source.WithProject()
	if b.record(files.Project, next.ProjectProblems) {
		b.source = next
	}
}

func (b *rebuild) loadShaders() {
	if !b.stale.has(files.Shader) {
		return
	}
	var problems jsonc.Problems
	b.source, problems = b.source.WithShaders()
	b.record(files.Shader, problems)
}

// readLevel compiles the map. A new start of the script, or else finishLevel, takes it from there.
func (b *rebuild) readLevel() {
	if !b.stale.has(files.Map) || b.running.level.World == nil {
		return
	}
	b.source.Reads.Forget(files.Map)
	b.source.Level = b.source.ReadLevel(b.running.level.Name)
	if remade := b.source.Level.Remade; remade != nil {
		b.stale.mark(files.Asset, remade...)
	}
}

// finishLevel loads the pictures that the scene needs in a new level, and reports whether it has one.
func (b *rebuild) finishLevel() bool {
	level := &b.source.Level
	if level.World == b.running.level.World {
		return false
	}
	if level.World != nil {
		if problems := b.loadAssets(b.running.snapshot.In(level.World)); problems != nil {
			level.Problems = problems
		}
	}
	if b.record(files.Map, level.Problems) {
		return true
	}
	*level = b.running.level
	return false
}

// startAfresh starts the scene in a run of its own, and reports whether that is to be shown.
func (b *rebuild) startAfresh() bool {
	from := b.source
	from.Assets = from.Assets.Without(b.stale[files.Asset]...)
	from.Reads.Forget(files.Script)
	d := &display.Display{Width: b.running.width, Height: b.running.height}
	run := script.NewRun(from, d, b.renderer, &logbook.Log{})
	run.Viewer.Last.Counters = b.running.counters
	run.Start()
	b.needsDevice = run.Viewer.WantedDevice()
	// With no good picture to keep, whatever the new start shows is better.
	if run.Failures() != nil && !b.running.blank() {
		isWarning := func(p jsonc.Problem) bool { return p.Warning }
		b.record(files.Script, slices.DeleteFunc(run.Problems(), isWarning))
		run.Close()
		return false
	}
	b.run = run
	b.loaded[files.Script] = true
	for _, role := range [...]files.Role{files.Script, files.Map, files.Asset, files.Layers} {
		delete(b.stale, role)
	}
	return true
}

// discard frees a rebuild that is not to be swapped in.
func (b *rebuild) discard() {
	if b.run != nil {
		b.run.Close()
	}
}

func (b *rebuild) loadLayers() {
	if !b.stale.has(files.Layers) {
		return
	}
	var problems jsonc.Problems
	for slot, old := range b.running.bank {
		if old.Scene != nil {
			b.bank[slot] = b.source.ReadLayers(old.Recipe)
			problems = append(problems, b.bank[slot].Problems...)
		}
	}
	b.record(files.Layers, problems)
}

// loadAssets gives the source all the pictures and characters that a state needs. A changed file
// that fails keeps its last good content. It returns the errors of what has none.
func (b *rebuild) loadAssets(s *world.State) jsonc.Problems {
	changed := b.stale[files.Asset]
	var failed []string
	assets, problems := b.reread(b.source.Assets, s, changed...)
	if problems != nil {
		// Start from the last good content, and take the changed files one by one.
		assets, problems = b.reread(b.source.Assets, s)
		if problems != nil {
			return problems
		}
		for _, name := range changed {
			next, problems := b.reread(assets, s, name)
			if problems == nil {
				assets = next
				continue
			}
			b.faults = append(b.faults, problems...)
			failed = append(failed, name)
		}
	}
	b.source.Assets = assets
	b.loaded[files.Asset] = len(failed) < len(changed)
	delete(b.stale, files.Asset)
	if failed != nil {
		b.stale.mark(files.Asset, failed...)
	}
	return nil
}

// reread returns a library in which some files have been read again, and its problems if one is an error.
func (b *rebuild) reread(from *art.Library, s *world.State, names ...string) (*art.Library, jsonc.Problems) {
	assets := from.Without(names...)
	problems := append(source.LoadAssets(assets, s), assets.LoadSprites(b.running.layers.Sprites...)...)
	if problems.Err() == nil {
		return assets, nil
	}
	return assets, problems
}
