package tiled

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

const (
	maxPixels    = 64 << 20  // of one picture
	maxAllPixels = 256 << 20 // of all that a map names
)

type pictureKey struct {
	file   string
	within *node // for one that is embedded
	clear  color.NRGBA
}

// readPicture returns the picture of an image element with its colour key made transparent, or nil.
func (r *reader) readPicture(n *node) *image.NRGBA {
	key := pictureKey{file: beside(n, n.values["source"]), within: n.child("data"), clear: r.color(n, "trans", color.NRGBA{})}
	if picture, known := r.pictures[key]; known || r.pixels > maxAllPixels {
		return picture
	}
	var data []byte
	var err error
	if key.within != nil {
		data, err = unpack(key.within.text, key.within.values["compression"], 4*maxPixels)
	} else {
		data, err = r.readFile(key.file)
	}
	var picture *image.NRGBA
	if err == nil {
		picture, err = Decode(data)
	}
	if r.pictures[key] = picture; err != nil {
		r.errorf(n.source, "cannot read the picture %s: %v", key.file, err)
		return nil
	}
	if r.pixels += len(picture.Pix) / 4; r.pixels > maxAllPixels {
		r.errorf(n.source, "with %s the map's pictures pass the limit of %d megapixels", key.file, maxAllPixels>>20)
	}
	for p := picture.Pix; key.clear.A != 0 && len(p) > 0; p = p[4:] {
		if p[0] == key.clear.R && p[1] == key.clear.G && p[2] == key.clear.B {
			clear(p[:4])
		}
	}
	return picture
}

// Decode reads a picture file, refusing one that is too large before any memory is spent on it.
func Decode(data []byte) (*image.NRGBA, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("not a PNG, JPEG, WebP, BMP or GIF picture")
	}
	if err == nil && (max(size.Width, size.Height) > maxSide || size.Width*size.Height > maxPixels) {
		return nil, fmt.Errorf("it is %dx%d; the limits are %d pixels a side and %d megapixels", size.Width, size.Height, maxSide, maxPixels>>20)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("it is empty")
	}
	picture := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return picture, nil
}
