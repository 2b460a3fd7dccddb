package plan

import (
	"cmp"
	"slices"
)

// Turn returns 1 for a counter-clockwise ring, -1 for a clockwise one and 0 for one without area.
func Turn(ring []Point) int {
	var area int128
	for i, p := range ring {
		area = area.plus(wide(Through(p, ring[(i+1)%len(ring)]).C))
	}
	return area.sign()
}

// Crossing returns two edges of a ring that cross each other, by the numbers of their first
// points. Edges may touch.
func Crossing(ring []Point) (i, j int, found bool) {
	ends := func(i int) (Point, Point) { return ring[i], ring[(i+1)%len(ring)] }
	left := func(i int) int64 { p, q := ends(i); return min(p.X, q.X) }
	order := make([]int, len(ring))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(left(i), left(j)) })
	for n, i := range order {
		p, q := ends(i)
		for _, j := range order[n+1:] {
			if left(j) >= max(p.X, q.X) {
				break
			}
			if r, s := ends(j); straddles(Through(p, q), r, s) && straddles(Through(r, s), p, q) {
				return min(i, j), max(i, j), true
			}
		}
	}
	return 0, 0, false
}

func straddles(l Line, p, q Point) bool {
	a, b := l.At(p), l.At(q)
	return a < 0 && b > 0 || a > 0 && b < 0
}
