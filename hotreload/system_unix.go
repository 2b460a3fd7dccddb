//go:build unix

package hotreload

import (
	"io/fs"
	"os"
	"path/filepath"
)

func lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

// absolute does not clean the path: ".." after a link leads on from the link's target.
func absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	here, _ := os.Getwd() // without one, no relative path can be read either
	return here + string(filepath.Separator) + path
}

// locked is always false, since no program can keep another from reading here.
func locked(string) bool { return false }
