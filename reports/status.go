package reports

import (
	"fmt"
	"slices"
)

// A Status is what the times and the budgets together have shown.
type Status string

// The statuses. Only StatusPass is shown in green, and only StatusFail fails a command.
const (
	StatusMeasured     Status = "measured"     // there is no base or budget to judge by
	StatusPass         Status = "pass"         // the budgets hold, and with a base a regression is ruled out
	StatusInconclusive Status = "inconclusive" // nothing failed, but a regression is not ruled out
	StatusFail         Status = "fail"         // a regression or a broken budget
)

func (s Status) passes() bool { return s == StatusPass || s == StatusMeasured }

func (s *Result) status() Status {
	switch {
	case s.Outcome == Regression || len(s.broken()) > 0:
		return StatusFail
	case s.Outcome == Inconclusive || s.lacksBase:
		return StatusInconclusive
	case s.Outcome == Measured && len(s.Budgets) == 0:
		return StatusMeasured
	}
	return StatusPass
}

func gravestStatus(results []*Result) Status {
	for _, status := range []Status{StatusFail, StatusInconclusive, StatusPass} {
		if slices.ContainsFunc(results, func(s *Result) bool { return s.Status == status }) {
			return status
		}
	}
	return StatusMeasured
}

func (r *Report) headline() string {
	outcomes := map[Outcome]int{}
	var budgets, broken, withoutBase int
	for _, s := range r.Results {
		outcomes[s.Outcome]++
		budgets += len(s.Budgets)
		broken += len(s.broken())
		if s.lacksBase {
			withoutBase++
		}
	}
	switch regressions := outcomes[Regression]; {
	case regressions > 0 && broken > 0:
		return counted(regressions, "regression") + " and " + counted(broken, "broken budget")
	case regressions > 0:
		return counted(regressions, "regression")
	case broken > 0:
		return counted(broken, "broken budget")
	case outcomes[Inconclusive] > 0:
		return "A regression is neither shown nor ruled out"
	case withoutBase > 0:
		return fmt.Sprintf("No base for %d of %d scenes", withoutBase, len(r.Results))
	case outcomes[Slower] > 0:
		return "Slower, but within the threshold"
	case outcomes[Faster] == len(r.Results):
		return "Faster than the base"
	case outcomes[Measured] < len(r.Results):
		return "No regression"
	case budgets > 0:
		return "Within budget"
	}
	return "No base or budget to judge by"
}
