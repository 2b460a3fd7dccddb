//go:build !linux && !windows

package hotreload

import (
	"io/fs"
	"time"
)

// watchAncestors is off, which leaves them to the sweep: kqueue opens every file in a watched folder.
const watchAncestors = false

func changeTime(info fs.FileInfo) time.Time { return info.ModTime() }

// openForWriting cannot be known here, so a pause in a write counts as its end.
func openForWriting(string) bool { return false }

func advice(error) string { return "" }
