package scroll

import (
	"image"
	"math"

	"re2dlab/world"
)

// A Ring is the tiles of one layer around the totem. When its window moves, the tiles that come
// in take the slots of those that leave, and no other is touched.
type Ring struct {
	Window image.Rectangle // in tiles of the layer
	Head   image.Point     // the slot of Window.Min
	// View is the pixels of the layer that the picture shows.
	View     image.Rectangle
	Parallax world.Vec2
	// Totem is the pixel of the layer that is in the middle of the view when the camera is on the totem.
	Totem  image.Point
	Planes int // each has its own slots, row by row
	First  int // its first slot in Viewport.Slots
}

// Slot returns the index in Viewport.Slots of a tile in the window, in one of the ring's planes.
func (r *Ring) Slot(plane int, tile image.Point) int {
	size, at := r.Window.Size(), tile.Sub(r.Window.Min).Add(r.Head)
	return r.First + (plane*size.Y+at.Y%size.Y)*size.X + at.X%size.X
}

// Glyph returns the glyph in a slot, or world.None.
func (v *Viewport) Glyph(slot int) int { return int(v.Slots[slot]&^uint32(flips)) - 1 }

// Tile returns the tile in a slot, without its flips.
func (v *Viewport) Tile(slot int) Tile {
	if glyph := v.Glyph(slot); glyph != world.None {
		return v.Art.Glyphs[glyph].Tile
	}
	return 0
}

// A Refresh counts what the rings have taken from the bank, over all layers.
type Refresh struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	Regions int `json:"regions"` // rings that moved both ways at once
	Refills int `json:"refills"` // rings that kept nothing
	Written int `json:"written"` // tiles that a script has changed inside a ring
	Tiles   int `json:"tiles"`   // slots filled, for any of those reasons
}

// slack returns how far a layer can be from where the totems put it.
func (v *Viewport) slack(l *Layer) image.Point {
	along := func(parallax float64, side int) int {
		factor := max(1, math.Abs(parallax))
		if v.Backdrop {
			factor++ // for the totem of its turning
		}
		return int(math.Ceil(Trigger * float64(side) * factor))
	}
	return image.Pt(along(l.Parallax.X, v.Cell.X), along(l.Parallax.Y, v.Cell.Y))
}

// needs returns the pixels whose cells hold all the tiles that can show in a view of a layer.
func (v *Viewport) needs(l *Layer, view image.Rectangle) image.Rectangle {
	reach := l.reach.Union(image.Rectangle{Max: v.Cell})
	return image.Rectangle{view.Min.Sub(reach.Max).Add(v.Cell), view.Max.Sub(reach.Min)}
}

// atRest returns the pixels of a layer that show when the camera has not drifted from the totem.
func (v *Viewport) atRest(l *Layer) image.Rectangle {
	return v.viewOf(l.Parallax, l.Offset, v.Totem.middle(v.Cell), v.rest)
}

// window returns where a layer's ring belongs. Its size has one tile for a view that starts inside
// a cell, and one to spare: 25x16 for 320x180 pixels in tiles of 16.
func (v *Viewport) window(l *Layer) image.Rectangle {
	slack, view := v.slack(l), v.atRest(l)
	need := v.needs(l, image.Rectangle{view.Min.Sub(slack), view.Max.Add(slack)})
	size := cellsOf(image.Rectangle{Max: need.Size()}, v.Cell).Max.Add(image.Pt(2, 2))
	return image.Rectangle{Max: size}.Add(cellsOf(need.Sub(v.Cell.Div(2)), v.Cell).Min)
}

// move takes a ring to a window of the same size, and returns the part of that which it has already.
func (v *Viewport) move(r *Ring, to image.Rectangle) (kept image.Rectangle) {
	by, period := to.Min.Sub(r.Window.Min), v.scene.Bounds.Size()
	// Once round a scene that wraps is no way at all.
	if v.wrapX {
		by.X = mod(by.X+period.X/2, period.X) - period.X/2
	}
	if v.scene.WrapY {
		by.Y = mod(by.Y+period.Y/2, period.Y) - period.Y/2
	}
	r.Window, r.Head = to, r.Head.Add(by).Mod(image.Rectangle{Max: to.Size()})
	kept = to.Intersect(to.Sub(by))
	switch {
	case kept.Empty():
		v.Refresh.Refills++
	case by.X != 0 && by.Y != 0:
		v.Refresh.Regions++
	default:
		v.Refresh.Columns += max(by.X, -by.X)
		v.Refresh.Rows += max(by.Y, -by.Y)
	}
	return kept
}

// fill takes from the bank one plane's tiles that are not kept and, if it has been written to, those that differ.
func (v *Viewport) fill(r *Ring, n, plane int, kept image.Rectangle, written bool) {
	if kept == r.Window && !written {
		return
	}
	shift, _ := v.scene.split(v.scene.Planes[plane].Offset)
	for at := range points(r.Window) {
		held := at.In(kept)
		if held && !written {
			continue
		}
		slot, word := r.Slot(n, at), uint32(0)
		if t := v.scene.tile(plane, at.Sub(shift), v.wrapX); t != 0 {
			word = uint32(v.Art.byTile[t&^flips]+1) | uint32(t&flips)
		}
		if held && word == v.Slots[slot] {
			continue
		} else if held {
			v.Refresh.Written++
		}
		v.Slots[slot], v.Stamps[slot] = word, v.Stamp+1
		v.Refresh.Tiles++
		if last := len(v.Fresh) - 1; last >= 0 && v.Fresh[last][1] == slot {
			v.Fresh[last][1]++
		} else {
			v.Fresh = append(v.Fresh, [2]int{slot, slot + 1})
		}
	}
}
