package inputs

import (
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// The kinds of input. They are stored in goldens, and most also start an input's name.
const (
	kindCamera      = "camera"
	kindShot        = "shot"
	kindLighting    = "lighting settings"
	kindPost        = "post effects"
	kindLight       = "light"
	kindSprite      = "sprite"
	kindDecal       = "decal"
	kindMover       = "mover"
	kindPart        = "part"
	kindRoomLight   = "light or fog of room"
	kindMaterial    = "material"
	kindTexture     = "texture"
	kindCharacter   = "character"
	kindSheet       = "sheet"
	kindLayers      = "scrolling layers"
	kindLayerSprite = "layer sprite"
	kindShader      = "shader"
	kindParameter   = "parameter"
)

// defaults holds, by kind, the values that a golden leaves out. A property that a later re2dlab
// adds therefore differs from an earlier golden's only where someone has set it.
var defaults = map[string]map[string]string{
	kindLighting:    texts(renderer.DefaultSettings().Lighting),
	kindPost:        texts(renderer.DefaultSettings().Post),
	kindLight:       texts(new(world.NewLight()).Props()),
	kindSprite:      texts(spriteProps(new(world.NewSprite()))),
	kindMaterial:    texts(new(world.NewMaterial("")).Spec()),
	kindLayerSprite: texts(layerSpriteProps(&scroll.Sprite{Scale: 1, Tint: world.White, Opacity: 1})),
}

func spriteProps(s *world.Sprite) props {
	p := propsOf(s.Props())
	p["character"] = s.Character
	p["motion"] = s.Motion
	p["sheet"] = s.Flipbook.Sheet
	p["frameGrid"] = frameGrid(&s.Flipbook)
	p["frameRect"] = s.Flipbook.Part
	p["frame"] = 0
	return p
}

func frameGrid(b *world.Flipbook) [2]int { return [2]int{max(b.Columns, 1), max(b.Rows, 1)} }

// decalProps gives a decal's place in the world, since its surface's number means nothing in another map.
func decalProps(d *world.Decal, at world.Vec3) props {
	p := propsOf(d.Props())
	delete(p, "u")
	delete(p, "v")
	p["x"], p["y"], p["h"] = at.X, at.Y, at.H
	return p
}

func characterProps(c *world.Character) props {
	motions := props{}
	for name, m := range c.Motions {
		motions[name] = props{"poses": m.Poses, "fps": m.FPS, "loop": m.Loop}
	}
	return props{
		"frame": c.Frame, "size": c.Size, "center": c.Center, "depthRange": c.DepthRange,
		"directions": c.Directions, "elevations": c.Elevations, "filter": c.Filter, "motions": motions,
	}
}

func layerSpriteProps(s *scroll.Sprite) props {
	return props{
		"x": s.At.X, "y": s.At.Y, "layer": s.Layer, "order": s.Order, "anchor": s.Anchor.Pair(),
		"pivot": s.Pivot.Pair(), "scale": s.Scale, "flipX": s.FlipX, "flipY": s.FlipY, "tint": s.Tint,
		"opacity": s.Opacity, "visible": !s.Hidden, "sheet": s.Flipbook.Sheet,
		"frameGrid": frameGrid(&s.Flipbook), "frameRect": s.Flipbook.Part, "frame": 0,
	}
}
