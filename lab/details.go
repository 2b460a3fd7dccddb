package lab

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Details are what there is to say of a selection besides its Properties.
type Details struct {
	Source   jsonc.Source // where a file has it, if that is known
	Facts    []string
	Related  []Thing // the room at the picked point, and the materials in use
	Pictures []Picture
}

// A Picture is one of a material's, at most 256 pixels a side and over a checkerboard.
type Picture struct {
	Role, File string
	Size       image.Point // of the file
	Thumbnail  *image.RGBA
}

// Details describes a selection. It looks at every surface, so keep the result.
func (l *Lab) Details(sel Selection) (d Details) {
	s, t := l.Present().State, sel.Thing
	relate := func(to Thing) {
		if to != t && !slices.Contains(d.Related, to) {
			d.Related = append(d.Related, to)
		}
	}
	useMaterial := func(id world.MaterialID) {
		if id != world.None {
			relate(Thing{Kind: "material", ID: s.Materials[id].Name})
		}
	}
	if sel.Point != nil {
		if at, span := s.Seat(*sel.Point); span != world.None {
			floor, ceiling := s.SpanHeights(span, at.XY())
			d.Facts = append(d.Facts, fmt.Sprintf("span %d of cell %d, from %.4g to %.4g m", span, s.World.Spans[span].Cell, floor, ceiling))
			relate(Thing{Kind: "room", ID: s.World.RoomOf(span).ID})
		}
	}
	if surfaces := l.SurfacesOf(t); surfaces != nil {
		d.Facts, d.Source = append(d.Facts, fmt.Sprint("surfaces: ", len(surfaces))), s.World.Parts[s.World.Surfaces[surfaces[0]].Part].Source
		for _, id := range surfaces {
			useMaterial(s.World.Surfaces[id].Material)
		}
	}
	_, i, gone := l.node(t)
	switch id := l.state.Material(t.ID); {
	case t.Kind == "material" && id != world.None:
		m := &l.state.Materials[id]
		d.Source, d.Pictures = m.Source, l.picturesOf(m)
	case gone != nil || s != l.state:
	case t.Kind == "mover":
		m := &s.World.Movers[i]
		d.Facts = append(d.Facts, fmt.Sprintf("a %s that travels %.4g m in %.4g s", m.Kind, max(m.Offsets[1]-m.Offsets[0], m.Offsets[0]-m.Offsets[1]), m.Seconds))
	case t.Kind == "sprite":
		d.Source = s.Sprites[i].Source
		if useMaterial(s.Sprites[i].Material); s.Sprites[i].Character != "" {
			d.Facts = append(d.Facts, s.Sprites[i].Character)
		}
	case t.Kind == "decal":
		useMaterial(s.Decals[i].Material)
	}
	return d
}

func (l *Lab) picturesOf(m *world.Material) (pictures []Picture) {
	for _, p := range []Picture{{Role: "albedo", File: m.Albedo}, {Role: "normal", File: m.Normal}, {Role: "emissive", File: m.Emissive}} {
		if whole := l.assets.Picture(p.File); whole != nil {
			// Whatever their type says, the texels are premultiplied.
			p.Size, p.Thumbnail = whole.Rect.Size(), thumbnail(&image.RGBA{Pix: whole.Pix, Stride: whole.Stride, Rect: whole.Rect})
			pictures = append(pictures, p)
		}
	}
	return pictures
}

func thumbnail(whole *image.RGBA) *image.RGBA {
	const side = 256
	size := whole.Rect.Size()
	if longest := max(size.X, size.Y); longest > side {
		size = image.Pt(max(size.X*side/longest, 1), max(size.Y*side/longest, 1))
	}
	small, square := image.NewRGBA(image.Rectangle{Max: size}), max(size.X/12, size.Y/12, 1)
	for y := range size.Y {
		for x := range size.X {
			small.Set(x, y, color.Gray{Y: uint8(40 + (x/square+y/square)%2*24)})
		}
	}
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Rect, draw.Over, nil)
	return small
}
