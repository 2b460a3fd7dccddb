package output

import (
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

const (
	lockRetry    = 10 * time.Millisecond
	lockPatience = time.Minute
)

// Lock waits until no other process or goroutine holds a folder, and holds it until unlock is
// called or the process ends. Windows locks no folders, so this opens a file in it that nobody
// else may open, and that vanishes when it is closed.
func Lock(dir string) (unlock func(), err error) {
	name, err := windows.UTF16PtrFromString(filepath.Join(dir, ".re2dlab.lock"))
	if err != nil {
		return nil, err
	}
	const flags = windows.FILE_FLAG_DELETE_ON_CLOSE | windows.FILE_FLAG_OPEN_REPARSE_POINT
	for start := time.Now(); ; time.Sleep(lockRetry) {
		handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_ALWAYS, flags, 0)
		if err == nil {
			return func() { _ = windows.CloseHandle(handle) }, nil
		}
		if !isBusy(err) || time.Since(start) > lockPatience {
			return nil, err
		}
	}
}
