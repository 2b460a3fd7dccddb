package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// crack opens hairline cracks where a slow mask passes threshold.
func crack(t *paint.Texel, threshold float64, seed int) {
	mask := paint.Smooth(threshold, threshold+0.25, t.Noise(70, 70, 1, seed))
	if mask == 0 {
		return
	}
	d := t.Cells(t.X+6*t.Noise(14, 14, 3, seed+1), t.Y+6*t.Noise(14, 14, 3, seed+2), 60, seed)
	k := mask * paint.Smooth(0.9, 0.1, d)
	t.Tint(soot, 0.38*k)
	t.Height -= 0.9 * k
}

// span returns v's offset from the middle of the interval of cuts that holds
// it, half that interval's length, and its number. v must not be below cuts[0].
func span(v float64, cuts []float64) (offset, half float64, index int) {
	for index < len(cuts)-2 && v >= cuts[index+1] {
		index++
	}
	half = (cuts[index+1] - cuts[index]) / 2
	return v - cuts[index] - half, half, index
}

func brick(t *paint.Texel) {
	y, row := paint.Repeat(t.Y, 16)
	// Every fourth course shows the bricks' ends, as in a load-bearing wall.
	count, shift := 6, float64(row%2)*0.5
	if row%4 == 3 {
		count, shift = 12, 0.5
	}
	length := 256 / float64(count)
	x, col := paint.Repeat(t.X+shift*length, length)
	col %= count
	pick := func(seed int) float64 { return paint.Hash(col, row, seed) }

	t.Color = paint.Hex(0x968b7b)
	clay := paint.Ramp(pick(1), 0x74483c, 0x93523d, 0xa05c43, 0x985640, 0xab6a4a, 0xb57f5a)
	if pick(2) > 0.92 {
		clay = clay.Mix(paint.Hex(0x5c4c4c), 0.7)
	}
	rough := t.Noise(6, 4, 3, 3)
	chip := paint.Smooth(0.3, 0.8, t.Noise(9, 9, 2, 4))
	d := paint.Box(x, y, length/2-1.1, 6.9, 1.8) + 0.6*rough - 2.2*chip
	t.Raise(d, 1.8, 1.7+1.1*pick(5)+0.03*x*(pick(6)-0.5), clay.Scale(1+0.13*rough))
	t.Height += 0.45 * rough
	t.Tint(cream, 0.26*paint.Smooth(0.25, 0.9, t.Noise(64, 40, 5, 7)))
	stain(t, 0.4, 8)
	mottle(t, 1, 10)
}

var stoneCourses = [][]float64{
	{0, 104, 176, 256}, {0, 72, 168, 256}, {0, 92, 192, 256}, {0, 84, 148, 256}, {0, 76, 184, 256},
}

func stone(t *paint.Texel) {
	y, hh, row := span(t.Y, []float64{0, 60, 104, 160, 204, 256})
	x, hw, col := span(math.Mod(t.X+float64(row*47), 256), stoneCourses[row])
	id := row*4 + col
	t.Color = paint.Hex(0x777062)
	face := t.Noise(22, 14, 4, 20+id)
	d := paint.Box(x, y, hw-1.2, hh-1.2, 4) + 1.1*t.Noise(9, 9, 3, 12)
	c := paint.Ramp(paint.Hash(col, row, 13), 0x85857e, 0x9a9484, 0xa89c84, 0x968a76)
	t.Raise(d, 4, 3.4, c.Scale(1+0.1*face))
	t.Height += 2.1*face*paint.Smooth(2, 9, d) + 0.2*t.Noise(3, 3, 1, 14)
	t.Tint(moss, 0.6*paint.Smooth(7, 0, d)*paint.Smooth(0, 0.6, t.Noise(50, 50, 4, 15)))
	crack(t, 0.35, 16)
	stain(t, 0.3, 17)
	mottle(t, 1, 19)
}

func concrete(t *paint.Texel) {
	x, _ := paint.Repeat(t.X+128, 256)
	y, row := paint.Repeat(t.Y, 128)
	by, board := paint.Repeat(t.Y, 128.0/6)
	grain := t.Noise(64, 2.5, 2, 30+board)
	t.Color = paint.Hex(0x999890).Scale(0.96 + 0.08*paint.Hash(0, board, 21) + 0.05*grain)
	t.Height = 0.8*paint.Hash(row, board, 22) + 0.25*grain + 0.5*paint.Smooth(9.3, 10.6, math.Abs(by))
	t.Raise(1.6-paint.Box(x, y, 128, 64, 0)+0.6*t.Noise(8, 8, 2, 23), 1.6, -1.8, t.Color.Scale(0.88))
	hx, _ := paint.Repeat(t.X, 128)
	hole := paint.Disc(hx, math.Abs(y)-32, 4.4)
	t.Raise(hole, 2.5, -3, paint.Hex(0x6a6660))
	t.Rust = paint.Cover(hole-1) * (0.5 + 0.6*t.Noise(32, 32, 1, 24))
	pore := paint.Smooth(0.68, 0.9, t.Noise(3, 3, 1, 25)+0.45*t.Noise(30, 30, 1, 26))
	t.Height -= 1.2 * pore
	t.Shade(-0.15 * pore)
	t.Tint(grime, 0.25*paint.Smooth(0, 64, y)*paint.Smooth(-0.3, 0.6, t.Noise(6, 128, 3, 27)))
	stain(t, 0.2, 29)
	mottle(t, 1.1, 31)
}

func plaster(t *paint.Texel) {
	trowel := t.Noise(28, 18, 4, 40)
	flake := 0.75*t.Noise(30, 40, 5, 45) + 0.2*t.Noise(5, 5, 2, 46)
	t.Color = paint.Hex(0x9c9587).Scale(1 + 0.12*t.Noise(3, 3, 2, 42))
	t.Raise((0.66-flake)*16, 1, 0.6, paint.Hex(0xa9ac98))
	t.Raise((0.52-flake)*16, 1, 0.6, paint.Hex(0xc2b69a))
	t.Height += 0.9 * trowel
	t.Tint(paint.Hex(0xa48d62), 0.3*paint.Smooth(0, 0.8, t.Noise(80, 110, 4, 43)))
	crack(t, 0.3, 44)
	stain(t, 0.17, 47)
	mottle(t, 0.55, 49)
}
