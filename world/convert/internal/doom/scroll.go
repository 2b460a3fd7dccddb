package doom

import (
	"math"

	"re2dlab/world"
	"re2dlab/world/convert/internal/wad"
)

// A drift is how much the offsets of a side's three parts grow in a tic. Growing ones move a picture left and up.
type drift [3]world.Vec2

// The bits of an argument that chooses parts.
var partBits = [...]int{wad.Upper: 1, wad.Middle: 2, wad.Lower: 4}

const allParts = 7

// addDrift scrolls some parts of a line's front. No part, or too many, means all.
func (l *line) addDrift(parts int, x, y float64) {
	if parts <= 0 || parts > allParts {
		parts = allParts
	}
	if l.frontDrift == nil {
		l.frontDrift = &drift{}
	}
	for part, bit := range partBits {
		if parts&bit != 0 {
			l.frontDrift[part] = l.frontDrift[part].Add(world.Vec2{X: x, Y: y})
		}
	}
}

// drift returns what specials and keys together do to a part.
func (l *line) drift(side int, part wad.Part) (sum world.Vec2) {
	if side == 0 && l.frontDrift != nil {
		sum = l.frontDrift[part]
	}
	if more := l.sides[side].More; more != nil {
		sum.X += more.Number("xscroll", 0) + more.Number("xscroll"+partNames[part], 0)
		sum.Y += more.Number("yscroll", 0) + more.Number("yscroll"+partNames[part], 0)
	}
	return sum
}

// vectorSpeed returns the speed that a line's own direction and length stand for, in units a tic.
func (l *line) vectorSpeed() world.Vec2 { return l.ends[1].Sub(l.ends[0]).Scale(1.0 / 32) }

// readDoomScroller applies a special of Doom's numbers.
func (c *converter) readDoomScroller(l *line) {
	switch l.Special {
	case 48:
		l.addDrift(allParts, 1, 0)
	case 85:
		l.addDrift(allParts, -1, 0)
	case 255:
		l.scrollByOffsets(allParts)
	case 254:
		c.scrollWalls(l, l.Tag)
	case 250:
		c.scrollPlanes(l, l.Tag, ceiling, l.vectorSpeed())
	case 251:
		c.scrollPlanes(l, l.Tag, floor, l.vectorSpeed())
	case 253:
		c.scrollPlanes(l, l.Tag, floor, l.vectorSpeed())
		c.skip(playOnly, l.place(), carrying)
	}
}

const carrying = "carrying by a floor"

// readHexenScroller applies a special of Hexen's numbers.
func (c *converter) readHexenScroller(l *line) {
	const byControlSector, byVector, carriesOnly = 1 | 2, 4, 1
	speed := func(arg int) float64 { return float64(l.Args[arg]) / 64 }
	switch n := l.Special; {
	case n == 100:
		l.addDrift(l.Args[1], speed(0), 0)
	case n == 101:
		l.addDrift(l.Args[1], -speed(0), 0)
	case n == 102:
		l.addDrift(l.Args[1], 0, speed(0))
	case n == 103:
		l.addDrift(l.Args[1], 0, -speed(0))
	case n == 225:
		l.scrollByOffsets(l.Args[0])
	case n == 221 && l.Args[0] == 0:
		l.addDrift(allParts, speed(1)-speed(2), speed(4)-speed(3))
	case n == 221, l.Args[1]&byControlSector != 0:
		c.skipSpecial(l) // it is still until something happens in play
	case n == 222:
		c.scrollWalls(l, l.Args[0])
	default:
		v := world.Vec2{X: float64(l.Args[3]-128) / 32, Y: float64(l.Args[4]-128) / 32}
		if l.Args[1]&byVector != 0 {
			v = l.vectorSpeed()
		}
		if n == 224 {
			c.scrollPlanes(l, l.Args[0], ceiling, v)
			return
		}
		if l.Args[2] != carriesOnly {
			c.scrollPlanes(l, l.Args[0], floor, v)
		}
		if l.Args[2] != 0 {
			c.skip(playOnly, l.place(), carrying)
		}
	}
}

func (l *line) scrollByOffsets(parts int) {
	if front := l.sides[0]; front != nil {
		l.addDrift(parts, -front.X, front.Y)
	}
}

// scrollWalls moves the pictures of the other lines that have an id, as a floor before them would move by
// a line's vector: what leads away from the wall runs down it.
func (c *converter) scrollWalls(by *line, id int) {
	v := by.vectorSpeed()
	for _, l := range c.linesWith(id) {
		along := l.ends[1].Sub(l.ends[0])
		if length := along.Len(); l != by && length > 0 {
			l.addDrift(allParts, -v.Dot(along)/length, v.Dot(along.Left())/length)
		}
	}
}

func (c *converter) scrollPlanes(by *line, tag, plane int, v world.Vec2) {
	for _, s := range c.tagged(by, tag) {
		s.flows[plane] = s.flows[plane].Add(v)
	}
}

// The sector types of Hexen's numbers that scroll the floor: three speeds for each of these headings.
const firstFlowType = 201

var flowHeadings = [...]world.Vec2{
	{Y: 1}, {X: 1}, {Y: -1}, {X: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1},
}

// flowOfType returns how a type of sector moves its floor's picture, and whether it does.
func flowOfType(kind int) (world.Vec2, bool) {
	n := kind - firstFlowType
	if n < 0 || n >= 3*len(flowHeadings) {
		return world.Vec2{}, false
	}
	return flowHeadings[n/3].Scale(math.Ldexp(0.5, n%3)), true
}

// readFlowKeys applies a sector's own keys for scrolling, in their present spelling and their older one.
func (c *converter) readFlowKeys(s *sector) {
	const movesPicture = 1
	for plane, name := range planeNames {
		v := world.Vec2{X: s.More.Number("xscroll"+name, 0), Y: s.More.Number("yscroll"+name, 0)}
		mode := s.More.Int("scroll"+name+"mode", 0)
		if old := "scroll_" + [2]string{"floor", "ceil"}[plane]; v == (world.Vec2{}) {
			v = world.Vec2{X: s.More.Number(old+"_x", 0), Y: s.More.Number(old+"_y", 0)}
			mode = map[string]int{"visual": 1, "physical": 2, "both": 3}[s.More.Text(old+"_type")]
		}
		if mode&movesPicture != 0 {
			s.flows[plane] = s.flows[plane].Add(v)
		}
		if mode&^movesPicture != 0 && v != (world.Vec2{}) {
			c.skip(playOnly, s.place(), carrying)
		}
	}
}
