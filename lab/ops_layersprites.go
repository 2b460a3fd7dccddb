package lab

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// The operations of the sprites of $.layers.
func init() {
	operations["layers.sprite"], operations["layers.hud"] = opNewFlatSprite(scroll.Layers-1), opNewFlatSprite(scroll.HUD)
	operations["layers.set"], operations["layers.spriteInfo"] = opSetFlatSprite, with(opFlatSpriteInfo)
	operations["layers.remove"] = with(func(c call, ref flatSpriteRef) (any, error) {
		if _, err := ref.find(c); err == nil {
			c.removeLater(&c.edits.removedFlat, ref.Key, len(c.layers.Sprites))
		}
		return nil, nil
	})
}

type flatSpriteRef struct {
	Key world.Key `json:"key"`
}

func (ref flatSpriteRef) find(c call) (int, error) {
	i, ok := slices.BinarySearchFunc(c.layers.Sprites, ref.Key, func(s scroll.Sprite, key world.Key) int { return cmp.Compare(s.Key, key) })
	if !ok || c.edits.removedFlat[ref.Key] {
		return 0, errors.New("the sprite has been removed")
	}
	return i, nil
}

type flatSpriteProps struct {
	spot
	Layer   *int        `json:"layer,omitempty" is:"min=0,max=3"`
	Anchor  *[2]float64 `json:"anchor,omitempty" is:"min=0,max=1"`
	Order   float64     `json:"order"`
	Pivot   [2]float64  `json:"pivot" is:"min=-10,max=10"`
	Scale   float64     `json:"scale" is:"positive,max=100"`
	FlipX   bool        `json:"flipX"`
	FlipY   bool        `json:"flipY"`
	Tint    world.Color `json:"tint"`
	Opacity float64     `json:"opacity" is:"min=0,max=1"`
	Visible bool        `json:"visible"`
	Texture *string     `json:"texture"`
	flipbookProps
}

func propsOfFlatSprite(s *scroll.Sprite) flatSpriteProps {
	return flatSpriteProps{
		spot: spot(s.At), Order: s.Order, Pivot: pair(s.Pivot), Scale: s.Scale, FlipX: s.FlipX, FlipY: s.FlipY,
		Tint: s.Tint, Opacity: s.Opacity, Visible: !s.Hidden,
	}
}

func opNewFlatSprite(layer int) operation {
	return func(c call) (any, error) {
		if len(c.layers.Sprites)-len(c.edits.removedFlat) >= world.MaxSprites {
			return nil, fmt.Errorf("the layers have the limit of %d sprites already", world.MaxSprites)
		}
		s := scroll.Sprite{Layer: layer, Scale: 1, Tint: world.White, Opacity: 1}
		if err := c.setFlatSprite(&s, c.args); err != nil {
			return nil, err
		}
		s.Key = c.state.NewKey()
		c.layers.Sprites = append(c.layers.Sprites, s)
		return s.Key, nil
	}
}

func opSetFlatSprite(c call) (any, error) {
	var args struct {
		flatSpriteRef
		Props json.RawMessage `json:"props"`
	}
	if err := json.Unmarshal(c.args, &args); err != nil {
		return nil, err
	}
	i, err := args.find(c)
	if err != nil {
		return nil, err
	}
	return nil, c.setFlatSprite(&c.layers.Sprites[i], args.Props)
}

// setFlatSprite changes all of some properties, or none.
func (c call) setFlatSprite(s *scroll.Sprite, props []byte) error {
	p, next, book := propsOfFlatSprite(s), *s, world.Sprite{Flipbook: s.Flipbook, Since: s.Since}
	err := c.decode(props, &p)
	switch {
	case err != nil:
	case p.Layer != nil && s.Layer == scroll.HUD:
		err = errors.New("a sprite of the HUD is on no layer")
	case p.Anchor != nil && s.Layer != scroll.HUD:
		err = errors.New("only a sprite of the HUD has an anchor; make one with $.layers.hud")
	case p.Sheet != nil:
		var sheet *world.Sheet
		if sheet, err = c.setSheet(&book, *p.Sheet); err == nil {
			next.Picture, err = sheet.Picture, c.scene.confine(sheet.Picture)
		}
	case p.Texture != nil:
		next.Picture, err = c.scene.resolve(c.file, *p.Texture)
		book.Flipbook.Sheet = ""
	case s.Picture == "":
		err = errors.New("a sprite needs a texture or a sheet")
	}
	if err == nil && next.Picture != s.Picture {
		err = c.load(func() jsonc.Problems { return c.assets.LoadSprites(scroll.Sprite{Picture: next.Picture}) })
	}
	if err == nil {
		err = c.setFlipbook(&book, p.flipbookProps)
	}
	if err != nil {
		return err
	}
	if assign(&next.Layer, p.Layer); p.Anchor != nil {
		next.Anchor = vec(*p.Anchor)
	}
	next.At, next.Order, next.Pivot, next.Scale, next.FlipX, next.FlipY = world.Vec2(p.spot), p.Order, vec(p.Pivot), p.Scale, p.FlipX, p.FlipY
	next.Tint, next.Opacity, next.Hidden, next.Flipbook, next.Since = p.Tint, p.Opacity, !p.Visible, book.Flipbook, book.Since
	*s = next
	return nil
}

func opFlatSpriteInfo(c call, ref flatSpriteRef) (any, error) {
	i, err := ref.find(c)
	if err != nil {
		return nil, err
	}
	s := c.layers.Sprites[i]
	info := struct {
		flatSpriteProps
		FrameCount int `json:"frameCount"`
	}{flatSpriteProps: propsOfFlatSprite(&s)}
	info.flipbookProps, info.FrameCount = c.flipbookOf(&world.Sprite{Flipbook: s.Flipbook, Since: s.Since})
	if info.Texture, info.Layer = &s.Picture, &s.Layer; s.Layer == scroll.HUD {
		info.Layer, info.Anchor = nil, new(pair(s.Anchor))
	}
	return info, nil
}
