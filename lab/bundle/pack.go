package bundle

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/mention"
	"re2dlab/lab/internal/payload"
	"re2dlab/lab/internal/script"
	"re2dlab/lab/internal/script/engine"
	"re2dlab/lab/internal/source"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A packer fills a payload from a project.
type packer struct {
	payload.Payload
	project
	problems jsonc.Problems
	size     int
	modules  map[string]*compiled
	named    mention.Set // by the packed scripts
	leftOut  []string
	// levels are the compiled maps. They go in last, when it is known which pictures they keep.
	levels map[string]*world.World
	naming []string // the characters and sheets
}

func pack(dir string, o Options) (*packer, error) {
	folder := files.Folder{Dir: dir}
	scope, err := export.NewScope(folder, ".", o.Add)
	if err != nil {
		return nil, err
	}
	p := &packer{
		project: project{Folder: folder, scope: scope},
		modules: map[string]*compiled{}, levels: map[string]*world.World{},
	}
	p.Dialect, p.Scripts, p.Files = engine.Dialect, map[string][]byte{}, map[string][]byte{}
	if p.Entry, err = p.nameOf(cmp.Or(o.Entry, "main.js")); err != nil {
		return nil, fmt.Errorf("%w; give the scene's folder with --project, or its first script with --entry", err)
	} else if !filepath.IsLocal(p.Entry) {
		return nil, fmt.Errorf("the entry %s lies outside the project %s", cmp.Or(o.Entry, "main.js"), dir)
	}
	later, err := p.find(p.Entry, o.Add)
	if err != nil {
		return nil, err
	}
	from := source.Load(source.Place{Folder: files.Folder{Dir: dir}, Entry: p.Entry}, source.Options{})
	p.problems = script.DryRun(from)
	if p.problems.Err() != nil {
		return nil, p.problems
	}
	scripts := from.Reads.Names(files.Script)
	levels := from.Reads.Names(files.Map)
	layered := from.Reads.Names(files.Layers)
	assets := from.Reads.Names(files.Project, files.Asset)
	// The start may have looked in vain for a file, and gone on without it.
	absent := func(name string) bool { return errors.Is(p.Check(name), fs.ErrNotExist) }
	for _, name := range slices.DeleteFunc(scripts, absent) {
		p.problems = append(p.problems, p.addScript(name)...)
	}
	isScript := func(name string) bool { return p.kindOf(name) == export.Script }
	p.addFound(filter(later.found, isScript))
	levels = slices.DeleteFunc(levels, absent)
	for _, name := range levels {
		if p.kindOf(name) == export.Map {
			p.problems = append(p.problems, p.addLevel(name)...)
		}
	}
	for _, name := range levels {
		// What has not gone into one of those is a map with an unusual name, or goes into one.
		if !slices.Contains(p.inputs, p.Path(name)) && !slices.Contains(p.leftOut, name) && p.problems.Err() == nil {
			p.problems = append(p.problems, p.addPlain(name)...)
		}
	}
	for _, name := range slices.DeleteFunc(assets, absent) {
		if !slices.Contains(p.leftOut, name) || p.named.MayLoad(name) {
			p.problems = append(p.problems, p.addAsset(name)...)
		}
	}
	for _, name := range later.added {
		p.problems = append(p.problems, p.add(name)...)
	}
	flat := p.addLayered(slices.DeleteFunc(layered, absent))
	p.addFound(filter(later.found, func(name string) bool {
		return p.kindOf(name) == export.Map && !slices.Contains(flat, name)
	}))
	p.addLaterAssets(later)
	p.addLaterLayers(slices.Concat(later.found, later.added))
	p.finish()
	if p.size > payload.MaxSize {
		return nil, fmt.Errorf("the scene's files have more than the limit of %d MB", payload.MaxSize>>20)
	}
	if p.problems.Err() != nil {
		return nil, p.problems
	}
	return p, nil
}

func filter(names []string, keep func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !keep(name) })
}

// addLaterAssets packs the pictures, characters and sheets that a packed script may name.
func (p *packer) addLaterAssets(later *candidates) {
	var taken []string
	for _, name := range later.found {
		switch {
		case p.kindOf(name) != export.Asset:
		case later.wanted[name] || p.named.MayLoad(name):
			taken = append(taken, name)
		default:
			p.leftOut = append(p.leftOut, name)
		}
	}
	p.addFound(taken)
}

// finish gives the files the names that they have in the program, none of which is an absolute path.
func (p *packer) finish() {
	isPacked := func(name string) bool { return p.Files[name] != nil }
	p.leftOut = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(p.leftOut, isPacked))))
	for _, name := range p.leftOut {
		p.scope.Drop(name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		p.scope.Name(name)
	}
	for _, name := range slices.Sorted(maps.Keys(p.levels)) {
		p.put(name, p.levels[name].Encode(func(file string) string { return p.scope.NameFrom(name, file) }))
	}
	for _, name := range p.naming {
		p.put(name, p.scope.Rewrite(name, p.Files[name]))
	}
	renamed := map[string][]byte{}
	for name, content := range p.Files {
		renamed[p.scope.Name(name)] = content
	}
	p.Files = renamed
}

// addFound packs what a script could load later. A file with a fault is left out with a warning,
// unless a packed script mentions it: a folder also holds drafts and tools.
func (p *packer) addFound(names []string) {
	faults := map[string]jsonc.Problems{}
	for _, name := range names {
		if problems := p.add(name); problems.Err() != nil {
			faults[name] = problems
		}
	}
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		if !p.mentions(path.Base(name)) {
			cause := strings.ReplaceAll(faults[name].Error(), "Re2D World: ", "")
			p.problems.Warnf(jsonc.Source{File: name}, "left out, because of: %s", cause)
			continue
		}
		for _, problem := range faults[name] {
			if !slices.Contains(p.problems, problem) {
				p.problems = append(p.problems, problem)
			}
		}
	}
}

func (p *packer) mentions(word string) bool {
	for name := range p.Scripts {
		if bytes.Contains(p.modules[name].source, []byte(word)) {
			return true
		}
	}
	return false
}

func fault(name string, err error) jsonc.Problems {
	if err == nil {
		return nil
	}
	return jsonc.Problems{{Source: jsonc.Source{File: name}, Message: err.Error()}}
}

// add packs a file with all that it names, unless it returns an error.
func (p *packer) add(name string) jsonc.Problems {
	if p.Files[name] != nil || p.levels[name] != nil || name == "" {
		return nil
	}
	switch p.kindOf(name) {
	case export.Script:
		return p.addScript(name)
	case export.Map:
		return p.addLevel(name)
	}
	return p.addAsset(name)
}

// addAsset packs a file and, if it is a character or a sheet, its pictures.
func (p *packer) addAsset(name string) jsonc.Problems {
	pictures := export.PicturesOf(p.Folder, name)
	problems := p.addPlain(append(pictures, name)...)
	if pictures != nil && problems == nil && !slices.Contains(p.naming, name) {
		p.naming = append(p.naming, name)
	}
	return problems
}

// addPlain packs files as they are, whatever they are called.
func (p *packer) addPlain(names ...string) (problems jsonc.Problems) {
	for _, name := range names {
		if _, done := p.Files[name]; done || name == "" || p.size > payload.MaxSize {
			continue
		}
		content, err := p.ReadFile(name)
		problems = append(problems, fault(name, err)...)
		if problems == nil {
			p.put(name, content)
		}
	}
	return problems
}

func (p *packer) put(name string, content []byte) {
	p.size += len(content) - len(p.Files[name])
	p.Files[name] = content
}
