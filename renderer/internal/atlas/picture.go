// Package atlas keeps pictures of any size on the GPU, where they repeat and have mipmaps. Small ones
// share a texture, so that one draw call can show them all; a large one has its own.
// shaders/glsl/atlas.glsl reads both layouts.
package atlas

import (
	"image"
	"image/color"
	"math"
	"math/bits"
	"sync"
	"weak"
)

// A Picture is RGBA texels and their smaller levels. It never changes, and any goroutine may use it.
type Picture struct {
	Name          string // of its file, if it has one
	Width, Height int    // of the first level
	LastLevel     int    // the smallest that may be sampled
	// Bars is the last level that, cut at half alpha, covers about as much as the first.
	Bars int
	// Top and Bottom are the mean colours of the first and last row, in linear light.
	Top, Bottom [3]float32

	kind Kind
	// Either it keeps its levels, or it can decode the first again.
	kept   *levels
	decode func() *image.NRGBA
	mutex  sync.Mutex
	recent weak.Pointer[levels]
}

// levels has one more than may be sampled, because blending two reads one past the last.
type levels []*image.NRGBA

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
	p := &Picture{Width: src.Rect.Dx(), Height: src.Rect.Dy(), kind: kind}
	p.LastLevel = min(lastLevel, bits.Len(uint(max(p.Width, p.Height)))-1)
	p.kept = p.makeLevels(src)
	p.Top, p.Bottom = meanRow(src, 0), meanRow(src, p.Height-1)
	first := coverage(src)
	for _, level := range (*p.kept)[1:] {
		if math.Abs(coverage(level)-first) > 0.25*min(first, 1-first) {
			break
		}
		p.Bars++
	}
	return p
}

func (p *Picture) makeLevels(src *image.NRGBA) *levels {
	if p.kind == Colors {
		premultiply(src)
	}
	all := levels{src}
	for range p.LastLevel + 1 {
		all = append(all, halve(all[len(all)-1], p.kind))
	}
	return &all
}

// Discard frees the texels of a picture that has just been made. decode must return them again.
func (p *Picture) Discard(decode func() *image.NRGBA) {
	p.decode = decode
	p.recent = weak.Make(p.kept)
	p.kept = nil
}

// Kept reports whether the picture holds its texels.
func (p *Picture) Kept() bool { return p.kept != nil }

// Texels returns the first level, which must not be changed.
func (p *Picture) Texels() *image.NRGBA { return p.levels()[0] }

func (p *Picture) levels() levels {
	if p.kept != nil {
		return *p.kept
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	all := p.recent.Value()
	if all == nil {
		all = p.makeLevels(p.decode())
		p.recent = weak.Make(all)
	}
	return *all
}

// sizeOf returns the size of a level.
func (p *Picture) sizeOf(level int) image.Point {
	return image.Pt(max(p.Width>>level, 1), max(p.Height>>level, 1))
}
