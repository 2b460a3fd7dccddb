package output

import (
	"fmt"
	"os"
	"path/filepath"
)

// WriteFolder makes a folder that is new or empty appear whole or not at all. fill writes the
// files into the hidden folder that it is given.
func WriteFolder(dir string, fill func(partial string) error) error {
	if err := checkName(dir); err != nil {
		return writeError(dir, err)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; give a new folder", dir)
	}
	if err := fillAndMove(dir, fill); err != nil {
		return writeError(dir, err)
	}
	return nil
}

func fillAndMove(dir string, fill func(partial string) error) error {
	partial, err := partialBeside(dir)
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial)
	if err := os.Mkdir(partial, 0o777); err != nil {
		return err
	}
	if err := fill(partial); err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return rename(partial, dir)
	}
	// A folder that exists is kept, since it may be someone's working folder.
	entries, err := os.ReadDir(partial)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = rename(filepath.Join(partial, entries[i].Name()), filepath.Join(dir, entries[i].Name()))
	}
	return err
}
