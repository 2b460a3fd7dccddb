package lab

import (
	"errors"
	"fmt"

	"re2dlab/renderer"
	"re2dlab/world/scroll"
)

const (
	// historyFrames is how many frames a History keeps: over four minutes at 60 a second.
	historyFrames = 16384
	historyBytes  = 256 << 20
)

// Why a frame can no longer be drawn.
var (
	errOverCap  = fmt.Errorf("later frames have filled the %d MB that history may use", historyBytes>>20)
	errReplaced = errors.New("the files that it was drawn from have been replaced twice since")
)

// A History is the latest frames: the counters of all, and what it takes to draw them again for as
// many as fit. Frames are numbered from 1.
type History struct {
	records []entry // a ring
	last    int
	oldest  int // no earlier frame can be drawn
	bytes   int
	cap     int
	// The first frame of the present files. Those of the files before are the last that are kept.
	loadedAt int
}

type entry struct {
	counters  renderer.Counters
	refreshed scroll.Refresh
	moment    *moment
	bytes     int   // that no later frame shares
	lost      error // without a moment
}

// Range returns the numbers of the oldest and the newest frame kept. With none, first is above last.
func (h *History) Range() (first, last int) { return h.last - len(h.records) + 1, h.last }

// Counters returns the measurements of a frame in Range.
func (h *History) Counters(frame int) *renderer.Counters { return &h.at(frame).counters }

// Slowest returns the frame with the highest frame_ms of those from first to last in Range, or 0 if there is none.
func (h *History) Slowest(first, last int) (slowest int) {
	oldest, newest := h.Range()
	for n := max(first, oldest); n <= min(last, newest); n++ {
		if slowest == 0 || h.Counters(n).FrameMS > h.Counters(slowest).FrameMS {
			slowest = n
		}
	}
	return slowest
}

// Lost returns why a frame can no longer be drawn, or nil if it can.
func (h *History) Lost(frame int) error {
	if first, last := h.Range(); frame < first || frame > last {
		return fmt.Errorf("history has frames %d to %d, not %d", first, last, frame)
	}
	if lost := h.at(frame).lost; lost != nil {
		return fmt.Errorf("frame %d can no longer be drawn: %w", frame, lost)
	}
	return nil
}

// Bytes returns the memory that frames before the newest hold.
func (h *History) Bytes() int { return h.bytes }

func (h *History) at(frame int) *entry { return &h.records[(frame-1)%historyFrames] }

// newest returns the moment for the next one to share with.
func (h *History) newest() *moment {
	if h.last == 0 {
		return &moment{}
	}
	return h.at(h.last).moment
}

// add appends a frame. left is the bytes of the newest so far that its moment does not share.
func (h *History) add(c renderer.Counters, m *moment, left int) {
	if h.last > 0 {
		h.at(h.last).bytes, h.bytes = left, h.bytes+left
	}
	if m.loaded != h.newest().loaded {
		h.forgetBefore(h.loadedAt, errReplaced)
		h.loadedAt = h.last + 1
	}
	if len(h.records) < historyFrames {
		h.records = append(h.records, entry{})
	}
	h.last++
	h.forgetBefore(h.last-historyFrames+1, nil)
	*h.at(h.last) = entry{counters: c, moment: m}
	for h.bytes > h.cap {
		h.forgetBefore(h.oldest+1, errOverCap)
	}
}

func (h *History) forgetBefore(frame int, why error) {
	for h.oldest = max(h.oldest, 1); h.oldest < frame; h.oldest++ {
		r := h.at(h.oldest)
		h.bytes -= r.bytes
		r.moment, r.bytes, r.lost = nil, 0, why
	}
}

// Replay shows a frame of the History in place of the present, in any view, and holds the clock
// until Resume. Explain and its kin then answer for that frame.
func (l *Lab) Replay(frame int) error {
	if err := l.history.Lost(frame); err != nil {
		return err
	}
	l.past = &past{Frame: l.history.at(frame).moment.frame(), number: frame}
	return nil
}

// Replaying returns the frame that Replay shows, or 0.
func (l *Lab) Replaying() int {
	if l.past == nil {
		return 0
	}
	return l.past.number
}

// Resume ends Replay and ShowBefore.
func (l *Lab) Resume() { l.past = nil }

// A past is a frame that is shown in place of the present.
type past struct {
	*renderer.Frame
	number int // in the History, or 0 for the scene before the last reload
}
