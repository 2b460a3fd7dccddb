package paint

import "testing"

func TestNormalsPointRightAndUp(t *testing.T) {
	dome := Bake(32, 32, func(t *Texel) { t.Round(Disc(t.X-16, t.Y-16, 12), 12, 0, Hex(0x808080)) }).Normal
	right, left, top, bottom := dome.NRGBAAt(24, 16), dome.NRGBAAt(7, 16), dome.NRGBAAt(16, 7), dome.NRGBAAt(16, 24)
	if right.R < 170 || left.R > 86 {
		t.Errorf("red is %d on a dome's right and %d on its left, want high and low", right.R, left.R)
	}
	if top.G < 170 || bottom.G > 86 {
		t.Errorf("green is %d at a dome's top and %d at its bottom, want high and low", top.G, bottom.G)
	}
	if flat := dome.NRGBAAt(0, 0); flat.R != 128 || flat.G != 128 || flat.B != 255 {
		t.Errorf("flat ground is %v, want (128, 128, 255)", flat)
	}
}

func TestYRisesFromTheBottomRow(t *testing.T) {
	img := Bake(4, 4, func(t *Texel) { t.Color = RGB{R: t.Y / 4} }).Albedo
	if top, bottom := img.NRGBAAt(0, 0).R, img.NRGBAAt(0, 3).R; top <= bottom {
		t.Errorf("top row is %d and bottom row %d, want the top greater", top, bottom)
	}
}
