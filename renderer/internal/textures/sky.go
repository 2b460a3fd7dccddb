package textures

import (
	"image"
	"math"

	"re2dlab/renderer/internal/atlas"
)

// plainSky is the sky of a map that gives none: blue overhead, haze at the horizon, grey below.
func plainSky() *atlas.Picture {
	const rows = 128
	haze, zenith, ground := [3]float64{196, 212, 228}, [3]float64{62, 112, 190}, [3]float64{44, 48, 56}
	p := image.NewNRGBA(image.Rect(0, 0, 1, rows))
	for y := range rows {
		up := 1 - (float64(y)+0.5)/(rows/2)
		far, share := zenith, math.Sqrt(math.Abs(up))
		if up < 0 {
			far = ground
			share = min(1, 2.5*share)
		}
		for c := range haze {
			p.Pix[4*y+c] = uint8(haze[c] + (far[c]-haze[c])*share)
		}
		p.Pix[4*y+3] = 255
	}
	return atlas.New(p, atlas.Colors, 0)
}
