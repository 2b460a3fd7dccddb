package reload

import (
	"maps"
	"slices"
	"strings"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/logbook"
)

// swap makes what a rebuild has loaded the running scene's.
func (r *Reloader) swap(b *rebuild) {
	r.job = nil
	if b.idle() {
		return
	}
	run := r.run
	overtaken := b.running.starts != run.Starts() || b.running.snapshot.State.World != run.Scene.State().World
	if b.needsDevice || overtaken {
		b.discard()
		r.stale.add(b.changed)
		r.stale.add(b.remade)
		r.rebuildHere(map[string]bool{})
		return
	}
	before := &before{moment: run.Viewer.History.Next(run.Scene.Frame()), starts: run.Starts()}
	r.swapProject(b)
	r.swapConversion(b)
	run.Scene.UseShaders(b.source.Shaders)
	switch {
	case b.loaded[files.Script]:
		r.around(func() { run.Adopt(b.run) })
	case b.loaded[files.Map]:
		r.around(func() { r.swapLevel(b) })
	case b.loaded[files.Asset]:
		run.Scene.UseAssets(b.source.Assets)
	}
	r.swapLayers(b)
	if b.stale.has(files.Script) {
		run.Withdraw(run.Failures()) // they speak of a file that is no more
	}
	r.stale = b.stale
	r.setFaults(b.faults)
	if slices.Contains(slices.Collect(maps.Values(b.loaded)), true) {
		r.reloads++
		r.before = before
		run.Viewer.Resume()
		run.Log.Printf(logbook.Info, "reloaded %s", b.changed.summary())
	}
}

func (r *Reloader) swapProject(b *rebuild) {
	from := &r.run.Scene.Source
	if b.loaded[files.Project] || b.stale.has(files.Project) {
		r.run.Withdraw(from.ProjectProblems)
		from.ProjectProblems = nil
	}
	if !b.loaded[files.Project] {
		return
	}
	if d := r.run.Scene.Display; d.Title == from.Title() {
		d.Title = b.source.Title()
	}
	from.Project = b.source.Project
	from.ProjectProblems = b.source.ProjectProblems
	r.run.Report(from.ProjectProblems)
}

func (r *Reloader) swapConversion(b *rebuild) {
	if b.loaded[files.Source] {
		from := &r.run.Scene.Source
		r.run.Withdraw(from.Conversion)
		from.Conversion = b.source.Conversion
		r.run.Report(from.Conversion)
	}
}

func (r *Reloader) swapLevel(b *rebuild) {
	r.run.Withdraw(r.run.Scene.Source.Level.Problems)
	r.run.Scene.MoveTo(b.source.Level, b.source.Assets)
	r.run.Report(b.source.Level.Problems)
}

func (r *Reloader) swapLayers(b *rebuild) {
	if !b.loaded[files.Layers] {
		return
	}
	for slot, old := range r.run.Scene.Bank() {
		// One that the script has loaded meanwhile is new already.
		if next := b.bank[slot]; next.Scene != nil && old.Scene == b.running.bank[slot].Scene {
			r.run.Withdraw(old.Problems)
			r.run.Scene.ReloadLayers(slot, next)
			r.run.Report(next.Problems)
		}
	}
}

// summary names the first few files, for the log.
func (s staleFiles) summary() string {
	names := slices.Concat(slices.Collect(maps.Values(s))...)
	slices.Sort(names)
	names = slices.Compact(names)
	switch {
	case len(names) == 0:
		return "the scene"
	case len(names) > 4:
		names = append(names[:3], "and more")
	}
	return strings.Join(names, ", ")
}
