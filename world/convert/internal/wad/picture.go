package wad

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"re2dlab/internal/picture"
)

// A Picture is texels, and the point of them that a sprite stands on.
type Picture struct {
	*image.NRGBA
	Anchor image.Point
}

// A Palette gives the colours of the indices in patches and flats.
type Palette [256]color.NRGBA

// MaxSide bounds a picture, and so what a few bytes of header can make us allocate.
const MaxSide = 4096

var errNoPalette = errors.New("there is no PLAYPAL lump to give it colours")

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("it claims to be %dx%d, and the limits are 1 to %d a side", width, height, MaxSide)
	}
	return nil
}

// NewPicture returns a clear picture, or an error for a size that is past the limits.
func NewPicture(width, height int) (*Picture, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	return &Picture{NRGBA: image.NewNRGBA(image.Rect(0, 0, width, height))}, nil
}

// ReadPatch reads a picture file or a patch, which is columns of runs. Failing both, it takes rows of
// indices that make a square.
func ReadPatch(data []byte, palette *Palette) (*Picture, error) {
	if isPictureFile(data) {
		return readPictureFile(data)
	}
	p, err := readColumns(data, palette)
	if err != nil && isSquareFlat(data) {
		return readRows(data, palette)
	}
	return p, err
}

// ReadFlat reads a picture file or rows of indices. What is no square may also be a patch.
func ReadFlat(data []byte, palette *Palette) (*Picture, error) {
	if isPictureFile(data) {
		return readPictureFile(data)
	}
	if !isSquareFlat(data) {
		if p, err := readColumns(data, palette); err == nil {
			return p, nil
		}
	}
	return readRows(data, palette)
}

func isSquareFlat(data []byte) bool {
	const least = 64
	side := int(math.Sqrt(float64(len(data))))
	return side >= least && side*side == len(data) && side&(side-1) == 0
}

func readColumns(data []byte, palette *Palette) (*Picture, error) {
	const header = 8
	switch {
	case palette == nil:
		return nil, errNoPalette
	case len(data) < header || len(data) < header+4*i16(data):
		return nil, errors.New("it is no picture file, and as a patch its header is cut short")
	}
	p, err := NewPicture(i16(data), i16(data[2:]))
	if err != nil {
		return nil, err
	}
	p.Anchor = image.Pt(i16(data[4:]), i16(data[6:]))
	for x := range p.Rect.Dx() {
		start := i32(data[header+4*x:])
		if start < 0 || start >= len(data) || !p.readColumn(x, data[start:], palette) {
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

func readRows(data []byte, palette *Palette) (*Picture, error) {
	if palette == nil {
		return nil, errNoPalette
	}
	width := int(math.Sqrt(float64(len(data))))
	if width*width != len(data) {
		width = 64
	}
	p, err := NewPicture(width, len(data)/max(width, 1))
	if err != nil {
		return nil, err
	}
	for i, index := range data[:len(p.Pix)/4] {
		p.SetNRGBA(i%width, i/width, palette[index])
	}
	return p, nil
}

const pngMagic = "\x89PNG\r\n\x1a\n"

// isPictureFile reports whether data is a PNG, a JPEG or the like, even a damaged one. Rows of indices can
// start with any bytes, so a short signature alone does not count against a square of them.
func isPictureFile(data []byte) bool {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	if starts(pngMagic) || starts("version https://git-lfs") || starts("\xff\xd8\xff") && !isSquareFlat(data) {
		return true
	}
	_, err := picture.Pixels(data)
	return err == nil
}

func readPictureFile(data []byte) (*Picture, error) {
	if pixels, err := picture.Pixels(data); err == nil && pixels > MaxSide*MaxSide {
		return nil, fmt.Errorf("it has %d texels, and the limit is %d a side", pixels, MaxSide)
	}
	texels, err := picture.Decode(data)
	if err != nil {
		return nil, err
	}
	if err := checkSize(texels.Rect.Dx(), texels.Rect.Dy()); err != nil {
		return nil, err
	}
	p := &Picture{NRGBA: texels}
	_, chunk, found := bytes.Cut(data, []byte("\x00\x00\x00\x08grAb"))
	if found && len(chunk) >= 8 && bytes.HasPrefix(data, []byte(pngMagic)) {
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
