package textures

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

func ceilingLamp(t *paint.Texel) {
	x, y := t.X-64, t.Y-64
	t.Color = iron
	t.Raise(paint.Box(x, y, 63, 63, 3), 3, 3, steel)
	rivet(t, math.Abs(x)-57, math.Abs(y)-57, 2.3)
	age(t, 0.4, 210)
	px, _ := paint.Repeat(x+17.5, 35)
	pane := min(paint.Box(px, y, 15.5, 51, 3), 52-math.Abs(x))
	t.Raise(pane+1, 1.5, -1.5, iron)
	tube := paint.Smooth(-15, 0, paint.Box(px, y, 3, 43, 3))
	prism := 0.03 * math.Sin(y*math.Pi/2)
	shine(t, pane, paint.Ramp(tube+prism, 0x605e52, 0xaeaa98, 0xfffcf0))
}

func stripLight(t *paint.Texel) {
	x, y := t.X-64, t.Y-16
	t.Color = iron.Scale(1.15)
	rivet(t, math.Abs(x)-64, math.Abs(y)-9, 2.2)
	age(t, 0.4, 220)
	lens := paint.Box(x, y, 57, 9, 4)
	t.Raise(lens+2, 2, -2, soot)
	t.Height += 2.5 * paint.Smooth(0, 8, lens)
	shine(t, lens, paint.Ramp(lens/9+0.05*math.Cos(x*math.Pi/2), 0x10389c, 0x2878f0, 0x58b0ff, 0xd0f0ff))
}

// cagedLamp returns a brush for a bulkhead lamp whose glass runs from rim through body to core.
func cagedLamp(rim, body, core uint32) func(*paint.Texel) {
	return func(t *paint.Texel) {
		x, y := t.X-32, t.Y-32
		r := math.Hypot(x, y)
		t.Color = soot
		t.Raise(paint.Box(x, y, 31.6, 31.6, 3), 2, 2, iron.Scale(1.1))
		t.Raise(29-r, 2, 2.5, steel)
		rivet(t, math.Abs(x)-25.5, math.Abs(y)-25.5, 2.4)
		age(t, 0.6, 230)
		t.Round(25-r, 14, 3, paint.Hex(body))
		shine(t, 25-r, paint.Ramp(1.12-r/24+0.06*math.Cos(r*1.7), rim, body, body, core))
		cage := min(1.2-min(math.Abs(math.Abs(x)-10), math.Abs(math.Abs(y)-10)), 27-r)
		t.Raise(cage, 1.2, 1.5, iron.Scale(0.7))
		t.Glow = t.Glow.Scale(1 - paint.Cover(cage))
	}
}
