package scroll

import (
	"encoding/binary"
	"errors"
	"image"
	"unsafe"
)

// A grid is a tree whose nodes have 8x8 children and whose leaves have 8x8 tiles. It never
// changes, and always has the same depth: a write copies one short path, and two versions share the rest.
type grid struct{ root *node }

const (
	fan      = 8
	rootSide = fan * fan * fan * fan * fan
)

// A node that would hold no tile is nil.
type node struct {
	children *[fan * fan]*node
	tiles    *[fan * fan]Tile
}

func (n *node) child(i int) *node {
	if n == nil {
		return nil
	}
	return n.children[i]
}

func square(corner image.Point, side int) image.Rectangle {
	return image.Rectangle{corner, corner.Add(image.Pt(side, side))}
}

// part returns one of the 64 parts of a square.
func part(of image.Rectangle, i int) image.Rectangle {
	side := of.Dx() / fan
	return square(of.Min.Add(image.Pt(i%fan, i/fan).Mul(side)), side)
}

func (g grid) at(p image.Point) Tile {
	n := g.root
	for shift := 12; shift > 0; shift -= 3 {
		n = n.child(p.Y>>shift%fan*fan + p.X>>shift%fan)
	}
	if n == nil {
		return 0
	}
	return n.tiles[p.Y%fan*fan+p.X%fan]
}

func (g grid) write(area image.Rectangle, tile func(image.Point) Tile) grid {
	return grid{g.root.write(square(image.Point{}, rootSide), area, tile)}
}

func (n *node) write(own, area image.Rectangle, tile func(image.Point) Tile) *node {
	if !own.Overlaps(area) {
		return n
	}
	if own.Dx() == fan {
		var old [fan * fan]Tile
		if n != nil {
			old = *n.tiles
		}
		tiles := old
		for i := range tiles {
			if at := part(own, i).Min; at.In(area) {
				tiles[i] = tile(at)
			}
		}
		if tiles == old {
			return n
		}
		return &node{tiles: new(tiles)}
	}
	var children [fan * fan]*node
	changed := false
	for i := range children {
		children[i] = n.child(i).write(part(own, i), area, tile)
		changed = changed || children[i] != n.child(i)
	}
	if !changed {
		return n
	}
	return &node{children: new(children)}
}

// compare calls differs for each leaf's square that two grids do not share. It returns the
// bytes that only g holds.
func (g grid) compare(other grid, differs func(image.Rectangle)) int {
	return g.root.compare(other.root, square(image.Point{}, rootSide), differs)
}

func (n *node) compare(other *node, own image.Rectangle, differs func(image.Rectangle)) (bytes int) {
	if n == other {
		return 0
	}
	size := unsafe.Sizeof(*n.tiles)
	if own.Dx() == fan {
		differs(own)
	} else {
		size = unsafe.Sizeof(*n.children)
		for i := range fan * fan {
			bytes += n.child(i).compare(other.child(i), part(own, i), differs)
		}
	}
	if n != nil {
		bytes += int(size + unsafe.Sizeof(*n))
	}
	return bytes
}

// A leaf is how a grid is saved.
type leaf struct {
	X, Y  uint16
	Tiles [fan * fan]Tile
}

func (g grid) leaves() (list []leaf) {
	g.compare(grid{}, func(own image.Rectangle) {
		l := leaf{X: uint16(own.Min.X), Y: uint16(own.Min.Y)}
		for i := range l.Tiles {
			l.Tiles[i] = g.at(part(own, i).Min)
		}
		list = append(list, l)
	})
	return list
}

func decodeLeaves(data []byte) ([]leaf, error) {
	size := binary.Size(leaf{})
	if len(data)%size != 0 {
		return nil, errors.New("a layer's tiles are cut short")
	}
	list := make([]leaf, len(data)/size)
	_, err := binary.Decode(data, binary.LittleEndian, list)
	return list, err
}
