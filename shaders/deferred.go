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

// uses holds the names of the programs that the latest picture was drawn with.
type uses struct {
	mu    sync.Mutex
	names []string
}

func (u *uses) store(names []string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.names = append(u.names[:0], names...)
}

func (u *uses) load() []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Clone(u.names)
}

// builtInUses is Set.uses for the embedded set.
var builtInUses uses

func (s *Set) usesOf() *uses {
	if s == nil {
		return &builtInUses
	}
	return &s.uses
}

// NoteUses says which programs the latest picture was drawn with, so that Compile takes those first after
// the next edit.
func (s *Set) NoteUses(names []string) { s.usesOf().store(names) }

// fewVariants is how many of a file's programs are quick enough to compile whether or not they are used.
const fewVariants = 4

// urgent returns the names of the targets that cannot wait, given the programs in use. Each file has
// at least one, so that its faults show at once.
func (b *setBuilder) urgent(used []string) map[string]bool {
	byFile := map[string][]catalog.Target{}
	for _, t := range b.replaced {
		byFile[t.Path] = append(byFile[t.Path], t)
	}
	names := map[string]bool{}
	for file, variants := range byFile {
		all := len(variants) <= fewVariants || !catalog.IsFragment(file)
		before := len(names)
		for _, t := range variants {
			if all || slices.Contains(used, t.Name) {
				names[t.Name] = true
			}
		}
		if len(names) == before {
			names[slices.MaxFunc(variants, b.bySize).Name] = true
		}
	}
	ownChanged := !maps.Equal(b.set.ownSources, b.last.OwnSources())
	for _, own := range slices.Concat(b.set.views, b.set.effects) {
		for i, name := range own.Programs {
			names[name] = i == 0 && ownChanged || slices.Contains(used, name)
		}
	}
	return names
}

func (b *setBuilder) bySize(s, t catalog.Target) int {
	return len(b.builtIn[s.Name].SPIRV) - len(b.builtIn[t.Name].SPIRV)
}
