package dissect

import (
	"math"
	"slices"
)

// timingOf returns the median of some times, with the error of a box plot's notch. A difference may be below zero.
func timingOf(times []float64) Timing {
	const notch = 1.58
	spread := quantile(times, 0.75) - quantile(times, 0.25)
	return Timing{GPUMS: quantile(times, 0.5), ErrorMS: notch * spread / math.Sqrt(float64(len(times)))}
}

func quantile(values []float64, share float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	place := share * float64(len(sorted)-1)
	below, above := sorted[int(place)], sorted[int(math.Ceil(place))]
	return below + (above-below)*(place-math.Floor(place))
}
