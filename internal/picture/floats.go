package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// Floats is a picture of linear red, green, blue and alpha, row by row from the top.
type Floats struct {
	Width, Height int
	Pix           [][4]float32
}

// isFinite reports whether a pixel has neither a NaN nor an infinity.
func isFinite(pixel [4]float32) bool {
	sum := float64(pixel[0]) + float64(pixel[1]) + float64(pixel[2]) + float64(pixel[3])
	return !math.IsNaN(sum) && !math.IsInf(sum, 0)
}

// Bounds are the least and the greatest colour of the pixels that are finite, and the number of the others.
type Bounds struct {
	Low, High float64
	NotFinite int
}

// Bounds looks at every pixel.
func (f *Floats) Bounds() Bounds {
	b := Bounds{Low: math.Inf(1), High: math.Inf(-1)}
	for _, p := range f.Pix {
		if !isFinite(p) {
			b.NotFinite++
			continue
		}
		b.Low = min(b.Low, float64(min(p[0], p[1], p[2])))
		b.High = max(b.High, float64(max(p[0], p[1], p[2])))
	}
	if b.NotFinite == len(f.Pix) {
		b.Low, b.High = 0, 0
	}
	return b
}

// Channel returns one of the four values as an opaque grey.
func (f *Floats) Channel(channel int) *Floats {
	grey := &Floats{Width: f.Width, Height: f.Height, Pix: make([][4]float32, len(f.Pix))}
	for i, p := range f.Pix {
		grey.Pix[i] = [4]float32{p[channel], p[channel], p[channel], 1}
	}
	return grey
}

// Shown returns the colours from a value that is black to one that is white, as opaque sRGB. A pixel that
// is not finite is magenta.
func (f *Floats) Shown(black, white float64) *image.RGBA {
	encode := func(value float32) uint8 {
		light := min(max((float64(value)-black)/(white-black), 0), 1)
		if light <= 0.0031308 {
			return uint8(255*12.92*light + 0.5)
		}
		return uint8(255*(1.055*math.Pow(light, 1/2.4)-0.055) + 0.5)
	}
	shown := image.NewRGBA(image.Rect(0, 0, f.Width, f.Height))
	for i, p := range f.Pix {
		c := color.RGBA{255, 0, 255, 255}
		if isFinite(p) {
			c = color.RGBA{encode(p[0]), encode(p[1]), encode(p[2]), 255}
		}
		shown.SetRGBA(i%f.Width, i/f.Width, c)
	}
	return shown
}

// exrChannels are the names of a pixel's values backward, which is the alphabetical order that the format wants.
const exrChannels = "ABGR"

// EXR returns the picture as an OpenEXR file of uncompressed rows of 32-bit floats.
func (f *Floats) EXR() []byte {
	file := f.exrHeader()
	rowSize := 4 * len(exrChannels) * f.Width
	firstRow := len(file) + 8*f.Height
	for y := range f.Height {
		file = binary.LittleEndian.AppendUint64(file, uint64(firstRow+y*(8+rowSize)))
	}
	for y := range f.Height {
		file = appendInts(file, y, rowSize)
		for channel := len(exrChannels) - 1; channel >= 0; channel-- {
			for _, p := range f.Pix[y*f.Width:][:f.Width] {
				file = binary.LittleEndian.AppendUint32(file, math.Float32bits(p[channel]))
			}
		}
	}
	return file
}

func (f *Floats) exrHeader() []byte {
	const magic, version, floatType = 20000630, 2, 2
	var channels []byte
	for _, name := range []byte(exrChannels) {
		channels = appendInts(append(channels, name, 0), floatType, 0, 1, 1) // flags, and no subsampling
	}
	window := appendInts(nil, 0, 0, f.Width-1, f.Height-1)
	one := binary.LittleEndian.AppendUint32(nil, math.Float32bits(1))
	header := appendInts(nil, magic, version)
	for _, attribute := range []struct {
		name, kind string
		value      []byte
	}{
		{"channels", "chlist", append(channels, 0)},
		{"compression", "compression", []byte{0}},
		{"dataWindow", "box2i", window},
		{"displayWindow", "box2i", window},
		{"lineOrder", "lineOrder", []byte{0}},
		{"pixelAspectRatio", "float", one},
		{"screenWindowCenter", "v2f", make([]byte, 8)},
		{"screenWindowWidth", "float", one},
	} {
		header = append(header, attribute.name+"\x00"+attribute.kind+"\x00"...)
		header = appendInts(header, len(attribute.value))
		header = append(header, attribute.value...)
	}
	return append(header, 0)
}

func appendInts(data []byte, values ...int) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return data
}
