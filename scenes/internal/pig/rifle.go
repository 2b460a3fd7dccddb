package pig

import "re2dlab/scenes/internal/paint"

// Points of the rifle, in its own joint: the origin is on the bore, above the trigger.
var (
	muzzle   = v(0, 0.52, 0)
	grip     = v(0.012, -0.03, -0.095)
	foregrip = v(-0.025, 0.2, -0.055)
)

// rifle is thicker than a real one so that its barrel survives at two pixels.
func (f *figure) rifle(j joint) {
	steel, dark := plain(paint.Hex(0x666c76)), plain(paint.Hex(0x42464e))
	wood := plain(paint.Hex(0xb0642c))
	f.solid(j, block(v(0, 0.04, -0.008), v(0.026, 0.125, 0.036), 0.008), dark)
	f.solid(j, limb(v(0, -0.06, 0.024), v(0, 0.15, 0.024), 0.024, 0.024), steel)
	f.solid(j, block(v(0, 0.165, 0.05), v(0.012, 0.018, 0.012), 0.004), dark)
	f.solid(j, block(v(0, 0.24, -0.008), v(0.031, 0.075, 0.03), 0.018), wood)
	f.solid(j, limb(v(0, 0.2, 0.036), v(0, 0.29, 0.036), 0.021, 0.021), wood)
	f.solid(j, limb(v(0, 0.3, 0.036), v(0, 0.39, 0.026), 0.013, 0.013), steel)
	f.solid(j, limb(v(0, 0.3, 0), v(0, 0.48, 0), 0.015, 0.015), dark)
	f.solid(j, limb(v(0, 0.48, 0), muzzle.sub(v(0, 0.02, 0)), 0.02, 0.02), steel)
	f.solid(j, limb(v(0, 0.46, 0), v(0, 0.465, 0.058), 0.015, 0.01), dark)
	f.solid(j, limb(v(0, -0.025, -0.04), v(0, -0.06, -0.14), 0.022, 0.025), wood)
	stock := block(v(0, -0.19, -0.04), v(0.024, 0.115, 0.062), 0.012)
	f.solid(j, stock.without(0.01, func(p vec) float64 { return p.z + 0.02 - 0.3*p.y }), wood)

	link := j.at(0, 0.105, -0.035).pitch(4)
	for range 5 {
		f.solid(link, block(v(0, 0, -0.022), v(0.019, 0.04, 0.03), 0.006), dark)
		link = link.at(0, 0, -0.042).pitch(11)
	}
}
