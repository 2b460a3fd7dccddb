package reports

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"re2dlab/shaders"
)

// DefaultThreshold is the slowdown, in per cent, above which a significant one is a regression.
const DefaultThreshold = 10

// A Report is runs, judged against their budgets and against base runs if there are any.
type Report struct {
	Status    Status    `json:"status"` // the gravest of the results'
	Pass      bool      `json:"pass"`   // false if the status is fail or inconclusive
	Headline  string    `json:"headline"`
	Threshold float64   `json:"threshold_percent"`
	Warnings  []string  `json:"warnings,omitempty"`
	Results   []*Result `json:"scenes"`
}

// A Result is one scene's part of a report.
type Result struct {
	Setup
	Status   Status   `json:"status"`
	Pass     bool     `json:"pass"` // false if the status is fail or inconclusive
	Outcome  Outcome  `json:"verdict"`
	Reason   string   `json:"reason"` // a sentence or two
	Warnings []string `json:"warnings,omitempty"`
	Budgets  []Budget `json:"budgets,omitempty"`

	// The rest is set only with a base. Times[0] is frame_ms.
	JudgedBy    string        `json:"judged_by,omitempty"`    // the time that decides the outcome
	ChangedPass string        `json:"changed_pass,omitempty"` // the one that explains most of a significant change
	Paired      bool          `json:"paired,omitempty"`       // the runs alternated, and were tested two by two
	Confidence  float64       `json:"confidence_percent,omitempty"`
	Times       []TimeChange  `json:"times,omitempty"`
	Counts      []CountChange `json:"counts,omitempty"` // those that changed
	// ChangedShaders names the GLSL files that are not as in the base, if both sides recorded theirs.
	ChangedShaders []string `json:"changed_shaders,omitempty"`

	run, base *Run
	variant   string // tells it from other results of the same setup
	lacksBase bool   // the report has a base, but none for this scene
	drifted   bool   // the machine's own speed changed enough to explain the times
}

// An Outcome is the verdict on a scene's times.
type Outcome string

// The outcomes. Only Regression fails.
const (
	Measured     Outcome = "measured"  // there is no base
	Unchanged    Outcome = "unchanged" // no change that matters, and a regression is ruled out
	Faster       Outcome = "faster"
	Slower       Outcome = "slower" // significantly, but a regression is ruled out
	Regression   Outcome = "regression"
	Inconclusive Outcome = "inconclusive" // a regression is neither shown nor ruled out
)

// New judges runs. Those of one setup, build and set of shaders are joined, as further repeats of
// one scene. base may be empty; threshold is in per cent.
//
// A comparison that no slowdown could fail is an error: one with too few runs, with the same run on
// both sides, or with no scene on both.
func New(runs, base []*Run, threshold float64) (*Report, error) {
	switch {
	case len(runs) == 0:
		return nil, errors.New("there are no runs to report on")
	case !(threshold >= 0 && threshold <= 1e6):
		return nil, fmt.Errorf("the threshold must be from 0%% to 1000000%%, not %v%%", threshold)
	}
	r := &Report{Threshold: threshold}
	heads, err := r.join(runs)
	if err != nil {
		return nil, err
	}
	bases, err := r.join(base)
	if err != nil {
		return nil, err
	}
	for _, run := range heads {
		result := &Result{Setup: run.Setup, run: run, base: match(run, bases), variant: shaderVariant(run, heads)}
		if len(heads) == 1 && len(bases) == 1 {
			result.base = bases[0]
		}
		result.lacksBase = result.base == nil && len(bases) > 0
		r.Results = append(r.Results, result)
	}
	if !slices.ContainsFunc(r.Results, func(s *Result) bool { return !s.lacksBase }) {
		return nil, fmt.Errorf("nothing can be compared: the new runs are of %s, and the base's are of %s",
			sceneNames(heads), sceneNames(bases))
	}
	// Only slowdowns fail, which is half of alpha: all scenes together raise at most one false alarm in 20.
	alpha := min(0.05, 0.1/float64(len(heads)))
	for _, result := range r.Results {
		if err := result.evaluate(threshold, alpha); err != nil {
			return nil, r.withWarnings(err)
		}
	}
	for _, b := range bases {
		if !slices.ContainsFunc(r.Results, func(s *Result) bool { return s.base == b }) {
			r.warn("The base has %s at %dx%d, and no new run is compared with it.", b.Scene, b.Width, b.Height)
		}
	}
	r.Status = gravestStatus(r.Results)
	r.Pass = r.Status.passes()
	r.Headline = r.headline()
	return r, nil
}

// evaluate judges a result's run against its base and its budgets.
func (s *Result) evaluate(threshold, alpha float64) error {
	if s.base == nil {
		s.describe()
	} else if err := s.compare(threshold, alpha); err != nil {
		return fmt.Errorf("%s: %w", s.heading(), err)
	}
	s.Budgets = s.run.budgets()
	s.noteFaults()
	s.Status = s.status()
	s.Pass = s.Status.passes()
	return nil
}

func sceneNames(runs []*Run) string {
	var names []string
	for _, run := range runs {
		names = append(names, run.Scene)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

// withWarnings adds the report's warnings to an error. They say why a side has fewer runs than files.
func (r *Report) withWarnings(err error) error {
	for _, w := range r.Warnings {
		err = fmt.Errorf("%w\nwarning: %s", err, w)
	}
	return err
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
		at := slices.IndexFunc(joined, run.measuresTheSame)
		if at < 0 {
			r.warnOfSplit(run, joined)
			first := *run
			first.Repeats, first.Frames = slices.Clip(run.Repeats), slices.Clip(run.Frames)
			joined = append(joined, &first)
			continue
		}
		into := joined[at]
		into.Budgets = strictest(into.Budgets, run.Budgets)
		for i, repeat := range run.Repeats {
			if into.holdsRepeat(run, i) {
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

// measuresTheSame reports whether two runs are samples of one thing.
func (r *Run) measuresTheSame(other *Run) bool {
	sameProgram := r.Build == other.Build && maps.Equal(r.Shaders, other.Shaders)
	sameFrames := r.length() == other.length() && r.Frames[0].Number == other.Frames[0].Number
	return r.Setup == other.Setup && sameProgram && sameFrames
}

// holdsRepeat reports whether one of r's repeats is a copy of the other run's repeat i.
func (r *Run) holdsRepeat(other *Run, i int) bool {
	sameCounters := func(a, b Frame) bool { return a.Counters == b.Counters }
	for own, repeat := range r.Repeats {
		if repeat == other.Repeats[i] && slices.EqualFunc(r.repeat(own), other.repeat(i), sameCounters) {
			return true
		}
	}
	return false
}

// warnOfSplit says why a run is not joined with earlier ones of its setup.
func (r *Report) warnOfSplit(run *Run, earlier []*Run) {
	for _, other := range earlier {
		switch {
		case other.Setup != run.Setup:
		case other.Build != run.Build:
			r.warn("The runs of %s on one side come from several builds, and are kept apart. "+
				"--base takes one file or folder each time.", run.Scene)
		case len(changedShaders(other, run)) > 0:
			r.warn("The runs of %s on one side have different shaders (%s), and are kept apart.",
				run.Scene, strings.Join(changedShaders(other, run), ", "))
		case !maps.Equal(other.Shaders, run.Shaders):
			r.warn("Some runs of %s on one side do not record their shaders, and are kept apart.", run.Scene)
		}
	}
}

// match returns the base run of the same scene that differs least, or nil. The setup counts before the shaders.
func match(run *Run, bases []*Run) *Run {
	candidates := slices.DeleteFunc(slices.Clone(bases), func(b *Run) bool { return b.Scene != run.Scene })
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *Run) int {
		return cmp.Or(
			cmp.Compare(len(mismatches(a, run)), len(mismatches(b, run))),
			cmp.Compare(len(shaders.Differing(a.Shaders, run.Shaders)), len(shaders.Differing(b.Shaders, run.Shaders))),
		)
	})
}

func (s *Result) describe() {
	frame := s.run.Summary["frame_ms"]
	s.Outcome = Measured
	const reason = "The median frame takes %s ms, and 19 in 20 take at most %s ms."
	s.Reason = fmt.Sprintf(reason, number(frame.P50), number(frame.P95))
	if s.lacksBase {
		s.Warnings = append(s.Warnings, "The base has no run of this scene, so nothing is compared.")
	}
}

// noteFaults warns of what makes a run's figures mean less than they seem to.
func (s *Result) noteFaults() {
	if s.Window == "vsync" {
		s.Warnings = append(s.Warnings, "The display allows only vsync, so fps shows its rate and not the renderer's.")
	}
	if names := s.unmeasuredBudgets(); len(names) > 0 {
		s.Warnings = append(s.Warnings, "Budgets not measured, and so not checked: "+strings.Join(names, ", ")+".")
	}
	if len(s.run.Dropped) > 0 {
		var cuts []string
		for _, d := range s.run.Dropped[:min(5, len(s.run.Dropped))] {
			cuts = append(cuts, fmt.Sprintf("%q by %s", d.ID, d.Budget))
		}
		const warning = "Light budgets cut lights, so frames were cheaper than the scene asks; among them "
		s.Warnings = append(s.Warnings, warning+strings.Join(cuts, ", ")+".")
	}
}

func (s *Result) broken() []Budget {
	return slices.DeleteFunc(slices.Clone(s.Budgets), func(b Budget) bool { return !b.Broken })
}

func (s *Result) unmeasuredBudgets() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.run.Budgets)), func(name string) bool {
		return slices.ContainsFunc(s.Budgets, func(b Budget) bool { return b.Name == name })
	})
}
