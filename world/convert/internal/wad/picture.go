package wad

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
)

// A Picture is texels, and the point of them that a sprite stands on.
type Picture struct {
	*image.NRGBA
	Anchor image.Point
}

// A Palette gives the colours of the indices in patches and flats.
type Palette [256]color.NRGBA

// maxSide bounds a picture, and so what a few bytes of header can make us allocate.
const maxSide = 4096

const pngMagic = "\x89PNG\r\n\x1a\n"

var errNoPalette = errors.New("there is no PLAYPAL lump to give it colours")

func newPicture(width, height int) (*Picture, error) {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return nil, fmt.Errorf("it claims to be %dx%d, and the limits are 1 to %d a side", width, height, maxSide)
	}
	return &Picture{NRGBA: image.NewNRGBA(image.Rect(0, 0, width, height))}, nil
}

// ReadPatch reads a picture that is stored as columns of runs, or as a PNG.
func ReadPatch(data []byte, palette *Palette) (*Picture, error) {
	const header = 8
	switch {
	case bytes.HasPrefix(data, []byte(pngMagic)):
		return readPNG(data)
	case palette == nil:
		return nil, errNoPalette
	case len(data) < header || len(data) < header+4*i16(data):
		return nil, errors.New("its header is cut short")
	}
	p, err := newPicture(i16(data), i16(data[2:]))
	if err != nil {
		return nil, err
	}
	p.Anchor = image.Pt(i16(data[4:]), i16(data[6:]))
	for x := range p.Rect.Dx() {
		if start := i32(data[header+4*x:]); start < 0 || start >= len(data) || !p.readColumn(x, data[start:], palette) {
			return nil, fmt.Errorf("its column %d runs past its end", x)
		}
	}
	return p, nil
}

func (p *Picture) readColumn(x int, data []byte, palette *Palette) bool {
	const end, padding = 255, 4
	// Runs may overlap, so only this keeps a column's work in proportion to its height.
	budget := 4*p.Rect.Dy() + 1024
	for top := -1; len(data) > 0 && data[0] != end && budget > 0; {
		if len(data) < padding || len(data) < padding+int(data[1]) {
			return false
		}
		if start := int(data[0]); start > top {
			top = start
		} else {
			top += start
		}
		run := data[3 : 3+int(data[1])]
		for i, index := range run {
			p.SetNRGBA(x, top+i, palette[index])
		}
		data, budget = data[padding+len(run):], budget-len(run)-1
	}
	return len(data) > 0 && data[0] == end
}

// ReadFlat reads a picture that is stored as rows of indices, or as a PNG.
func ReadFlat(data []byte, palette *Palette) (*Picture, error) {
	switch {
	case bytes.HasPrefix(data, []byte(pngMagic)):
		return readPNG(data)
	case palette == nil:
		return nil, errNoPalette
	}
	width := int(math.Sqrt(float64(len(data))))
	if width*width != len(data) {
		width = 64
	}
	p, err := newPicture(width, len(data)/max(width, 1))
	if err != nil {
		return nil, err
	}
	for i, index := range data[:len(p.Pix)/4] {
		p.SetNRGBA(i%width, i/width, palette[index])
	}
	return p, nil
}

func readPNG(data []byte) (*Picture, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	p, err := newPicture(size.Width, size.Height)
	if err != nil {
		return nil, err
	}
	texels, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	draw.Draw(p.NRGBA, p.Rect, texels, image.Point{}, draw.Src)
	if _, chunk, found := bytes.Cut(data, []byte("\x00\x00\x00\x08grAb")); found && len(chunk) >= 8 {
		p.Anchor = image.Pt(int(int32(binary.BigEndian.Uint32(chunk))), int(int32(binary.BigEndian.Uint32(chunk[4:]))))
	}
	return p, nil
}

// Paint lays the texels of another picture that are not clear over p, with their top left corner at a point.
func (p *Picture) Paint(over *Picture, at image.Point, mirrored bool) {
	area := over.Rect.Add(at).Intersect(p.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			column := x - at.X
			if mirrored {
				column = over.Rect.Dx() - 1 - column
			}
			if c := over.NRGBAAt(column, y-at.Y); c.A > 0 {
				p.SetNRGBA(x, y, c)
			}
		}
	}
}
