package riverside

import (
	"image"
	"image/color"
	"math"

	"re2dlab/scenes/internal/paint"
)

// A ramp is the tones of one substance as 0xRRGGBB, darkest first.
type ramp []uint32

// at returns the tone for a brightness from 0 to 1. Pixel art has no tones in between.
func (r ramp) at(k float64) uint32 { return r[min(len(r)-1, int(paint.Clamp(k)*float64(len(r))))] }

// Shadows lean to blue and lights to yellow, which keeps the few tones apart.
var (
	grass   = ramp{0x27503f, 0x356a43, 0x478245, 0x5c9749, 0x7bae52, 0xa5c765}
	earth   = ramp{0x3d2c33, 0x594038, 0x75553f, 0x94704c, 0xb08d5f}
	stone   = ramp{0x34323f, 0x504d5a, 0x6f6a70, 0x8f8784, 0xada398, 0xcdc2ae}
	water   = ramp{0x1f4a78, 0x286091, 0x3379a6, 0x4a98ba, 0x80c4d6, 0xdcf3f2}
	wood    = ramp{0x38232a, 0x57352e, 0x7a4e35, 0x9c6b41, 0xbd8c55}
	plaster = ramp{0xa8957f, 0xc8b697, 0xe0d1b0, 0xeee3c6}
	flame   = ramp{0xd8641e, 0xffa23a, 0xffd070, 0xfff2c0}
	iron    = ramp{0x1e1c2a, 0x353347, 0x55536a}
)

// A canvas is a picture that is drawn on a pixel at a time. What falls outside it is lost.
type canvas struct{ *image.NRGBA }

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h))} }

// none is the colour that leaves a pixel as it is.
const none = 0

// brush returns a picture whose every pixel comes from a function.
func brush(w, h int, pixel func(x, y int) uint32) canvas {
	c := newCanvas(w, h)
	c.fill(0, 0, w, h, pixel)
	return c
}

func (c canvas) dot(x, y int, rgb uint32) { c.wash(x, y, rgb, 1) }

// wash sets a pixel that is partly clear.
func (c canvas) wash(x, y int, rgb uint32, alpha float64) {
	if rgb != none {
		c.SetNRGBA(x, y, color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), uint8(paint.Clamp(alpha) * 255)})
	}
}

// fill paints a rectangle from a function of the place in it.
func (c canvas) fill(left, top, w, h int, pixel func(x, y int) uint32) {
	for i := range w * h {
		c.dot(left+i%w, top+i/w, pixel(i%w, i/w))
	}
}

func (c canvas) box(left, top, w, h int, rgb uint32) {
	c.fill(left, top, w, h, func(int, int) uint32 { return rgb })
}

// oval paints an ellipse from a function of the place in it, from -1 to 1 each way.
func (c canvas) oval(cx, cy, rx, ry float64, pixel func(u, v float64) uint32) {
	c.fill(0, 0, c.Rect.Dx(), c.Rect.Dy(), func(x, y int) uint32 {
		if u, v := (float64(x)+0.5-cx)/rx, (float64(y)+0.5-cy)/ry; u*u+v*v < 1 {
			return pixel(u, v)
		}
		return none
	})
}

// letters paints rows of text, in which each letter stands for a colour.
func (c canvas) letters(left, top int, rows []string, colors map[byte]uint32) {
	for y, row := range rows {
		for x := range len(row) {
			c.dot(left+x, top+y, colors[row[x]])
		}
	}
}

// outlined returns the picture with a line around all that is in it.
func (c canvas) outlined(rgb uint32) canvas {
	out := brush(c.Rect.Dx(), c.Rect.Dy(), func(x, y int) uint32 {
		if c.NRGBAAt(x-1, y).A|c.NRGBAAt(x+1, y).A|c.NRGBAAt(x, y-1).A|c.NRGBAAt(x, y+1).A != 0 {
			return rgb
		}
		return none
	})
	out.paste(0, 0, c)
	return out
}

func (c canvas) paste(left, top int, from canvas) {
	for i := range len(from.Pix) / 4 {
		if x, y := i%from.Rect.Dx(), i/from.Rect.Dx(); from.NRGBAAt(x, y).A > 0 {
			c.SetNRGBA(left+x, top+y, from.NRGBAAt(x, y))
		}
	}
}

// only returns the pixels that have one of some tones, such as those that shine.
func (c canvas) only(tones ramp) canvas {
	return brush(c.Rect.Dx(), c.Rect.Dy(), func(x, y int) uint32 {
		for _, rgb := range tones {
			if c.NRGBAAt(x, y) == paint.Hex(rgb).NRGBA(1, 1) {
				return rgb
			}
		}
		return none
	})
}

// dice is a repeatable run of numbers from 0 to 1.
type dice struct{ seed, thrown int }

func (d *dice) roll() float64 {
	d.thrown++
	return paint.Hash(d.thrown, 0, d.seed)
}

func (d *dice) below(n int) int { return int(d.roll() * float64(n)) }

func (d *dice) around(reach float64) float64 { return (2*d.roll() - 1) * reach }

// A pebble is the nearest of some jittered points, which makes stones and the joints between them.
type pebble struct {
	tone   float64 // its own, from 0 to 1
	u, v   float64 // from its middle, in stones
	border float64 // the distance to its neighbour's ground, in stones
}

// pebbleAt lays stones of w by h pixels in courses, repeating after nx by ny of them.
func pebbleAt(x, y int, w, h float64, nx, ny, seed int) (p pebble) {
	fx, fy, first, second := (float64(x)+0.5)/w, (float64(y)+0.5)/h, 9.0, 9.0
	for k := range 15 {
		i, j := int(fx)+k%5-2, int(fy)+k/5-1
		wi, wj := paint.Wrap(i, nx), paint.Wrap(j, ny)
		u := fx - float64(i) - 0.5*float64(j&1) - 0.6*paint.Hash(wi, wj, seed)
		v := fy - float64(j) - 0.2 - 0.6*paint.Hash(wi, wj, seed+1)
		d := math.Hypot(u, v)
		if d < first {
			p = pebble{tone: paint.Hash(wi, wj, seed+2), u: u, v: v}
		}
		first, second = min(first, d), min(second, max(first, d))
	}
	p.border = second - first
	return p
}
