package visible

import (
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
	// Part is the least and the greatest corner of its frame, in shares of the picture.
	Part [2]world.Vec2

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

// FitPicture lays a cutout of a material's picture, which has some size, on the face.
func (f *Face) FitPicture(c *world.Cutout, size world.Vec2) {
	f.turned = c.Turned
	f.uv0 = world.Vec2{X: c.UV0.X * size.X, Y: c.UV0.Y * size.Y}
	f.uv1 = world.Vec2{X: c.UV1.X * size.X, Y: c.UV1.Y * size.Y}
	f.Part = [2]world.Vec2{
		{X: min(c.UV0.X, c.UV1.X), Y: min(c.UV0.Y, c.UV1.Y)},
		{X: max(c.UV0.X, c.UV1.X), Y: max(c.UV0.Y, c.UV1.Y)},
	}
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
	corner := f.Corner(frame)
	face.Part[0] = art.ShareOf(corner, f.SheetSize)
	face.Part[1] = art.ShareOf(corner.Add(image.Pt(f.Frame[0], f.Frame[1])), f.SheetSize)
	for i, cut := range filled.Cuts {
		face.cuts[i] = art.ShareOf(image.Pt(cut, cut), filled.Size())
	}
	return face
}
