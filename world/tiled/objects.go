package tiled

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

var shapes = map[string]Shape{"ellipse": Ellipse, "capsule": Ellipse, "point": Point, "polygon": Polygon, "polyline": Polyline, "text": Text}

func (r *reader) readObjects(layer *node) (objects []*Object) {
	for _, n := range layer.all("object") {
		objects = append(objects, r.readObject(n))
	}
	if layer.values["draworder"] != "index" {
		slices.SortStableFunc(objects, func(a, b *Object) int { return cmp.Compare(a.At.Y, b.At.Y) })
	}
	return objects
}

func (r *reader) readObject(n *node) *Object {
	properties, sets := readProperties(n), r.m.Tilesets
	if base, baseSets := r.template(n); base != nil {
		if _, own := n.values["gid"]; !own {
			sets = baseSets
		}
		merged := &node{source: n.source, tag: n.tag, values: maps.Clone(base.values), children: slices.Concat(base.children, n.children)}
		maps.Copy(merged.values, n.values)
		n, properties = merged, properties.Over(readProperties(base))
	}
	o := &Object{
		Source: n.source, ID: r.whole(n, "id", 0, 0, math.MaxInt32), Name: n.values["name"], Class: cmp.Or(n.values["type"], n.values["class"]),
		At: r.vec(n, "x", "y", 0), Size: r.vec(n, "width", "height", 0), Rotation: r.number(n, "rotation", 0, -maxPlace, maxPlace),
		Opacity: r.number(n, "opacity", 1, 0, 1), Visible: r.flag(n, "visible", true), Properties: properties,
	}
	for _, c := range n.children {
		if shape, ok := shapes[c.tag]; ok {
			o.Shape, o.Points = shape, r.readPoints(c)
		}
	}
	g := GID(r.number(n, "gid", 0, 0, math.MaxUint32))
	if g.Number() == 0 {
		return o
	}
	if o.Tile = findTile(sets, g); o.Tile == nil {
		r.unknownTile(n.source, sets, g, "%s", n.subject())
		return o
	}
	o.Flips, o.Class, o.Properties = g.Flips(), cmp.Or(o.Class, o.Tile.Class), properties.Over(o.Tile.Properties)
	o.Size = Vec{cmp.Or(o.Size.X, float64(o.Tile.Picture.Rect.Dx())), cmp.Or(o.Size.Y, float64(o.Tile.Picture.Rect.Dy()))}
	return o
}

// template returns the object in a node's template, or nil, and the tilesets that its GID counts in.
func (r *reader) template(n *node) (*node, []*Tileset) {
	if n.values["template"] == "" {
		return nil, nil
	}
	root := r.open(n.source, beside(n, n.values["template"]), "template")
	if root == nil {
		return nil, nil
	}
	if _, read := r.templates[root]; !read {
		if r.templates[root] = r.readTilesets(root); root.child("object") == nil {
			r.errorf(root.source, "the template has no object")
		}
	}
	return root.child("object"), r.templates[root]
}

func (r *reader) readPoints(n *node) (points []Vec) {
	for pair := range strings.FieldsSeq(n.values["points"]) {
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, r.vec(&node{source: n.source, tag: "a point of the " + n.tag, values: map[string]string{"x": x, "y": y}}, "x", "y", 0))
	}
	return points
}

// Place returns where a point of the object is in its layer. The point counts from the top left
// corner of a tile object, and from At otherwise.
func (o *Object) Place(p Vec) Vec {
	if t := o.Tile; t != nil {
		p.X += (float64(t.Set.Offset.X)/float64(t.Picture.Rect.Dx()) - t.Set.Anchor.X) * o.Size.X
		p.Y += (float64(t.Set.Offset.Y)/float64(t.Picture.Rect.Dy()) - t.Set.Anchor.Y) * o.Size.Y
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	return Vec{o.At.X + p.X*cos - p.Y*sin, o.At.Y + p.X*sin + p.Y*cos}
}
