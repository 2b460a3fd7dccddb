package reports

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/perf/benchmath"

	"re2dlab/renderer"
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
	// OfFrame is the change in per cent of the base's typical frame, or of this time if it is longer.
	OfFrame float64 `json:"change_percent_of_frame"`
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

// A change of less than this, in per cent of the frame, does not matter however significant it is:
// at 60 frames a second it is a sixth of a millisecond.
const negligiblePercent = 1

// A judge compares the samples of a base and a run.
type judge struct {
	alpha float64
	// The repeats of each side in the order of their pairs, or nil.
	baseOrder, newOrder []int
}

// compare judges the run against the base. It fails if no slowdown could be found.
func (s *Result) compare(threshold, alpha float64) error {
	base, run := s.base, s.run
	for i := range run.Repeats {
		if base.holdsRepeat(run, i) {
			return errors.New("the same run is on both sides, and cannot be slower than itself; " +
				"give --base other run files than the new ones")
		}
	}
	j := judge{alpha: alpha}
	baseOrder, newOrder := pairs(base, run)
	// Fewer pairs than this cannot be significant, though as unpaired samples they may.
	s.Paired = 2/float64(int(1)<<min(len(newOrder), 30)) <= alpha
	if s.Paired {
		j.baseOrder, j.newOrder = baseOrder, newOrder
	}
	s.Confidence = 100 * (1 - alpha)
	var intended []string
	if s.scriptNote() != "" {
		intended = []string{extraScript}
	}
	s.Warnings = mismatches(base, run, intended...)
	s.ChangedShaders = changedShaders(base, run)
	for i := frameTime; i < firstCount; i++ {
		s.Times = append(s.Times, j.change(columns[i], base.typical(i), run.typical(i)))
	}
	if s.Times[frameTime].Percent.Interval == nil {
		return fmt.Errorf("too few runs: with %d of the base and %d new, no slowdown could be told from noise, "+
			"however many frames they have; each side needs %d runs (bench --runs %[3]d)",
			len(base.Repeats), len(run.Repeats), ranks.Needed(alpha))
	}
	s.Times = append(s.Times, j.change("frame_ms.p95", base.each(base.p95), run.each(run.p95)))
	if base.FPS > 0 && run.FPS > 0 {
		s.Times = append(s.Times, j.change("wall_ms", base.each(base.wallTime), run.each(run.wallTime)))
	}
	s.JudgedBy = columns[frameTime]
	if base.hasProcessorTime() && run.hasProcessorTime() {
		s.Times = append(s.Times, j.change(processorName, base.each(base.processorTime), run.each(run.processorTime)))
		if newOrder != nil && renderer.IsSoftware(base.Device) && renderer.IsSoftware(run.Device) {
			s.JudgedBy = processorName
		}
	}
	s.decide(threshold)
	if base.FloorMS > 0 && run.FloorMS > 0 {
		floor := j.change(floorName, base.each(base.floor), run.each(run.floor))
		s.Times = append(s.Times, floor)
		if newOrder == nil {
			s.allowForDrift(&j, floor, threshold)
		}
	}
	s.comparePasses(&j, threshold)
	for i := range s.Times {
		c := &s.Times[i]
		share := min(1, max(c.Base.Value, leastMS)/max(s.Times[frameTime].Base.Value, leastMS))
		c.OfFrame = share * c.Percent.Value
	}
	s.compareCounts()
	return nil
}

const floorName = "floor_ms"

// processorName is the time that decides between alternating runs on a software device, where other
// programs take processors from the frame but add little to its own time on them.
const processorName = "processor_ms"

func (r *Run) hasProcessorTime() bool { return slices.Min(r.each(r.processorTime)) > 0 }

// judged returns the time that decides the outcome.
func (s *Result) judged() *TimeChange {
	return &s.Times[slices.IndexFunc(s.Times, func(c TimeChange) bool { return c.Name == s.JudgedBy })]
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

// matters reports whether a change in per cent of the frame is worth a look. A threshold below
// negligiblePercent asks for smaller ones.
func matters(percentOfFrame, threshold float64) bool {
	return math.Abs(percentOfFrame) >= min(negligiblePercent, threshold)
}

// outcome judges a change in the frame's time, which must have an interval.
func (c *TimeChange) outcome(threshold float64) Outcome {
	switch {
	case c.regressed(threshold):
		return Regression
	case c.Percent.Interval[1] > threshold:
		return Inconclusive
	case !c.Significant || !matters(c.Percent.Value, threshold):
		return Unchanged
	case c.Percent.Value > 0:
		return Slower
	}
	return Faster
}

func (s *Result) decide(threshold float64) {
	c := s.judged()
	s.Outcome = c.outcome(threshold)
	meaning := "not significant"
	if c.Significant {
		meaning = "significant"
	}
	switch {
	case s.Outcome == Regression:
		meaning += fmt.Sprintf(", and above the threshold of %v%%", threshold)
	case s.Outcome == Slower:
		meaning += fmt.Sprintf(", but not above the threshold of %v%%", threshold)
	case s.Outcome == Inconclusive:
		meaning += fmt.Sprintf(", and the runs vary too much to rule out a slowdown above %v%%", threshold)
		meaning += "; more runs would narrow it"
	case s.Outcome == Unchanged && c.Significant:
		meaning += ", but too small to matter"
	}
	subject := "The typical frame"
	if s.JudgedBy == processorName {
		subject = "A frame's processor time"
	}
	from, to := number(c.Base.Value), number(c.New.Value)
	change := ", a change of"
	if s.Paired {
		change = ". Pair by pair, the change is" // which need not be that of the two medians
	}
	s.Reason = fmt.Sprintf("%s went from %s ms to %s ms%s %s (%s; p %s). That is %s.",
		subject, from, to, change, signed(c.Percent.Value), c.Percent.between(), pValue(c.P), meaning)
}

// allowForDrift is for runs that did not alternate. A machine that slowed down between the two sides
// looks like slower code, and one that sped up looks like faster code or hides a regression.
// The fill floor is the same code on both sides, and shows either.
func (s *Result) allowForDrift(j *judge, floor TimeChange, threshold float64) {
	s.Warnings = append(s.Warnings, "The two sides' runs did not alternate, "+
		"so a change in the machine's load between them reads as a change in the code.")
	base, run := s.base, s.run
	sameFloor := base.Device == run.Device && base.Width == run.Width && base.Height == run.Height
	if !sameFloor || !floor.Significant {
		return
	}
	inFloors := j.change("", base.inFloors(), run.inFloors())
	corrected := inFloors.outcome(threshold)
	machineSlowed := floor.Percent.Value > 0
	var meaning string
	switch {
	case machineSlowed && s.Outcome == Regression && corrected != Regression:
		meaning = "no regression"
	case !machineSlowed && s.Outcome != Regression && corrected == Regression:
		meaning = "a regression"
	case !machineSlowed && s.Outcome == Faster && corrected != Faster:
		meaning = "no gain"
	default:
		return
	}
	s.Outcome = Inconclusive
	s.drifted = true
	s.Reason = fmt.Sprintf("Frames changed by %s, but the machine changed too: the fill floor by %s. "+
		"Measured in floors, the change is %s, which would be %s. Alternate the two sides' runs.",
		signed(s.Times[frameTime].Percent.Value), signed(floor.Percent.Value), signed(inFloors.Percent.Value), meaning)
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
		const warning = "These counts differ between the runs of one side, and only the first runs' are compared: "
		s.Warnings = append(s.Warnings, warning+strings.Join(unsteady, ", ")+".")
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

// mismatches says, a sentence each, how two runs differ besides their builds and the named facts.
func mismatches(base, run *Run, intended ...string) (sentences []string) {
	theirs := base.facts()
	for i, ours := range run.facts() {
		if ours != theirs[i] && !slices.Contains(intended, ours.Name) {
			const format = "The %s differs from the base's: %s here, %s there."
			sentences = append(sentences, fmt.Sprintf(format, ours.Name, ours.Text, theirs[i].Text))
		}
	}
	return sentences
}
