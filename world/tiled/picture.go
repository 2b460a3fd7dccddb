package tiled

import (
	"image"
	"image/color"

	"re2dlab/internal/picture"
	"re2dlab/world/jsonc"
)

type pictureKey struct {
	file   string
	within *node // for one that is embedded
	clear  color.NRGBA
}

// A loadedPicture has either texels or a loss.
type loadedPicture struct {
	texels *image.NRGBA
	loss   *loss
}

// readPicture returns the picture of an image element, with its colour key made transparent.
func (r *reader) readPicture(n *node) loadedPicture {
	key := pictureKey{
		file: beside(n, n.values["source"]), within: n.child("data"), clear: r.color(n, "trans", color.NRGBA{}),
	}
	p, known := r.pictures[key]
	if !known {
		p = r.loadPicture(n.source, key)
		r.pictures[key] = p
	}
	return p
}

func (r *reader) loadPicture(user jsonc.Source, key pictureKey) loadedPicture {
	if r.pixels > picture.MaxAllPixels {
		return loadedPicture{loss: &loss{}} // that has been reported
	}
	var data []byte
	var err error
	switch {
	case key.within != nil:
		data, err = unpack(key.within.text, key.within.values["compression"], 4*picture.MaxPixels)
	case key.file == "":
		return loadedPicture{loss: r.lose(user, "the image names no file")}
	default:
		data, err = r.readFile(key.file)
	}
	if err != nil {
		return loadedPicture{loss: r.loseFile(user, "picture", key.file, err)}
	}
	texels, err := picture.Decode(data)
	if err != nil {
		return loadedPicture{loss: r.lose(user, "cannot read the picture %s: %v", key.file, err)}
	}
	r.pixels += len(texels.Pix) / 4
	if r.pixels > picture.MaxAllPixels {
		r.errorf(user, "with %s the map's pictures pass the limit of %d megapixels", key.file, picture.MaxAllPixels>>20)
	}
	for p := texels.Pix; key.clear.A != 0 && len(p) > 0; p = p[4:] {
		if p[0] == key.clear.R && p[1] == key.clear.G && p[2] == key.clear.B {
			clear(p[:4])
		}
	}
	return loadedPicture{texels: texels}
}
