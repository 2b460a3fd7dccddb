package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

func steelPanel(t *paint.Texel) {
	x, col := paint.Repeat(t.X, 128)
	y, hh, row := span(t.Y, []float64{0, 160, 256})
	c := paint.Hex(0x6f878a).Scale(0.92 + 0.14*paint.Hash(col, row, 100))
	d := paint.Box(x, y, 63, hh-1, 3)
	t.Color = soot
	t.Raise(d, 2.5, 3, c)
	t.Raise(paint.Box(x, y, 46, hh-18, 9), 4, -2.4, c.Scale(0.93))
	if row == 0 {
		t.Raise(paint.Box(math.Abs(x)-19, y, 4.5, hh-32, 4.5), 4, 2.2, c)
	}
	rx, _ := paint.Repeat(x, 22)
	ry, _ := paint.Repeat(y, (hh-9)/math.Round((hh-9)/22))
	rivet(t, 11-math.Abs(rx), math.Abs(y)-hh+9, 2.8)
	if math.Abs(y) < hh-16 {
		rivet(t, math.Abs(x)-55, (hh-9)/math.Round((hh-9)/22)/2-math.Abs(ry), 2.8)
	}
	t.Height += 0.7 * t.Noise(40, 40, 1, 101)
	stain(t, 0.3, 102)
	age(t, 0.8, 104)
}

func ceiling(t *paint.Texel) {
	x, col := paint.Repeat(t.X, 128)
	y, row := paint.Repeat(t.Y, 128)
	c := paint.Hex(0x999c94).Scale(0.94 + 0.1*paint.Hash(col, row, 110))
	t.Color = paint.Hex(0x687375)
	t.Raise(paint.Box(x, y, 56, 56, 4), 3.5, -4, c)
	if col == 1 && row == 0 {
		t.Raise(paint.Box(x, y, 38, 38, 3), 1.5, 2, steel)
		louvres(t, paint.Box(x, y, 32, 32, 2), 8, steel)
	} else {
		rib, _ := paint.Repeat(x, 22)
		t.Raise(min(paint.Box(rib, y, 5, 44, 5), 44-math.Abs(x)), 4, 1.5, c.Scale(1.03))
	}
	t.Raise(paint.Box(math.Abs(x)-64, math.Abs(y)-64, 14, 14, 3), 1.5, 1.6, iron.Scale(1.15))
	rivet(t, math.Abs(x)-57.5, math.Abs(y)-57.5, 2.5)
	age(t, 0.45, 111)
	t.Rust = 0
}

// pillar is fluted cast iron with a riveted collar every two metres.
func pillar(t *paint.Texel) {
	x, y := t.X-64, t.Y-128
	t.Color = seaGreen
	t.Raise(paint.Box(x, y, 44, 106, 4), 3, -3, seaGreen.Scale(0.9))
	flute, _ := paint.Repeat(x, 19)
	t.Raise(min(paint.Box(flute, y, 6.5, 97, 6.5), 38-math.Abs(x)), 6, -3.4, seaGreen.Scale(0.86))
	ry, _ := paint.Repeat(y, 22)
	rivet(t, math.Abs(x)-54, ry, 3)
	if collar := math.Abs(y) - 113; collar > 0 {
		t.Height = 0
		t.Raise(collar, 3, 4, iron.Scale(1.15))
		t.Raise(1.6-math.Abs(collar-5), 1.5, 1, brass)
		rx, _ := paint.Repeat(x, 128.0/6)
		rivet(t, rx, collar-15, 3.6)
	}
	stain(t, 0.3, 120)
	age(t, 0.9, 122)
}

func beam(t *paint.Texel) {
	y := t.Y - 32
	x, _ := paint.Repeat(t.X, 128)
	web := oxide.Mix(iron, 0.25)
	t.Color = web.Scale(1.1)
	t.Raise(paint.Box(x, y, 58, 24, 2), 3, -5, web)
	rx, _ := paint.Repeat(t.X, 16)
	rivet(t, rx, math.Abs(y)-16, 2.6)
	rivet(t, math.Abs(x)-64, math.Abs(y)-9, 3)
	age(t, 0.9, 130)
}

func skirting(t *paint.Texel) {
	x, _ := paint.Repeat(t.X, 128)
	c := seaGreen.Mix(iron, 0.55)
	t.Color = soot
	t.Raise(63.4-math.Abs(x), 1.5, 1.5, c)
	t.Raise(7-math.Abs(t.Y-14), 2, -1.8, t.Color.Scale(0.9))
	t.Round(3-math.Abs(t.Y-27), 3, 1.5, brass.Mix(c, 0.4))
	rx, _ := paint.Repeat(t.X, 32)
	rivet(t, rx, t.Y-14, 2.6)
	t.Tint(grime, 0.5*paint.Smooth(12, 0, t.Y+8*t.Noise(12, 12, 2, 140)))
	age(t, 0.8, 141)
}

func hazard(t *paint.Texel) {
	t.Color = steel.Mix(iron, 0.5)
	chips := 0.6*t.Noise(32, 32, 2, 150) + 0.6*t.Noise(6, 4, 3, 151)
	t.Raise((0.52-chips)*9, 1, 0.6, stripes(t.X+t.Y, 128.0/3))
	t.Tint(grime, 0.3*paint.Smooth(-0.1, 0.8, t.Noise(40, 40, 4, 152)))
	age(t, 0.5, 153)
}

func doorTrack(t *paint.Texel) {
	x := t.X - 16
	t.Color = steel.Mix(iron, 0.4)
	t.Raise(8-math.Abs(x), 2, -4, soot.Scale(1.3))
	tooth, _ := paint.Repeat(t.Y, 8)
	t.Raise(paint.Box(x, tooth, 4.5, 2.4, 1), 1.6, 2.6, steel)
	ry, _ := paint.Repeat(t.Y, 32)
	rivet(t, math.Abs(x)-12.3, ry, 2)
	age(t, 0.7, 160)
}

func crate(t *paint.Texel) {
	x, y := t.X-64, t.Y-64
	bx, board := paint.Repeat(t.X-14, 20)
	c, grain := wood(t, t.Y, t.X, board+3)
	t.Color = soot
	t.Raise(9.5-math.Abs(bx), 1.4, 1.6+0.3*grain, c)
	t.Tint(soot, 0.7*paint.Cover(stencil07(x+23, y-29, 12))*paint.Smooth(-0.7, 0, t.Noise(3, 3, 2, 170)))
	batten := func(inside, along, over, base float64, board int) {
		if inside > 0 {
			c, grain := wood(t, along, over, board)
			t.Height = base
			t.Raise(inside, 1.6, 2+0.3*grain, c.Mix(paint.Hex(0xb48f5e), 0.4))
		}
	}
	batten(8-math.Abs(x-y)/math.Sqrt2, x+y, (x-y)/math.Sqrt2, 2, 20)
	batten(math.Abs(x)-49, y, x, 3.5, 21)
	batten(math.Abs(y)-49, x, y, 3.5, 22)
	mottle(t, 1, 171)
	ax, ay := math.Abs(x), math.Abs(y)
	if bracket := min(max(ax, ay)-50, min(ax, ay)-34); bracket > 0 {
		t.Raise(bracket, 1.2, 1.2, iron.Scale(1.1))
		rivet(t, max(ax, ay)-57, math.Abs(min(ax, ay)-49)-8, 2.2)
		age(t, 1, 173)
	}
}
