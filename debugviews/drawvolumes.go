package debugviews

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"

	"re2dlab/debugviews/volumes"
	"re2dlab/world"
)

// VolumeColors has the colour of each role of a shadow volume's lines, in pictures and in the window.
var VolumeColors = [...]world.Color{
	volumes.Side: rgb(0x9a7440),
	volumes.Ring: rgb(0xff9a3c),
	volumes.Edge: rgb(0xfff06a),
}

// HiddenOpacity is that of the lines that the world hides.
const HiddenOpacity = 0.15

// DrawVolumes draws shadow volumes over the picture that a lens has taken, and names the casters in sight.
func DrawVolumes(picture *image.RGBA, lens *world.Lens, all []volumes.Volume) {
	p := pen{sheet: picture, regular: face(goregular.TTF, 12)}
	for _, v := range all {
		for _, line := range v.Lines {
			p.line(lens, line)
		}
	}
	inSight := func(l volumes.Line) bool { return l.Role == volumes.Ring && !l.Hidden }
	named := map[string]bool{}
	var taken []image.Rectangle // by names, of which those of the nearest casters come first
	for _, v := range all {
		x, y, depth := lens.Project(v.Middle())
		at := image.Pt(int(x), int(y))
		if depth < world.Near || !at.In(picture.Rect) || named[v.Caster] || !slices.ContainsFunc(v.Lines, inSight) {
			continue
		}
		width := font.MeasureString(p.regular, v.Caster).Ceil()
		area := image.Rectangle{Min: at, Max: at.Add(image.Pt(width, p.regular.Metrics().Height.Ceil()))}
		if slices.ContainsFunc(taken, area.Overlaps) {
			continue
		}
		taken = append(taken, area)
		named[v.Caster] = true
		p.at = at.Add(image.Pt(1, 1))
		p.text(p.regular, ink, v.Caster)
		p.at = at
		p.text(p.regular, world.White, v.Caster)
	}
}

func (p *pen) line(lens *world.Lens, l volumes.Line) {
	from, to, shown := lens.Clip(l.Segment[0], l.Segment[1])
	if !shown {
		return
	}
	x0, y0, _ := lens.Project(from)
	x1, y1, _ := lens.Project(to)
	c := VolumeColors[l.Role]
	shade := color.NRGBA{R: c.R, G: c.G, B: c.B, A: 255}
	if l.Hidden {
		shade.A = uint8(math.Round(255 * HiddenOpacity))
	}
	paint := image.NewUniform(shade)
	steps := math.Ceil(max(math.Abs(x1-x0), math.Abs(y1-y0), 1))
	for i := 0.0; i <= steps; i++ {
		x, y := int(x0+(x1-x0)*i/steps), int(y0+(y1-y0)*i/steps)
		draw.Draw(p.sheet, image.Rect(x, y, x+1, y+1), paint, image.Point{}, draw.Over)
	}
}
