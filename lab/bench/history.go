package bench

import (
	"fmt"

	"re2dlab/lab"
	"re2dlab/lab/history"
	"re2dlab/renderer"
	"re2dlab/reports"
)

// historyRun returns those of some frames that a history still keeps.
func historyRun(h *history.History, s reports.Setup, first, last int) *reports.Run {
	oldest, newest := h.Range()
	var frames []renderer.Counters
	for n := max(first, oldest); n <= min(last, newest); n++ {
		frames = append(frames, *h.Counters(n))
	}
	return reports.NewRun(s, max(first, oldest), frames)
}

// Summarize describes each counter, by name, over the frames from first to last that a history keeps.
func Summarize(h *history.History, first, last int) map[string]reports.Summary {
	return historyRun(h, reports.Setup{}, first, last).Summary
}

// FromHistory returns the frames from first to last of the lab's history as a run, without those
// that it no longer keeps. The slowest are drawn again for their pictures, where they still can be.
func FromHistory(l *lab.Lab, device *renderer.Device, first, last int) (*reports.Run, error) {
	run := historyRun(l.History(), setup(l, device, "live"), first, last)
	if len(run.Frames) == 0 {
		return nil, fmt.Errorf("the history has none of the frames from %d to %d", first, last)
	}
	run.Build, run.Budgets = thisBuild(), l.Project().Budgets
	run.Shaders = l.Present().Shaders.Checksums()
	shown := l.Viewer.Replaying()
	defer func() {
		if l.Viewer.Replay(shown) != nil {
			l.Viewer.Resume()
		}
	}()
	for _, number := range run.Slowest(worstFrames) {
		if err := photographPast(l, run, number); err != nil {
			return nil, err
		}
	}
	return run, nil
}

func photographPast(l *lab.Lab, run *reports.Run, number int) error {
	if l.Viewer.Replay(number) != nil {
		return run.AddWorst(number, nil, "")
	}
	picture, err := l.Screenshot()
	if err != nil {
		return err
	}
	shot := l.ShotNow()
	shot.Width, shot.Height = l.Width, l.Height
	return run.AddWorst(number, picture, l.CommandLine(shot))
}
