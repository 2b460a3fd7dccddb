//go:build unix

package output

import (
	"os"

	"golang.org/x/sys/unix"
)

// Lock waits until no other process or goroutine holds a folder, and holds it until unlock is
// called or the process ends.
func Lock(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	// On a file system that has no locks, writing without one is better than not at all.
	for unix.Flock(int(folder.Fd()), unix.LOCK_EX) == unix.EINTR {
	}
	return func() { _ = folder.Close() }, nil
}
