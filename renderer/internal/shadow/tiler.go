package shadow

import (
	"image"

	"re2dlab/world"
)

// A tiler sorts the edges that cross a surface into its tiles. It halves the surface again and again,
// and hands each half only the edges that cross that.
type tiler struct {
	pattern *Pattern
	tiles   int         // of the grid
	lines   []edgeLines // for each of the pattern's edges
	// Stacks, for the part in hand and those that hold it.
	sides  []Side
	points []world.Vec2
}

// edgeLines are an edge on a grid. They differ by its soft width, and by a sprite's thickness.
type edgeLines struct {
	dark      line // not positive where all is in the shadow
	clear     line // not negative where all is past the soft edge, if dark is at least thickness there
	thickness float64
}

// fill gives the tiles of a pattern, which are all dark at first, their sides.
func (t *tiler) fill(p *Pattern, on *receiver) {
	grid := &on.grid
	t.pattern = p
	t.tiles = grid.Tiles()
	t.lines = t.lines[:0]
	for i := range p.selected.edges {
		edge := &p.selected.edges[i]
		soft := sum(edge.Outside, edge.Width, -1)
		lines := edgeLines{dark: grid.lineOf(&edge.Outside), clear: grid.lineOf(&soft)}
		lines.thickness = 2 * grid.spreadOf(edge.Outside.Dir)
		lines.dark.offset += lines.thickness / 2
		lines.clear.offset -= grid.spreadOf(soft.Dir)
		t.lines = append(t.lines, lines)
	}
	t.sides = t.sides[:0]
	t.points = t.points[:0]
	ring := on.ring
	if p.Area.Dx() < grid.Columns {
		ring = t.clip(t.clip(ring, fromColumn(p.Area.Min.X)), toColumn(p.Area.Max.X))
	}
	if p.Area.Dy() < grid.Rows {
		ring = t.clip(t.clip(ring, fromRow(p.Area.Min.Y)), toRow(p.Area.Max.Y))
	}
	t.divide(p.Area, ring, p.selected.sides)
}

func fromColumn(x int) line { return line{x: 1, offset: tileMargin - float64(x)} }
func toColumn(x int) line   { return line{x: -1, offset: tileMargin + float64(x)} }
func fromRow(y int) line    { return line{y: 1, offset: tileMargin - float64(y)} }
func toRow(y int) line      { return line{y: -1, offset: tileMargin + float64(y)} }

func (t *tiler) clip(ring []world.Vec2, keep line) []world.Vec2 {
	first := len(t.points)
	t.points = clip(t.points, ring, &keep)
	return t.points[first:]
}

// divide fills an area of tiles, of which the surface covers a ring.
func (t *tiler) divide(area image.Rectangle, ring []world.Vec2, sides []Side) {
	sideCount, pointCount := len(t.sides), len(t.points)
	sides, anyLit := t.narrow(ring, sides)
	low, high := area, area
	switch {
	case !anyLit:
	case len(sides) == 0 || area.Size() == image.Pt(1, 1):
		t.pattern.light(area, sides, t.tiles)
	case area.Dx() >= area.Dy():
		middle := (area.Min.X + area.Max.X) / 2
		low.Max.X, high.Min.X = middle, middle
		t.divide(low, t.clip(ring, toColumn(middle)), sides)
		t.divide(high, t.clip(ring, fromColumn(middle)), sides)
	default:
		middle := (area.Min.Y + area.Max.Y) / 2
		low.Max.Y, high.Min.Y = middle, middle
		t.divide(low, t.clip(ring, toRow(middle)), sides)
		t.divide(high, t.clip(ring, fromRow(middle)), sides)
	}
	t.sides = t.sides[:sideCount]
	t.points = t.points[:pointCount]
}

// narrow returns the sides that cross a ring, and whether they leave any of it lit.
//
// A volume of which one side is left darkens a half-plane. The later volumes need only be held against
// the rest, which drops the casters that lie in the shadow of nearer ones.
func (t *tiler) narrow(ring []world.Vec2, sides []Side) ([]Side, bool) {
	first := len(t.sides)
	for len(sides) > 0 && len(ring) > 0 {
		count := 1
		for !sides[count-1].Last() {
			count++
		}
		start := len(t.sides)
		crosses := t.keepCrossing(sides[:count], ring)
		sides = sides[count:]
		switch kept := len(t.sides) - start; {
		case !crosses:
			t.sides = t.sides[:start]
		case kept == 0:
			return nil, false
		case kept == 1:
			t.sides[start] |= lastSide
			lit := t.lines[t.sides[start].edge()].dark
			lit.offset -= Tolerance
			ring = t.clip(ring, lit)
		default:
			t.sides[len(t.sides)-1] |= lastSide
		}
	}
	return t.sides[first:], len(ring) > 0
}

// keepCrossing reports whether a volume may darken a ring, and pushes those of its sides that cross it.
func (t *tiler) keepCrossing(volume []Side, ring []world.Vec2) bool {
	for _, side := range volume {
		edge := &t.lines[side.edge()]
		leaves, enters := false, false
		for _, p := range ring {
			dark := edge.dark.at(p)
			leaves = leaves || dark > Tolerance
			enters = enters || dark < edge.thickness-Tolerance || edge.clear.at(p) < -Tolerance
		}
		if leaves && !enters {
			return false
		}
		if leaves {
			t.sides = append(t.sides, side&^lastSide)
		}
	}
	return true
}
