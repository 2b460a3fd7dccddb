package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// grate's bars cover over half of it, so that its smallest mipmaps pass the alpha test instead of vanishing.
func grate(t *paint.Texel) {
	x, _ := paint.Repeat(t.X, 16)
	y, _ := paint.Repeat(t.Y, 32)
	bars := -paint.Box(x, y, 5.2, 13, 2)
	frame := 5 - paint.Box(t.X-64, t.Y-64, 64, 64, 0)
	t.Color = iron
	t.Raise(max(bars, frame), 2, 1.8, steel.Scale(0.92))
	t.Raise(frame, 1.5, 1, steel)
	age(t, 1, 240)
	t.Alpha = paint.Cover(max(bars, frame))
}

func railing(t *paint.Texel) {
	x, _ := paint.Repeat(t.X, 128)
	postX := 64 - math.Abs(x)
	y := t.Y - 56
	t.Color = seaGreen.Scale(0.7)
	solid := -9.0
	bar := func(inside, r, base float64, c paint.RGB) {
		t.Round(inside, r, base, c)
		solid = max(solid, inside)
	}
	ring := math.Hypot(x, y)
	brace := math.Abs(math.Abs(x)*0.53 - math.Abs(y)*0.848)
	bar(min(2.3-brace, ring-16, 40-math.Abs(y)), 2.3, 0, seaGreen)
	bar(2.6-math.Abs(ring-17), 2.6, 0.5, seaGreen.Scale(1.1))
	bar(3-math.Abs(math.Abs(y)-40), 3, 0.5, seaGreen)
	bar(min(4.6-postX, 122-t.Y), 4.6, 1, seaGreen.Scale(1.1))
	bar(paint.Box(postX, math.Abs(y)-40, 6.5, 5, 2), 4, 2, seaGreen)
	bar(paint.Box(postX, t.Y, 10, 6, 2), 3, 2, iron)
	if t.Y > 115.5 {
		t.Color = ochre.Scale(0.6)
	}
	bar(5.2-math.Abs(t.Y-121.5), 5.2, 1, ochre)
	bar(paint.Box(postX, t.Y-121, 7.5, 6, 2), 5, 2, ochre.Scale(0.85))
	age(t, 0.8, 250)
	t.Alpha = paint.Cover(solid)
}

func glass(t *paint.Texel) {
	runs := paint.Smooth(0, 0.8, t.Noise(4, 128, 2, 260)) * paint.Smooth(-0.4, 0.5, t.Noise(40, 64, 2, 261))
	sheen := paint.Smooth(0.1, 0.6, t.NoiseAt(t.X-t.Y, 0, 20, 128, 2, 262))
	t.Color = paint.Hex(0x8fbcc8).Mix(paint.Hex(0xe0f0f0), 0.5*sheen+0.5*runs)
	t.Alpha = 0.55 + 0.22*sheen + 0.22*runs
}

func water(t *paint.Texel) {
	x, y := t.X+12*t.Noise(36, 36, 2, 270), t.Y+12*t.Noise(36, 36, 2, 271)
	swell := t.NoiseAt(x, y, 44, 26, 2, 272)
	web := math.Exp(-t.Cells(x, y, 42, 273)/2.2) * paint.Smooth(-0.7, 0.5, t.Noise(64, 64, 1, 275))
	t.Color = paint.Ramp(0.5+0.45*swell, 0x265f6c, 0x3d8a8e).Mix(paint.Hex(0xa0dcd0), 0.5*web)
	t.Height = 2 * swell
}
