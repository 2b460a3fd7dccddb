package shaders

import (
	"maps"
	"slices"
	"sync"

	"re2dlab/shaders/internal/catalog"
	"re2dlab/shaders/internal/compiler"
)

// A deferred program is compiled when it is first loaded. A frame draws with a dozen of over a hundred.
type deferred struct {
	sourceHash string
	compile    func() (*catalog.Program, error)
}

// compileLater makes a fragment program one of the set's deferred ones.
func (s *Set) compileLater(t catalog.Target, folder overlay, builtIn catalog.Programs) {
	s.deferred[t.Name] = deferred{t.Hash, sync.OnceValues(func() (*catalog.Program, error) {
		targets := []catalog.Target{t}
		programs, faults := compiler.Compile(targets, options)
		if faults == nil {
			maps.Copy(programs, s.programs)
			faults = compiler.Fit(targets, programs, builtIn)
		}
		if faults != nil {
			return nil, folder.place(faults)
		}
		return programs[t.Name], nil
	})}
}

// builtInUses is Set.uses for the embedded set.
var builtInUses sync.Map

func (s *Set) usesOf() *sync.Map {
	if s == nil {
		return &builtInUses
	}
	return &s.uses
}

// NoteUse says that a frame draws with a program, so that Compile takes it first after the next edit.
func (s *Set) NoteUse(name string) { s.usesOf().Store(name, true) }

// fewVariants is how many of a file's programs are quick enough to compile whether or not they are used.
const fewVariants = 4

// urgent returns the names of those of some targets that cannot wait. Each file has at least one, so
// that its faults show at once.
func urgent(targets []catalog.Target, last *Set, builtIn catalog.Programs) map[string]bool {
	byFile := map[string][]catalog.Target{}
	for _, t := range targets {
		byFile[t.Path] = append(byFile[t.Path], t)
	}
	names := map[string]bool{}
	for file, variants := range byFile {
		all := len(variants) <= fewVariants || !catalog.IsFragment(file)
		before := len(names)
		for _, t := range variants {
			if _, used := last.usesOf().Load(t.Name); used || all {
				names[t.Name] = true
			}
		}
		if len(names) == before {
			bySize := func(a, b catalog.Target) int { return len(builtIn[a.Name].SPIRV) - len(builtIn[b.Name].SPIRV) }
			names[slices.MaxFunc(variants, bySize).Name] = true
		}
	}
	return names
}
