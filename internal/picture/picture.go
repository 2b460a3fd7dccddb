// Package picture reads the picture files that maps, materials, characters and tilesets name.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/disintegration/imaging" // registers PNG, JPEG, GIF and BMP
	_ "golang.org/x/image/webp"         // registers the format
)

// The limits of one picture, and of all that are in use together.
const (
	MaxSide      = 16384
	MaxPixels    = 64 << 20
	MaxAllPixels = 256 << 20
)

// Pixels returns how many pixels a file says it has, and refuses one that is past the limits.
// Errors leave the file's name to the caller.
func Pixels(data []byte) (int, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return 0, errors.New(`the file is a Git LFS pointer; run "git lfs pull"`)
	case errors.Is(err, image.ErrFormat) || format == "tiff": // which only comes along with package imaging
		return 0, errors.New("not a PNG, JPEG, WebP, BMP or GIF picture")
	case err != nil:
		return 0, fmt.Errorf("the picture is damaged: %w", err)
	case min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > MaxSide || size.Width*size.Height > MaxPixels:
		return 0, fmt.Errorf("the picture is %dx%d; the limits are 1 to %d pixels a side and %d megapixels", size.Width, size.Height, MaxSide, MaxPixels>>20)
	}
	return size.Width * size.Height, nil
}

// Decode reads a picture file, refusing one that is too large before any memory is spent on it.
// A JPEG is turned as its EXIF orientation says, which is how its author has seen it.
func Decode(data []byte) (*image.NRGBA, error) {
	if _, err := Pixels(data); err != nil {
		return nil, err
	}
	decoded, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("the picture is empty")
	}
	switch p := decoded.(type) {
	case *image.NRGBA:
		return p, nil
	case *image.Paletted:
		// Clone panics at an index that is past the palette.
		p.Palette = append(p.Palette, slices.Repeat(color.Palette{color.Black}, max(256-len(p.Palette), 0))...)
	}
	return imaging.Clone(decoded), nil
}
