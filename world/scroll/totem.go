package scroll

import (
	"image"
	"math"

	"re2dlab/world"
)

// How far the camera may drift from the middle of the totem, in tiles: 12 and 20 pixels of 16.
// Within Safe it is at rest, up to Trigger it is tolerated, and beyond that the totem steps after it.
const (
	Safe    = 0.75
	Trigger = 1.25
)

// A Totem is the tile that the rings are laid around.
type Totem struct {
	Tile  image.Point
	Drift world.Vec2 // of the camera from its middle
}

// place puts the totem under a point.
func (t *Totem) place(at world.Vec2, cell image.Point) {
	t.Tile = image.Pt(int(math.Floor(at.X/float64(cell.X))), int(math.Floor(at.Y/float64(cell.Y))))
}

// follow steps the totem until a point is within the trigger. It never passes the point's own
// tile, so a clamped camera clamps it too.
func (t *Totem) follow(at world.Vec2, cell image.Point) {
	steps := func(drift float64, side int) int {
		return int(math.Copysign(math.Ceil(max(math.Abs(drift)/float64(side)-Trigger, 0)), drift))
	}
	drift := at.Sub(t.middle(cell))
	t.Tile = t.Tile.Add(image.Pt(steps(drift.X, cell.X), steps(drift.Y, cell.Y)))
	t.Drift = at.Sub(t.middle(cell))
}

func (t *Totem) middle(cell image.Point) world.Vec2 {
	return world.Vec2{X: (float64(t.Tile.X) + 0.5) * float64(cell.X), Y: (float64(t.Tile.Y) + 0.5) * float64(cell.Y)}
}
