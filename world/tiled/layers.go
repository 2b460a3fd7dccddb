package tiled

import (
	"cmp"
	"image"
	"strings"
)

// readLayers adds the layers in a map or group, whose own look is that of outer.
func (r *reader) readLayers(parent *node, outer *Layer) {
	for _, n := range parent.children {
		if n.tag != "layer" && n.tag != "objectgroup" && n.tag != "imagelayer" && n.tag != "group" {
			continue
		}
		offset, parallax := r.vec(n, "offsetx", "offsety", 0), r.vec(n, "parallaxx", "parallaxy", 1)
		l := &Layer{
			Source: n.source, Name: n.values["name"], Visible: r.flag(n, "visible", true) && outer.Visible,
			Offset:   Vec{outer.Offset.X + offset.X, outer.Offset.Y + offset.Y},
			Parallax: Vec{outer.Parallax.X * parallax.X, outer.Parallax.Y * parallax.Y},
			Opacity:  outer.Opacity * r.number(n, "opacity", 1, 0, 1), Tint: Multiply(outer.Tint, r.color(n, "tintcolor", White)),
			Mode: cmp.Or(strings.TrimPrefix(n.values["mode"], "normal"), outer.Mode), Properties: readProperties(n).Over(outer.Properties),
		}
		switch n.tag {
		case "group":
			r.readLayers(n, l)
			continue
		case "layer":
			r.readCells(n, l)
		case "objectgroup":
			l.Kind, l.Objects = ObjectLayer, r.readObjects(n)
		case "imagelayer":
			l.Kind, l.RepeatX, l.RepeatY = ImageLayer, r.flag(n, "repeatx", false), r.flag(n, "repeaty", false)
			if picture := n.child("image"); picture != nil && (picture.values["source"] != "" || picture.child("data") != nil) {
				l.Picture = r.readPicture(picture)
			}
		}
		r.m.Layers = append(r.m.Layers, l)
	}
}

// maxCells bounds all tile layers together, at 256 MB.
const maxCells = 64 << 20

func (r *reader) readCells(n *node, l *Layer) {
	data := n.child("data")
	if data == nil {
		r.errorf(n.source, "%s has no data", n.subject())
		return
	}
	chunks := data.all("chunk")
	areas := make([]image.Rectangle, len(chunks))
	for i, c := range chunks {
		at := image.Pt(r.whole(c, "x", 0, -maxPlace, maxPlace), r.whole(c, "y", 0, -maxPlace, maxPlace))
		areas[i] = image.Rect(0, 0, r.required(c, "width", 0, maxSide), r.required(c, "height", 0, maxSide)).Add(at)
	}
	if chunks == nil && !r.m.Bounds.Empty() {
		size := image.Pt(r.whole(n, "width", r.m.Bounds.Dx(), 0, maxSide), r.whole(n, "height", r.m.Bounds.Dy(), 0, maxSide))
		chunks, areas = []*node{data}, []image.Rectangle{{Max: size}}
	}
	written := 0
	for _, area := range areas {
		l.Bounds, written = l.Bounds.Union(area), written+area.Dx()*area.Dy()
	}
	size := l.Bounds.Size()
	if r.cells += max(size.X*size.Y, written); r.cells > maxCells || max(size.X, size.Y) > maxSide {
		r.errorf(n.source, "%s spans %dx%d tiles; the limits are %d a side and %d cells in all layers", n.subject(), size.X, size.Y, maxSide, maxCells)
		return
	}
	l.Cells = make([]GID, size.X*size.Y)
	for i, area := range areas {
		cells, err := decodeCells(chunks[i].text, data.values["encoding"], data.values["compression"], area.Dx()*area.Dy())
		if err != nil {
			r.errorf(chunks[i].source, "%s: %v", n.subject(), err)
			return
		}
		for j, g := range cells {
			x, y := area.Min.X+j%area.Dx(), area.Min.Y+j/area.Dx()
			if g.Number() == 0 {
				continue
			}
			if r.m.Tile(g) == nil {
				r.unknownTile(chunks[i].source, r.m.Tilesets, g, "%s, column %d, row %d", n.subject(), x, y)
				return
			}
			l.Cells[(y-l.Bounds.Min.Y)*size.X+x-l.Bounds.Min.X] = g
		}
	}
}
