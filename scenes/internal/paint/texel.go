// Package paint turns a function of position into albedo, normal and emissive
// pictures. The function lays down colour and height; the package supersamples
// it and derives occlusion, worn edges, rust runs and normals from the height.
//
//	maps := paint.Bake(64, 64, func(t *paint.Texel) {
//		t.Color = paint.Hex(0x607070)
//		t.Raise(paint.Box(t.X-32, t.Y-32, 24, 24, 4), 2, 3, t.Color)
//	})
package paint

import "math"

// A Texel is one sample being painted. Lengths are in pixels.
type Texel struct {
	X, Y   float64 // from the bottom left corner, Y up
	Color  RGB
	Glow   RGB
	Alpha  float64 // starts at 1
	Height float64
	Wear   float64 // how readily raised edges rub through to bare metal, 0 to 1
	Rust   float64 // how much rust runs down from here, 0 to 1

	w, h float64
}

// Box returns how far (x, y) is inside a box around the origin with half sizes
// hw and hh and corner radius r. Like every shape here it is negative outside.
func Box(x, y, hw, hh, r float64) float64 {
	dx, dy := math.Abs(x)-hw+r, math.Abs(y)-hh+r
	return Disc(max(dx, 0), max(dy, 0), r) - min(max(dx, dy), 0)
}

// Disc returns how far (x, y) is inside a circle around the origin.
func Disc(x, y, r float64) float64 { return r - math.Sqrt(x*x+y*y) }

// Repeat cuts an axis into cells of the given size, starting at 0, and returns
// v's offset from the middle of its cell and that cell's number.
func Repeat(v, size float64) (offset float64, cell int) {
	i := math.Floor(v / size)
	return v - (i+0.5)*size, int(i)
}

// Cover turns a shape's inside distance into antialiased coverage.
func Cover(inside float64) float64 { return Clamp(inside*1.5 + 0.5) }

// Tint mixes c into the colour by k.
func (t *Texel) Tint(c RGB, k float64) { t.Color = t.Color.Mix(c, k) }

// Shade brightens the colour by the fraction k, or darkens it when k is negative.
func (t *Texel) Shade(k float64) { t.Color = t.Color.Scale(1 + k) }

// Raise paints a shape and lifts it by rise across a bevel; a negative rise sinks it.
func (t *Texel) Raise(inside, bevel, rise float64, c RGB) {
	t.Tint(c, Cover(inside))
	k := Clamp(inside / bevel)
	t.Height += rise * k * (1.5 - 0.5*k)
}

// Round paints a shape with a circular profile of radius r whose axis lies at
// height base: a pipe from a strip, a dome from a disc.
func (t *Texel) Round(inside, r, base float64, c RGB) {
	if inside <= 0 {
		return
	}
	k := 1 - Clamp(inside/r)
	bulge := math.Sqrt(1 - k*k)
	t.Tint(c.Scale(0.66+0.44*bulge*bulge), Cover(inside))
	t.Height = base + 0.8*r*bulge
	t.Rust = 0
}
