package reports

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// CSV returns a row for each frame of each run, without the base's. What was not recorded is empty.
func (r *Report) CSV() ([]byte, error) {
	var passes, plots []string
	for _, s := range r.Results {
		passes = append(passes, s.run.PassNames()...)
		plots = append(plots, s.run.plotNames()...)
	}
	passes, plots = slices.Compact(sortedNames(passes)), slices.Compact(sortedNames(plots))
	heads := []string{"scene", "width", "height", "run", "frame"}
	rows := [][]string{slices.Concat(heads, columns, prefixed(passPrefix, passes), prefixed(plotPrefix, plots))}
	for _, s := range r.Results {
		scene := s.Scene
		if strings.IndexAny(scene, "=+-@\t\r") == 0 {
			scene = "'" + scene // or a spreadsheet would run it as a formula
		}
		for i := range s.run.Frames {
			f := &s.run.Frames[i]
			row := []string{
				scene, strconv.Itoa(s.Width), strconv.Itoa(s.Height), strconv.Itoa(f.Repeat), strconv.Itoa(f.Number),
			}
			values := make([]string, len(columns))
			for at := range s.run.recorded() {
				values[at] = cell(f.value(at))
			}
			rows = append(rows, slices.Concat(row, values, cells(f.PassMS, passes), cells(f.Plots, plots)))
		}
	}
	var data bytes.Buffer
	err := csv.NewWriter(&data).WriteAll(rows)
	return data.Bytes(), err
}

func sortedNames(names []string) []string { return slices.Sorted(slices.Values(names)) }

func prefixed(prefix string, names []string) (all []string) {
	for _, name := range names {
		all = append(all, prefix+name)
	}
	return all
}

func cell(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func cells(values map[string]float64, names []string) []string {
	row := make([]string, len(names))
	for i, name := range names {
		if value, ok := values[name]; ok {
			row[i] = cell(value)
		}
	}
	return row
}

// A traceEvent is in the Trace Event Format. Its times are whole microseconds, so that rounding
// cannot push a stage out of its frame.
type traceEvent struct {
	Name     string         `json:"name"`
	Phase    string         `json:"ph"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Start    int64          `json:"ts"`
	Duration int64          `json:"dur,omitempty"`
	Args     map[string]any `json:"args,omitempty"`
}

// Trace returns a trace that Perfetto opens: a process for each scene, with its frames end to end
// and a track for each count and plot. A stage shows as one slice of its total time, and the passes
// share the wait for the GPU.
func (r *Report) Trace() ([]byte, error) {
	var t tracer
	for i, s := range r.Results {
		t.process = i + 1
		t.start = 0
		t.addRun(s)
	}
	return json.Marshal(map[string]any{"displayTimeUnit": "ms", "traceEvents": t.events})
}

type tracer struct {
	events  []traceEvent
	process int
	start   int64 // of the frame in hand
}

func (t *tracer) add(phase, name string, start, end int64, args map[string]any) {
	if phase != "X" || end > start {
		t.events = append(t.events, traceEvent{name, phase, t.process, t.process, start, end - start, args})
	}
}

func (t *tracer) addRun(s *Result) {
	t.add("M", "process_name", 0, 0, map[string]any{"name": fmt.Sprintf("%s, %dx%d", s.name(), s.Width, s.Height)})
	t.add("M", "thread_name", 0, 0, map[string]any{"name": "frames"})
	frames := s.run.Frames
	shares, passes, plots := passShares(frames), s.run.PassNames(), s.run.plotNames()
	for n := range frames {
		f, before := &frames[n], &frames[max(n-1, 0)]
		isEnd := n == 0 || n == len(frames)-1
		for at := firstCount; at < len(s.run.recorded()); at++ {
			if isEnd || f.value(at) != before.value(at) {
				t.add("C", columns[at], t.start, t.start, map[string]any{"count": f.value(at)})
			}
		}
		for _, name := range plots {
			if isEnd || f.Plots[name] != before.Plots[name] {
				t.add("C", plotPrefix+name, t.start, t.start, map[string]any{"value": f.Plots[name]})
			}
		}
		t.addFrame(f, passes, shares[n])
	}
}

func (t *tracer) addFrame(f *Frame, passes []string, shares map[string]float64) {
	after := func(ms float64) int64 { return t.start + int64(math.Round(1000*min(ms, f.FrameMS))) }
	args := map[string]any{"run": f.Repeat, "frame": f.Number, "frame_ms": f.FrameMS}
	t.add("X", "frame", t.start, after(f.FrameMS), args)
	spent, waitStart := 0.0, 0.0
	for at := firstStage; at < firstCount; at++ {
		t.add("X", strings.TrimSuffix(columns[at], "_ms"), after(spent), after(spent+f.value(at)), nil)
		waitStart = spent // the wait is the last stage
		spent += f.value(at)
	}
	for _, name := range passes {
		end := min(waitStart+f.GPUWaitMS*shares[name], spent)
		t.add("X", passPrefix+name, after(waitStart), after(end), nil)
		waitStart = end
	}
	t.start = after(f.FrameMS)
}
