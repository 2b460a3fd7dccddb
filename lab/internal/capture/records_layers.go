package capture

import (
	"image"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

type layersRecord struct {
	Bank    [scroll.Scenes]*scroll.Scene `json:"Bank"` // package scroll has a scene's records
	Shown   int                          `json:"Shown"`
	View    pointRecord                  `json:"View"`
	Anchor  vec2Record                   `json:"Anchor"`
	Fade    fadeRecord                   `json:"Fade"`
	Sprites []layerSpriteRecord          `json:"Sprites"`
}

func newLayersRecord(v scroll.State) layersRecord {
	return layersRecord{
		Bank:    v.Bank,
		Shown:   v.Shown,
		View:    pointRecord(v.View),
		Anchor:  vec2Record(v.Anchor),
		Fade:    newFadeRecord(v.Fade),
		Sprites: convertSlice(v.Sprites, newLayerSpriteRecord),
	}
}

func (r layersRecord) live() scroll.State {
	return scroll.State{
		Stage: scroll.Stage{
			Bank:   r.Bank,
			Shown:  r.Shown,
			View:   image.Point(r.View),
			Anchor: world.Vec2(r.Anchor),
			Fade:   r.Fade.live(),
		},
		Sprites: convertSlice(r.Sprites, layerSpriteRecord.live),
	}
}

type fadeRecord struct {
	Color   world.Color `json:"Color"`
	From    float64     `json:"From"`
	To      float64     `json:"To"`
	Since   float64     `json:"Since"`
	Seconds float64     `json:"Seconds"`
}

func newFadeRecord(v scroll.Fade) fadeRecord {
	return fadeRecord{
		Color:   v.Color,
		From:    v.From,
		To:      v.To,
		Since:   v.Since,
		Seconds: v.Seconds,
	}
}

func (r fadeRecord) live() scroll.Fade {
	return scroll.Fade{
		Color:   r.Color,
		From:    r.From,
		To:      r.To,
		Since:   r.Since,
		Seconds: r.Seconds,
	}
}

type layerSpriteRecord struct {
	Key      world.Key      `json:"Key"`
	Layer    int            `json:"Layer"`
	Order    float64        `json:"Order"`
	At       vec2Record     `json:"At"`
	Anchor   vec2Record     `json:"Anchor"`
	Pivot    vec2Record     `json:"Pivot"`
	Scale    float64        `json:"Scale"`
	FlipX    bool           `json:"FlipX"`
	FlipY    bool           `json:"FlipY"`
	Tint     world.Color    `json:"Tint"`
	Opacity  float64        `json:"Opacity"`
	Hidden   bool           `json:"Hidden"`
	Picture  string         `json:"Picture"`
	Flipbook flipbookRecord `json:"Flipbook"`
	Since    float64        `json:"Since"`
}

func newLayerSpriteRecord(v scroll.Sprite) layerSpriteRecord {
	return layerSpriteRecord{
		Key:      v.Key,
		Layer:    v.Layer,
		Order:    v.Order,
		At:       vec2Record(v.At),
		Anchor:   vec2Record(v.Anchor),
		Pivot:    vec2Record(v.Pivot),
		Scale:    v.Scale,
		FlipX:    v.FlipX,
		FlipY:    v.FlipY,
		Tint:     v.Tint,
		Opacity:  v.Opacity,
		Hidden:   v.Hidden,
		Picture:  v.Picture,
		Flipbook: newFlipbookRecord(v.Flipbook),
		Since:    v.Since,
	}
}

func (r layerSpriteRecord) live() scroll.Sprite {
	return scroll.Sprite{
		Key:      r.Key,
		Layer:    r.Layer,
		Order:    r.Order,
		At:       world.Vec2(r.At),
		Anchor:   world.Vec2(r.Anchor),
		Pivot:    world.Vec2(r.Pivot),
		Scale:    r.Scale,
		FlipX:    r.FlipX,
		FlipY:    r.FlipY,
		Tint:     r.Tint,
		Opacity:  r.Opacity,
		Hidden:   r.Hidden,
		Picture:  r.Picture,
		Flipbook: r.Flipbook.live(),
		Since:    r.Since,
	}
}
