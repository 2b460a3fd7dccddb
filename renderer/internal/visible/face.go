package visible

import (
	"cmp"
	"image"
	"math"

	"re2dlab/renderer/art"
	"re2dlab/world"
)

// A Face is a rectangle in the world with a picture on it.
type Face struct {
	Origin, Right, Down world.Vec3 // its top left corner, and its two sides
	Normal              world.Vec3
	Across              world.Vec3 // the unit vector to the viewer's right
	// Nearest and Farthest are how far along the normal a character's baked depth puts its pixels.
	Nearest, Farthest float64

	uv0, uv1 world.Vec2    // at the top left and the bottom right, in the material's metres
	turned   bool          // u runs down and v across
	cuts     [4]world.Vec2 // the shares of its sides that are cut off at each corner, as in an octagon
}

// Outline appends the corners, counter-clockwise from the top left.
func (f *Face) Outline(ring []world.Vec3) []world.Vec3 {
	for i, corner := range [4]world.Vec2{{}, {Y: 1}, {X: 1, Y: 1}, {X: 1}} {
		at := f.Origin.Add(f.Right.Scale(corner.X)).Add(f.Down.Scale(corner.Y))
		if f.cuts[i] == (world.Vec2{}) {
			ring = append(ring, at)
			continue
		}
		alongTop := at.Add(f.Right.Scale((1 - 2*corner.X) * f.cuts[i].X))
		alongSide := at.Add(f.Down.Scale((1 - 2*corner.Y) * f.cuts[i].Y))
		if i%2 == 0 {
			ring = append(ring, alongTop, alongSide)
		} else {
			ring = append(ring, alongSide, alongTop)
		}
	}
	return ring
}

// Axes returns u and v as functions of a point.
func (f *Face) Axes() (u, v world.Axis) {
	alongU, alongV := f.Right, f.Down
	if f.turned {
		alongU, alongV = alongV, alongU
	}
	return world.AxisAlong(f.Origin, alongU, f.uv0.X, f.uv1.X), world.AxisAlong(f.Origin, alongV, f.uv0.Y, f.uv1.Y)
}

// billboardFace returns a billboard's rectangle, without its picture.
func billboardFace(card *Card, p *world.Sprite, lens *world.Lens) Face {
	c, up := &card.Cutout, world.Vec3{H: 1}
	if p.Screen {
		up = lens.Up
	}
	return Face{
		Origin: p.At.Add(lens.Right.Scale(c.Min.X)).Sub(up.Scale(c.Min.Y)),
		Right:  lens.Right.Scale(c.Max.X - c.Min.X),
		Down:   up.Scale(c.Min.Y - c.Max.Y),
		Normal: lens.Right.Cross(up),
		Across: lens.Right,
	}
}

// FitPicture lays a cutout of a material's picture on the face. An edge inside the picture is moved
// in a little, which keeps the filter off the next frame.
func (f *Face) FitPicture(c *world.Cutout, look art.Look, size world.Vec2) {
	inset := 0.5 // texels
	if look.Nearest {
		inset = 1.0 / 64
	}
	edge := func(at, opposite float64, texels int) float64 {
		if at == 0 || at == 1 {
			return at
		}
		return at + float64(cmp.Compare(opposite, at))*inset/float64(texels)
	}
	f.turned = c.Turned
	f.uv0.X = edge(c.UV0.X, c.UV1.X, look.Texels.X) * size.X
	f.uv0.Y = edge(c.UV0.Y, c.UV1.Y, look.Texels.Y) * size.Y
	f.uv1.X = edge(c.UV1.X, c.UV0.X, look.Texels.X) * size.X
	f.uv1.Y = edge(c.UV1.Y, c.UV0.Y, look.Texels.Y) * size.Y
}

// figureFace turns a character's card square to the eye, and picks the frame baked from nearest there.
func figureFace(card *Card, p *world.Sprite, lens *world.Lens, time float64) Face {
	f, toEye := card.Figure, lens.Eye.Sub(card.Centre)
	if toEye.XY().Len() < 1e-6 {
		// From straight above or below, the bottom of the screen counts as the viewer's side.
		toEye = lens.Right.XY().Left().Scale(-1e-6).At(math.Copysign(1, toEye.H))
	}
	normal := toEye.Unit()
	right := normal.XY().Left().At(0).Unit()
	// One texel across and one down.
	across := right.Scale(f.Size[0] * p.Scale / float64(f.Frame[0]))
	down := right.Cross(normal).Scale(f.Size[1] * p.Scale / float64(f.Frame[1]))

	frame := f.FrameOf(p, time, normal)
	filled := &f.Filled[frame]
	onSheet := filled.Add(f.Corner(frame))
	left := float64(filled.Min.X) - float64(f.Frame[0])/2
	top := float64(filled.Min.Y) - float64(f.Frame[1])/2
	face := Face{
		Origin:   card.Centre.Add(across.Scale(left)).Add(down.Scale(top)),
		Right:    across.Scale(float64(filled.Dx())),
		Down:     down.Scale(float64(filled.Dy())),
		Normal:   normal,
		Across:   right,
		Nearest:  filled.Nearest * p.Scale,
		Farthest: filled.Farthest * p.Scale,
		uv0:      art.ShareOf(onSheet.Min, f.SheetSize),
		uv1:      art.ShareOf(onSheet.Max, f.SheetSize),
	}
	for i, cut := range filled.Cuts {
		face.cuts[i] = art.ShareOf(image.Pt(cut, cut), filled.Size())
	}
	return face
}
