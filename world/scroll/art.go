package scroll

import (
	"image"
)

// Art is the pictures of a scene.
type Art struct {
	Glyphs []Glyph

	byTile   map[Tile]int
	reach    [][2]image.Rectangle // Glyph.Boxes, over all frames
	animated []int
	bytes    int
}

// A Glyph is one picture: of a tile, an object or an image layer.
type Glyph struct {
	Tile    Tile         // 0 unless a layer may hold it
	Picture *image.NRGBA // at (0, 0)
	// Boxes is where a layer draws it, from the corner of the cell: as it is, and with the diagonal flip.
	Boxes  [2]image.Rectangle
	Frames []Frame // nil unless it is animated
}

// A Frame is one step of an animation. That repeats, unless its last frame has 0 milliseconds and so is held.
type Frame struct{ Glyph, Milliseconds int }

func (a *Art) link() {
	a.byTile, a.reach = map[Tile]int{}, make([][2]image.Rectangle, len(a.Glyphs))
	for i, g := range a.Glyphs {
		a.reach[i] = g.Boxes
		a.bytes += len(g.Picture.Pix)
		if g.Tile != 0 {
			a.byTile[g.Tile] = i
		}
		for _, f := range g.Frames {
			for turned, box := range a.Glyphs[f.Glyph].Boxes {
				a.reach[i][turned] = a.reach[i][turned].Union(box)
			}
		}
		if len(g.Frames) > 0 {
			a.animated = append(a.animated, i)
		}
	}
}

// Animated lists the glyphs that have frames.
func (a *Art) Animated() []int { return a.animated }

// At returns the glyph that shows in place of one at a time.
func (a *Art) At(glyph int, seconds float64) int {
	frames := a.Glyphs[glyph].Frames
	if len(frames) == 0 {
		return glyph
	}
	// A millionth of a millisecond makes sixty steps of 1/60 s a whole second.
	left := int(seconds*1000 + 1e-6)
	last := frames[len(frames)-1]
	if last.Milliseconds > 0 {
		period := 0
		for _, f := range frames {
			period += f.Milliseconds
		}
		left = mod(left, max(period, 1))
	}
	for _, f := range frames {
		left -= f.Milliseconds
		if left < 0 {
			return f.Glyph
		}
	}
	return last.Glyph
}

// cut returns a copy of a part of a picture.
func cut(p *image.NRGBA, area image.Rectangle) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: area.Size()})
	for y := range area.Dy() {
		copy(out.Pix[y*out.Stride:][:out.Stride], p.Pix[p.PixOffset(area.Min.X, area.Min.Y+y):])
	}
	return out
}
