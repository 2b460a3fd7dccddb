package riverside

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// bay is 2.5 m of a half-timbered wall, from the ground up to the ridge.
func bay() canvas {
	const w, h = 40, 80
	c := brush(w, h, func(x, y int) uint32 {
		return plaster.at(0.55 + 0.35*paint.Hash(x/3, y/2, 1) - float64(y%38)/110)
	})
	c.paste(0, h-8, masonry())
	c.paste(32, h-8, masonry())
	beam := func(x, y int) uint32 { return wood[1+int(1.4*paint.Hash(x/3, y/3, 2))] }
	for y := range 38 {
		c.box(y/2, y, 2, 1, wood[1])
		c.box(w-2-y/2, y, 2, 1, wood[1])
	}
	c.fill(0, 0, 2, h-8, beam)
	c.fill(w-2, 0, 2, h-8, beam)
	c.fill(0, 38, w, 3, beam)
	c.fill(0, h-10, w, 2, beam)
	c.box(13, 47, 14, 15, wood[0])
	c.fill(14, 48, 12, 13, func(x, y int) uint32 {
		if x == 5 || x == 6 || y == 5 {
			return wood[1]
		}
		return flame.at(0.25 + float64(y)/26)
	})
	for _, left := range []int{10, 27} {
		c.fill(left, 47, 3, 15, func(_, y int) uint32 { return []uint32{0x3f7078, 0x2f5560}[y%2] })
	}
	c.fill(12, 61, 16, 2, func(x, y int) uint32 {
		return []uint32{grass[2], 0xe86a7a, grass[1], 0xf7d560}[int(4*paint.Hash(x, y, 3))]
	})
	c.box(12, 63, 16, 3, wood[2])
	return c
}

func door() canvas {
	c := brush(16, 30, func(x, y int) uint32 {
		switch r := math.Hypot(float64(x)-7.5, max(0, 7.5-float64(y))); {
		case r > 8:
			return none
		case r > 6.3:
			return wood[0]
		case y == 14 || y == 25:
			return iron[1]
		}
		return wood[2+min(1, x%3)]
	})
	c.box(6, 6, 4, 4, flame[2])
	c.box(11, 18, 2, 2, 0xe8c060)
	return c
}

func attic() canvas {
	c := newCanvas(12, 12)
	c.oval(6, 6, 6, 6, func(u, v float64) uint32 {
		if u*u+v*v > 0.55 || math.Abs(u) < 0.1 || math.Abs(v) < 0.1 {
			return wood[1]
		}
		return flame.at(0.5 + 0.3*v)
	})
	return c
}

func shingles(tones ramp) canvas {
	return brush(30, 30, func(x, y int) uint32 {
		x += 3 * (y / 5 % 2)
		if y%5 == 4 || y%5 == 3 && x%6 == 0 {
			return tones[0]
		}
		if x%6 == 0 {
			return tones[1]
		}
		return tones.at(0.28 + 0.35*paint.Hash(x/6%5, y/5, 4) + 0.1*float64(y%5))
	})
}

func timber() canvas {
	return brush(tile, tile, func(x, y int) uint32 { return wood.at(0.35 + 0.35*paint.Hash(x, y/5, 9)) })
}

// railing is a metre of fence between two posts.
func railing() canvas {
	return brush(tile, 12, func(x, y int) uint32 {
		switch {
		case y < 2:
			return wood[4-y]
		case y == 6 || y == 7:
			return wood[9-y]
		case x%8 == 4:
			return wood[2]
		}
		return none
	})
}

func crate() canvas {
	return brush(12, 12, func(x, y int) uint32 {
		if x%11 == 0 || y%11 == 0 {
			return wood[1]
		}
		if x == 1 || y == 1 || x == 10 || y == 10 || x == y || x == y+1 {
			return wood[4]
		}
		return wood[2+min(1, y%3)]
	})
}

func staves() canvas {
	return brush(3, 14, func(x, y int) uint32 {
		if y == 2 || y == 11 {
			return iron[2]
		}
		return wood[2+min(1, x)]
	})
}

func awning() canvas {
	return brush(12, 4, func(x, _ int) uint32 { return []uint32{0xc8484c, 0xf0e4cc}[x/6] })
}

func lantern() canvas {
	c := newCanvas(11, 39)
	c.box(4, 12, 3, 27, iron[1])
	c.box(4, 12, 1, 27, iron[2])
	c.box(3, 34, 5, 5, iron[1])
	c.letters(0, 0, []string{
		".....i.....",
		"....iIi....",
		"..iiIIiii..",
		".kkkkkkkkk.",
		"..k01110k..",
		"..k12321k..",
		"..k13331k..",
		"..k12321k..",
		"..k12221k..",
		"...k111k...",
		"...kkkkk...",
		"....iii....",
	}, map[byte]uint32{
		'k': iron[0], 'i': iron[1], 'I': iron[2],
		'0': flame[0], '1': flame[1], '2': flame[2], '3': flame[3],
	})
	return c
}

func campfire(frame int) canvas {
	c := newCanvas(tile, 18)
	c.fill(0, 0, tile, 15, func(x, y int) uint32 {
		up := float64(14-y) / 14
		u := math.Abs(float64(x)-7.5-2*up*math.Sin(5*up-float64(frame)*math.Pi/2)) / 5
		if heat := 1 - u - 0.85*up + 0.3*(paint.Hash(x, (y+2*frame)%8/2, 3)-0.5); heat > 0.1 {
			return flame.at(heat)
		}
		return none
	})
	c.letters(1, 14, []string{"...ww.ww.ww...", ".sWWwwWWwwWWs.", "sSssSSssSSssSs", ".ss.ss..ss.ss."},
		map[byte]uint32{'w': wood[0], 'W': wood[2], 's': stone[1], 'S': stone[3]})
	return c
}

// ball is soft, for fireflies and smoke.
func ball(rgb uint32) canvas {
	c := newCanvas(tile, tile)
	for i := range tile * tile {
		c.wash(i%tile, i/tile, rgb, paint.Smooth(8, 1, math.Hypot(float64(i%tile)-7.5, float64(i/tile)-7.5)))
	}
	return c
}
