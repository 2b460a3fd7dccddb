// Package export decides which files leave with a scene, in a capture, a copy or a built program,
// and what they are called there. Nothing from outside the scene leaves unless the user has named it.
package export

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/internal/shell"
	"re2dlab/internal/spelling"
	"re2dlab/lab/internal/files"
	"re2dlab/scenes"
)

// A Scope is a scene's folder, and the other places that the user has allowed files to come from.
type Scope struct {
	folder  files.Folder
	root    string   // the scene's own folder, by its name in folder
	allowed []string // real paths, of which the first is the root's

	names map[string]string // in the export, by the name in folder
	taken map[string]bool   // the names in the export that outside files have
}

// NewScope returns the scope of the scene that lies at root in a folder. Each of add is looked for
// from there, and then from the working folder.
func NewScope(folder files.Folder, root string, add []string) (*Scope, error) {
	s := &Scope{folder: folder, root: root, names: map[string]string{}, taken: map[string]bool{}}
	s.allowed = []string{output.RealPath(cmp.Or(folder.Path(root), "."))}
	for _, given := range add {
		found, err := Locate(folder.Path(root), given)
		if err != nil {
			return nil, fmt.Errorf("--add: %w", err)
		}
		s.allowed = append(s.allowed, output.RealPath(found))
	}
	return s, nil
}

// Locate returns the path of a file that the user gives from a folder, or else from the working folder.
func Locate(dir, given string) (string, error) {
	places := []files.Folder{{Dir: dir}, {}}
	for _, place := range places {
		if _, err := os.Stat(place.Path(given)); err == nil {
			return filepath.Abs(place.Path(given))
		}
	}
	for _, place := range places {
		if mistake, ok := errors.AsType[spelling.Mistake](place.Check(given)); ok {
			return "", fmt.Errorf("%s: %w", given, mistake)
		}
	}
	return "", fmt.Errorf("there is no %s in %s, nor in the working folder", given, cmp.Or(dir, "."))
}

// Inside reports whether a file lies in the scene's own folder, wherever its links lead.
func (s *Scope) Inside(name string) bool {
	if !s.folder.OnDisk() {
		return filepath.IsLocal(name)
	}
	return output.Within(s.allowed[0], output.RealPath(s.folder.Path(name)))
}

// Allows reports whether a file may leave with the scene.
func (s *Scope) Allows(name string) bool {
	if !s.folder.OnDisk() {
		return true
	}
	target := output.RealPath(s.folder.Path(name))
	isAbove := func(dir string) bool { return output.Within(dir, target) }
	return slices.ContainsFunc(s.allowed, isAbove) || isBuiltIn(target)
}

// isBuiltIn reports whether a file on disk is one of the built-in scenes' own, which are ours to copy.
func isBuiltIn(target string) bool {
	rest := filepath.ToSlash(target)
	for found := true; found; _, rest, found = strings.Cut(rest, "/") {
		if ours, err := fs.ReadFile(scenes.FS, rest); err == nil {
			theirs, err := files.Folder{}.ReadFile(target)
			return err == nil && bytes.Equal(ours, theirs)
		}
	}
	return false
}

// Check returns an [OutsideError] for those of some files that exist and may not leave.
func (s *Scope) Check(names ...string) error {
	var refused []string
	for _, name := range names {
		if name != "" && !s.Allows(name) && s.folder.Check(name) == nil {
			refused = append(refused, output.RealPath(s.folder.Path(name)))
		}
	}
	if refused == nil {
		return nil
	}
	slices.Sort(refused)
	return &OutsideError{Paths: slices.Compact(refused)}
}

// An OutsideError refuses to take files along that lie outside the scene.
type OutsideError struct {
	Paths []string // absolute, and without links
}

// mostListed is how many files a refusal gives a flag each. Of more, it gives the folders.
const mostListed = 8

func (e *OutsideError) Error() string {
	what := e.Paths[0] + " lies"
	if len(e.Paths) > 1 {
		what = fmt.Sprintf("%s and %d more files lie", e.Paths[0], len(e.Paths)-1)
	}
	var flags []string
	for _, path := range e.Paths {
		if len(e.Paths) > mostListed {
			path = filepath.Dir(path)
		}
		if flag := shell.Join("--add", path); !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	const format = "%s outside the project; if that may go into what you share, give %s"
	return fmt.Sprintf(format, what, strings.Join(flags, " "))
}
