// Package atlas prepares pictures of any size to share one texture, and still repeat and have
// mipmaps. shaders/glsl/atlas.glsl reads the layout that it makes.
package atlas

import (
	"image"
	"image/color"
	"math"
	"math/bits"
	"sync"
)

// A Picture is a block of RGBA texels: the picture, and to its right a column of its smaller
// levels, each with a border of one texel that continues it as if it repeated. It never changes.
type Picture struct {
	Width, Height int // of the first level
	Block         *image.NRGBA
	LastLevel     int // the smallest that may be sampled
	// Bars is the last level that, cut at half alpha, covers about as much as the first.
	Bars int
	// Top and Bottom are the mean colours of the first and last row, in linear light.
	Top, Bottom [3]float32
}

// largest keeps a block within half the side of the largest texture. A larger picture is halved.
const largest = 5400

// A Kind says what a picture's texels mean.
type Kind bool

// Colours are sRGB, and are stored with alpha premultiplied so that filtering leaves no fringe.
// Data, such as normals, is averaged as it is.
const (
	Colors Kind = false
	Data   Kind = true
)

// AllLevels is more mip levels than any picture has.
const AllLevels = 16

// Plain returns a picture of one texel.
func Plain(c color.NRGBA, kind Kind) *Picture {
	texel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	texel.SetNRGBA(0, 0, c)
	return New(texel, kind, 0)
}

// New builds a picture with mip levels up to lastLevel. It takes over src, which starts at (0, 0).
func New(src *image.NRGBA, kind Kind, lastLevel int) *Picture {
	if kind == Colors {
		premultiply(src)
	}
	for max(src.Rect.Dx(), src.Rect.Dy()) > largest {
		src = halve(src, kind)
	}
	w, h := src.Rect.Dx(), src.Rect.Dy()
	// Blending two levels reads one past the last.
	last := min(lastLevel, bits.Len(uint(max(w, h)))-1) + 1
	p := &Picture{Width: w, Height: h, LastLevel: last - 1, Top: meanRow(src, 0), Bottom: meanRow(src, h-1)}
	p.Block = image.NewNRGBA(image.Rect(0, 0, w+max(w/2, 1)+4, h+3*last+2))
	place(p.Block, src, 0, 0)
	first := coverage(src)
	for level := 1; level <= last; level++ {
		src = halve(src, kind)
		place(p.Block, src, w+2, h-h>>(level-1)+3*(level-1))
		if p.Bars == level-1 && math.Abs(coverage(src)-first) <= 0.25*min(first, 1-first) {
			p.Bars = level
		}
	}
	return p
}

// place copies a level, with its border, to a corner of the block.
func place(block, level *image.NRGBA, x, y int) {
	w, h := level.Rect.Dx(), level.Rect.Dy()
	for row := range h + 2 {
		from := level.Pix[(row+h-1)%h*level.Stride:][:4*w]
		to := block.Pix[block.PixOffset(x, y+row):]
		copy(to, from[4*(w-1):])
		copy(to[4:], from)
		copy(to[4*(w+1):], from[:4])
	}
}

// halve averages each block of two or, at an odd size, three texels a side.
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
					r, g, b, a, n = r+uint32(decode[in[0]]), g+uint32(decode[in[1]]), b+uint32(decode[in[2]]), a+uint32(in[3]), n+1
				}
			}
			if n == 4 {
				r, g, b, a = r/4, g/4, b/4, (a+2)/4
			} else {
				r, g, b, a = r/n, g/n, b/n, (a+n/2)/n
			}
			out[4*x], out[4*x+1], out[4*x+2], out[4*x+3] = encode[uint16(r)], encode[uint16(g)], encode[uint16(b)], uint8(a)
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
