// Package valley paints the scene "parallax": a lake among mountains at sundown. Each layer is
// painted as one strip whose ends meet, and then cut into the tiles of a Tiled map.
package valley

import (
	"image"
	"math"

	"re2dlab/scenes/internal/paint"
)

// The map's size, and the line where the lake meets the far shore.
const (
	tile, columns, rows = 16, 64, 20
	width, height       = columns * tile, rows * tile
	horizon             = 234
)

// Tones are colours as 0xRRGGBB, darkest first.
type tones []uint32

// bayer is the order in which the pixels of a 4x4 square take the next tone.
var bayer = [16]float64{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}

// at returns the tone for a brightness from 0 to 1, with a seam of dithering, from 0 to 1 wide, between two tones.
func (t tones) at(k, seam float64, x, y int) uint32 {
	return t[min(max(int(k*float64(len(t))+seam*(bayer[y&3*4+x&3]-7.5)/16), 0), len(t)-1)]
}

// A strip is a picture that goes round: what leaves one side comes in at the other.
type strip struct{ *image.NRGBA }

func newStrip(w, h int) strip { return strip{image.NewNRGBA(image.Rect(0, 0, w, h))} }

// set paints a pixel, unless the colour is 0.
func (s strip) set(x, y int, rgb uint32) {
	if rgb != 0 {
		s.SetNRGBA(paint.Wrap(x, s.Rect.Dx()), y, paint.Hex(rgb).NRGBA(1, 1))
	}
}

func (s strip) has(x, y int) bool { return s.NRGBAAt(paint.Wrap(x, s.Rect.Dx()), y).A != 0 }

// cover paints the pixels from (x0, y0) up to (x1, y1).
func (s strip) cover(x0, y0, x1, y1 int, pixel func(x, y int) uint32) {
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			s.set(x, y, pixel(x, y))
		}
	}
}

func plain(rgb uint32) func(x, y int) uint32 { return func(int, int) uint32 { return rgb } }

// blob paints an ellipse. Its function also gets the place in it, from -1 to 1 each way.
func (s strip) blob(cx, cy, rx, ry float64, pixel func(x, y int, u, v float64) uint32) {
	s.cover(int(cx-rx)-1, int(cy-ry)-1, int(cx+rx)+2, int(cy+ry)+2, func(x, y int) uint32 {
		if u, v := (float64(x)+0.5-cx)/rx, (float64(y)+0.5-cy)/ry; math.Hypot(u, v) < 1 {
			return pixel(x, y, u, v)
		}
		return 0
	})
}

// stroke paints a line that tapers from one thickness to another.
func (s strip) stroke(x0, y0, x1, y1, from, to float64, rgb uint32) {
	steps := math.Ceil(2*math.Hypot(x1-x0, y1-y0)) + 1
	for i := 0.0; i <= steps; i++ {
		k := i / steps
		x, y, r := x0+(x1-x0)*k, y0+(y1-y0)*k, (from+(to-from)*k)/2
		s.set(int(math.Floor(x)), int(math.Floor(y)), rgb)
		s.blob(x, y, r, r, func(int, int, float64, float64) uint32 { return rgb })
	}
}

// chance returns a repeatable number from 0 to 1 for one of many things.
func chance(i, seed int) float64 { return paint.Hash(i, 0, seed) }

// swell returns a line of straight pieces, a step long, between -1 and 1. It repeats with the map.
func swell(x, step, seed int) float64 {
	x = paint.Wrap(x, width)
	a, b := chance(x/step, seed), chance((x/step+1)%(width/step), seed)
	return 2*(a+(b-a)*float64(x%step)/float64(step)) - 1
}
