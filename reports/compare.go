package reports

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/perf/benchmath"

	"re2dlab/reports/internal/ranks"
)

// A TimeChange compares one time, of which each run gives one sample.
type TimeChange struct {
	Name        string   `json:"name"`
	Base        Estimate `json:"base_ms"` // the median over the runs
	New         Estimate `json:"new_ms"`
	Percent     Estimate `json:"change_percent"`
	P           float64  `json:"p"`
	Significant bool     `json:"significant"`
}

// An Estimate is a value with its confidence interval, which is nil if there are too few runs for one.
type Estimate struct {
	Value    float64     `json:"value"`
	Interval *[2]float64 `json:"interval"`
}

// A CountChange is a count that is not as in the base.
type CountChange struct {
	Name   string  `json:"name"`
	Base   float64 `json:"base"` // the mean for a frame
	New    float64 `json:"new"`
	Frames int     `json:"frames"` // in which it differs
	First  int     `json:"first"`  // the number of the first of those
}

// Times are kept to the nanosecond; a ratio needs them above zero.
const leastMS = 1e-6

// A judge compares the samples of a base and a run.
type judge struct {
	alpha float64
	// The repeats of each side in the order of their pairs, or nil.
	baseOrder, newOrder []int
}

func (s *Result) compare(threshold, alpha float64) {
	base, run, j := s.base, s.run, judge{alpha: alpha}
	baseOrder, newOrder := pairs(base, run)
	// Fewer pairs than this cannot be significant, though as unpaired samples they may.
	if s.Paired = 2/float64(int(1)<<min(len(newOrder), 30)) <= alpha; s.Paired {
		j.baseOrder, j.newOrder = baseOrder, newOrder
	}
	s.Confidence, s.Warnings = 100*(1-alpha), mismatches(base, run)
	for i := frameTime; i < firstCount; i++ {
		s.Times = append(s.Times, j.change(columns[i], base.typical(i), run.typical(i)))
	}
	s.Times = append(s.Times, j.change("frame_ms.p95", base.each(base.p95), run.each(run.p95)))
	if base.FPS > 0 && run.FPS > 0 {
		s.Times = append(s.Times, j.change("wall_ms", base.each(base.wallTime), run.each(run.wallTime)))
	}
	s.decide(threshold, alpha)
	if base.FloorMS > 0 && run.FloorMS > 0 {
		floor := j.change("floor_ms", base.each(base.floor), run.each(run.floor))
		s.Times = append(s.Times, floor)
		if newOrder == nil {
			s.allowForDrift(&j, floor, threshold)
		}
	}
	s.compareCounts()
}

func (r *Run) p95(repeat int) float64   { return summarize(column(r.repeat(repeat), frameTime)).P95 }
func (r *Run) floor(repeat int) float64 { return r.Repeats[repeat].FloorMS }

// pairs returns each side's repeats in order of time if they alternated: the first two hold one
// of each side, so do the next two, and so on.
func pairs(base, run *Run) (baseOrder, newOrder []int) {
	if len(base.Repeats) != len(run.Repeats) {
		return nil, nil
	}
	baseOrder, newOrder = base.inOrder(), run.inOrder()
	for i := 1; i < len(newOrder); i++ {
		if !base.Repeats[baseOrder[i]].Started.After(run.Repeats[newOrder[i-1]].Started) ||
			!run.Repeats[newOrder[i]].Started.After(base.Repeats[baseOrder[i-1]].Started) {
			return nil, nil
		}
	}
	return baseOrder, newOrder
}

func (r *Run) inOrder() []int {
	order := make([]int, len(r.Repeats))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return r.Repeats[a].Started.Compare(r.Repeats[b].Started) })
	return order
}

func (j *judge) change(name string, base, run []float64) TimeChange {
	test := ranks.Unpaired
	if j.newOrder != nil {
		test = ranks.Paired
	}
	shift := test(arranged(base, j.baseOrder), arranged(run, j.newOrder), j.alpha)
	c := TimeChange{
		Name: name, Base: estimate(base), New: estimate(run), Percent: Estimate{Value: 100 * (shift.Ratio - 1)},
		P: shift.P, Significant: shift.P <= j.alpha,
	}
	if shift.Enough {
		c.Percent.Interval = &[2]float64{100 * (shift.Low - 1), 100 * (shift.High - 1)}
	}
	return c
}

// arranged returns samples as the tests take them: positive, and in an order if one is given.
func arranged(samples []float64, order []int) []float64 {
	out := make([]float64, len(samples))
	for i, v := range samples {
		if order != nil {
			v = samples[order[i]]
		}
		out[i] = max(v, leastMS)
	}
	return out
}

// estimate returns the median of samples, with its 95% interval.
func estimate(samples []float64) Estimate {
	s := benchmath.AssumeNothing.Summary(benchmath.NewSample(slices.Clone(samples), &benchmath.DefaultThresholds), 0.95)
	if len(s.Warnings) > 0 {
		return Estimate{Value: s.Center}
	}
	return Estimate{s.Center, &[2]float64{s.Lo, s.Hi}}
}

func (c *TimeChange) regressed(threshold float64) bool {
	return c.Significant && c.Percent.Value > threshold
}

func (s *Result) decide(threshold, alpha float64) {
	c := &s.Times[frameTime]
	change := fmt.Sprintf("The typical frame went from %s ms to %s ms", number(c.Base.Value), number(c.New.Value))
	if c.Percent.Interval == nil {
		s.Outcome = TooFewRuns
		s.Reason = fmt.Sprintf("%s, but %d and %d runs are too few to tell a change from noise, however many frames they have. Use --runs %d or more on each side.",
			change, len(s.base.Repeats), len(s.run.Repeats), ranks.Needed(alpha))
		return
	}
	change += fmt.Sprintf(", a change of %s (%s; p %s)", signed(c.Percent.Value), c.Percent.between(), pValue(c.P))
	switch {
	case c.regressed(threshold):
		s.Outcome, s.Reason = Regression, fmt.Sprintf("%s. That is significant, and above the threshold of %v%%.", change, threshold)
	case c.Significant && c.Percent.Value > 0:
		s.Outcome, s.Reason = Slower, fmt.Sprintf("%s. That is significant, but not above the threshold of %v%%.", change, threshold)
	case c.Significant:
		s.Outcome, s.Reason = Faster, change+". That is significant."
	case c.Percent.Interval[1] > threshold:
		s.Outcome, s.Reason = Inconclusive, fmt.Sprintf("%s. That is not significant, but the runs vary too much to rule out a slowdown above %v%%; more runs would narrow it.", change, threshold)
	default:
		s.Outcome, s.Reason = Unchanged, change+". That is not significant."
	}
}

// allowForDrift is for runs that did not alternate, where a machine that slowed down between the
// two sides looks like slower code. The fill floor is the same code on both, and shows it.
func (s *Result) allowForDrift(j *judge, floor TimeChange, threshold float64) {
	if s.Outcome == TooFewRuns {
		return
	}
	s.Warnings = append(s.Warnings, "The two sides' runs did not alternate, so a change in the machine's load between them reads as a change in the code.")
	base, run := s.base, s.run
	sameFloor := base.Device == run.Device && base.Width == run.Width && base.Height == run.Height
	if s.Outcome != Regression || !sameFloor || !floor.regressed(0) {
		return
	}
	if inFloors := j.change("", base.inFloors(), run.inFloors()); !inFloors.regressed(threshold) {
		s.Outcome = Inconclusive
		s.Reason = fmt.Sprintf("Frames changed by %s, but so did the machine: the fill floor changed by %s. Measured in floors, the change is %s, which is no regression.",
			signed(s.Times[frameTime].Percent.Value), signed(floor.Percent.Value), signed(inFloors.Percent.Value))
	}
}

func (r *Run) inFloors() []float64 {
	typical := r.typical(frameTime)
	return r.each(func(i int) float64 { return typical[i] / max(r.floor(i), leastMS) })
}

// compareCounts compares the first repeats frame by frame. Counts owe nothing to the machine's speed.
func (s *Result) compareCounts() {
	base, run := s.base.repeat(0), s.run.repeat(0)
	var unsteady []string
	for i := firstCount; i < min(len(s.base.recorded()), len(s.run.recorded())); i++ {
		if !s.base.steady(i) || !s.run.steady(i) {
			unsteady = append(unsteady, columns[i])
		}
		c := CountChange{Name: columns[i], Base: mean(column(base, i)), New: mean(column(run, i))}
		for n := min(len(base), len(run)) - 1; n >= 0; n-- {
			if base[n].value(i) != run[n].value(i) {
				c.Frames, c.First = c.Frames+1, run[n].Number
			}
		}
		if c.Frames > 0 {
			s.Counts = append(s.Counts, c)
		}
	}
	if unsteady != nil {
		s.Warnings = append(s.Warnings, "These counts differ between the runs of one side, and only the first runs' are compared: "+strings.Join(unsteady, ", ")+".")
	}
}

// steady reports whether a count is the same in every repeat.
func (r *Run) steady(index int) bool {
	for i := r.length(); i < len(r.Frames); i++ {
		if r.Frames[i].value(index) != r.Frames[i-r.length()].value(index) {
			return false
		}
	}
	return true
}

// mismatches says, a sentence each, how two runs differ besides their builds.
func mismatches(base, run *Run) (sentences []string) {
	theirs := base.facts()
	for i, ours := range run.facts() {
		if ours != theirs[i] {
			sentences = append(sentences, fmt.Sprintf("The %s differs from the base's: %s here, %s there.", ours.Name, ours.Text, theirs[i].Text))
		}
	}
	return sentences
}
