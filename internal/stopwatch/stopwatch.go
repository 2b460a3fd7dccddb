// Package stopwatch measures the durations that the program reports.
package stopwatch

import "time"

// A Watch measures the time since it was started.
type Watch struct{ started time.Duration }

// Start returns a running watch.
func Start() Watch { return Watch{started: now()} }

// Elapsed returns the time since the watch was started, or since its last lap.
func (w Watch) Elapsed() time.Duration { return now() - w.started }

// Milliseconds returns Elapsed in milliseconds.
func (w Watch) Milliseconds() float64 { return milliseconds(w.Elapsed()) }

// Lap returns Milliseconds, and starts the watch again.
func (w *Watch) Lap() float64 {
	before := w.started
	w.started = now()
	return milliseconds(w.started - before)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
