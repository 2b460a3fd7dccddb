package shaders

import (
	"fmt"
	"os"
	"path/filepath"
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

// Compile makes a set from a folder like shaders/glsl, which must define every
// embedded program; it ignores others, as nothing draws with them. It compiles
// only programs whose sources differ from both last's and the embedded ones,
// and returns last itself if none differs from that.
//
// It refuses a program that reads a resource, a field of a block or an input that
// nothing gives it. Compiling needs glslang and SPIRV-Tools, and SPIRV-Cross on macOS.
func Compile(dir string, last *Set) (*Set, error) {
	builtIn, err := embedded()
	if err != nil {
		return nil, Faults{{Message: err.Error()}}
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, Faults{{File: dir, Message: "there is no such folder; start from a copy of re2dlab's shaders/glsl"}}
	}
	previous, _ := last.all() // fails only as embedded does
	targets, faults := targetsIn(dir, builtIn)
	if faults != nil {
		return nil, faults.In(dir)
	}
	if !slices.ContainsFunc(targets, func(t catalog.Target) bool { return t.Hash != previous[t.Name].SourceHash }) {
		return last, nil
	}
	programs, faults := compiler.Compile(targets, runtime.GOOS == "darwin", previous, builtIn)
	if faults == nil {
		faults = compiler.Fit(targets, programs, builtIn)
	}
	if faults != nil {
		return nil, faults.In(dir)
	}
	return &Set{programs: programs, checksums: checksumsOf(targets)}, nil
}

// Sources lists the files that Compile would read now, missing ones too. An
// edit can add includes, so ask again after each Compile, failed or not.
func Sources(dir string) []string {
	builtIn, _ := embedded() // Compile reports it
	var paths []string
	for _, file := range mainFiles(builtIn) {
		for _, read := range catalog.ReadSource(os.DirFS(dir), file).Files {
			paths = append(paths, filepath.Join(dir, read))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func mainFiles(programs catalog.Programs) (files []string) {
	for name := range programs {
		files = append(files, catalog.SourceOf(name))
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// targetsIn returns a folder's version of each built-in program.
func targetsIn(dir string, builtIn catalog.Programs) ([]catalog.Target, Faults) {
	targets, faults := catalog.Targets(os.DirFS(dir), mainFiles(builtIn))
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
