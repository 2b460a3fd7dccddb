package draft

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
)

// An encoderPool keeps one compressor, which is larger than most pictures, for all of them.
type encoderPool struct{ buffer *png.EncoderBuffer }

func (p *encoderPool) Get() *png.EncoderBuffer  { return p.buffer }
func (p *encoderPool) Put(b *png.EncoderBuffer) { p.buffer = b }

// AddPicture adds a PNG file. The picture may not be empty.
func (d *Draft) AddPicture(name string, picture *image.NRGBA) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &d.encoder}
	if err := encoder.Encode(&file, indexed(picture)); err != nil {
		panic("draft: " + name + ": " + err.Error())
	}
	d.Files[name] = file.Bytes()
	d.Counts["pictures"]++
}

// indexed returns a picture with a palette, which is a quarter of the work to write and to read,
// or as it is if it has too many colours for one.
func indexed(picture *image.NRGBA) image.Image {
	const slots = 1024 // an open hash table of the colours so far
	var colors [slots]uint32
	var numbers [slots]uint16 // from 1
	out := image.NewPaletted(image.Rectangle{Max: picture.Rect.Size()}, nil)
	for y := range out.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:]
		for x := range out.Rect.Dx() {
			c := binary.LittleEndian.Uint32(row[4*x:])
			slot := c * 0x9e3779b1 >> 22
			for numbers[slot] != 0 && colors[slot] != c {
				slot = (slot + 1) % slots
			}
			if numbers[slot] == 0 {
				if len(out.Palette) == 256 {
					return picture
				}
				out.Palette = append(out.Palette, color.NRGBA{row[4*x], row[4*x+1], row[4*x+2], row[4*x+3]})
				colors[slot], numbers[slot] = c, uint16(len(out.Palette))
			}
			out.Pix[y*out.Stride+x] = uint8(numbers[slot] - 1)
		}
	}
	return out
}
