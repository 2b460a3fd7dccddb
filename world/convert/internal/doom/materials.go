package doom

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A library makes the scene's pictures and materials as they are asked for.
type library struct {
	*wad.Art
	draft     *draft.Draft
	steps     map[wad.Name]wad.Step
	pictures  map[wad.Name]picture
	materials map[look]*material
	figures   map[kind]*figure

	needsSky bool
	found    int    // pictures that the WADs had
	lacking  string // the first that they did not
	err      error
}

func newLibrary(d *draft.Draft, art *wad.Art) *library {
	return &library{
		Art: art, draft: d, steps: art.Animations(),
		pictures: map[wad.Name]picture{}, materials: map[look]*material{}, figures: map[kind]*figure{},
	}
}

type picture struct {
	file string
	size image.Point
}

// A look is a picture and the way it is shown. The zero value of each field changes nothing.
type look struct {
	wad.Name
	blend   world.Blend
	opacity float64
	scale   world.Vec2 // texels a map unit
	light   [2]float64 // the level of its span, and the level that it should seem to have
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

func relight(span, own int) [2]float64 {
	if level(span) == level(own) {
		return [2]float64{}
	}
	return [2]float64{level(span), level(own)}
}

func (c *converter) scale(f wad.Fields, key string, where func() string) world.Vec2 {
	return c.scaleBy(f.Number("x"+key, 1), f.Number("y"+key, 1), where)
}

func (c *converter) scaleBy(x, y float64, where func() string) world.Vec2 {
	if x < 0 || y < 0 {
		c.Skip(where(), "mirroring by a negative scale")
	}
	// These bounds keep any picture within the sizes that a material may have.
	within := func(k float64) float64 { return round(clamp(math.Abs(cmp.Or(k, 1)), 1.0/256, 31)) }
	if scale := (world.Vec2{X: within(x), Y: within(y)}); scale != (world.Vec2{X: 1, Y: 1}) {
		return scale
	}
	return world.Vec2{}
}

type material struct {
	name        string
	size, texel world.Vec2 // in map units
}

// wrap returns the least offset, in metres, that moves the picture as far right and up as given.
func (m *material) wrap(right, up float64) draft.Point {
	least := func(offset, size float64) float64 {
		return math.Mod(round((offset-size*math.Floor(offset/size))/metre), size/metre)
	}
	return draft.Point{least(right, m.size.X), least(up, m.size.Y)}
}

// material returns the material for a look. A warning about its picture names where it was first used.
func (l *library) material(how look, where func() string) *material {
	if m := l.materials[how]; m != nil {
		return m
	}
	if resolved := l.Resolve(how.Name); resolved != how.Name {
		other := how
		other.Name = resolved
		l.materials[how] = l.material(other, where)
		return l.materials[how]
	}
	p, scale := l.picture(how.Name, where), cmp.Or(how.scale, world.Vec2{X: 1, Y: 1})
	m := &material{name: how.String(), texel: world.Vec2{X: 1 / scale.X, Y: 1 / scale.Y}}
	m.size, l.materials[how] = world.Vec2{X: float64(p.size.X) / scale.X, Y: float64(p.size.Y) / scale.Y}, m
	out := draft.Material{Albedo: p.file, Size: draft.Point{m.size.X / metre, m.size.Y / metre}, Blend: how.blend, Opacity: how.opacity, Filter: "nearest"}
	// Span light is the square of its level. A darker face is tinted, and a brighter one makes up the rest.
	if span, own := how.light[0], how.light[1]; own > span {
		out.Emissive, out.Strength = p.file, round(own*own-span*span)
	} else if own < span {
		const gamma = 2.2
		grey := uint8(math.Round(255 * math.Pow(own/span, 2/gamma)))
		out.Color = &world.Color{R: grey, G: grey, B: grey}
	}
	if step, animated := l.steps[how.Name]; animated {
		how.Name = step.Next
		out.Next, out.Seconds = l.material(how, where).name, float64(step.Tics)/second
	}
	l.draft.Map.Materials[m.name] = out
	return m
}

// String names the material. Pictures' names are in upper case and escaped, so no two looks share one.
func (how look) String() string {
	name := fileName(how.Text)
	if how.Flat {
		name += " flat"
	}
	if how.blend != world.Opaque {
		name += " " + how.blend.String()
	}
	if how.opacity != 0 {
		name += fmt.Sprint(" ", how.opacity)
	}
	if how.scale != (world.Vec2{}) {
		name += fmt.Sprintf(" scale %vx%v", how.scale.X, how.scale.Y)
	}
	if how.light != [2]float64{} {
		name += fmt.Sprintf(" light %.0f in %.0f", 255*how.light[1], 255*how.light[0])
	}
	return name
}

// fileName escapes whatever a file system could take amiss.
func fileName(text string) string {
	var name strings.Builder
	for _, c := range []byte(cmp.Or(text, "-")) {
		if 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' {
			name.WriteByte(c)
		} else {
			fmt.Fprintf(&name, "~%02x", c)
		}
	}
	return name.String()
}

const placeholderFile, placeholderSide = "art/missing.png", 64

func (l *library) picture(n wad.Name, where func() string) picture {
	if p, known := l.pictures[n]; known {
		return p
	}
	kind := "texture"
	if n.Flat {
		kind = "flat"
	}
	p := picture{placeholderFile, image.Pt(placeholderSide, placeholderSide)}
	if texels, err := l.Picture(n); l.usable(kind, n.Text, err, where(), "a chequer stands in") {
		p = picture{"art/" + kind + "s/" + fileName(n.Text) + ".png", texels.Rect.Size()}
		l.draft.AddPicture(p.file, texels.NRGBA)
		l.found++
	} else if l.lacking = cmp.Or(l.lacking, n.Text); l.draft.Files[p.file] == nil {
		l.draft.AddPicture(p.file, chequer())
	}
	l.pictures[n] = p
	return p
}

// usable reports whether a picture was read, and else warns of it.
func (l *library) usable(kind, name string, err error, where, remedy string) bool {
	const mostListed = 1000
	switch {
	case err == nil:
		return true
	case errors.Is(err, wad.ErrTooMuch):
		l.err = wad.ErrTooMuch
	case l.draft.Counts["missing pictures"] < mostListed:
		l.draft.Warn(where, "%s %q cannot be shown: %v; %s", kind, name, err, remedy)
	}
	l.draft.Counts["missing pictures"]++
	return false
}

func chequer() *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, placeholderSide, placeholderSide))
	for i := range placeholderSide * placeholderSide {
		x, y := i%placeholderSide, i/placeholderSide
		p.SetNRGBA(x, y, [2]color.NRGBA{{255, 0, 255, 255}, {32, 32, 32, 255}}[(x/16+y/16)%2])
	}
	return p
}
