// Package history keeps the latest frames of a scene, so that they can be measured and drawn again.
package history

import (
	"cmp"
	"errors"
	"fmt"
	"image"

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
	// MostBytes is the memory that past frames may hold. 0 stands for 256 MB.
	MostBytes int

	records []entry // a ring
	last    int
	oldest  int // no earlier frame can be drawn
	bytes   int
	// The first frame of the present files. Those of the files before are the last that are kept.
	loadedAt int
}

// Notes are what is known of a frame beside its counters.
type Notes struct {
	Size  image.Point
	Draft bool // it has fewer pixels than were asked for, so as to come sooner
	Cold  bool // it had to build pipelines
	Plots Plots
	// PassMS has the time of each pass by name, for the few frames that were drawn again to measure that.
	PassMS map[string]float64
}

type entry struct {
	notes     Notes
	counters  renderer.Counters
	refreshed scroll.Refresh
	moment    *Moment
	bytes     int   // that no later frame shares
	lost      error // without a moment
}

// Range returns the numbers of the oldest and the newest frame kept. With none, first is above last.
func (h *History) Range() (first, last int) { return h.last - len(h.records) + 1, h.last }

// Counters returns the measurements of a frame in Range.
func (h *History) Counters(frame int) *renderer.Counters { return &h.at(frame).counters }

// Notes returns those of a frame in Range.
func (h *History) Notes(frame int) *Notes { return &h.at(frame).notes }

// NearestPasses returns the PassMS of the frame nearest to one in Range that has them and its size, or nil.
func (h *History) NearestPasses(frame int) map[string]float64 {
	const farthest = 120 // frames
	first, last := h.Range()
	for distance := range farthest {
		for _, n := range [2]int{max(frame-distance, first), min(frame+distance, last)} {
			if notes := h.Notes(n); notes.PassMS != nil && notes.Size == h.Notes(frame).Size {
				return notes.PassMS
			}
		}
	}
	return nil
}

// Comparable lists the frames from first to last in Range whose times can be held against each other:
// those of the size of the latest that is no draft or, if all are, of the latest.
func (h *History) Comparable(first, last int) (frames []int) {
	oldest, newest := h.Range()
	first, last = max(first, oldest), min(last, newest)
	model := last
	for model >= first && h.Notes(model).Draft {
		model--
	}
	if model < first {
		model = last
	}
	for n := first; n <= last; n++ {
		if h.Notes(n).Size == h.Notes(model).Size {
			frames = append(frames, n)
		}
	}
	return frames
}

// Slowest returns the frame with the highest frame_ms of those from first to last in Range,
// or 0 if there is none.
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

// Refreshed returns what the rings of the scrolling layers took from the bank in a frame in Range.
func (h *History) Refreshed(frame int) scroll.Refresh { return h.at(frame).refreshed }

// Moment returns a frame that is not Lost.
func (h *History) Moment(frame int) *Moment { return h.at(frame).moment }

// Newest returns the moment of the last frame.
func (h *History) Newest() *Moment {
	if h.last == 0 {
		return &Moment{}
	}
	return h.Moment(h.last)
}

// Next returns the moment of a frame. It shares with the Newest whatever has not changed.
func (h *History) Next(f *renderer.Frame) *Moment { return h.Newest().next(f) }

// Add appends a frame, whose moment Next has made.
func (h *History) Add(m *Moment, drawn *renderer.Result, notes Notes) {
	if h.last > 0 {
		h.at(h.last).bytes = m.leftBehind
		h.bytes += m.leftBehind
	}
	if m.loaded != h.Newest().loaded {
		h.forgetBefore(h.loadedAt, errReplaced)
		h.loadedAt = h.last + 1
	}
	if len(h.records) < historyFrames {
		h.records = append(h.records, entry{})
	}
	h.last++
	h.forgetBefore(h.last-historyFrames+1, nil)
	*h.at(h.last) = entry{notes: notes, counters: drawn.Counters, refreshed: drawn.Work.Refreshed, moment: m}
	for h.bytes > cmp.Or(h.MostBytes, historyBytes) {
		h.forgetBefore(h.oldest+1, errOverCap)
	}
}

func (h *History) forgetBefore(frame int, why error) {
	for h.oldest = max(h.oldest, 1); h.oldest < frame; h.oldest++ {
		r := h.at(h.oldest)
		h.bytes -= r.bytes
		r.moment = nil
		r.bytes = 0
		r.lost = why
	}
}
