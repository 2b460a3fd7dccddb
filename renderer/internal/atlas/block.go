package atlas

import (
	"image"

	"re2dlab/renderer/internal/gpu"
)

// A block is how a picture lies on a shared page: its first level, and to the right a column of the smaller
// ones. Each has a border of one texel that continues it as if it repeated.
type block struct {
	picture *Picture
	first   int  // the picture's level that is the block's first
	flat    bool // it is the first level alone, with no border
}

func (b block) levelCount() int { return b.picture.LastLevel + 2 - b.first }

func (b block) size() image.Point {
	size := b.picture.sizeOf(b.first)
	if b.flat {
		return size
	}
	return image.Pt(size.X+max(size.X/2, 1)+4, size.Y+3*(b.levelCount()-1)+2)
}

// cornerOf returns where a level's border begins.
func (b block) cornerOf(level int) image.Point {
	if level == 0 {
		return image.Point{}
	}
	size := b.picture.sizeOf(b.first)
	return image.Pt(size.X+2, size.Y-size.Y>>(level-1)+3*(level-1))
}

// upload sends the block to a place in a texture, all four channels or alpha alone.
func (b block) upload(c *gpu.Context, t *gpu.Texture, at image.Point, alphaOnly bool) {
	all := b.picture.levels()[b.first:]
	if b.flat {
		uploadLevel(c, t, 0, at, all[0])
		return
	}
	size, channels := b.size(), 4
	if alphaOnly {
		channels = 1
	}
	texels := make([]byte, channels*size.X*size.Y)
	for n, level := range all {
		corner, height := b.cornerOf(n), level.Rect.Dy()
		for y := range height + 2 {
			row := level.Pix[(y+height-1)%height*level.Stride:][:4*level.Rect.Dx()]
			copyRow(texels[channels*((corner.Y+y)*size.X+corner.X):], row, alphaOnly)
		}
	}
	c.WriteTexture(t, at.X, at.Y, size.X, size.Y, texels)
	c.FlushIfFull()
}

// copyRow copies a row between its last and its first texel.
func copyRow(to, row []byte, alphaOnly bool) {
	for _, part := range [3][]byte{row[len(row)-4:], row, row[:4]} {
		if !alphaOnly {
			to = to[copy(to, part):]
			continue
		}
		for i := range len(part) / 4 {
			to[i] = part[4*i+3]
		}
		to = to[len(part)/4:]
	}
}

// uploadLevel sends texels as they are, a few megabytes at a time.
func uploadLevel(c *gpu.Context, t *gpu.Texture, level int, at image.Point, texels *image.NRGBA) {
	const stripBytes = 2 << 20
	width, height := texels.Rect.Dx(), texels.Rect.Dy()
	rows := max(stripBytes/(4*width), 1)
	if texels.Stride != 4*width {
		rows = 1
	}
	for y := 0; y < height; y += rows {
		count := min(rows, height-y)
		area := image.Rect(0, y, width, y+count).Add(at)
		c.WriteLevel(t, level, area, texels.Pix[y*texels.Stride:][:4*width*count])
		c.FlushIfFull()
	}
}
