package terrain

import (
	"image"
	"math"
	"slices"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/tiled"
)

const (
	// thinnest is the depth of what asks for none: enough to keep its two faces from fighting.
	thinnest  = 0.01
	mostCells = 1 << 20
	mostMarks = 1 << 24
	mostDecks = 16
)

// A column is the decks over one cell, in the order in which layers made them.
type column []deck

// A deck is a face to stand on, with all that is painted on it.
type deck struct {
	form
	layer *tiled.Layer // that gave it its form
	marks []mark       // lowest first
}

// A form is what decks must have in common to merge.
type form struct {
	top   draft.Plane
	depth float64 // of a deck that floats; 0 for the ground
	side  *ink    // nil for a plain colour
}

// A mark is an ink put at a pixel of the map.
type mark struct {
	ink *ink
	at  image.Point
}

// A rise is what a layer and its tile say about the shape of a cell.
type rise struct {
	layer       *tiled.Layer
	given       bool    // otherwise the tile lies on what is there
	height      float64 // at the middle of the cell
	east, north float64 // slopes
	depth       float64 // 0 reaches the ground
	side        *ink
	ownSide     bool
}

func (c *converter) readRise(l *tiled.Layer, own tiled.Properties) rise {
	p := own.Over(l.Properties)
	layer, onLayer := c.height(l.Properties, "height")
	tile, onTile := c.height(own, "height")
	east, north := c.slope(p, "riseEast", c.m.Grid.X), c.slope(p, "riseNorth", c.m.Grid.Y)
	all := p.Over(c.defaults)
	tint := c.tint(l, all, 1)
	tint.A = 255
	return rise{
		layer: l, given: onLayer || onTile || east != 0 || north != 0, height: layer + tile, depth: c.depth(p),
		east: east, north: north, side: c.namedInk(all, "side", tint), ownSide: p["side"].Value != "",
	}
}

// slope returns the metres that a top climbs in a metre, from what it climbs across some pixels.
func (c *converter) slope(p tiled.Properties, name string, across int) float64 {
	const steepest = 100
	perUnit := c.heightScale / (c.metres * float64(across))
	most := min(1000, steepest/perUnit)
	return perUnit * c.number(p, name, 0, -most, most)
}

// depth returns how thick something is that floats, or 0.
func (c *converter) depth(p tiled.Properties) float64 {
	if depth, ok := c.given(p, "sideDepth", 0, 100); ok {
		return max(depth, thinnest)
	}
	return 0
}

// plane returns the top of a rise whose middle is at a point.
func (r rise) plane(middle draft.Point) draft.Plane {
	return draft.Plane{A: tidy(r.east), B: tidy(r.north), C: tidy(r.height - r.east*middle[0] - r.north*middle[1])}
}

func (c *converter) middle(cell image.Point) draft.Point {
	a, b := c.corner(cell), c.corner(cell.Add(image.Pt(1, 1)))
	return draft.Point{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}
}

// top returns the index of the highest deck at a point, or -1.
func (col column) top(at draft.Point) int {
	best := -1
	for i := range col {
		if best < 0 || col[i].top.At(at) >= col[best].top.At(at) {
			best = i
		}
	}
	return best
}

// raise gives a cell the shape that a rise asks for, and returns the deck to paint on.
func (c *converter) raise(cell image.Point, r rise) *deck {
	col, middle := c.columns[cell], c.middle(cell)
	under := col.top(middle)
	if !r.given && under >= 0 {
		if r.ownSide {
			col[under].side = r.side
		}
		return &col[under]
	}
	f := form{top: r.plane(middle), depth: r.depth, side: r.side}
	i := slices.IndexFunc(col, func(d deck) bool { return d.depth == 0 })
	if !r.given || i >= 0 && r.height-r.depth <= col[i].top.At(middle) {
		f.depth = 0
	}
	if same := slices.IndexFunc(col, func(d deck) bool { return d.top == f.top }); same >= 0 && (f.depth > 0 || i < 0) {
		i = same
	} else if f.depth > 0 || i < 0 {
		i, col = len(col), append(col, deck{})
		if under >= 0 {
			// A floor has no holes, so what a tile leaves clear shows a picture of what is under it.
			col[i].marks = slices.Clone(col[under].marks)
		}
	}
	col[i].form, col[i].layer, c.columns[cell] = f, r.layer, col
	if len(c.columns) > mostCells || len(col) > mostDecks {
		c.fail("layer %q passes the limit of %d cells, or of %d decks over one", r.layer.Name, mostCells, mostDecks)
	}
	return &col[i]
}

// paint puts an ink at a pixel. The cells in own take the rise; in others the ink lies on what is there.
func (c *converter) paint(k *ink, at image.Point, r rise, own image.Rectangle) {
	home := cellOf(at, c.m.Grid)
	for _, covered := range k.cover(at.Mod(image.Rectangle{Max: c.m.Grid}), c.m.Grid) {
		if c.marks++; c.marks > mostMarks {
			c.fail("layer %q passes the limit of %d tiles", r.layer.Name, mostMarks)
		}
		if c.err != nil {
			return
		}
		cell, shape := home.Add(covered.cell), r
		if !cell.In(own) {
			shape = rise{layer: r.layer, side: r.side}
		}
		d := c.raise(cell, shape)
		if covered.whole {
			d.marks = d.marks[:0]
		}
		d.marks = append(d.marks, mark{k, at})
	}
}

func round(v tiled.Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

// addTiles paints a tile layer, and returns the tiles that stand up or shine.
func (c *converter) addTiles(l *tiled.Layer) (things []thing) {
	type use struct {
		rise
		ink            *ink
		stands, shines bool
	}
	uses, grid, offset := map[tiled.GID]*use{}, c.m.Grid, round(l.Offset)
	for cell := range points(l.Bounds) {
		if c.m.Leftward {
			cell.X = l.Bounds.Min.X + l.Bounds.Max.X - 1 - cell.X
		}
		if c.m.Upward {
			cell.Y = l.Bounds.Min.Y + l.Bounds.Max.Y - 1 - cell.Y
		}
		g := l.At(cell.X, cell.Y)
		if g == 0 || c.err != nil {
			continue
		}
		u := uses[g]
		if u == nil {
			own := c.m.Tile(g).Properties.Over(c.m.Tile(g).Set.Properties)
			p := own.Over(l.Properties).Over(c.defaults)
			u = &use{
				c.readRise(l, own), c.cellInk(g, c.tint(l, p, 1)),
				c.flag(p, "billboard", false), p["light"].Value != "",
			}
			uses[g] = u
		}
		if u.stands || u.shines {
			things = append(things, c.tileThing(l, cell, g, u.stands))
		}
		if u.stands {
			continue
		}
		at := image.Pt(cell.X*grid.X, cell.Y*grid.Y).Add(offset)
		home := cellOf(at.Add(grid.Div(2)), grid)
		if u.given {
			c.raise(home, u.rise) // even if the tile is clear, as one that only sets a height is
		}
		c.paint(u.ink, at, u.rise, image.Rectangle{home, home.Add(image.Pt(1, 1))})
	}
	return things
}

// addImage paints an image layer. One that repeats does so until it has covered the map.
func (c *converter) addImage(l *tiled.Layer) {
	one := l.Picture.Rect.Add(round(l.Offset))
	area, whole := one, pixelsOf(c.m.Bounds, c.m.Grid)
	if l.RepeatX && !whole.Empty() {
		area.Min.X, area.Max.X = whole.Min.X, whole.Max.X
	}
	if l.RepeatY && !whole.Empty() {
		area.Min.Y, area.Max.Y = whole.Min.Y, whole.Max.Y
	}
	if !c.affords(area, 1) {
		return
	}
	k := c.newInk(inkKey{tint: c.tint(l, l.Properties.Over(c.defaults), 1)}, nil, func(int) *image.NRGBA {
		picture := image.NewNRGBA(area)
		for p := range points(area) {
			from := p.Mod(one).Sub(one.Min)
			picture.SetNRGBA(p.X, p.Y, l.Picture.NRGBAAt(from.X, from.Y))
		}
		return picture
	})
	c.paint(k, image.Point{}, c.readRise(l, nil), cellsOf(area, c.m.Grid))
}

// affords reports whether the frames of a picture may be made, and fails otherwise.
func (c *converter) affords(area image.Rectangle, frames int) bool {
	pixels := min(min(area.Dx(), mostPixels)*min(area.Dy(), mostPixels), mostPixels+1) * max(frames, 1)
	ok := c.spend(pixels)
	c.pixels -= pixels
	return ok
}

// ground returns the height of the highest deck at a place of the map, or 0 where there is none.
func (c *converter) ground(p tiled.Vec) float64 {
	// What stands on the line between two rows belongs to the upper one, as the foot of a tile does.
	col := c.columns[cellOf(image.Pt(int(math.Floor(p.X)), int(math.Ceil(p.Y))-1), c.m.Grid)]
	if at := c.point(p); len(col) > 0 {
		return tidy(col[col.top(at)].top.At(at))
	}
	return 0
}
