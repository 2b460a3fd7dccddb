package lab

import "re2dlab/renderer"

// historyFrames is how many frames a History keeps: over four minutes at 60 a second.
const historyFrames = 16384

// A History is the counters of the latest frames. Frames are numbered from 1.
type History struct {
	counters []renderer.Counters // a ring
	last     int
}

// Range returns the numbers of the oldest and the newest frame kept. With none, first is above last.
func (h *History) Range() (first, last int) { return h.last - len(h.counters) + 1, h.last }

// Counters returns the measurements of a frame in Range.
func (h *History) Counters(frame int) *renderer.Counters { return &h.counters[(frame-1)%historyFrames] }

func (h *History) add(c renderer.Counters) {
	if h.last++; len(h.counters) < historyFrames {
		h.counters = append(h.counters, c)
	} else {
		*h.Counters(h.last) = c
	}
}
