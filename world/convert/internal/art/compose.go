package art

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"re2dlab/world/convert/internal/defs"
	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/convert/internal/wad"
)

var definedKinds = map[string]Kind{
	"texture": Override, "walltexture": Wall, "flat": Flat, "sprite": sprite, "graphic": graphic,
}

// addDefinitions adds the pictures of a pack's TEXTURES lumps.
func (a *Art) addDefinitions(p *pack.Pack) {
	list := new([]*Definition)
	for _, f := range a.lumps.Files(slices.Concat(p.Lumps("HIRESTEX"), p.Lumps("TEXTURES"))) {
		for _, t := range a.lumps.Textures(f) {
			isMissing := func(part defs.Patch) bool { return a.findPatch(part.Name) == nil }
			if t.Optional && slices.ContainsFunc(t.Patches, isMissing) {
				continue
			}
			d := &Definition{Name: t.Name, Kind: definedKinds[t.Kind], Null: t.Null}
			d.load = func() (*Picture, error) { return a.compose(d, &t) }
			a.add(d, list)
		}
	}
}

// findPatch prefers a patch to any other picture. A picture that is being composed is never its own
// patch: that name means the file.
func (a *Art) findPatch(name string) *Definition {
	return a.find(name,
		func(d *Definition) bool { return d.Kind == patch },
		func(d *Definition) bool { return d.Kind != Wall && d.Kind != Flat && !d.composing },
		func(d *Definition) bool { return !d.composing })
}

// maxComposing bounds pictures that are patches of one another.
const maxComposing = 16

// compose paints a picture's patches. It leaves out those that cannot be read, unless that is all of them.
func (a *Art) compose(d *Definition, t *defs.Texture) (*Picture, error) {
	if a.depth == maxComposing {
		return nil, fmt.Errorf("pictures are patches of one another more than the limit of %d deep", maxComposing)
	}
	canvas, err := wad.NewPicture(t.Width, t.Height)
	if err != nil {
		return nil, err
	}
	if err := a.Spend(canvas.Rect.Size()); err != nil {
		return nil, err
	}
	canvas.Anchor = t.Anchor
	d.composing = true
	a.depth++
	defer func() {
		d.composing = false
		a.depth--
	}()
	var faults []error
	for i := range t.Patches {
		err := a.paint(canvas, &t.Patches[i])
		if IsPastLimit(err) {
			return nil, err
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	if len(faults) > 0 && len(faults) == len(t.Patches) {
		return nil, faults[0]
	}
	if len(faults) > 0 {
		a.Warn(fmt.Sprintf("texture %.80q", d.Name), faults[0].Error()+"; the other patches are shown")
	}
	return &Picture{Picture: canvas, Scale: scaleOf(t.XScale, t.YScale), WorldPanning: t.WorldPanning}, nil
}

// IsPastLimit reports whether an error is about all of the art, and not about one picture.
func IsPastLimit(err error) bool {
	_, packsTooLarge := errors.AsType[*pack.LimitError](err)
	return packsTooLarge || errors.Is(err, ErrTooMuch)
}

func (a *Art) paint(canvas *wad.Picture, p *defs.Patch) error {
	d := a.findPatch(p.Name)
	if d == nil {
		return errors.Join(fmt.Errorf("no pack has its patch %.80q", p.Name), a.Spend(image.Point{}))
	}
	over, err := d.load()
	if err != nil {
		return fmt.Errorf("its patch %.80q cannot be read: %w", p.Name, err)
	}
	at := p.At
	if p.UseOffsets {
		at = at.Sub(over.Anchor)
	}
	texels := Turned(over.NRGBA, p.FlipX, p.FlipY, p.Turns)
	a.recolor(texels, p)
	mix, known := styles[p.Style]
	if !known {
		a.Warn(p.Place, fmt.Sprintf("the style %.40q is not known; the patch is copied", p.Style))
	}
	if mix == nil {
		canvas.Paint(&wad.Picture{NRGBA: texels}, at, false)
		return nil
	}
	area := texels.Rect.Add(at).Intersect(canvas.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := texels.NRGBAAt(x-at.X, y-at.Y); c.A > 0 {
				canvas.SetNRGBA(x, y, mix(canvas.NRGBAAt(x, y), c, p.Alpha))
			}
		}
	}
	return nil
}

// Turned returns a picture flipped, and then turned clockwise so many times by 90°.
// If that changes nothing, it returns the same picture.
func Turned(p *image.NRGBA, flipX, flipY bool, turns int) *image.NRGBA {
	if !flipX && !flipY && turns == 0 {
		return p
	}
	size := p.Rect.Size()
	out := image.NewNRGBA(image.Rectangle{Max: size})
	if turns%2 == 1 {
		out = image.NewNRGBA(image.Rect(0, 0, size.Y, size.X))
	}
	for y := range size.Y {
		for x := range size.X {
			to, within := image.Pt(x, y), size
			if flipX {
				to.X = size.X - 1 - x
			}
			if flipY {
				to.Y = size.Y - 1 - y
			}
			for range turns {
				to, within = image.Pt(within.Y-1-to.Y, to.X), image.Pt(within.Y, within.X)
			}
			out.SetNRGBA(to.X, to.Y, p.NRGBAAt(x, y))
		}
	}
	return out
}

// A style gives the colour of a texel that a patch with some alpha covers. Nil copies the patch's.
type style func(under, over color.NRGBA, alpha float64) color.NRGBA

var styles = map[string]style{
	"": nil, "copy": nil,
	"translucent": composite, "copynewalpha": composite, "overlay": composite,
	"copyalpha":       func(under, over color.NRGBA, _ float64) color.NRGBA { return composite(under, over, 1) },
	"add":             byChannel(func(under, over, alpha float64) float64 { return under + over*alpha }),
	"subtract":        byChannel(func(under, over, alpha float64) float64 { return under - over*alpha }),
	"reversesubtract": byChannel(func(under, over, alpha float64) float64 { return over*alpha - under }),
	"modulate":        byChannel(func(under, over, _ float64) float64 { return under * over / 255 }),
}

func toByte(x float64) uint8 { return uint8(min(max(x+0.5, 0), 255)) }

func byChannel(mix func(under, over, alpha float64) float64) style {
	return func(under, over color.NRGBA, alpha float64) color.NRGBA {
		channel := func(u, o uint8) uint8 { return toByte(mix(float64(u), float64(o), alpha)) }
		return color.NRGBA{
			channel(under.R, over.R), channel(under.G, over.G), channel(under.B, over.B), max(under.A, over.A),
		}
	}
}

// composite is Porter and Duff's "over".
func composite(under, over color.NRGBA, alpha float64) color.NRGBA {
	front := alpha * float64(over.A) / 255
	back := (1 - front) * float64(under.A) / 255
	if front == 0 {
		return under
	}
	channel := func(u, o uint8) uint8 { return toByte((float64(u)*back + float64(o)*front) / (front + back)) }
	return color.NRGBA{
		channel(under.R, over.R), channel(under.G, over.G), channel(under.B, over.B), toByte(255 * (front + back)),
	}
}
