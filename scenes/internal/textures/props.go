package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// roundness shades a standing cylinder at side, which runs from -1 to 1 across it.
func roundness(side float64) float64 {
	return 0.48 + 0.55*math.Sqrt(max(0, 1-side*side)) - 0.1*side + 0.28*math.Exp(-30*(side+0.38)*(side+0.38))
}

func barrel(t *paint.Texel) {
	x := t.X - 40
	// The hoops sag toward the viewer, who stands taller than a barrel.
	sag := math.Sqrt(max(0, 1-x*x/(37*37)))
	y := t.Y - 4*(1-sag)
	hoop := min(math.Abs(y-2), math.Abs(y-38), math.Abs(y-73), math.Abs(y-107))
	around := 35 * math.Asin(max(-1, min(1, x/36)))

	t.Color = paint.Hex(0xa4482f).Mix(cream, 0.9*paint.Cover(13-math.Abs(y-55.5)))
	sign := (12 - math.Abs(around) - math.Abs(y-55.5)) / math.Sqrt2
	t.Tint(soot, paint.Cover(sign+1))
	t.Tint(ochre, paint.Cover(sign))
	t.Tint(soot, paint.Cover(max(paint.Box(around, y-58, 1.2, 3.6, 1), paint.Disc(around, y-51, 1.4))))
	stain(t, 0.45, 340)
	age(t, 1.3, 342)
	t.Tint(steel, 0.5*paint.Cover(1.2-hoop)*paint.Smooth(-0.3, 0.3, t.Noise(8, 8, 2, 348)))
	for _, at := range []float64{2, 38, 73, 107} {
		t.Shade(0.3*paint.Smooth(2, 0, math.Abs(y-at-0.8)) - 0.42*paint.Smooth(2.6, 0, math.Abs(y-at+2.8)))
	}
	t.Shade(roundness(x/36) - 1)
	t.Alpha = paint.Cover(min(35.5+1.6*paint.Smooth(3, 1, hoop)-math.Abs(x), y+0.5, 110-y))
	if lid := 1 - math.Hypot(x/37, (t.Y-113)/5); lid > 0 {
		t.Color = paint.Hex(0xb98670).Mix(paint.Hex(0x6a3528).Scale(1+x/110), paint.Smooth(0.1, 0.25, lid))
		t.Tint(steel, paint.Cover(paint.Box(x-15, t.Y-113.5, 4, 1.3, 1.3)))
		t.Alpha = 1
	}
}

// plant is a clump of broad blades in a clay pot.
func plant(t *paint.Texel) {
	const blades = 23
	x := t.X - 64
	t.Color, t.Alpha = paint.Hex(0x3c5c30), 0
	for i := range blades {
		// Later blades are shorter and lighter, and so read as nearer.
		near := float64(i) / (blades - 1)
		lean := 2*math.Mod(float64(i)*0.618+0.5, 1) - 1
		length := (122 - 52*near) * (1 - 0.24*lean*lean)
		blade(t, x-7*lean, t.Y-33, lean*(0.34+0.3*near), lean*(0.55+1.25*near)/length, length, near)
	}
	half := 16 + t.Y*0.17 + 2.5*paint.Cover(t.Y-29)
	if pot := min(half-math.Abs(x), 38-t.Y); pot > -0.4 {
		t.Color = paint.Hex(0xaa6844).Scale(0.92 * roundness(x/half))
		t.Shade(0.2*paint.Smooth(35, 37, t.Y) - 0.4*paint.Smooth(3, 0, math.Abs(t.Y-27.5)))
		t.Tint(cream, 0.25*paint.Smooth(0.1, 0.7, t.Noise(12, 8, 3, 350)))
		mottle(t, 1, 351)
		t.Alpha = max(t.Alpha, paint.Cover(pot))
	}
}

// blade paints a leaf along a circular arc from the origin. It sets out tilt
// radians from upright and turns by curve radians a pixel.
func blade(t *paint.Texel, x, y, tilt, curve, length, near float64) {
	if curve < 0 {
		x, tilt, curve = -x, -tilt, -curve
	}
	sin, cos := math.Sincos(tilt)
	x, y = x*cos-y*sin, x*sin+y*cos
	radius := 1 / max(curve, 1e-4)
	side := math.Hypot(radius-x, y) - radius
	if math.Abs(side) > 10 {
		return
	}
	along := math.Atan2(y, radius-x) * radius / length
	if along < 0 || along > 1 {
		return
	}
	half := 6.5*math.Sin(math.Pi*math.Pow(along, 1.5)) + 1.1*(1-along)
	inside := half - math.Abs(side)
	t.Shade(-0.35 * paint.Smooth(-3, 0, inside) * t.Alpha)
	c := paint.Ramp(0.15+0.35*near+0.45*along, 0x24402a, 0x47743a, 0x92b258)
	c = c.Scale(1 + 0.12*math.Tanh(2*side) + 0.05*math.Sin(along*length*1.1-1.5*math.Abs(side)))
	t.Tint(c.Mix(paint.Hex(0xb8c878), 0.45*paint.Smooth(0.9, 0.2, math.Abs(side))), paint.Cover(inside))
	t.Alpha = max(t.Alpha, paint.Cover(inside))
}
