package output

import (
	"bytes"
	"image"
	"image/png"
)

// WritePNG is Write for a picture.
func WritePNG(name string, picture image.Image) error {
	if err := CheckExtension(name, ".png"); err != nil {
		return err
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	return Write(name, data.Bytes())
}
