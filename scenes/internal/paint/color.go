package paint

import (
	"image/color"
	"math"
)

// RGB is an sRGB colour, nominally 0 to 1. Colours are mixed as encoded, the
// way a paint program mixes them.
type RGB struct{ R, G, B float64 }

// Hex returns the colour written 0xRRGGBB.
func Hex(v uint32) RGB {
	return RGB{float64(v>>16&255) / 255, float64(v>>8&255) / 255, float64(v&255) / 255}
}

// Scale multiplies every channel by k.
func (c RGB) Scale(k float64) RGB { return RGB{c.R * k, c.G * k, c.B * k} }

// Add sums two colours.
func (c RGB) Add(o RGB) RGB { return RGB{c.R + o.R, c.G + o.G, c.B + o.B} }

// Mix moves toward o by k, which is clamped to 0..1.
func (c RGB) Mix(o RGB, k float64) RGB {
	k = Clamp(k)
	return c.Scale(1 - k).Add(o.Scale(k))
}

// NRGBA encodes c with straight alpha. Channels are rounded to multiples of
// step, which trades precision that nobody sees for smaller files.
func (c RGB) NRGBA(alpha, step float64) color.NRGBA {
	q := func(v, step float64) uint8 { return uint8(min(255, math.Round(Clamp(v)*255/step)*step)) }
	return color.NRGBA{R: q(c.R, step), G: q(c.G, step), B: q(c.B, step), A: q(alpha, 1)}
}

// Ramp reads the gradient through evenly spaced stops at k in 0..1.
func Ramp(k float64, stops ...uint32) RGB {
	k = Clamp(k) * float64(len(stops)-1)
	i := min(int(k), len(stops)-2)
	return Hex(stops[i]).Mix(Hex(stops[i+1]), k-float64(i))
}

// Clamp limits v to 0..1.
func Clamp(v float64) float64 { return max(0, min(1, v)) }

// Smooth eases from 0 where v is from to 1 where v is to. Either may be the larger.
func Smooth(from, to, v float64) float64 {
	k := Clamp((v - from) / (to - from))
	return k * k * (3 - 2*k)
}
