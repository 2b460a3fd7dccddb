// Package plan cuts the plane into convex faces along a set of segments, with exact arithmetic.
//
// Segments end on an integer grid, so every line has integer coefficients and every vertex is
// the meeting of two such lines. Which side of a line a vertex is on is decided exactly, so
// near-parallel edges and slivers cannot confuse it, and faces share their edges and vertices,
// so there is no T-junction.
package plan

import (
	"math"
	"math/bits"
)

// Grid is the number of grid steps in a metre. Millimetres and 1/32 m both lie on it.
const Grid = 4000

// A Point is a point of the grid. Coordinates stay within ±2^26, which keeps every product
// below within 128 bits.
type Point struct{ X, Y int64 }

// Snap returns the grid point nearest to a point given in metres.
func Snap(x, y float64) Point {
	return Point{int64(math.Round(x * Grid)), int64(math.Round(y * Grid))}
}

// A Line is the points where A·x + B·y + C is zero. Its front is where that is positive.
type Line struct{ A, B, C int64 }

// Through returns the line from p to q, with its front on the left.
func Through(p, q Point) Line {
	a, b := p.Y-q.Y, q.X-p.X
	return Line{a, b, -a*p.X - b*p.Y}
}

// At is positive in front of the line, negative behind it and zero on it.
func (l Line) At(p Point) int64 { return l.A*p.X + l.B*p.Y + l.C }

func (l Line) flipped() Line { return Line{-l.A, -l.B, -l.C} }

// along orders the points of the line in its direction.
func (l Line) along(p Point) int64 { return l.B*p.X - l.A*p.Y }

// A vertex is the point (x/w, y/w), with w above 0, and the nearest doubles to that.
type vertex struct {
	x, y   int128
	w      int64
	fx, fy float64
}

func gridVertex(p Point) vertex {
	return vertex{wide(p.X), wide(p.Y), 1, float64(p.X), float64(p.Y)}
}

// meet returns the point of two lines that are not parallel.
func meet(l, m Line) vertex {
	w := l.A*m.B - l.B*m.A
	if w < 0 {
		m, w = m.flipped(), -w
	}
	x := wide(l.B).times(m.C).plus(wide(-m.B).times(l.C))
	y := wide(m.A).times(l.C).plus(wide(-l.A).times(m.C))
	return vertex{x, y, w, x.over(w), y.over(w)}
}

// roundingBound is the relative error of evaluating a line in doubles, with room to spare.
const roundingBound = 1.0 / (1 << 48)

// side returns 1, -1 or 0 for a vertex in front of, behind or on the line.
func (l Line) side(v *vertex) int {
	ax, by, c := float64(l.A)*v.fx, float64(l.B)*v.fy, float64(l.C)
	magnitude := math.Abs(ax) + math.Abs(by) + math.Abs(c) + math.Abs(float64(l.A)) + math.Abs(float64(l.B))
	doubt := magnitude * roundingBound
	switch sum := ax + by + c; {
	case sum > doubt:
		return 1
	case sum < -doubt:
		return -1
	}
	return v.x.times(l.A).plus(v.y.times(l.B)).plus(wide(v.w).times(l.C)).sign()
}

// An int128 is a two's complement integer.
type int128 struct{ hi, lo uint64 }

func wide(n int64) int128 { return int128{uint64(n >> 63), uint64(n)} }

func (a int128) plus(b int128) int128 {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	return int128{a.hi + b.hi + carry, lo}
}

func (a int128) times(n int64) int128 {
	b := wide(n)
	hi, lo := bits.Mul64(a.lo, b.lo)
	return int128{hi + a.hi*b.lo + a.lo*b.hi, lo}
}

func (a int128) sign() int {
	switch {
	case int64(a.hi) < 0:
		return -1
	case a == int128{}:
		return 0
	}
	return 1
}

// over returns a/w for a quotient within the grid. It is exact when that is a whole number.
func (a int128) over(w int64) float64 {
	if a.sign() < 0 {
		return -a.times(-1).over(w)
	}
	whole, rest := bits.Div64(a.hi, a.lo, uint64(w))
	return float64(whole) + float64(rest)/float64(w)
}
