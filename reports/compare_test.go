package reports

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"re2dlab/renderer"
)

// A machine makes up runs. Its load wanders from run to run, each run has luck of its own, frames
// jitter, and stalls come in bursts.
type machine struct {
	*rand.Rand
	wander, luck float64 // standard deviations of the logarithm
	load         float64
	clock        time.Time
}

func quietMachine() *machine { return &machine{Rand: rand.New(rand.NewPCG(1, 2)), luck: 0.005} }

// run plays a scene once, with code that takes cost times as long as the base's.
func (m *machine) run(cost float64) *Run {
	m.load, m.clock = 0.9*m.load+m.wander*m.NormFloat64(), m.clock.Add(time.Minute)
	speed, stalled := math.Exp(m.load+m.luck*m.NormFloat64()), 0
	frames := make([]Frame, 20)
	for i := range frames {
		ms := cost * speed * (10 + 3*math.Sin(float64(i)/5)) * math.Exp(2*m.luck*m.NormFloat64())
		if m.Float64() < m.luck/8 {
			stalled = 3
		}
		if stalled > 0 {
			ms, stalled = ms*(1.5+3*m.Float64()), stalled-1
		}
		frames[i] = Frame{Number: i + 1, Counters: renderer.Counters{FrameMS: ms, VisibilityMS: ms / 4, GPUWaitMS: ms * 3 / 4, DrawCalls: 5, CellsVisible: 2 + i/5, LightsVisible: 1 + i/7}}
	}
	return &Run{
		Version: RunVersion, Setup: Setup{Scene: "hall", Width: 640, Height: 360, Device: "made up"}, Frames: frames,
		Repeats: []Repeat{{Started: m.clock, FloorMS: 2 * speed, WallMS: sum(column(frames, frameTime))}},
	}
}

func (m *machine) runs(n int, cost float64) (runs []*Run) {
	for range n {
		runs = append(runs, m.run(cost))
	}
	return runs
}

// alternate plays both sides as "make compare" does.
func (m *machine) alternate(n int, cost float64) (runs, base []*Run) {
	for i := range 2 * n {
		if (i+1)/2%2 == 0 {
			base = append(base, m.run(1))
		} else {
			runs = append(runs, m.run(cost))
		}
	}
	return runs, base
}

func judged(t *testing.T, runs, base []*Run) *Report {
	t.Helper()
	r, err := New(runs, base, DefaultThreshold)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, w := range words {
		if !strings.Contains(text, w) {
			t.Errorf("no %q in:\n%s", w, text)
		}
	}
}

func TestVerdictsOnANoisyMachine(t *testing.T) {
	const trials = 400
	failures := func(wander, luck, cost float64) (n int) {
		m := &machine{Rand: rand.New(rand.NewPCG(7, 7)), wander: wander, luck: luck}
		for range trials {
			if runs, base := m.alternate(10, cost); judged(t, runs, base).Status == StatusFail {
				n++
			}
		}
		t.Logf("wander %v, luck %v, cost %v: %d of %d fail", wander, luck, cost, n, trials)
		return n
	}
	if n := failures(0.05, 0.05, 1.2); n < trials*19/20 {
		t.Errorf("a slowdown of 20%% was caught only %d times in %d", n, trials)
	}
	for _, noise := range []float64{0.05, 0.4} {
		if n := failures(noise, noise, 1); n > trials/20 {
			t.Errorf("with noise of %v, unchanged code failed %d times in %d", noise, n, trials)
		}
	}
}

func TestOutcomes(t *testing.T) {
	for _, c := range []struct {
		runs       int
		cost, luck float64
		want       Outcome
		words      string
	}{
		{10, 1, 0.005, Unchanged, "not significant"},
		{6, 1.05, 0.005, Slower, "not above the threshold of 10%"},
		{6, 1.2, 0.005, Regression, "FAIL: 1 regression"},
		{4, 1.2, 0.005, Regression, "p = 0.029"},
		{6, 0.8, 0.005, Faster, "pass: Faster than the base"},
		{6, 1.05, 0.2, Inconclusive, "vary too much"},
	} {
		m := quietMachine()
		m.luck = c.luck
		runs, base := m.alternate(c.runs, c.cost)
		r := judged(t, runs, base)
		pass := c.want != Regression && c.want != Inconclusive
		if s := r.Results[0]; s.Outcome != c.want || r.Pass != pass || s.Pass != pass || s.Paired != (c.runs >= 6) {
			t.Errorf("%+v gave:\n%s", c, r)
		}
		wantWords(t, r.String(), c.words)
	}
}

func TestAChangeOfTheMachineIsNoVerdict(t *testing.T) {
	m := quietMachine()
	base := m.runs(6, 1)
	underLoad := func(load, cost float64) *Report {
		var runs []*Run
		for range 6 {
			m.load = load
			runs = append(runs, m.run(cost))
		}
		return judged(t, runs, base)
	}
	const inconclusive = "\ninconclusive: "
	busy := underLoad(0.4, 1)
	wantWords(t, busy.String(), inconclusive, "the machine changed too", "would be no regression", "did not alternate")
	if frame, floor := toneOf(t, busy, "frame_ms"), toneOf(t, busy, floorName); frame != toneUnsure || floor != tonePlain {
		t.Errorf("on a busy machine the frame is %s and the floor %s", frame, floor)
	}
	wantWords(t, underLoad(0.4, 1.2).String(), "FAIL: 1 regression")
	wantWords(t, underLoad(-0.4, 1).String(), inconclusive, "would be no gain")
	wantWords(t, underLoad(-0.2, 1.2).String(), inconclusive, "would be a regression")
	wantWords(t, underLoad(-0.4, 0.8).String(), "pass: Faster than the base")
}

func TestCountsAreComparedExactly(t *testing.T) {
	runs, base := quietMachine().alternate(4, 1)
	runs[0].Frames[7].DrawCalls++
	runs[0].Frames[9].DrawCalls--
	r := judged(t, runs, base)
	if want := []CountChange{{Name: "draw_calls", Base: 5, New: 5, Frames: 2, First: 8}}; !slices.Equal(r.Results[0].Counts, want) || !r.Pass {
		t.Errorf("got %+v, want %+v and a pass", r.Results[0].Counts, want)
	}
	wantWords(t, r.String(), "differ between the runs of one side", "draw_calls.")
}

func TestUnlikeRunsAreWarnedOf(t *testing.T) {
	m := quietMachine()
	runs := m.runs(4, 1)
	for _, run := range runs {
		run.Device = "another"
		run.Width = 320
	}
	runs = slices.Concat(runs, runs[:1], ofScene("yard", m.runs(1, 1)))
	base := append(m.runs(4, 1), ofScene("attic", m.runs(1, 1))...)
	r := judged(t, runs, base)
	wantWords(t, r.String(),
		"device differs from the base's: another here, made up there", "size differs from the base's: 320x360 here, 640x360 there",
		"given twice", "yard at 640x360: no base", "no run of this scene", "The base has attic")
	wantWords(t, r.Results[0].method(), "4 of the base and 4 new")
}

func TestJoinedRunsKeepEveryBudget(t *testing.T) {
	runs := quietMachine().runs(3, 1)
	runs[0].Budgets = map[string]float64{"draw_calls.max": 9}
	runs[1].Budgets = map[string]float64{"draw_calls.max": 4, "first_frame_ms": 1}
	wantWords(t, judged(t, runs, nil).String(),
		"draw_calls.max is 5, over its budget of 4", "Budgets not measured, and so not checked: first_frame_ms.")
}

func TestBudgets(t *testing.T) {
	run := quietMachine().run(1)
	run.Budgets = map[string]float64{"draw_calls.max": 5, "frame_ms.p95": 100}
	wantWords(t, judged(t, []*Run{run}, nil).String(), "pass: Within budget")
	run.Budgets["draw_calls.p50"] = 4
	wantWords(t, judged(t, []*Run{run}, nil).String(), "FAIL: 1 broken budget", "draw_calls.p50 is 5, over its budget of 4")
	wantWords(t, CheckBudgets(map[string]float64{"frame_ms.p59": 1}).Error(), `"frame_ms.p59"`, "did you mean")
	wantWords(t, Budget{"frame_ms.max", 16, 16.004, true}.String(), "is 16.004, over")
}

func TestSummaryAndSlowest(t *testing.T) {
	frames := make([]renderer.Counters, 200)
	for i := range frames {
		frames[i].FrameMS = float64(200 - i)
	}
	run := NewRun(Setup{}, 11, frames)
	if got, want := run.Summary["frame_ms"], (Summary{100.5, 100, 190, 198, 200}); got != want {
		t.Errorf("summary %+v, want %+v", got, want)
	}
	if got, want := run.Slowest(2), []int{11, 37}; !slices.Equal(got, want) || run.typical(frameTime)[0] != 90.5 {
		t.Errorf("slowest %v, want %v; typical %v, want 90.5", got, want, run.typical(frameTime))
	}
}
