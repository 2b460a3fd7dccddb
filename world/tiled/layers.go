package tiled

import (
	"cmp"
	"strings"
)

// readLayers adds the layers in a map or group, whose own look is that of outer.
func (r *reader) readLayers(parent *node, outer *Layer) {
	for _, n := range parent.children {
		if n.tag != "layer" && n.tag != "objectgroup" && n.tag != "imagelayer" && n.tag != "group" {
			continue
		}
		l := r.readLook(n, outer)
		switch n.tag {
		case "group":
			r.readLayers(n, l)
			continue
		case "layer":
			r.readCells(n, l)
		case "objectgroup":
			l.Kind = ObjectLayer
			l.Objects = r.readObjects(n, l.shows())
		case "imagelayer":
			r.readImageLayer(n, l)
		}
		r.m.Layers = append(r.m.Layers, l)
	}
}

func (l *Layer) shows() bool { return l.Visible && l.Opacity > 0 }

// readLook returns an empty layer with what all kinds have.
func (r *reader) readLook(n *node, outer *Layer) *Layer {
	offset, parallax := r.readOffset(n), r.vec(n, "parallaxx", "parallaxy", 1)
	return &Layer{
		Source:     n.source,
		Name:       n.values["name"],
		Visible:    r.flag(n, "visible", true) && outer.Visible,
		Offset:     Vec{outer.Offset.X + offset.X, outer.Offset.Y + offset.Y},
		Parallax:   Vec{outer.Parallax.X * parallax.X, outer.Parallax.Y * parallax.Y},
		Opacity:    outer.Opacity * r.opacity(n),
		Tint:       Multiply(outer.Tint, r.color(n, "tintcolor", White)),
		Mode:       cmp.Or(strings.TrimPrefix(n.values["mode"], "normal"), outer.Mode),
		Properties: r.propertiesWithClass(n).Over(outer.Properties),
	}
}

// readOffset also reads the x and y of old files, which count tiles for a tile layer and pixels for an image layer.
func (r *reader) readOffset(n *node) Vec {
	offset := r.vec(n, "offsetx", "offsety", 0)
	switch {
	case n.tag == "layer":
		tiles := r.vec(n, "x", "y", 0)
		return Vec{offset.X + tiles.X*float64(r.m.Grid.X), offset.Y + tiles.Y*float64(r.m.Grid.Y)}
	case n.tag == "imagelayer" && offset == Vec{}:
		return r.vec(n, "x", "y", 0)
	}
	return offset
}

func (r *reader) readImageLayer(n *node, l *Layer) {
	l.Kind = ImageLayer
	l.RepeatX, l.RepeatY = r.flag(n, "repeatx", false), r.flag(n, "repeaty", false)
	image := n.child("image")
	if image == nil || image.values["source"] == "" && image.child("data") == nil {
		return
	}
	p := r.readPicture(image)
	l.Picture = p.texels
	if p.loss != nil && l.shows() {
		p.loss.needed = true
	}
}
