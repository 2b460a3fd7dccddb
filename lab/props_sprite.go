package lab

import (
	"errors"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

type spriteProps struct {
	X          float64     `json:"x" is:"min=-100000,max=100000"`
	Y          float64     `json:"y" is:"min=-100000,max=100000"`
	H          *float64    `json:"h" is:"min=-100000,max=100000"`
	Yaw        float64     `json:"yaw" is:"min=-1e9,max=1e9"`
	Scale      float64     `json:"scale" is:"positive,max=100"`
	Color      world.Color `json:"color"`
	Opacity    float64     `json:"opacity" is:"min=0,max=1"`
	Visible    bool        `json:"visible"`
	Character  *string     `json:"character,omitempty"`
	Motion     *string     `json:"motion,omitempty"`
	Size       [2]float64  `json:"size" is:"positive,max=200"`
	Pivot      [2]float64  `json:"pivot" is:"min=-10,max=10"`
	Align      string      `json:"align" enum:"yaw,screen"`
	FlipX      bool        `json:"flipX"`
	FlipY      bool        `json:"flipY"`
	DepthWrite bool        `json:"depthWrite"`
	flipbookProps
	lookProps
	lifeProp
}

func pair(v world.Vec2) [2]float64 { return [2]float64{v.X, v.Y} }
func vec(p [2]float64) world.Vec2  { return world.Vec2{X: p[0], Y: p[1]} }

func propsOfSprite(s *world.Sprite) spriteProps {
	p := spriteProps{
		X: s.At.X, Y: s.At.Y, Yaw: s.Yaw, Scale: s.Scale, Color: s.Tint, Opacity: s.Opacity, Visible: !s.Hidden,
		Size: pair(s.Size), Pivot: pair(s.Pivot), Align: "yaw", FlipX: s.FlipX, FlipY: s.FlipY, DepthWrite: !s.NoDepth,
	}
	if s.Screen {
		p.Align = "screen"
	}
	return p
}

func (c call) setSprite(s *world.Sprite, props []byte, isNew bool) error {
	p, next := propsOfSprite(s), *s
	err := c.decode(props, &p)
	if err == nil && p.Character != nil {
		if !isNew {
			return errors.New("a sprite's character cannot be changed; make a new one")
		}
		next.Character, err = c.scene.resolve(c.file, *p.Character)
	}
	if err == nil && p.Motion != nil && *p.Motion != s.Motion {
		if next.Character == "" {
			return errors.New("a billboard has no motions; make a character with $.re2dSprite.from")
		}
		next.Motion, next.Since = *p.Motion, c.state.Time
	}
	if err == nil && (next.Character != s.Character || next.Motion != s.Motion) {
		err = c.load(func() jsonc.Problems { return checkCharacter(c.assets, next.Character, next.Motion, jsonc.Source{}) })
	}
	c.placeTexture(&p.lookProps)
	if err == nil && p.Sheet != nil {
		var sheet *world.Sheet
		if sheet, err = c.setSheet(&next, *p.Sheet); err == nil {
			first := sheet.Frames[0].Size
			if p.Texture = &sheet.Picture; !strings.Contains(string(props), `"size":`) {
				p.Size[0] = p.Size[1] * float64(first.X) / float64(first.Y)
			}
		}
	} else if p.Texture != nil || p.Material != nil {
		next.Flipbook.Sheet = ""
	}
	if err == nil {
		err = c.setFlipbook(&next, p.flipbookProps)
	}
	if err == nil {
		next.Material, err = c.setLook(p.lookProps, s.Material, world.Masked)
	}
	if err != nil {
		return err
	}
	next.Yaw, next.Scale, next.Tint, next.Opacity, next.Hidden = p.Yaw, p.Scale, p.Color, p.Opacity, !p.Visible
	next.Size, next.Pivot, next.Screen, next.FlipX = vec(p.Size), vec(p.Pivot), p.Align == "screen", p.FlipX
	next.FlipY, next.NoDepth = p.FlipY, !p.DepthWrite
	if p.H != nil {
		next.At.H, next.Raised = *p.H, true
	}
	// Left where it is, it keeps the height that a lift or platform has given it.
	if at := (world.Vec2{X: p.X, Y: p.Y}); isNew || at != s.At.XY() {
		c.state.Place(&next, at)
	}
	p.end(c.state.Time, &next.Dies)
	*s = next
	return nil
}
