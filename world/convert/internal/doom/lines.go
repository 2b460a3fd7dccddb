package doom

import (
	"fmt"
	"math"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/internal/plan"
)

// A line is a linedef with its references checked. A side that is missing or broken is nil.
type line struct {
	*wad.Line
	number   int
	ends     [2]world.Vec2
	sides    [2]*wad.Side
	sectors  [2]*sector
	opacity  float64 // of its masked middle
	additive bool
	// frontDrift is what specials do to the pictures of its front, or nil.
	frontDrift *drift
}

func (l *line) place() place {
	height := 0.0
	for _, s := range l.sectors {
		if s != nil {
			height = max(height, s.Heights[ceiling]-s.Heights[floor])
		}
	}
	return place{"linedef", l.number, height * l.ends[1].Sub(l.ends[0]).Len()}
}

func (l *line) twoSided() bool { return l.sides[0] != nil && l.sides[1] != nil }

// distance returns how far along a side a point lies, from the side's left end.
func (l *line) distance(side int, at plan.Point) float64 {
	along := l.ends[1-side].Sub(l.ends[side])
	return inUnits(at).Sub(l.ends[side]).Dot(along) / along.Len()
}

func onGrid(v world.Vec2) plan.Point { return plan.Snap(metres(v.X), metres(v.Y)) }

func inUnits(p plan.Point) world.Vec2 {
	return world.Vec2{X: float64(p.X) * metre / plan.Grid, Y: float64(p.Y) * metre / plan.Grid}
}

func inMetres(p plan.Point) draft.Point {
	return draft.Point{float64(p.X) / plan.Grid, float64(p.Y) / plan.Grid}
}

// opacityOf returns that of a line's middle, by its keys.
func opacityOf(f wad.Fields) float64 {
	opacity := 1.0
	if f.Flag("transparent") {
		opacity = 0.25
	} else if f.Flag("translucent") {
		opacity = 0.75
	}
	if alpha := f.Number("alpha", 1); alpha != 1 {
		opacity = clamp(alpha, 0, 1)
	}
	return opacity
}

// linesWith returns the lines that have an id.
func (c *converter) linesWith(id int) []*line {
	if !c.spend(len(c.linesByID[id])) {
		return nil
	}
	return c.linesByID[id]
}

func (c *converter) readLine(n int) (line, error) {
	l := line{Line: &c.level.Lines[n], number: n}
	l.opacity = opacityOf(l.More)
	l.additive = strings.EqualFold(l.More.Text("renderstyle"), "add")
	for i, v := range l.Vertices {
		if v < 0 || v >= len(c.level.Vertices) {
			c.repair(l.place(), "line with a missing vertex", fmt.Sprintf("it names vertex %d, and is left out", v))
			return l, nil
		}
		x, y := c.level.Vertices[v].X, c.level.Vertices[v].Y
		l.ends[i] = world.Vec2{X: x, Y: y}
		if max(math.Abs(x), math.Abs(y)) > farthest {
			return l, fmt.Errorf("vertex %d lies at (%g, %g); the limit is %d either way", v, x, y, farthest)
		}
	}
	for i, side := range l.Sides {
		if side == wad.None {
			continue
		}
		if side < 0 || side >= len(c.level.Sides) {
			c.repair(l.place(), "line with a missing sidedef", fmt.Sprintf("sidedef %d is left out", side))
		} else if s := c.level.Sides[side].Sector; s < 0 || s >= len(c.sectors) {
			c.repair(l.place(), "side with a missing sector",
				fmt.Sprintf("sidedef %d names sector %d, and is left out", side, s))
		} else {
			l.sides[i], l.sectors[i] = &c.level.Sides[side], &c.sectors[s]
		}
	}
	if l.Sides[0] == wad.None {
		c.repair(l.place(), "line without a front side", "only its back counts")
	} else if l.Flags&wad.TwoSided != 0 && l.Sides[1] == wad.None {
		c.repair(l.place(), "two-sided line without a back side", "it is a wall")
	}
	return l, nil
}

// findAreas reads the lines, and gives each sector the outline of the areas that they say are its own.
func (c *converter) findAreas() (err error) {
	c.lines = make([]line, len(c.level.Lines))
	c.linesByID = map[int][]*line{}
	drawn := make([]areas.Line, len(c.lines))
	for n := range c.lines {
		l := &c.lines[n]
		if *l, err = c.readLine(n); err != nil {
			return err
		}
		for _, id := range l.IDs {
			if id != 0 {
				c.linesByID[id] = append(c.linesByID[id], l)
			}
		}
		drawn[n] = areas.Line{From: onGrid(l.ends[0]), To: onGrid(l.ends[1]), Areas: [2]int{areas.Void, areas.Void}}
		for i, s := range l.sectors {
			if s == nil {
				continue
			}
			drawn[n].Areas[i] = s.number
			if i == 0 || s != l.sectors[0] {
				s.lines = append(s.lines, l)
			}
		}
	}
	if c.plan, err = areas.Find(drawn); err != nil {
		return err
	}
	for n := range c.lines {
		for fault, words := range faultWords {
			if c.plan.Has(n, areas.Fault(fault)) {
				c.repair(c.lines[n].place(), words[0], words[1])
			}
		}
	}
	for n, rings := range c.plan.Outlines(len(c.sectors)) {
		c.sectors[n].setOutline(c.plan, rings)
	}
	return nil
}

var faultWords = [...][2]string{
	areas.Short:     {"zero-length line", "it is left out"},
	areas.Crossing:  {"line that crosses another", "both are split there"},
	areas.Duplicate: {"line that lies on another", "the earlier one counts"},
	areas.Unclosed:  {"unclosed sector", "a wall closes the gap at this line's end"},
	areas.Outvoted:  {"side that names the wrong sector", "the sector that most lines around it name is taken"},
	areas.Ghost:     {"self-referencing sector", "it is drawn as the sector around it"},
}
