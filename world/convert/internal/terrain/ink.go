package terrain

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"

	"re2dlab/internal/picture"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// An ink is a tinted picture, still or animated, that is ready to be painted.
type ink struct {
	frames []frame
	period int                     // milliseconds; 0 if it is still
	holds  bool                    // its last frame lasts for heldMilliseconds
	covers map[image.Point][]cover // by where in its cell it is put
	dark   color.NRGBA             // its shade, once that is asked for
}

// A frame's picture has the bounds that it covers, from the point at which the ink is put.
type frame struct {
	picture      *image.NRGBA
	milliseconds int
}

// A cover is a cell that an ink shows in, counted from the one that it is put in.
type cover struct {
	cell  image.Point
	whole bool // nothing ever shows through it
}

type inkKey struct {
	tile   *tiled.Tile
	flips  tiled.GID
	inCell bool
	name   string // of a file, or a colour
	tint   color.NRGBA
}

// heldMilliseconds is how long the frame shows that an animation stops on. A material's animation always
// starts over, so this is the longest that it allows: nearly 28 hours.
const heldMilliseconds = 100_000_000

// newInk makes the ink of an animation, or of a still picture for none, unless it has been made.
func (c *converter) newInk(key inkKey, animation []tiled.Frame, paint func(milliseconds int) *image.NRGBA) *ink {
	if k := c.inks[key]; k != nil {
		return k
	}
	k := &ink{covers: map[image.Point][]cover{}}
	if len(animation) < 2 {
		animation = []tiled.Frame{{}}
	}
	for _, f := range animation {
		picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		if c.err == nil {
			picture = paint(k.period)
		}
		c.spend(len(picture.Pix) / 4)
		for p := picture.Pix; key.tint != tiled.White && len(p) > 0; p = p[4:] {
			t := tiled.Multiply(color.NRGBA{p[0], p[1], p[2], p[3]}, key.tint)
			p[0], p[1], p[2], p[3] = t.R, t.G, t.B, t.A
		}
		k.holds = f.Milliseconds == 0 && len(animation) > 1
		if k.holds {
			f.Milliseconds = heldMilliseconds
		}
		k.frames = append(k.frames, frame{picture, f.Milliseconds})
		k.period += f.Milliseconds
	}
	if key.tile != nil || key.name != "" {
		c.inks[key] = k
	}
	return k
}

// mostPixels is what fits the renderer's atlas with its mipmaps.
const mostPixels = 128 << 20

// spend counts pixels that are painted, and reports whether all is still well.
func (c *converter) spend(pixels int) bool {
	c.pixels += pixels
	if c.pixels > mostPixels {
		const format = "the map's pictures, with every frame of its animations, pass the limit of %d megapixels"
		c.fail(format, mostPixels>>20)
	}
	return c.err == nil
}

// cellInk is a tile as a tile layer draws it.
func (c *converter) cellInk(g tiled.GID, tint color.NRGBA) *ink {
	t := c.m.Tile(g)
	key := inkKey{tile: t, flips: g.Flips(), inCell: true, tint: tint}
	return c.newInk(key, t.Frames, func(milliseconds int) *image.NRGBA {
		picture, at := c.m.Stamp(g, milliseconds)
		picture.Rect = picture.Rect.Add(at)
		return picture
	})
}

// tileInk is a tile at its own size.
func (c *converter) tileInk(t *tiled.Tile, flips tiled.GID, tint color.NRGBA) *ink {
	return c.newInk(inkKey{tile: t, flips: flips, tint: tint}, t.Frames, func(milliseconds int) *image.NRGBA {
		shown := t.At(milliseconds)
		size := shown.Picture.Rect.Size()
		if flips&tiled.FlipDiagonal != 0 {
			size.X, size.Y = size.Y, size.X
		}
		return shown.Flipped(flips, size)
	})
}

// namedInk returns the picture that a property names, or nil: a file, a colour, or the class of a tile.
func (c *converter) namedInk(p tiled.Properties, name string, tint color.NRGBA) *ink {
	value := p[name].Value
	plain, isColor := tiled.ParseColor(value)
	switch {
	case value == "":
		return nil
	case isColor && strings.HasPrefix(value, "#"):
		return c.colorInk(plain, tint)
	case p[name].Type == "file":
		return c.newInk(inkKey{name: value, tint: tint}, nil, func(int) *image.NRGBA { return c.readPicture(p[name]) })
	}
	if c.classes == nil {
		c.classes = map[string]*tiled.Tile{}
		for _, set := range slices.Backward(c.m.Tilesets) {
			for _, id := range slices.Backward(slices.Sorted(maps.Keys(set.Tiles))) {
				c.classes[set.Tiles[id].Class] = set.Tiles[id]
			}
		}
	}
	if t := c.classes[value]; t != nil {
		return c.tileInk(t, 0, tint)
	}
	c.ignore(p, name, "a file, a colour or the class of a tile")
	return nil
}

func (c *converter) colorInk(plain, tint color.NRGBA) *ink {
	return c.newInk(inkKey{name: fmt.Sprint(plain), tint: tint}, nil, func(int) *image.NRGBA {
		picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		picture.SetNRGBA(0, 0, plain)
		return picture
	})
}

func (c *converter) readPicture(file tiled.Property) *image.NRGBA {
	data, err := c.from.ReadFile(file.Value)
	var texels *image.NRGBA
	if err == nil {
		texels, err = picture.Decode(data)
	}
	if err != nil {
		message := fmt.Sprintf("cannot read the picture %s: %v", file.Value, err)
		c.err = jsonc.Problems{{Source: file.Source, Message: message}}
		return image.NewNRGBA(image.Rect(0, 0, 1, 1))
	}
	return texels
}

func (k *ink) at(milliseconds int) *image.NRGBA {
	if !k.holds {
		milliseconds %= max(k.period, 1)
	}
	for _, f := range k.frames {
		milliseconds -= f.milliseconds
		if milliseconds < 0 {
			return f.picture
		}
	}
	return k.frames[len(k.frames)-1].picture
}

// ended returns the last frame of an ink as a still one.
func (k *ink) ended() *ink {
	return &ink{frames: []frame{{picture: k.frames[len(k.frames)-1].picture}}}
}

// cover lists the cells that the ink shows in when it is put at a point of cell (0, 0).
func (k *ink) cover(at, grid image.Point) []cover {
	covers, known := k.covers[at]
	if known {
		return covers
	}
	var area image.Rectangle
	for _, f := range k.frames {
		area = area.Union(f.picture.Rect.Add(at))
	}
	for cell := range points(cellsOf(area, grid)) {
		shows, whole, box := false, true, pixelsOf(image.Rectangle{cell, cell.Add(image.Pt(1, 1))}, grid).Sub(at)
		for _, f := range k.frames {
			whole = whole && box.In(f.picture.Rect)
			for p := range points(box.Intersect(f.picture.Rect)) {
				alpha := f.picture.NRGBAAt(p.X, p.Y).A
				shows, whole = shows || alpha > 0, whole && alpha == 255
			}
		}
		if shows {
			covers = append(covers, cover{cell, whole})
		}
	}
	k.covers[at] = covers
	return covers
}

// shade returns a darker mean of the ink's colours, for sides that are given no picture.
func (k *ink) shade() color.NRGBA {
	if k.dark.A != 0 {
		return k.dark
	}
	var sum [4]int
	for p := k.frames[0].picture.Pix; len(p) > 0; p = p[4:] {
		alpha := int(p[3])
		sum = [4]int{sum[0] + alpha*int(p[0]), sum[1] + alpha*int(p[1]), sum[2] + alpha*int(p[2]), sum[3] + alpha}
	}
	dark := func(v int) uint8 { return uint8(v * 2 / 3 / max(sum[3], 1)) }
	k.dark = color.NRGBA{dark(sum[0]), dark(sum[1]), dark(sum[2]), 255}
	return k.dark
}
