package atlas

import (
	"image"
	"math"
	"sync"
)

// halve averages each block of two texels a side. At an odd size the last block has three.
func halve(src *image.NRGBA, kind Kind) *image.NRGBA {
	sw, sh := src.Rect.Dx(), src.Rect.Dy()
	w, h := max(sw/2, 1), max(sh/2, 1)
	dst, t := image.NewNRGBA(image.Rect(0, 0, w, h)), tables()
	decode, encode := &t.decode, &t.encode
	if kind == Data {
		decode, encode = &t.widen, &t.narrow
	}
	columns := make([]int, w+1)
	for x := range columns {
		columns[x] = 4 * (x * sw / w)
	}
	for y := range h {
		y0, y1, out := y*sh/h, (y+1)*sh/h, dst.Pix[y*dst.Stride:]
		for x := range w {
			var r, g, b, a, n uint32
			for row := y0; row < y1; row++ {
				for in := src.Pix[row*src.Stride:][columns[x]:columns[x+1]]; len(in) >= 4; in = in[4:] {
					r += uint32(decode[in[0]])
					g += uint32(decode[in[1]])
					b += uint32(decode[in[2]])
					a += uint32(in[3])
					n++
				}
			}
			if n == 4 {
				r, g, b, a = r/4, g/4, b/4, (a+2)/4
			} else {
				r, g, b, a = r/n, g/n, b/n, (a+n/2)/n
			}
			*(*[4]uint8)(out[4*x:]) = [4]uint8{encode[uint16(r)], encode[uint16(g)], encode[uint16(b)], uint8(a)}
		}
	}
	return dst
}

func premultiply(p *image.NRGBA) {
	t := tables()
	for texel := p.Pix; len(texel) >= 4; texel = texel[4:] {
		if alpha := uint32(texel[3]); alpha < 255 {
			for i, c := range texel[:3] {
				texel[i] = t.encode[uint16(uint32(t.decode[c])*alpha/255)]
			}
		}
	}
}

func coverage(p *image.NRGBA) float64 {
	covered := 0
	for i := 3; i < len(p.Pix); i += 4 {
		covered += int(p.Pix[i] >> 7)
	}
	return float64(covered) / float64(len(p.Pix)/4)
}

func meanRow(p *image.NRGBA, y int) (mean [3]float32) {
	t, w := tables(), p.Rect.Dx()
	for x := range w {
		for c := range mean {
			mean[c] += float32(t.decode[p.Pix[p.PixOffset(x, y)+c]]) / 65535 / float32(w)
		}
	}
	return mean
}

// conversions go between bytes and 16-bit linear values: for sRGB, and for plain data.
type conversions struct {
	decode, widen  [256]uint16
	encode, narrow [65536]uint8
}

var tables = sync.OnceValue(func() *conversions {
	linear := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	t, next := &conversions{}, 0
	for i := range 256 {
		t.decode[i], t.widen[i] = uint16(linear(float64(i)/255)*65535+0.5), uint16(i*257)
		for end := linear((float64(i)+0.5)/255) * 65535; next < len(t.encode) && float64(next) < end; next++ {
			t.encode[next] = uint8(i)
		}
	}
	for i := range t.narrow {
		t.narrow[i] = uint8((i + 128) / 257)
	}
	return t
})
