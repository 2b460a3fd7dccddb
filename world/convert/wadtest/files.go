package wadtest

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"maps"
	"slices"
)

// Image returns a picture whose texels have the colours of some indices.
func Image(width, height int, index func(x, y int) int) *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		if n := index(i%width, i/width); n != Clear {
			p.SetNRGBA(i%width, i/width, Color(n))
		}
	}
	return p
}

// PNG is Image as a file.
func PNG(width, height int, index func(x, y int) int) []byte {
	var file bytes.Buffer
	must(png.Encode(&file, Image(width, height, index)))
	return file.Bytes()
}

// PlainPNG returns a PNG of one colour, 8 texels a side.
func PlainPNG(index int) []byte { return PNG(8, 8, func(int, int) int { return index }) }

// ZIP returns an archive of some files, whatever their names.
func ZIP(files map[string][]byte) []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := writer.Create(name)
		must(err)
		_, err = file.Write(files[name])
		must(err)
	}
	must(writer.Close())
	return archive.Bytes()
}

func must(err error) {
	if err != nil {
		panic("wadtest: " + err.Error())
	}
}
