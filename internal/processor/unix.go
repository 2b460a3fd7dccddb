//go:build unix

package processor

import (
	"time"

	"golang.org/x/sys/unix"
)

// Used returns the time of all threads so far, or 0 if the system does not tell.
func Used() time.Duration {
	var used unix.Timespec
	if unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) != nil {
		return 0
	}
	return time.Duration(used.Nano())
}
