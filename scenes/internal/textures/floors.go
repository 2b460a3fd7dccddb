package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// floorTiles lays octagons with small dark squares between them.
func floorTiles(t *paint.Texel) {
	x, col := paint.Repeat(t.X, 64)
	y, row := paint.Repeat(t.Y, 64)
	corner := (math.Abs(x) + math.Abs(y) - 51) / math.Sqrt2
	chip := 2 * paint.Smooth(0.4, 0.9, t.Noise(8, 8, 2, 50))
	octagon := min(paint.Box(x, y, 32, 32, 0), -corner) - 0.9 - chip
	c := paint.Ramp(paint.Hash(col, row, 51), 0x9b9582, 0xaea48b, 0xa39980)
	if (col+row)%2 == 0 {
		c = c.Mix(paint.Hex(0x7f887e), 0.55)
	}
	t.Color = paint.Hex(0x595247)
	t.Raise(octagon, 2, 1.5+0.03*x*(paint.Hash(col, row, 52)-0.5), c.Scale(1+0.08*t.Noise(14, 9, 3, 53+col+4*row)))
	t.Raise(corner-0.9-chip, 2, 1.5, paint.Hex(0x83503e))
	t.Tint(grime, 0.35*paint.Smooth(8, 0, math.Abs(octagon))*paint.Smooth(-0.4, 0.6, t.Noise(40, 40, 3, 54)))
	t.Height += 0.25 * t.Noise(12, 12, 2, 55)
	crack(t, 0.3, 56)
	mottle(t, 1, 59)
}

// flags holds the left, bottom, width and height of each slab, in eighths of the tile; some wrap round.
var flags = [][4]float64{
	{0, 0, 3, 2}, {3, -1, 2, 3}, {5, 0, 3, 3}, {0, 2, 2, 3}, {2, 2, 3, 3}, {5, 3, 3, 2},
	{-1, 5, 2, 3}, {1, 5, 2, 3}, {3, 5, 4, 2}, {5, 7, 2, 1},
}

func flagstones(t *paint.Texel) {
	d, id := -9.0, 0
	for i, f := range flags {
		x, _ := paint.Repeat(t.X-32*f[0]-16*f[2]+128, 256)
		y, _ := paint.Repeat(t.Y-32*f[1]-16*f[3]+128, 256)
		if in := paint.Box(x, y, 16*f[2]-1.3, 16*f[3]-1.3, 5); in > d {
			d, id = in, i
		}
	}
	d += 1.3 * t.Noise(14, 14, 3, 60)
	// Terraces in the noise are the layers along which the stone was split.
	bed := 2.5 * t.Noise(56, 36, 4, 61+id)
	bed = math.Floor(bed) + paint.Smooth(0.65, 1, bed-math.Floor(bed))
	t.Color = paint.Hex(0x575144).Mix(moss, 0.4+t.Noise(40, 40, 2, 62))
	c := paint.Ramp(paint.Hash(id, 0, 63), 0x74797b, 0x898980, 0x978d7c, 0x81796f)
	t.Raise(d, 3, 2.8+0.55*bed, c.Scale(1+0.025*bed))
	t.Height += 0.25 * t.Noise(4, 4, 2, 64)
	t.Tint(grime, 0.3*paint.Smooth(10, 0, d)*paint.Smooth(-0.4, 0.5, t.Noise(30, 30, 3, 65)))
	crack(t, 0.35, 66)
	mottle(t, 1.1, 69)
}

// lugs returns the inside distance of a tread plate's crossed studs.
func lugs(t *paint.Texel, pitch float64) float64 {
	x, col := paint.Repeat(t.X, pitch)
	y, row := paint.Repeat(t.Y, pitch)
	if (col+row)%2 == 0 {
		x = -x
	}
	along := (x + y) / (0.72 * pitch)
	return 0.17*pitch*(1-along*along) - math.Abs(x-y)/math.Sqrt2
}

func treadPlate(t *paint.Texel) {
	x, col := paint.Repeat(t.X, 128)
	y, row := paint.Repeat(t.Y, 128)
	d := paint.Box(x, y, 63, 63, 2)
	c := paint.Hex(0x777e82).Scale(0.94 + 0.12*paint.Hash(col, row, 71))
	t.Color = soot
	t.Raise(d, 2, 2, c)
	t.Raise(min(lugs(t, 128.0/10), d-11), 1.6, 1.3, c.Scale(1.15))
	rivet(t, math.Abs(math.Abs(x)-38)-19, math.Abs(y)-57, 2.6)
	t.Tint(rust, 0.4*paint.Smooth(14, 0, d)*paint.Smooth(-0.2, 0.6, t.Noise(30, 30, 3, 72)))
	age(t, 0.6, 73)
	t.Rust = 0
}

func planks(t *paint.Texel) {
	y, row := paint.Repeat(t.Y, 25.6)
	x, _ := paint.Repeat(t.X+float64(row*3%5)*51.2+20, 256)
	knotX := x - 180*(paint.Hash(row, 0, 80)-0.5)
	knot := math.Exp(-knotX*knotX/90 - (y-3)*(y-3)/22)
	t.Color = paint.Hex(0x30261e)
	c, grain := wood(t, t.X, t.Y+7*knot, row)
	t.Raise(paint.Box(x, y, 127.3, 12.1, 1.5), 1.6, 1.8+0.35*grain, c.Scale(1-0.4*knot*knot))
	t.Raise(paint.Disc(math.Abs(x)-121, math.Abs(y)-6, 1.5), 1, -0.6, soot)
	t.Tint(paint.Hex(0x8c8577), 0.4*paint.Smooth(0, 0.7, t.Noise(90, 30, 3, 81)))
	mottle(t, 0.6, 82)
}

// wood returns the colour and relief of a board whose grain runs along x.
func wood(t *paint.Texel, x, y float64, board int) (paint.RGB, float64) {
	rings := math.Sin(16 * t.NoiseAt(x, y, 128, 14, 1, 83+board))
	grain := 0.4*rings + t.NoiseAt(x, y, 40, 1.6, 2, 84+board)
	return paint.Ramp(paint.Hash(board, 0, 85), 0x7a5a3c, 0x916c46, 0xa27e53).Scale(1 + 0.13*grain), grain
}

func poolTiles(t *paint.Texel) {
	x, col := paint.Repeat(t.X, 16)
	y, row := paint.Repeat(t.Y, 16)
	c := paint.Ramp(paint.Hash(col, row, 86), 0x4f8f96, 0x6aaaa8, 0x74b2ac, 0x7db6b0, 0xa3c8bb)
	t.Color = paint.Hex(0xa5a794).Mix(moss, 0.3+t.Noise(32, 32, 3, 87))
	t.Raise(paint.Box(x, y, 7.3, 7.3, 1.6), 1.8, 1.1+0.07*y*(paint.Hash(col, row, 88)-0.5), c.Scale(1+0.008*y))
	mottle(t, 0.6, 89)
}

// stair repeats every quarter metre and has no nosing, so that it suits treads and risers of any size.
func stair(t *paint.Texel) {
	y, _ := paint.Repeat(t.Y, 32)
	x, col := paint.Repeat(t.X, 16)
	t.Color = soot
	t.Raise(15.4-math.Abs(y), 2, 2.4, steel)
	t.Raise(10-math.Abs(y), 1.5, -1.2, steel.Mix(iron, 0.55))
	t.Raise(paint.Box(x+0.3*y*float64(col%2*2-1), y, 2.4, 7, 2.4), 2, 1.6, steel.Scale(1.08))
	age(t, 0.7, 92)
}
