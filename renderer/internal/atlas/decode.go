package atlas

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // registers the format
	_ "image/jpeg" // registers the format
	_ "image/png"  // registers the format

	_ "golang.org/x/image/bmp"  // registers the format
	_ "golang.org/x/image/webp" // registers the format
)

const maxPixels = 64 << 20

// Decode reads a picture file, refusing one that is too large before any memory is spent on it.
func Decode(data []byte) (*image.NRGBA, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("not a PNG, JPEG, WebP, BMP or GIF picture")
	case err != nil:
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	case min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxSide || size.Width*size.Height > maxPixels:
		return nil, fmt.Errorf("the picture is %dx%d; the limits are 1 to %d pixels a side and 64 megapixels", size.Width, size.Height, maxSide)
	}
	src, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	if src.Bounds().Empty() {
		return nil, errors.New("the picture is empty")
	}
	dst := image.NewNRGBA(image.Rectangle{Max: src.Bounds().Size()})
	// Sprite sheets are large and mostly indexed or grey, for which draw.Draw goes texel by texel.
	var palette [256]color.NRGBA
	switch src := src.(type) {
	case *image.Paletted:
		for i, c := range src.Palette {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		lookUp(dst, src.Pix, src.Stride, &palette)
	case *image.Gray:
		for i := range palette {
			palette[i] = color.NRGBA{uint8(i), uint8(i), uint8(i), 255}
		}
		lookUp(dst, src.Pix, src.Stride, &palette)
	default:
		draw.Draw(dst, dst.Rect, src, src.Bounds().Min, draw.Src)
	}
	return dst, nil
}

func lookUp(dst *image.NRGBA, indices []byte, stride int, palette *[256]color.NRGBA) {
	for y := range dst.Rect.Dy() {
		out := dst.Pix[y*dst.Stride:]
		for x, i := range indices[y*stride:][:dst.Rect.Dx()] {
			c := palette[i]
			*(*[4]byte)(out[4*x:]) = [4]byte{c.R, c.G, c.B, c.A}
		}
	}
}
