// Package output writes results: whole or not at all, and never over what they were made from.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
)

// Write replaces a file in one step, making its folder if need be. The file keeps its permissions.
func Write(name string, data []byte) error {
	var b Batch
	b.Add(name, data)
	return b.Commit()
}

// WriteProgram is Write for an executable. finish may change the new file before it takes the old one's place.
func WriteProgram(name string, data []byte, finish func(partial string)) error {
	var b Batch
	b.add(name, data, 0o777, finish)
	return b.Commit()
}

// A Batch writes files of which none takes an old one's place until all are on the disk. Commit must follow Add.
type Batch struct {
	moves [][2]string
	err   error
}

// Add is Write, but for the last step.
func (b *Batch) Add(name string, data []byte) {
	b.add(name, data, 0o666, func(partial string) {
		if old, err := os.Stat(name); err == nil {
			_ = os.Chmod(partial, old.Mode().Perm()) // some file systems have none
		}
	})
}

func (b *Batch) add(name string, data []byte, mode fs.FileMode, finish func(partial string)) {
	if b.err != nil {
		return
	}
	if err := checkName(name); err != nil {
		b.fail(name, err)
		return
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	// Renaming over a device or a pipe would destroy it.
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		b.fail(name, errors.New("not an ordinary file"))
		return
	}
	partial, err := partialBeside(name)
	var file *os.File
	if err == nil {
		file, err = os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	if err == nil {
		b.moves = append(b.moves, [2]string{partial, name})
		_, err = file.Write(data)
		err = errors.Join(err, file.Sync(), file.Close())
	}
	b.fail(name, err)
	if err == nil {
		finish(partial)
	}
}

func (b *Batch) fail(name string, err error) {
	if err != nil {
		b.err = writeError(name, err)
	}
}

// writeError names the file that the user knows, and not the hidden one that was being written.
func writeError(name string, err error) error {
	return fmt.Errorf("cannot write %s: %w", name, cause(err))
}

// cause returns an error of package os without its paths.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

func rename(from, to string) error {
	return patiently(func() error { return os.Rename(from, to) })
}

// Remove deletes a file, if it is there.
func Remove(name string) error {
	err := patiently(func() error { return os.Remove(name) })
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fmt.Errorf("cannot remove %s: %w", name, cause(err))
}

// Commit puts the files in their places, in order, unless one of them could not be written.
func (b *Batch) Commit() error {
	for _, move := range b.moves {
		if b.err == nil {
			b.fail(move[1], rename(move[0], move[1]))
		}
		if b.err != nil {
			os.RemoveAll(move[0])
		}
	}
	return b.err
}

// partialName holds the writer's process id and a random word.
const partialName = ".re2dlab-%d-%8s.partial"

// swept holds the folders that this process has cleared. Listing one for each file would make a large import quadratic.
var swept sync.Map

// partialBeside makes the folder of a file, and returns a new hidden name in it.
// It clears what killed runs have left there.
func partialBeside(name string) (string, error) {
	dir := filepath.Dir(name)
	if _, done := swept.LoadOrStore(dir, true); !done {
		entries, _ := os.ReadDir(dir) // writing will say what is wrong
		for _, e := range entries {
			var writer int
			_, err := fmt.Sscanf(e.Name()+"\n", partialName+"\n", &writer, new(string))
			if err == nil && ended(writer) {
				os.RemoveAll(filepath.Join(dir, e.Name()))
			}
		}
	}
	return filepath.Join(dir, fmt.Sprintf(partialName, os.Getpid(), rand.Text()[:8])), os.MkdirAll(dir, 0o777)
}

func ended(id int) bool {
	process, err := os.FindProcess(id) // which fails on Windows alone
	if err != nil {
		return true
	}
	defer process.Release() //nolint:errcheck // there is nothing to do about it
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// DeviceNames is a regular expression for the names that Windows gives no file, whatever its extension.
const DeviceNames = `(CON|PRN|AUX|NUL|COM\d|LPT\d)`
