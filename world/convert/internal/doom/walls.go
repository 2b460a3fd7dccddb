package doom

import (
	"math"

	"re2dlab/world/convert/internal/areas"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A wall is one side of a stretch of line, seen from a sector.
type wall struct {
	*converter
	half *areas.Half
	line *line
	side *wad.Side
	own  *sector
}

// wall returns what a half shows to a sector. It has no line where no side faces that way.
func (c *converter) wall(own *sector, h int) wall {
	w := wall{converter: c, half: &c.plan.Halves[h], own: own}
	if n := w.half.Line; 0 <= n && n < len(c.lines) {
		w.line = &c.lines[n]
		w.side = w.line.sides[w.half.Side]
	}
	return w
}

// A peg is the plane that a picture is tied to. Pictures repeat, so it does not matter whether
// their top or their bottom lies there.
type peg struct {
	*sector
	plane int
}

// face returns one of the side's parts, and whether it has a picture.
func (w *wall) face(part wad.Part, to peg) (draft.Face, bool) {
	m, right, up := w.picture(part, look{})
	if m == nil {
		return draft.Face{}, false
	}
	f := draft.Face{Material: m.name, Offset: m.wrap(right, up+to.written[to.plane])}
	if mover := to.movers[to.plane]; mover != nil {
		f.Rides = mover.id
	}
	return f, true
}

func (w *wall) has(flag int) bool { return w.line != nil && w.line.Flags&flag != 0 }

// solid returns the face of a one-sided line.
func (w *wall) solid() draft.Face {
	to := peg{w.own, ceiling}
	if w.has(wad.LowerUnpegged) {
		to.plane = floor
	}
	f, ok := w.face(wad.Middle, to)
	if ok {
		return f
	}
	f, remedy := draft.Face{Material: "default"}, "it is plain grey"
	if w.own.sky(ceiling) {
		f, remedy = skyFace, "the sky shows there"
	}
	if w.line != nil && !w.line.twoSided() && !w.own.controls && !w.hasSettings(w.line, w.half.Side, wad.Middle) {
		w.repair(w.line.place(), "one-sided line without a middle texture", remedy)
	}
	return f
}

// step returns the face under a neighbour's floor or over its ceiling. Without a picture it
// takes the neighbour's flat, which is what would flood the gap in the game.
func (w *wall) step(other *sector, plane int) draft.Face {
	part, to, shows := wad.Lower, peg{other, plane}, other.Heights[floor] > w.own.shownHeight(floor)
	skies := w.own.sky(ceiling) && other.sky(ceiling)
	switch {
	case plane == ceiling && skies:
		return skyFace
	case plane == ceiling:
		part, shows = wad.Upper, other.Heights[ceiling] < w.own.shownHeight(ceiling)
		if w.has(wad.UpperUnpegged) {
			to = peg{w.own, ceiling}
		}
	case w.has(wad.LowerUnpegged) && skies:
		to = peg{other, ceiling}
	case w.has(wad.LowerUnpegged):
		to = peg{w.own, ceiling}
	}
	f, ok := w.face(part, to)
	if ok {
		return f
	}
	if shows && w.line != nil && w.line.twoSided() && !other.sky(plane) && !other.sloped() && !w.own.sloped() {
		w.repair(w.line.place(), "missing upper or lower texture", "the neighbouring flat fills the gap")
	}
	return w.filler(other, plane)
}

// filler returns a neighbour's flat for a wall.
func (w *wall) filler(other *sector, plane int) draft.Face {
	sliver := *w.own
	sliver.area = w.length() * math.Abs(other.Heights[plane]-w.own.Heights[plane])
	return draft.Face{Material: w.flat(other, plane, &sliver).Material}
}

// edge returns the faces that a sector can ever show along one half of its outline.
func (c *converter) edge(s *sector, h int, ground *sector) (e draft.Edge) {
	w, beyond := c.wall(s, h), c.plan.Halves[h^1].Area
	if w.isHorizon() && c.room(beyond) == nil {
		return c.horizonEdge(s, ground)
	}
	if beyond == areas.Void {
		return draft.Edge{Material: w.solid()}
	}
	other := &c.sectors[beyond]
	if !other.open && w.line != nil && !w.line.twoSided() {
		return draft.Edge{Material: w.solid()}
	}
	lowestFloor, _ := s.reach(floor)
	_, highestCeiling := s.reach(ceiling)
	_, stepTop := other.reach(floor)
	lintel, _ := other.reach(ceiling)
	if !other.open {
		lintel = stepTop
	}
	sloped := s.sloped() || other.sloped()
	if sloped || stepTop > lowestFloor {
		e.Lower = w.step(other, floor)
	}
	if openSky := other.open && s.sky(ceiling) && other.sky(ceiling); !openSky && (sloped || lintel < highestCeiling) {
		e.Upper = w.step(other, ceiling)
	}
	switch none := (draft.Face{}); {
	case other.open:
	case e.Lower == none || e.Upper == none:
		e.Material = e.Lower
		if e.Lower == none {
			e.Material = e.Upper
		}
		e.Lower, e.Upper = none, none
	default:
		e.Split = new(stepTop/metre + 0)
	}
	return e
}

// addThinWalls adds the masked middles, and the one-sided lines that have rooms on both sides.
func (c *converter) addThinWalls() {
	for h := range c.plan.Halves {
		own, other := c.room(c.plan.Halves[h].Area), c.room(c.plan.Halves[h^1].Area)
		if own == nil || other == nil {
			continue
		}
		switch w, back := c.wall(own, h), c.wall(other, h^1); {
		case w.line == nil:
		case w.line.twoSided():
			lo, hi := w.addPane(other)
			w.addFakeSteps(other)
			if w.half.Side == 0 {
				w.addBarriers(other, lo, hi)
			}
		case back.line == nil || back.line.twoSided() || h&1 == 0:
			w.addPartition(&back)
		}
	}
}

func (w *wall) thin(bottom, top float64) draft.Wall {
	return draft.Wall{
		Source: w.line.place().String(), From: inMetres(w.half.To), To: inMetres(w.half.From),
		Bottom: draft.Plane{C: metres(bottom)}, Top: draft.Plane{C: metres(top)},
	}
}

// extent returns the least and the greatest height that a sector's air can have along the wall.
func (w *wall) extent(s *sector) (bottom, top float64) {
	from, to := inMetres(w.half.From), inMetres(w.half.To)
	lowest, _ := s.reach(floor)
	_, highest := s.reach(ceiling)
	return min(s.planes[floor].At(from), s.planes[floor].At(to))*metre + lowest - s.Heights[floor],
		max(s.planes[ceiling].At(from), s.planes[ceiling].At(to))*metre + highest - s.Heights[ceiling]
}

// Thinner than this, a wall is not worth having. The compiler refuses one of no height.
const leastHeight = 1.0 / 16

func (w *wall) addPartition(back *wall) {
	bottom, top := w.extent(w.own)
	backBottom, backTop := w.extent(back.own)
	bottom, top = min(bottom, backBottom), max(top, backTop)
	if top-bottom < leastHeight {
		return
	}
	// A thin wall's picture stands on its bottom, and a room's on height 0.
	stand := func(f draft.Face) draft.Face {
		f.Offset[1] -= metres(bottom)
		return f
	}
	t := w.thin(bottom, top)
	t.Material = stand(w.solid())
	if back.line != nil {
		t.BackMaterial = stand(back.solid())
	}
	w.Map.Walls = append(w.Map.Walls, t)
}

// addPane adds the side's masked middle: one picture high, and within the opening to the other sector.
// It returns the heights between which that lies, which are equal if there is none.
func (w *wall) addPane(other *sector) (lo, hi float64) {
	if w.line.opacity == 0 {
		return 0, 0
	}
	m, right, up := w.picture(wad.Middle, seeThrough(w.line.opacity, w.line.additive))
	if m == nil {
		return 0, 0
	}
	// The sides' own sectors give the heights, even where they are self-referencing.
	front, back := w.line.sectors[0], w.line.sectors[1]
	top := min(front.Heights[ceiling], back.Heights[ceiling]) + up
	if w.has(wad.LowerUnpegged) {
		top = max(front.Heights[floor], back.Heights[floor]) + up + m.size.Y
	}
	lo, hi = top-m.size.Y, top
	if w.has(wad.WrapMiddle) || w.side.More.Flag("wrapmidtex") {
		lo, hi = math.Inf(-1), math.Inf(1)
	}
	clipped := w.has(wad.ClipMiddle) || w.side.More.Flag("clipmidtex") || math.IsInf(hi, 1)
	for _, s := range [2]*sector{w.own, other} {
		bottom, roof := w.extent(s)
		// A pane stays put, so it keeps out of the way of the other side's door or lift as they start.
		if s.movers != [2]*mover{} && s == other {
			bottom, roof = s.Heights[floor], s.Heights[ceiling]
		}
		lo = max(lo, bottom)
		if clipped || !w.own.sky(ceiling) || !other.sky(ceiling) {
			hi = min(hi, roof)
		}
	}
	if metres(hi)-metres(lo) < leastHeight/metre {
		w.Counts["skipped masked middle that lies outside its opening"]++
		return 0, 0
	}
	t := w.thin(lo, hi)
	t.Material, t.OneSided = draft.Face{Material: m.name, Offset: m.wrap(right, top-lo)}, true
	t.Passable = !w.has(wad.Blocking | wad.SolidMiddle)
	w.Map.Walls = append(w.Map.Walls, t)
	if w.has(wad.SolidMiddle) && !w.has(wad.Blocking) {
		w.skip(playOnly, w.line.place(), "footing on a solid middle")
	}
	return lo, hi
}
