// Package areas finds the areas that some lines enclose, when each line says what lies on its
// two sides and may be wrong about it. Lines may cross, overlap, end on one another and leave
// gaps. The areas that come out never overlap, and their outlines are closed.
package areas

import (
	"fmt"

	"re2dlab/world/internal/plan"
)

// Void is the area that is no area: the outside, and the back of a one-sided line.
const Void = -1

// A Line has Areas[0] on its right, walking from From to To, and Areas[1] on its left.
type Line struct {
	From, To plan.Point
	Areas    [2]int
}

// A Half is one side of a stretch of line that nothing touches between its ends. It faces left.
type Half struct {
	From, To plan.Point
	// Line and Side say which side of which line lies here. Line is -1 where that is the back of a
	// one-sided line, and past the lines given where it was added to close a gap.
	Line, Side int
	Area       int

	from, to, next int32
}

// A Fault is what had to be repaired.
type Fault int

// The faults.
const (
	Short     Fault = iota // the line has no length
	Crossing               // it crosses another
	Duplicate              // it lies on another
	Unclosed               // the outline is open at one of its ends
	Outvoted               // most lines around one of its sides name another area
	Ghost                  // it is one of a ring of lines that all have one area on both sides
)

// A Plan is the areas that were found. Halves 2k and 2k+1 are the two sides of one stretch.
type Plan struct {
	Halves []Half

	lines    []Line
	given    int
	vertices int
	grid     grid
	faults   []uint8 // for each line, a bit for each fault
}

// Bending two lines through their rounded crossing can make them cross a third.
const mostRounds = 8

// Find returns the areas, or an error for lines that are too tangled.
func Find(lines []Line) (*Plan, error) {
	p := &Plan{lines: lines, given: len(lines), faults: make([]uint8, len(lines))}
	var joints []plan.Point
	closed := false
	for range mostRounds {
		if err := p.split(joints); err != nil {
			return nil, err
		}
		crossings, err := p.crossings()
		if err != nil {
			return nil, err
		}
		joints = append(joints, crossings...)
		if len(crossings) > 0 {
			continue
		}
		if before := len(p.lines); !closed {
			if err := p.closeGaps(); err != nil {
				return nil, err
			}
			closed = true
			if len(p.lines) > before {
				continue
			}
		}
		p.link()
		p.vote()
		return p, nil
	}
	at := joints[len(joints)-1]
	x, y := float64(at.X)/plan.Grid, float64(at.Y)/plan.Grid
	return nil, fmt.Errorf("lines cross too closely to be told apart at (%g, %g) metres", x, y)
}

func (p *Plan) note(line int, f Fault) {
	if 0 <= line && line < p.given {
		p.faults[line] |= 1 << f
	}
}

// Has reports whether a line had a fault.
func (p *Plan) Has(line int, f Fault) bool { return p.faults[line]&(1<<f) != 0 }

// LineOf returns a line that a half lies on, even if it is the back of that.
func (p *Plan) LineOf(h int) int {
	if line := p.Halves[h].Line; 0 <= line && line < p.given {
		return line
	}
	if line := p.Halves[h^1].Line; line < p.given {
		return line
	}
	return -1
}

// AreaAt returns the area that a point is in. On a line it prefers either side to the void.
func (p *Plan) AreaAt(at plan.Point) int {
	for _, nudge := range [...][2]float64{{0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}} {
		if h := p.westOf(float64(at.X)+nudge[0], float64(at.Y)+nudge[1]); h >= 0 && p.Halves[h].Area != Void {
			return p.Halves[h].Area
		}
	}
	return Void
}

// Outlines returns, for each of count areas, the rings of halves that have it on their left and
// something else on their right. A ring runs counter-clockwise unless it is a hole.
func (p *Plan) Outlines(count int) [][][]int {
	outlines, taken := make([][][]int, count), make([]bool, len(p.Halves))
	inner := func(h int) bool { return p.Halves[h].Area == p.Halves[h^1].Area }
	for first := range p.Halves {
		area := p.Halves[first].Area
		if area == Void || taken[first] || inner(first) {
			continue
		}
		var ring []int
		for h := first; !taken[h]; {
			ring, taken[h] = append(ring, h), true
			for h = int(p.Halves[h].next); inner(h); {
				h = int(p.Halves[h^1].next)
			}
		}
		outlines[area] = append(outlines[area], ring)
	}
	return outlines
}

// Corners returns the first point of each half of a ring.
func (p *Plan) Corners(ring []int) []plan.Point {
	points := make([]plan.Point, len(ring))
	for i, h := range ring {
		points[i] = p.Halves[h].From
	}
	return points
}
