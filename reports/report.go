package reports

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// DefaultThreshold is the slowdown, in per cent, above which a significant one is a regression.
const DefaultThreshold = 10

// A Report is runs, judged against their budgets and against base runs if there are any.
type Report struct {
	Pass      bool      `json:"pass"` // no regression and no broken budget
	Headline  string    `json:"headline"`
	Threshold float64   `json:"threshold_percent"`
	Warnings  []string  `json:"warnings,omitempty"`
	Results   []*Result `json:"scenes"`
}

// A Result is one scene's part of a report.
type Result struct {
	Setup
	Pass     bool     `json:"pass"`
	Outcome  Outcome  `json:"verdict"`
	Reason   string   `json:"reason"` // a sentence or two
	Warnings []string `json:"warnings,omitempty"`
	Budgets  []Budget `json:"budgets,omitempty"`

	// The rest is set only with a base. Times[0] is frame_ms, which decides the outcome.
	Paired     bool          `json:"paired,omitempty"` // the runs alternated, and were tested two by two
	Confidence float64       `json:"confidence_percent,omitempty"`
	Times      []TimeChange  `json:"times,omitempty"`
	Counts     []CountChange `json:"counts,omitempty"` // those that changed

	run, base *Run
}

// An Outcome is the verdict on a scene's times.
type Outcome string

// The outcomes. Only Regression fails.
const (
	Measured     Outcome = "measured"  // there is no base
	Unchanged    Outcome = "unchanged" // no significant change, and a regression is ruled out
	Faster       Outcome = "faster"
	Slower       Outcome = "slower" // significantly, but not above the threshold
	Regression   Outcome = "regression"
	Inconclusive Outcome = "inconclusive" // noise leaves room both for no change and for a regression
	TooFewRuns   Outcome = "too few runs"
)

// New judges runs. Those of one setup and build are joined, as further repeats of one scene.
// base may be empty; threshold is in per cent.
func New(runs, base []*Run, threshold float64) (*Report, error) {
	switch {
	case len(runs) == 0:
		return nil, errors.New("there are no runs to report on")
	case !(threshold >= 0 && threshold <= 1e6):
		return nil, fmt.Errorf("the threshold must be from 0%% to 1000000%%, not %v%%", threshold)
	}
	r := &Report{Pass: true, Threshold: threshold}
	heads, err := r.join(runs)
	if err != nil {
		return nil, err
	}
	bases, err := r.join(base)
	if err != nil {
		return nil, err
	}
	for _, run := range heads {
		result := &Result{Setup: run.Setup, Budgets: run.budgets(), run: run, base: match(run, bases)}
		if len(heads) == 1 && len(bases) == 1 {
			result.base = bases[0]
		}
		if result.base != nil {
			// Only slowdowns fail, which is half of alpha: all scenes together raise at most one false alarm in 20.
			result.compare(threshold, min(0.05, 0.1/float64(len(heads))))
		} else {
			result.describe(len(bases) > 0)
		}
		result.noteFaults()
		result.Pass = result.Outcome != Regression && len(result.broken()) == 0
		r.Results, r.Pass = append(r.Results, result), r.Pass && result.Pass
	}
	for _, b := range bases {
		if !slices.ContainsFunc(r.Results, func(s *Result) bool { return s.base == b }) {
			r.warn("The base has %s at %dx%d, and no new run is compared with it.", b.Scene, b.Width, b.Height)
		}
	}
	r.Headline = r.headline()
	return r, nil
}

func (r *Report) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.Warnings, text) {
		r.Warnings = append(r.Warnings, text)
	}
}

// join makes one run of those that are samples of the same thing, leaving them as they are.
func (r *Report) join(runs []*Run) (joined []*Run, err error) {
	for _, run := range runs {
		if err := run.check(); err != nil {
			return nil, fmt.Errorf("%s: %w", run.Scene, err)
		}
		at := slices.IndexFunc(joined, func(j *Run) bool {
			return j.Setup == run.Setup && j.Build == run.Build && j.length() == run.length() && j.Frames[0].Number == run.Frames[0].Number
		})
		if at < 0 {
			if slices.ContainsFunc(joined, func(j *Run) bool { return j.Setup == run.Setup && j.Build != run.Build }) {
				r.warn("The runs of %s on one side come from several builds, and are kept apart. --base takes one file or folder each time.", run.Scene)
			}
			first := *run
			first.Repeats, first.Frames = slices.Clip(run.Repeats), slices.Clip(run.Frames)
			joined = append(joined, &first)
			continue
		}
		into := joined[at]
		for i, repeat := range run.Repeats {
			if twin := slices.Index(into.Repeats, repeat); twin >= 0 && into.repeat(twin)[0].Counters == run.repeat(i)[0].Counters {
				r.warn("A run of %s was given twice, and counts once.", run.Scene)
				continue
			}
			for _, f := range run.repeat(i) {
				f.Repeat = len(into.Repeats)
				into.Frames = append(into.Frames, f)
			}
			into.Repeats = append(into.Repeats, repeat)
		}
		if err := into.checkSize(); err != nil {
			return nil, fmt.Errorf("%s: %w", run.Scene, err)
		}
	}
	for _, run := range joined {
		run.Summarize()
	}
	return joined, nil
}

// match returns the base run of the same scene that differs least, or nil.
func match(run *Run, bases []*Run) (best *Run) {
	for _, b := range bases {
		if b.Scene == run.Scene && (best == nil || len(mismatches(b, run)) < len(mismatches(best, run))) {
			best = b
		}
	}
	return best
}

func (s *Result) describe(expectedBase bool) {
	frame := s.run.Summary["frame_ms"]
	s.Outcome = Measured
	s.Reason = fmt.Sprintf("The median frame takes %s ms, and 19 in 20 take at most %s ms.", number(frame.P50), number(frame.P95))
	if expectedBase {
		s.Warnings = append(s.Warnings, "The base has no run of this scene, so nothing is compared.")
	}
}

// noteFaults warns of what makes a run's figures mean less than they seem to.
func (s *Result) noteFaults() {
	if s.Window == "vsync" {
		s.Warnings = append(s.Warnings, "The display allows only vsync, so fps shows its rate and not the renderer's.")
	}
	if len(s.run.Dropped) > 0 {
		var cuts []string
		for _, d := range s.run.Dropped[:min(5, len(s.run.Dropped))] {
			cuts = append(cuts, fmt.Sprintf("%q by %s", d.ID, d.Budget))
		}
		s.Warnings = append(s.Warnings, "Light budgets cut lights, so frames were cheaper than the scene asks; among them "+strings.Join(cuts, ", ")+".")
	}
}

func (s *Result) broken() []Budget {
	return slices.DeleteFunc(slices.Clone(s.Budgets), func(b Budget) bool { return !b.Broken })
}

func (r *Report) headline() string {
	outcomes, budgets, broken := map[Outcome]int{}, 0, 0
	for _, s := range r.Results {
		outcomes[s.Outcome]++
		budgets, broken = budgets+len(s.Budgets), broken+len(s.broken())
	}
	switch regressions := outcomes[Regression]; {
	case regressions > 0 && broken > 0:
		return counted(regressions, "regression") + " and " + counted(broken, "broken budget")
	case regressions > 0:
		return counted(regressions, "regression")
	case broken > 0:
		return counted(broken, "broken budget")
	case outcomes[TooFewRuns] > 0:
		return "Too few runs to judge the times"
	case outcomes[Inconclusive] > 0:
		return "No regression shown, but too noisy to rule one out"
	case outcomes[Faster] == len(r.Results):
		return "Faster than the base"
	case outcomes[Measured] < len(r.Results):
		return "No regression"
	case budgets > 0:
		return "Within budget"
	}
	return "Measured, with no base or budget to judge by"
}
