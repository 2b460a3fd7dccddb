package reports

import (
	"fmt"
	"maps"
	"slices"

	"re2dlab/world/jsonc"
)

// A Budget is a limit from project.json, and what a run measured against it.
type Budget struct {
	Name   string  `json:"name"`
	Limit  float64 `json:"limit"`
	Value  float64 `json:"value"`
	Broken bool    `json:"broken"`
}

// figures returns all that a budget can name.
func figures(firstFrameMS float64, summary map[string]Summary) map[string]float64 {
	all := map[string]float64{"first_frame_ms": firstFrameMS}
	for name, s := range summary {
		all[name+".mean"] = s.Mean
		all[name+".p50"] = s.P50
		all[name+".p95"] = s.P95
		all[name+".p99"] = s.P99
		all[name+".max"] = s.Max
	}
	return all
}

// CheckBudgets fails if a budget names nothing that a benchmark measures.
func CheckBudgets(budgets map[string]float64) error {
	summary := map[string]Summary{}
	for _, name := range columns {
		summary[name] = Summary{}
	}
	known := slices.Sorted(maps.Keys(figures(0, summary)))
	for _, name := range slices.Sorted(maps.Keys(budgets)) {
		if !slices.Contains(known, name) {
			const format = `budget %q is neither "first_frame_ms" ` +
				`nor a counter followed by .mean, .p50, .p95, .p99 or .max%s`
			return fmt.Errorf(format, name, jsonc.Hint(name, known))
		}
	}
	return nil
}

// strictest returns the budgets of two runs, with the lower limit where both have one.
func strictest(a, b map[string]float64) map[string]float64 {
	all := map[string]float64{}
	maps.Copy(all, a)
	for name, limit := range b {
		if other, both := all[name]; !both || limit < other {
			all[name] = limit
		}
	}
	return all
}

// budgets holds the run to those of its budgets that it has measured.
func (r *Run) budgets() (all []Budget) {
	values := figures(r.FirstFrameMS, r.Summary)
	if r.FirstFrameMS == 0 {
		delete(values, "first_frame_ms")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Budgets)) {
		if value, measured := values[name]; measured {
			all = append(all, Budget{Name: name, Limit: r.Budgets[name], Value: value, Broken: value > r.Budgets[name]})
		}
	}
	return all
}
