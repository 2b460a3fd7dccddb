package reports

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"re2dlab/internal/spelling"
	"re2dlab/world/jsonc"
)

const (
	maxRunBytes = 256 << 20
	maxMS       = 1e9 // eleven days: no sum of such times overflows
	maxPlotted  = 1e15
)

// The most that one scene's run may hold.
const (
	MaxRepeats = 1000
	MaxFrames  = 250_000 // over all repeats
)

// ReadRun reads and checks a run file. It derives the summary afresh from the frames.
func ReadRun(name string) (*Run, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", name, spelling.Missing(name, spelling.Find(name, os.ReadDir)))
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", name)
	case info.Size() > maxRunBytes:
		return nil, fmt.Errorf("%s is over the limit of 256 MB for a run file", name)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	r, err := decodeRun(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r, nil
}

func decodeRun(data []byte) (*Run, error) {
	data, err := jsonc.Text(data)
	if err != nil {
		return nil, err
	}
	r := new(Run)
	// A field of the wrong type does not stop the rest being read, so a later version is seen as that.
	switch err := json.Unmarshal(data, r); {
	case r.Version > RunVersion && r.Repeats != nil:
		const format = "the run file has version %d, and this re2dlab reads up to %d; use a newer one"
		return nil, fmt.Errorf(format, r.Version, RunVersion)
	case err != nil:
		return nil, fmt.Errorf(`not a whole run file, as "re2dlab bench -o" writes: %w`, err)
	case r.Version < 1 || r.Repeats == nil:
		return nil, errors.New(`not a run file, as "re2dlab bench -o" writes: it lacks "version" or "runs"`)
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	r.Summarize()
	return r, nil
}

// check holds a run to what the statistics assume: the same frames in each repeat, and sane values.
func (r *Run) check() error {
	switch {
	case len(r.Frames) == 0 || len(r.Repeats) == 0:
		return errors.New("the run has no frames")
	case len(r.Frames)%len(r.Repeats) != 0:
		return fmt.Errorf("%d frames do not make %d runs of one length", len(r.Frames), len(r.Repeats))
	}
	if err := r.checkSize(); err != nil {
		return err
	}
	insane := func(v float64) bool { return !(v >= 0 && v <= maxMS) }
	for i, repeat := range r.Repeats {
		if insane(repeat.ProcessorMS) {
			return fmt.Errorf("run %d has processor_ms %v", i, repeat.ProcessorMS)
		}
		if insane(repeat.FloorMS) || insane(repeat.WallMS) {
			return fmt.Errorf("run %d has floor_ms %v and wall_ms %v", i, repeat.FloorMS, repeat.WallMS)
		}
	}
	for i := range r.Frames {
		f, repeat, number := &r.Frames[i], i/r.length(), r.Frames[0].Number+i%r.length()
		if f.Repeat != repeat || f.Number != number {
			const format = "frame %d of run %d stands where frame %d of run %d should"
			return fmt.Errorf(format, f.Number, f.Repeat, number, repeat)
		}
		values := f.Values()
		if at := slices.IndexFunc(values[:], insane); at >= 0 || f.FrameMS == 0 {
			column := max(at, 0)
			return fmt.Errorf("frame %d of run %d has %s %v", f.Number, f.Repeat, columns[column], values[column])
		}
	}
	if err := r.checkNamedValues(); err != nil {
		return err
	}
	for _, w := range r.Worst {
		if i := w.Frame - r.Frames[0].Number; i < 0 || i >= r.length() {
			return fmt.Errorf("the worst frame %d is not in the run", w.Frame)
		}
	}
	return CheckBudgets(r.Budgets)
}

// mostNames bounds a run's passes and its plots, each of which makes a series of every frame.
const mostNames = 100

func (r *Run) checkNamedValues() error {
	if max(len(r.plotNames()), len(meanPasses(r.Frames))) > mostNames {
		return fmt.Errorf("the run has more than the limit of %d passes or plots", mostNames)
	}
	for i := range r.Frames {
		f := &r.Frames[i]
		for name, ms := range f.PassMS {
			if !(ms >= 0 && ms <= maxMS) {
				return fmt.Errorf("frame %d of run %d has %v ms for the pass %q", f.Number, f.Repeat, ms, name)
			}
		}
		for name, value := range f.Plots {
			if !(math.Abs(value) <= maxPlotted) {
				return fmt.Errorf("frame %d of run %d has %v for the plot %q", f.Number, f.Repeat, value, name)
			}
		}
	}
	return nil
}

func (r *Run) checkSize() error {
	if len(r.Frames) > MaxFrames || len(r.Repeats) > MaxRepeats {
		const format = "%d runs of %d frames are over the limits of %d runs and %d frames in all"
		return fmt.Errorf(format, len(r.Repeats), r.length(), MaxRepeats, MaxFrames)
	}
	return nil
}

// JSON returns the run file.
func (r *Run) JSON() ([]byte, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(r)
	return append(data, '\n'), err
}
