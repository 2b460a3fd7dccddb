package compiler

import (
	"fmt"
	"math"
	"strconv"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A thickness gathers how far a shape's upper plane lies above its lower one.
type thickness struct {
	seen         bool
	least, most  float64
	at           world.Vec2 // where it is least
	lower, upper float64    // the two heights there
	farthest     float64    // the height farthest from 0
}

// A wedge may end in an edge, and welding may move that edge a little past where its planes meet.
const wedgeSlack = 0.01

func (c *compiler) measure(t *thickness, lower, upper world.Plane, points []world.Vec2) {
	for _, p := range points {
		lo, hi := lower.At(p), upper.At(p)
		if !t.seen || hi-lo < t.least {
			t.least, t.at, t.lower, t.upper = hi-lo, p, lo, hi
		}
		if !t.seen || hi-lo > t.most {
			t.most = hi - lo
		}
		t.seen, t.farthest = true, max(t.farthest, math.Abs(lo), math.Abs(hi))
		c.highest = max(c.highest, hi)
	}
}

// checkThickness reports a shape that is upside down, flat or out of bounds, and returns whether it is sound.
func (c *compiler) checkThickness(t *thickness, of jsonc.Place, lower, upper string) bool {
	switch {
	case !t.seen:
		return true
	case t.farthest > world.MaxCoordinate:
		const format = "%s reaches a height of %s; the limit is %d either way"
		c.problems.Errorf(of.At(), format, of.Subject(), length(t.farthest), world.MaxCoordinate)
	case t.most <= world.HeightTolerance || t.least < -wedgeSlack && !c.src.Lenient:
		where := ""
		if t.least != t.most {
			where = " at " + place(t.at)
		}
		const format = "%s has %s %s <= %s %s%s"
		c.problems.Errorf(of.At(upper), format, of.Subject(), upper, length(t.upper), lower, length(t.lower), where)
	default:
		return true
	}
	return false
}

// checkLevels is checkThickness for a shape that has no outline to measure over.
func (c *compiler) checkLevels(below, above *planeSpec, of jsonc.Place, lower, upper string) {
	if below != nil && above != nil && below.H != nil && above.H != nil && !below.Broken() && !above.Broken() {
		var t thickness
		c.measure(&t, level(*below.H), level(*above.H), []world.Vec2{{}})
		c.checkThickness(&t, of, lower, upper)
	}
}

// length writes metres to the millimetre.
func length(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', -1, 64) }

func place(p world.Vec2) string { return fmt.Sprintf("(%s, %s)", length(p.X), length(p.Y)) }
