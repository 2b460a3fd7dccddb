package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Segment runs between two different points of the grid.
type Segment struct{ From, To Point }

// MaxFaces bounds the work that a small file of many crossing lines can cause.
const MaxFaces = 4_000_000

// ErrTooComplex is the error for a plan of more than MaxFaces.
var ErrTooComplex = fmt.Errorf("the map's edges cut the plan into more than the limit of %d cells", MaxFaces)

// A plan that grows past this many faces is counted before any more of it is built.
const uncountedFaces = 100_000

var errUncounted = errors.New("the plan has more faces than were allowed for")

// A piece is the part of a segment that lies inside a face.
type piece struct {
	segment  int32
	from, to *vertex
}

type builder struct {
	*Plan
	segments []Segment
	lines    []Line
	maxFaces int
}

// Build returns a plan in which every segment lies along edges, and is listed on them.
// The outer rectangle touches no segment.
func Build(segments []Segment) (*Plan, error) {
	b, pieces := newBuilder(segments)
	b.maxFaces = uncountedFaces
	if b.divide(0, pieces) == nil {
		return b.Plan, nil
	}
	faces := countFaces(segments, MaxFaces)
	if faces > MaxFaces {
		return nil, ErrTooComplex
	}
	b, pieces = newBuilder(segments)
	b.maxFaces = MaxFaces
	b.Nodes = slices.Grow(b.Nodes, 2*faces)
	if b.divide(0, pieces) != nil {
		return nil, ErrTooComplex
	}
	return b.Plan, nil
}

// newBuilder returns a builder whose plan is one face, and the pieces in that face.
func newBuilder(segments []Segment) (*builder, []piece) {
	b := &builder{segments: segments, lines: make([]Line, len(segments))}
	pieces, ends := make([]piece, len(segments)), make([]vertex, 2*len(segments))
	var lo, hi Point
	for i, s := range segments {
		if i == 0 {
			lo, hi = s.From, s.From
		}
		lo = Point{min(lo.X, s.From.X, s.To.X), min(lo.Y, s.From.Y, s.To.Y)}
		hi = Point{max(hi.X, s.From.X, s.To.X), max(hi.Y, s.From.Y, s.To.Y)}
		b.lines[i], ends[2*i], ends[2*i+1] = Through(s.From, s.To), gridVertex(s.From), gridVertex(s.To)
		pieces[i] = piece{int32(i), &ends[2*i], &ends[2*i+1]}
	}
	b.Plan = newPlan(Point{lo.X - Grid, lo.Y - Grid}, Point{hi.X + Grid, hi.Y + Grid})
	return b, pieces
}

// FaceCount returns the number of faces.
func (p *Plan) FaceCount() int { return (len(p.Nodes) + 1) / 2 }

func (b *builder) divide(face int32, pieces []piece) error {
	if len(pieces) == 0 {
		return nil
	}
	if b.FaceCount() >= b.maxFaces {
		return errUncounted
	}
	line := b.choose(pieces)
	if !b.Split(face, line) {
		// An axis line may only graze the face. A piece's own line never does.
		line = b.lines[pieces[0].segment]
		b.Split(face, line)
	}
	front, back, on := b.partition(pieces, line)
	kids := b.Nodes[face].Kids
	b.mark(b.Nodes[kids[0]].half, on)
	if err := b.divide(kids[0], front); err != nil {
		return err
	}
	return b.divide(kids[1], back)
}

// partition sorts pieces by their side of a line, and cuts those that cross it. on lists the
// segments that lie along it. front takes over the memory of pieces.
func (b *builder) partition(pieces []piece, line Line) (front, back []piece, on []int32) {
	front = pieces[:0]
	for _, p := range pieces {
		switch from, to := line.side(p.from), line.side(p.to); {
		case from == 0 && to == 0:
			on = append(on, p.segment)
		case from >= 0 && to >= 0:
			front = append(front, p)
		case from <= 0 && to <= 0:
			back = append(back, p)
		default:
			if from < 0 {
				p.from, p.to = p.to, p.from
			}
			middle := meet(b.lines[p.segment], line)
			front = append(front, piece{p.segment, p.from, &middle})
			back = append(back, piece{p.segment, &middle, p.to})
		}
	}
	return front, back, on
}

// mark cuts a new edge wherever a segment on it ends, and lists the segments on its parts.
func (b *builder) mark(chord int32, on []int32) {
	line := b.Halves[chord].Line
	start, end := b.vertices[b.Halves[chord].From], b.vertices[b.Halves[b.Halves[chord].Next].From]
	type stop struct {
		along int64
		at    Point
	}
	var stops []stop
	for _, s := range on {
		for _, p := range [2]Point{b.segments[s].From, b.segments[s].To} {
			if across := (Line{line.B, -line.A, -line.along(p)}); across.side(&start) < 0 && across.side(&end) > 0 {
				stops = append(stops, stop{line.along(p), p})
			}
		}
	}
	byAlong := func(s stop, along int64) int { return int(min(1, max(-1, s.along-along))) }
	slices.SortFunc(stops, func(s, t stop) int { return byAlong(s, t.along) })
	stops = slices.Compact(stops)
	parts := []int32{chord}
	for _, s := range stops {
		parts = append(parts, b.cut(parts[len(parts)-1], gridVertex(s.at)))
	}
	for _, s := range on {
		from, to := line.along(b.segments[s].From), line.along(b.segments[s].To)
		first, inside := slices.BinarySearchFunc(stops, min(from, to), byAlong)
		if inside {
			first++
		}
		last, _ := slices.BinarySearchFunc(stops, max(from, to), byAlong)
		for _, h := range parts[first : last+1] {
			half := &b.Halves[h]
			half.Segments = append(half.Segments, s)
			b.Halves[half.Twin].Segments = half.Segments
		}
	}
}

const (
	candidates = 16  // segments tried as the next line
	jury       = 128 // pieces that each line is tried on
	// Above this many pieces, lines along the axes through their middle are tried too. They keep
	// the tree shallow where no segment does, as inside a round hall.
	crowd = 96
	// One more cut piece is as bad as this much imbalance.
	cutCost = 6
)

// choose returns the line to divide a face by.
func (b *builder) choose(pieces []piece) Line {
	sample := pieces
	if len(pieces) > jury {
		sample = make([]piece, jury)
		for i := range sample {
			sample[i] = pieces[i*len(pieces)/jury]
		}
	}
	best, least := Line{}, math.MaxInt
	try := func(l Line, mustDivide bool) {
		if cost, divides := price(l, sample); cost < least && (divides || !mustDivide) {
			best, least = l, cost
		}
	}
	for i, n := 0, min(candidates, len(sample)); i < n; i++ {
		try(b.lines[sample[i*len(sample)/n].segment], false)
	}
	if len(pieces) > crowd {
		xs, ys := make([]float64, len(sample)), make([]float64, len(sample))
		for i, p := range sample {
			xs[i], ys[i] = p.from.fx, p.from.fy
		}
		slices.Sort(xs)
		slices.Sort(ys)
		for eighth := 3; eighth <= 5; eighth++ {
			try(Line{1, 0, -int64(xs[len(xs)*eighth/8])}, true)
			try(Line{0, 1, -int64(ys[len(ys)*eighth/8])}, true)
		}
	}
	return best
}

// price estimates, in doubles, how bad a line is, and whether it has whole pieces on both sides.
func price(l Line, pieces []piece) (cost int, divides bool) {
	a, b, c := float64(l.A), float64(l.B), float64(l.C)
	near := (math.Abs(a) + math.Abs(b)) / 1024
	var front, back, cut, on int
	for _, p := range pieces {
		// The conversions forbid fused multiply-adds, so that every processor builds the same tree.
		from := float64(a*p.from.fx) + float64(b*p.from.fy) + c
		to := float64(a*p.to.fx) + float64(b*p.to.fy) + c
		switch ahead, behind := from > near || to > near, from < -near || to < -near; {
		case ahead && behind:
			cut++
		case ahead:
			front++
		case behind:
			back++
		default:
			on++
		}
	}
	cost = cutCost*cut + max(front-back, back-front) - on
	if l.A != 0 && l.B != 0 {
		cost += 1 + len(pieces)/8 // slanted cuts make slivers
	}
	return cost, front > 0 && back > 0
}
