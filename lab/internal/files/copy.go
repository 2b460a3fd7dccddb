package files

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// CopyTo copies the folder to one that is new or empty, and that appears whole or not at all.
func (f Folder) CopyTo(dir string) error {
	return fill(dir, func(partial string) error {
		switch {
		case f.Memory != nil:
			return writeAll(partial, *f.Memory.files.Load())
		case f.BuiltIn != nil:
			scene, _ := fs.Sub(f.BuiltIn, f.Dir) // Dir is one of its folders
			return os.CopyFS(partial, scene)
		}
		from, _ := realPath(f.Dir)
		to, _ := realPath(partial)
		if inner, err := filepath.Rel(from, to); err == nil && filepath.IsLocal(inner) {
			return fmt.Errorf("it lies in the scene itself")
		}
		return os.CopyFS(partial, os.DirFS(f.Dir))
	})
}

func fill(dir string, write func(partial string) error) error {
	dir, err := filepath.Abs(dir)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; give a new folder", dir)
	}
	var partial string
	if err == nil {
		partial, err = partialBeside(dir)
	}
	if err == nil {
		defer os.RemoveAll(partial)
		if err = os.Mkdir(partial, 0o777); err == nil {
			err = write(partial)
		}
		if err == nil {
			err = moveInto(partial, dir)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", dir, cause(err))
	}
	return nil
}

// moveInto keeps a folder that exists, since it may be someone's working folder.
func moveInto(partial, dir string) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return os.Rename(partial, dir)
	}
	entries, err := os.ReadDir(partial)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = os.Rename(filepath.Join(partial, entries[i].Name()), filepath.Join(dir, entries[i].Name()))
	}
	return err
}

func writeAll(dir string, files map[string][]byte) error {
	for name, data := range files {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s lies outside the scene", name)
		}
		if err := Write(filepath.Join(dir, filepath.FromSlash(name)), data); err != nil {
			return err
		}
	}
	return nil
}

// Gather reads some files from disk, and names them from the nearest folder that holds them all.
// It also returns the new name of the first.
func (f Folder) Gather(names []string) (files map[string][]byte, first string, err error) {
	paths := make([]string, len(names))
	root := ""
	for i, name := range names {
		if paths[i], err = filepath.Abs(f.Path(name)); err != nil {
			return nil, "", err
		}
		if i == 0 {
			root = filepath.Dir(paths[0])
		}
		for !strings.HasPrefix(paths[i], root+string(filepath.Separator)) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	files = map[string][]byte{}
	for i, name := range names {
		inner, err := filepath.Rel(root, paths[i])
		if inner = filepath.ToSlash(inner); err == nil {
			files[inner], err = f.ReadFile(name)
		}
		if err != nil {
			return nil, "", fmt.Errorf("%s: %w", name, err)
		}
		if i == 0 {
			first = inner
		}
	}
	return files, first, nil
}
