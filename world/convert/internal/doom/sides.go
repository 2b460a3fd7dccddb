package doom

import (
	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/wad"
)

var partNames = [...]string{wad.Upper: "top", wad.Lower: "bottom", wad.Middle: "mid"}

// partOffset returns a side's offsets for one of its parts.
func partOffset(side *wad.Side, part wad.Part) world.Vec2 {
	offset := world.Vec2{X: side.X, Y: side.Y}
	if side.More != nil {
		offset.X += side.More.Number("offsetx_"+partNames[part], 0)
		offset.Y += side.More.Number("offsety_"+partNames[part], 0)
	}
	return offset
}

func partStretch(side *wad.Side, part wad.Part) world.Vec2 {
	if side.More == nil {
		return world.Vec2{}
	}
	return stretchOf(side.More.Number("scalex_"+partNames[part], 1), side.More.Number("scaley_"+partNames[part], 1))
}

// partTexture returns nil for a part that has no picture.
func (c *converter) partTexture(l *line, side int, part wad.Part, at place) *texture {
	name := l.sides[side].Textures[part]
	if name == "" || c.namesNoPicture(l, side, part) {
		return nil
	}
	return c.art.texture(name, art.Wall, at)
}

// partLight returns the light of a part that faces a sector. Fog cancels what a side adds, unless it says otherwise.
func partLight(side *wad.Side, part wad.Part, in *sector) int {
	light := in.Light
	adds := in.ambience.Fog.Color == world.Color{} || side.More.Flag("lightfog")
	for _, suffix := range [2]string{"", "_" + partNames[part]} {
		if side.More.Flag("lightabsolute" + suffix) {
			light = side.More.Int("light"+suffix, 0)
		} else if adds {
			light += side.More.Int("light"+suffix, 0)
		}
	}
	return light
}

const white = 0xffffff

// partTint returns the mean of the colours at the top and the bottom of a wall.
func (w *wall) partTint(part wad.Part) tint {
	top, bottom := w.own.More.Int("color_walltop", white), w.own.More.Int("color_wallbottom", white)
	more, suffix := w.side.More, "_"+partNames[part]
	if more.Has("uppercolor"+suffix) || more.Has("lowercolor"+suffix) {
		if more.Number("useowncolors"+suffix, 1) != 0 {
			top, bottom = more.Int("uppercolor"+suffix, white), more.Int("lowercolor"+suffix, white)
		}
	}
	if more.Flag("nogradient" + suffix) {
		if more.Flag("flipgradient" + suffix) {
			top = bottom
		}
		bottom = top
	}
	if top != bottom {
		w.skip(leftOut, w.line.place(), "gradient of a wall's colour")
	}
	return tintOf(rgb(top).Mix(rgb(bottom), 0.5))
}

// shade gives a look the light and the colour of one of the wall's parts.
func (w *wall) shade(how *look, part wad.Part) {
	if w.side.More != nil {
		how.light = ownLevel(w.own.Light, partLight(w.side, part, w.own))
	}
	if w.side.More != nil || w.own.More != nil {
		how.tint = w.partTint(part)
	}
}

// lay returns the material for a look, and how far some offsets move it to the right and up. They grow by
// drift each tic. Both count in texels, unless the texture or the map has them count in map units.
func (c *converter) lay(how look, offset, drift world.Vec2, at place) (m *material, right, up float64) {
	unit := how.texel()
	if how.worldPanning || c.info.WorldPanning {
		unit = world.Vec2{X: 1, Y: 1}
	}
	how.scroll = scrollOf(-drift.X*unit.X, -drift.Y*unit.Y)
	return c.art.material(how, at), -offset.X * unit.X, offset.Y * unit.Y
}

// along returns how far the wall's left end lies from its side's.
func (w *wall) along() float64 { return w.line.distance(w.half.Side, w.half.To) }

// partPlace returns the wall's line, with the area of one part of this stretch of it.
func (w *wall) partPlace(part wad.Part) place {
	height := w.own.Heights[ceiling] - w.own.Heights[floor]
	if other := w.line.sectors[1-w.half.Side]; other != nil && part == wad.Upper {
		height = min(height, w.own.Heights[ceiling]-other.Heights[ceiling])
	} else if other != nil && part == wad.Lower {
		height = min(height, other.Heights[floor]-w.own.Heights[floor])
	}
	return place{"linedef", w.line.number, max(height, 0) * w.length()}
}

func (w *wall) length() float64 { return inUnits(w.half.To).Sub(inUnits(w.half.From)).Len() }

// picture returns the material of one of the side's parts, or nil if it has none, and how far
// the offsets move it to the right and up.
func (w *wall) picture(part wad.Part, how look) (m *material, right, up float64) {
	if w.line == nil {
		return nil, 0, 0
	}
	at := w.partPlace(part)
	how.texture = w.partTexture(w.line, w.half.Side, part, at)
	if how.texture == nil {
		return nil, 0, 0
	}
	how.stretch = partStretch(w.side, part)
	w.shade(&how, part)
	m, right, up = w.lay(how, partOffset(w.side, part), w.line.drift(w.half.Side, part), at)
	return m, right - w.along(), up
}
