package doom

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
)

// A panorama is a sky as the map format has it: the compass runs across it from north, its rows are equal
// angles, and the horizon is in the middle.
type panorama struct {
	*image.NRGBA
	degrees draft.Point
	filter  string
}

// A game's sky is drawn for a screen of 320x200 that spans 90°: 1024 units go round, and each row is
// one of the screen's.
const (
	skyRound, skyFocus = 1024, 160
	// The panorama that we make of it has this many rows over this many degrees.
	panoramaRows, panoramaDegrees = 512, 90
	// A picture that is taller than this was made for a dome, and is taken as it is.
	tallestScreenSky = 256
)

// horizonRow returns how far under a sky's top the horizon lies.
func horizonRow(height float64) float64 {
	const screenHorizon, footBelow, standing = 100, 28, 200
	if height == standing {
		return height
	}
	return max(height-footBelow, screenHorizon)
}

// newPanorama redraws a sky's texture. The games' own skies run against the compass.
// Past its top and bottom the texture is mirrored.
func newPanorama(p *art.Picture, s sky) *panorama {
	const offsetsRound = 1 << 16 // so much of a side's x offset turns a sky once
	size := p.Rect.Size()
	rowsAUnit := clamp(math.Abs(p.Scale.Y), 1.0/16, 64)
	width, height := float64(size.X)/clamp(math.Abs(p.Scale.X), 1.0/16, 64), float64(size.Y)/rowsAUnit
	repeats := max(math.Floor(skyRound/width), 1)
	out := &panorama{degrees: draft.Point{360 / repeats, panoramaDegrees}, filter: "nearest"}
	rows, rowAt := panoramaRows, func(y int) int {
		below := math.Tan(world.Radians((float64(y) + 0.5 - panoramaRows/2) * panoramaDegrees / panoramaRows))
		row := modulo(int(math.Floor((horizonRow(height)+s.offset.Y+below*skyFocus)*rowsAUnit)), 2*size.Y)
		return min(row, 2*size.Y-1-row)
	}
	if height > tallestScreenSky {
		rows, rowAt = size.Y, func(y int) int { return y }
		out.degrees[1], out.filter = min(out.degrees[0]*height/width, 180), ""
	}
	out.NRGBA = image.NewNRGBA(image.Rect(0, 0, size.X, rows))
	// A texture starts in the east.
	start := int(math.Mod(0.25+s.offset.X/offsetsRound, 1) * repeats * float64(size.X))
	for y := range rows {
		row := rowAt(y)
		for x := range size.X {
			column := start - 1 - x
			if s.unmirrored {
				column = x - start
			}
			c := p.NRGBAAt(modulo(column, size.X), row)
			c.A = 255
			out.SetNRGBA(x, y, c)
		}
	}
	return out
}

func opaque(c world.Color) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, 255} }

// plainPanorama is an overcast evening, which suits most levels.
func plainPanorama() *panorama {
	const rows = 256
	haze, zenith := world.Color{R: 150, G: 152, B: 160}, world.Color{R: 48, G: 60, B: 88}
	p := &panorama{NRGBA: image.NewNRGBA(image.Rect(0, 0, 1, rows)), degrees: draft.Point{360, 180}}
	for y := range rows {
		p.SetNRGBA(0, y, opaque(haze.Mix(zenith, math.Sqrt(math.Abs(1-2*(float64(y)+0.5)/rows)))))
	}
	return p
}

func (p *panorama) fillBelowHorizon(c world.Color) {
	lower := image.Rect(0, p.Rect.Dy()/2, p.Rect.Dx(), p.Rect.Dy())
	draw.Draw(p.NRGBA, lower, image.NewUniform(opaque(c)), image.Point{}, draw.Src)
}

// at returns the colour in a direction, in degrees.
func (p *panorama) at(compass, elevation float64) color.NRGBA {
	size := p.Rect.Size()
	x := modulo(int(math.Floor(compass/p.degrees[0]*float64(size.X))), size.X)
	y := int((0.5 - elevation/p.degrees[1]) * float64(size.Y))
	return p.NRGBAAt(x, min(max(y, 0), size.Y-1))
}

// upperMean returns the mean colour above the horizon, in linear light.
func (p *panorama) upperMean() [3]float64 {
	return meanColor(p.SubImage(image.Rect(0, 0, p.Rect.Dx(), max(p.Rect.Dy()/2, 1))).(*image.NRGBA))
}
