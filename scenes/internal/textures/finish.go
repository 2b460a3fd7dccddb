package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// The palette: warm masonry against sea-green machine paint, with ochre for warnings.
var (
	steel    = paint.Hex(0x858d92)
	iron     = paint.Hex(0x545b61)
	soot     = paint.Hex(0x24252a)
	seaGreen = paint.Hex(0x5b827d)
	oxide    = paint.Hex(0x96503a)
	rust     = paint.Hex(0x80502f)
	ochre    = paint.Hex(0xd6a338)
	brass    = paint.Hex(0xb49655)
	cream    = paint.Hex(0xd0c5a8)
	grime    = paint.Hex(0x453c31)
	moss     = paint.Hex(0x5c683c)
)

// mottle adds the blotches and fine grain that keep a flat colour from looking printed.
func mottle(t *paint.Texel, amount float64, seed int) {
	t.Shade(amount * (0.13*t.Noise(48, 48, 4, seed) + 0.06*t.Noise(2, 2, 1, seed+1)))
}

// stain adds dirt that has run down a wall.
func stain(t *paint.Texel, amount float64, seed int) {
	t.Tint(grime, amount*paint.Smooth(0, 0.9, 0.6*t.Noise(7, 128, 3, seed)+0.7*t.Noise(64, 96, 2, seed+1)))
}

// age finishes painted metal with rust spots, scratches and rubbed edges.
func age(t *paint.Texel, amount float64, seed int) {
	mottle(t, 1, seed)
	spots := 0.75*t.Noise(40, 40, 3, seed+2) + 0.45*t.Noise(5, 5, 2, seed+3)
	t.Tint(rust, amount*(0.25*paint.Smooth(0.15, 0.6, spots)+0.55*paint.Smooth(0.56, 0.66, spots)))
	scratch := paint.Smooth(0.6, 0.69, t.NoiseAt(t.X, t.Y+t.Noise(64, 64, 1, seed)*22, 22, 1.3, 1, seed+4))
	t.Shade(0.3 * amount * scratch * paint.Smooth(0.1, 0.4, t.Noise(32, 32, 1, seed+5)))
	t.Wear = 0.75
}

// rivet sets a domed head at the offset (x, y). About half of them weep rust.
func rivet(t *paint.Texel, x, y, r float64) {
	d := paint.Disc(x, y, r)
	if d < -1 {
		return
	}
	t.Tint(soot, 0.3)
	t.Round(d, r, t.Height, t.Color.Mix(steel, 0.5).Scale(1.2))
	if y < -0.6*r {
		t.Rust = paint.Clamp(0.2 + 1.3*t.Noise(12, 12, 1, 70))
	}
}

// louvres sinks a vent with horizontal blades into the shape.
func louvres(t *paint.Texel, inside, pitch float64, c paint.RGB) {
	if inside < 0 {
		return
	}
	t.Raise(inside, 1.5, -4, soot)
	y, _ := paint.Repeat(t.Y, pitch)
	t.Raise(min(inside-1.5, 0.3*pitch-math.Abs(y)), 0.3*pitch, 3, c.Scale(1+0.5*y/pitch))
}

// stripes returns the warning colour at a position along a slanted axis.
func stripes(along, period float64) paint.RGB {
	s, _ := paint.Repeat(along, period)
	return paint.Hex(0x333235).Mix(ochre, paint.Cover(period/4-math.Abs(s)))
}

// shine lights the shape from within.
func shine(t *paint.Texel, inside float64, c paint.RGB) {
	k := paint.Cover(inside)
	t.Tint(c.Scale(0.7), k)
	t.Glow = t.Glow.Mix(c, k)
	t.Wear *= 1 - k
}

// stencil07 returns the inside distance of the station's number, 2·size high, around the origin.
func stencil07(x, y, size float64) float64 {
	x, y = x/size, y/size
	zero := min(0.16-math.Abs(paint.Box(x+0.72, y, 0.42, 0.84, 0.36)), math.Abs(x+0.72)-0.06)
	bar := paint.Box(x-0.72, y-0.84, 0.56, 0.16, 0)
	leg := min(0.18-math.Abs(x-0.82-0.42*y), 0.58-y, y+1)
	return size * max(zero, bar, leg)
}
