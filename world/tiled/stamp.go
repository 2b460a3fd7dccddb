package tiled

import (
	"image"
	"math"
)

// Period returns the milliseconds that the tile's animation takes, or 0 if it has none.
func (t *Tile) Period() (milliseconds int) {
	for _, f := range t.Frames {
		milliseconds += f.Milliseconds
	}
	return milliseconds
}

// At returns the tile that shows at a time, which is not negative.
func (t *Tile) At(milliseconds int) *Tile {
	milliseconds %= max(t.Period(), 1)
	for _, f := range t.Frames {
		if milliseconds -= f.Milliseconds; milliseconds < 0 {
			return f.Tile
		}
	}
	return t
}

// Stamp returns a new picture of a tile as a tile layer shows it at a time, and where that goes,
// from the top left corner of the cell. The GID must name a tile.
func (m *Map) Stamp(g GID, milliseconds int) (picture *image.NRGBA, at image.Point) {
	t := m.Tile(g).At(milliseconds)
	box := m.Box(t, g)
	return t.Flipped(g, box.Size()), box.Min
}

// Box returns where a tile layer draws a tile with a GID's flips, from the top left corner of the cell.
func (m *Map) Box(t *Tile, g GID) image.Rectangle {
	size := t.Picture.Rect.Size()
	if g&FlipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	at := image.Pt(0, m.Grid.Y-size.Y)
	if t.Set.FitGrid {
		scale := min(float64(m.Grid.X)/float64(size.X), float64(m.Grid.Y)/float64(size.Y))
		fitted := image.Pt(max(1, int(math.Round(float64(size.X)*scale))), max(1, int(math.Round(float64(size.Y)*scale))))
		if size = m.Grid; t.Set.KeepAspect {
			size = fitted
		}
		at = m.Grid.Sub(size).Div(2)
	}
	return image.Rectangle{Max: size}.Add(at.Add(t.Set.Offset))
}

// Flipped returns a new picture of the tile with a GID's flips, stretched to a size.
func (t *Tile) Flipped(g GID, size image.Point) *image.NRGBA {
	out, from := image.NewNRGBA(image.Rectangle{Max: size}), t.Picture.Rect
	for y := range size.Y {
		for x := range size.X {
			u, v := (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)
			if g&FlipX != 0 {
				u = 1 - u
			}
			if g&FlipY != 0 {
				v = 1 - v
			}
			if g&FlipDiagonal != 0 {
				u, v = v, u
			}
			out.SetNRGBA(x, y, t.Picture.NRGBAAt(from.Min.X+int(u*float64(from.Dx())), from.Min.Y+int(v*float64(from.Dy()))))
		}
	}
	return out
}
