//go:build !windows

package stopwatch

import "time"

var origin = time.Now()

// now returns the time since some moment in the past.
func now() time.Duration { return time.Since(origin) }
