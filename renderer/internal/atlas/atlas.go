package atlas

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
)

// A Layout is what an atlas holds of its pictures, and how.
type Layout uint8

// The layouts.
const (
	// Paged holds all levels, on as many pages as that takes.
	Paged Layout = iota
	// Masks holds alpha alone, on one page. Pictures that would not fit lose their largest levels.
	Masks
	// Flat holds the first level alone, on one page.
	Flat
)

const (
	largestSide = 16384 // of a texture, on every desktop GPU
	pageSide    = 8192  // of a page of the Paged layout, at most
	// A picture whose block is wider or taller than this has a page of its own.
	largestShared = 4096
	longestMask   = largestSide * 5 / 8 // its block is half as wide again
)

// An Atlas gives pictures their places at once, and sends each to the GPU when it is first shown.
// The zero value with a Name, a Format and a Layout is ready.
type Atlas struct {
	Name   string
	Format sdl.GPUTextureFormat
	Layout Layout
	Pages  []*Page

	places map[*Picture]*place
	// longest is the side that the pictures of the Masks layout are halved to.
	longest int
}

type place struct {
	page *Page
	at   image.Point
	sent bool
}

func (a *Atlas) blockOf(p *Picture) block {
	b := block{picture: p, flat: a.Layout == Flat}
	for a.Layout == Masks && b.first < p.LastLevel && max(p.Width, p.Height)>>b.first > a.longest {
		b.first++
	}
	return b
}

// PageOf returns the page of a picture that has a place.
func (a *Atlas) PageOf(p *Picture) *Page { return a.places[p].page }

// Rect returns a picture's first texel and its size. On a page of its own the first texel is (-1, -1).
func (a *Atlas) Rect(p *Picture) [4]float32 {
	at, size := a.places[p].at, p.sizeOf(a.blockOf(p).first)
	switch {
	case a.places[p].page.Own:
		at = image.Pt(-1, -1)
	case a.Layout != Flat:
		at = at.Add(image.Pt(1, 1))
	}
	return [4]float32{float32(at.X), float32(at.Y), float32(size.X), float32(size.Y)}
}

// LastLevel returns the smallest level of a picture that may be sampled, counted from the first that is held.
func (a *Atlas) LastLevel(p *Picture) int { return p.LastLevel - a.blockOf(p).first }

// Show makes sure that a picture with a place is on the GPU.
func (a *Atlas) Show(c *gpu.Context, p *Picture) {
	where := a.places[p]
	if where.sent || c.Device == nil {
		return
	}
	where.sent = true
	page := where.page
	c.Size(&page.Texture, page.size.X, page.size.Y)
	if page.Own {
		for n, level := range p.levels()[:page.Texture.Levels] {
			uploadLevel(c, &page.Texture, n, image.Point{}, level)
		}
		c.Flush()
	} else {
		a.blockOf(p).upload(c, &page.Texture, where.at, a.Layout == Masks)
	}
	if page.Own && !p.Kept() {
		runtime.GC() // so that the next takes the memory that this one was decoded into
	}
}

// Arrange gives places to some pictures, and frees those of all others. A new picture takes the place
// of one of its size, or else room that is left; when there is none, all are laid out again.
func (a *Atlas) Arrange(c *gpu.Context, pictures []*Picture) error {
	a.longest = cmp.Or(a.longest, longestMask)
	pictures = distinct(pictures)
	slices.SortStableFunc(pictures, func(p, q *Picture) int { return cmp.Compare(q.Height, p.Height) })
	free := a.forgetOthers(c, pictures)
	var shared []*Picture
	fits := true
	for _, p := range pictures {
		size := a.blockOf(p).size()
		if a.Layout == Paged && max(size.X, size.Y) > largestShared {
			a.giveOwnPage(p)
			continue
		}
		shared = append(shared, p)
		if a.places[p] == nil && len(free[size]) > 0 {
			a.places[p] = &place{page: free[size][0].page, at: free[size][0].at}
			free[size] = free[size][1:]
		}
		fits = fits && (a.places[p] != nil || a.claim(p))
	}
	if fits {
		return nil
	}
	for a.longest = longestMask; !a.layOut(c, shared); a.longest /= 2 {
		if a.Layout != Masks || a.longest == 0 {
			last := shared[slices.IndexFunc(shared, func(p *Picture) bool { return a.places[p] == nil })]
			return fmt.Errorf("with %s the %s do not fit a texture of %d a side", last.Name, a.Name, largestSide)
		}
	}
	return nil
}

func distinct(pictures []*Picture) (each []*Picture) {
	seen := make(map[*Picture]bool, len(pictures))
	for _, p := range pictures {
		if !seen[p] {
			seen[p] = true
			each = append(each, p)
		}
	}
	return each
}

// forgetOthers returns the places on shared pages that have become free, by size, lowest first.
func (a *Atlas) forgetOthers(c *gpu.Context, pictures []*Picture) map[image.Point][]*place {
	kept, free := make(map[*Picture]*place, len(pictures)), map[image.Point][]*place{}
	for _, p := range pictures {
		if where := a.places[p]; where != nil {
			kept[p] = where
		}
	}
	for p, where := range a.places {
		switch {
		case kept[p] != nil:
		case where.page.Own:
			c.ReleaseTexture(&where.page.Texture)
			a.Pages = slices.DeleteFunc(a.Pages, func(page *Page) bool { return page == where.page })
		default:
			size := a.blockOf(p).size()
			free[size] = append(free[size], where)
		}
	}
	for _, places := range free {
		slices.SortFunc(places, func(p, q *place) int {
			byPage := cmp.Compare(slices.Index(a.Pages, p.page), slices.Index(a.Pages, q.page))
			return cmp.Or(byPage, cmp.Compare(p.at.Y, q.at.Y), cmp.Compare(p.at.X, q.at.X))
		})
	}
	a.places = kept
	return free
}

func (a *Atlas) addPage(name string, size image.Point) *Page {
	page := &Page{size: size, Texture: gpu.Texture{Name: name, Format: a.Format, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER}}
	a.Pages = append(a.Pages, page)
	return page
}

func (a *Atlas) giveOwnPage(p *Picture) {
	if a.places[p] == nil {
		page := a.addPage(p.Name, p.sizeOf(0))
		page.Own = true
		page.Texture.Levels = p.LastLevel + 1
		a.places[p] = &place{page: page}
	}
}

func (a *Atlas) claim(p *Picture) bool {
	for _, page := range a.Pages {
		if at, ok := page.claim(a.blockOf(p).size()); ok {
			a.places[p] = &place{page: page, at: at}
			return true
		}
	}
	return false
}

// layOut replaces the shared pages, and reports whether the pictures fit.
func (a *Atlas) layOut(c *gpu.Context, pictures []*Picture) bool {
	for _, page := range a.Pages {
		if !page.Own {
			c.ReleaseTexture(&page.Texture)
		}
	}
	a.Pages = slices.DeleteFunc(a.Pages, func(page *Page) bool { return !page.Own })
	for _, p := range pictures {
		delete(a.places, p)
	}
	own, side := len(a.Pages), largestSide
	if a.Layout == Paged {
		side = pageSide
	}
	size := image.Pt(a.widthFor(pictures, side), side)
	for _, p := range pictures {
		if a.claim(p) {
			continue
		}
		if a.Layout != Paged && len(a.Pages) > 0 {
			return false
		}
		a.addPage(a.Name, size)
		if !a.claim(p) {
			return false
		}
	}
	for _, page := range a.Pages[own:] {
		page.trim()
	}
	return true
}

// widthFor returns a power of two at which the pictures make about a square.
func (a *Atlas) widthFor(pictures []*Picture, most int) int {
	widest, area := 0, 0
	for _, p := range pictures {
		size := a.blockOf(p).size()
		widest = max(widest, size.X)
		area += size.X * size.Y
	}
	width := 512
	for width < most && (width < widest || 2*width*width < area) {
		width *= 2
	}
	return width
}
