package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"sort"

	"re2dlab/world/jsonc"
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

func findTile(sets []*Tileset, g GID) *Tile {
	i := sort.Search(len(sets), func(i int) bool { return sets[i].First > g.Number() })
	if i == 0 {
		return nil
	}
	return sets[i-1].Tiles[int(g.Number()-sets[i-1].First)]
}

func (r *reader) unknownTile(at jsonc.Source, sets []*Tileset, g GID, format string, args ...any) {
	if r.lostTiles {
		return
	}
	hint := "there are no tiles"
	for _, s := range sets {
		if s.First <= g.Number() && len(s.Tiles) > 0 {
			hint = fmt.Sprintf("%q ends at %d", s.Name, int(s.First)+slices.Max(slices.Collect(maps.Keys(s.Tiles))))
		}
	}
	r.errorf(at, "%s: tile %d is in no tileset (%s)", fmt.Sprintf(format, args...), g.Number(), hint)
}

// readTilesets returns those of a map or template.
func (r *reader) readTilesets(parent *node) (sets []*Tileset) {
	for _, use := range parent.all("tileset") {
		n, first := use, GID(r.required(use, "firstgid", 1, maxNumber))
		if file := use.values["source"]; file != "" {
			n = r.open(use.source, beside(use, file), "tileset")
		}
		if n != nil && r.tilesets[n] == nil {
			r.tilesets[n] = r.readTileset(n)
		}
		if r.lostTiles = r.lostTiles || r.problems != nil; n == nil {
			continue
		}
		set := r.tilesets[n]
		if set.First != 0 {
			again := *set // the same tiles under other numbers
			set = &again
		}
		set.First, sets = first, append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b *Tileset) int { return cmp.Compare(a.First, b.First) })
	return sets
}

func (r *reader) readTileset(n *node) *Tileset {
	set := &Tileset{
		Name: n.values["name"], Tiles: map[int]*Tile{}, Properties: readProperties(n),
		FitGrid: n.values["tilerendersize"] == "grid", KeepAspect: n.values["fillmode"] == "preserve-aspect-fit",
	}
	var known bool
	if set.Anchor, known = anchors[n.values["objectalignment"]]; !known {
		r.errorf(n.source, "%s has the unknown objectalignment %.40q", n.subject(), n.values["objectalignment"])
	}
	if offset := n.child("tileoffset"); offset != nil {
		set.Offset = image.Pt(r.whole(offset, "x", 0, -maxSide, maxSide), r.whole(offset, "y", 0, -maxSide, maxSide))
	}
	faults := len(r.problems)
	if sheet := n.child("image"); sheet != nil {
		r.cutSheet(n, set, r.readPicture(sheet))
	}
	described := n.all("tile")
	tiles := make([]*Tile, len(described))
	for i, t := range described {
		tiles[i] = r.readTile(t, set)
	}
	for i, t := range described {
		if tiles[i] != nil && len(r.problems) == faults {
			tiles[i].Frames = r.readFrames(t, set)
		}
	}
	return set
}

// cutSheet takes the size of the sheet from the picture, as Tiled does, and not from the file.
func (r *reader) cutSheet(n *node, set *Tileset, sheet *image.NRGBA) {
	size := image.Pt(r.required(n, "tilewidth", 1, maxSide), r.required(n, "tileheight", 1, maxSide))
	margin, spacing := r.whole(n, "margin", 0, 0, maxSide), r.whole(n, "spacing", 0, 0, maxSide)
	if sheet == nil {
		return
	}
	columns, rows := max(0, (sheet.Rect.Dx()-margin+spacing)/(size.X+spacing)), max(0, (sheet.Rect.Dy()-margin+spacing)/(size.Y+spacing))
	if r.tiles += columns * rows; r.tiles > maxTiles {
		r.errorf(n.source, "%s has %d tiles; the limit for all tilesets is %d", n.subject(), columns*rows, maxTiles)
		return
	}
	for id := range columns * rows {
		at := image.Pt(margin+id%columns*(size.X+spacing), margin+id/columns*(size.Y+spacing))
		set.Tiles[id] = &Tile{Set: set, ID: id, Picture: sheet.SubImage(image.Rectangle{at, at.Add(size)}).(*image.NRGBA)}
	}
}

// readTile returns nil for a tile without a picture, which is what stays when a sheet has shrunk.
func (r *reader) readTile(n *node, set *Tileset) *Tile {
	id := r.required(n, "id", 0, maxNumber)
	if own := n.child("image"); own != nil {
		whole := r.readPicture(own)
		if whole == nil {
			return nil
		}
		at := image.Pt(r.whole(n, "x", 0, 0, maxSide), r.whole(n, "y", 0, 0, maxSide))
		size := image.Pt(r.whole(n, "width", whole.Rect.Dx(), 1, maxSide), r.whole(n, "height", whole.Rect.Dy(), 1, maxSide))
		part := whole.SubImage(image.Rectangle{at, at.Add(size)}).(*image.NRGBA)
		if part.Rect.Empty() {
			r.errorf(n.source, "%s starts at %v, outside its picture of %dx%d", n.subject(), at, whole.Rect.Dx(), whole.Rect.Dy())
			return nil
		}
		set.Tiles[id] = &Tile{Set: set, ID: id, Picture: part}
	}
	t := set.Tiles[id]
	if t != nil {
		t.Class, t.Properties = cmp.Or(n.values["type"], n.values["class"]), readProperties(n)
	}
	return t
}

func (r *reader) readFrames(tile *node, set *Tileset) (frames []Frame) {
	for _, n := range tile.child("animation").all("frame") {
		id, duration := r.required(n, "tileid", 0, maxNumber), r.required(n, "duration", 0, math.MaxInt32)
		if set.Tiles[id] == nil {
			r.errorf(n.source, "%s is animated with tile %d, which tileset %q does not have", tile.subject(), id, set.Name)
		} else if duration > 0 {
			frames = append(frames, Frame{set.Tiles[id], duration})
		}
	}
	return frames
}
