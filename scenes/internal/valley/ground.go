package valley

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

// trail has a letter for each column: a digit is ground that many tiles high, = the bridge, and a space a brook.
const trail = "33333333344444=====4444333  333444555555444  4443333344443333333"

const bridgeRow = rows - 4

var (
	turf   = tones{0x142c3c, 0x1c4848, 0x2f6c50, 0x62984f, 0xd0c868}
	rock   = tones{0x161228, 0x231b38, 0x352848, 0x4c3656, 0x74506a}
	leaves = tones{0x3c1c48, 0x6c2450, 0xa83650, 0xe05c44, 0xff9848, 0xffd078}
	timber = tones{0x24162e, 0x46283c, 0x7c4444, 0xc8784c}
	fire   = tones{0xe05c44, 0xffa848, 0xffe090, 0xfffae0}
)

// level returns the y of the ground at an x, or the map's height where there is none.
func level(x int) int {
	if c := trail[paint.Wrap(x, width)/tile]; c >= '1' && c <= '9' {
		return height - int(c-'0')*tile
	}
	return height
}

// ground is all that the fox stands on. Its patterns repeat every two tiles.
func ground() strip {
	s := newStrip(width, height)
	s.cover(0, 0, width, height, func(x, y int) uint32 {
		down, u := y-level(x), x%(2*tile)
		if trail[x/tile] == '=' && y >= bridgeRow*tile && y < bridgeRow*tile+5 {
			return timber[[...]int{3, 2, 2, 1, 0}[y%tile]*min(1, (x+1)%4)]
		}
		edge := 8 // pixels to the open air at either side
		for d := 7; d >= 0; d-- {
			if y < level(x-d-1) || y < level(x+d+1) {
				edge = d
			}
		}
		fringe := 4 + int(4*paint.Hash(u/2, 0, 70)) + u%2 + max(0, 4-edge)
		switch {
		case down < 0 || down+edge < 2 || down > fringe && float64(edge) < 2*paint.Hash(0, y%(2*tile)/3, 71):
			return 0
		case down < fringe:
			tone := 0.98 - float64(down)/float64(fringe)*0.8 - 0.2*paint.Hash(u, down, 72)*min(1, float64(down))
			return turf.at(tone, 0, x, y)
		case down < fringe+2:
			return rock[0]
		}
		k := stone(u, y%(2*tile)) - float64(down)/110
		if y < level(x+3) {
			k += 0.3
		}
		return rock.at(k, 0, x, y)
	})
	return s
}

// stone returns the brightness of boulders that are lit from the upper right, and repeat every 32 pixels.
func stone(x, y int) (k float64) {
	first, second := 99.0, 99.0
	for n := range 25 {
		i, j := x/8+n%5-2, y/8+n/5-2
		a, b := paint.Wrap(i, 4), paint.Wrap(j, 4)
		if paint.Hash(a, b, 76) < 0.25 {
			continue
		}
		dx, dy := float64(x)-8*(float64(i)+paint.Hash(a, b, 73)), float64(y)-8*(float64(j)+paint.Hash(a, b, 74))
		d := math.Hypot(dx*0.8, dy)
		if d < first {
			k = 0.52 + 0.2*paint.Hash(a, b, 75) + (dx-1.6*dy)/42
		}
		first, second = min(first, d), min(second, max(first, d))
	}
	if second-first < 0.9 {
		return 0.22
	}
	return k
}

// scenery is what stands behind the fox: brooks, trees, lanterns, grass and the bridge's ropes.
func scenery(frame int) strip {
	s := newStrip(width, height)
	s.cover(0, height-38, width, height, func(x, y int) uint32 {
		if down := y - height + 38; level(x-2) == height || level(x+2) == height {
			if streak := paint.Wrap(y-frame*4+int(16*paint.Hash(x%tile, 0, 80)), tile); down < 2 {
				return 0xd88c9c
			} else if streak < 6-down/9 {
				return tones{0x5c58a8, 0x8c7cc0, 0xe0b0c8}.at(paint.Hash(x%tile, 1, 80), 0, x, y)
			}
			return tones{0x2c2c6c, 0x3c3888, 0x584498}.at(1-float64(down)/20, 1, x, y)
		}
		return 0
	})
	for i, x := range []int{60, 346, 590, 790, 950} {
		maple(s, float64(x), float64(level(x)), 0.85+0.3*chance(i, 81), i)
	}
	from, to, deck := 14*tile-3, 19*tile+2, bridgeRow*tile
	for x := from; x <= to; x++ {
		sag := deck - 15 + int(8*math.Sin(math.Pi*float64(x-from)/float64(to-from)))
		if s.set(x, sag, timber[2]); x%8 == 0 {
			s.cover(x, sag+1, x+1, deck, plain(timber[1]))
		}
	}
	for _, x := range []int{from, to} {
		s.cover(x-1, deck-18, x+2, deck+2, func(px, _ int) uint32 { return timber[px-x+1] })
	}
	for _, x := range []int{196, 506, 728, 870} {
		lantern(s, x, level(x), frame)
	}
	for x := range width {
		if u := x % (4 * tile); level(x-2) == level(x+2) && level(x) < height && chance(u, 82) < 0.45 {
			tall := 1 + int(4*chance(u, 83))
			blade := func(_, y int) uint32 { return turf[min(4, 2+level(x)-y)-int(2*chance(u, 84))] }
			s.cover(x, level(x)-tall, x+1, level(x), blade)
			if tall == 4 && u%3 == 0 {
				s.set(x, level(x)-5, 0xffe0e8)
			}
		}
	}
	return s
}

func maple(s strip, x, foot, size float64, seed int) {
	crown := foot - 56*size
	limb := func(x0, y0, x1, y1, from, to float64) {
		s.stroke(x0+1, y0, x1+1, y1, from, to, timber[2])
		s.stroke(x0, y0, x1, y1, from, to, timber[0])
	}
	limb(x, foot+2, x+1, foot-6, 11, 6)
	limb(x+1, foot-6, x-2, foot-26*size, 6, 5)
	for _, reach := range []float64{-22, -5, 17} {
		limb(x-2, foot-24*size, x+reach*size, crown+6, 4, 1.5)
	}
	const clumps = 46
	for i := range clumps {
		turn, far := float64(i)*2.4+float64(seed), math.Sqrt(1-float64(i)/clumps)
		cx, cy, r := far*math.Cos(turn), far*math.Sin(turn), 5.5+4*chance(seed*clumps+i, 85)
		s.blob(x+cx*32*size, crown+min(cy, 0.7)*19*size, r*1.25, r*0.85, func(px, py int, u, v float64) uint32 {
			leaf := paint.Hash((px+py%2)/2, py, 86)
			if math.Hypot(u, v) > 0.72+0.4*leaf {
				return 0
			}
			return leaves.at(0.42+0.17*cx-0.2*cy+0.12*u-0.24*v+0.16*(leaf-0.5), 0, px, py)
		})
	}
}

func lantern(s strip, x, foot, frame int) {
	s.cover(x, foot-28, x+2, foot, func(px, _ int) uint32 { return timber[2*(px-x)] })
	s.cover(x, foot-27, x+10, foot-26, plain(timber[1]))
	s.cover(x+5, foot-24, x+10, foot-16, plain(timber[0]))
	s.cover(x+7, foot-26, x+8, foot-24, plain(timber[0]))
	s.blob(float64(x)+7.5, float64(foot)-20, 3.4, 3.2, func(px, py int, u, v float64) uint32 {
		return fire.at(1.05-math.Hypot(u, v)*(0.75+0.15*float64(frame%2)), 0, px, py)
	})
}

// embers float over the trail, one to a tile, for the fox to gather.
func embers(frame int) strip {
	s := newStrip(width, height)
	for _, column := range []int{4, 5, 6, 11, 12, 15, 16, 17, 21, 29, 36, 37, 38, 46, 50, 54, 55, 60, 61} {
		foot := level(column * tile)
		if trail[column] == '=' {
			foot = bridgeRow * tile
		}
		ember(s, column*tile+8, foot-9+[...]int{0, -1, 0, 1}[frame])
	}
	return s
}

func ember(s strip, x, y int) {
	s.cover(x-3, y-4, x+4, y+5, func(px, py int) uint32 {
		if far := math.Abs(float64(px-x))*1.3 + math.Abs(float64(py-y)); far < 4.5 {
			return fire.at(1.1-far/4.4, 0, px, py)
		}
		return 0
	})
}

// ferns are the dark leaves that pass in front of everything.
func ferns() strip {
	s := newStrip(width, height)
	for i := range 26 {
		x, size := float64(i*width/26)+26*chance(i, 90), 26+30*math.Pow(chance(i, 91), 2)
		for frond := range 7 {
			rgb, lean := []uint32{0x0c0a1c, 0x121630}[frond%2], float64(frond-3)*0.27+0.2*chance(i*7+frond, 92)
			px, py := x, float64(height-12)
			for step := 0.0; step < size; step += 3 {
				turn, leaf := lean*(1+1.6*step/size), 6*math.Sin(math.Pi*(0.15+0.85*step/size))
				nx, ny := px+3*math.Sin(turn), py-3*math.Cos(turn)
				s.stroke(px, py, nx, ny, 1, 1, rgb)
				for _, side := range []float64{-1.1, 1.1} {
					s.stroke(nx, ny, nx+leaf*math.Sin(turn+side), ny-leaf*math.Cos(turn+side), 1.6, 0.5, rgb)
				}
				px, py = nx, ny
			}
		}
	}
	for x := range width {
		s.cover(x, height-22+int(4*swell(x, 32, 93)+3*swell(x, 2, 94)), x+1, height, plain(0x0c0a1c))
	}
	return s
}

// paving is the stone of the terrace, from which the valley is a backdrop.
func paving() strip {
	s := newStrip(2*tile, 2*tile)
	s.cover(0, 0, 2*tile, 2*tile, func(x, y int) uint32 {
		return tones{0x352848, 0x4c3656, 0x60466a, 0x74587a, 0x8c6c88}.at(stone(x, y), 0, x, y)
	})
	return s
}
