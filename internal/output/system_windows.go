package output

import (
	"errors"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// Virus scanners, indexers and sync clients open every new file for a moment.
const (
	busyRetry    = 20 * time.Millisecond
	busyPatience = 2 * time.Second
)

var errBusy = errors.New("another program has it open, or it is read-only; close that program, and try again")

// patiently runs a change of a file, again and again while another program has that file open.
func patiently(change func() error) error {
	for start := time.Now(); ; time.Sleep(busyRetry) {
		if err := change(); !isBusy(err) {
			return err
		}
		if time.Since(start) > busyPatience {
			return errBusy
		}
	}
}

// isBusy counts a denial too, which is the answer to replacing an open file, and to opening one
// that is being deleted.
func isBusy(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

var errBadName = errors.New("on Windows no file can be called CON, AUX, NUL, PRN, COM1 or LPT1, or have a colon")

// checkName refuses a name that stands for a device, or for a stream inside another file.
func checkName(name string) error {
	if base := filepath.Base(name); !filepath.IsLocal(base) && base != ".." && base != `\` {
		return errBadName
	}
	return nil
}
