package pig

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// snoutTip is the middle of the snout's flat end, between the nostrils, in the head's joint.
var snoutTip = v(0, 0.385, -0.025)

func (f *figure) head(j joint, p pose) {
	f.flesh(j, ellipsoid(vec{}, v(0.275, 0.25, 0.235)), face)
	f.flesh(j, ellipsoid(v(0, 0.07, -0.09), v(0.265, 0.2, 0.135)), face)
	f.snout(j.at(snoutTip.x, snoutTip.y, snoutTip.z))
	for _, side := range sides {
		f.eye(j.at(0.118*side, 0.188, 0.092).yaw(24*side).pitch(12), side, p)
		f.ear(j.at(0.19*side, 0.01, 0.135).roll((43 + p.flop) * side).yaw(18 * side).pitch(-2))
	}
	f.helmet(j.at(0, -0.025, 0.185).pitch(9).roll(6))
}

// face paints a blush and a grin.
func face(p vec) paint.RGB {
	x := math.Abs(p.x)
	c := pink.Mix(rosy, 0.7*paint.Smooth(0.085, 0.03, v(x-0.21, p.y-0.17, p.z+0.03).length()))
	if p.y > 0 && x < 0.165 && math.Abs(p.z+0.158-3.2*x*x) < 0.016-0.04*x {
		return maroon
	}
	return c
}

func (f *figure) snout(j joint) {
	nostril := func(p vec) float64 { return v(math.Abs(p.x)-0.05, 0.7*p.y, 0.68*p.z).length() - 0.026 }
	barrel := shape{func(p vec) float64 {
		out := 0.092 * (v(p.x/0.128, 0, p.z/0.092).length() - 1 - 0.7*p.y)
		return -paint.Box(out+0.2, p.y+0.1, 0.2, 0.1, 0.026)
	}, v(0, -0.1, 0), 0.17}
	f.flesh(j, barrel.without(0.008, nostril), func(p vec) paint.RGB {
		if nostril(p) < 0.005 {
			return maroon
		}
		return pink.Mix(rosy, 0.85*paint.Smooth(-0.075, -0.015, p.y))
	})
}

func (f *figure) eye(j joint, side float64, pose pose) {
	f.solid(j, ellipsoid(vec{}, v(0.056, 0.044, 0.066)), func(p vec) paint.RGB {
		inward := -p.x * side
		switch {
		case p.z > 0.07-0.06*pose.frown-0.4*pose.frown*inward:
			return rosy
		case p.y < 0 || math.Hypot(inward-0.012, 0.85*(p.z+0.002)) > 0.031:
			return ivory
		case math.Hypot(p.x+0.012*side+0.011, p.z-0.013) < 0.01:
			return ivory
		}
		return paint.Hex(0x201820)
	})
	inner, outer := v(-0.045*side, 0.014, 0.082-0.04*pose.frown), v(0.04*side, -0.012, 0.082)
	f.solid(j, limb(inner, outer, 0.015, 0.012), plain(paint.Hex(0x8c4a4c)))
}

// ear is a pointed leaf that curls forward, hollow on its front.
func (f *figure) ear(j joint) {
	const length = 0.27
	outline := func(p vec) float64 {
		k := paint.Clamp(p.z / length)
		return 0.75 * min(0.082+0.14*k-0.215*k*k-math.Abs(p.x), length-p.z, p.z+0.04)
	}
	depth := func(p vec) float64 { return p.y - p.z*p.z - 3.5*p.x*p.x + 0.02 }
	leaf := shape{func(p vec) float64 {
		return -blend(outline(p), 0.7*(0.028-math.Abs(depth(p))), 0.02)
	}, v(0, 0.03, 0.115), 0.19}
	f.flesh(j, leaf, func(p vec) paint.RGB {
		if depth(p) > 0 {
			return pink.Mix(paint.Hex(0xd8687a), paint.Smooth(0.012, 0.03, outline(p)))
		}
		return pink.Mix(rosy, 0.6*p.z/length)
	})
}

// helmet is several sizes too small, which leaves the head pink from above.
func (f *figure) helmet(j joint) {
	dome := ellipsoid(vec{}, v(0.148, 0.162, 0.135)).without(0.01, func(p vec) float64 { return p.z })
	f.solid(j, dome, func(p vec) paint.RGB {
		if chevron := p.z + 0.7*math.Abs(p.x); p.y > 0 && math.Abs(p.x) < 0.05 && math.Abs(chevron-0.085) < 0.014 {
			return brass
		}
		return olive
	})
	f.solid(j, hoop(v(0, 0.004, 0.008), 0.152, 0.168, 0.019, 0.013), plain(olive.Scale(0.8)))
}
