package picture

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"io"
	"strings"

	"github.com/jsummers/gobmp"
	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

// A format is one kind of picture file.
type format struct {
	signature string
	measure   func(data []byte) (image.Config, error)
	decode    func(data []byte) (image.Image, error) // only after measure has found the size within the limits
}

var formats = []format{
	{pngSignature, measurePNG, decodePNG},
	{"\xff\xd8", fromBytes(jpeg.DecodeConfig), decodeJPEG},
	{"GIF8", fromBytes(gif.DecodeConfig), decodeGIF},
	{"BM", readBMP(bmp.DecodeConfig, gobmp.DecodeConfig), readBMP(bmp.Decode, gobmp.Decode)},
	{"RIFF", fromBytes(webp.DecodeConfig), decodeWebP},
}

// formatOf returns the format that a file starts as, or nil.
func formatOf(data []byte) *format {
	for i := range formats {
		if bytes.HasPrefix(data, []byte(formats[i].signature)) {
			return &formats[i]
		}
	}
	return nil
}

func fromBytes[T any](read func(io.Reader) (T, error)) func(data []byte) (T, error) {
	return func(data []byte) (T, error) { return read(bytes.NewReader(data)) }
}

// readBMP turns to the second decoder for what the first lacks: run lengths, 16 bits a pixel and OS/2's header.
func readBMP[T any](usual, rare func(io.Reader) (T, error)) func(data []byte) (T, error) {
	return func(data []byte) (T, error) {
		result, err := usual(bytes.NewReader(data))
		if errors.Is(err, bmp.ErrUnsupported) {
			return rare(bytes.NewReader(data))
		}
		return result, err
	}
}

// decodeJPEG supplies the end marker, which some cameras leave out. A file that lacks pixels still fails.
func decodeJPEG(data []byte) (image.Image, error) {
	const endMarker = "\xff\xd9"
	return jpeg.Decode(io.MultiReader(bytes.NewReader(data), strings.NewReader(endMarker)))
}

// decodeGIF returns the first frame in its place on the canvas, which it need not fill.
func decodeGIF(data []byte) (image.Image, error) {
	size, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	bounds := image.Rect(0, 0, size.Width, size.Height)
	frame, err := gif.Decode(bytes.NewReader(data))
	if err != nil || frame.Bounds() == bounds {
		return frame, err
	}
	canvas := image.NewNRGBA(bounds)
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return canvas, nil
}

var errAnimatedWebP = errors.New("an animated WebP cannot be read")

func decodeWebP(data []byte) (image.Image, error) {
	// The extended header is the first chunk, and its content starts with the flags.
	const kindOffset, flagsOffset, animated = 12, 20, 1 << 1
	extended := len(data) > flagsOffset && bytes.HasPrefix(data[kindOffset:], []byte("VP8X"))
	if extended && data[flagsOffset]&animated != 0 {
		return nil, errAnimatedWebP
	}
	return webp.Decode(bytes.NewReader(data))
}
