package scenetest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"

	"re2dlab/scenes"
)

// Files are what a map names. The pictures of the built-in scene are there too, under "art/".
type Files map[string][]byte

// ReadFile returns a file.
func (f Files) ReadFile(name string) ([]byte, error) {
	if data, ok := f[name]; ok {
		return data, nil
	}
	return scenes.FS.ReadFile("final_acceptance/" + name)
}

// Check returns the reason why a file cannot be read.
func (f Files) Check(name string) error {
	_, err := f.ReadFile(name)
	return err
}

// PNG paints a picture file.
func PNG(width, height int, paint func(x, y int) color.NRGBA) []byte {
	p := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p.SetNRGBA(x, y, paint(x, y))
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, p); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// Texels makes a picture file from rows of letters with spaces between the rows: r, g and b for
// the primaries, w for white, k for black, and a dot for a hole.
func Texels(text string) []byte {
	rows := strings.Fields(text)
	colors := map[byte]color.NRGBA{
		'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255},
		'w': {255, 255, 255, 255}, 'k': {0, 0, 0, 255},
	}
	return PNG(len(rows[0]), len(rows), func(x, y int) color.NRGBA { return colors[rows[y][x]] })
}
