package tiled

import (
	"cmp"
	"image"
	"math"
	"slices"
	"sort"
)

const (
	maxTiles  = 1 << 20 // in all tilesets
	maxNumber = int(turnHexagon - 1)
)

var anchors = map[string]Vec{
	"": {0, 1}, "unspecified": {0, 1}, "topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0}, "left": {0, 0.5},
	"center": {0.5, 0.5}, "right": {1, 0.5}, "bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
}

// Tile returns the tile that a GID names, or nil.
func (m *Map) Tile(g GID) *Tile { return findTile(m.Tilesets, g) }

// findTileset returns the tileset in whose range a GID lies, or nil.
func findTileset(sets []*Tileset, g GID) *Tileset {
	i := sort.Search(len(sets), func(i int) bool { return sets[i].First > g.Number() })
	if i == 0 {
		return nil
	}
	return sets[i-1]
}

func findTile(sets []*Tileset, g GID) *Tile {
	set := findTileset(sets, g)
	if set == nil {
		return nil
	}
	return set.Tiles[int(g.Number()-set.First)]
}

// lossOf returns what has cost the tileset a tile, or nil.
func (s *Tileset) lossOf(id int) *loss { return cmp.Or(s.lostTiles[id], s.lost) }

// readTilesets returns those of a map or template. One whose file is lost keeps its range of numbers.
func (r *reader) readTilesets(parent *node) (sets []*Tileset) {
	for _, use := range parent.all("tileset") {
		f := file{root: use}
		if name := use.values["source"]; name != "" {
			f = r.open(use.source, beside(use, name), "tileset")
		}
		set := r.tilesets[f.root]
		switch {
		case f.loss != nil:
			set = &Tileset{lost: f.loss}
		case set == nil:
			set = r.readTileset(f.root)
			r.tilesets[f.root] = set
		default:
			set = new(*set) // the same tiles under other numbers
		}
		set.First = GID(r.required(use, "firstgid", 1, maxNumber))
		sets = append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b *Tileset) int { return cmp.Compare(a.First, b.First) })
	return sets
}

func (r *reader) readTileset(n *node) *Tileset {
	set := &Tileset{
		Name: n.values["name"], Tiles: map[int]*Tile{}, Properties: r.propertiesWithClass(n),
		Anchor: r.readAnchor(n), lostTiles: map[int]*loss{},
		FitGrid: n.values["tilerendersize"] == "grid", KeepAspect: n.values["fillmode"] == "preserve-aspect-fit",
	}
	if offset := n.child("tileoffset"); offset != nil {
		set.Offset = image.Pt(r.rounded(offset, "x", -maxSide, maxSide), r.rounded(offset, "y", -maxSide, maxSide))
	}
	if sheet := n.child("image"); sheet != nil {
		p := r.readPicture(sheet)
		set.lost = p.loss
		r.cutSheet(n, set, p.texels)
	}
	described := n.all("tile")
	tiles := make([]*Tile, len(described))
	for i, t := range described {
		tiles[i] = r.readTile(t, set)
	}
	for i, t := range described {
		if tiles[i] != nil {
			r.readFrames(t, tiles[i])
		}
	}
	for id := range set.lostTiles {
		delete(set.Tiles, id)
	}
	return set
}

func (r *reader) readAnchor(tileset *node) Vec {
	name := tileset.values["objectalignment"]
	anchor, known := anchors[name]
	if !known {
		const message = "%s has the unknown objectalignment %.40q, which counts as bottomleft"
		r.warnf(tileset.source, message, tileset.subject(), name)
		return anchors["bottomleft"]
	}
	return anchor
}

// cutSheet takes the size of the sheet from the picture, as Tiled does, and not from the file.
func (r *reader) cutSheet(n *node, set *Tileset, sheet *image.NRGBA) {
	size := image.Pt(r.required(n, "tilewidth", 1, maxSide), r.required(n, "tileheight", 1, maxSide))
	margin, spacing := r.whole(n, "margin", 0, 0, maxSide), r.whole(n, "spacing", 0, 0, maxSide)
	if sheet == nil {
		return
	}
	columns := max(0, (sheet.Rect.Dx()-margin+spacing)/(size.X+spacing))
	rows := max(0, (sheet.Rect.Dy()-margin+spacing)/(size.Y+spacing))
	r.tiles += columns * rows
	if r.tiles > maxTiles {
		r.errorf(n.source, "%s has %d tiles; the limit for all tilesets is %d", n.subject(), columns*rows, maxTiles)
		return
	}
	for id := range columns * rows {
		at := image.Pt(margin+id%columns*(size.X+spacing), margin+id/columns*(size.Y+spacing))
		box := image.Rectangle{at, at.Add(size)}
		set.Tiles[id] = &Tile{Set: set, ID: id, Picture: sheet.SubImage(box).(*image.NRGBA)}
	}
}

// readTile returns nil for a tile without a picture, which is what stays when a sheet has shrunk.
func (r *reader) readTile(n *node, set *Tileset) *Tile {
	id := r.required(n, "id", math.MinInt32, maxNumber)
	if n.child("image") != nil && id >= 0 {
		p := r.readTilePicture(n)
		if p.loss != nil {
			set.lostTiles[id] = p.loss
			return nil
		}
		set.Tiles[id] = &Tile{Set: set, ID: id, Picture: p.texels}
	}
	t := set.Tiles[id]
	if t == nil {
		return nil
	}
	t.Class = cmp.Or(n.values["type"], n.values["class"])
	t.own = r.readProperties(n)
	t.Properties = t.own.Over(r.classDefaults(t.Class))
	return t
}

// readTilePicture returns the part of its picture that a tile of a collection shows.
func (r *reader) readTilePicture(n *node) loadedPicture {
	whole := r.readPicture(n.child("image"))
	if whole.loss != nil {
		return whole
	}
	all := whole.texels.Rect.Size()
	at := image.Pt(r.whole(n, "x", 0, 0, maxSide), r.whole(n, "y", 0, 0, maxSide))
	width, height := r.whole(n, "width", 0, 0, maxSide), r.whole(n, "height", 0, 0, maxSide)
	size := image.Pt(cmp.Or(width, all.X), cmp.Or(height, all.Y))
	part := whole.texels.SubImage(image.Rectangle{at, at.Add(size)}).(*image.NRGBA)
	if part.Rect.Empty() {
		const message = "%s starts at %v, outside its picture of %dx%d"
		return loadedPicture{loss: r.lose(n.source, message, n.subject(), at, all.X, all.Y)}
	}
	return loadedPicture{texels: part}
}

// readFrames ends at the first frame of 0 ms, on which Tiled stops. A tile is lost with any of its frames.
func (r *reader) readFrames(n *node, t *Tile) {
	t.Frames = nil
	for _, frame := range n.child("animation").all("frame") {
		id := r.required(frame, "tileid", math.MinInt32, maxNumber)
		duration := max(0, r.rounded(frame, "duration", math.MinInt32, math.MaxInt32))
		switch shown := t.Set.Tiles[id]; {
		case shown != nil:
			t.Frames = append(t.Frames, Frame{shown, duration})
			if duration == 0 {
				return
			}
		case t.Set.lossOf(id) != nil:
			t.Set.lostTiles[t.ID] = t.Set.lossOf(id)
		default:
			const message = "%s is animated with tile %d, which tileset %q does not have; that frame is left out"
			r.warnf(frame.source, message, n.subject(), id, t.Set.Name)
		}
	}
}
