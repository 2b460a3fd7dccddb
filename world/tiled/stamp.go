package tiled

import (
	"image"
	"math"
)

// At returns the tile that shows at a time, which is not negative.
func (t *Tile) At(milliseconds int) *Tile {
	if len(t.Frames) == 0 {
		return t
	}
	last := t.Frames[len(t.Frames)-1]
	if last.Milliseconds > 0 {
		period := 0
		for _, f := range t.Frames {
			period += f.Milliseconds
		}
		milliseconds %= period
	}
	for _, f := range t.Frames {
		milliseconds -= f.Milliseconds
		if milliseconds < 0 {
			return f.Tile
		}
	}
	return last.Tile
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
	own := t.size(g)
	if !t.Set.FitGrid {
		return image.Rectangle{Max: own}.Add(image.Pt(0, m.Grid.Y-own.Y)).Add(t.Set.Offset)
	}
	scale := t.scaleTo(Vec{float64(m.Grid.X), float64(m.Grid.Y)}, g)
	scaled := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*scale.X)), int(math.Round(float64(p.Y)*scale.Y)))
	}
	size := image.Pt(max(1, scaled(own).X), max(1, scaled(own).Y))
	return image.Rectangle{Max: size}.Add(m.Grid.Sub(size).Div(2)).Add(scaled(t.Set.Offset))
}

// size returns that of the tile's picture with a GID's flips.
func (t *Tile) size(g GID) image.Point {
	size := t.Picture.Rect.Size()
	if g&FlipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	return size
}

// scaleTo returns the factors that fit the tile, with a GID's flips, into a box.
func (t *Tile) scaleTo(box Vec, g GID) Vec {
	size := t.size(g)
	scale := Vec{box.X / float64(size.X), box.Y / float64(size.Y)}
	if t.Set.KeepAspect {
		least := min(math.Abs(scale.X), math.Abs(scale.Y))
		return Vec{math.Copysign(least, scale.X), math.Copysign(least, scale.Y)}
	}
	return scale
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
			column, row := int(u*float64(from.Dx())), int(v*float64(from.Dy()))
			out.SetNRGBA(x, y, t.Picture.NRGBAAt(from.Min.X+column, from.Min.Y+row))
		}
	}
	return out
}
