package inspect

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// Details are what there is to say of a selection besides its Properties.
type Details struct {
	Source   jsonc.Source // where a file has it, if that is known
	Facts    []string
	Related  []world.Object // the room at the picked point, and the materials in use
	Pictures []Picture
}

// A Picture is one of a material's, at most 256 pixels a side and over a checkerboard.
type Picture struct {
	Role, File string
	Size       image.Point // of the file
	Thumbnail  *image.RGBA
}

// Details describes a selection. It looks at every surface, so keep the result.
func (in *Inspector) Details(sel Selection) Details {
	var d Details
	s, o := in.viewer.Present().State, sel.Object
	if sel.Point != nil {
		d.addPoint(s, *sel.Point)
	}
	if surfaces := in.SurfacesOf(o); surfaces != nil {
		d.addSurfaces(s, surfaces)
	}
	if m := in.scene.Material(o.ID); o.Kind == world.KindMaterial && m != nil {
		d.Source = m.Source
		d.Pictures = in.picturesOf(m)
	}
	if place, ok := in.scene.Find(o); ok && s == in.scene.State() {
		d.addNode(s, o.Kind, place)
	}
	d.Related = slices.DeleteFunc(d.Related, func(other world.Object) bool { return other == o })
	return d
}

func (d *Details) addFact(format string, args ...any) {
	d.Facts = append(d.Facts, fmt.Sprintf(format, args...))
}

func (d *Details) relate(o world.Object) {
	if !slices.Contains(d.Related, o) {
		d.Related = append(d.Related, o)
	}
}

func (d *Details) relateMaterial(s *world.State, id world.MaterialID) {
	if id != world.None {
		d.relate(world.Object{Kind: world.KindMaterial, ID: s.Materials[id].Name})
	}
}

func (d *Details) addPoint(s *world.State, point world.Vec3) {
	at, span := s.Seat(point)
	if span == world.None {
		return
	}
	floor, ceiling := s.SpanHeights(span, at.XY())
	d.addFact("span %d of cell %d, from %.4g to %.4g m", span, s.World.Spans[span].Cell, floor, ceiling)
	d.relate(world.Object{Kind: world.KindRoom, ID: s.World.RoomOf(span).ID})
}

func (d *Details) addSurfaces(s *world.State, surfaces []world.SurfaceID) {
	w := s.World
	d.addFact("surfaces: %d", len(surfaces))
	d.Source = w.Parts[w.Surfaces[surfaces[0]].Part].Source
	for _, id := range surfaces {
		d.relateMaterial(s, w.Surfaces[id].Material)
	}
}

func (d *Details) addNode(s *world.State, kind world.Kind, place int) {
	switch kind {
	case world.KindMover:
		m := &s.World.Movers[place]
		d.addFact("a %s that travels %.4g m in %.4g s", m.Kind, math.Abs(m.Offsets[1]-m.Offsets[0]), m.Seconds)
	case world.KindLight:
		if s.Lights[place].Sun {
			d.addSun(s.World)
		}
	case world.KindSprite:
		sprite := &s.Sprites[place]
		d.Source = sprite.Source
		d.relateMaterial(s, sprite.Material)
		if sprite.Character != "" {
			d.addFact("%s", sprite.Character)
		}
	case world.KindDecal:
		d.relateMaterial(s, s.Decals[place].Material)
	}
}

func (d *Details) addSun(w *world.World) {
	if !w.HasSky() {
		d.addFact("the map has no sky to let it in")
		return
	}
	open := 0
	for id := range w.Spans {
		if w.UnderSky(world.SpanID(id)) {
			open++
		}
	}
	d.addFact("it enters by the spans under sky: %d of %d", open, len(w.Spans))
}

func (in *Inspector) picturesOf(m *world.Material) (pictures []Picture) {
	all := []Picture{
		{Role: "albedo", File: m.Albedo},
		{Role: "normal", File: m.Normal},
		{Role: "emissive", File: m.Emissive},
	}
	for _, p := range all {
		whole := in.scene.Source.Assets.Picture(p.File)
		if whole == nil {
			continue
		}
		p.Size = whole.Rect.Size()
		// Whatever their type says, the texels are premultiplied.
		p.Thumbnail = thumbnail(&image.RGBA{Pix: whole.Pix, Stride: whole.Stride, Rect: whole.Rect})
		pictures = append(pictures, p)
	}
	return pictures
}

func thumbnail(whole *image.RGBA) *image.RGBA {
	const side = 256
	size := whole.Rect.Size()
	if longest := max(size.X, size.Y); longest > side {
		size = image.Pt(max(size.X*side/longest, 1), max(size.Y*side/longest, 1))
	}
	small := image.NewRGBA(image.Rectangle{Max: size})
	square := max(size.X/12, size.Y/12, 1)
	for y := range size.Y {
		for x := range size.X {
			small.Set(x, y, color.Gray{Y: uint8(40 + (x/square+y/square)%2*24)})
		}
	}
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Rect, draw.Over, nil)
	return small
}
