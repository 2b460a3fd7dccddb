package reports

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// number writes a measurement to three significant digits, or as a whole number if it is one or is large.
func number(v float64) string {
	decimals := 0
	if v != math.Trunc(v) {
		decimals = min(max(2-int(math.Floor(math.Log10(math.Abs(v)))), 0), 4)
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

func signed(percent float64) string { return fmt.Sprintf("%+.1f%%", percent) }

func pValue(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return fmt.Sprintf("= %.3f", p)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// between writes the interval of a change, which every comparison has.
func (e Estimate) between() string {
	return signed(e.Interval[0]) + " to " + signed(e.Interval[1])
}

// A fact is one named thing about how a run was made.
type fact struct{ Name, Text string }

// facts lists all that should be the same on both sides of a comparison.
const extraScript = "extra script"

func (r *Run) facts() []fact {
	return []fact{
		{"scene", r.Scene}, {"device", r.Device}, {"number of CPUs", fmt.Sprint(r.CPUs)},
		{"size", fmt.Sprintf("%dx%d", r.Width, r.Height)},
		{"camera", r.Camera}, {"view", r.View}, {"length of a run", counted(r.length(), "frame")},
		{"window", cmp.Or(r.Window, "none")}, {extraScript, cmp.Or(r.Eval, "none")},
	}
}

// variantNote says what was compared, if that was shaders or scripts.
func (s *Result) variantNote() string {
	return strings.TrimSpace(s.shaderNote() + " " + s.scriptNote())
}

// scriptNote says how the scripts of two sides differ that took turns, and so differ on purpose.
func (s *Result) scriptNote() string {
	if !s.Paired || s.base.Eval == s.run.Eval {
		return ""
	}
	if more, ok := strings.CutPrefix(s.run.Eval, s.base.Eval); ok && (s.base.Eval == "" || more[0] == '\n') {
		return "Only the new side ran: " + strings.TrimLeft(more, "\n;")
	}
	return fmt.Sprintf("The base ran %q, and the new side %q.", s.base.Eval, s.run.Eval)
}

func (s *Result) name() string { return cmp.Or(s.Title, s.Scene) + s.variant }

// heading names a result in a terminal.
func (s *Result) heading() string {
	return fmt.Sprintf("%s at %dx%d%s", s.Scene, s.Width, s.Height, s.variant)
}

// label is a result's verdict in a word or two.
func (s *Result) label() string {
	switch {
	case s.Status == StatusFail && s.Outcome != Regression:
		return "over budget"
	case s.lacksBase:
		return "no base"
	case s.Status == StatusPass && s.Outcome == Measured:
		return "within budget"
	}
	return string(s.Outcome)
}

func (s *Result) method() string {
	test := "the Mann-Whitney test"
	if s.Paired {
		test = "Wilcoxon's signed-rank test over alternating pairs"
	}
	const method = "Each run is one sample: %d of the base and %d new, compared by %s, with %s%% intervals. " +
		"Only %s decides the verdict."
	return fmt.Sprintf(method, len(s.base.Repeats), len(s.run.Repeats), test, number(s.Confidence), s.JudgedBy)
}

func (b Budget) String() string {
	relation := "within"
	if b.Broken {
		relation = "over"
	}
	return fmt.Sprintf("%s is %s, %s its budget of %v", b.Name, b.value(), relation, b.Limit)
}

// value writes what was measured, in full if rounding would put it on the other side of the limit.
func (b Budget) value() string {
	if rounded, _ := strconv.ParseFloat(number(b.Value), 64); (rounded > b.Limit) != b.Broken {
		return fmt.Sprint(b.Value)
	}
	return number(b.Value)
}

// String returns the report for a terminal.
func (r *Report) String() string {
	var text strings.Builder
	for _, s := range r.Results {
		fmt.Fprintf(&text, "%s: %s\n  %s\n", s.heading(), s.label(), s.Reason)
		if note := s.variantNote(); note != "" {
			fmt.Fprintf(&text, "  %s\n", note)
		}
		for _, b := range s.broken() {
			fmt.Fprintf(&text, "  %s\n", b)
		}
		for _, c := range s.Counts {
			const format = "  %s differs in %s: %s a frame, from %s\n"
			fmt.Fprintf(&text, format, c.Name, counted(c.Frames, "frame"), number(c.New), number(c.Base))
		}
		for _, w := range s.Warnings {
			fmt.Fprintf(&text, "  warning: %s\n", w)
		}
	}
	for _, w := range r.Warnings {
		fmt.Fprintf(&text, "warning: %s\n", w)
	}
	status := string(r.Status)
	if r.Status == StatusFail {
		status = "FAIL"
	}
	return text.String() + status + ": " + r.Headline
}
