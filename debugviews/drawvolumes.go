package debugviews

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"

	"re2dlab/debugviews/volumes"
	"re2dlab/world"
)

// The colours of shadow volumes, in pictures and in the window.
var (
	CasterColor = rgb(0xff9a3c)
	SideColor   = rgb(0x9a7440)
	EdgeColor   = rgb(0xfff06a)
)

// DrawVolumes draws shadow volumes over the picture that a lens has taken, with the name of each caster.
func DrawVolumes(picture *image.RGBA, lens *world.Lens, all []volumes.Volume) {
	p := pen{sheet: picture, regular: face(goregular.TTF, 12)}
	for _, v := range all {
		for _, side := range v.Sides {
			p.line(lens, side, SideColor)
		}
		for _, side := range v.Outline() {
			p.line(lens, side, CasterColor)
		}
		for _, edge := range v.Edges {
			p.line(lens, edge, EdgeColor)
		}
	}
	named := map[string]bool{}
	var taken []image.Rectangle // by names, of which those of the nearest casters come first
	for _, v := range all {
		x, y, depth := lens.Project(v.Middle())
		at := image.Pt(int(x), int(y))
		if depth < world.Near || !at.In(picture.Rect) || named[v.Caster] {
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

func (p *pen) line(lens *world.Lens, s volumes.Segment, c world.Color) {
	from, to, shown := lens.Clip(s[0], s[1])
	if !shown {
		return
	}
	x0, y0, _ := lens.Project(from)
	x1, y1, _ := lens.Project(to)
	steps := math.Ceil(max(math.Abs(x1-x0), math.Abs(y1-y0), 1))
	for i := 0.0; i <= steps; i++ {
		x, y := int(x0+(x1-x0)*i/steps), int(y0+(y1-y0)*i/steps)
		p.fill(image.Rect(x, y, x+1, y+1), c)
	}
}
