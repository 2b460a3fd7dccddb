package tiled

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

var shapes = map[string]Shape{
	"ellipse": Ellipse, "capsule": Ellipse, "point": Point, "polygon": Polygon, "polyline": Polyline, "text": Text,
}

func (r *reader) readObjects(layer *node, visible bool) (objects []*Object) {
	for _, n := range layer.all("object") {
		objects = append(objects, r.readObject(n, visible))
	}
	if layer.values["draworder"] != "index" {
		slices.SortStableFunc(objects, func(a, b *Object) int { return cmp.Compare(a.At.Y, b.At.Y) })
	}
	return objects
}

// readObject takes its properties from the object, its template, its tile and its class, strongest first.
func (r *reader) readObject(n *node, inVisibleLayer bool) *Object {
	properties, sets := r.readProperties(n), r.m.Tilesets
	base, baseSets := r.template(n, inVisibleLayer)
	if base != nil {
		if _, own := n.values["gid"]; !own {
			sets = baseSets
		}
		properties = properties.Over(r.readProperties(base))
		n = overlay(n, base)
	}
	o := &Object{
		Source: n.source, ID: r.whole(n, "id", 0, math.MinInt32, math.MaxInt32),
		Name: n.values["name"], Class: cmp.Or(n.values["type"], n.values["class"]),
		At: r.vec(n, "x", "y", 0), Size: r.vec(n, "width", "height", 0),
		Rotation: r.number(n, "rotation", 0, -maxPlace, maxPlace),
		Opacity:  r.opacity(n), Visible: r.flag(n, "visible", true),
	}
	for _, c := range n.children {
		if shape, ok := shapes[c.tag]; ok {
			o.Shape = shape
			o.Points = r.readPoints(c)
		}
	}
	r.readObjectTile(n, o, sets, inVisibleLayer && o.Visible)
	if o.Tile != nil {
		properties = properties.Over(o.Tile.own)
	}
	o.Properties = properties.Over(r.classDefaults(o.Class))
	return o
}

// overlay returns an object with what it leaves to its template.
func overlay(own, base *node) *node {
	merged := &node{source: own.source, tag: own.tag, values: maps.Clone(base.values)}
	maps.Copy(merged.values, own.values)
	// Some versions of Tiled write an empty class for one that is the template's.
	merged.values["type"] = cmp.Or(own.values["type"], own.values["class"], base.values["type"], base.values["class"])
	merged.children = slices.Concat(base.children, own.children)
	return merged
}

func (r *reader) readObjectTile(n *node, o *Object, sets []*Tileset, visible bool) {
	// A program with signed numbers writes a flipped tile as a negative one.
	g := GID(int64(r.number(n, "gid", 0, math.MinInt32, math.MaxUint32)))
	if g.Number() == 0 {
		return
	}
	o.Tile = findTile(sets, g)
	if o.Tile == nil {
		if !lostTile(sets, g, visible) {
			r.warnOfStale(staleTiles{source: n.source, place: n.subject(), gid: g, count: 1}, sets)
		}
		return
	}
	size := o.Tile.Picture.Rect.Size()
	o.Size = Vec{cmp.Or(o.Size.X, float64(size.X)), cmp.Or(o.Size.Y, float64(size.Y))}
	o.Flips = g.Flips()
	o.Class = cmp.Or(o.Class, o.Tile.Class)
}

// template returns the object in a node's template, or nil, and the tilesets that its GID counts in.
func (r *reader) template(n *node, visible bool) (*node, []*Tileset) {
	if n.values["template"] == "" {
		return nil, nil
	}
	f := r.open(n.source, beside(n, n.values["template"]), "template")
	if f.loss != nil {
		// Nothing tells whether a missing template had a picture, and most have none.
		if visible && !f.loss.missing {
			f.loss.needed = true
		}
		return nil, nil
	}
	object := f.root.child("object")
	if _, read := r.templates[f.root]; !read {
		r.templates[f.root] = r.readTilesets(f.root)
		if object == nil {
			r.warnf(f.root.source, "the template has no object")
		}
	}
	return object, r.templates[f.root]
}

func (r *reader) readPoints(n *node) (points []Vec) {
	for pair := range strings.FieldsSeq(n.values["points"]) {
		x, y, _ := strings.Cut(pair, ",")
		point := &node{source: n.source, tag: "a point of the " + n.tag, values: map[string]string{"x": x, "y": y}}
		points = append(points, r.vec(point, "x", "y", 0))
	}
	return points
}

// DrawnSize returns the size of a tile object's picture, which is in the middle of the object if its tileset
// does not stretch it. For any other object it returns Size.
func (o *Object) DrawnSize() Vec {
	if o.Tile == nil || !o.Tile.Set.KeepAspect {
		return o.Size
	}
	size, scale := o.Tile.size(o.Flips), o.Tile.scaleTo(o.Size, o.Flips)
	return Vec{float64(size.X) * scale.X, float64(size.Y) * scale.Y}
}

// Place returns where a point of the object is in its layer. The point counts from the top left
// corner of a tile object's picture, and from At otherwise.
func (o *Object) Place(p Vec) Vec {
	if t := o.Tile; t != nil {
		drawn, scale := o.DrawnSize(), t.scaleTo(o.Size, o.Flips)
		p.X += float64(t.Set.Offset.X)*scale.X - t.Set.Anchor.X*o.Size.X + (o.Size.X-drawn.X)/2
		p.Y += float64(t.Set.Offset.Y)*scale.Y - t.Set.Anchor.Y*o.Size.Y + (o.Size.Y-drawn.Y)/2
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	return Vec{o.At.X + p.X*cos - p.Y*sin, o.At.Y + p.X*sin + p.Y*cos}
}
