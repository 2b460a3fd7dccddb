package renderer

import (
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// An Overlay is lines and tinted faces over a view. The world hides them.
type Overlay struct{ lines, fills []overlayPoint }

// An overlayPoint is one of Points in overlay.vert.
type overlayPoint struct {
	x, y, h float32
	color   uint32
}

func overlayAt(p world.Vec3, color uint32) overlayPoint {
	return overlayPoint{float32(p.X), float32(p.Y), float32(p.H), color}
}

func (o *Overlay) reset() {
	o.lines = o.lines[:0]
	o.fills = o.fills[:0]
}

// Outline draws the border of a ring, one pixel wide.
func (o *Overlay) Outline(ring []world.Vec3, c world.Color, opacity float64) {
	color := vec.Pack(c, opacity)
	for i, p := range ring {
		o.lines = append(o.lines, overlayAt(p, color), overlayAt(ring[(i+1)%len(ring)], color))
	}
}

// Fill tints a convex ring, from either side.
func (o *Overlay) Fill(ring []world.Vec3, c world.Color, opacity float64) {
	color := vec.Pack(c, opacity)
	for i := 2; i < len(ring); i++ {
		o.fills = append(o.fills, overlayAt(ring[0], color), overlayAt(ring[i-1], color), overlayAt(ring[i], color))
	}
}
