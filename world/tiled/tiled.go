// Package tiled reads the orthogonal maps of the Tiled editor, as TMX or JSON, into one plain
// model: groups are flattened, chunks joined, templates and the defaults of classes applied,
// and pictures decoded.
//
//	m, err := tiled.Read(files.ReadFile, "town.tmx")
//	picture, at := m.Stamp(m.Layers[0].At(3, 4), 0)
//
// Lengths are in pixels, with y downward. Nothing changes a map once it is read.
package tiled

import (
	"image"
	"image/color"

	"re2dlab/world/jsonc"
)

// A Vec is a place, a size or a pair of factors.
type Vec struct{ X, Y float64 }

// A Map is a whole map with all that it names.
type Map struct {
	// Bounds is in tiles. For an infinite map it is what the chunks cover, and may start below 0.
	Bounds         image.Rectangle
	Grid           image.Point // the size of a cell
	Leftward       bool        // tiles that overlap are drawn from right to left
	Upward         bool        // and from bottom to top
	Background     color.NRGBA // transparent if the map has none
	ParallaxOrigin Vec
	Layers         []*Layer   // lowest first
	Tilesets       []*Tileset // by First
	Properties     Properties

	Warnings   jsonc.Problems // of flaws that Tiled passes over too
	StaleTiles int            // cells and objects whose tile is in no tileset, and is left out
}

// A Kind says what a layer holds.
type Kind int

// The kinds of layer.
const (
	TileLayer Kind = iota
	ObjectLayer
	ImageLayer
)

// A Layer has the offset, opacity, tint, parallax, visibility and properties of its groups folded into its own.
type Layer struct {
	Source     jsonc.Source
	Name       string
	Kind       Kind
	Visible    bool
	Offset     Vec
	Parallax   Vec // (1, 1) moves with the map
	Opacity    float64
	Tint       color.NRGBA // white changes nothing
	Mode       string      // of blending; "" is the normal one
	Properties Properties

	Bounds image.Rectangle // of Cells, in tiles
	Cells  []GID           // row by row; each is 0 or in a tileset

	Objects []*Object // in the order of drawing

	Picture          *image.NRGBA // nil if an image layer has none
	RepeatX, RepeatY bool
}

// At returns a cell of a tile layer, or 0 outside its bounds.
func (l *Layer) At(x, y int) GID {
	if !image.Pt(x, y).In(l.Bounds) {
		return 0
	}
	return l.Cells[(y-l.Bounds.Min.Y)*l.Bounds.Dx()+x-l.Bounds.Min.X]
}

// A GID is a tile's number among all of a map's tilesets, with its flips. Number 0 is no tile.
type GID uint32

// The flips. The diagonal one, which swaps x and y, comes first.
const (
	FlipX GID = 1 << (31 - iota)
	FlipY
	FlipDiagonal
	turnHexagon // means nothing in an orthogonal map
)

// Number returns the GID without its flips.
func (g GID) Number() GID { return g & (turnHexagon - 1) }

// Flips returns the flips alone.
func (g GID) Flips() GID { return g & (FlipX | FlipY | FlipDiagonal) }

// A Tileset is a sheet of tiles or a collection of pictures.
type Tileset struct {
	Name       string
	First      GID
	Tiles      map[int]*Tile // by id, which in a collection may have gaps
	Offset     image.Point   // moves its tiles when they are drawn
	Anchor     Vec           // the point of a tile object that its place names; (0, 1) is bottom left
	FitGrid    bool          // its tiles are drawn at the size of a cell
	KeepAspect bool          // its tiles are fitted to a cell or an object without stretching
	Properties Properties

	lost      *loss         // of its own file, or of its sheet
	lostTiles map[int]*loss // of a collection
}

// A Tile is one picture of a tileset.
type Tile struct {
	Set        *Tileset
	ID         int
	Class      string
	Picture    *image.NRGBA // may be part of a larger one, and so not start at (0, 0)
	Frames     []Frame      // nil unless it is animated
	Properties Properties

	own Properties // without the defaults of its class
}

// A Frame is one step of an animation. That repeats, unless its last frame has 0 milliseconds and so is
// held. No other frame has 0.
type Frame struct {
	Tile         *Tile
	Milliseconds int
}

// A Shape says what an object is.
type Shape int

// The shapes. A tile object is a Rectangle.
const (
	Rectangle Shape = iota
	Ellipse
	Point
	Polygon
	Polyline
	Text
)

// An Object has the class and properties of its template and its tile under its own.
type Object struct {
	Source      jsonc.Source
	ID          int
	Name, Class string
	Shape       Shape
	At, Size    Vec
	Rotation    float64 // degrees clockwise about At
	Points      []Vec   // of a polygon or polyline, from At
	Opacity     float64
	Visible     bool
	Tile        *Tile // nil unless it is a tile object; a template's may be in none of the map's tilesets
	Flips       GID
	Properties  Properties
}

// Counts returns how many cells of all tile layers hold a tile, and the sum of those tiles' numbers.
func (m *Map) Counts() (tiles, sum int) {
	for _, l := range m.Layers {
		for _, g := range l.Cells {
			if g != 0 {
				tiles, sum = tiles+1, sum+int(g.Number())
			}
		}
	}
	return tiles, sum
}
