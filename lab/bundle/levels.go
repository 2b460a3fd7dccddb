package bundle

import (
	"slices"

	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/payload"
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// addLevel packs a map as a compiled world under the same name, with its pictures and characters.
// It returns no warnings: those of the maps that are in use have come with the start.
func (p *packer) addLevel(name string) (problems jsonc.Problems) {
	if p.size > payload.MaxSize {
		return nil
	}
	w, made, faults := p.compileLevel(name)
	if w == nil {
		return slices.DeleteFunc(faults, func(p jsonc.Problem) bool { return p.Warning })
	}
	used, unused := export.Pictures(world.NewState(w), p.named.Word)
	for _, picture := range unused {
		if p.scope.Inside(picture) {
			used = append(used, picture)
		} else {
			p.leftOut = append(p.leftOut, picture)
		}
	}
	for _, picture := range used {
		if content, ok := made[picture]; ok {
			p.put(picture, content)
		}
		problems = append(problems, p.addPlain(picture)...)
	}
	for _, s := range w.Sprites {
		problems = append(problems, p.add(s.Character)...)
	}
	if problems == nil {
		p.levels[name] = w
	}
	return problems
}

// compileLevel also returns the pictures that converting a Tiled map has made.
func (p *packer) compileLevel(name string) (w *world.World, made map[string][]byte, problems jsonc.Problems) {
	content, err := p.ReadFile(name)
	switch {
	case err != nil:
		return nil, nil, fault(name, err)
	case world.IsCompiled(content):
		w, err = world.Decode(name, content)
		return w, nil, files.Problems(err)
	case !tiled.Handles(name, content):
		w, problems = compiler.Compile(&p.project, name)
		return w, nil, problems
	}
	p.refused = nil
	// A converter may make do without a file, and the picture would then differ from the folder's.
	w, made, problems = files.CompileConverted(&p.project, name)
	if p.refused != nil {
		return nil, nil, fault(p.refused[0], p.scope.Check(p.refused...))
	}
	return w, made, problems
}
