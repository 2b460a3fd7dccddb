package processor

import (
	"time"

	"golang.org/x/sys/windows"
)

// Used returns the time of all threads so far, or 0 if the system does not tell. It moves in steps of 16 ms.
func Used() time.Duration {
	var created, ended, kernel, user windows.Filetime
	if windows.GetProcessTimes(windows.CurrentProcess(), &created, &ended, &kernel, &user) != nil {
		return 0
	}
	return durationOf(kernel) + durationOf(user)
}

func durationOf(t windows.Filetime) time.Duration {
	const tick = 100 * time.Nanosecond
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * tick
}
