package flip

import (
	"image"
	"image/color"
	"math"
)

// heat grows steadily lighter, so that it reads the same with any colour blindness.
var heat = func() (palette color.Palette) {
	stops := []vec{{0, 0, 0}, {72, 20, 120}, {190, 50, 110}, {250, 140, 70}, {255, 250, 190}}
	for i := range 256 {
		t := float64(i) / 255 * float64(len(stops)-1)
		low := min(int(t), len(stops)-2)
		mix := func(c int) uint8 {
			return uint8(math.Round(stops[low][c] + (stops[low+1][c]-stops[low][c])*(t-float64(low))))
		}
		palette = append(palette, color.RGBA{mix(0), mix(1), mix(2), 255})
	}
	return palette
}()

// Picture shows the errors from black (0) through purple, red and orange to pale yellow (1).
// A pixel's index is its error times 255.
func (m *Map) Picture() *image.Paletted {
	p := image.NewPaletted(image.Rect(0, 0, m.Width, m.Height), heat)
	for i, e := range m.Errors {
		p.Pix[i] = uint8(min(e, 1)*255 + 0.5)
	}
	return p
}
