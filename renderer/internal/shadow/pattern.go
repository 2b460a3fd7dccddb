package shadow

import (
	"image"

	"re2dlab/renderer/internal/lights"
	"re2dlab/world"
)

// A Pattern is how one light falls on one receiver, tile by tile.
//
// It is worked out in two steps. Which edges and cut-outs bear on the receiver does not depend on the
// eye. On which tiles they fall does, since the grid does.
type Pattern struct {
	Area  image.Rectangle // of the grid; the light reaches no other tile
	Tiles []Tile          // of the area, row by row
	// Cutouts are the sprites and grates whose shadows may fall on it, and Placed says where.
	Cutouts []Cutout
	Placed  []Placement // ascending

	key            patternKey
	dark           bool // one volume holds all of the receiver
	selected       selection
	sectors        sectors
	sun            sunPath
	cutoutsVersion int // of the sprites

	gridVersion int // of the receiver, or outOfDate
	sides       []Side
	whole       bool // the light reaches every tile, and no edge crosses any
	lit         bool // it reaches some tile

	used int // the last frame that asked for it
}

const outOfDate = -1

// A patternKey is all that a pattern's edges depend on, but for a sun's movers.
type patternKey struct{ link, hull int } // versions

// A Tile says how much of the light arrives on one part of a receiver.
type Tile struct {
	Reach Reach
	sides stretch
}

// A Reach is what becomes of a light in a tile.
type Reach uint8

// The reaches.
const (
	Beyond Reach = iota // of its radius or cone
	Dark                // in shadow throughout
	Lit                 // but for the tile's sides and cut-outs
)

// A Side is an edge in a tile's list. The sides of one volume follow each other.
type Side int32

const lastSide Side = 1

// edge returns its place in the pattern's edges.
func (s Side) edge() int { return int(s >> 1) }

// Last reports whether it ends its volume.
func (s Side) Last() bool { return s&lastSide != 0 }

// Edge returns the edge of one of the pattern's sides.
func (p *Pattern) Edge(s Side) *Edge { return &p.selected.edges[s.edge()] }

// Sides returns those of one of the pattern's tiles.
func (p *Pattern) Sides(t *Tile) []Side { return partOf(p.sides, t.sides) }

// Even reports whether all tiles of the grid are alike, and without edges or cut-outs.
func (p *Pattern) Even() bool { return p.whole && len(p.Placed) == 0 }

// AnyLit reports whether the light reaches some tile.
func (p *Pattern) AnyLit() bool { return p.lit }

// darken makes the tiles that a light's radius and cone touch dark.
func (p *Pattern) darken(grid *Grid, link *lights.Link) {
	p.Area = grid.areaOf(link)
	p.Tiles = p.Tiles[:0]
	p.sides = p.sides[:0]
	p.whole, p.lit = false, false
	radius := grid.tileRadius()
	for row := p.Area.Min.Y; row < p.Area.Max.Y; row++ {
		for column := p.Area.Min.X; column < p.Area.Max.X; column++ {
			tile := Tile{Reach: Beyond}
			if link.Touches(grid.middleOf(column, row), radius) {
				tile.Reach = Dark
			}
			p.Tiles = append(p.Tiles, tile)
		}
	}
}

// place returns where a tile of the area is in Tiles.
func (p *Pattern) place(column, row int) int {
	return (row-p.Area.Min.Y)*p.Area.Dx() + column - p.Area.Min.X
}

// light lets the light onto an area of a grid of so many tiles, past some sides.
func (p *Pattern) light(area image.Rectangle, sides []Side, tiles int) {
	lit := Tile{Reach: Lit, sides: extend(&p.sides, sides...)}
	count := 0
	for row := area.Min.Y; row < area.Max.Y; row++ {
		first := p.place(area.Min.X, row)
		for i := first; i < first+area.Dx(); i++ {
			if p.Tiles[i].Reach != Beyond {
				p.Tiles[i] = lit
				count++
			}
		}
	}
	p.lit = p.lit || count > 0
	p.whole = len(sides) == 0 && count == tiles
}

// Between returns, for a sun, the spans between it and the receiver.
func (p *Pattern) Between() []world.SpanID { return p.sun.spans }
