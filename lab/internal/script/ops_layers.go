package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"

	"re2dlab/lab/internal/live"
	"re2dlab/lab/internal/source"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// A slotRef names a scene of the bank.
type slotRef struct {
	Slot int `json:"slot" is:"min=0,max=15"`
}

func (at slotRef) scene(c call) (*scroll.Scene, error) {
	s := c.Scene.Layers().Bank[at.Slot]
	if s == nil {
		return nil, fmt.Errorf("slot %d of the bank holds no scene", at.Slot)
	}
	return s, nil
}

func (c call) loadLayers(slot int, r source.Recipe) (err error) {
	r.Name, err = c.resolve(r.Name)
	if err != nil {
		return err
	}
	return c.load(func() jsonc.Problems { return c.Scene.LoadLayers(slot, r) })
}

func opLoadLayers(c call, args struct {
	slotRef
	Path string `json:"path" is:"required"`
}) (any, error) {
	return nil, c.loadLayers(args.Slot, source.Recipe{Name: args.Path})
}

func opCreateLayers(c call, args struct {
	slotRef
	Tileset string `json:"tileset" is:"required"`
	Tile    [2]int `json:"tile" is:"required,min=1,max=16384"`
	Width   int    `json:"width" is:"required,min=1"`
	Height  int    `json:"height" is:"required,min=1"`
}) (any, error) {
	cell, size := image.Pt(args.Tile[0], args.Tile[1]), image.Pt(args.Width, args.Height)
	return nil, c.loadLayers(args.Slot, source.Recipe{Name: args.Tileset, Cell: cell, Size: size})
}

func opUnloadLayers(c call, at slotRef) (any, error) {
	c.Scene.UnloadLayers(at.Slot)
	return nil, nil
}

func opShowLayers(c call, args struct {
	Slot *int `json:"slot" is:"min=0,max=15"`
}) (any, error) {
	if args.Slot == nil {
		c.Scene.HideLayers()
		return nil, nil
	}
	_, err := slotRef{*args.Slot}.scene(c)
	if err == nil && c.Scene.Layers().Shown != *args.Slot {
		c.Scene.ShowLayers(*args.Slot)
	}
	return nil, err
}

// A spot is a place in pixels of the art.
type spot struct {
	X float64 `json:"x" is:"min=-1e9,max=1e9"`
	Y float64 `json:"y" is:"min=-1e9,max=1e9"`
}

func (s spot) tidy() spot { return spot{world.Tidy(s.X), world.Tidy(s.Y)} }

func opScrollCamera(c call) (any, error) {
	if c.Scene.Layers().Scene() == nil {
		return nil, errors.New("no scene is shown, so there is no camera; load one first")
	}
	at := spot(c.Scene.Frame().Look().Camera)
	if c.reads() {
		return at.tidy(), nil
	}
	if err := c.decode(c.args, &at); err != nil {
		return nil, err
	}
	c.Scene.AimLayers(world.Vec2(at))
	return nil, nil
}

func opScrollView(c call) (any, error) {
	if c.reads() {
		look := c.Scene.Frame().Look()
		return object{"width": look.Size.X, "height": look.Size.Y, "zoom": look.Zoom}, nil
	}
	var want struct {
		Width  int `json:"width" is:"required,min=1,max=16384"`
		Height int `json:"height" is:"required,min=1,max=16384"`
	}
	if err := c.decode(c.args, &want); err != nil {
		return nil, err
	}
	c.Scene.SetLayersView(image.Pt(want.Width, want.Height))
	return nil, nil
}

func opFade(c call) (any, error) {
	now := &c.Scene.Layers().Fade
	fade := struct {
		Amount  float64     `json:"amount" is:"min=0,max=1"`
		Color   world.Color `json:"color"`
		Seconds float64     `json:"seconds" is:"min=0,max=1000"`
	}{Amount: now.At(c.Scene.State().Time), Color: now.Color}
	if c.reads() {
		return object{"amount": fade.Amount, "color": fade.Color}, nil
	}
	if err := c.decode(c.args, &fade); err != nil {
		return nil, err
	}
	c.Scene.FadeLayers(fade.Color, fade.Amount, fade.Seconds)
	return nil, nil
}

func opLayersInfo(c call) (any, error) {
	layers := c.Scene.Layers()
	slots := []int{}
	for slot, s := range layers.Bank {
		if s != nil {
			slots = append(slots, slot)
		}
	}
	info := object{"slots": slots, "shown": nil, "totem": nil, "drift": nil, "refreshed": c.Viewer.Last.Work.Refreshed}
	if layers.Shown != world.None {
		info["shown"] = layers.Shown
	}
	rings := [][2]int{}
	if r := c.Viewer.Renderer; r != nil && r.Viewport().Art != nil {
		v := r.Viewport()
		info["totem"] = object{"x": v.Totem.Tile.X, "y": v.Totem.Tile.Y}
		info["drift"] = spot(v.Totem.Drift).tidy()
		for _, ring := range v.Rings {
			rings = append(rings, [2]int{ring.Window.Dx(), ring.Window.Dy()})
		}
	}
	info["rings"] = rings
	return info, nil
}

// A spriteRef names a sprite of the layers.
type spriteRef struct {
	Key world.Key `json:"key"`
}

// createLayerSprite makes the handler that adds a sprite to a layer, or to the HUD.
func createLayerSprite(layer int) handler {
	return func(c call) (any, error) {
		edit, err := c.Scene.CreateLayerSprite(layer)
		if err == nil {
			err = c.apply(edit, c.args)
		}
		if err != nil {
			return nil, err
		}
		return edit.Key(), nil
	}
}

func opSetLayerSprite(c call) (any, error) {
	var args struct {
		spriteRef
		Props json.RawMessage `json:"props"`
	}
	if err := json.Unmarshal(c.args, &args); err != nil {
		return nil, err
	}
	edit, err := c.Scene.EditLayerSprite(args.Key)
	if err != nil {
		return nil, err
	}
	return nil, c.apply(edit, args.Props)
}

func opLayerSpriteInfo(c call, sprite spriteRef) (any, error) {
	props, frames, err := c.Scene.LayerSprite(sprite.Key)
	return struct {
		live.LayerSpriteProps
		FrameCount int `json:"frameCount"`
	}{props, frames}, err
}

func opRemoveLayerSprite(c call, sprite spriteRef) (any, error) {
	c.Scene.RemoveLayerSprite(sprite.Key)
	return nil, nil
}
