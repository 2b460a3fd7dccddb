package bundle

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/source"
)

// A project is the folder that is built, and the other places that its files may come from.
type project struct {
	files.Folder
	scope   *export.Scope
	inputs  []string // every file read, on disk
	refused []string // those that were to be read, and lie outside
}

// ReadFile refuses a file that lies, or by a link leads, outside the allowed places.
func (p *project) ReadFile(name string) ([]byte, error) {
	if err := p.scope.Check(name); err != nil {
		p.refused = append(p.refused, name)
		return nil, err
	}
	p.inputs = append(p.inputs, p.Path(name))
	return p.Folder.ReadFile(name)
}

func (p *project) kindOf(name string) export.Kind { return export.KindOf(p.Folder, name) }

// nameOf returns the scene's name for a path that is given from the project or from the working folder.
func (p *project) nameOf(given string) (string, error) {
	abs, err := export.Locate(p.Dir, given)
	if err != nil {
		return "", err
	}
	name, err := filepath.Rel(p.Dir, abs)
	if err != nil {
		name = abs // on another drive
	}
	return filepath.ToSlash(name), nil
}

// list returns the files in a folder and below, where the folder may be packed from.
func (p *project) list(dir string) ([]string, error) {
	if info, err := os.Stat(p.Path(dir)); err != nil || !info.IsDir() || !p.scope.Allows(dir) {
		return nil, nil
	}
	return p.List(dir, func(name string, isDir bool) bool {
		return export.Searched(name, isDir) && (!isDir || p.scope.Allows(name))
	})
}

// candidates are the files that a script might come to name.
type candidates struct {
	found  []string        // in the entry's folder, in assets and in the folders that were added
	wanted map[string]bool // those of the last two, which need not be named to be packed
	added  []string        // one by one
}

func (p *project) find(entry string, add []string) (*candidates, error) {
	found, err := p.list(path.Dir(entry))
	if err != nil {
		return nil, err
	}
	c := &candidates{found: found, wanted: map[string]bool{}}
	folders := []string{"assets"}
	for _, given := range add {
		name, err := p.nameOf(given)
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(p.Path(name)); err == nil && !info.IsDir() {
			c.added = append(c.added, name)
		} else if filepath.IsLocal(name) { // no script can name what is in any other
			folders = append(folders, name)
		}
	}
	for _, dir := range folders {
		names, err := p.list(dir)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			c.found = append(c.found, name)
			c.wanted[name] = true
		}
	}
	slices.Sort(c.found)
	c.found = slices.Compact(c.found)
	return c, nil
}

// isSceneFolder reports whether a folder is packed as it is. Any other scene is first copied into one.
func isSceneFolder(dir, entry string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.IsDir() && (entry != "" || !source.IsForeignFolder(dir))
}
