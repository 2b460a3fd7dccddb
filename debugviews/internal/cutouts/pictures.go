// Package cutouts works out, with no help from the renderer, where sprites and grates are solid: to the
// eye, and to a light.
package cutouts

import (
	"image"

	"re2dlab/renderer"
	"re2dlab/renderer/art"
	"re2dlab/world"
)

// IsShown reports whether a sprite has anything to show.
func IsShown(p *world.Sprite) bool {
	return !p.Hidden && p.Opacity > 0 && (p.Character != "" || p.Material != world.None)
}

// IsBlended reports whether a material is laid over what is behind it.
func IsBlended(m *world.Material) bool {
	return m.Blend == world.Translucent || m.Blend == world.Additive
}

// A Card is a rectangle in the world.
type Card struct{ TopLeft, Right, Down world.Vec3 }

// Ring returns its corners.
func (c Card) Ring() []world.Vec3 {
	bottomLeft := c.TopLeft.Add(c.Down)
	return []world.Vec3{c.TopLeft, bottomLeft, bottomLeft.Add(c.Right), c.TopLeft.Add(c.Right)}
}

// Pictures lays the pictures of one frame on planes. Each of its masks is nil where there are no holes.
type Pictures struct {
	state  *world.State
	assets *art.Library
	shown  map[world.MaterialID]world.MaterialID // whose picture each animated material shows now
	texels map[string]*image.NRGBA
}

// NewPictures returns those of a complete frame.
func NewPictures(frame *renderer.Frame) *Pictures {
	s := frame.State
	p := &Pictures{state: s, assets: frame.Assets, shown: map[world.MaterialID]world.MaterialID{}}
	p.texels = map[string]*image.NRGBA{}
	for _, animation := range world.Animations(s.Materials) {
		p.shown[animation.Material()] = animation.At(s.Time)
	}
	return p
}

// texelsOf holds on to a picture, since the library may have to decode a large one again.
func (p *Pictures) texelsOf(name string) *image.NRGBA {
	if p.texels[name] == nil {
		p.texels[name] = p.assets.Picture(name)
	}
	return p.texels[name]
}

func (p *Pictures) ofMaterial(id world.MaterialID, u, v world.Axis) *Mask {
	material := &p.state.Materials[id]
	if material.Blend != world.Masked {
		return nil
	}
	if shown, animated := p.shown[id]; animated {
		id = shown
	}
	return newMask(p.texelsOf(p.state.Materials[id].Albedo), material.Cutoff, u, v)
}

// OfSurface returns the mask of a pane or of water.
func (p *Pictures) OfSurface(id world.SurfaceID) *Mask {
	material := p.state.World.Surfaces[id].Material
	size := p.state.Materials[material].Size
	u, v := p.state.Axes(id)
	return p.ofMaterial(material, scaled(u, 1/size.X), scaled(v, 1/size.Y))
}

func scaled(a world.Axis, k float64) world.Axis {
	return world.Axis{Dir: a.Dir.Scale(k), Offset: a.Offset * k}
}

// OfBillboard returns the mask of a card that shows a part of a sprite's picture.
func (p *Pictures) OfBillboard(sprite *world.Sprite, part *world.Cutout, card Card) *Mask {
	uSide, vSide := card.Right, card.Down
	if part.Turned {
		uSide, vSide = vSide, uSide
	}
	u := world.AxisAlong(card.TopLeft, uSide, part.UV0.X, part.UV1.X)
	v := world.AxisAlong(card.TopLeft, vSide, part.UV0.Y, part.UV1.Y)
	return p.ofMaterial(sprite.Material, u, v)
}

// OfFigure returns the mask of a card that shows one whole frame of a character.
func (p *Pictures) OfFigure(figure *art.Figure, frame int, card Card) *Mask {
	const cutoff = 0.5
	corner := figure.Corner(frame)
	from := art.ShareOf(corner, figure.SheetSize)
	to := art.ShareOf(corner.Add(image.Pt(figure.Frame[0], figure.Frame[1])), figure.SheetSize)
	u := world.AxisAlong(card.TopLeft, card.Right, from.X, to.X)
	v := world.AxisAlong(card.TopLeft, card.Down, from.Y, to.Y)
	return newMask(p.assets.Picture(figure.Albedo), cutoff, u, v)
}
