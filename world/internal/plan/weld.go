package plan

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// WeldSteps is the distance, in grid steps, within which a vertex joins another vertex or an
// edge: 2 mm. Corners that were meant to meet still do after an author has rounded them.
const WeldSteps = 2 * Grid / 1000

// A Welder joins near points, and bends edges through the points near them.
type Welder struct {
	buckets map[Point][]Point
	points  []Point // once Path has been called, a k-d tree in place
	built   bool
}

const (
	bucketShift = 7
	treeLeaf    = 12
	// Bending an edge can bring it near yet another point; a few rounds settle any real map.
	bendRounds = 4
)

// Add returns the point that stands for p: the first one added within the weld distance.
func (w *Welder) Add(p Point) Point {
	if w.buckets == nil {
		w.buckets = map[Point][]Point{}
	}
	for x := (p.X - WeldSteps) >> bucketShift; x <= (p.X+WeldSteps)>>bucketShift; x++ {
		for y := (p.Y - WeldSteps) >> bucketShift; y <= (p.Y+WeldSteps)>>bucketShift; y++ {
			for _, q := range w.buckets[Point{x, y}] {
				if dx, dy := p.X-q.X, p.Y-q.Y; dx*dx+dy*dy <= WeldSteps*WeldSteps {
					return q
				}
			}
		}
	}
	key := Point{p.X >> bucketShift, p.Y >> bucketShift}
	w.buckets[key], w.points = append(w.buckets[key], p), append(w.points, p)
	return p
}

// Path returns the edge between two points that Add has returned, bent through every other such
// point within the weld distance of it. No point may be added after the first call.
func (w *Welder) Path(from, to Point) []Point {
	if !w.built {
		arrange(w.points, 0)
		w.built = true
	}
	// The same edge must bend the same way in both directions.
	if from.X > to.X || from.X == to.X && from.Y > to.Y {
		path := w.Path(to, from)
		slices.Reverse(path)
		return path
	}
	path := []Point{from, to}
	for round, bent := 0, true; round < bendRounds && bent; round++ {
		next := []Point{from}
		bent = false
		for i, q := range path[1:] {
			p, start := path[i], len(next)
			line := Through(p, q)
			near(w.points, 0, float64(p.X), float64(p.Y), float64(q.X), float64(q.Y), func(v Point) {
				off := float64(line.At(v)) / math.Hypot(float64(line.A), float64(line.B))
				between := line.along(p) < line.along(v) && line.along(v) < line.along(q)
				touches := between && math.Abs(off) <= WeldSteps
				if touches && (round == 0 || !slices.Contains(path, v) && !slices.Contains(next, v)) {
					next, bent = append(next, v), bent || off != 0
				}
			})
			slices.SortFunc(next[start:], func(u, v Point) int {
				return cmp.Or(cmp.Compare(line.along(u), line.along(v)), cmp.Compare(line.At(u), line.At(v)))
			})
			next = append(next, q)
		}
		path = next
	}
	return path
}

func (p Point) on(axis int) int64 {
	if axis == 0 {
		return p.X
	}
	return p.Y
}

// arrange orders points so that the middle one divides the rest along alternating axes.
func arrange(points []Point, axis int) {
	if len(points) <= treeLeaf {
		return
	}
	middle := len(points) / 2
	divideAt(points, middle, axis)
	arrange(points[:middle], 1-axis)
	arrange(points[middle+1:], 1-axis)
}

// divideAt puts at n the point that sorting along an axis would, with none greater before it and none less after.
func divideAt(points []Point, n, axis int) {
	// Past this many rounds the pivots have been so bad that sorting is quicker.
	for rounds := 2 * bits.Len(uint(len(points))); rounds > 0 && len(points) > treeLeaf; rounds-- {
		pivot, i, j := points[len(points)/2].on(axis), 0, len(points)-1
		for i <= j {
			switch {
			case points[i].on(axis) < pivot:
				i++
			case points[j].on(axis) > pivot:
				j--
			default:
				points[i], points[j] = points[j], points[i]
				i, j = i+1, j-1
			}
		}
		if n < i {
			points = points[:i]
		} else {
			points, n = points[i:], n-i
		}
	}
	slices.SortFunc(points, func(p, q Point) int { return cmp.Compare(p.on(axis), q.on(axis)) })
}

// near offers found every point that may be within the weld distance of a segment, whose ends
// are given along the axis (a) and across it (b).
func near(points []Point, axis int, a0, b0, a1, b1 float64, found func(Point)) {
	if len(points) <= treeLeaf {
		for _, p := range points {
			found(p)
		}
		return
	}
	if a0 > a1 {
		a0, b0, a1, b1 = a1, b1, a0, b0
	}
	middle := len(points) / 2
	found(points[middle])
	across := func(a float64) float64 { return b0 + (b1-b0)*(a-a0)/(a1-a0) }
	divide, reach := float64(points[middle].on(axis)), float64(WeldSteps+1)
	if end := divide + reach; a1 <= end {
		near(points[:middle], 1-axis, b0, a0, b1, a1, found)
	} else if a0 <= end {
		near(points[:middle], 1-axis, b0, a0, across(end), end, found)
	}
	if start := divide - reach; a0 >= start {
		near(points[middle+1:], 1-axis, b0, a0, b1, a1, found)
	} else if a1 >= start {
		near(points[middle+1:], 1-axis, across(start), start, b1, a1, found)
	}
}
