package shadow

import (
	"image"
	"math"

	"re2dlab/renderer/internal/lights"
	"re2dlab/world"
)

// A Grid divides a receiver into tiles, each of which gets its own list of lights and edges. Those of a
// sprite are blocks, as thick as its pixels lie apart in depth.
type Grid struct {
	Corner world.Vec3
	// ToColumn and ToRow give the tile of a vector from the corner.
	ToColumn, ToRow world.Vec3
	Columns, Rows   int

	across, along world.Vec3 // the sides of a tile
	depth         world.Vec3 // half of its thickness
}

// Tiles returns their number.
func (g *Grid) Tiles() int { return g.Columns * g.Rows }

const (
	// tilePixels is about how wide a tile is in the picture. Smaller ones cost the CPU more than they spare the GPU.
	tilePixels   = 64
	smallestTile = 0.5 // metres
	mostAcross   = 32  // tiles along a side, unless the lights are many
	// mostTileLights bounds the pairs of a tile and a light on one surface.
	mostTileLights = 1 << 15
	// Nearer than this, in metres, tiles get no smaller.
	nearestTiling = 4
)

// tileSide returns the side, in metres, that is tilePixels wide at the nearest point of some bounds. It is
// a power of two, so that it seldom changes as the eye moves.
func tileSide(bounds *world.Box, lens *world.Lens) float64 {
	slope := tilePixels * 2 * lens.Half.X / float64(lens.Width) // metres for each of distance
	side := smallestTile
	for side < world.MaxCoordinate && (side < slope*nearestTiling || !bounds.Within(lens.Eye, side/slope)) {
		side *= 2
	}
	return side
}

// divide lays a grid on a sheet, with tiles of about a side, and at most so many each way.
func (s *sheet) divide(side float64, most int) Grid {
	g := Grid{
		Corner:  s.corner,
		depth:   s.depth,
		Columns: min(int(math.Ceil(s.size.X/side)), most),
		Rows:    min(int(math.Ceil(s.size.Y/side)), most),
	}
	width, height := s.size.X/float64(g.Columns), s.size.Y/float64(g.Rows)
	g.across, g.along = s.across.Scale(width), s.along.Scale(height)
	g.ToColumn, g.ToRow = s.toAcross.Scale(1/width), s.toAlong.Scale(1/height)
	return g
}

// flatten returns a point in columns and rows.
func (g *Grid) flatten(p world.Vec3) world.Vec2 {
	p = p.Sub(g.Corner)
	return world.Vec2{X: g.ToColumn.Dot(p), Y: g.ToRow.Dot(p)}
}

// A line is a linear function of columns and rows.
type line struct{ x, y, offset float64 }

func (l *line) at(p world.Vec2) float64 { return l.x*p.X + l.y*p.Y + l.offset }

func (g *Grid) lineOf(axis *world.Axis) line {
	return line{axis.Dir.Dot(g.across), axis.Dir.Dot(g.along), axis.At(g.Corner)}
}

// spreadOf returns how much an axis with a direction differs between a tile's middle plane and its faces.
func (g *Grid) spreadOf(dir world.Vec3) float64 { return math.Abs(dir.Dot(g.depth)) }

// tileMargin is the share of a tile by which its lists hold beyond its borders, where rounding may put a pixel.
const tileMargin = 1.0 / 256

// tilesOf returns the tiles that a rectangle of columns and rows touches.
func (g *Grid) tilesOf(low, high world.Vec2) image.Rectangle {
	within := func(x float64, count int) int { return int(lesser(greater(x, 0), float64(count))) }
	return image.Rectangle{
		Min: image.Pt(within(low.X-tileMargin, g.Columns), within(low.Y-tileMargin, g.Rows)),
		Max: image.Pt(within(high.X+1+tileMargin, g.Columns), within(high.Y+1+tileMargin, g.Rows)),
	}
}

// areaOf returns the tiles around those that a light may reach.
func (g *Grid) areaOf(link *lights.Link) image.Rectangle {
	if link.Sun || g.Tiles() == 1 {
		return image.Rect(0, 0, g.Columns, g.Rows)
	}
	middle, reach := g.flatten(link.Seat), world.Vec2{X: g.ToColumn.Len(), Y: g.ToRow.Len()}.Scale(link.Radius)
	return g.tilesOf(middle.Sub(reach), middle.Add(reach))
}

// tileRadius is that of a sphere about a tile's middle that holds it.
func (g *Grid) tileRadius() float64 {
	return (0.5+tileMargin)*greater(g.across.Add(g.along).Len(), g.across.Sub(g.along).Len()) + g.depth.Len()
}

func (g *Grid) middleOf(column, row int) world.Vec3 {
	return g.Corner.Add(g.across.Scale(float64(column) + 0.5)).Add(g.along.Scale(float64(row) + 0.5))
}

// clip appends the part of a convex ring where a line is not negative.
func clip(out, ring []world.Vec2, keep *line) []world.Vec2 {
	if len(ring) == 0 {
		return out
	}
	from := ring[len(ring)-1]
	atFrom := keep.at(from)
	for _, to := range ring {
		atTo := keep.at(to)
		if (atFrom < 0) != (atTo < 0) {
			out = append(out, from.Lerp(to, atFrom/(atFrom-atTo)))
		}
		if atTo >= 0 {
			out = append(out, to)
		}
		from, atFrom = to, atTo
	}
	return out
}
