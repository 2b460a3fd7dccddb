// Package picture reads the picture files that maps, materials, characters and tilesets name.
// It takes the flaws that leave a picture's pixels whole, as paint programs and browsers do.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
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
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return 0, errors.New(`the file is a Git LFS pointer; run "git lfs pull"`)
	}
	f := formatOf(data)
	if f == nil {
		return 0, errors.New("not a PNG, JPEG, WebP, BMP or GIF picture")
	}
	size, err := f.measure(data)
	if err != nil {
		return 0, explain(err)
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
	decoded, err := formatOf(data).decode(data)
	if err != nil {
		return nil, explain(err)
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("the picture is empty")
	}
	return toNRGBA(decoded, orientationOf(data)), nil
}

// explain tells a file that is broken from one that a decoder cannot read.
func explain(err error) error {
	_, rareJPEG := errors.AsType[jpeg.UnsupportedError](err)
	_, rarePNG := errors.AsType[png.UnsupportedError](err)
	if rareJPEG || rarePNG || errors.Is(err, errAnimatedWebP) {
		return fmt.Errorf("%w; save the picture as an ordinary PNG", err)
	}
	return fmt.Errorf("the picture is damaged: %w", err)
}
