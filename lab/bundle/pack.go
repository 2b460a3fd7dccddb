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

	"re2dlab/lab"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/payload"
	"re2dlab/lab/internal/script"
	"re2dlab/world/jsonc"
)

// A packer fills a payload from a project.
type packer struct {
	payload.Payload
	project
	problems jsonc.Problems
	size     int
	modules  map[string]*compiled
}

func pack(dir string, o Options) (*packer, error) {
	root, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	p := &packer{project: project{Folder: files.Folder{Dir: dir}, allowed: []string{root}}, modules: map[string]*compiled{}}
	p.Dialect, p.Scripts, p.Files = script.Dialect, map[string][]byte{}, map[string][]byte{}
	if p.Entry, err = p.nameOf(cmp.Or(o.Entry, "main.js")); err != nil {
		return nil, fmt.Errorf("%w; give the scene's folder with --project, or its first script with --entry", err)
	} else if !filepath.IsLocal(p.Entry) {
		return nil, fmt.Errorf("the entry %s lies outside the project %s", cmp.Or(o.Entry, "main.js"), dir)
	}
	found, added, err := p.find(p.Entry, o.Add)
	if err != nil {
		return nil, err
	}
	scripts, levels, layered, assets, problems := lab.Needs(dir, p.Entry)
	if p.problems = problems; problems.Err() != nil {
		return nil, problems
	}
	// The start may have looked in vain for a file, and gone on without it.
	absent := func(name string) bool { return errors.Is(p.Check(name), fs.ErrNotExist) }
	for _, name := range slices.DeleteFunc(scripts, absent) {
		p.problems = append(p.problems, p.addScript(name)...)
	}
	levels = slices.DeleteFunc(levels, absent)
	for _, name := range levels {
		if p.kindOf(name) == level {
			p.problems = append(p.problems, p.addLevel(name)...)
		}
	}
	for _, name := range levels {
		// What has not gone into one of those is a map with an unusual name, or goes into one.
		if !slices.Contains(p.inputs, p.Path(name)) && p.problems.Err() == nil {
			p.problems = append(p.problems, p.addPlain(name)...)
		}
	}
	p.problems = append(p.problems, p.addPlain(slices.DeleteFunc(assets, absent)...)...)
	for _, name := range added {
		p.problems = append(p.problems, p.add(name)...)
	}
	flat := p.addLayered(slices.DeleteFunc(layered, absent))
	p.addFound(slices.DeleteFunc(slices.Clone(found), func(name string) bool { return slices.Contains(flat, name) }))
	p.addLaterLayers(slices.Concat(found, added))
	if p.size > payload.MaxSize {
		return nil, fmt.Errorf("the scene's files have more than the limit of %d MB", payload.MaxSize>>20)
	}
	if p.problems.Err() != nil {
		return nil, p.problems
	}
	return p, nil
}

// addFound packs what a script could load later. A file with a fault is left out with a warning,
// unless a packed script mentions it: a folder also holds drafts and tools.
func (p *packer) addFound(names []string) {
	faults := map[string]jsonc.Problems{}
	for _, name := range names {
		if p.kindOf(name) == other {
			continue
		}
		if problems := p.add(name); problems.Err() != nil {
			faults[name] = problems
		}
	}
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		if !p.mentions(path.Base(name)) {
			p.problems.Warnf(jsonc.Source{File: name}, "left out, because of: %s", strings.ReplaceAll(faults[name].Error(), "Re2D World: ", ""))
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
	if _, done := p.Files[name]; done || name == "" {
		return nil
	}
	switch p.kindOf(name) {
	case module:
		return p.addScript(name)
	case level:
		return p.addLevel(name)
	}
	return p.addPlain(append(p.picturesOf(name), name)...)
}

// addPlain packs files as they are, whatever they are called.
func (p *packer) addPlain(names ...string) (problems jsonc.Problems) {
	for _, name := range names {
		if _, done := p.Files[name]; done || name == "" || p.size > payload.MaxSize {
			continue
		}
		content, err := p.ReadFile(name)
		if problems = append(problems, fault(name, err)...); problems == nil {
			p.put(name, content)
		}
	}
	return problems
}

func (p *packer) put(name string, content []byte) {
	p.size += len(content) - len(p.Files[name])
	p.Files[name] = content
}
