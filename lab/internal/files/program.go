package files

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// WriteProgram is Write for an executable. finish may change the new file before it takes the old one's place.
func WriteProgram(name string, data []byte, finish func(partial string)) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: not an ordinary file", name)
	}
	partial := filepath.Join(filepath.Dir(name), "."+rand.Text()[:8]+".partial")
	var file *os.File
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		file, err = os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	}
	if err == nil {
		defer os.RemoveAll(partial)
		_, err = file.Write(data)
		err = errors.Join(err, file.Sync(), file.Close())
	}
	if err == nil {
		finish(partial)
		err = os.Rename(partial, name)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, cause(err))
	}
	return nil
}
