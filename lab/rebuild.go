package lab

import (
	"maps"
	"slices"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script"
	"re2dlab/renderer/art"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// dirt is the files that differ from what the running scene was built from, by role.
type dirt map[files.Role][]string

func (d dirt) add(more dirt) {
	for role, names := range more {
		d[role] = append(slices.Clip(d[role]), names...)
		slices.Sort(d[role])
		d[role] = slices.Compact(d[role])
	}
}

// A rebuild makes anew what depends on some changed files. It runs beside the drawing goroutine,
// and touches nothing of the running scene.
type rebuild struct {
	paths  map[string]bool // that may have changed
	forced bool            // go on even if none has
	dirt   dirt            // left by earlier rebuilds; afterwards, what this one leaves
	broken bool            // the running script has failed, and anything might mend it
	state  *world.State    // a copy
	layers *scroll.State   // likewise
	bank   [scroll.Scenes]banked
	keys   []world.Key    // of what its map made
	engine *script.Engine // only to tell whether the scene has started afresh meanwhile
	// draft begins as a lab with the running scene's files and no device, and ends with the new ones.
	draft *Lab

	found     dirt
	changed   []string            // nil if there was nothing to do
	rebuilt   map[files.Role]bool // what is to be swapped in
	faults    jsonc.Problems
	wantsRedo bool // its script needs the device, and so must run on the drawing goroutine
}

func (l *Lab) newRebuild(paths map[string]bool) *rebuild {
	r := &rebuild{paths: paths, dirt: maps.Clone(l.stale), broken: l.scriptFailed(), state: l.state.Clone(), keys: l.mapKeys, engine: l.engine, rebuilt: map[files.Role]bool{}}
	r.layers, r.bank = cloneLayers(l.layers), l.bank
	r.draft = &Lab{options: l.options, Width: l.Width, Height: l.Height, source: l.source, counters: l.counters, frame: l.frame}
	r.draft.assets = l.assets.Clone()
	return r
}

func (r *rebuild) run() {
	d := r.draft
	r.found = d.reads.Changed(r.paths)
	for _, names := range r.found {
		r.changed = append(r.changed, names...)
	}
	if r.changed == nil && !r.forced {
		return
	}
	slices.Sort(r.changed)
	r.changed = append([]string{}, slices.Compact(r.changed)...)
	r.dirt.add(r.found)
	if r.dirt[files.Source] != nil && r.settle(files.Source, d.convert()) {
		r.found.add(d.reads.Changed(nil))
		r.dirt.add(r.found)
		delete(r.dirt, files.Source)
	}
	if r.dirt[files.Project] != nil {
		if project := d.readProject(); r.settle(files.Project, project.problems) {
			d.project = project
		}
	}
	if r.dirt[files.Shader] != nil {
		r.settle(files.Shader, d.compileShaders())
	}
	running := d.level
	if r.dirt[files.Map] != nil && running.world != nil {
		d.reads.Forget(files.Map)
		if d.level = d.readLevel(running.name); d.level.remade != nil {
			r.dirt.add(dirt{files.Asset: d.level.remade})
		}
	}
	if (r.broken || r.dirt[files.Script] != nil || r.blank(running)) && r.rehearse() {
		return
	}
	if r.dirt[files.Layers] != nil {
		r.settle(files.Layers, r.rereadLayers())
	}
	if d.level.world != running.world {
		if d.level.world != nil {
			state, _ := carry(r.state, r.keys, d.level.world)
			if problems := r.loadAssets(state); problems != nil {
				d.level.problems = problems
			}
		}
		if r.settle(files.Map, d.level.problems) {
			return
		}
		d.level = running
	}
	r.faults = append(r.faults, r.loadAssets(r.state)...)
}

// blank reports whether the running scene has neither a map nor layers to show.
func (r *rebuild) blank(running level) bool { return running.name == "" && r.layers.Scene() == nil }

// settle notes how rebuilding a role has ended, and reports whether that was well.
func (r *rebuild) settle(role files.Role, problems jsonc.Problems) bool {
	if problems.Err() != nil {
		r.faults = append(r.faults, problems...)
		r.dirt[role] = append([]string{}, r.dirt[role]...)
		return false
	}
	r.rebuilt[role] = true
	delete(r.dirt, role)
	return true
}

// rehearse starts the scene afresh in the draft, and reports whether that is to be shown.
func (r *rebuild) rehearse() bool {
	d, before := r.draft, r.draft.source
	d.assets = d.assets.Without(r.dirt[files.Asset]...)
	d.reads.Forget(files.Script)
	d.restart()
	r.wantsRedo = d.wantedDevice
	// With no good picture to keep, whatever the new start shows is better.
	if !d.scriptFailed() || r.blank(before.level) {
		r.rebuilt[files.Script] = true
		for _, role := range [...]files.Role{files.Script, files.Map, files.Asset, files.Layers} {
			delete(r.dirt, role)
		}
		return true
	}
	r.settle(files.Script, slices.DeleteFunc(d.problems, func(p jsonc.Problem) bool { return p.Warning }))
	r.discard()
	d.source = before
	return false
}

// discard frees the draft's script.
func (r *rebuild) discard() {
	if d := r.draft; d.engine != nil {
		d.engine.Close()
		d.engine = nil
	}
}

// loadAssets gives the draft all the pictures and characters that a state needs. A changed file
// that fails keeps its last good content. It returns the errors of what has none.
func (r *rebuild) loadAssets(s *world.State) jsonc.Problems {
	try := func(from *art.Library, changed ...string) (*art.Library, jsonc.Problems) {
		assets := from.Without(changed...)
		problems := append(loadAssets(assets, s), assets.LoadSprites(r.layers.Sprites...)...)
		if problems.Err() == nil {
			return assets, nil
		}
		return assets, problems
	}
	changed := r.dirt[files.Asset]
	assets, problems := try(r.draft.assets, changed...)
	var failed []string
	if problems != nil {
		if assets, problems = try(r.draft.assets); problems != nil {
			return problems
		}
		for _, name := range changed {
			if next, problems := try(assets, name); problems == nil {
				assets = next
			} else {
				r.faults, failed = append(r.faults, problems...), append(failed, name)
			}
		}
	}
	r.draft.assets, r.rebuilt[files.Asset] = assets, len(failed) < len(changed)
	if r.dirt[files.Asset] = failed; failed == nil {
		delete(r.dirt, files.Asset)
	}
	return nil
}
