package pig

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

var (
	pink    = paint.Hex(0xf4a8a4)
	rosy    = paint.Hex(0xe67f88)
	maroon  = paint.Hex(0x62283a)
	horn    = paint.Hex(0x5a4044)
	olive   = paint.Hex(0x6f7c45)
	khaki   = paint.Hex(0xa39862)
	drab    = paint.Hex(0x857d52)
	leather = paint.Hex(0x63422c)
	brass   = paint.Hex(0xe8c058)
	scarlet = paint.Hex(0xc83c30)
	ivory   = paint.Hex(0xfff8ee)

	sides = []float64{-1, 1}
)

// build assembles the pig in a pose.
func build(p pose) figure {
	var f figure
	trunk := p.trunk()
	f.torso(trunk)
	f.kit(trunk)
	f.tail(trunk.at(0, -0.26, -0.19).yaw(p.wag))
	f.head(p.head(), p)
	for _, side := range sides {
		f.leg(trunk.model(v(0.155*side, 0, -0.2)), p.foot(side))
		elbow, hand := p.arm(side)
		f.arm(trunk.model(v(0.27*side, 0, 0.25)), elbow, hand)
	}
	if p.armed {
		f.rifle(p.rifle())
	}
	return f
}

func (f *figure) torso(j joint) {
	f.flesh(j, ellipsoid(v(0, 0.01, -0.03), v(0.33, 0.31, 0.32)), func(p vec) paint.RGB {
		return pink.Mix(paint.Hex(0xfcc8bc), paint.Smooth(0.2, 0.28, p.y))
	})
	f.flesh(j, ellipsoid(v(0, -0.01, 0.19), v(0.26, 0.22, 0.2)), plain(pink))
	shorts := ellipsoid(v(0, 0.01, -0.035), v(0.342, 0.322, 0.335))
	f.solid(j, shorts.without(0.01, func(p vec) float64 { return -0.07 - p.z }), plain(drab))
}

// kit is an open vest, a belt with pouches, a pack and a neckerchief.
func (f *figure) kit(j joint) {
	opening := func(p vec) float64 { return min(p.z+0.06, max(math.Abs(p.x)-0.1+0.15*p.z, -p.y)) }
	f.solid(j, ellipsoid(v(0, 0, 0.05), v(0.35, 0.325, 0.36)).without(0.015, opening), func(p vec) paint.RGB {
		if opening(p) < 0.024 {
			return khaki
		}
		return olive
	})
	f.solid(j, hoop(v(0, 0.008, -0.075), 0.332, 0.312, 0.02, 0.038), plain(leather))
	f.solid(j, block(v(0, 0.335, -0.075), v(0.058, 0.016, 0.046), 0.012), func(p vec) paint.RGB {
		if paint.Box(p.x, p.z+0.075, 0.032, 0.02, 0) > 0 {
			return leather
		}
		return brass
	})
	for _, side := range sides {
		f.pouch(j.yaw(42*side).at(0, 0.335, 0.065).pitch(6), v(0.06, 0.032, 0.065))
	}
	f.pouch(j.yaw(180).at(0, 0.3, 0.155).pitch(16), v(0.15, 0.06, 0.11))
	f.solid(j.at(0, 0.02, 0.345).pitch(-10), hoop(vec{}, 0.195, 0.19, 0.034, 0.034), plain(scarlet))
	f.solid(j.at(0, 0.228, 0.25).pitch(26).roll(45), block(vec{}, v(0.058, 0.016, 0.058), 0.014), plain(scarlet))
}

func (f *figure) pouch(j joint, half vec) {
	f.solid(j, block(vec{}, half, 0.026), plain(khaki.Mix(olive, 0.45)))
	f.solid(j, block(v(0, 0.004, 0.55*half.z), v(half.x+0.006, half.y+0.006, 0.5*half.z), 0.02), plain(khaki))
	f.solid(j, ball(v(0, half.y+0.006, 0.15*half.z), 0.016), plain(leather))
}

// tail is a corkscrew whose axis leans, so that its loop shows from behind, beside and above.
func (f *figure) tail(j joint) {
	const links = 12
	j = j.pitch(-12)
	from := vec{}
	for i := 1; i <= links; i++ {
		k := float64(i) / links
		sin, cos := math.Sincos(k * 3.1 * math.Pi)
		r := 0.06 * min(1, 5*k) * (1 - 0.25*k)
		to := v(r*sin, -0.04-0.17*k+0.03*sin, -r*cos)
		f.solid(j, limb(from, to, 0.025-0.008*k, 0.024-0.008*k), plain(pink.Mix(rosy, 0.65)))
		from = to
	}
}

func (f *figure) leg(hip vec, foot joint) {
	ankle := foot.model(v(0, 0, 0.135))
	down := ankle.sub(hip).unit()
	f.flesh(root, limb(hip, ankle, 0.125, 0.088), plain(pink))
	cuff := func(p vec) float64 { return 0.17 - p.sub(hip).dot(down) }
	f.solid(root, limb(hip, ankle, 0.16, 0.12).without(0.02, cuff), plain(drab))
	for _, side := range sides {
		toe := ellipsoid(v(0.04*side, 0.025, 0.035), v(0.06, 0.12, 0.085))
		f.solid(foot, toe.without(0.015, func(p vec) float64 { return p.z }), plain(horn))
	}
}

func (f *figure) arm(shoulder, elbow, hand vec) {
	reach := hand.sub(elbow).unit()
	f.solid(root, limb(shoulder, shoulder.add(elbow.sub(shoulder).scale(0.25)), 0.108, 0.106), plain(olive))
	f.flesh(root, limb(shoulder, elbow, 0.09, 0.08), plain(pink))
	f.flesh(root, limb(elbow, hand.sub(reach.scale(0.05)), 0.076, 0.064), plain(pink))
	split := reach.cross(v(1, 0, 0)).unit()
	for _, side := range sides {
		base := hand.add(split.scale(0.022 * side))
		from, tip := base.sub(reach.scale(0.015)), base.add(reach.scale(0.04)).add(split.scale(0.01*side))
		f.solid(root, limb(from, tip, 0.046, 0.028), plain(horn))
	}
}
