package picture

import (
	"image"
	"image/color"
	"image/color/palette"
	"math/rand/v2"
	"testing"
)

// noisyPictures returns one picture of each kind that a decoder gives, with random pixels.
func noisyPictures(area image.Rectangle) []image.Image {
	random := rand.NewChaCha8([32]byte{})
	var pictures []image.Image
	add := func(p image.Image, planes ...[]byte) {
		for _, plane := range planes {
			_, _ = random.Read(plane) // it never fails
		}
		pictures = append(pictures, p)
	}
	gray := image.NewGray(area)
	add(gray, gray.Pix)
	gray16 := image.NewGray16(area)
	add(gray16, gray16.Pix)
	cmyk := image.NewCMYK(area)
	add(cmyk, cmyk.Pix)
	paletted := image.NewPaletted(area, palette.Plan9)
	add(paletted, paletted.Pix)
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		p := image.NewYCbCr(area, ratio)
		add(p, p.Y, p.Cb, p.Cr)
	}
	translucent := image.NewNYCbCrA(area, image.YCbCrSubsampleRatio420)
	add(translucent, translucent.Y, translucent.Cb, translucent.Cr, translucent.A)
	return pictures
}

func TestFastConversionsMatchTheColourModel(t *testing.T) {
	area := image.Rect(3, 2, 20, 13) // a GIF's first frame need not be at the corner
	for _, p := range noisyPictures(area) {
		got := toNRGBA(p, orientation{})
		for y := range area.Dy() {
			for x := range area.Dx() {
				want := color.NRGBAModel.Convert(p.At(area.Min.X+x, area.Min.Y+y))
				if got.At(x, y) != want {
					t.Fatalf("%T: pixel (%d, %d) is %v, want %v", p, x, y, got.At(x, y), want)
				}
			}
		}
	}
}

func TestAnIndexPastThePaletteIsBlack(t *testing.T) {
	p := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.White})
	p.Pix[0] = 9
	if got := toNRGBA(p, orientation{}).NRGBAAt(0, 0); got != (color.NRGBA{A: 255}) {
		t.Errorf("it is %v", got)
	}
}
