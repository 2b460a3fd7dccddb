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
	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/jsonc"
)

type kind int

const (
	other kind = iota
	module
	level
	picture
	data // a character, if it reads as one
)

var kinds = map[string]kind{
	".js": module, ".mjs": module, ".re2dmap": level, ".re2dworld": level, ".json": data,
	".png": picture, ".jpg": picture, ".jpeg": picture, ".gif": picture, ".bmp": picture, ".webp": picture,
}

func kindOf(name string) kind { return kinds[strings.ToLower(path.Ext(name))] }

// A packer fills a payload from a project.
type packer struct {
	payload.Payload
	project
	problems jsonc.Problems
	size     int
	modules  map[string]*compiled
}

// compiled is what one script has come to.
type compiled struct {
	source, bytecode []byte
	imports          []string
	problems         jsonc.Problems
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
	scripts, others, problems := lab.Needs(dir, p.Entry)
	if p.problems = problems; problems.Err() != nil {
		return nil, problems
	}
	// The start may have looked in vain for a file, and gone on without it.
	absent := func(name string) bool { return errors.Is(p.Check(name), fs.ErrNotExist) }
	for _, name := range slices.DeleteFunc(scripts, absent) {
		p.problems = append(p.problems, p.addScript(name)...)
	}
	others = slices.DeleteFunc(others, absent)
	slices.SortStableFunc(others, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	for _, name := range others {
		// A file that has been read but not packed has gone into a compiled map.
		if !slices.Contains(p.inputs, p.Path(name)) {
			p.problems = append(p.problems, p.add(name)...)
		}
	}
	for _, name := range added {
		p.problems = append(p.problems, p.add(name)...)
	}
	p.addFound(found)
	if p.size > payload.MaxSize {
		return nil, fmt.Errorf("the scene's files have more than the limit of %d MB", payload.MaxSize>>20)
	}
	if p.problems.Err() != nil {
		return nil, p.problems
	}
	return p, nil
}

// rank puts maps first.
func rank(name string) int {
	if kindOf(name) == level {
		return 0
	}
	return 1
}

// addFound packs what a script could load later. A file with a fault is left out with a warning,
// unless a packed script mentions it: a folder also holds drafts and tools.
func (p *packer) addFound(names []string) {
	faults := map[string]jsonc.Problems{}
	for _, name := range names {
		if kindOf(name) == data && p.character(name) == nil || kindOf(name) == other {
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
	if _, done := p.Files[name]; done || name == "" || p.size > payload.MaxSize {
		return nil
	} else if kindOf(name) == module || p.Scripts[name] != nil {
		return p.addScript(name)
	}
	content, err := p.ReadFile(name)
	if err != nil {
		return fault(name, err)
	}
	var problems jsonc.Problems
	if kindOf(name) == level || world.IsCompiled(content) {
		content, problems = p.compileMap(name, content)
	} else if kindOf(name) != picture {
		problems = p.addSheets(p.character(name))
	}
	if problems.Err() == nil {
		p.Files[name], p.size = content, p.size+len(content)
	}
	return problems
}

// character returns nil for a file that is not one.
func (p *packer) character(name string) *world.Character {
	content, _ := p.Folder.ReadFile(name)
	c, _ := world.DecodeCharacter(name, content)
	return c
}

func (p *packer) addSheets(c *world.Character) jsonc.Problems {
	if c == nil {
		return nil
	}
	return p.addPictures(c.Albedo, c.Normal, c.Depth)
}

// addPictures packs files as they are, whatever they are called.
func (p *packer) addPictures(names ...string) (problems jsonc.Problems) {
	for _, name := range names {
		if _, done := p.Files[name]; done || name == "" || p.size > payload.MaxSize {
			continue
		}
		content, err := p.ReadFile(name)
		if problems = append(problems, fault(name, err)...); err == nil {
			p.Files[name], p.size = content, p.size+len(content)
		}
	}
	return problems
}

// compileMap packs a map's pictures and characters, and returns the world that takes its name.
func (p *packer) compileMap(name string, content []byte) ([]byte, jsonc.Problems) {
	var w *world.World
	var problems jsonc.Problems
	if world.IsCompiled(content) {
		var err error
		if w, err = world.Decode(name, content); err != nil {
			return nil, files.Problems(err)
		}
	} else if w, problems = compiler.Compile(&p.project, name); w == nil {
		return nil, problems
	}
	problems = nil // the warnings of the maps that are in use have come with the start
	for _, m := range w.Materials {
		problems = append(problems, p.addPictures(m.Albedo, m.Normal, m.Emissive)...)
	}
	for _, s := range w.Sprites {
		if _, done := p.Files[s.Character]; !done && s.Character != "" {
			problems = slices.Concat(problems, p.addPictures(s.Character), p.addSheets(p.character(s.Character)))
		}
	}
	return w.Encode(func(file string) string {
		if inner, err := filepath.Rel(filepath.Dir(name), file); err == nil {
			return filepath.ToSlash(inner)
		}
		return file // it is absolute
	}), problems
}

// addScript packs a script with all that it imports, or none of them.
func (p *packer) addScript(name string) (problems jsonc.Problems) {
	graph := []string{name}
	for i := 0; i < len(graph); i++ {
		m := p.compileScript(graph[i])
		problems = append(problems, m.problems...)
		for _, imported := range m.imports {
			if p.Scripts[imported] == nil && !slices.Contains(graph, imported) {
				graph = append(graph, imported)
			}
		}
	}
	for _, name := range graph {
		if problems == nil && p.Scripts[name] == nil {
			p.Scripts[name] = p.modules[name].bytecode
			p.size += len(p.Scripts[name])
		}
	}
	return problems
}

func (p *packer) compileScript(name string) *compiled {
	if m := p.modules[name]; m != nil {
		return m
	}
	m := &compiled{}
	p.modules[name] = m
	err := p.Confine(".", name)
	if err == nil {
		m.source, err = p.ReadFile(name)
	}
	if err == nil {
		m.source, err = jsonc.Text(m.source)
	}
	if m.problems = fault(name, err); err != nil {
		return m
	}
	m.bytecode, m.imports, err = script.Compile(name, string(m.source))
	m.problems = files.Problems(err)
	for i, written := range m.imports {
		m.imports[i] = world.Beside(name, script.Complete(written))
	}
	return m
}
