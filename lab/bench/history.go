package bench

import (
	"fmt"

	"re2dlab/lab"
	"re2dlab/lab/history"
	"re2dlab/renderer"
	"re2dlab/reports"
)

// historyRun returns those of some frames that a history still keeps, and that can be compared.
// They are numbered on from the first, so it also returns the history's number of each.
func historyRun(h *history.History, s reports.Setup, first, last int) (*reports.Run, []int) {
	numbers := h.Comparable(first, last)
	if numbers == nil {
		return reports.NewRun(s, first, nil), nil
	}
	var counters []renderer.Counters
	for _, n := range numbers {
		counters = append(counters, *h.Counters(n))
	}
	s.Width, s.Height = h.Notes(numbers[0]).Size.X, h.Notes(numbers[0]).Size.Y
	run := reports.NewRun(s, numbers[0], counters)
	for i, n := range numbers {
		run.Frames[i].PassMS = h.Notes(n).PassMS
		run.Frames[i].Plots = h.Notes(n).Plots
	}
	return run, numbers
}

// Summarize describes each counter, by name, over the frames from first to last that
// [history.History.Comparable] gives.
func Summarize(h *history.History, first, last int) map[string]reports.Summary {
	run, _ := historyRun(h, reports.Setup{}, first, last)
	return run.Summary
}

// FromHistory returns the frames from first to last of the lab's history as a run, without those
// that it no longer keeps or that have another size. The slowest are drawn again for their pictures,
// where they still can be.
func FromHistory(l *lab.Lab, device *renderer.Device, first, last int) (*reports.Run, error) {
	run, numbers := historyRun(l.History(), setup(l, device, "live"), first, last)
	if len(run.Frames) == 0 {
		return nil, fmt.Errorf("the history has none of the frames from %d to %d", first, last)
	}
	run.Summarize()
	run.Build, run.Budgets = thisBuild(), l.Project().Budgets
	run.Shaders = l.Present().Shaders.Checksums()
	shown := l.Viewer.Replaying()
	defer func() {
		if l.Viewer.Replay(shown) != nil {
			l.Viewer.Resume()
		}
	}()
	for _, number := range run.Slowest(worstFrames) {
		if err := photographPast(l, run, number, numbers[number-numbers[0]]); err != nil {
			return nil, err
		}
	}
	return run, nil
}

func photographPast(l *lab.Lab, run *reports.Run, number, inHistory int) error {
	if l.Viewer.Replay(inHistory) != nil {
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
