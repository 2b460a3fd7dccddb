package riverside

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

const (
	tile = 16
	// All that the river moves has this many frames of this many milliseconds, and so is one animation.
	riverFrames, riverBeat = 8, 130
)

// The sides of a cell, as bits.
const (
	north = 1 << iota
	east
	south
	west
)

// inland returns how far a pixel of a tile is from some of its sides, with the corners between them rounded.
func inland(x, y, sides int) float64 {
	const round = 7
	nearest := func(v, low, high int) float64 {
		d := float64(tile)
		if sides&low != 0 {
			d = float64(v)
		}
		if sides&high != 0 {
			d = min(d, float64(tile-1-v))
		}
		return d
	}
	dx, dy := nearest(x, west, east), nearest(y, north, south)
	if dx < round && dy < round {
		return round - math.Hypot(round-dx, round-dy)
	}
	return min(dx, dy)
}

func lawn(seed int) canvas {
	c, d := brush(tile, tile, func(int, int) uint32 { return grass[3] }), dice{seed: seed}
	for range 7 {
		c.box(d.below(tile-2), d.below(tile), 2+d.below(2), 1, 0x539047)
	}
	tufts := [][]string{{"l.l", "d.d", ".d."}, {".l.", "ld.", "d.."}, {"l..", "d.l", "..d"}}
	for range 2 + seed%3 {
		c.letters(d.below(tile-3), d.below(tile-3), tufts[d.below(3)], map[byte]uint32{'l': grass[4], 'd': grass[2]})
	}
	return c
}

func blossoms(seed int) canvas {
	c, d := newCanvas(tile, tile), dice{seed: seed}
	petal := []uint32{0xf6f0e0, 0xf2a6c2, 0xf7d560, 0xa9b4f5}[seed%4]
	colors := map[byte]uint32{'p': petal, 'y': 0xe09a30, 'd': grass[1]}
	for range 3 {
		c.letters(d.below(tile-3), d.below(tile-4), []string{".p.", "pyp", ".p.", ".d."}, colors)
	}
	return c
}

// cobbles is one of the four tiles of a pattern of two by two.
func cobbles(part int) canvas {
	return brush(tile, tile, func(x, y int) uint32 {
		p := pebbleAt(x+tile*(part%2), y+tile*(part/2), 6.4, 32.0/6, 5, 6, 3)
		if p.border < 0.16 {
			return 0x6b5d55
		}
		return ramp{0x857a72, 0x9a8d80, 0xab9e8c, 0xbfb29b}.at(0.2 + 0.55*p.tone - 0.5*p.v)
	})
}

// verge is grass that grows in over a path from some sides.
func verge(sides int) canvas {
	ragged := func(x, y int) float64 { return inland(x, y, sides) - 3*paint.Hash(x/2, y/2, 5) }
	return brush(tile, tile, func(x, y int) uint32 {
		switch d := ragged(x, y); {
		case d < -0.4:
			return grass[3]
		case d < 0.7:
			return grass[2]
		}
		return none
	})
}

func furrows() canvas {
	return brush(tile, tile, func(x, y int) uint32 {
		return earth.at(0.42 + 0.22*math.Sin(float64(y)*math.Pi/4) + 0.2*(paint.Hash(x/2, y, 8)-0.5))
	})
}

// river is a frame of one of the four tiles of a pattern. Each ripple swells, drifts south and fades.
func river(part, frame int) canvas {
	whole, d := brush(2*tile, 2*tile, func(int, int) uint32 { return water[2] }), dice{seed: 11}
	for i := range 30 {
		x, y, age := d.below(2*tile), d.below(2*tile), (frame+i)%riverFrames
		length := int((3 + 4*d.roll()) * math.Sin(math.Pi*(float64(age)+0.5)/riverFrames))
		tone := []uint32{water[1], water[3], water[1], water[3], water[4]}[i%5]
		for j := range length {
			whole.dot((x+j-length/2+2*tile)%(2*tile), (y+age)%(2*tile), tone)
		}
	}
	c := newCanvas(tile, tile)
	c.paste(-tile*(part%2), -tile*(part/2), whole)
	return c
}

// shallows is a frame of the foam and paler water along some sides.
func shallows(sides, frame int) canvas {
	c := newCanvas(tile, tile)
	for i := range tile * tile {
		x, y := i%tile, i/tile
		switch d := inland(x, y, sides) + 0.9*math.Sin(2*math.Pi*(float64(x+y)/tile-float64(frame)/riverFrames)); {
		case d < 1.2:
			c.wash(x, y, water[5], 0.8)
		case d < 3.5:
			c.wash(x, y, water[4], 0.5)
		case d < 7:
			c.wash(x, y, 0x58b8c0, 0.3)
		}
	}
	return c
}

// churn is a frame of the white water under the fall.
func churn(frame int) canvas {
	return brush(tile, tile, func(x, y int) uint32 {
		switch k := paint.Hash(x/2, paint.Wrap(y/2-frame, riverFrames), 4) - float64(y)/tile; {
		case k > 0.05:
			return water[5]
		case k > -0.15:
			return water[4]
		}
		return none
	})
}

func lilies(seed int) canvas {
	c, d := newCanvas(tile, tile), dice{seed: seed}
	for _, at := range [][2]float64{{4.5, 4}, {11.5, 8}, {5.5, 12}} {
		c.oval(at[0]+d.around(1), at[1], 3.2, 2.6, func(u, v float64) uint32 {
			if u > 0 && math.Abs(v) < 0.3*u {
				return none
			}
			return grass.at(0.6 - 0.25*v)
		})
	}
	c.letters(10, 6, []string{".p.", "pwp"}, map[byte]uint32{'p': 0xf2a6c2, 'w': 0xfff4e6})
	return c
}

// planks run north and south.
func planks() canvas {
	return brush(tile, tile, func(x, y int) uint32 {
		if x%4 == 3 {
			return wood[1]
		}
		return wood.at(0.62 + 0.25*paint.Hash(x/4, 0, 2) - 0.25*math.Round(paint.Hash(x, y/5, 3)-0.32))
	})
}

// shade is the soft dark under a tree or a walker, which keeps off some of the light of the sky.
func shade(size int) canvas {
	c := newCanvas(size, size)
	for i := range size * size {
		r := math.Hypot(float64(2*(i%size)+1-size), float64(2*(i/size)+1-size)) / float64(size)
		c.wash(i%size, i/size, 0x141c30, 0.14*math.Floor(paint.Clamp(2.2*(1-r))*3+0.3*paint.Hash(i%size, i/size, 1)))
	}
	return c
}

// cliff hangs from the lip of the grass, and is tall enough for the highest drop.
func cliff() canvas {
	return brush(4*tile, 7*tile, func(x, y int) uint32 {
		lip := 2 + int(3*paint.Hash(x/2, 0, 6)+2*paint.Hash(x/5, 1, 6))
		p := pebbleAt(x, y, 64.0/5, 8, 5, 14, 9)
		rock := ramp{0x3a3040, 0x54454b, 0x6f5c58, 0x8a7566, 0xa69078}
		switch {
		case y < lip:
			return grass.at(0.62 - 0.4*float64(y)/float64(lip))
		case y <= lip+1 || p.border < 0.12:
			return rock[0]
		case p.v < -0.2 && p.tone > 0.8 && y < 44:
			return grass[1+x/2%2]
		}
		return rock.at(0.4 + 0.3*p.tone - 0.55*p.v - 0.15*p.u + 0.12*paint.Hash(x/2, y, 1))
	})
}

func masonry() canvas {
	return brush(2*tile, 2*tile, func(x, y int) uint32 {
		x += 4 * (y / 4 % 2)
		if y%4 == 3 || x%8 == 7 {
			return stone[1]
		}
		return stone.at(0.42 + 0.3*paint.Hash(x/8%4, y/4, 2) + 0.14*float64(1-y%4))
	})
}

func waterfall(frame int) canvas {
	return brush(2*tile, 2*tile, func(x, y int) uint32 {
		drop := paint.Wrap(y-4*frame+int(32*paint.Hash(x/2, 0, 7)), 2*tile)
		return water.at(0.4 + 0.25*paint.Hash(x, 0, 8) + 0.5*math.Pow(float64(drop%16)/16, 3))
	})
}

// depths is the river where the map's edge cuts it.
func depths() canvas {
	return brush(2*tile, 7*tile, func(x, y int) uint32 {
		if bed := 13 + int(2*math.Sin(float64(x)*math.Pi/16)); y > bed {
			return cliffTone(pebbleAt(x, y, 8, 6, 4, 18, 2))
		}
		return water.at(0.6 - float64(y)/20 + 0.08*float64((x+y)%2))
	})
}

func cliffTone(p pebble) uint32 {
	if p.border < 0.14 {
		return earth[0]
	}
	return earth.at(0.3 + 0.3*p.tone - 0.4*p.v)
}

// sky runs from overhead to underfoot. A diorama is mostly seen against its lower half.
func sky() canvas {
	c := newCanvas(1, 256)
	for y := range 256 {
		c.SetNRGBA(0, y, paint.Ramp(float64(y)/255,
			0x171a3c, 0x1c2048, 0x232858, 0x2e3068, 0x443c78, 0x6a4c84, 0xa8628a, 0xe48a7c, 0xf8b880,
			0xb87888, 0x6c5280, 0x443c68, 0x302e54, 0x262644, 0x20203a, 0x1c1c34, 0x1a1a30).NRGBA(1, 1))
	}
	return c
}
