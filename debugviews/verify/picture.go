package verify

import (
	"image"
	"slices"

	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

// colorRounding is how many levels of 255 a pixel of the picture may be from the inspected colour:
// one for the target's rounding, and one for a device's approximation of sRGB.
const colorRounding = 2

// spriteBlends reports whether a sprite is blended over what is behind it, and so owns no pixel.
func spriteBlends(s *world.State, p *world.Sprite) bool {
	if p.Opacity < 1 || p.NoDepth {
		return true
	}
	return p.Character == "" && p.Material != world.None && cutouts.IsBlended(&s.Materials[p.Material])
}

// withoutBlended returns a state in which nothing is laid over a pixel's owner.
func withoutBlended(s *world.State) *world.State {
	s = s.Clone()
	s.Decals = nil
	for i := range s.Sprites {
		if spriteBlends(s, &s.Sprites[i]) {
			s.Sprites[i].Hidden = true
		}
	}
	s.Materials = slices.Clone(s.Materials)
	for i := range s.Materials {
		if cutouts.IsBlended(&s.Materials[i]) {
			s.Materials[i].Opacity = 0
		}
	}
	return s
}

// judgeColor holds a pixel of the picture against the colour that the inspecting programs give it.
// The rays have judged those, so a fault in the programs that ship shows as a difference here.
func judgeColor(s *world.State, drawn *drawing, colors []renderer.Value, pixel int) finding {
	owner := colors[pixel].Owner()
	if owner == renderer.Nothing || isSky(s, owner) {
		return finding{}
	}
	got, want := drawn.color(pixel), encode(colors[pixel])
	if between(got, want, want) {
		return finding{}
	}
	// Two programs may round a pixel on an edge, or between two texels, to either side.
	low, high := want, want
	bounds := drawn.picture.Rect
	at := image.Pt(pixel%bounds.Dx(), pixel/bounds.Dx())
	around := image.Rect(at.X-1, at.Y-1, at.X+2, at.Y+2).Intersect(bounds)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			c := encode(colors[y*bounds.Dx()+x])
			low = world.Color{R: min(low.R, c.R), G: min(low.G, c.G), B: min(low.B, c.B)}
			high = world.Color{R: max(high.R, c.R), G: max(high.G, c.G), B: max(high.B, c.B)}
		}
	}
	if between(got, low, high) {
		return finding{kind: excused}
	}
	return wrong(wrongPicture, "%s is %v in the picture, and its terms add up to %v", names.Owner(s, owner), got, want)
}

func isSky(s *world.State, owner renderer.Owner) bool {
	return owner.Surface != world.None && s.World.Surfaces[owner.Surface].Material == world.Sky
}

func encode(v renderer.Value) world.Color {
	return world.Encode([3]float64{float64(v.RGB[0]), float64(v.RGB[1]), float64(v.RGB[2])})
}

func between(c, low, high world.Color) bool {
	within := func(x, low, high uint8) bool {
		return int(low)-colorRounding <= int(x) && int(x) <= int(high)+colorRounding
	}
	return within(c.R, low.R, high.R) && within(c.G, low.G, high.G) && within(c.B, low.B, high.B)
}
