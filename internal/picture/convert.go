package picture

import (
	"image"
	"image/color"
	"image/draw"
	"runtime"
	"sync"
)

// pixelSize is the bytes of one pixel of an NRGBA picture.
const pixelSize = 4

// toNRGBA returns a decoded picture upright and at (0, 0). The result may share its memory.
func toNRGBA(decoded image.Image, o orientation) *image.NRGBA {
	if o == (orientation{}) {
		switch p := decoded.(type) {
		case *image.NRGBA:
			return p
		case *image.RGBA:
			if p.Opaque() {
				return (*image.NRGBA)(p)
			}
		}
	}
	size := decoded.Bounds().Size()
	upright := size
	if o.transpose {
		upright = image.Pt(size.Y, size.X)
	}
	out := image.NewNRGBA(image.Rectangle{Max: upright})
	read := newRowReader(decoded)
	var wait sync.WaitGroup
	bands := min(runtime.GOMAXPROCS(0), size.Y)
	for band := range bands {
		wait.Go(func() {
			row := make([]byte, pixelSize*size.X)
			for y := size.Y * band / bands; y < size.Y*(band+1)/bands; y++ {
				read(row, decoded.Bounds().Min.Y+y)
				first := o.place(image.Pt(0, y), size)
				second := o.place(image.Pt(1, y), size)
				writeRow(out, row, first, second.Sub(first))
			}
		})
	}
	wait.Wait()
	return out
}

// writeRow puts pixels on a line through a picture.
func writeRow(out *image.NRGBA, row []byte, start, direction image.Point) {
	at := out.PixOffset(start.X, start.Y)
	if direction == image.Pt(1, 0) {
		copy(out.Pix[at:], row)
		return
	}
	step := direction.Y*out.Stride + direction.X*pixelSize
	for i := 0; i < len(row); i += pixelSize {
		*(*[pixelSize]byte)(out.Pix[at:]) = [pixelSize]byte(row[i:])
		at += step
	}
}

// A rowReader fills row with the NRGBA pixels of a picture's row y. Several goroutines may call it at once.
type rowReader func(row []byte, y int)

// newRowReader has a fast way for each common kind of picture. Package draw has none that writes
// NRGBA, and its slow way loses colour where a pixel is nearly clear.
func newRowReader(decoded image.Image) rowReader {
	left := decoded.Bounds().Min.X
	switch p := decoded.(type) {
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque, so their RGBA is their NRGBA.
		return func(row []byte, y int) {
			line := image.Rect(0, 0, len(row)/pixelSize, 1)
			draw.Draw(&image.RGBA{Pix: row, Stride: len(row), Rect: line}, line, p, image.Pt(left, y), draw.Src)
		}
	case *image.Paletted:
		return newPalettedReader(p)
	case *image.Gray16:
		return func(row []byte, y int) {
			from := p.Pix[p.PixOffset(left, y):]
			for x := range len(row) / pixelSize {
				gray := from[2*x]
				setPixel(row, x, color.NRGBA{gray, gray, gray, 255})
			}
		}
	case *image.NRGBA64:
		return func(row []byte, y int) { copyHighBytes(row, p.Pix[p.PixOffset(left, y):]) }
	case *image.RGBA64:
		if p.Opaque() {
			return func(row []byte, y int) { copyHighBytes(row, p.Pix[p.PixOffset(left, y):]) }
		}
	case *image.RGBA:
		if p.Opaque() {
			return func(row []byte, y int) { copy(row, p.Pix[p.PixOffset(left, y):]) }
		}
	case *image.NYCbCrA:
		return func(row []byte, y int) {
			for x := range len(row) / pixelSize {
				setPixel(row, x, unmultiply(p.NYCbCrAAt(left+x, y).RGBA()))
			}
		}
	}
	return func(row []byte, y int) {
		for x := range len(row) / pixelSize {
			setPixel(row, x, unmultiply(decoded.At(left+x, y).RGBA()))
		}
	}
}

// newPalettedReader gives black for an index that is past the palette.
func newPalettedReader(p *image.Paletted) rowReader {
	var palette [256]color.NRGBA
	for i := range palette {
		palette[i] = color.NRGBA{A: 255}
		if i < len(p.Palette) {
			palette[i] = color.NRGBAModel.Convert(p.Palette[i]).(color.NRGBA)
		}
	}
	return func(row []byte, y int) {
		from := p.Pix[p.PixOffset(p.Rect.Min.X, y):]
		for x, index := range from[:p.Rect.Dx()] {
			setPixel(row, x, palette[index])
		}
	}
}

func setPixel(row []byte, x int, c color.NRGBA) {
	pixel := (*[pixelSize]byte)(row[pixelSize*x:])
	pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A
}

// copyHighBytes narrows big-endian channels of 16 bits to 8.
func copyHighBytes(row, wide []byte) {
	for x := range len(row) / pixelSize {
		c := (*[2 * pixelSize]byte)(wide[2*pixelSize*x:])
		setPixel(row, x, color.NRGBA{c[0], c[2], c[4], c[6]})
	}
}

// unmultiply is color.NRGBAModel without an allocation for each pixel.
func unmultiply(r, g, b, a uint32) color.NRGBA {
	if a == 0 {
		return color.NRGBA{}
	}
	if a != 0xffff {
		r, g, b = r*0xffff/a, g*0xffff/a, b*0xffff/a
	}
	return color.NRGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}
