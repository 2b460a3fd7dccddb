package golden

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/scenes"
)

const (
	folder = "golden"
	// ledger lists the goldens that have been approved, one file a line. It tells a missing golden from a new shot.
	ledger = "approved.txt"
)

// A store is a scene's folder of goldens.
type store struct{ lab *lab.Lab }

// read returns nil for a file that is not there.
func (s store) read(file string) ([]byte, error) {
	if err := s.checkNoLink(file); err != nil {
		return nil, err
	}
	data, err := s.lab.ReadFile(path.Join(folder, file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// checkNoLink refuses a file of the folder, or with "" the folder, that is a link. A scene is often
// someone else's, and must not choose what is overwritten, deleted or shown on a review page.
func (s store) checkNoLink(file string) error {
	if s.lab.Dir() == "" {
		return nil
	}
	// On Windows a junction is an irregular file.
	if info, err := os.Lstat(s.path(file)); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		return errors.New("it is a link, and goldens are read and written only in the scene's own folder; remove it")
	}
	return nil
}

func (s store) path(file string) string { return filepath.Join(s.lab.Dir(), folder, file) }

func (s store) pictures() (names []string, err error) {
	if err := s.checkNoLink(""); err != nil {
		return nil, fmt.Errorf("%s: %w", s.path(""), err)
	}
	var entries []fs.DirEntry
	if s.lab.Dir() == "" {
		entries, err = fs.ReadDir(scenes.FS, path.Join(filepath.Base(s.lab.Scene()), folder))
	} else {
		entries, err = os.ReadDir(s.path(""))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, e := range entries {
		if name := e.Name(); !e.IsDir() && strings.HasSuffix(name, extension) && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, err
}

// opens reports whether a name opens one of the listed files, which it matches but for case.
// On macOS and Windows that is enough.
func (s store) opens(name, file string, listed []string) bool {
	if slices.Contains(listed, name) {
		return name == file
	}
	data, _ := s.read(name) // what cannot be read is reported under its shot
	return data != nil
}

func (s store) approved() ([]string, error) {
	data, err := s.read(ledger)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.path(ledger), err)
	}
	return strings.Fields(strings.TrimPrefix(string(data), "\ufeff")), nil
}

// stored is one golden as the folder has it.
type stored struct {
	data     []byte // nil for no file
	approved bool   // it is in the ledger
}

func (s store) get(file string) (v stored, err error) {
	if v.data, err = s.read(file); err != nil {
		return v, fmt.Errorf("%s: %w", s.path(file), err)
	}
	approved, err := s.approved()
	v.approved = slices.Contains(approved, file)
	return v, err
}

// put holds the folder meanwhile, so that two approvals at once lose no line of the ledger.
func (s store) put(file string, v stored) error {
	for _, name := range []string{"", file} {
		if err := s.checkNoLink(name); err != nil {
			return fmt.Errorf("%s: %w", s.path(name), err)
		}
	}
	if err := os.MkdirAll(s.path(""), 0o777); err != nil {
		return err
	}
	unlock, err := output.Lock(s.path(""))
	if err != nil {
		return err
	}
	defer unlock()
	approved, err := s.approved()
	if err == nil {
		err = replace(s.path(file), v.data)
	}
	if err != nil || slices.Contains(approved, file) == v.approved {
		return err
	}
	approved = slices.DeleteFunc(approved, func(name string) bool { return name == file })
	if v.approved {
		approved = append(approved, file)
	}
	var lines []byte
	for _, name := range slices.Sorted(slices.Values(approved)) {
		lines = append(lines, name+"\n"...)
	}
	return replace(s.path(ledger), lines)
}

// replace writes a file in one step or, for nil, removes it.
func replace(name string, data []byte) error {
	if data != nil {
		return output.Write(name, data)
	}
	return output.Remove(name)
}

// writable returns the reason why nothing can be approved.
func (s store) writable() error {
	if s.lab.Dir() != "" {
		return nil
	}
	const format = "%s is built in, and so are its goldens; " +
		"approving needs a scene's folder, such as scenes/%s in re2dlab's sources"
	return fmt.Errorf(format, s.lab.Scene(), filepath.Base(s.lab.Scene()))
}
