package doom

import (
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
)

const (
	alignSpecial = 181
	// The thing for a vertex's ceiling follows that for its floor.
	vertexFloorThing = 1504
	// steepest is the compiler's limit, in metres a metre.
	steepest = 1000
)

// slopeSectors applies plane equations, then vertex heights, and then the lines that align planes.
func (c *converter) slopeSectors() {
	heights := [2]map[world.Vec2]float64{{}, {}}
	for _, v := range c.level.Vertices {
		for plane, key := range [2]string{"zfloor", "zceiling"} {
			if v.More.Has(key) {
				heights[plane][world.Vec2{X: v.X, Y: v.Y}] = v.More.Number(key, 0)
			}
		}
	}
	for _, t := range c.level.Things {
		if plane := t.Type - vertexFloorThing; plane == floor || plane == ceiling {
			heights[plane][world.Vec2{X: t.X, Y: t.Y}] = t.Height
		}
	}
	for n := range c.sectors {
		for plane := range planeNames {
			c.slopeByEquation(&c.sectors[n], plane)
			c.slopeByVertices(&c.sectors[n], plane, heights[plane])
		}
	}
	for n := range c.lines {
		if l := &c.lines[n]; c.level.Hexen && l.Special == alignSpecial {
			for plane := range planeNames {
				c.slopeByLine(l, plane, l.Args[plane]&3-1)
			}
		}
	}
}

// slope sets a plane to the height a·x + b·y + at, in map units.
func (c *converter) slope(s *sector, plane int, a, b, at float64) {
	p := draft.Plane{A: a, B: b, C: at / metre}
	if c.work += len(s.halves); c.work > maxWork {
		return
	}
	if !(math.Abs(a) <= steepest && math.Abs(b) <= steepest && math.Abs(p.C) <= steepest*2*world.MaxCoordinate) || c.outOfBounds(s, p) {
		c.Repair(s.place(), "slope that is upright or out of bounds", "the "+planeNames[plane]+" stays as it was")
		return
	}
	s.planes[plane] = p
	c.Counts["slopes"]++
}

// outOfBounds reports whether a plane passes the compiler's limit on heights anywhere over a sector.
func (c *converter) outOfBounds(s *sector, p draft.Plane) bool {
	return slices.ContainsFunc(s.halves, func(h int) bool { return math.Abs(p.At(inMetres(c.plan.Halves[h].From))) > world.MaxCoordinate })
}

func (c *converter) slopeByEquation(s *sector, plane int) {
	if s.More == nil {
		return
	}
	var k [4]float64
	given := 0
	for i, letter := range [4]string{"a", "b", "c", "d"} {
		if key := planeNames[plane] + "plane_" + letter; s.More.Has(key) {
			k[i], given = s.More.Number(key, 0), given+1
		}
	}
	if given == len(k) {
		c.slope(s, plane, -k[0]/k[2], -k[1]/k[2], -k[3]/k[2])
	} else if given > 0 {
		c.Repair(s.place(), "plane equation without all of a, b, c and d", "it is ignored")
	}
}

func (c *converter) slopeByVertices(s *sector, plane int, heights map[world.Vec2]float64) {
	if len(s.lines) != 3 {
		return
	}
	var corners []world.Vec3
	given := false
	for _, l := range s.lines {
		for _, v := range l.ends {
			h, has := heights[v]
			if given = given || has; !has {
				h = s.Heights[plane]
			}
			if !slices.Contains(corners, v.At(h)) {
				corners = append(corners, v.At(h))
			}
		}
	}
	if given && len(corners) == 3 {
		c.slopeThrough(s, plane, corners[0], corners[1], corners[2])
	}
}

// slopeByLine tilts the plane on one side of a line to meet the other side's there.
func (c *converter) slopeByLine(l *line, plane, side int) {
	if side != 0 && side != 1 {
		return
	}
	if !l.twoSided() {
		c.Repair(l.place(), "slope on a one-sided line", "it is ignored")
		return
	}
	s, far, most := l.sectors[side], l.ends[0], 0.0
	if c.work += len(s.lines); c.work > maxWork {
		return
	}
	for _, other := range s.lines {
		for _, v := range other.ends {
			if away := math.Abs(l.ends[1].Sub(l.ends[0]).Cross(v.Sub(l.ends[0]))); away > most {
				far, most = v, away
			}
		}
	}
	h := l.sectors[1-side].Heights[plane]
	c.slopeThrough(s, plane, l.ends[0].At(h), l.ends[1].At(h), far.At(s.Heights[plane]))
}

func (c *converter) slopeThrough(s *sector, plane int, p, q, r world.Vec3) {
	n := q.Sub(p).Cross(r.Sub(p))
	c.slope(s, plane, -n.X/n.H, -n.Y/n.H, n.Dot(p)/n.H)
}
