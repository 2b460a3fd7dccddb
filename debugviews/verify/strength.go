package verify

import (
	"re2dlab/renderer"
	"re2dlab/world"
)

// An arrival is how much of a lamp the renderer's shadows leave at a pixel. The rays have judged that.
type arrival struct {
	lamp      *lamp
	some, all bool
}

// The sum of the lights is right within a share of itself, plus a share of their colours: float32 blurs
// the distance and the angle.
const (
	strengthShare = 0.005
	strengthFloor = 5e-4
)

// A lightRange is the least and the most that the lights may add up to.
type lightRange struct{ least, most [3]float64 }

func (r *lightRange) holds(sum renderer.Value) bool {
	for c, drawn := range sum.RGB {
		if !(float64(drawn) >= r.least[c] && float64(drawn) <= r.most[c]) {
			return false
		}
	}
	return true
}

// judgeStrength holds the dynamic light at a pixel against the falloffs, cones and angles of the lights.
func (p *pixel) judgeStrength(sum renderer.Value) finding {
	exact := p.lightAt(p.shown.at)
	if exact.holds(sum) {
		return finding{}
	}
	widened := exact
	fits := func(at world.Vec3) bool {
		beside := p.lightAt(at)
		for c := range beside.least {
			widened.least[c] = min(widened.least[c], beside.least[c])
			widened.most[c] = max(widened.most[c], beside.most[c])
		}
		return widened.holds(sum)
	}
	if p.anyPointBeside(fits) {
		return finding{kind: excused}
	}
	return wrong(wrongLight, "%s takes %.4f of the dynamic lights, which give it from %.4f to %.4f",
		p.name(p.shown.owner), sum.RGB, exact.least, exact.most)
}

func (p *pixel) lightAt(at world.Vec3) (r lightRange) {
	for _, a := range p.arrivals {
		toLight, _ := a.lamp.toward(at)
		share := a.lamp.Share(a.lamp.from, at) * p.response(p.shown.plane.Dir.Dot(toLight))
		for c, color := range a.lamp.color {
			if a.all {
				r.least[c] += color * (share*(1-strengthShare) - strengthFloor)
			}
			if a.some {
				r.most[c] += color * (share*(1+strengthShare) + strengthFloor)
			}
		}
	}
	for c := range r.most {
		r.most[c] += faintest // of a lamp whose radius ends here
	}
	return r
}

// response is the share of a light that the shown thing takes without its normal map: see the shader specification.
func (p *pixel) response(facing float64) float64 {
	switch sprite := p.shown.owner.Sprite; {
	case sprite == world.None:
		return min(max(4*facing, 0), 1) * (0.25 + 0.75*facing)
	case p.state.Sprites[sprite].Character == "":
		return 0.3 + 0.7*min(max(0.5+0.6*facing, 0), 1)
	}
	return 1
}
