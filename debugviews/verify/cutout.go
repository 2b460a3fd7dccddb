package verify

import (
	"image"
	"math"
	"sync/atomic"

	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/world"
)

// A cutout is a flat thing that does not close the world: a sprite, a pane or a water surface.
type cutout struct {
	owner   renderer.Owner
	rings   [][]world.Vec3 // convex
	plane   world.Axis     // positive on the eye's side
	blended bool
	mask    *mask // nil where it has no holes
	// relief is how far, in metres, a character's depth sheet may move a pixel to either side of the plane.
	relief float64
	// floor is the height below which the renderer lifts a sprite's pixels toward the eye.
	floor float64
	// seen is set once a pixel has been found that must show it.
	seen atomic.Bool
}

// What the renderer is documented to do with a sprite's lowest pixels, in metres, with a margin.
const (
	spriteLift     = 0.31
	floorClearance = 0.011
)

func isShown(p *world.Sprite) bool {
	return !p.Hidden && p.Opacity > 0 && (p.Character != "" || p.Material != world.None)
}

// cutoutsOf lists all cutouts of a frame that face the eye, with no regard to what hides them.
func cutoutsOf(frame *renderer.Frame, lens *world.Lens) []*cutout {
	s := frame.State
	b := newCutoutBuilder(frame, lens)
	var all []*cutout
	for id := range world.SurfaceID(len(s.World.Surfaces)) {
		if !s.World.Surfaces[id].Kind.Opaque() && s.Facing(id, lens.Eye) > 0 {
			all = append(all, b.surface(id))
		}
	}
	for i := range s.Sprites {
		if c := b.sprite(i); c != nil {
			all = append(all, c)
		}
	}
	return all
}

type cutoutBuilder struct {
	state    *world.State
	assets   *art.Library
	lens     *world.Lens
	pictures map[world.MaterialID]world.MaterialID // whose picture each animated material shows now
	outliner world.Outliner
}

func newCutoutBuilder(frame *renderer.Frame, lens *world.Lens) cutoutBuilder {
	s := frame.State
	b := cutoutBuilder{state: s, assets: frame.Assets, lens: lens, pictures: map[world.MaterialID]world.MaterialID{}}
	for _, animation := range world.Animations(s.Materials) {
		b.pictures[animation.Material()] = animation.At(s.Time)
	}
	return b
}

func (b *cutoutBuilder) surface(id world.SurfaceID) *cutout {
	s := b.state
	f := &s.World.Surfaces[id]
	material := &s.Materials[f.Material]
	c := &cutout{
		owner:   renderer.Owner{Surface: id, Sprite: world.None},
		plane:   world.Axis{Dir: f.Normal, Offset: s.Facing(id, world.Vec3{})},
		blended: isBlended(material),
		floor:   math.Inf(-1),
	}
	for _, ring := range b.outliner.Outline(s, id) {
		c.rings = append(c.rings, append([]world.Vec3(nil), ring...))
	}
	u, v := s.Axes(id)
	c.mask = b.maskOf(f.Material, scaled(u, 1/material.Size.X), scaled(v, 1/material.Size.Y))
	return c
}

func scaled(a world.Axis, k float64) world.Axis {
	return world.Axis{Dir: a.Dir.Scale(k), Offset: a.Offset * k}
}

func (b *cutoutBuilder) maskOf(id world.MaterialID, u, v world.Axis) *mask {
	material := &b.state.Materials[id]
	if material.Blend != world.Masked {
		return nil
	}
	if shown, animated := b.pictures[id]; animated {
		id = shown
	}
	return newMask(b.assets.Picture(b.state.Materials[id].Albedo), material.Cutoff, u, v)
}

// A card is a rectangle in the world.
type card struct{ topLeft, right, down world.Vec3 }

func (c card) ring() []world.Vec3 {
	bottomLeft := c.topLeft.Add(c.down)
	return []world.Vec3{c.topLeft, bottomLeft, bottomLeft.Add(c.right), c.topLeft.Add(c.right)}
}

// sprite returns nil for a sprite that shows nothing.
func (b *cutoutBuilder) sprite(index int) *cutout {
	s := b.state
	p := &s.Sprites[index]
	if !isShown(p) {
		return nil
	}
	c := &cutout{
		owner:   renderer.Owner{Surface: world.None, Sprite: index},
		blended: spriteBlends(s, p),
		floor:   math.Inf(-1),
	}
	var face card
	if p.Character == "" {
		face = b.billboard(c, p)
	} else if character := b.assets.Character(p.Character); character != nil {
		face = b.figure(c, p, character)
	}
	normal := face.right.Cross(face.down)
	side := normal.Dot(b.lens.Eye.Sub(face.topLeft))
	if side == 0 {
		return nil
	}
	normal = normal.Scale(side).Unit()
	c.plane = world.Axis{Dir: normal, Offset: -normal.Dot(face.topLeft)}
	c.rings = [][]world.Vec3{face.ring()}
	if span := s.SpanOfSprite(p); span != world.None {
		floor, _ := s.SpanHeights(span, p.At.XY())
		c.floor = floor + floorClearance
	}
	return c
}

func (b *cutoutBuilder) billboard(c *cutout, p *world.Sprite) card {
	part := p.Cutout(b.assets.Sheet(p.Flipbook.Sheet), b.state.Time)
	right, down := b.lens.Right, world.Vec3{H: -1}
	if p.Screen {
		down = b.lens.Up.Scale(-1)
	}
	face := card{
		topLeft: p.At.Add(right.Scale(part.Min.X)).Add(down.Scale(part.Min.Y)),
		right:   right.Scale(part.Max.X - part.Min.X),
		down:    down.Scale(part.Max.Y - part.Min.Y),
	}
	c.mask = b.billboardMask(p, &part, face)
	return face
}

func (b *cutoutBuilder) billboardMask(p *world.Sprite, part *world.Cutout, face card) *mask {
	uSide, vSide := face.right, face.down
	if part.Turned {
		uSide, vSide = vSide, uSide
	}
	u := world.AxisAlong(face.topLeft, uSide, part.UV0.X, part.UV1.X)
	v := world.AxisAlong(face.topLeft, vSide, part.UV0.Y, part.UV1.Y)
	return b.maskOf(p.Material, u, v)
}

// figure turns a character's card square to the eye.
func (b *cutoutBuilder) figure(c *cutout, p *world.Sprite, character *world.Character) card {
	centre := p.At.Add(world.Vec3{H: character.Center * p.Scale})
	toEye := b.lens.Eye.Sub(centre)
	if toEye.XY().Len() < 1e-6 {
		toEye = b.lens.Right.XY().Left().Scale(-1e-6).At(math.Copysign(1, toEye.H))
	}
	toEye = toEye.Unit()
	right := toEye.XY().Left().At(0).Unit()
	face := card{
		right: right.Scale(character.Size[0] * p.Scale),
		down:  right.Cross(toEye).Scale(character.Size[1] * p.Scale),
	}
	face.topLeft = centre.Sub(face.right.Add(face.down).Scale(0.5))
	c.relief = character.DepthRange * p.Scale / 2
	c.mask = b.figureMask(p, character, character.FrameOf(p, b.state.Time, toEye), face)
	return face
}

func (b *cutoutBuilder) figureMask(p *world.Sprite, character *world.Character, frame int, face card) *mask {
	sheet := b.assets.Picture(character.Albedo)
	size := image.Pt(character.Frame[0], character.Frame[1])
	whole := b.assets.Figure(p.Character).SheetSize
	column, row := frame%(whole.X/size.X), frame/(whole.X/size.X)
	width, height := float64(size.X)/float64(whole.X), float64(size.Y)/float64(whole.Y)
	u := world.AxisAlong(face.topLeft, face.right, float64(column)*width, float64(column+1)*width)
	v := world.AxisAlong(face.topLeft, face.down, float64(row)*height, float64(row+1)*height)
	return newMask(sheet, characterCutoff, u, v)
}

const characterCutoff = 0.5

// holds reports whether a point of the plane lies in one of the rings, or on its border.
func (c *cutout) holds(point world.Vec3) bool {
	for _, ring := range c.rings {
		left, right := false, false
		from := ring[len(ring)-1]
		for _, to := range ring {
			turn := to.Sub(from).Cross(point.Sub(from)).Dot(c.plane.Dir)
			left = left || turn > 0
			right = right || turn < 0
			from = to
		}
		if left != right {
			return true
		}
	}
	return false
}

// screenBounds returns the pixels that the cutout may touch.
func (c *cutout) screenBounds(lens *world.Lens) image.Rectangle {
	var bounds image.Rectangle
	for _, ring := range c.rings {
		for _, corner := range beyondNearPlane(lens, ring, world.Near/2) {
			x, y, _ := lens.Project(corner)
			at := image.Pt(int(min(max(x, -8), float64(lens.Width+8))), int(min(max(y, -8), float64(lens.Height+8))))
			bounds = bounds.Union(image.Rectangle{at, at}.Inset(-2))
		}
	}
	return bounds.Intersect(image.Rect(0, 0, lens.Width, lens.Height))
}

func beyondNearPlane(lens *world.Lens, ring []world.Vec3, near float64) []world.Vec3 {
	return world.Clip(nil, ring, 0, func(v world.Vec3) float64 { return v.Sub(lens.Eye).Dot(lens.Forward) - near })
}
