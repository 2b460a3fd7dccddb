package valley

import (
	"image"
	"image/draw"
	"math"
)

// reel lays frames side by side.
func reel(frames, w, h int, paint func(s strip, frame int)) strip {
	all := newStrip(frames*w, h)
	for i := range frames {
		s := newStrip(w, h)
		paint(s, i)
		draw.Draw(all, s.Rect.Add(image.Pt(i*w, 0)), s, image.Point{}, draw.Src)
	}
	return all
}

// fox gallops to the right in eight frames.
func fox() strip {
	const white, sock, line = 0xfff0dc, 0x3c1c34, 0x20102a
	fur := tones{0xb03c30, 0xe86830, 0xff9c48}
	return reel(8, 40, 24, func(s strip, frame int) {
		beat := float64(frame) * math.Pi / 4
		hip, shoulder := 14+math.Sin(beat), 13.5-math.Sin(beat+0.8)
		leg := func(x, y, phase float64, rgb uint32) {
			swing, lift := math.Cos(beat+phase), max(0, -math.Sin(beat+phase))
			kx, ky := x+2.5*swing, y+4.5-lift
			s.stroke(kx, ky, x+5.5*swing-lift, 22.5-3*lift-1.5*swing*swing, 1.6, 1.4, sock)
			s.stroke(x, y+1, kx, ky, 3.4, 1.8, rgb)
		}
		leg(16, hip, math.Pi+0.7, fur[0])
		leg(25, shoulder, 0.7, fur[0])
		for i := 0.0; i <= 10; i++ {
			r := 1.2 + 2*math.Sin(math.Pi*i/11)
			s.blob(14-i*1.1, hip-1-i*0.3+i*0.17*math.Sin(beat-i*0.3), r, r, func(x, y int, _, v float64) uint32 {
				if i > 7 {
					return white
				}
				return fur.at(0.55-0.5*v, 0, x, y)
			})
		}
		for i := 0.0; i <= 8; i++ {
			s.blob(17+i, hip+(shoulder-hip)*i/8, 3.2, 3.2, func(x, y int, _, v float64) uint32 {
				return fur.at(0.55-0.5*v, 0, x, y)
			})
		}
		s.blob(27.5, shoulder+0.5, 2, 2.6, func(int, int, float64, float64) uint32 { return white })
		leg(16, hip, math.Pi, fur[1])
		leg(24.5, shoulder, 0, fur[1])
		head := math.Round(shoulder) - 3.5
		s.stroke(28, head-2, 27.5, head-6, 3, 1, sock)
		s.stroke(30.5, head-2, 30.5, head-6, 3, 1, fur[1])
		s.stroke(31, head+1.5, 35.5, head+1.5, 3, 1, white)
		s.blob(29.5, head, 3.8, 3.2, func(_, _ int, _, v float64) uint32 {
			return map[bool]uint32{true: white, false: fur[1+int(0.6-v)]}[v > 0.4]
		})
		s.stroke(32, head, 35, head+0.5, 2, 1, fur[2])
		s.set(36, int(head)+1, sock)
		s.set(31, int(head)-1, line)
		body := strip{&image.NRGBA{Pix: append([]byte{}, s.Pix...), Stride: s.Stride, Rect: s.Rect}}
		s.cover(0, 0, 40, 24, func(x, y int) uint32 {
			if !body.has(x, y) && (body.has(x-1, y) || body.has(x+1, y) || body.has(x, y-1) || body.has(x, y+1)) {
				return line
			}
			return 0
		})
	})
}

func bird() strip {
	return reel(4, 11, 7, func(s strip, frame int) {
		flap := [...]float64{-3, -1, 2, 0}[frame]
		for _, side := range []float64{-1, 1} {
			s.stroke(5.5, 4.5, 5.5+2*side, 3.5+flap/3, 1, 1, 0x342864)
			s.stroke(5.5+2*side, 3.5+flap/3, 5.5+4.4*side, 3.5+flap, 1, 1, 0x342864)
		}
	})
}

func firefly() strip {
	return reel(4, 3, 3, func(s strip, frame int) {
		s.cover(0, 0, 3, 3, func(x, y int) uint32 {
			if far := (x-1)*(x-1) + (y-1)*(y-1); far < 2 {
				return [...][2]uint32{{0xc8a848}, {0xfff0a0}, {0xfffae0, 0xd8b850}, {0xfff0a0}}[frame][far]
			}
			return 0
		})
	})
}

// figures has the digits 0 to 9 and an ember, each 8x10, for the HUD.
func figures() strip {
	// Seven bars to a digit: top, upper right, lower right, bottom, lower left, upper left, middle.
	bars := [7][4]int{{1, 1, 6, 2}, {4, 1, 6, 5}, {4, 4, 6, 8}, {1, 7, 6, 8}, {1, 4, 3, 8}, {1, 1, 3, 5}, {1, 4, 6, 5}}
	lit := [10]int{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f}
	return reel(11, 8, 10, func(s strip, digit int) {
		if digit == 10 {
			ember(s, 3, 4)
			return
		}
		for pass, rgb := range []uint32{0x20102a, 0xfff0dc} {
			for i, b := range bars {
				if lit[digit]>>i&1 != 0 {
					x := 1 - pass - map[int]int{1: 1}[digit] // a 1 stands nearer the middle
					s.cover(b[0]+x, b[1]+1-pass, b[2]+x, b[3]+1-pass, plain(rgb))
				}
			}
		}
	})
}
