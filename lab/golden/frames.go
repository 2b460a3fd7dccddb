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

// passRounds is how often each side's passes are timed.
const passRounds = 3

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
	all := maps.Clone(before.passes)
	maps.Copy(all, after.passes)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		change := reports.ValueChange{Name: name, From: median(before.passes[name]), To: median(after.passes[name])}
		d.Passes = append(d.Passes, change)
	}
	return d, nil
}

type drawnSide struct {
	plate    *plate.Plate
	counters renderer.Counters
	passes   map[string][]float64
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
	d.passes = map[string][]float64{}
	for range passRounds {
		times, err := dissect.SamplePasses(r, s.Frame)
		if err != nil {
			return err
		}
		for name, ms := range times {
			d.passes[name] = append(d.passes[name], ms)
		}
	}
	d.plate, err = plateOf(r, s, picture)
	return err
}

// median is 0 without values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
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
