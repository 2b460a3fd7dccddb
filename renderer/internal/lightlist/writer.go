package lightlist

import (
	"slices"

	"re2dlab/renderer/internal/shadow"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// A writer appends the lists of one receiver after another.
//
// A receiver has a texel for each tile, with the first and the end texel of two lists, counted from the
// first tile's. The plain list is steps. The other is for the lights that have cut-outs in that tile, and has
// an entry for one before each step.
type writer struct {
	texels  []vec.Vec4
	full    bool  // some lists did not fit
	written []int // the receivers
	masks   []int // the looks whose masks they read, many of them again and again
	options *Options
	sources []source // of the receiver in hand

	origin  world.Vec3
	columns int
	need    Need
	flags   int     // for its cut-outs
	tiles   []sizes // the lengths of their lists, and then where each goes on
	steps   []step
	cutouts []cutoutEntry // of the pattern in hand
}

// A source is one light on the receiver in hand.
type source struct {
	pattern *shadow.Pattern
	light   *lightValues
}

type sizes struct{ plain, withCutouts int }

const entryTexels = cutoutTexels + stepTexels

// idleTexels start the texture. A software device runs every loop at least once, so there must be something to
// read for an empty list: an entry that does nothing. Then comes the one tile of whatever has no lights.
var idleTexels = append(noCutout[:], outOfReach, vec.Vec4{}, vec.Vec4{})

// outOfReach is the place of a light that lights nothing.
var outOfReach = vec.Vec4{0: sunDistance, 3: 1}

var unlitListing = Listing{origin: vec.Vec4{3: entryTexels}, toColumn: vec.Vec4{3: 1}, toRow: vec.Vec4{3: 1}}

func (w *writer) begin(o *Options) {
	w.options = o
	w.full = false
	w.texels = w.texels[:0]
	w.written = w.written[:0]
	w.masks = w.masks[:0]
}

// write appends the lists of the sources.
func (w *writer) write(grid *shadow.Grid, eye world.Vec3, isCard bool) (Listing, Need) {
	columns, rows := grid.Columns, grid.Rows
	if !slices.ContainsFunc(w.sources, func(s source) bool { return !s.pattern.Even() }) {
		columns, rows = 1, 1
	}
	w.origin = grid.Corner
	w.columns = columns
	w.need = Lit
	w.flags = 0
	if isCard {
		w.flags |= flagGradual
	}
	if w.options.PixelSampling {
		w.flags |= flagNearest
	}
	w.tiles = append(w.tiles[:0], make([]sizes, columns*rows)...)
	for _, s := range w.sources {
		w.measure(s)
	}
	first := len(w.texels)
	w.layOut()
	if w.full {
		return unlitListing, Unlit
	}
	for _, s := range w.sources {
		w.fill(s)
	}
	return Listing{
		origin:   vec.Point(grid.Corner.Sub(eye), float64(first)),
		toColumn: vec.Point(grid.ToColumn, float64(columns)),
		toRow:    vec.Point(grid.ToRow, float64(rows)),
	}, w.need
}

// eachTile visits the tiles in which a light is listed, each with the cut-outs that fall on it.
func (w *writer) eachTile(p *shadow.Pattern, visit func(at *sizes, tile *shadow.Tile, cutouts []shadow.Placement)) {
	area, placed, least := p.Area, p.Placed, shadow.Lit
	if len(w.tiles) == 1 {
		area.Max.X, area.Max.Y = min(area.Max.X, 1), min(area.Max.Y, 1)
	}
	if w.options.KeepDark {
		least = shadow.Dark
	}
	place := 0
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			count := 0
			for count < len(placed) && placed[count].Tile() == place {
				count++
			}
			if tile := &p.Tiles[place]; tile.Reach >= least {
				visit(&w.tiles[row*w.columns+column], tile, placed[:count])
			}
			placed = placed[count:]
			place++
		}
	}
}

// measure adds a light's share to the lengths of the lists.
func (w *writer) measure(s source) {
	own := 1
	if s.light.beam.Spot {
		own++
	}
	w.eachTile(s.pattern, func(length *sizes, tile *shadow.Tile, cutouts []shadow.Placement) {
		steps := own + len(s.pattern.Sides(tile))
		if tile.Reach == shadow.Dark {
			steps++
		}
		if len(cutouts) > 0 {
			length.withCutouts += max(steps, len(cutouts)) * entryTexels
			w.need = Cutouts
			return
		}
		length.plain += steps * stepTexels
		if steps > 1 {
			w.need = max(w.need, Shaded)
		}
	})
}

// layOut appends the tiles' texels and room for their lists, and turns the lengths into where those start.
func (w *writer) layOut() {
	first := len(w.texels)
	next := first + len(w.tiles)
	for i, length := range w.tiles {
		start := sizes{next, next + length.plain}
		next = start.withCutouts + length.withCutouts
		if next >= MostTexels {
			w.full = true
			return
		}
		between := float32(start.withCutouts - first)
		w.texels = append(w.texels, vec.Vec4{float32(start.plain - first), between, between, float32(next - first)})
		w.tiles[i] = start
	}
	w.texels = slices.Grow(w.texels, next-len(w.texels))[:next]
}

// fill writes a light's share of the lists.
func (w *writer) fill(s source) {
	p, light := s.pattern, s.light.lightStep(w.origin)
	w.cutouts = w.cutouts[:0]
	for i := range p.Cutouts {
		w.cutouts = append(w.cutouts, newCutoutEntry(w.origin, &p.Cutouts[i], w.flags))
		w.masks = append(w.masks, p.Cutouts[i].Mask.Entry)
	}
	w.eachTile(p, func(next *sizes, tile *shadow.Tile, cutouts []shadow.Placement) {
		steps := w.steps[:0]
		for _, side := range p.Sides(tile) {
			steps = append(steps, sideStep(w.origin, p.Edge(side), side.Last()))
		}
		if tile.Reach == shadow.Dark {
			steps = append(steps, darkStep)
		}
		if s.light.beam.Spot {
			steps = append(steps, s.light.coneStep(w.origin))
		}
		steps = append(steps, light)
		w.steps = steps
		if len(cutouts) > 0 {
			w.putWithCutouts(&next.withCutouts, steps, cutouts)
			return
		}
		for i := range steps {
			*(*step)(w.texels[next.plain:]) = steps[i]
			next.plain += stepTexels
		}
	})
}

// putWithCutouts pads the steps and the cut-outs to one number, with the light last.
func (w *writer) putWithCutouts(next *int, steps []step, cutouts []shadow.Placement) {
	count := max(len(steps), len(cutouts))
	for i := range count {
		cutout, own := &noCutout, &idleStep
		if i < len(cutouts) {
			cutout = &w.cutouts[cutouts[i].Cutout()]
		}
		if n := i - (count - len(steps)); n >= 0 {
			own = &steps[n]
		}
		*(*cutoutEntry)(w.texels[*next:]) = *cutout
		*(*step)(w.texels[*next+cutoutTexels:]) = *own
		*next += entryTexels
	}
}
