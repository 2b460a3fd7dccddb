package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

var signalGreen = paint.Hex(0x58f0a0)

// pipe runs a level pipe at height y, with a flanged joint every period pixels.
func pipe(t *paint.Texel, y, r, period, shift float64, c paint.RGB) {
	dy := math.Abs(t.Y - y)
	x, _ := paint.Repeat(t.X+shift, period)
	t.Round(r-dy, r, 0, c)
	t.Round(min(r+2.5-dy, 40*(2.4-math.Abs(math.Abs(x)-2.9))), r+2.5, 0, c.Mix(steel, 0.6))
	if math.Abs(x) < 5 && math.Abs(t.Y-y+r) < 2 {
		t.Rust = 0.7
	}
}

// dial draws a pressure gauge around the offset (x, y), its needle turned clockwise from up in radians.
func dial(t *paint.Texel, x, y, r, needle float64) {
	d := paint.Disc(x, y, r)
	if d < -1 {
		return
	}
	t.Raise(d, 1.6, 3, brass)
	t.Raise(d-2.6, 1, -1.5, paint.Hex(0xe4dcc0))
	angle := math.Atan2(x, y)
	tick, _ := paint.Repeat(angle, math.Pi/6)
	if d > 3.5 && d < 3.5+0.18*r && math.Abs(angle) < 2.4 {
		t.Tint(paint.Hex(0xc03020), paint.Smooth(1.2, 1.3, angle))
		t.Tint(soot, paint.Cover(0.5-math.Abs(tick)*(r-d)))
	}
	sin, cos := math.Sincos(needle)
	t.Tint(soot, paint.Cover(max(paint.Box(x*cos-y*sin, x*sin+y*cos-0.25*r, 0.6, 0.4*r, 0), d-r+1.5)))
}

func techWall(t *paint.Texel) {
	x, col := paint.Repeat(t.X, 128)
	y, hh, row := span(t.Y, []float64{0, 26, 104, 122, 252, 346, 384})
	c := []paint.RGB{iron, seaGreen, iron, paint.Hex(0x929c9c), iron, paint.Hex(0x77858a)}[row]
	t.Color = soot
	if row == 4 {
		rib, _ := paint.Repeat(t.X, 16)
		t.Height = -6
		t.Raise(6-math.Abs(rib), 2, 1.2, iron)
	} else {
		t.Raise(paint.Box(x, y, 63.3, hh-0.7, 2), 2.2, 2.5, c)
	}
	switch row {
	case 1:
		t.Raise(paint.Box(x, y, 46, 27, 4), 1.5, 1.5, c.Scale(1.08))
		louvres(t, paint.Box(x, y, 41, 22, 3), 8, c.Scale(1.15))
	case 2:
		t.Tint(ochre, 0.85*paint.Cover(4-math.Abs(y)))
	case 3:
		servicePanel(t, x, y, col, c)
	case 5:
		slot, _ := paint.Repeat(x, 16)
		t.Raise(min(paint.Box(slot, y, 2.6, 9, 2.6), 48-math.Abs(x)), 1.5, -2.5, soot)
	}
	if row != 2 && row != 4 {
		rivet(t, math.Abs(x)-55, math.Abs(y)-hh+7.5, 2.4)
	}
	pipe(t, 322, 15, 128, 0, oxide)
	pipe(t, 289, 9, 256, 64, seaGreen.Scale(1.2))
	pipe(t, 267, 5, 128, 40, brass)
	t.Tint(grime, 0.45*paint.Smooth(40, 0, t.Y+20*t.Noise(14, 30, 3, 180))*paint.Smooth(0, 3, t.Y))
	stain(t, 0.22, 181)
	age(t, 0.65, 183)
}

// servicePanel fills the eye-level row: a hatch in one bay, gauges in the other.
func servicePanel(t *paint.Texel, x, y float64, bay int, c paint.RGB) {
	if bay == 0 {
		hatch := paint.Box(x, y, 44, 50, 9)
		t.Raise(hatch, 1.5, -2, iron)
		t.Raise(hatch-2.5, 2.5, 3, c.Scale(0.96))
		louvres(t, paint.Box(x, y+28, 26, 10, 2), 6, c)
		t.Raise(paint.Box(x-31, y-4, 2.5, 12, 2.5), 2, 3, iron)
		t.Raise(paint.Box(x+43, math.Abs(y)-28, 4, 7, 1), 2, 2, iron)
		t.Tint(paint.Hex(0x39494e), 0.8*paint.Cover(stencil07(x+4, y-16, 13)))
		return
	}
	t.Raise(paint.Box(x, y, 44, 50, 4), 3, -2.5, c.Scale(0.78))
	pipes := min(3-math.Abs(math.Abs(x)-19), 20*(y+10), 20*(66-y), -20*paint.Disc(math.Abs(x)-19, y-20, 14))
	t.Round(pipes, 3, -1, brass.Scale(0.85))
	t.Raise(paint.Box(x, y+22, 34, 17, 3), 2, 4, seaGreen)
	dial(t, x+19, y-20, 15, -0.7)
	dial(t, x-19, y-20, 15, 0.9)
	lx, lamp := paint.Repeat(x+24, 12)
	if lamp >= 0 && lamp < 4 {
		t.Raise(paint.Box(lx, y+17, 4.6, 3.6, 1), 1, -1, soot)
		colors := []paint.RGB{signalGreen, signalGreen, paint.Hex(0xffb040), paint.Hex(0x201008)}
		shine(t, paint.Box(lx, y+17, 3, 2, 1), colors[lamp])
		t.Raise(paint.Disc(lx, y+29, 3), 2, 2, soot.Scale(1.5))
	}
}

func door(t *paint.Texel) {
	x, y := t.X-128, t.Y
	ax := math.Abs(x)
	t.Color = iron
	t.Raise(paint.Box(x, y-160, 127, 159, 2), 3, 3, steel.Mix(iron, 0.4))
	field := min(paint.Box(x, y-178, 108, 122, 2), (208-ax-math.Abs(y-178))/math.Sqrt2)
	t.Raise(field, 4, -4, seaGreen)
	t.Raise(min(field-9, math.Abs(y-160)-27), 3, 2.2, seaGreen.Scale(1.1))
	t.Tint(cream, 0.9*paint.Cover(stencil07(x, y-252, 25))*paint.Smooth(-0.8, -0.3, t.Noise(5, 5, 3, 190)))
	louvres(t, paint.Box(ax-44, y-94, 30, 15, 3), 8, seaGreen.Scale(1.15))
	rib, _ := paint.Repeat(ax-52, 14)
	t.Raise(min(paint.Box(rib, y-238, 3.5, 32, 3.5), 14-math.Abs(ax-66)), 3, 2, seaGreen.Scale(1.15))

	band := paint.Box(x, y-27, 120, 19, 1)
	t.Raise(band, 1.5, -1.2, stripes(y-ax, 40).Mix(steel, paint.Smooth(0.45, 0.55, t.Noise(9, 5, 3, 191))))
	ry, _ := paint.Repeat(y, 26)
	rx, _ := paint.Repeat(x, 26)
	if y > 52 {
		rivet(t, ax-117, ry, 3.2)
	}
	if ax < 106 {
		rivet(t, rx, y-309, 3.2)
	}
	doorLock(t, x, y-160)
	t.Tint(grime, 0.35*paint.Smooth(70, 0, y+30*t.Noise(14, 40, 3, 192)))
	stain(t, 0.25, 193)
	age(t, 0.85, 195)
	t.Raise(paint.Box(ax-82, y-196, 13, 5, 2), 1, -1, soot)
	shine(t, paint.Box(ax-82, y-196, 10.5, 2.5, 2), paint.Hex(0xffa030))
}

// doorLock draws the handwheel at the offset (x, y) and the bolts that it drives.
func doorLock(t *paint.Texel, x, y float64) {
	ax := math.Abs(x)
	t.Raise(paint.Box(x, y, 108, 21, 0), 2, -1, iron.Scale(0.85))
	t.Round(min(5.5-math.Abs(math.Abs(y)-9), 9*(124-ax)), 5.5, 2, steel.Scale(1.3))
	if clamp := paint.Box(ax-90, y, 10, 23, 2); clamp > 0 {
		t.Height = 4
		t.Raise(clamp, 2, 4, ochre.Scale(0.85))
		rivet(t, ax-90, math.Abs(y)-16, 2.6)
	}
	r := math.Hypot(x, y)
	if r > 48 {
		return
	}
	t.Height = 2
	t.Raise(48-r, 3, 4, steel)
	t.Raise(41-r, 3, -5, iron.Scale(0.8))
	spoke, _ := paint.Repeat(math.Atan2(x, y)+math.Pi/5, 2*math.Pi/5)
	red := paint.Hex(0xb4402e)
	t.Round(min(3.4-math.Abs(spoke)*r, 30-r), 3.4, 5, red)
	t.Round(5-math.Abs(r-31), 5, 6, red)
	t.Round(10-r, 6, 6, red)
	t.Round(4.5-r, 3, 11, brass)
}

func console(t *paint.Texel) {
	x, y := t.X-64, t.Y-64
	t.Color = soot
	t.Raise(paint.Box(x, y, 63.5, 63.5, 3), 3, 3, paint.Hex(0x788683))
	t.Raise(paint.Box(x+15, y-21, 42, 35, 6), 2, 2, iron.Scale(0.85))
	t.Raise(paint.Box(x, y+37, 54, 17, 2), 1.5, -2, iron)
	rivet(t, math.Abs(x)-58, math.Abs(y)-58, 2)
	age(t, 0.5, 200)
	dial(t, x-44, y-41, 13, 0.6)
	dial(t, x-44, y-11, 13, -1)
	kx, col := paint.Repeat(x, 12.5)
	ky, row := paint.Repeat(y+37, 14)
	if math.Abs(x) < 50 && math.Abs(y+37) < 14 {
		key := paint.Box(kx, ky, 4.6, 4.6, 1)
		t.Raise(key, 1.5, 2, cream.Scale(0.75))
		if pick := paint.Hash(col, row, 207); pick < 0.45 {
			colors := []paint.RGB{signalGreen, paint.Hex(0xffb040), paint.Hex(0xff4830)}
			shine(t, key-1, colors[int(pick*100)%3].Scale(0.85))
		}
	}
	if screen := paint.Box(x+15, y-21, 37, 30, 6); screen > -1 {
		t.Raise(screen, 2, -2, soot)
		shine(t, screen-1, readout(x+15, y-21).Scale(0.5+0.5*paint.Smooth(0, 7, screen)))
	}
}

// readout is the screen's picture: a pressure trace, tank levels and lines of text.
func readout(x, y float64) paint.RGB {
	gx, _ := paint.Repeat(x, 9)
	gy, _ := paint.Repeat(y, 9)
	lit := 0.0
	switch {
	case y > 0:
		trace := math.Abs(y - 14 - 6*math.Sin(x*0.19) - 3*math.Sin(x*0.47+1))
		grid := paint.Cover(0.5 - min(math.Abs(gx), math.Abs(gy)))
		lit = 0.14*grid + paint.Smooth(1.9, 0.4, trace) + 0.2*paint.Smooth(6, 0, trace)
	case x < 0 && x > -30 && y > -24:
		bx, bar := paint.Repeat(x, 6)
		lit = 0.7 * paint.Cover(min(2-math.Abs(bx), -19+16*paint.Hash(bar, 0, 208)-y))
	case x > 3 && x < 31 && y > -24 && y < -4:
		ly, line := paint.Repeat(y, 4)
		if paint.Hash(int(x/3), line, 209) < 0.72 {
			lit = 0.6 * paint.Cover(0.9-math.Abs(ly))
		}
	}
	return paint.Ramp(lit, 0x0c3a34, 0x30b888, 0xb0ffd8)
}
