// Package ranks says by what factor two sets of timings differ. Its tests use ranks alone, so
// they assume no distribution and a few wild timings cannot sway them.
package ranks

import (
	"math"
	"slices"
	"sort"

	"github.com/aclements/go-moremath/stats"
)

// A Shift is the Hodges-Lehmann estimate of head over base. Low and High bound it with
// confidence 1 - alpha, and exclude 1 just when P <= alpha.
type Shift struct {
	Ratio, Low, High float64
	P                float64 // two-sided
	Enough           bool    // false if no timings this few could be significant; there are no bounds then
}

// Above this many timings the normal approximation is close, and exact distributions are slow.
const exactUpTo = 25

// Unpaired compares independent timings, all positive, by the Mann-Whitney test.
func Unpaired(base, head []float64, alpha float64) Shift {
	var logs []float64
	for _, b := range base {
		for _, h := range head {
			logs = append(logs, math.Log(h/b))
		}
	}
	n, m := len(base), len(head)
	cdf := stats.UDist{N1: n, N2: m}.CDF
	if n*m > exactUpTo*exactUpTo {
		cdf = normal(len(logs), float64(n*m)*float64(n+m+1)/12)
	}
	return shift(logs, cdf, alpha)
}

// Paired compares timings taken two by two, all positive, by Wilcoxon's signed-rank test.
// What slows both of a pair alike drops out.
func Paired(base, head []float64, alpha float64) Shift {
	var logs []float64 // Walsh's averages
	for i := range base {
		for j := range i + 1 {
			logs = append(logs, (math.Log(head[i]/base[i])+math.Log(head[j]/base[j]))/2)
		}
	}
	if n := len(base); n > exactUpTo {
		return shift(logs, normal(len(logs), float64(len(logs))*float64(2*n+1)/12), alpha)
	}
	// chance[w] is how likely the ranks with a plus sign are to add up to w.
	chance := make([]float64, len(logs)+1)
	chance[0] = 1
	for rank := 1; rank <= len(base); rank++ {
		for w := len(logs); w >= 0; w-- {
			chance[w] /= 2
			if w >= rank {
				chance[w] += chance[w-rank] / 2
			}
		}
	}
	for w := range logs {
		chance[w+1] += chance[w]
	}
	return shift(logs, func(w float64) float64 { return chance[int(w)] }, alpha)
}

func normal(count int, variance float64) func(float64) float64 {
	d := stats.NormalDist{Mu: float64(count) / 2, Sigma: math.Sqrt(variance)}
	return func(x float64) float64 { return d.CDF(x + 0.5) }
}

// shift takes the log ratios whose number below zero has the distribution cdf when nothing has
// changed. Zeros count against significance.
func shift(logs []float64, cdf func(float64) float64, alpha float64) Shift {
	slices.Sort(logs)
	n := len(logs)
	below, notAbove := sort.SearchFloat64s(logs, 0), sort.SearchFloat64s(logs, math.SmallestNonzeroFloat64)
	s := Shift{Ratio: math.Exp((logs[(n-1)/2] + logs[n/2]) / 2), P: min(1, 2*cdf(float64(min(notAbove, n-below))))}
	if k := sort.Search(n/2+1, func(k int) bool { return 2*cdf(float64(k)) > alpha }) - 1; k >= 0 {
		s.Low, s.High, s.Enough = math.Exp(logs[k]), math.Exp(logs[n-1-k]), true
	}
	return s
}

// Needed returns the fewest timings on each side with which Unpaired can be significant.
func Needed(alpha float64) int {
	for n := 1; ; n++ {
		if 2*(stats.UDist{N1: n, N2: n}).CDF(0) <= alpha {
			return n
		}
	}
}
