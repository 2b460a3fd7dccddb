package reports

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"re2dlab/reports/internal/pagetest"
)

func wantRefused(t *testing.T, runs, base []*Run, words ...string) {
	t.Helper()
	report, err := New(runs, base, DefaultThreshold)
	if err == nil {
		t.Fatalf("want an error with %q, and got the report:\n%s", words, report)
	}
	wantWords(t, err.Error(), words...)
}

func ofScene(scene string, runs []*Run) []*Run {
	for _, run := range runs {
		run.Scene = scene
	}
	return runs
}

// manyScenes returns both sides of a comparison of some scenes, with some pairs of runs each.
func manyScenes(scenes, pairs int, cost float64) (runs, base []*Run) {
	m := quietMachine()
	for i := range scenes {
		newRuns, baseRuns := m.alternate(pairs, cost)
		runs = append(runs, ofScene(fmt.Sprint("scene", i), newRuns)...)
		base = append(base, ofScene(fmt.Sprint("scene", i), baseRuns)...)
	}
	return runs, base
}

func TestTheRunsAskedForAreTheFewestThatCanFail(t *testing.T) {
	for scenes, needed := range map[int]int{1: 4, 3: 4, 4: 5, 12: 5, 13: 6} {
		message := fmt.Sprintf("each side needs %d runs", needed)
		runs, base := manyScenes(scenes, needed-1, 3)
		wantRefused(t, runs, base, "scene0 at 640x360: too few runs", message)
		runs, base = manyScenes(scenes, needed, 3)
		if r := judged(t, runs, base); r.Headline != counted(scenes, "regression") {
			t.Errorf("%d runs of %d scenes give %q", needed, scenes, r.Headline)
		}

		// The script stops at too few runs, or else at the commit that does not exist.
		for pairs, want := range map[int]string{needed - 1: message, needed: "must be a commit"} {
			arguments := append([]string{"../.ci/compare", "no such commit"}, slices.Repeat([]string{"s"}, scenes)...)
			script := exec.CommandContext(t.Context(), "bash", arguments...)
			script.Env = append(script.Environ(), fmt.Sprint("RUNS=", pairs))
			out, err := script.CombinedOutput()
			if script.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), want) {
				t.Errorf("compare with %d runs of %d scenes: %v, %s; want %q", pairs, scenes, err, out, want)
			}
		}
	}
}

func TestAComparisonThatCannotFailIsRefused(t *testing.T) {
	m := quietMachine()
	runs, base := m.alternate(6, 1)
	wantRefused(t, runs, base[:1], "with 1 of the base and 6 new", "each side needs 4 runs (bench --runs 4)")
	wantRefused(t, runs, runs, "the same run is on both sides")
	wantRefused(t, append(runs, base[2]), base, "the same run is on both sides")
	wantRefused(t, slices.Repeat(runs[:1], 6), base, "6 of the base and 1 new", "given twice")
	others := append(ofScene("yard", m.runs(6, 1)), ofScene("attic", m.runs(6, 1))...)
	wantRefused(t, runs, others, "nothing can be compared: the new runs are of hall, and the base's are of attic, yard")
}

func TestOnlyEvidenceIsGreen(t *testing.T) {
	compared := func(cost, luck float64, more ...*Run) *Report {
		m := quietMachine()
		m.luck = luck
		runs, base := m.alternate(6, cost)
		runs[0].Budgets = map[string]float64{"draw_calls.max": 5} // which holds
		return judged(t, append(runs, more...), base)
	}
	alone := func(budgets map[string]float64) *Report {
		run := quietMachine().run(1)
		run.Budgets = budgets
		return judged(t, []*Run{run}, nil)
	}
	unmatched := ofScene("yard", quietMachine().runs(1, 1))
	for _, c := range []struct {
		report   *Report
		status   Status
		pass     bool
		tone     tone
		headline string
	}{
		{compared(1, 0.005), StatusPass, true, toneGood, "No regression"},
		{compared(0.8, 0.005), StatusPass, true, toneGood, "Faster than the base"},
		{compared(1.05, 0.005), StatusPass, true, toneUnsure, "Slower, but within the threshold"},
		{compared(1.05, 0.2), StatusInconclusive, false, toneUnsure, "A regression is neither shown nor ruled out"},
		{compared(1, 0.005, unmatched...), StatusInconclusive, false, toneUnsure, "No base for 1 of 2 scenes"},
		{compared(1.2, 0.005), StatusFail, false, toneBad, "1 regression"},
		{alone(map[string]float64{"draw_calls.max": 5}), StatusPass, true, toneGood, "Within budget"},
		{alone(map[string]float64{"draw_calls.max": 4}), StatusFail, false, toneBad, "1 broken budget"},
		{alone(map[string]float64{"first_frame_ms": 9}), StatusMeasured, true, tonePlain, "No base or budget to judge by"},
		{alone(nil), StatusMeasured, true, tonePlain, "No base or budget to judge by"},
	} {
		lastLine := fmt.Sprintf("\n%s: %s", c.status, c.headline)
		if text := c.report.String(); !strings.HasSuffix(strings.ToLower(text), strings.ToLower(lastLine)) {
			t.Errorf("want the last line %q in:\n%s", lastLine, text)
		}
		wantWords(t, string(c.report.Markdown()), "## Performance: "+c.headline+"\n")
		data, err := json.Marshal(c.report)
		if err != nil {
			t.Fatal(err)
		}
		wantWords(t, string(data), fmt.Sprintf(`{"status":%q,"pass":%v,"headline":%q`, c.status, c.pass, c.headline))
		html, err := c.report.HTML()
		if err != nil {
			t.Fatal(err)
		}
		_, header, _ := strings.Cut(string(html), "<body>")
		header, _, _ = strings.Cut(header, "</h1>")
		wantWords(t, header, fmt.Sprintf(`<header class="%s">`, c.tone), fmt.Sprintf(`"badge">%s<`, c.status))
	}
}

func TestASlowdownThatMayPassTheThresholdIsInconclusive(t *testing.T) {
	m := quietMachine()
	runs, base := m.alternate(6, 1)
	for i, run := range runs {
		for n := range run.Frames {
			run.Frames[n].FrameMS *= 1.02 + 0.025*float64(i)
		}
	}
	s := judged(t, runs, base).Results[0]
	if c := s.Times[frameTime]; !c.Significant || s.Outcome != Inconclusive || s.Pass {
		t.Errorf("%s, and pass is %v: %s", s.Outcome, s.Pass, s.Reason)
	}
}

// withStages gives every frame's light_cull_ms and shadow_ms, each run a little longer than the last.
func withStages(runs []*Run, lightCull, shadow float64) []*Run {
	for i, run := range runs {
		for n := range run.Frames {
			run.Frames[n].LightCullMS = lightCull * (1 + float64(i)/1000)
			run.Frames[n].ShadowMS = shadow * (1 + float64(i)/1000)
		}
	}
	return runs
}

func toneOf(t *testing.T, r *Report, name string) tone {
	t.Helper()
	rows, _ := r.Results[0].changeRows(r.Threshold)
	row := rows[slices.IndexFunc(rows, func(row changeRow) bool { return row.Name == name })]
	if !row.Significant {
		t.Errorf("the change of %s is not significant, so its colour proves nothing", name)
	}
	return row.Tone
}

func TestAStageIsColouredByWhatItDoesToTheFrame(t *testing.T) {
	for _, c := range []struct {
		base, next float64 // milliseconds, in a frame of 11
		want       tone
	}{
		{0.0006, 0.0010, tonePlain}, {0.0010, 0.0006, tonePlain}, {0, 0.001, tonePlain}, {0.05, 0.14, tonePlain},
		{0.05, 0.18, toneUnsure}, {4, 4.2, toneUnsure}, {0.18, 0.05, toneGood}, {0.05, 1.3, toneBad}, {0, 1.3, toneBad},
	} {
		runs, base := quietMachine().alternate(6, 1)
		r := judged(t, withStages(runs, c.next, 0), withStages(base, c.base, 0))
		if got := toneOf(t, r, "light_cull_ms"); got != c.want {
			t.Errorf("from %v ms to %v ms is %s, want %s", c.base, c.next, got, c.want)
		}
	}
}

func TestANegligibleChangeOfTheFrameIsNoChange(t *testing.T) {
	for _, c := range []struct {
		cost, threshold float64
		want            Outcome
		tone            tone
	}{
		{1.004, 10, Unchanged, tonePlain}, {0.996, 10, Unchanged, tonePlain}, {1.004, 0.2, Regression, toneBad},
	} {
		m := quietMachine()
		m.luck = 0.0001
		runs, base := m.alternate(6, c.cost)
		r, err := New(runs, base, c.threshold)
		if err != nil {
			t.Fatal(err)
		}
		if got := toneOf(t, r, "frame_ms"); got != c.tone || r.Results[0].Outcome != c.want {
			t.Errorf("%+v is %s:\n%s", c, got, r)
		}
	}
}

func TestAnInconclusivePageShowsNoGreenOrRed(t *testing.T) {
	needECharts(t)
	m := quietMachine()
	m.luck = 0.2
	runs, base := m.alternate(6, 1.05)
	runs = withShaders(withStages(runs, 0.0010, 0.9), "lit.frag", "2")
	base = withShaders(withStages(base, 0.0006, 0.5), "lit.frag", "1")
	html, err := judged(t, runs, base).HTML()
	if err != nil {
		t.Fatal(err)
	}
	page := pagetest.Open(t, html)
	page.Look("report-inconclusive")
	for code, want := range map[string]string{
		`document.querySelector("h1").textContent`:                  "inconclusive A regression is neither shown nor ruled out",
		`String(document.querySelectorAll(".good, .bad").length)`:   "0",
		`document.querySelector(".change.unsure code").textContent`: "shadow_ms",
		`document.querySelectorAll(".reason")[1].textContent`:       "Shaders that differ from the base's: lit.frag.",
	} {
		if got := pagetest.Eval[string](page, code); got != want {
			t.Errorf("%s\n= %q, want %q", code, got, want)
		}
	}
	if texts := page.Unreadable(); len(texts) > 0 {
		t.Errorf("unreadable: %q", texts)
	}
}
