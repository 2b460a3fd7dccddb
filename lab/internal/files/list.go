package files

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/internal/output"
)

// List returns, sorted, the ordinary files in one of the folder's own folders and below it, through
// links too. It leaves out each file and folder for which wanted is false. A folder in memory is listed whole.
func (f Folder) List(dir string, wanted func(name string, isDir bool) bool) ([]string, error) {
	if f.Memory != nil {
		return slices.Sorted(maps.Keys(*f.Memory.files.Load())), nil
	}
	names, err := f.list(dir, wanted, nil)
	slices.Sort(names)
	return names, err
}

// above holds the folders on the way to dir, so that a link back to one of them ends the way.
func (f Folder) list(dir string, wanted func(name string, isDir bool) bool, above []string) ([]string, error) {
	if f.OnDisk() {
		target := output.RealPath(f.Path(dir))
		if slices.Contains(above, target) {
			return nil, nil
		}
		above = append(above, target)
	}
	entries, err := f.readDir(dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		info, broken := f.stat(name)
		switch {
		case broken != nil || !wanted(name, info.IsDir()):
		case info.Mode().IsRegular():
			names = append(names, name)
		case info.IsDir():
			below, err := f.list(name, wanted, above)
			if err != nil {
				return nil, err
			}
			names = append(names, below...)
		}
	}
	return names, nil
}

// ReadDir returns, sorted, the names of the ordinary files and the folders in a folder, through links too.
// Those of folders end in a slash. Errors leave the name to the caller.
func (f Folder) ReadDir(dir string) ([]string, error) {
	if f.Memory != nil {
		return nil, fs.ErrNotExist
	}
	// Opening what is no folder, such as a pipe, could wait for ever.
	if info, err := f.stat(dir); err == nil && !info.IsDir() {
		return nil, errors.New("not a folder")
	}
	entries, err := f.readDir(dir)
	var names []string
	for _, entry := range entries {
		kind := entry.Type()
		if !kind.IsRegular() && !kind.IsDir() {
			if info, broken := f.stat(path.Join(dir, entry.Name())); broken == nil {
				kind = info.Mode()
			}
		}
		if kind.IsDir() {
			names = append(names, entry.Name()+"/")
		} else if kind.IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names, cause(err)
}

// BaseName returns what a folder is called, even one that is given as "." or "..".
func (f Folder) BaseName(dir string) string {
	abs, err := filepath.Abs(f.join(dir))
	if err != nil {
		return path.Base(dir)
	}
	return filepath.Base(abs)
}

// listingBytes returns a listing as content that can be hashed.
func listingBytes(names []string, err error) ([]byte, error) {
	return []byte(strings.Join(names, "\x00")), err
}

func (f Folder) readDir(dir string) ([]fs.DirEntry, error) {
	if f.BuiltIn != nil {
		return fs.ReadDir(f.BuiltIn, path.Join(f.Dir, dir))
	}
	return os.ReadDir(f.join(dir))
}

func (f Folder) stat(name string) (fs.FileInfo, error) {
	if f.BuiltIn != nil {
		return fs.Stat(f.BuiltIn, path.Join(f.Dir, name))
	}
	return os.Stat(f.Path(name))
}

// CopyFile copies a file of any size to a new one on disk, which can be run if the original can.
func (f Folder) CopyFile(name, target string) error {
	if !f.OnDisk() {
		content, err := f.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(target, content, 0o666)
	}
	from, err := os.Open(f.Path(name))
	if err != nil {
		return err
	}
	defer from.Close() //nolint:errcheck // it is only read
	info, err := from.Stat()
	if err != nil {
		return err
	}
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666|info.Mode()&0o111)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
