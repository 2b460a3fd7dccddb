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
)

// defaults holds, by kind, the values that a golden leaves out. A property that a later re2dlab
// adds therefore differs from an earlier golden's only where someone has set it.
var defaults = map[string]map[string]string{
	kindLighting:    texts(renderer.DefaultSettings().Lighting),
	kindPost:        texts(renderer.DefaultSettings().Post),
	kindLight:       texts(lightProps(new(world.NewLight()))),
	kindSprite:      texts(spriteProps(new(world.NewSprite()))),
	kindMaterial:    texts(materialProps(new(world.NewMaterial("")))),
	kindLayerSprite: texts(layerSpriteProps(&scroll.Sprite{Scale: 1, Tint: world.White, Opacity: 1})),
}

func pair(v world.Vec2) [2]float64 { return [2]float64{v.X, v.Y} }

func lightProps(l *world.Light) props {
	return props{
		"x": l.At.X, "y": l.At.Y, "h": l.At.H, "radius": l.Radius, "intensity": l.Intensity,
		"color": l.Color, "shadow": l.Shadow, "flicker": l.Flicker,
	}
}

func spriteProps(s *world.Sprite) props {
	align := "yaw"
	if s.Screen {
		align = "screen"
	}
	return props{
		"x": s.At.X, "y": s.At.Y, "h": s.At.H, "yaw": s.Yaw, "scale": s.Scale, "color": s.Tint,
		"opacity": s.Opacity, "visible": !s.Hidden, "size": pair(s.Size), "pivot": pair(s.Pivot), "align": align,
		"flipX": s.FlipX, "flipY": s.FlipY, "depthWrite": !s.NoDepth, "character": s.Character, "motion": s.Motion,
		"sheet": s.Flipbook.Sheet, "frameGrid": frameGrid(&s.Flipbook), "frameRect": s.Flipbook.Part, "frame": 0,
	}
}

func frameGrid(b *world.Flipbook) [2]int { return [2]int{max(b.Columns, 1), max(b.Rows, 1)} }

func decalProps(d *world.Decal, at world.Vec3) props {
	return props{"x": at.X, "y": at.Y, "h": at.H, "size": pair(d.Size), "angle": d.Angle, "color": d.Tint}
}

func materialProps(m *world.Material) props {
	filter := "linear"
	if m.Nearest {
		filter = "nearest"
	}
	emissive := m.Emissive
	if emissive == "" && m.Glow != (world.Color{}) {
		emissive = m.Glow.String()
	}
	return props{
		"albedo": m.Albedo, "normal": m.Normal, "emissive": emissive, "emissiveStrength": m.Strength,
		"color": m.Color, "size": pair(m.Size), "blend": m.Blend, "opacity": m.Opacity, "cutoff": m.Cutoff,
		"filter": filter, "next": m.Next, "seconds": m.Seconds,
	}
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
		"x": s.At.X, "y": s.At.Y, "layer": s.Layer, "order": s.Order, "anchor": pair(s.Anchor),
		"pivot": pair(s.Pivot), "scale": s.Scale, "flipX": s.FlipX, "flipY": s.FlipY, "tint": s.Tint,
		"opacity": s.Opacity, "visible": !s.Hidden, "sheet": s.Flipbook.Sheet,
		"frameGrid": frameGrid(&s.Flipbook), "frameRect": s.Flipbook.Part, "frame": 0,
	}
}
