package golden

import (
	"maps"
	"slices"
	"strings"

	"re2dlab/debugviews"
	"re2dlab/debugviews/dissect"
	"re2dlab/lab"
	"re2dlab/lab/background"
	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/lab/golden/internal/plate"
	"re2dlab/lab/internal/viewer"
	"re2dlab/renderer"
	"re2dlab/reports"
)

// A Side is one of two frames that are held against each other.
type Side struct {
	Frame renderer.Frame // complete, with its size and view
	View  debugviews.View
	// ReadFile reads the scene's files. Where it is nil on either side, pictures are compared as they were loaded.
	ReadFile func(name string) ([]byte, error)
}

// DiffFrames draws two frames of one size, and tells how they differ. The renderer's picture is then worthless.
func DiffFrames(r *renderer.Renderer, from, to Side) (*reports.FrameDiff, error) {
	var sides [2]drawnSide
	for i, s := range []Side{from, to} {
		if from.ReadFile == nil || to.ReadFile == nil {
			s.ReadFile = loadedFiles(&s.Frame)
		}
		if err := sides[i].draw(r, s); err != nil {
			return nil, err
		}
	}
	before, after := &sides[0], &sides[1]
	pixels := judge(before.plate, after.plate, nil)
	d := reports.NewFrameDiff(&pixels, len(changedPixels(before.plate.Picture, after.plate.Picture, 0)))
	d.Inputs = inputs.CompareAll(before.plate, after.plate)
	was, is := before.counters.Values(), after.counters.Values()
	for i, name := range renderer.CounterNames {
		if !strings.HasSuffix(name, "_ms") && was[i] != is[i] {
			d.Counters = append(d.Counters, reports.ValueChange{Name: name, From: was[i], To: is[i]})
		}
	}
	var err error
	d.Passes, err = changedPasses(r, from.Frame, to.Frame)
	return d, err
}

// changedPasses times two frames in turn. It lists a pass if all its times in one frame lie above all those
// in the other, which chance does once in 126 times.
func changedPasses(r *renderer.Renderer, from, to renderer.Frame) ([]reports.ValueChange, error) {
	const rounds = 5
	samples := map[string]*[2][rounds]float64{} // zero where a frame lacks the pass
	for round := range rounds {
		for side, f := range []renderer.Frame{from, to} {
			times, err := dissect.SamplePasses(r, f)
			if err != nil {
				return nil, err
			}
			for name, ms := range times {
				if samples[name] == nil {
					samples[name] = new([2][rounds]float64)
				}
				samples[name][side][round] = ms
			}
		}
	}
	changes := []reports.ValueChange{}
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		was := slices.Sorted(slices.Values(samples[name][0][:]))
		is := slices.Sorted(slices.Values(samples[name][1][:]))
		lacked := (was[rounds-1] == 0) != (is[rounds-1] == 0)
		if lacked || was[0] > is[rounds-1] || is[0] > was[rounds-1] {
			changes = append(changes, reports.ValueChange{Name: name, From: was[rounds/2], To: is[rounds/2]})
		}
	}
	return changes, nil
}

type drawnSide struct {
	plate    *plate.Plate
	counters renderer.Counters
}

func (d *drawnSide) draw(r *renderer.Renderer, s Side) error {
	result, err := r.Render(&s.Frame)
	if err != nil {
		return err
	}
	d.counters = result.Counters
	picture, err := r.Picture()
	if err != nil {
		return err
	}
	d.plate, err = plateOf(r, s, picture)
	return err
}

// loadedFiles stands in for the files of a frame, which may have changed on disk since.
func loadedFiles(f *renderer.Frame) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if picture := f.Assets.Picture(name); picture != nil {
			return picture.Pix, nil
		}
		return nil, nil
	}
}

// StartDiff starts to tell how two frames differ, at a lab's size and in its view, beside its live pictures.
func StartDiff(l *lab.Lab, from, to *renderer.Frame) *background.Task[*reports.FrameDiff] {
	view := l.View
	return l.Viewer.Diff(from, to, func(m viewer.Measurement) (*reports.FrameDiff, error) {
		return DiffFrames(m.Renderer, Side{Frame: m.Frames[0], View: view}, Side{Frame: m.Frames[1], View: view})
	})
}
