package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

const (
	skyWidth  = 1024
	skyHeight = 512
	sunColumn = 600
)

// sky is an equirectangular dusk with the horizon on the middle row.
func sky(t *paint.Texel) {
	up := t.Y - skyHeight/2
	fromSun, _ := paint.Repeat(t.X-sunColumn+skyWidth/2, skyWidth)
	// Everything that depends on the column fades out overhead, where all columns meet.
	warmth := (0.5 + 0.5*math.Cos(fromSun*2*math.Pi/skyWidth)) * paint.Smooth(230, 60, up)
	k := math.Pow(paint.Clamp(up/256), 0.72)
	cool := paint.Ramp(k, 0xb88a8c, 0x96799a, 0x5e6492, 0x3f4c7c, 0x2c3864, 0x222c54)
	warm := paint.Ramp(k, 0xffc478, 0xf2a070, 0xae7c8c, 0x5c608e, 0x323e6c, 0x222c54)
	t.Color = cool.Mix(warm, warmth)
	sun := math.Hypot(fromSun, (up-27)*1.15)
	t.Tint(paint.Hex(0xffdc98), 0.85*math.Exp(-sun/38))
	t.Tint(paint.Hex(0xfff6d8), paint.Smooth(8.5, 6.5, sun))
	if up > 0 {
		clouds(t, up, warmth)
	}
	if up < 60 {
		land(t, up, cool.Mix(warm, 0.7*warmth))
	}
}

// clouds lie on a curved layer, which flattens them toward the horizon and keeps the zenith unpinched.
func clouds(t *paint.Texel, up, warmth float64) {
	reach := 250 / (math.Tan(min(up, 255.9)*math.Pi/skyHeight) + 0.2)
	sin, cos := math.Sincos((t.X - sunColumn) * 2 * math.Pi / skyWidth)
	x, y := reach*sin, reach*cos
	density := func(x, y float64) float64 {
		return t.NoiseAt(x+0.3*y, y/2, 170, 48, 5, 283) + 0.12 + 0.25*t.NoiseAt(x*0.37, y*0.31, 200, 170, 1, 281)
	}
	d := density(x, y)
	cover := paint.Smooth(0.02, 0.45, d) * paint.Smooth(8, 42, up)
	if cover == 0 {
		return
	}
	rim := paint.Clamp(0.4 + 1.7*(d-density(x, y+22)) - 0.8*(d-0.3))
	low := paint.Smooth(210, 20, up)
	lit := paint.Hex(0x8a789c).Mix(paint.Hex(0xd8949a).Mix(paint.Hex(0xffb87c), warmth), low)
	dark := paint.Hex(0x33385c).Mix(paint.Hex(0x6c5678), low)
	t.Tint(dark.Mix(lit, rim), 0.9*cover)
}

func land(t *paint.Texel, up float64, haze paint.RGB) {
	ridge := func(height, swing, cell float64, seed int) float64 {
		return paint.Cover(height + swing*t.NoiseAt(t.X, 0, cell, skyHeight, 5, seed) - up)
	}
	t.Tint(haze.Mix(paint.Hex(0x5a5478), 0.45+up/110), ridge(17, 13, 110, 290))
	t.Tint(haze.Mix(paint.Hex(0x3e3e5e), 0.72+up/110), ridge(9, 9, 80, 291))
	works(t, up)
	t.Tint(paint.Ramp(-up/70, 0x2c2c42, 0x242636, 0x1e202a), ridge(1.5, 2.5, 30, 292))
}

// works raises a far industrial skyline, one building to a plot.
func works(t *paint.Texel, up float64) {
	x, plot := paint.Repeat(t.X, 16)
	if plot == 0 || plot == skyWidth/16-1 || t.NoiseAt(float64(plot*16), 0, 90, skyHeight, 1, 293) < -0.2 {
		return
	}
	roof := 4 + 9*paint.Hash(plot, 0, 294)
	shape := min(8.5-math.Abs(x), roof-up)
	switch kind := paint.Hash(plot, 0, 295); {
	case kind < 0.28: // chimney
		shape = max(shape, min(2-up/40-math.Abs(x-2), 16+1.7*roof-up))
	case kind < 0.4: // water tower
		shape = max(shape, paint.Box(x, up-roof-11, 4.5, 3.2, 2), min(0.5-math.Abs(math.Abs(x)-2.6), roof+10-up))
	case kind < 0.55: // cooling tower
		shape = min(4.4+(up-17)*(up-17)/80-math.Abs(x), 22-up)
	case kind < 0.8: // saw-tooth shed
		tooth, _ := paint.Repeat(x, 16.0/3)
		shape = min(8.5-math.Abs(x), roof+0.5*tooth-up)
	}
	t.Tint(paint.Hex(0x33324c), paint.Cover(shape))
	if shape > 1.5 && up < roof && int(up)%3 == 0 && paint.Hash(int(t.X), int(up), 296) < 0.1 {
		t.Color = paint.Hex(0xe0a860)
	}
}
