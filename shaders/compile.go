package shaders

import (
	"fmt"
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

// Compile makes a set from a folder whose files take the place of the built-in ones of the same name. It
// returns last itself if no source differs from last's.
//
// Of the programs whose sources have changed, it compiles those that frames have used, and at least one of
// each file. The others are compiled when they are first loaded, and Load then returns their Faults.
// Results are kept in the user's cache.
//
// It refuses a program that reads a resource, a field of a block or an input that
// nothing gives it. Compiling needs glslang and SPIRV-Tools, and SPIRV-Cross on macOS.
func Compile(dir string, last *Set) (*Set, error) {
	builtIn, err := embedded()
	if err != nil {
		return nil, Faults{{Message: err.Error()}}
	}
	folder := overlay(dir)
	if faults := folder.check(); faults != nil {
		return nil, faults
	}
	targets, faults := targetsIn(folder, builtIn)
	if faults != nil {
		return nil, folder.place(faults)
	}
	if !slices.ContainsFunc(targets, func(t catalog.Target) bool { return t.Hash != last.sourceHash(t.Name) }) {
		return last, nil
	}
	set := &Set{checksums: checksumsOf(targets), deferred: map[string]deferred{}}
	for name := range last.usesOf().Range {
		set.uses.Store(name, true)
	}
	var now []catalog.Target
	first := urgent(targets, last, builtIn)
	for _, t := range targets {
		if first[t.Name] || t.Hash == builtIn[t.Name].SourceHash {
			now = append(now, t)
		} else {
			set.compileLater(t, folder, builtIn)
		}
	}
	previous, _ := last.all() // fails only as embedded does
	set.programs, faults = compiler.Compile(now, options, previous, builtIn)
	if faults == nil {
		faults = compiler.Fit(now, set.programs, builtIn)
	}
	if faults != nil {
		return nil, folder.place(faults)
	}
	return set, nil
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
		message := fmt.Sprintf("re2dlab draws with %s, which this file's \"// variant\" lines do not give", slices.Min(names))
		if len(names) > 1 {
			message += fmt.Sprintf(" (nor %d more)", len(names)-1)
		}
		faults = append(faults, Fault{File: file, Message: message})
	}
	return slices.DeleteFunc(targets, func(t catalog.Target) bool { return builtIn[t.Name] == nil }), faults
}
