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
	rows := [][]string{slices.Concat([]string{"scene", "width", "height", "run", "frame"}, columns)}
	for _, s := range r.Results {
		scene := s.Scene
		if strings.IndexAny(scene, "=+-@\t\r") == 0 {
			scene = "'" + scene // or a spreadsheet would run it as a formula
		}
		for i := range s.run.Frames {
			f := &s.run.Frames[i]
			row := append(make([]string, 0, len(rows[0])), scene, strconv.Itoa(s.Width), strconv.Itoa(s.Height), strconv.Itoa(f.Repeat), strconv.Itoa(f.Number))
			for at := range s.run.recorded() {
				row = append(row, strconv.FormatFloat(f.value(at), 'f', -1, 64))
			}
			rows = append(rows, row[:cap(row)])
		}
	}
	var data bytes.Buffer
	err := csv.NewWriter(&data).WriteAll(rows)
	return data.Bytes(), err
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
// and a track for each count. A stage shows as one slice of its total time.
func (r *Report) Trace() ([]byte, error) {
	var events []traceEvent
	for i, s := range r.Results {
		add := func(phase, name string, start, end int64, args map[string]any) {
			if phase != "X" || end > start {
				events = append(events, traceEvent{name, phase, i + 1, i + 1, start, end - start, args})
			}
		}
		add("M", "process_name", 0, 0, map[string]any{"name": fmt.Sprintf("%s, %dx%d", s.name(), s.Width, s.Height)})
		add("M", "thread_name", 0, 0, map[string]any{"name": "frames"})
		var start int64
		for n := range s.run.Frames {
			f := &s.run.Frames[n]
			after := func(ms float64) int64 { return start + int64(math.Round(1000*min(ms, f.FrameMS))) }
			add("X", "frame", start, after(f.FrameMS), map[string]any{"run": f.Repeat, "frame": f.Number, "frame_ms": f.FrameMS})
			for at, spent := firstStage, 0.0; at < firstCount; at++ {
				add("X", strings.TrimSuffix(columns[at], "_ms"), after(spent), after(spent+f.value(at)), nil)
				spent += f.value(at)
			}
			for at := firstCount; at < len(s.run.recorded()); at++ {
				if n == 0 || n == len(s.run.Frames)-1 || f.value(at) != s.run.Frames[n-1].value(at) {
					add("C", columns[at], start, start, map[string]any{"count": f.value(at)})
				}
			}
			start = after(f.FrameMS)
		}
	}
	return json.Marshal(map[string]any{"displayTimeUnit": "ms", "traceEvents": events})
}
