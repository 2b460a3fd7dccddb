// Package files is where a scene's files come from: the disk, the program itself, or memory.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"unicode/utf8"

	"re2dlab/internal/output"
	"re2dlab/internal/spelling"
	"re2dlab/world/tiled"
)

const maxSize = 256 << 20

// A Folder resolves slash-separated names, which may lead out of it.
type Folder struct {
	Dir     string
	BuiltIn fs.FS // holds Dir; nil for a folder on disk
	Memory  *Memory
}

// OnDisk reports whether the folder's files have a Path.
func (f Folder) OnDisk() bool { return f.BuiltIn == nil && f.Memory == nil }

// Path returns where a name is on disk, however its accents are encoded there.
func (f Folder) Path(name string) string {
	exact := f.join(name)
	if utf8.RuneCountInString(name) == len(name) {
		return exact
	}
	if _, err := os.Lstat(exact); errors.Is(err, fs.ErrNotExist) {
		if found := f.find(name); spelling.Same(found, path.Clean(name)) {
			return f.join(found)
		}
	}
	return exact
}

func (f Folder) join(name string) string {
	name = filepath.FromSlash(name)
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.Dir, name)
}

func (f Folder) find(name string) string { return spelling.Find(name, f.readDir) }

// Check returns the reason why a file cannot be read, without reading it. Errors leave the name to the caller.
func (f Folder) Check(name string) error {
	if f.Memory != nil {
		_, err := f.Memory.read(name)
		return err
	}
	info, err := f.stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return spelling.Missing(name, f.find(name))
	case err != nil:
		return cause(err)
	case !info.Mode().IsRegular():
		return errors.New("not an ordinary file")
	case info.Size() > maxSize:
		return fmt.Errorf("the file has %d MB; the limit is %d", (info.Size()+1<<20-1)>>20, maxSize>>20)
	}
	return nil
}

// ReadFile reads a file. Errors leave the name to the caller.
func (f Folder) ReadFile(name string) (data []byte, err error) {
	if f.Memory != nil {
		return f.Memory.read(name)
	}
	if path.Base(name) == tiled.ProjectSearch {
		return f.findTiledProjects(path.Dir(name))
	}
	if err := f.Check(name); err != nil {
		return nil, err
	}
	if f.BuiltIn != nil {
		data, err = fs.ReadFile(f.BuiltIn, path.Join(f.Dir, name))
	} else {
		data, err = os.ReadFile(f.Path(name))
	}
	return data, cause(err)
}

// Confine returns an error if a name leads out of the folder within, by its path or by a link.
func (f Folder) Confine(within, name string) error {
	outside := fmt.Errorf("%s is outside the scene's folder, which is all that a script may read", name)
	inner, err := filepath.Rel(filepath.FromSlash(within), filepath.FromSlash(name))
	if err != nil || !filepath.IsLocal(inner) {
		return outside
	}
	if !f.OnDisk() {
		return nil
	}
	if !output.Within(output.RealPath(f.Path(within)), output.RealPath(f.Path(name))) {
		return outside
	}
	return nil
}

func cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ErrNotExist
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
