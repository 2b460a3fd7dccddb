package areas

import (
	"fmt"
	"math"
	"slices"

	"re2dlab/world/internal/plan"
)

// Limits on the work that a small file can cause. The worst real maps are a hundred times below them.
const (
	maxCrossings = 100_000
	maxGaps      = 4096
	// Lines that lie on one another each have to be cut at the ends of all the others.
	maxExtraStretches = 1_000_000
)

var errTangled = fmt.Errorf("the map's lines cross more than the limit of %d times, "+
	"or too many of them lie on or beside one another", maxCrossings)

// split welds the lines' ends as the compiler will, and cuts the lines at those and at the joints.
func (p *Plan) split(joints []plan.Point) error {
	var welder plan.Welder
	numbers := make(map[plan.Point]int32, len(p.lines))
	add := func(at plan.Point) plan.Point {
		if _, known := numbers[at]; known {
			return at
		}
		at = welder.Add(at)
		if _, known := numbers[at]; !known {
			numbers[at] = int32(len(numbers))
		}
		return at
	}
	ends := make([][2]plan.Point, len(p.lines))
	for i, l := range p.lines {
		if l.Areas != [2]int{Void, Void} {
			ends[i] = [2]plan.Point{add(l.From), add(l.To)}
		}
	}
	for _, at := range joints {
		add(at)
	}
	p.Halves, p.vertices = make([]Half, 0, 2*len(p.lines)+len(p.lines)/8), len(numbers)
	found, extra := make(map[[2]int32]int, len(p.lines)), 0
	for i, l := range p.lines {
		if ends[i][0] == ends[i][1] {
			if l.Areas != [2]int{Void, Void} {
				p.note(i, Short)
			}
			continue
		}
		path := welder.Path(ends[i][0], ends[i][1])
		if extra += len(path) - 2; extra > maxExtraStretches {
			return errTangled
		}
		for j, to := range path[1:] {
			forward := p.stretch(found, Half{From: path[j], To: to, from: numbers[path[j]], to: numbers[to], Line: -1})
			p.claim(forward^1, i, 0)
			p.claim(forward, i, 1)
		}
	}
	return nil
}

// stretch returns the number of a half, adding it and its twin if they are new.
func (p *Plan) stretch(found map[[2]int32]int, h Half) int {
	key := [2]int32{min(h.from, h.to), max(h.from, h.to)}
	n, known := found[key]
	if !known {
		n = len(p.Halves)
		found[key], p.Halves = n, append(p.Halves, h, Half{From: h.To, To: h.From, from: h.to, to: h.from, Line: -1})
	}
	if p.Halves[n].from != h.from {
		return n ^ 1
	}
	return n
}

func (p *Plan) claim(h, line, side int) {
	switch half := &p.Halves[h]; {
	case p.lines[line].Areas[side] == Void:
	case half.Line >= 0:
		p.note(line, Duplicate)
	default:
		half.Line, half.Side = line, side
	}
}

// claimed returns the area that a half's line says it faces.
func (p *Plan) claimed(h int) int {
	if half := &p.Halves[h]; half.Line >= 0 {
		return p.lines[half.Line].Areas[half.Side]
	}
	return Void
}

// crossings indexes the stretches, and returns the points of the grid nearest to where they cross.
func (p *Plan) crossings() ([]plan.Point, error) {
	if !p.grid.fill(p.Halves) {
		return nil, errTangled
	}
	var points []plan.Point
	seen := map[[2]int32]bool{}
	for _, cell := range p.grid.cells {
		for i, m := range cell {
			a := &p.Halves[m]
			line := plan.Through(a.From, a.To)
			for _, n := range cell[:i] {
				b := &p.Halves[n]
				from, to := float64(line.At(b.From)), float64(line.At(b.To))
				if from*to >= 0 {
					continue
				}
				other := plan.Through(b.From, b.To)
				if float64(other.At(a.From))*float64(other.At(a.To)) >= 0 || seen[[2]int32{m, n}] {
					continue
				}
				seen[[2]int32{m, n}] = true
				if len(seen) > maxCrossings {
					return nil, errTangled
				}
				along := func(start, end int64) int64 {
					return start + int64(math.Round(float64(end-start)*from/(from-to)))
				}
				points = append(points, plan.Point{X: along(b.From.X, b.To.X), Y: along(b.From.Y, b.To.Y)})
				p.note(p.LineOf(int(m)), Crossing)
			}
		}
	}
	return points, nil
}

// closeGaps adds a one-sided line from each place where the border of the void stops to the
// nearest one where it starts.
func (p *Plan) closeGaps() error {
	surplus := make([]int, p.vertices) // of borders that arrive over those that leave
	border := func(h int) bool { return p.Halves[h].Line >= 0 && p.Halves[h^1].Line < 0 }
	for h, half := range p.Halves {
		if border(h) {
			surplus[half.to]++
			surplus[half.from]--
		}
	}
	var stops, starts []int
	for h, half := range p.Halves {
		if border(h) && surplus[half.to] > 0 {
			stops = append(stops, h)
			surplus[half.to]--
		}
		if border(h) && surplus[half.from] < 0 {
			starts = append(starts, h)
			surplus[half.from]++
		}
	}
	if len(stops) > maxGaps {
		return fmt.Errorf("the map's outlines are open in %d places; the limit is %d", len(stops), maxGaps)
	}
	p.lines = slices.Clip(p.lines)
	for _, h := range stops {
		at, nearest, least := p.Halves[h].To, 0, int64(math.MaxInt64)
		for i, start := range starts {
			if dx, dy := p.Halves[start].From.X-at.X, p.Halves[start].From.Y-at.Y; dx*dx+dy*dy < least {
				nearest, least = i, dx*dx+dy*dy
			}
		}
		p.note(p.Halves[h].Line, Unclosed)
		p.lines = append(p.lines, Line{at, p.Halves[starts[nearest]].From, [2]int{Void, p.claimed(h)}})
		starts = slices.Delete(starts, nearest, nearest+1)
	}
	return nil
}
