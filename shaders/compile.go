package shaders

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"re2dlab/shaders/internal/catalog"
	"re2dlab/shaders/internal/compiler"
)

// A Fault is one reason why Compile refused: a File (as Sources spells it, or
// empty), a Line and Column (from 1, or 0 where unknown), and a Message.
type Fault = catalog.Fault

// Faults is Compile's error: a slice of Fault, in the order of the files.
type Faults = catalog.Faults

var options = compiler.Options{Metal: runtime.GOOS == "darwin", Cached: true}

// Compile is [Folder.Compile] for a folder on disk.
func Compile(dir string, last *Set) (*Set, error) { return Folder{Dir: dir}.Compile(last) }

// Compile makes a set from the folder. It returns last itself if no source differs from last's.
//
// Of the programs whose sources have changed, it compiles those of the latest picture, and at least one of
// each file. The others are compiled when they are first loaded, and Load then returns their Faults.
// Results are kept in the user's cache.
//
// It refuses a program that reads a resource, a field of a block or an input that
// nothing gives it. Compiling needs glslang and SPIRV-Tools, and SPIRV-Cross on macOS.
func (f Folder) Compile(last *Set) (*Set, error) {
	builtIn, err := embedded()
	if err != nil {
		return nil, Faults{{Message: err.Error()}}
	}
	folder := overlay(f)
	if faults := folder.check(); faults != nil {
		return nil, faults
	}
	b := &setBuilder{folder: folder, last: last, builtIn: maps.Clone(builtIn)}
	if faults := b.read(); faults != nil {
		return nil, folder.place(faults)
	}
	if b.unchanged() {
		return last, nil
	}
	if faults := b.compile(); faults != nil {
		return nil, folder.place(faults)
	}
	return b.set, nil
}

// A setBuilder makes one set.
type setBuilder struct {
	folder overlay
	last   *Set
	// builtIn has, by each target's name, the built-in program that binds what it may read.
	builtIn catalog.Programs

	set      *Set
	replaced []catalog.Target // the folder's version of each built-in program
	all      []catalog.Target
}

func (b *setBuilder) read() (faults Faults) {
	b.replaced, faults = targetsIn(b.folder, b.builtIn)
	if faults != nil {
		return faults
	}
	views, viewFaults := b.folder.readOwn(viewKind)
	effects, effectFaults := b.folder.readOwn(effectKind)
	own := slices.Concat(views, effects)
	b.all = slices.Clone(b.replaced)
	for _, o := range own {
		for i, t := range o.targets {
			b.all = append(b.all, t)
			b.builtIn[t.Name] = b.builtIn[o.kind.builtIn[i]]
		}
	}
	parameters, parameterFaults := catalog.BindParameters(b.all)
	b.set = &Set{
		checksums: checksumsOf(b.all), deferred: map[string]deferred{},
		views: views, effects: effects, ownSources: b.folder.sourcesOf(own), parameters: parameters,
	}
	return slices.Concat(viewFaults, effectFaults, parameterFaults)
}

func (b *setBuilder) unchanged() bool {
	sameFiles := len(b.set.views) == len(b.last.Views()) && len(b.set.effects) == len(b.last.Effects())
	differs := func(t catalog.Target) bool { return t.Hash != b.last.sourceHash(t.Name) }
	return sameFiles && !slices.ContainsFunc(b.all, differs)
}

func (b *setBuilder) compile() (faults Faults) {
	used := b.last.usesOf().load()
	b.set.uses.store(used)
	var now []catalog.Target
	first := b.urgent(used)
	for _, t := range b.all {
		if first[t.Name] || t.Hash == b.builtIn[t.Name].SourceHash {
			now = append(now, t)
		} else {
			b.set.compileLater(t, b.folder, b.builtIn)
		}
	}
	previous, _ := b.last.all() // fails only as embedded does
	b.set.programs, faults = compiler.Compile(now, options, previous, b.builtIn)
	if faults != nil {
		return faults
	}
	return compiler.Fit(now, b.set.programs, b.builtIn)
}

func mainFiles(programs catalog.Programs) (files []string) {
	for name := range programs {
		files = append(files, catalog.SourceOf(name))
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// targetsIn returns a folder's version of each built-in program.
func targetsIn(folder overlay, builtIn catalog.Programs) ([]catalog.Target, Faults) {
	targets, faults := catalog.Targets(folder, mainFiles(builtIn))
	if faults != nil {
		return nil, faults
	}
	lacking := map[string][]string{}
	for name := range builtIn {
		if !slices.ContainsFunc(targets, func(t catalog.Target) bool { return t.Name == name }) {
			lacking[catalog.SourceOf(name)] = append(lacking[catalog.SourceOf(name)], name)
		}
	}
	for file, names := range lacking {
		const format = `re2dlab draws with %s, which this file's "// variant" lines do not give`
		message := fmt.Sprintf(format, slices.Min(names))
		if len(names) > 1 {
			message += fmt.Sprintf(" (nor %d more)", len(names)-1)
		}
		faults = append(faults, Fault{File: file, Message: message})
	}
	return slices.DeleteFunc(targets, func(t catalog.Target) bool { return builtIn[t.Name] == nil }), faults
}
