package verify

import (
	"image"
	"math"
	"sync/atomic"

	"re2dlab/debugviews/internal/cutouts"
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
	mask    *cutouts.Mask // nil where it has no holes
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

// cutoutsOf lists all cutouts of a frame that face the eye, with no regard to what hides them.
func cutoutsOf(frame *renderer.Frame, lens *world.Lens) []*cutout {
	s := frame.State
	b := cutoutBuilder{state: s, assets: frame.Assets, lens: lens, pictures: cutouts.NewPictures(frame)}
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
	pictures *cutouts.Pictures
	outliner world.Outliner
}

func (b *cutoutBuilder) surface(id world.SurfaceID) *cutout {
	s := b.state
	f := &s.World.Surfaces[id]
	material := &s.Materials[f.Material]
	c := &cutout{
		owner:   renderer.Owner{Surface: id, Sprite: world.None},
		plane:   world.Axis{Dir: f.Normal, Offset: s.Facing(id, world.Vec3{})},
		blended: cutouts.IsBlended(material),
		floor:   math.Inf(-1),
	}
	for _, ring := range b.outliner.Outline(s, id) {
		c.rings = append(c.rings, append([]world.Vec3(nil), ring...))
	}
	c.mask = b.pictures.OfSurface(id)
	return c
}

// sprite returns nil for a sprite that shows nothing.
func (b *cutoutBuilder) sprite(index int) *cutout {
	s := b.state
	p := &s.Sprites[index]
	if !cutouts.IsShown(p) {
		return nil
	}
	c := &cutout{
		owner:   renderer.Owner{Surface: world.None, Sprite: index},
		blended: spriteBlends(s, p),
		floor:   math.Inf(-1),
	}
	var face cutouts.Card
	if p.Character == "" {
		face = b.billboard(c, p)
	} else if character := b.assets.Figure(p.Character); character != nil {
		face = b.figure(c, p, character)
	}
	normal := face.Right.Cross(face.Down)
	side := normal.Dot(b.lens.Eye.Sub(face.TopLeft))
	if side == 0 {
		return nil
	}
	normal = normal.Scale(side).Unit()
	c.plane = world.Axis{Dir: normal, Offset: -normal.Dot(face.TopLeft)}
	c.rings = [][]world.Vec3{face.Ring()}
	if span := s.SpanOfSprite(p); span != world.None {
		floor, _ := s.SpanHeights(span, p.At.XY())
		c.floor = floor + floorClearance
	}
	return c
}

func (b *cutoutBuilder) billboard(c *cutout, p *world.Sprite) cutouts.Card {
	part := p.Cutout(b.assets.Sheet(p.Flipbook.Sheet), b.state.Time)
	right, down := b.lens.Right, world.Vec3{H: -1}
	if p.Screen {
		down = b.lens.Up.Scale(-1)
	}
	face := cutouts.Card{
		TopLeft: p.At.Add(right.Scale(part.Min.X)).Add(down.Scale(part.Min.Y)),
		Right:   right.Scale(part.Max.X - part.Min.X),
		Down:    down.Scale(part.Max.Y - part.Min.Y),
	}
	c.mask = b.pictures.OfBillboard(p, &part, face)
	return face
}

// figure turns a character's card square to the eye.
func (b *cutoutBuilder) figure(c *cutout, p *world.Sprite, character *art.Figure) cutouts.Card {
	centre := p.At.Add(world.Vec3{H: character.Center * p.Scale})
	toEye := b.lens.Eye.Sub(centre)
	if toEye.XY().Len() < 1e-6 {
		toEye = b.lens.Right.XY().Left().Scale(-1e-6).At(math.Copysign(1, toEye.H))
	}
	toEye = toEye.Unit()
	right := toEye.XY().Left().At(0).Unit()
	face := cutouts.Card{
		Right: right.Scale(character.Size[0] * p.Scale),
		Down:  right.Cross(toEye).Scale(character.Size[1] * p.Scale),
	}
	face.TopLeft = centre.Sub(face.Right.Add(face.Down).Scale(0.5))
	c.relief = character.DepthRange * p.Scale / 2
	c.mask = b.pictures.OfFigure(character, character.FrameOf(p, b.state.Time, toEye), face)
	return face
}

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
