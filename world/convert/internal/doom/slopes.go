package doom

import (
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

const (
	alignSpecial, copySpecial = 181, 118
	// Each thing for a ceiling follows that for a floor.
	vertexFloorThing, lineSlopeThing, tiltThing, copySlopeThing = 1504, 9500, 9502, 9510
	// steepest is the compiler's limit, in metres a metre.
	steepest = 1000
)

// doomAligns gives the specials of Doom's numbers the arguments of the one that aligns planes.
var doomAligns = map[int][2]int{
	340: {1, 0}, 341: {0, 1}, 342: {1, 1}, 343: {2, 0}, 344: {0, 2}, 345: {2, 2}, 346: {2, 1}, 347: {1, 2},
}

// slopeSectors applies each way to slope a plane, of which the later beats the earlier.
func (c *converter) slopeSectors() {
	for n := range c.sectors {
		for plane := range planeNames {
			c.slopeByEquation(&c.sectors[n], plane)
		}
	}
	for n := range c.lines {
		l := &c.lines[n]
		args, aligns := doomAligns[l.Special]
		if c.level.Hexen {
			args, aligns = [2]int(l.Args[:2]), l.Special == alignSpecial
		}
		for plane := 0; aligns && plane < len(args); plane++ {
			c.slopeByLine(l, plane, args[plane]&3-1)
		}
	}
	c.forSlopeThings(lineSlopeThing, c.slopeToThing)
	c.forSlopeThings(tiltThing, c.tilt)
	c.forSlopeThings(copySlopeThing, func(t slopeThing) { c.copySlope(t.place, t.in, t.plane, t.Args[0]) })
	c.slopeByVertexHeights()
	for n := range c.lines {
		if l := &c.lines[n]; c.level.Hexen && l.Special == copySpecial {
			c.copySlopesByLine(l)
		}
	}
}

// A slopeThing is a thing that slopes a plane of the sector that it is in.
type slopeThing struct {
	*wad.Thing
	place place
	in    *sector
	plane int
}

// point returns where the thing is, at its height from its own plane.
func (t slopeThing) point() world.Vec3 {
	h := t.in.planes[t.plane].At(draft.Point{metres(t.X), metres(t.Y)})*metre + t.Height
	return world.Vec3{X: t.X, Y: t.Y, H: h}
}

// forSlopeThings applies the things of a type for floors, and of the next for ceilings.
func (c *converter) forSlopeThings(floorType int, apply func(slopeThing)) {
	for n := range c.level.Things {
		t := &c.level.Things[n]
		plane := t.Type - floorType
		if plane != floor && plane != ceiling {
			continue
		}
		if area := c.areaAt(t); area != areas.Void {
			apply(slopeThing{t, thingPlace(n), &c.sectors[area], plane})
		} else {
			c.repair(thingPlace(n), "slope thing outside the map", "it is ignored")
		}
	}
}

// slopeToThing tilts the sectors on the thing's side of some lines about those, to pass through it.
func (c *converter) slopeToThing(t slopeThing) {
	lines, through := c.linesWith(t.Args[0]), t.point()
	if len(lines) == 0 {
		c.repair(t.place, "slope thing whose id matches no line", "it is ignored")
	}
	for _, l := range lines {
		s := l.sectors[0]
		if l.ends[1].Sub(l.ends[0]).Cross(through.XY().Sub(l.ends[0])) > 0 {
			s = l.sectors[1]
		}
		if s != nil {
			h := s.Heights[t.plane]
			c.slopeThrough(s, t.plane, l.ends[0].At(h), l.ends[1].At(h), through)
		}
	}
}

// tilt lays a plane through the thing. Its argument is the elevation of the plane's normal, so 90 is level.
func (c *converter) tilt(t slopeThing) {
	up, across := math.Sincos(world.Radians(float64(t.Args[0])))
	north, east := math.Sincos(world.Radians(t.Angle))
	a, b, p := world.Tidy(-across*east/up), world.Tidy(-across*north/up), t.point()
	c.slope(t.in, t.plane, a, b, p.H-a*p.X-b*p.Y)
}

// copySlope gives a sector the plane of the first sector that has a tag.
func (c *converter) copySlope(at place, s *sector, plane, tag int) {
	if tagged := c.byTag[tag]; tagged != nil {
		c.copyPlane(s, tagged[0], plane)
	} else {
		c.repair(at, "copied slope whose tag matches no sector", "it is ignored")
	}
}

func (c *converter) copyPlane(to, from *sector, plane int) {
	p := from.planes[plane]
	c.slope(to, plane, p.A, p.B, p.C*metre)
}

// copySlopesByLine reads four tags, for each side's floor and ceiling, and then bits that copy across the line.
func (c *converter) copySlopesByLine(l *line) {
	const frontToBack, backToFront = 1, 2
	for side, s := range l.sectors {
		for plane := range planeNames {
			if tag := l.Args[2*side+plane]; s != nil && tag != 0 {
				c.copySlope(l.place(), s, plane, tag)
			}
		}
	}
	for plane := 0; l.twoSided() && plane < len(planeNames); plane++ {
		switch l.Args[4] >> (2 * plane) & 3 {
		case frontToBack:
			c.copyPlane(l.sectors[1], l.sectors[0], plane)
		case backToFront:
			c.copyPlane(l.sectors[0], l.sectors[1], plane)
		}
	}
}

func (c *converter) slopeByVertexHeights() {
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
			c.slopeByVertices(&c.sectors[n], plane, heights[plane])
		}
	}
}

// slope sets a plane to the height a·x + b·y + at, in map units.
func (c *converter) slope(s *sector, plane int, a, b, at float64) {
	p := draft.Plane{A: a, B: b, C: at / metre}
	if !c.spend(len(s.halves)) {
		return
	}
	usable := math.Abs(a) <= steepest && math.Abs(b) <= steepest && math.Abs(p.C) <= steepest*2*world.MaxCoordinate
	if !usable || c.outOfBounds(s, p) {
		c.repair(s.place(), "slope that is upright or out of bounds", "the "+planeNames[plane]+" stays as it was")
		return
	}
	s.planes[plane] = p
	c.Counts["slopes"]++
}

// outOfBounds reports whether a plane passes the compiler's limit on heights anywhere over a sector.
func (c *converter) outOfBounds(s *sector, p draft.Plane) bool {
	return slices.ContainsFunc(s.halves, func(h int) bool {
		return math.Abs(p.At(inMetres(c.plan.Halves[h].From))) > world.MaxCoordinate
	})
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
		c.repair(s.place(), "plane equation without all of a, b, c and d", "it is ignored")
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
			given = given || has
			if !has {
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
		c.repair(l.place(), "slope on a one-sided line", "it is ignored")
		return
	}
	s, far, most := l.sectors[side], l.ends[0], 0.0
	if !c.spend(len(s.lines)) {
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
