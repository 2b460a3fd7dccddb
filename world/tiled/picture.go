package tiled

import (
	"image"
	"image/color"

	"re2dlab/internal/picture"
)

type pictureKey struct {
	file   string
	within *node // for one that is embedded
	clear  color.NRGBA
}

// readPicture returns the picture of an image element with its colour key made transparent, or nil.
func (r *reader) readPicture(n *node) *image.NRGBA {
	key := pictureKey{file: beside(n, n.values["source"]), within: n.child("data"), clear: r.color(n, "trans", color.NRGBA{})}
	if texels, known := r.pictures[key]; known || r.pixels > picture.MaxAllPixels {
		return texels
	}
	var data []byte
	var err error
	if key.within != nil {
		data, err = unpack(key.within.text, key.within.values["compression"], 4*picture.MaxPixels)
	} else {
		data, err = r.readFile(key.file)
	}
	var texels *image.NRGBA
	if err == nil {
		texels, err = picture.Decode(data)
	}
	if r.pictures[key] = texels; err != nil {
		r.errorf(n.source, "cannot read the picture %s: %v", key.file, err)
		return nil
	}
	if r.pixels += len(texels.Pix) / 4; r.pixels > picture.MaxAllPixels {
		r.errorf(n.source, "with %s the map's pictures pass the limit of %d megapixels", key.file, picture.MaxAllPixels>>20)
	}
	for p := texels.Pix; key.clear.A != 0 && len(p) > 0; p = p[4:] {
		if p[0] == key.clear.R && p[1] == key.clear.G && p[2] == key.clear.B {
			clear(p[:4])
		}
	}
	return texels
}
