package hotreload

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// watchAncestors is off, which leaves them to the sweep: Windows locks the folders above a watched one.
const watchAncestors = false

func changeTime(info fs.FileInfo) time.Time { return info.ModTime() }

// lstat reads the file's identity at once. Go would read it only at the first comparison, from
// whichever file has the path by then.
func lstat(path string) (fs.FileInfo, error) {
	info, err := os.Lstat(path)
	if err == nil {
		os.SameFile(info, info)
	}
	return info, err
}

// absolute cleans the path, as Windows does before it follows any link. \a and C:a are relative too.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// openForWriting opens the file for a moment as a reader that will not share it with a writer.
func openForWriting(path string) bool {
	return refusesReader(path, windows.FILE_SHARE_READ|windows.FILE_SHARE_DELETE)
}

// locked reports whether another program has the file open, and lets nobody read it.
func locked(path string) bool {
	return refusesReader(path, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE)
}

func refusesReader(path string, share uint32) bool {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

func advice(error) string { return "" }
