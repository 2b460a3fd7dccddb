package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/internal/spelling"
	"re2dlab/lab/internal/files"
)

// A project is the folder that is built, and the other places that its files may come from.
type project struct {
	files.Folder
	allowed []string // without links; the folder itself is the first
	inputs  []string // every file read, on disk
	refused []string // those that were to be read, and lie outside
}

// skipped are the folders in which nothing is looked for.
var skipped = []string{"build", "golden", "node_modules"}

func realPath(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}

func within(dir, name string) bool {
	inner, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(inner)
}

var errOutside = errors.New("it lies outside the project; name it or its folder with --add to have it packed")

// Check also refuses a file that lies, or by a link leads, outside the allowed places.
func (p *project) Check(name string) error {
	if err := p.Folder.Check(name); err != nil {
		return err
	}
	target, err := realPath(p.Path(name))
	if err == nil && !p.allows(target) {
		return errOutside
	}
	return err
}

func (p *project) allows(target string) bool {
	return slices.ContainsFunc(p.allowed, func(dir string) bool { return within(dir, target) })
}

// ReadFile reads a file that passes Check.
func (p *project) ReadFile(name string) ([]byte, error) {
	if err := p.Check(name); err != nil {
		if errors.Is(err, errOutside) {
			p.refused = append(p.refused, name)
		}
		return nil, err
	}
	p.inputs = append(p.inputs, p.Path(name))
	return p.Folder.ReadFile(name)
}

// nameOf returns the scene's name for a path that is given from the project or from the working folder.
func (p *project) nameOf(given string) (string, error) {
	abs, err := filepath.Abs(given)
	if _, missing := os.Stat(p.Path(given)); missing == nil {
		abs = p.Path(given)
	} else if _, missing := os.Stat(abs); missing != nil {
		if mistake, ok := errors.AsType[spelling.Mistake](errors.Join(p.Folder.Check(given), files.Folder{}.Check(given))); ok {
			return "", fmt.Errorf("%s: %w", given, mistake)
		}
		return "", fmt.Errorf("there is no %s in %s, nor in the working folder", given, p.Dir)
	}
	name, unrelated := filepath.Rel(p.Dir, abs)
	if unrelated != nil {
		name = abs // on another drive
	}
	return filepath.ToSlash(name), err
}

// list returns the files in a folder and below, but not hidden ones. above holds the folders on
// the way to it, so that a link back to one of them ends the way.
func (p *project) list(dir string, above ...string) (names []string, err error) {
	target, err := realPath(p.Path(dir))
	if err != nil || !p.allows(target) || slices.Contains(above, target) {
		return nil, nil
	}
	entries, err := os.ReadDir(target)
	for _, e := range entries {
		name := path.Join(dir, e.Name())
		info, broken := os.Stat(p.Path(name))
		switch {
		case broken != nil || strings.HasPrefix(e.Name(), "."):
		case !info.IsDir():
			names = append(names, name)
		case !slices.Contains(skipped, e.Name()):
			below, failure := p.list(name, append(above, target)...)
			names, err = append(names, below...), cmp.Or(err, failure)
		}
	}
	return names, err
}

// find returns the files that a script might come to name, and those that were added one by one.
func (p *project) find(entry string, add []string) (found, added []string, err error) {
	folders := []string{path.Dir(entry)}
	if info, err := os.Stat(p.Path("assets")); err == nil && info.IsDir() {
		folders = append(folders, "assets")
	}
	for _, given := range add {
		name, err := p.nameOf(given)
		if err != nil {
			return nil, nil, fmt.Errorf("--add: %w", err)
		}
		target, err := realPath(p.Path(name))
		if err != nil {
			return nil, nil, fmt.Errorf("--add: %w", err)
		}
		p.allowed = append(p.allowed, target)
		if info, err := os.Stat(target); err == nil && !info.IsDir() {
			added = append(added, name)
		} else if filepath.IsLocal(name) { // no script can name what is in any other
			folders = append(folders, name)
		}
	}
	for _, dir := range folders {
		names, err := p.list(dir)
		if err != nil {
			return nil, nil, err
		}
		found = append(found, names...)
	}
	slices.Sort(found)
	return slices.Compact(found), added, nil
}
