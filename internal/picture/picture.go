// Package picture reads the picture files that maps, materials, characters and tilesets name.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif"  // registers the format
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"slices"

	_ "golang.org/x/image/bmp"  // likewise
	_ "golang.org/x/image/webp" // likewise
)

// formats are those that a scene may use, whatever else the program has registered with package image.
var formats = []string{"png", "jpeg", "webp", "bmp", "gif"}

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
	case !slices.Contains(formats, format):
		return 0, errors.New("not a PNG, JPEG, WebP, BMP or GIF picture")
	case err != nil:
		return 0, fmt.Errorf("the picture is damaged: %w", err)
	}
	width, height := size.Width, size.Height
	if min(width, height) < 1 || max(width, height) > MaxSide || width*height > MaxPixels {
		const message = "the picture is %dx%d; the limits are 1 to %d pixels a side and %d megapixels"
		return 0, fmt.Errorf(message, width, height, MaxSide, MaxPixels>>20)
	}
	return width * height, nil
}

// Decode reads a picture file, refusing one that is too large before any memory is spent on it.
// A JPEG is turned as its EXIF orientation says, which is how its author has seen it.
func Decode(data []byte) (*image.NRGBA, error) {
	if _, err := Pixels(data); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged: %w", err)
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("the picture is empty")
	}
	return toNRGBA(decoded, orientationOf(data)), nil
}
