package atlas

import (
	"cmp"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"re2dlab/renderer/internal/gpu"
)

// maxSide is the largest texture that every desktop GPU has.
const maxSide = 16384

// An Atlas is a texture with pictures on shelves. The zero value with a texture's Format and
// Usage is ready.
type Atlas struct {
	Texture gpu.Texture
	places  map[*Picture]image.Point
	shelves []shelf
}

type shelf struct{ y, height, used int }

// Rect returns a held picture's first texel and its size.
func (a *Atlas) Rect(p *Picture) [4]float32 {
	at := a.places[p]
	return [4]float32{float32(at.X + 1), float32(at.Y + 1), float32(p.Width), float32(p.Height)}
}

// Hold makes sure that the pictures are in the texture. A new one takes the place of one of its
// size that is no longer listed, or else space that is left; when there is none, all are laid out again.
func (a *Atlas) Hold(c *gpu.Context, pictures []*Picture) error {
	pictures = slices.Clone(pictures)
	slices.SortStableFunc(pictures, func(p, q *Picture) int { return cmp.Compare(q.Block.Rect.Dy(), p.Block.Rect.Dy()) })
	replaced := a.replace(pictures)
	added, ok := a.arrange(pictures, a.Texture.Width, a.Texture.Height)
	added = append(added, replaced...)
	if !ok {
		width, area := widthFor(pictures)
		a.places, a.shelves = nil, nil
		if added, ok = a.arrange(pictures, width, maxSide); !ok {
			a.places, a.shelves = nil, nil
			return fmt.Errorf("the pictures need %d million texels with their mipmaps, which do not fit a texture of %d a side", area>>20, maxSide)
		}
		// The spare rows take the pictures that a script adds in mid-play. See atlas.glsl for the power of two.
		last := a.shelves[len(a.shelves)-1]
		c.Size(&a.Texture, width, min(maxSide, 1<<bits.Len(uint(last.y+last.height+255))), 1)
	}
	for _, p := range added {
		c.WriteTexture(&a.Texture, a.places[p].X, a.places[p].Y, p.Block.Rect.Dx(), p.Block.Rect.Dy(), p.Block.Pix)
	}
	return nil
}

// replace forgets the pictures that are not listed, and returns the new ones that got their places.
func (a *Atlas) replace(pictures []*Picture) (replaced []*Picture) {
	listed, free := make(map[*Picture]bool, len(pictures)), map[image.Point][]image.Point{}
	for _, p := range pictures {
		listed[p] = true
	}
	for p, at := range a.places {
		if size := p.Block.Rect.Size(); !listed[p] {
			free[size] = append(free[size], at)
			delete(a.places, p)
		}
	}
	for _, p := range pictures {
		size := p.Block.Rect.Size()
		if _, held := a.places[p]; !held && len(free[size]) > 0 {
			// The lowest place, so that no order of a map shows.
			at := slices.MinFunc(free[size], func(p, q image.Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) })
			free[size] = slices.DeleteFunc(free[size], at.Eq)
			a.places[p], replaced = at, append(replaced, p)
		}
	}
	return replaced
}

// widthFor returns a power of two at which the pictures make about a square, and their area.
func widthFor(pictures []*Picture) (width, area int) {
	widest, seen := 0, map[*Picture]bool{}
	for _, p := range pictures {
		if !seen[p] {
			seen[p], widest, area = true, max(widest, p.Block.Rect.Dx()), area+len(p.Block.Pix)/4
		}
	}
	for width = 512; width < maxSide && (width < widest || 2*width*width < area); {
		width *= 2
	}
	return width, area
}

// arrange finds places for the pictures that have none, and returns those.
func (a *Atlas) arrange(pictures []*Picture, width, height int) (added []*Picture, ok bool) {
	if a.places == nil {
		a.places = map[*Picture]image.Point{}
	}
	for _, p := range pictures {
		if _, held := a.places[p]; held {
			continue
		}
		size := p.Block.Rect.Size()
		i := slices.IndexFunc(a.shelves, func(s shelf) bool { return size.Y <= s.height && s.used+size.X <= width })
		if i < 0 {
			y := 0
			if i = len(a.shelves); i > 0 {
				y = a.shelves[i-1].y + a.shelves[i-1].height
			}
			if size.X > width || y+size.Y > height {
				return nil, false
			}
			a.shelves = append(a.shelves, shelf{y: y, height: size.Y})
		}
		a.places[p] = image.Pt(a.shelves[i].used, a.shelves[i].y)
		a.shelves[i].used += size.X
		added = append(added, p)
	}
	return added, true
}
