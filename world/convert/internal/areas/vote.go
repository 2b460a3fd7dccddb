package areas

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/world/internal/plan"
)

// link gives each half the one that follows it round the face on its left.
func (p *Plan) link() {
	around := make([]int32, len(p.Halves))
	for h := range around {
		around[h] = int32(h)
	}
	// By the vertex that they leave, and counter-clockwise from east.
	slices.SortFunc(around, func(m, n int32) int {
		a, b := &p.Halves[m], &p.Halves[n]
		if a.from != b.from {
			return int(a.from - b.from)
		}
		return cmp.Or(a.southern()-b.southern(), cmp.Compare(0, plan.Through(a.From, a.To).At(b.To)))
	})
	for len(around) > 0 {
		count := 1
		for count < len(around) && p.Halves[around[count]].from == p.Halves[around[0]].from {
			count++
		}
		for i, h := range around[:count] {
			p.Halves[h^1].next = around[(i+count-1)%count]
		}
		around = around[count:]
	}
}

// southern is 0 for a direction from east round to just short of west, and else 1.
func (h *Half) southern() int {
	if h.To.Y > h.From.Y || h.To.Y == h.From.Y && h.To.X > h.From.X {
		return 0
	}
	return 1
}

// faces returns the halves round each face, those round its holes included. Face 0 is the outside.
func (p *Plan) faces() [][]int {
	type hole struct {
		ring []int
		west plan.Point
	}
	var holes []hole
	faces, faceOf := [][]int{nil}, slices.Repeat([]int{-1}, len(p.Halves))
	for first := range p.Halves {
		var ring []int
		for h := first; faceOf[h] < 0; h = int(p.Halves[h].next) {
			ring, faceOf[h] = append(ring, h), len(faces)
		}
		if corners := p.Corners(ring); plan.Turn(corners) > 0 {
			faces = append(faces, ring)
		} else if ring != nil {
			westmost := slices.MinFunc(corners, func(a, b plan.Point) int { return cmp.Compare(a.X, b.X) })
			holes = append(holes, hole{ring, westmost})
		}
	}
	// From the west, so that a hole which another's ray meets already has its face.
	slices.SortStableFunc(holes, func(a, b hole) int { return cmp.Compare(a.west.X, b.west.X) })
	for _, one := range holes {
		face := 0
		if h := p.westOf(float64(one.west.X)-0.5, float64(one.west.Y)+0.5); h >= 0 {
			face = min(faceOf[h], len(faces)-1)
		}
		faces[face] = append(faces[face], one.ring...)
		for _, h := range one.ring {
			faceOf[h] = face
		}
	}
	return faces
}

// vote gives each face the area that the greatest length of its border names. A line with one
// area on both sides has no say, and a face with only such lines takes the area around it.
func (p *Plan) vote() {
	const undecided = Void - 1
	var queue []int
	faces, faceOf := p.faces(), make([]int, len(p.Halves))
	set := func(face, area int) {
		for _, h := range faces[face] {
			p.Halves[h].Area, faceOf[h] = area, face
		}
		if area != undecided {
			queue = append(queue, face)
		}
	}
	set(0, Void)
	for face := 1; face < len(faces); face++ {
		votes, winner := map[int]float64{}, undecided
		for _, h := range faces[face] {
			if half := &p.Halves[h]; !p.mute(h) {
				area := p.claimed(h)
				votes[area] += math.Hypot(float64(half.To.X-half.From.X), float64(half.To.Y-half.From.Y))
				if votes[area] > votes[winner] {
					winner = area
				}
			}
		}
		set(face, winner)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, h := range faces[queue[0]] {
			if p.Halves[h^1].Area != undecided {
				continue
			}
			area := p.Halves[h].Area
			if set(faceOf[h^1], area); area != p.claimed(h^1) {
				p.note(p.LineOf(h), Ghost)
			}
		}
	}
	for h := range p.Halves {
		if p.Halves[h].Area != p.claimed(h) && !p.mute(h) {
			p.note(p.LineOf(h), Outvoted)
		}
	}
}

func (p *Plan) mute(h int) bool {
	line := p.Halves[h].Line
	return line >= 0 && p.lines[line].Areas[0] == p.lines[line].Areas[1]
}
