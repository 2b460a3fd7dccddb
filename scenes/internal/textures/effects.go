package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// rays returns noise that depends only on the direction of the offset (x, y), in a picture size pixels wide.
func rays(t *paint.Texel, x, y, size, count float64, seed int) float64 {
	return t.NoiseAt(math.Atan2(x, y)/(2*math.Pi)*size, 0, size/count, size, 2, seed)
}

func smoke(t *paint.Texel) {
	r := math.Hypot(t.X-64, t.Y-64) / 62
	billow := t.Noise(26, 26, 4, 300)
	lit := billow - t.NoiseAt(t.X-2, t.Y+5, 26, 26, 3, 300)
	t.Color = paint.Ramp(0.55+0.55*lit+(t.Y-64)/200, 0x7c7e86, 0xdcdad4)
	t.Alpha = 0.9 * paint.Smooth(0.95, 0.15, r-0.3*billow) * paint.Smooth(1, 0.8, r)
}

func flash(t *paint.Texel) {
	x, y := t.X-64, t.Y-64
	r := math.Hypot(x, y) / 62
	petal, i := paint.Repeat(math.Atan2(x, y)+math.Pi, 2*math.Pi/7)
	spike := 1 - math.Abs(petal)*7/math.Pi
	reach := 0.42 + spike*spike*(0.3+0.3*paint.Hash(i, 0, 310)) + 0.1*rays(t, x, y, 128, 30, 311)
	heat := paint.Clamp(1.15 * (1 - r/reach) * (1 + 0.25*t.Noise(10, 10, 2, 312)))
	t.Color = paint.Ramp(heat, 0xf05a14, 0xffa030, 0xffe088, 0xfffcec, 0xffffff)
	t.Alpha = max(paint.Smooth(0, 0.4, heat), 0.45*paint.Smooth(0.95, 0, r)) * paint.Smooth(1, 0.9, r)
}

func bulletHole(t *paint.Texel) {
	x, y := t.X-16, t.Y-16
	r := math.Hypot(x, y)
	crater := 8 + 2.6*rays(t, x, y, 32, 9, 320) - r
	t.Color = soot
	t.Tint(paint.Hex(0x7c776e).Scale(1-0.07*y+0.3*t.Noise(3, 3, 1, 321)), paint.Cover(crater))
	t.Tint(paint.Hex(0x0c0b0c), paint.Smooth(6, 3, r))
	t.Alpha = max(paint.Cover(crater), paint.Smooth(15, 4, r)*(0.7+0.5*rays(t, x, y, 32, 14, 322)))
}

func scorch(t *paint.Texel) {
	x, y := t.X-64, t.Y-64
	r := math.Hypot(x, y) / 62
	burn := paint.Smooth(0.92, 0.15, r*(1+0.3*rays(t, x, y, 128, 22, 330))+0.14*t.Noise(12, 12, 3, 331))
	t.Color = paint.Ramp(burn, 0x3c2c20, 0x1e1916, 0x0e0d0e)
	t.Alpha = 0.94 * burn * paint.Smooth(1, 0.85, r)
}
