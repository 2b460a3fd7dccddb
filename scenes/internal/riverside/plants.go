package riverside

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

var (
	oakLeaves    = ramp{0x1b3838, 0x24503e, 0x336c44, 0x4c8a48, 0x74a950, 0xa9c966}
	cherryLeaves = ramp{0x6a3a62, 0x9a5078, 0xc87298, 0xe898b4, 0xf8c0cc, 0xffe4e2}
	mapleLeaves  = ramp{0x4c2434, 0x7e3032, 0xb04a2e, 0xd8722e, 0xeea040, 0xf8cc68}
	needles      = ramp{0x142a34, 0x1b3d3e, 0x265548, 0x377052, 0x559060}
)

// crown heaps clumps of leaves into an oval, lit from the upper left.
func (c canvas) crown(leaves ramp, cx, cy, rx, ry, clump float64, d *dice) {
	c.oval(cx, cy+1, rx*0.86, ry*0.86, func(float64, float64) uint32 { return leaves[0] })
	count := int(1.9*rx*ry/(clump*clump)) + 2
	for i := range count {
		// From the rim inward, so that the clumps in front are drawn last.
		sin, cos := math.Sincos(float64(i)*2.4 + d.around(0.3))
		far := math.Sqrt(1 - (float64(i)+0.5)/float64(count))
		u, v, r := cos*far, sin*far, clump*(0.85+0.3*d.roll())
		x, y, lit := cx+u*(rx-clump*0.8), cy+v*(ry-clump*0.7), 0.5-0.14*u-0.27*v
		c.oval(x, y+1, r, r*0.8, func(float64, float64) uint32 { return leaves.at(lit - 0.3) })
		for range int(r * r * 1.5) {
			if du, dv := d.around(1), d.around(1); du*du+dv*dv < 1 {
				tone, left, top := leaves.at(lit-0.12*du-0.3*dv+d.around(0.06)), int(x+du*r)-1, int(y+dv*r*0.8)-1
				c.letters(left, top, [][]string{{"##.", ".##"}, {".##", "##."}}[d.below(2)], map[byte]uint32{'#': tone})
			}
		}
	}
}

// trunk stands on the bottom of the picture, and spreads into roots there.
func (c canvas) trunk(height int, radius float64, seed int) {
	w, h := c.Rect.Dx(), c.Rect.Dy()
	c.fill(0, h-height, w, height, func(x, y int) uint32 {
		up := float64(height - 1 - y)
		u := (float64(x) + 0.5 - float64(w)/2 - 1.3*math.Sin(up/6)) / (radius + 3*math.Exp(-up/2.5))
		if math.Abs(u) > 1 {
			return none
		}
		return wood.at(0.45 - 0.25*u + 0.3*(paint.Hash(x, y/4, seed)-0.5) - up/70)
	})
}

func tree(leaves ramp, seed int) canvas {
	c, d := newCanvas(64, 76), dice{seed: seed}
	c.trunk(32, 3, seed)
	c.crown(leaves, 32, 21, 20, 17, 6.5, &d)
	c.crown(leaves, 32, 39, 28, 17, 6.5, &d)
	return c.outlined(leaves[0])
}

func bush(leaves ramp, seed int, berry uint32) canvas {
	c, d := newCanvas(28, 17), dice{seed: seed}
	c.crown(leaves, 14, 13, 11, 10, 4.5, &d)
	for range 8 {
		c.box(6+d.below(15), 6+d.below(8), 2, 1, berry)
	}
	return c.outlined(leaves[0])
}

func pine(seed int) canvas {
	c := newCanvas(44, 84)
	c.trunk(16, 2, seed)
	for tier := 5; tier >= 0; tier-- {
		top, height, reach := 1+tier*10, 17+tier, 7+2.7*float64(tier)
		c.fill(0, top, 44, height+3, func(x, y int) uint32 {
			down := float64(y+1) / float64(height)
			u := (float64(x) - 21.5) / (reach*math.Pow(down, 1.15) + paint.Hash(0, y, seed+tier))
			if hem := 1.08 - 0.14*u*u - 0.2*paint.Hash(x/2, tier, seed); math.Abs(u) > 1 || down > hem {
				return none
			}
			return needles.at(0.85*down - 0.12 - 0.25*u + 0.3*(paint.Hash(x+int(u*float64(y)/-2), y/3, seed)-0.5))
		})
	}
	return c.outlined(needles[0])
}

// blades is a frame of a tuft that sways. Each blade may end in a head.
func blades(height, count int, head uint32, seed, frame int) canvas {
	c, d := newCanvas(tile, height), dice{seed: seed}
	for i := range count {
		root, tall := 8+d.around(4), int(float64(height-1)*(0.55+0.45*d.roll()))
		lean, tip := (root-8)*0.6+0.9*math.Sin(float64(frame)*math.Pi/2+d.roll()), 0
		for up := range tall {
			k := float64(up) / float64(tall)
			tip = int(root + lean*k*k)
			c.dot(tip, height-1-up, grass.at(0.25+0.55*k+0.15*float64(i%2)))
		}
		if i%2 == 0 {
			c.box(tip, height-tall, 2, 1+height/8, head)
		}
	}
	return c
}

func boulder(seed int) canvas {
	c, d := newCanvas(22, 13), dice{seed: seed}
	for _, b := range [][3]float64{{9, 9, 7.5}, {16, 11, 4.5}} {
		c.oval(b[0], b[1], b[2], b[2], func(u, v float64) uint32 {
			if v+0.4*u < -0.72+d.around(0.1) {
				return grass[3]
			}
			return stone.at(0.45 - 0.14*math.Round(1.5*u) - 0.2*math.Round(1.5*v+0.5*u))
		})
	}
	return c.outlined(stone[0])
}

func pumpkin() canvas {
	c := newCanvas(14, 11)
	c.box(1, 8, 12, 3, grass[2])
	c.oval(7, 7, 5, 4, func(u, v float64) uint32 { return mapleLeaves.at(0.6 - 0.2*v + 0.13*math.Cos(u*9)) })
	c.box(6, 1, 2, 3, grass[1])
	return c.outlined(mapleLeaves[0])
}
