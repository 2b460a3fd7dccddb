package atlas

import (
	"image"
	"math/bits"
	"slices"

	"re2dlab/renderer/internal/gpu"
)

// A Page is one texture of an atlas. It takes no memory until one of its pictures is shown.
type Page struct {
	Texture gpu.Texture
	// Own says that it is one large picture with the GPU's own mip levels, which the sampler must repeat.
	Own bool

	size    image.Point
	shelves []shelf
}

type shelf struct{ y, height, used int }

func (p *Page) filledHeight() int {
	if len(p.shelves) == 0 {
		return 0
	}
	last := p.shelves[len(p.shelves)-1]
	return last.y + last.height
}

// claim finds room for a block on the first shelf that has any.
func (p *Page) claim(size image.Point) (image.Point, bool) {
	i := slices.IndexFunc(p.shelves, func(s shelf) bool { return size.Y <= s.height && s.used+size.X <= p.size.X })
	if i < 0 {
		if p.Own || size.X > p.size.X || p.filledHeight()+size.Y > p.size.Y {
			return image.Point{}, false
		}
		i = len(p.shelves)
		p.shelves = append(p.shelves, shelf{y: p.filledHeight(), height: size.Y})
	}
	at := image.Pt(p.shelves[i].used, p.shelves[i].y)
	p.shelves[i].used += size.X
	return at, true
}

// trim gives up the height that is not needed. The spare rows take the pictures that a script adds in
// mid-play. See atlas.glsl for the power of two.
func (p *Page) trim() {
	const spareRows = 256
	p.size.Y = min(p.size.Y, 1<<bits.Len(uint(p.filledHeight()+spareRows-1)))
}
