package reports

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"
)

// Every later version must open this file, so it is never made again.
const firstRunFile = "testdata/run-v1.json"

func firstRun(t *testing.T) *Run {
	t.Helper()
	run, err := ReadRun(firstRunFile)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// repeated returns four copies of a run, as if made on four days of the given week.
func repeated(run *Run, week int) (runs []*Run) {
	for day := range 4 {
		again := *run
		again.Repeats = slices.Clone(run.Repeats)
		for i := range again.Repeats {
			again.Repeats[i].Started = time.Date(2000, 1, 1+7*week+day, 0, 0, i, 0, time.UTC)
		}
		runs = append(runs, &again)
	}
	return runs
}

func TestTheFirstVersionStillOpens(t *testing.T) {
	run := firstRun(t)
	var stored, written map[string]any
	original, err := os.ReadFile(firstRunFile)
	if err != nil || json.Unmarshal(original, &stored) != nil {
		t.Fatal(err)
	}
	data, err := run.JSON()
	if err != nil || json.Unmarshal(data, &written) != nil {
		t.Fatal(err)
	}
	for key, want := range stored {
		if !reflect.DeepEqual(written[key], want) {
			t.Errorf("%s is now %v, and was %v", key, written[key], want)
		}
	}
	wantWords(t, judged(t, []*Run{run}, nil).String(), "tiny at 160x90", "pass: Within budget")
}

func TestBadRunFiles(t *testing.T) {
	const frame = `{"frame": 1, "frame_ms": 2}`
	for text, want := range map[string]string{
		"\ufeff" + `{"version": 1, "runs": [{}], "frames": [` + frame + "]}\r\n": "",
		``: "not a whole run file",
		`{"version": 1, "runs": [{}], "frames": [{"fra`:                                    "not a whole run file",
		`{"version": 2, "rooms": []}`:                                                      "not a run file",
		`{"version": 9, "runs": [], "fps": "x"}`:                                           "has version 9",
		`{"version": 1, "runs": []}`:                                                       "no frames",
		`{"version": 1, "runs": [{}, {}], "frames": [` + frame + `]}`:                      "do not make 2 runs",
		`{"version": 1, "runs": [{}], "frames": [` + frame + `,` + frame + `]}`:            "where frame 2",
		`{"version": 1, "runs": [{}], "frames": [{"frame_ms": 1, "shadow_ms": -1}]}`:       "shadow_ms -1",
		`{"version": 1, "runs": [{}], "frames": [null]}`:                                   "frame_ms 0",
		`{"version": 1, "runs": [{}], "frames": [` + frame + `], "worst": [{"frame": 2}]}`: "not in the run",
	} {
		run, err := decodeRun([]byte(text))
		switch {
		case (err == nil) != (want == ""):
			t.Errorf("%s: error %v, want %q", text, err, want)
		case err != nil:
			wantWords(t, err.Error(), want)
		default:
			if _, err := judged(t, repeated(run, 0), repeated(run, 1)).HTML(); err != nil {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
}

func TestCSV(t *testing.T) {
	run, live := firstRun(t), quietMachine().run(1)
	run.Scene = `=1+1,"x"`
	data, err := judged(t, []*Run{run, live}, nil).CSV()
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(rows) != 1+len(run.Frames)+len(live.Frames) {
		t.Fatalf("%d rows, error %v", len(rows), err)
	}
	cell := func(row int, name string) string { return rows[row][slices.Index(rows[0], name)] }
	if ms, _ := strconv.ParseFloat(cell(3, "frame_ms"), 64); ms != run.Frames[2].FrameMS || cell(3, "scene") != `'=1+1,"x"` || cell(len(rows)-1, "passes") != "" {
		t.Errorf("rows %q and %q", rows[3], rows[len(rows)-1])
	}
}

func TestTraceNestsStagesInFrames(t *testing.T) {
	run := firstRun(t)
	data, err := judged(t, []*Run{run}, nil).Trace()
	var trace struct{ TraceEvents []traceEvent }
	if err != nil || json.Unmarshal(data, &trace) != nil {
		t.Fatal(err)
	}
	var frames int
	var at, end int64
	for _, e := range trace.TraceEvents {
		switch {
		case e.Phase != "X":
		case e.Start != at || e.Name == "frame" && at != end:
			t.Fatalf("%+v follows a slice that ends at %d, in a frame that ends at %d", e, at, end)
		case e.Name == "frame":
			frames, end = frames+1, e.Start+e.Duration
		default:
			at += e.Duration
		}
	}
	if frames != len(run.Frames) {
		t.Errorf("%d frames, want %d", frames, len(run.Frames))
	}
}

func TestMarkdownKeepsTitlesAsText(t *testing.T) {
	runs, base := quietMachine().alternate(6, 1.3)
	for _, r := range runs {
		r.Title = "<b>a|b\n*[c]"
	}
	wantWords(t, string(judged(t, runs, base).Markdown()), "## Performance: 1 regression", `| &lt;b&gt;a\|b \*\[c\], 640x360 | regression |`, `| frame\_ms |`)
}

func FuzzRunFile(f *testing.F) {
	f.Add([]byte(`{"version": 1, "width": 4, "height": 3, "runs": [{"floor_ms": 1, "wall_ms": 9}], "budgets": {"frame_ms.p95": 3},
		"frames": [{"frame": 1, "frame_ms": 2}, {"frame": 2, "frame_ms": 5, "draw_calls": 3}], "worst": [{"frame": 2}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := decodeRun(data)
		if err != nil {
			return
		}
		if len(run.Repeats) > MaxRepeats/4 || len(run.Frames) > MaxFrames/4 {
			return
		}
		r := judged(t, repeated(run, 0), repeated(run, 1))
		for _, write := range []func() ([]byte, error){run.JSON, r.CSV, r.Trace, r.HTML, func() ([]byte, error) { return json.Marshal(r) }} {
			if _, err := write(); err != nil {
				t.Error(err)
			}
		}
	})
}
