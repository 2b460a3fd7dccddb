package compiler

import (
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/internal/plan"
)

// The checks in this file refuse a map past a limit before the memory for it is taken.

// maxSpansInCell bounds stacked rooms, and solids that move or slope through one another.
const maxSpansInCell = 4096

// maxBreaks bounds how often edges are broken by corners that lie on them. Thousands of outlines
// along one line, each with its own corners, break one another quadratically.
const maxBreaks = 8_000_000

var errTooManyBreaks = fmt.Errorf("corners lie on other outlines' edges more than the limit of %d times", maxBreaks)

// reportCrowd names the shape that is found to be too much for a cell. Only the first cell is
// reported, since its neighbours mostly say the same of another shape.
func (c *compiler) reportCrowd(s *shape, at world.Vec2) {
	if c.crowded {
		return
	}
	c.crowded = true
	others := "the solids that it passes"
	if s.room != nil {
		others = "the rooms over and under it"
	}
	c.problems.Errorf(s.At(), "%s and %s make more than the limit of %d spans at %s",
		s.Subject(), others, maxSpansInCell, place(at))
}

// checkStack reports a face whose rooms are sure to make too many spans. Openings join rooms and
// solids fill them, so a face with either is left for buildSpans to count.
func (c *compiler) checkStack(face int32, around []winding) {
	if len(around) <= maxSpansInCell {
		return
	}
	f := cell{face: face}
	c.trace(&f)
	replaced := map[*room]bool{}
	for _, w := range around {
		r := c.shapes[w.shape].room
		if r == nil {
			return
		}
		for _, outer := range r.ancestors {
			replaced[outer] = true
		}
	}
	count := 0
	for _, w := range around {
		r := c.shapes[w.shape].room
		if w.turns < 0 || replaced[r] || !r.hasOwnAirAt(f.middle) {
			continue
		}
		count++
		if count > maxSpansInCell {
			c.reportCrowd(r.shape, f.middle)
			return
		}
	}
}

// hasOwnAirAt reports whether a room gives both its floor and its ceiling, with air between them.
func (r *room) hasOwnAirAt(p world.Vec2) bool {
	if r.floor == nil || r.ceiling == nil {
		return false
	}
	return r.ceiling.at(p).At(p)-r.floor.at(p).At(p) > world.HeightTolerance
}

// A stripCounter counts the faces that cutStrips would make.
type stripCounter struct {
	splitter plan.Splitter
	points   []world.Vec2
	faces    int
}

// countWithStrips returns the number of faces once all steps and ramps are cut. It stops counting
// past plan.MaxFaces.
func (c *compiler) countWithStrips(windings [][]winding) int {
	counter := stripCounter{faces: c.plan.FaceCount()}
	var reliefs []*relief
	for face, around := range windings {
		reliefs = reliefs[:0]
		for _, w := range around {
			if w.turns > 0 {
				reliefs = c.shapes[w.shape].appendReliefs(reliefs)
			}
		}
		reliefs = slices.DeleteFunc(reliefs, (*relief).isOnePlane)
		if len(reliefs) > 0 {
			counter.cut(0, c.plan.Outline(int32(face)), reliefs)
		}
	}
	return counter.faces
}

func (s *stripCounter) cut(depth int, face plan.Outline, reliefs []*relief) {
	if s.faces > plan.MaxFaces {
		return
	}
	s.points = s.points[:0]
	for i := range face {
		x, y := face.Metres(i)
		s.points = append(s.points, world.Vec2{X: x, Y: y})
	}
	for i, r := range reliefs {
		first, last := r.borders(s.points)
		if first > last {
			continue
		}
		front, back, ok := s.splitter.Split(depth, face, r.border((first+last)/2))
		if ok {
			s.faces++
			s.cut(depth+1, front, reliefs[i:])
			s.cut(depth+1, back, reliefs[i:])
			return
		}
	}
}
