package defs

import (
	"image"
	"slices"

	"re2dlab/world"
)

// A Texture is one definition of a TEXTURES lump.
type Texture struct {
	Kind           string // "texture", "walltexture", "flat", "sprite" or "graphic"
	Name           string
	Optional       bool // it does not count if a patch is missing
	Width, Height  int
	XScale, YScale float64 // texels a map unit
	WorldPanning   bool    // a side's offsets count in map units, and not in texels
	Null           bool    // it is never drawn
	Anchor         image.Point
	Patches        []Patch
}

// A Patch is a picture, and how it is painted on a Texture.
type Patch struct {
	Name         string
	At           image.Point
	FlipX, FlipY bool
	Turns        int // of 90° clockwise, from 0 to 3, after the flips
	UseOffsets   bool
	Style        string // in lower case; "" copies
	Alpha        float64
	Blend        *Blend
	Translation  []string // a word and maybe a number, or ranges of the palette
	Place        string
}

// A Blend moves a patch's colours toward one by an amount or, where that is 0, multiplies them by it.
type Blend struct {
	Color  world.Color
	Amount float64
}

var textureKinds = []string{"texture", "walltexture", "flat", "sprite", "graphic"}

// Textures reads a TEXTURES lump.
func (r Reader) Textures(f File) (all []Texture) {
	s := r.scan(f)
	for s.more() {
		switch word := s.next().keyword(); {
		case word == "#include" || word == "include":
			s.include()
		case slices.Contains(textureKinds, word):
			all = append(all, s.texture(word))
		default:
			s.skipUnknown()
		}
	}
	return all
}

func (s *scanner) point() image.Point { return image.Pt(int(s.number(0)), int(s.number(0))) }

func (s *scanner) texture(kind string) Texture {
	t := Texture{Kind: kind, XScale: 1, YScale: 1}
	t.Optional = s.take("optional")
	if t.Optional && s.ahead.is(",") {
		t.Name, t.Optional = "OPTIONAL", false
	} else {
		t.Name = s.name()
	}
	size := s.point()
	t.Width, t.Height = size.X, size.Y
	if !s.take("{") {
		return t
	}
	for s.inBlock() {
		switch s.next().keyword() {
		case "xscale":
			t.XScale = s.number(1)
		case "yscale":
			t.YScale = s.number(1)
		case "worldpanning":
			t.WorldPanning = true
		case "nulltexture":
			t.Null = true
		case "offset":
			t.Anchor = s.point()
		case "offset2": // for a weapon in the player's hands
			s.point()
		case "nodecals", "notrim":
		case "patch", "graphic", "sprite":
			t.Patches = append(t.Patches, s.patch())
		default:
			s.skipUnknown()
		}
	}
	return t
}

func (s *scanner) patch() Patch {
	p := Patch{Place: s.last.place(), Alpha: 1}
	p.Name = s.name()
	p.At = s.point()
	if !s.take("{") {
		return p
	}
	for s.inBlock() {
		switch s.next().keyword() {
		case "flipx":
			p.FlipX = true
		case "flipy":
			p.FlipY = true
		case "rotate":
			p.Turns = int(s.number(0)) / 90 & 3
		case "useoffsets":
			p.UseOffsets = true
		case "style":
			p.Style = token{text: s.name()}.keyword()
		case "alpha":
			p.Alpha = min(max(s.number(1), 0), 1)
		case "blend":
			p.Blend = s.blend()
		case "translation":
			p.Translation = []string{s.name()}
			for s.take(",") {
				p.Translation = append(p.Translation, s.name())
			}
		default:
			s.skipUnknown()
		}
	}
	return p
}

func (s *scanner) blend() *Blend {
	b := &Blend{}
	if s.ahead.quoted {
		b.Color = s.color()
	} else {
		channel := func() uint8 { return uint8(min(max(s.number(0), 0), 255)) }
		b.Color = world.Color{R: channel(), G: channel(), B: channel()}
	}
	if s.ahead.is(",") {
		b.Amount = min(max(s.number(0), 0), 1)
	}
	return b
}
