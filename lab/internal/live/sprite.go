package live

import (
	"errors"
	"math"

	"re2dlab/lab/internal/source"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Cast chooses a character, and what it does.
type Cast struct {
	Character *string `json:"character,omitempty"`
	Motion    *string `json:"motion,omitempty"`
}

// A SpriteEdit changes a billboard or a character.
type SpriteEdit struct {
	world.SpriteProps
	Cast
	Frames
	Look
	Life

	scene  *Scene
	sprite world.Sprite
	place  int
}

func (s *Scene) editSprite(sprite world.Sprite, place int) *SpriteEdit {
	e := &SpriteEdit{SpriteProps: sprite.Props(), scene: s, sprite: sprite, place: place}
	e.H, e.Size = nil, nil
	e.Pivot[0] = math.NaN() // which no script can give, so that Apply can tell whether one has
	return e
}

// Apply makes the whole change, or none of it.
func (e *SpriteEdit) Apply(from Origin) error {
	s, next := e.scene, e.sprite
	next.SetProps(&e.SpriteProps)
	if err := e.applyCast(&next, from); err != nil {
		return err
	}
	if err := e.applyPicture(&next, from); err != nil {
		return err
	}
	e.applyPivot(&next)
	// Left where it is, it keeps the height that a lift or platform has given it.
	if e.place == newNode || next.At.XY() != e.sprite.At.XY() {
		s.state.Place(&next, next.At.XY())
	}
	next.Dies = e.end(s.state.Time, next.Dies)
	if e.place != newNode {
		s.state.Sprites[e.place] = next
		return nil
	}
	s.state.Sprites = append(s.state.Sprites, next)
	s.noteAdded(world.KindSprite, len(s.state.Sprites)-1)
	return nil
}

func (e *SpriteEdit) applyPivot(next *world.Sprite) {
	var given *world.Vec2
	if !math.IsNaN(e.Pivot[0]) {
		given = new(world.VecOf(e.Pivot))
	}
	next.Pivot = e.sprite.Pivot
	e.scene.choosePivot(&next.Flipbook, &next.Pivot, given, world.NewSprite().Pivot)
}

func (e *SpriteEdit) applyCast(next *world.Sprite, from Origin) error {
	s := e.scene
	if e.Character != nil {
		if e.place != newNode {
			return errors.New("a sprite's character cannot be changed; make a new one")
		}
		name, err := s.Source.Resolve(from.Script, *e.Character)
		if err != nil {
			return err
		}
		next.Character = name
	}
	if e.Motion != nil && *e.Motion != next.Motion {
		if next.Character == "" {
			return errors.New("a billboard has no motions; make a character with $.re2dSprite.from")
		}
		next.Motion = *e.Motion
		next.Since = s.state.Time
	}
	if next.Character == e.sprite.Character && next.Motion == e.sprite.Motion {
		return nil
	}
	return from.load(func() jsonc.Problems {
		return source.LoadCharacter(s.Source.Assets, next.Character, next.Motion, jsonc.Source{})
	})
}

func (e *SpriteEdit) applyPicture(next *world.Sprite, from Origin) error {
	s := e.scene
	look := s.resolved(e.Look, from)
	if e.Sheet != nil {
		sheet, err := s.setSheet(&next.Flipbook, *e.Sheet, from)
		if err != nil {
			return err
		}
		look.Texture = &sheet.Picture
		if e.Size == nil {
			first := sheet.Frames[0].Size
			next.Size.X = next.Size.Y * float64(first.X) / float64(first.Y)
		}
	} else if look.Texture != nil || look.Material != nil {
		next.Flipbook.Sheet = ""
	}
	if next.Character != "" && e.Frames != (Frames{}) {
		return errors.New("a character has motions instead of frames; use re2dMotion")
	}
	err := s.setFrames(&next.Flipbook, &next.Since, e.Frames)
	if err == nil {
		next.Material, err = s.materialFor(look, next.Material, world.Masked, from)
	}
	return err
}
