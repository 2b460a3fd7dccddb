package valley

import (
	"math"

	"re2dlab/scenes/internal/paint"
)

var (
	dusk  = tones{0x1b1540, 0x271b52, 0x3a2262, 0x562b72, 0x7c367c, 0xa8447f, 0xd35a7d, 0xf07f76, 0xfca873, 0xffd08c}
	cloud = tones{0x653380, 0x8f4084, 0xc85c86, 0xf58c80, 0xffc898}
	lake  = tones{0x2c2460, 0x43307a, 0x6a3d88, 0x9c4f8c, 0xd0688a, 0xf59584}
)

const sunX, sunY, sunRadius = 232, 178, 21

func sky() strip {
	s := newStrip(width, height)
	s.cover(0, 0, width, height, func(x, y int) uint32 {
		away := math.Hypot(math.Remainder(float64(x-sunX), width)/1.9, float64(y-sunY))
		k := (float64(y)-78)/162 + 0.3*math.Exp(-away/38)
		if star := paint.Hash(x, y, 1); k < 0.42 && star < 0.006*(0.45-max(k, 0))/0.45 {
			return tones{0xffffff, 0xd8c0f0, 0x9a78c8, 0x9a78c8}.at(star/0.005, 0, x, y)
		}
		return dusk.at(k, 0.55, x, y)
	})
	s.blob(sunX, sunY, sunRadius, sunRadius, func(x, y int, u, v float64) uint32 {
		return tones{0xffe2a0, 0xfff0be, 0xfffae0}.at(0.6-0.6*v, 0.8, x, y)
	})
	return s
}

// clouds are heaps of puffs that the low sun lights from below.
func clouds() strip {
	s := newStrip(width, height)
	for i := range 17 {
		x, base, long := float64(i*60)+40*chance(i, 2), 96+float64(i*29%76), 26+34*chance(i, 3)
		// From the highest puffs, which are in shade, down to the streaks that catch the light.
		for puff := range 30 {
			low, along := float64(puff)/29, 2*chance(i*30+puff, 4)-1
			r := (2 + 3.5*chance(i*30+puff, 5)) * (1.25 - low)
			cx, cy := x+along*long*(0.3+0.7*low), base-(1-low)*long/4
			s.blob(cx, cy, r*1.7+11*low*low, r+0.4, func(px, py int, _, v float64) uint32 {
				return cloud.at(0.08+(base-96)/210+0.4*low+0.22*v, 0.4, px, py)
			})
		}
	}
	return s
}

// mountains paints a range. Each peak has a face toward the light and one away, and its foot in the haze.
func mountains(s strip, count int, low, high float64, seed int, shade, lit tones, snow [2]uint32) {
	for n := range count {
		i := n * 7 % count
		cx, top := i*width/count+int(30*chance(i, seed)), low-(low-high)*chance(i, seed+1)
		if math.Abs(float64(cx-sunX)) < 36 {
			top = low + 6 // a saddle for the sun, as the scene begins
		}
		slope := 0.62 + 0.3*chance(i, seed+2)
		s.cover(cx-150, int(top)-6, cx+150, horizon, func(x, y int) uint32 {
			down, side := float64(y)-top, float64(x-cx)
			if down < math.Abs(side)*slope+(3*swell(x, 16, seed+i)+1.3*swell(x, 4, seed+i))*min(1, math.Abs(side)/10) {
				return 0
			}
			ridge := (6*swell(y, 8, seed+i+40) + 2*swell(y, 2, seed+i+80)) * min(1, down/16)
			gully := swell(x+int(math.Copysign(down*0.7, -side))+int(2*swell(y, 4, i)), 4, seed+9)
			sunny := side > ridge-down*0.12 != (gully > 0.68 && down > 7)
			if snowline := high + 22 + 7*gully + 3*swell(x, 8, seed); snow[0] != 0 && float64(y) < snowline {
				return map[bool]uint32{false: snow[0], true: snow[1]}[sunny]
			}
			return map[bool]tones{false: shade, true: lit}[sunny].at((float64(y)-low+6)/(horizon-low), 0.9, x, y)
		})
	}
}

// peaks are two ranges and the lake, whose glints move from frame to frame.
func peaks(frame int) strip {
	s := newStrip(width, height)
	s.cover(0, horizon-24, width, horizon, plain(0xb85f8a))
	mountains(s, 13, 190, 150, 10,
		tones{0x7a4688, 0x96508a, 0xb85f8a}, tones{0xb4608c, 0xc86a8a, 0xdc7c88}, [2]uint32{0xb888b8, 0xffd8c0})
	mountains(s, 18, 214, 194, 30,
		tones{0x573678, 0x6b3e80, 0x8a4a86}, tones{0x824888, 0x925088, 0xa85a88}, [2]uint32{})
	s.cover(0, horizon, width, height, func(x, y int) uint32 {
		// The ripples repeat every four tiles, which keeps the animated ones few.
		row, sway := y-horizon, int(math.Round(1.6*math.Sin(float64(frame)*math.Pi/2+float64(y))))
		k := 1 - float64(row)/52
		if dash := paint.Hash(paint.Wrap(x+sway+y*11, 4*tile)/8, y, 50); row%2 == 1 && row < 46 && dash < 0.3 {
			k += map[bool]float64{true: 0.3, false: -0.18}[dash < 0.14]
		}
		if k > 1.1 {
			return 0xffd8a0
		}
		return lake.at(k, 0, x, y)
	})
	return s
}

func pine(s strip, x, foot, tall int, shade, lit uint32) {
	s.cover(x-tall, foot-tall, x+tall, foot+2, func(px, py int) uint32 {
		down := py - foot + tall
		half := (down + down%4*2) / 5
		switch side := px - x; {
		case side < -half || side > half:
			return 0
		case side > 0 && side >= half-down%4/2:
			return lit
		}
		return shade
	})
}

// isles are wooded islands with their reflections, and the aqueduct that joins two of them.
func isles() strip {
	const shore, shade, lit = horizon + 10, 0x342864, 0x5c3878
	s := newStrip(width, height)
	s.cover(232, shore-33, 400, shore, func(x, y int) uint32 {
		u, v := float64((x-232)%21)-10, float64(y-shore+19)
		switch hole := math.Hypot(u, min(v, 0)); {
		case hole < 7.2 || y < shore-31 && x%4 > 1:
			return 0
		case y <= shore-30 || hole < 8.4 && u < 0:
			return 0x8c4c84
		case y == shore-28 || paint.Hash((x+y/2%2*2)/4, y/2, 60) < 0.16:
			return 0x3e2c6c
		}
		return 0x4c3274
	})
	for n, isle := range [][3]int{{40, 62, 15}, {212, 40, 20}, {420, 60, 24}, {640, 90, 18}, {860, 46, 12}} {
		top := func(x int) int {
			rise := paint.Smooth(1, 0.1, math.Abs(float64(x-isle[0]))/float64(isle[1]))
			return shore - int(float64(isle[2])*rise+1.5+swell(x, 8, 61))
		}
		for i := range isle[1] / 2 {
			x := isle[0] + int(float64(isle[1])*0.8*(2*chance(n*50+i, 62)-1))
			if i < isle[1]/4 {
				pine(s, x, top(x), 12+int(14*chance(n*50+i, 63)), 0x43306e, 0x74427e)
			} else {
				pine(s, x, top(x)+3, 8+int(12*chance(n*50+i, 63)), shade, lit)
			}
		}
		for x := isle[0] - isle[1]; x < isle[0]+isle[1]; x++ {
			s.cover(x, top(x), x+1, shore, plain(shade))
		}
	}
	tower(s, 214, shore-20)
	s.cover(0, shore, width, shore+26, func(x, y int) uint32 {
		down := y - shore
		if down == 0 && s.has(x, shore-1) {
			return 0xe88c8c
		}
		reflected := s.has(x+int(2*swell(y*4, 4, 64)), shore-1-down*3/2)
		if reflected && (down < 6 || down%3 != 0) && (down < 15 || down%3 == 1) {
			return 0x47307a
		}
		return 0
	})
	return s
}

func tower(s strip, x, foot int) {
	s.cover(x-9, foot-52, x+10, foot+4, func(px, py int) uint32 {
		side, up := px-x, foot-py
		half := map[bool]int{true: (53 - up) / 2, false: 5 + min(1, up/31)}[up > 36]
		switch {
		case side < -half || side > half:
			return 0
		case side >= 0 && side < 2 && up%12 > 6 && up%12 < 10 && up < 36 && up > 12:
			return 0xffc868
		case side > half-2:
			return 0x8c4c84
		}
		return map[bool]uint32{true: 0x2c2258, false: 0x3e2c6c}[up > 35]
	})
}
