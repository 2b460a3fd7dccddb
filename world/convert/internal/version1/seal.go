package version1

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/internal/plan"
)

// A stretch is a piece of an edge with no corner or end of a portal between its own two ends.
type stretch [2]plan.Point

func (s stretch) reversed() stretch { return stretch{s[1], s[0]} }

func (s stretch) ends() (from, to draft.Point) {
	at := func(p plan.Point) draft.Point { return draft.Point{float64(p.X) / plan.Grid, float64(p.Y) / plan.Grid} }
	return at(s[0]), at(s[1])
}

// A gap is a range of heights, in metres.
type gap struct{ bottom, top float64 }

// A way is a stretch as it lies between two cells, the first on its left.
type way struct {
	stretch
	cells [2]*cell
}

// sealCells walls off the heights at which two cells touch and no portal is open.
func (c *converter) sealCells() {
	var welder plan.Welder
	weld := func(p point) plan.Point { return welder.Add(plan.Snap(metres(p)[0], metres(p)[1])) }
	var cells []*cell
	seen := map[*cell]bool{}
	for _, one := range c.cells {
		if !seen[one] {
			cells, seen[one] = append(cells, one), true
			for i, p := range one.corners {
				one.corners[i] = welder.Add(p)
			}
		}
	}
	portals := make([]stretch, len(c.src.Portals))
	for n, p := range c.src.Portals {
		portals[n] = stretch{weld(p.From), weld(p.To)}
	}
	cut := func(whole stretch) (pieces []stretch) {
		if whole[0] != whole[1] {
			path := welder.Path(whole[0], whole[1])
			for i := range path[1:] {
				pieces = append(pieces, stretch{path[i], path[i+1]})
			}
		}
		return pieces
	}
	var ways []way
	left := map[stretch][]*cell{}
	for _, one := range cells {
		for i, p := range one.corners {
			for _, s := range cut(stretch{p, one.corners[(i+1)%len(one.corners)]}) {
				for _, other := range left[s.reversed()] {
					ways = append(ways, way{s, [2]*cell{one, other}})
				}
				left[s] = append(left[s], one)
			}
		}
	}
	open := c.openings(func(portal int) []stretch { return cut(portals[portal]) }, left)
	for _, w := range ways {
		c.seal(w, open[w])
	}
}

// openings returns the heights that portals open on each way, in both its directions.
func (c *converter) openings(pieces func(portal int) []stretch, left map[stretch][]*cell) map[way][]gap {
	byID := map[string]*cell{}
	for n, one := range c.cells {
		byID[strconv.Itoa(n)] = one // a world's portals give indices
	}
	for n, one := range c.cells {
		if id := c.src.Cells[n].ID; id != nil {
			byID[strconv.Quote(text(id))] = one
			if c.src.Cells[n].W == 0 { // a map's ids may be numbers too
				byID[text(id)] = one
			}
		}
	}
	open := map[way][]gap{}
	for n, p := range c.src.Portals {
		var pair [2]*cell
		for i, id := range [2]any{p.CellA, p.CellB} {
			pair[i] = byID[strconv.Quote(text(id))]
			if text(id) == id {
				pair[i] = byID[text(id)]
			}
			if pair[i] == nil && !c.ids[text(id)] {
				c.problems.Errorf(p.At("cell"+"AB"[i:i+1]), "%s names missing cell %.40s", p.Subject(), id)
			}
		}
		joins := pair[0] == nil || pair[1] == nil // stairs and slopes need no portal
		for _, s := range pieces(n) {
			for _, w := range [2]way{{s, pair}, {s.reversed(), pair}} {
				if !slices.Contains(left[w.stretch], pair[0]) || !slices.Contains(left[w.reversed()], pair[1]) {
					continue
				}
				joins = true
				for _, o := range p.Openings {
					if back := (way{w.reversed(), [2]*cell{pair[1], pair[0]}}); !p.Closed {
						opening := gap{o.Bottom / metre, o.Top / metre}
						open[w], open[back] = append(open[w], opening), append(open[back], opening)
					}
				}
			}
		}
		if !joins {
			c.Repair(source(p.Place), "portal that is not on an edge of both its cells", "it opens nothing")
		}
	}
	return open
}

// seal adds a wall for each range of heights that two cells share along a way, and that is not open.
func (c *converter) seal(w way, open []gap) {
	slices.SortFunc(open, func(a, b gap) int { return cmp.Compare(a.bottom, b.bottom) })
	from, to := w.ends()
	if math.Hypot(to[0]-from[0], to[1]-from[1]) < leastLength {
		return
	}
	air := func(room int) gap {
		r := &c.Map.Rooms[room]
		return gap{min(r.Floor.At(from), r.Floor.At(to)), max(r.Ceiling.At(from), r.Ceiling.At(to))}
	}
	add := func(bottom, top float64) {
		if top-bottom >= leastHeight {
			const format = "%s, where no portal joins it to %s"
			c.Map.Walls = append(c.Map.Walls, draft.Wall{
				Source: fmt.Sprintf(format, source(w.cells[0].Place), w.cells[1].Subject()),
				From:   from, To: to, Bottom: draft.Plane{C: bottom}, Top: draft.Plane{C: top},
			})
		}
	}
	for _, a := range w.cells[0].rooms {
		for _, b := range w.cells[1].rooms {
			shared := gap{max(air(a).bottom, air(b).bottom), min(air(a).top, air(b).top)}
			for _, o := range open {
				if o.top > o.bottom {
					add(shared.bottom, min(shared.top, o.bottom))
					shared.bottom = max(shared.bottom, o.top)
				}
			}
			add(shared.bottom, shared.top)
		}
	}
}
