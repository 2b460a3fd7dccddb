package doom

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
)

// A look is a texture and the way it is shown. The zero value of each other field changes nothing.
type look struct {
	*texture
	blend   world.Blend
	opacity float64
	stretch world.Vec2 // multiplies the texture's scale; a negative one mirrors
	light   [2]float64 // the level of its span, and the level that it should seem to have
	tint    tint
	scroll  world.Vec2 // metres a second, to the picture's right and down
}

// A tint multiplies a picture's colours, if it is given.
type tint struct {
	world.Color
	given bool
}

func tintOf(c world.Color) tint {
	if c == world.White {
		return tint{}
	}
	return tint{c, true}
}

func seeThrough(opacity float64, additive bool) look {
	switch {
	case additive:
		return look{blend: world.Additive, opacity: max(round(opacity), 1e-5)}
	case opacity < 1:
		return look{blend: world.Translucent, opacity: max(round(opacity), 1e-5)}
	}
	return look{blend: world.Masked}
}

// ownLevel returns a look's light for a face that has another light than its span.
func ownLevel(span, own int) [2]float64 {
	if level(span) == level(own) {
		return [2]float64{}
	}
	return [2]float64{level(span), level(own)}
}

// stretchOf returns a look's stretch for a map's scale, of which 0 is unset.
func stretchOf(x, y float64) world.Vec2 {
	stretch := world.Vec2{X: cmp.Or(round(x), 1), Y: cmp.Or(round(y), 1)}
	if stretch == (world.Vec2{X: 1, Y: 1}) {
		return world.Vec2{}
	}
	return stretch
}

// scrollOf returns a look's scroll for speeds in map units a tic.
func scrollOf(right, down float64) world.Vec2 {
	const fastest = 1000 // the map format's limit
	speed := func(units float64) float64 { return round(clamp(units*second/metre, -fastest, fastest)) }
	return world.Vec2{X: speed(right), Y: speed(down)}
}

// totalScale returns the texels a map unit, with the sign that says whether the picture is mirrored.
func (how look) totalScale() world.Vec2 {
	return world.Vec2{X: how.scale.X * cmp.Or(how.stretch.X, 1), Y: how.scale.Y * cmp.Or(how.stretch.Y, 1)}
}

// texel returns the size of a texel in map units. The bounds keep any picture within the sizes that a
// material may have.
func (how look) texel() world.Vec2 {
	within := func(scale float64, texels int) float64 { return clamp(math.Abs(scale), 1.0/256, 31*float64(texels)) }
	scale := how.totalScale()
	return world.Vec2{X: 1 / within(scale.X, how.size.X), Y: 1 / within(scale.Y, how.size.Y)}
}

type material struct {
	name string
	size world.Vec2 // in map units
}

// wrap returns the least offset, in metres, that moves the picture as far right and up as given.
func (m *material) wrap(right, up float64) draft.Point {
	least := func(offset, size float64) float64 {
		return math.Mod(round((offset-size*math.Floor(offset/size))/metre), size/metre)
	}
	return draft.Point{least(right, m.size.X), least(up, m.size.Y)}
}

// material returns the material of a face.
func (l *library) material(how look, at place) *material {
	l.report.cover(at, how.missing)
	// A masked material cannot scroll. A translucent one has the same holes, but casts no shadow.
	if how.blend == world.Masked && how.scroll != (world.Vec2{}) {
		how.blend = world.Translucent
	}
	if m := l.materials[how]; m != nil {
		return m
	}
	texel := how.texel()
	m := &material{how.String(), world.Vec2{X: float64(how.size.X) * texel.X, Y: float64(how.size.Y) * texel.Y}}
	l.materials[how] = m
	frames := l.frames(how, at)
	frameName := func(i int) string {
		if i%len(frames) == 0 {
			return m.name
		}
		return fmt.Sprint(m.name, " frame ", i+1)
	}
	for i, f := range frames {
		out := how.material(f.file)
		out.Size = draft.Point{m.size.X / metre, m.size.Y / metre}
		if len(frames) > 1 {
			out.Next, out.Seconds = frameName(i+1), clamp(f.seconds, 0.001, 100_000)
		}
		l.draft.Map.Materials[frameName(i)] = out
	}
	return m
}

func (how look) material(file string) draft.Material {
	// A picture with this many texels a side is a photograph or a painting, and not pixel art.
	const finest = 512
	out := draft.Material{Albedo: file, Blend: how.blend, Opacity: how.opacity, Scroll: how.scroll.Pair()}
	if min(how.size.X, how.size.Y) < finest {
		out.Filter = "nearest"
	}
	color := world.White
	if how.tint.given {
		color = how.tint.Color
	}
	// Span light is the square of its level. A darker face is tinted, and a brighter one makes up the rest.
	if span, own := how.light[0], how.light[1]; own > span {
		out.Emissive, out.Strength = file, round(own*own-span*span)
	} else if own < span {
		const gamma = 2.2
		grey := uint8(math.Round(255 * math.Pow(own/span, 2/gamma)))
		color = art.Multiply(color, world.Color{R: grey, G: grey, B: grey})
	}
	if color != world.White {
		out.Color = &color
	}
	return out
}

type frame struct {
	file    string
	seconds float64
}

// frames returns the files that a look shows in turn, of which there is at least one.
func (l *library) frames(how look, at place) (frames []frame) {
	scale := how.totalScale()
	v := variant{flipX: scale.X < 0, flipY: scale.Y < 0}
	d := cmp.Or(how.definition, &art.Definition{})
	switch {
	case d.Ripple != 0 && len(d.Frames) == 0 && how.size.X*how.size.Y <= mostRippleTexels:
		for v.ripple = 1; v.ripple <= rippleFrames; v.ripple++ {
			seconds := round(rippleSeconds / math.Abs(d.Ripple) / rippleFrames)
			frames = append(frames, frame{l.file(how.texture, v), seconds})
		}
		return frames
	case d.Ripple != 0:
		l.report.skip(leftOut, at, "ripple of a large or animated picture")
	}
	for _, f := range d.Frames {
		// A frame that cannot be read has its warning, and is better left out than shown as a chequer.
		if t := l.defined(f.Definition, at); t.definition != nil && l.Spend(image.Point{}) == nil {
			frames = append(frames, frame{l.file(t, v), f.Tics / second})
		}
	}
	if frames == nil {
		frames = []frame{{file: l.file(how.texture, v)}}
	}
	return frames
}

// String names the material. No two looks share a name.
func (how look) String() string {
	name := how.label
	if how.blend != world.Opaque {
		name += " " + how.blend.String()
	}
	if how.opacity != 0 {
		name += fmt.Sprint(" ", how.opacity)
	}
	if how.stretch != (world.Vec2{}) {
		name += fmt.Sprintf(" scale %vx%v", how.stretch.X, how.stretch.Y)
	}
	if how.light != [2]float64{} {
		name += fmt.Sprintf(" light %.0f in %.0f", 255*how.light[1], 255*how.light[0])
	}
	if how.tint.given {
		name += " " + how.tint.String()
	}
	if how.scroll != (world.Vec2{}) {
		name += fmt.Sprintf(" scroll %v,%v", how.scroll.X, how.scroll.Y)
	}
	return name
}
