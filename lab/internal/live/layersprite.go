package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// LayerSpriteProps is the table of the properties of a sprite of the scrolling layers.
type LayerSpriteProps struct {
	X       float64     `json:"x" is:"min=-1e9,max=1e9"`
	Y       float64     `json:"y" is:"min=-1e9,max=1e9"`
	Layer   *int        `json:"layer,omitempty" is:"min=0,max=3"`
	Anchor  *[2]float64 `json:"anchor,omitempty" is:"min=0,max=1"`
	Order   float64     `json:"order"`
	Pivot   *[2]float64 `json:"pivot" is:"min=-10,max=10"`
	Scale   float64     `json:"scale" is:"positive,max=100"`
	FlipX   bool        `json:"flipX"`
	FlipY   bool        `json:"flipY"`
	Tint    world.Color `json:"tint"`
	Opacity float64     `json:"opacity" is:"min=0,max=1"`
	Visible bool        `json:"visible"`
	Texture *string     `json:"texture"`
	Frames
}

// plainProps returns the properties that are not pointers.
func plainProps(s *scroll.Sprite) LayerSpriteProps {
	return LayerSpriteProps{
		X: s.At.X, Y: s.At.Y, Order: s.Order, Scale: s.Scale, FlipX: s.FlipX, FlipY: s.FlipY,
		Tint: s.Tint, Opacity: s.Opacity, Visible: !s.Hidden,
	}
}

func (s *Scene) findLayerSprite(key world.Key) (int, error) {
	byKey := func(sprite scroll.Sprite, key world.Key) int { return cmp.Compare(sprite.Key, key) }
	place, ok := slices.BinarySearchFunc(s.layers.Sprites, key, byKey)
	if !ok || s.pending.removedFlat[key] {
		return 0, errors.New("the sprite has been removed")
	}
	return place, nil
}

// LayerSprite returns all the properties of a sprite of the layers, and its number of frames.
func (s *Scene) LayerSprite(key world.Key) (p LayerSpriteProps, frames int, err error) {
	place, err := s.findLayerSprite(key)
	if err != nil {
		return p, 0, err
	}
	sprite := s.layers.Sprites[place]
	p = plainProps(&sprite)
	p.Frames, frames = s.FramesOf(sprite.Flipbook, sprite.Since)
	p.Texture = &sprite.Picture
	p.Pivot = new(sprite.Pivot.Pair())
	if sprite.Layer == scroll.HUD {
		p.Anchor = new(sprite.Anchor.Pair())
	} else {
		p.Layer = &sprite.Layer
	}
	return p, frames, nil
}

// RemoveLayerSprite removes a sprite of the layers, unless it is gone already.
func (s *Scene) RemoveLayerSprite(key world.Key) {
	if _, err := s.findLayerSprite(key); err == nil {
		s.removeLater(&s.pending.removedFlat, key, len(s.layers.Sprites))
	}
}

// A LayerSpriteEdit changes a sprite of the layers.
type LayerSpriteEdit struct {
	LayerSpriteProps

	scene  *Scene
	sprite scroll.Sprite
	place  int
}

// CreateLayerSprite returns the edit that adds a sprite to a layer, or to the HUD.
func (s *Scene) CreateLayerSprite(layer int) (*LayerSpriteEdit, error) {
	if len(s.layers.Sprites)-len(s.pending.removedFlat) >= world.MaxSprites {
		return nil, fmt.Errorf("the layers have the limit of %d sprites already", world.MaxSprites)
	}
	sprite := scroll.Sprite{Layer: layer, Scale: 1, Tint: world.White, Opacity: 1}
	return &LayerSpriteEdit{plainProps(&sprite), s, sprite, newNode}, nil
}

// EditLayerSprite returns an edit of a sprite of the layers.
func (s *Scene) EditLayerSprite(key world.Key) (*LayerSpriteEdit, error) {
	place, err := s.findLayerSprite(key)
	if err != nil {
		return nil, err
	}
	sprite := s.layers.Sprites[place]
	return &LayerSpriteEdit{plainProps(&sprite), s, sprite, place}, nil
}

// Key returns the sprite's key. A new one has that once the edit is applied.
func (e *LayerSpriteEdit) Key() world.Key { return e.sprite.Key }

// Apply makes the whole change, or none of it.
func (e *LayerSpriteEdit) Apply(from Origin) error {
	s, next := e.scene, e.sprite
	switch {
	case e.Layer != nil && next.Layer == scroll.HUD:
		return errors.New("a sprite of the HUD is on no layer")
	case e.Anchor != nil && next.Layer != scroll.HUD:
		return errors.New("only a sprite of the HUD has an anchor; make one with $.layers.hud")
	case e.Layer != nil:
		next.Layer = *e.Layer
	case e.Anchor != nil:
		next.Anchor = world.VecOf(*e.Anchor)
	}
	if err := e.applyPicture(&next, from); err != nil {
		return err
	}
	if err := s.setFrames(&next.Flipbook, &next.Since, e.Frames); err != nil {
		return err
	}
	next.At = world.Vec2{X: e.X, Y: e.Y}
	next.Order = e.Order
	var pivot *world.Vec2
	if e.Pivot != nil {
		pivot = new(world.VecOf(*e.Pivot))
	}
	s.choosePivot(&next.Flipbook, &next.Pivot, pivot, world.Vec2{})
	next.Scale = e.Scale
	next.FlipX, next.FlipY = e.FlipX, e.FlipY
	next.Tint = e.Tint
	next.Opacity = e.Opacity
	next.Hidden = !e.Visible
	if e.place == newNode {
		next.Key = s.state.NewKey()
		s.layers.Sprites = append(s.layers.Sprites, next)
	} else {
		s.layers.Sprites[e.place] = next
	}
	e.sprite = next
	return nil
}

func (e *LayerSpriteEdit) applyPicture(next *scroll.Sprite, from Origin) error {
	s := e.scene
	switch {
	case e.Sheet != nil:
		sheet, err := s.setSheet(&next.Flipbook, *e.Sheet, from)
		if err != nil {
			return err
		}
		next.Picture = sheet.Picture
	case e.Texture != nil:
		next.Picture = world.Beside(s.Source.Base(from.Script), *e.Texture)
		next.Flipbook.Sheet = ""
	case next.Picture == "":
		return errors.New("a sprite needs a texture or a sheet")
	}
	if next.Picture == e.sprite.Picture {
		return nil
	}
	if err := s.Source.MayRead(next.Picture); err != nil {
		return err
	}
	picture := scroll.Sprite{Picture: next.Picture}
	return from.load(func() jsonc.Problems { return s.Source.Assets.LoadSprites(picture) })
}
