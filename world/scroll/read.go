package scroll

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"re2dlab/internal/picture"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/tiled"
)

// empty is the colour behind a scene that names none.
var empty = world.Color{R: 12, G: 14, B: 18}

// maxCells bounds a layer of a scene that is made without a map.
const maxCells = 1 << 22

// New returns an empty scene of a size in tiles. Its tiles are cut from a picture file, and
// numbered from 1, row by row.
func New(data []byte, cell, size image.Point) (*Scene, error) {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide || size.X*size.Y > maxCells {
		const format = "a scene cannot have %dx%d tiles; the limits are %d a side and %d in all"
		return nil, fmt.Errorf(format, size.X, size.Y, maxSide, maxCells)
	}
	sheet, err := picture.Decode(data)
	if err != nil {
		return nil, err
	}
	const mostTiles = 1 << 16
	tiles := image.Rect(0, 0, sheet.Rect.Dx()/max(cell.X, 1), sheet.Rect.Dy()/max(cell.Y, 1))
	if n := tiles.Dx() * tiles.Dy(); min(cell.X, cell.Y, n) < 1 || n > mostTiles {
		const format = "its %dx%d pixels make %d tiles of %dx%d; there must be 1 to %d"
		return nil, fmt.Errorf(format, sheet.Rect.Dx(), sheet.Rect.Dy(), n, cell.X, cell.Y, mostTiles)
	}
	s := &Scene{Bounds: image.Rectangle{Max: size}, Cell: cell, Background: empty, Art: &Art{}}
	box := image.Rectangle{Max: cell}
	for at := range points(tiles) {
		s.Art.Glyphs = append(s.Art.Glyphs, Glyph{
			Tile:    Tile(len(s.Art.Glyphs) + 1),
			Picture: cut(sheet, box.Add(s.pixels(at))), Boxes: [2]image.Rectangle{box, box},
		})
	}
	s.Art.link()
	s.complete(0)
	return s, nil
}

// complete gives the layers from first on an empty plane each.
func (s *Scene) complete(first int) {
	for i := first; i < Layers; i++ {
		s.Layers[i].Parallax = world.Vec2{X: 1, Y: 1}
		s.Planes = append(s.Planes, Plane{Layer: i, Tint: world.White, Opacity: 1})
	}
}

// A reader makes a scene of a Tiled map.
type reader struct {
	*Scene
	m        *tiled.Map
	glyphs   map[*tiled.Tile]int
	problems jsonc.Problems
	sum      world.Vec2 // of the places of tile objects, and of tiles that differ from their neighbours
	count    int
}

// Read makes a scene of the Tiled map called name, and reads through readFile all that it names.
// Without a scene, one of the problems is an error.
func Read(readFile func(name string) ([]byte, error), name string) (*Scene, jsonc.Problems) {
	m, err := tiled.Read(readFile, name)
	if err != nil {
		return nil, err.(jsonc.Problems) //nolint:errorlint // Read wraps nothing
	}
	r := &reader{m: m, glyphs: map[*tiled.Tile]int{}, problems: m.Warnings, Scene: &Scene{
		Bounds: m.Bounds, Cell: m.Grid, Leftward: m.Leftward, Upward: m.Upward,
		Background: empty, Origin: world.Vec2(m.ParallaxOrigin), Art: &Art{},
		WrapX: m.Properties["wrapX"].Value == "true", WrapY: m.Properties["wrapY"].Value == "true",
	}}
	if c := m.Background; c.A != 0 {
		r.Background = world.Color{R: c.R, G: c.G, B: c.B}
	}
	for _, l := range m.Layers {
		r.Bounds = r.Bounds.Union(l.Bounds)
	}
	if r.Bounds.Empty() {
		r.Bounds = image.Rect(0, 0, 1, 1)
	}
	for _, set := range m.Tilesets {
		for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
			if g := set.First + tiled.GID(id); m.Tile(g) == set.Tiles[id] {
				i := r.glyph(set.Tiles[id])
				r.Art.Glyphs[i].Tile = Tile(g)
			}
		}
	}
	file := jsonc.Source{File: name}
	if size := r.Bounds.Size(); max(size.X, size.Y) > maxSide {
		const format = "the map spans %dx%d tiles; the limit for scrolling layers is %d a side"
		r.problems.Errorf(file, format, size.X, size.Y, maxSide)
	} else {
		r.readLayers(file)
	}
	if r.problems.Err() != nil {
		return nil, r.problems
	}
	r.Start = r.sum.Scale(1 / float64(max(r.count, 1)))
	if i := slices.IndexFunc(r.Marks, func(m Mark) bool { return m.Class == "start" }); i >= 0 {
		r.Start = world.Vec2{X: r.Marks[i].X, Y: r.Marks[i].Y}
	}
	r.Start = vec(nearest(r.Start))
	return r.Scene, r.problems
}

func (r *reader) glyph(t *tiled.Tile) int {
	if i, ok := r.glyphs[t]; ok {
		return i
	}
	i := len(r.Art.Glyphs)
	r.glyphs[t] = i
	r.Art.Glyphs = append(r.Art.Glyphs, Glyph{
		Picture: cut(t.Picture, t.Picture.Rect),
		Boxes:   [2]image.Rectangle{r.m.Box(t, 0), r.m.Box(t, tiled.FlipDiagonal)},
	})
	for _, f := range t.Frames {
		frame := Frame{r.glyph(f.Tile), f.Milliseconds}
		r.Art.Glyphs[i].Frames = append(r.Art.Glyphs[i].Frames, frame)
	}
	return i
}

func (r *reader) readLayers(file jsonc.Source) {
	var grids, blended []*tiled.Layer
	for _, l := range r.m.Layers {
		if l.Kind == tiled.TileLayer {
			grids = append(grids, l)
		}
		if l.Mode != "" && l.Visible {
			blended = append(blended, l)
		}
	}
	if blended != nil {
		const format = "%d of the layers, %q first, have a blend mode; scrolling layers draw them in the normal one"
		r.problems.Warnf(blended[0].Source, format, len(blended), blended[0].Name)
	}
	layers, layer, planes := r.fold(grids), 0, map[*tiled.Layer]int{}
	for _, l := range r.m.Layers {
		p := Plane{
			Name: l.Name, Offset: nearest(world.Vec2(l.Offset)),
			Tint:    world.Color{R: l.Tint.R, G: l.Tint.G, B: l.Tint.B},
			Opacity: l.Opacity * float64(l.Tint.A) / 255, Hidden: !l.Visible,
		}
		if l.Kind == tiled.TileLayer {
			layer = layers[len(planes)]
			planes[l] = len(r.Planes)
		} else {
			p.Decor = r.decor(l)
			if p.Decor == nil {
				continue
			}
		}
		p.Layer = layer
		r.Planes = append(r.Planes, p)
	}
	r.complete(min(len(grids), Layers))
	if len(r.Planes) > maxPlanes {
		const format = "the map has %d layers that show something; the limit for scrolling layers is %d"
		r.problems.Errorf(file, format, len(r.Planes), maxPlanes)
		return
	}
	r.Art.link()
	for _, l := range grids {
		err := r.write(planes[l], l.Bounds, func(at image.Point) Tile {
			g := l.At(at.X, at.Y)
			if g != 0 && g != l.At(at.X-1, at.Y) {
				r.sum, r.count = r.sum.Add(vec(r.pixels(at))), r.count+1
			}
			return Tile(g.Number() | g.Flips())
		})
		if err != nil {
			r.problems.Errorf(l.Source, "layer %q: %v", l.Name, err)
		}
	}
}

// fold returns the layer of each of a map's tile layers. While there are too many, the neighbours
// whose parallax differs least join, the lowest first. That shows only if it differs at all.
func (r *reader) fold(grids []*tiled.Layer) (layers []int) {
	var groups [][]*tiled.Layer
	for _, l := range grids[:min(len(grids), maxPlanes)] {
		groups = append(groups, []*tiled.Layer{l})
	}
	// A group moves as its first layer that can be seen.
	lead := func(group []*tiled.Layer) *tiled.Layer {
		return group[max(0, slices.IndexFunc(group, func(l *tiled.Layer) bool { return l.Visible }))]
	}
	for len(groups) > Layers {
		best, least := 0, math.Inf(1)
		for i := range len(groups) - 1 {
			a, b := lead(groups[i]), lead(groups[i+1])
			gap := world.Vec2(a.Parallax).Sub(world.Vec2(b.Parallax)).Len()
			if !a.Visible || !b.Visible {
				gap = min(gap, math.SmallestNonzeroFloat64)
			}
			if gap < least {
				best, least = i, gap
			}
		}
		groups = slices.Replace(groups, best, best+2, slices.Concat(groups[best], groups[best+1]))
	}
	var moved []*tiled.Layer
	for i, group := range groups {
		first := lead(group)
		r.Layers[i].Parallax = world.Vec2(first.Parallax)
		if max(math.Abs(first.Parallax.X), math.Abs(first.Parallax.Y)) > maxParallax {
			const format = "layer %q has the parallax (%v, %v); the limit for tiles is %d"
			r.problems.Errorf(first.Source, format, first.Name, first.Parallax.X, first.Parallax.Y, maxParallax)
		}
		for _, l := range group {
			layers = append(layers, i)
			if l.Visible && l.Parallax != first.Parallax {
				moved = append(moved, l)
			}
		}
	}
	if moved != nil {
		const format = "the %d tile layers change their parallax too often for the %d layers of a scene, " +
			"so %d of them, %q first, move with the one below"
		r.problems.Warnf(moved[0].Source, format, len(grids), Layers, len(moved), moved[0].Name)
	}
	return append(layers, make([]int, len(grids)-len(layers))...)
}

// decor returns what an object layer or an image layer shows, or nil.
func (r *reader) decor(l *tiled.Layer) *decor {
	d, whole := &decor{Parallax: world.Vec2(l.Parallax), RepeatX: l.RepeatX, RepeatY: l.RepeatY}, world.Vec2{X: 1, Y: 1}
	if l.Picture != nil {
		size := vec(l.Picture.Rect.Size())
		right, down := world.Vec2{X: size.X}, world.Vec2{Y: size.Y}
		d.Quads = []Quad{{Glyph: len(r.Art.Glyphs), Right: right, Down: down, To: whole, Opacity: 1}}
		r.Art.Glyphs = append(r.Art.Glyphs, Glyph{Picture: l.Picture})
	}
	for _, o := range l.Objects {
		if cmp.Or(o.Name, o.Class) != "" {
			x, y := o.At.X+l.Offset.X, o.At.Y+l.Offset.Y
			r.Marks = append(r.Marks, Mark{o.Name, o.Class, x, y, o.Size.X, o.Size.Y})
		}
		if o.Tile == nil || !o.Visible {
			continue
		}
		q := Quad{Glyph: r.glyph(o.Tile), Corner: world.Vec2(o.Place(tiled.Vec{})), To: whole, Opacity: o.Opacity}
		size := o.DrawnSize()
		q.Right = world.Vec2(o.Place(tiled.Vec{X: size.X})).Sub(q.Corner)
		q.Down = world.Vec2(o.Place(tiled.Vec{Y: size.Y})).Sub(q.Corner)
		r.sum, r.count = r.sum.Add(q.Corner), r.count+1
		if o.Flips&tiled.FlipX != 0 {
			q.Corner, q.Right = q.Corner.Add(q.Right), q.Right.Scale(-1)
		}
		if o.Flips&tiled.FlipY != 0 {
			q.Corner, q.Down = q.Corner.Add(q.Down), q.Down.Scale(-1)
		}
		if o.Flips&tiled.FlipDiagonal != 0 {
			q.Right, q.Down = q.Down, q.Right
		}
		d.Quads = append(d.Quads, q)
	}
	if d.Quads == nil {
		return nil
	}
	d.link()
	return d
}
