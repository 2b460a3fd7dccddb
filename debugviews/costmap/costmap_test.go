package costmap

import (
	"slices"
	"testing"

	"re2dlab/renderer"
	"re2dlab/world"
)

func TestHotSpots(t *testing.T) {
	var spots []Spot
	for x, count := range []float64{1, 9, 8, 2, 3, 7, 4, 5, 6, 10} {
		spots = append(spots, Spot{Eye: world.Vec3{X: float64(x)}, Worst: [len(renderer.CounterNames)]float64{3: count}})
	}
	if hot, usual := HotSpots(spots, 3, 3, 2), Percentile(spots, 3, 0.9); !slices.Equal(hot, []int{9, 1, 5}) || usual != 9 {
		t.Errorf("the hot spots are %v, want 9, 1 and 5, and nine in ten keep %v, want 9", hot, usual)
	}
}
