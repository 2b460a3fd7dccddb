package debugviews

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"re2dlab/renderer"
	"re2dlab/world"
)

// The layout of a sheet, in pixels.
const (
	sheetColumns  = 4
	sheetGap      = 12
	captionHeight = 66
	leastTile     = 440 // wide enough for the longest caption
	rampWidth     = 110
	maxSheetSide  = 16384
)

// Sheet lays out a picture of each standard view, all of one size, each over its name and legend.
// The final picture takes four places.
func Sheet(width, height int, picture func(v View, width, height int) (image.Image, error)) (*image.RGBA, error) {
	tile := image.Pt(max(width, leastTile)+sheetGap, height+captionHeight+sheetGap)
	size := tile.Mul(sheetColumns).Add(image.Pt(sheetGap, sheetGap))
	if max(size.X, size.Y) > maxSheetSide {
		const format = "a sheet of views at %dx%d each would pass the limit of %d pixels a side"
		return nil, fmt.Errorf(format, width, height, maxSheetSide)
	}
	pen := pen{
		sheet: image.NewRGBA(image.Rectangle{Max: size}),
		bold:  face(gobold.TTF, 17), regular: face(goregular.TTF, 14),
	}
	pen.fill(pen.sheet.Rect, rgb(0x14161a))
	place := 0
	for _, v := range Standard() {
		for v != Final && place%sheetColumns < 2 && place/sheetColumns < 2 {
			place++
		}
		corner := image.Pt(place%sheetColumns*tile.X+sheetGap, place/sheetColumns*tile.Y+sheetGap)
		area := image.Rectangle{corner, corner.Add(image.Pt(width, height))}
		place++
		if v == Final {
			area.Max = area.Max.Add(tile)
		}
		p, err := picture(v, area.Dx(), area.Dy())
		if err != nil {
			return nil, err
		}
		draw.Draw(pen.sheet, area, p, image.Point{}, draw.Src)
		pen.caption(image.Pt(area.Min.X, area.Max.Y), v)
	}
	return pen.sheet, nil
}

func face(ttf []byte, size float64) font.Face {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err)
	}
	f, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		panic(err)
	}
	return f
}

// A pen writes from left to right on a baseline.
type pen struct {
	sheet         *image.RGBA
	bold, regular font.Face
	at            image.Point
}

func uniform(c world.Color) image.Image { return image.NewUniform(color.RGBA{c.R, c.G, c.B, 255}) }

func (p *pen) fill(r image.Rectangle, c world.Color) {
	draw.Draw(p.sheet, r, uniform(c), image.Point{}, draw.Src)
}

func (p *pen) text(f font.Face, c world.Color, text string) {
	d := font.Drawer{Dst: p.sheet, Src: uniform(c), Face: f, Dot: fixed.P(p.at.X, p.at.Y)}
	d.DrawString(text)
	p.at.X = d.Dot.X.Ceil()
}

func (p *pen) swatch(width int, c world.Color) {
	p.fill(image.Rect(p.at.X, p.at.Y-11, p.at.X+width, p.at.Y+1), c)
	p.at.X += width
}

func (p *pen) caption(corner image.Point, v View) {
	l, dim := v.Legend(Options{}), rgb(0xa8aeb8)
	p.at = corner.Add(image.Pt(0, 20))
	p.text(p.bold, rgb(0xf2f4f8), v.String())
	p.at = corner.Add(image.Pt(0, 39))
	p.text(p.regular, dim, l.About)
	p.at = corner.Add(image.Pt(0, 59))
	if l.Scale.Stops != nil {
		p.text(p.regular, dim, fmt.Sprintf("%g ", l.Scale.Low))
		for x := range rampWidth {
			p.swatch(1, renderer.Along(l.Scale.Stops, float64(x)/(rampWidth-1)))
		}
		p.text(p.regular, dim, fmt.Sprintf(" %g %s     ", l.Scale.High, l.Unit))
	}
	for _, key := range l.Keys {
		p.swatch(12, key.Color)
		p.text(p.regular, dim, " "+key.Means+"     ")
	}
}
