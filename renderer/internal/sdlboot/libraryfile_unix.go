//go:build unix

package sdlboot

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/Zyko0/go-sdl3/sdl"
)

// withLibraryFile calls use with the path of a file that holds the library. The file is removed
// at once, since a loaded library outlives it.
func withLibraryFile(content []byte, use func(path string) error) error {
	dir, err := tempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	path := filepath.Join(dir, sdl.Path())
	if err := os.WriteFile(path, content, 0o700); err != nil {
		return fmt.Errorf("cannot unpack SDL: %w; set TMPDIR to a folder with 4 MB free", err)
	}
	err = use(path)
	switch {
	case err == nil:
		return nil
	case runtime.GOOS == "darwin":
		return fmt.Errorf("%w; it needs macOS 15 or later", err)
	}
	return fmt.Errorf("%w; if %s is mounted noexec, set TMPDIR to a folder that is not", err, os.TempDir())
}

func tempDir() (string, error) {
	dir, err := os.MkdirTemp("", "re2dlab-")
	if err != nil {
		return "", fmt.Errorf("cannot write to the temporary folder: %w; set TMPDIR to a writable one", err)
	}
	return dir, nil
}
