// Package layout lays out the Plan panel as triangles, lines, dots and labels, and finds what is
// under the pointer. It needs no window. Screen lengths are pixels at scale 1, from the top left.
package layout

import (
	"math"

	"re2dlab/panels/internal/planview/geometry"
	"re2dlab/world"
)

// A Point is a place in the panel.
type Point struct{ X, Y float32 }

// A View is the part of the plan that the panel shows, with north up.
type View struct {
	Centre world.Vec2
	Scale  float64 // pixels a metre
	Size   Point
}

// From the largest map in a small panel to a millimetre as four pixels.
const leastScale, mostScale = 0.002, 4000

// ToScreen maps a point of the plan.
func (v *View) ToScreen(p world.Vec2) Point {
	return Point{v.Size.X/2 + float32((p.X-v.Centre.X)*v.Scale), v.Size.Y/2 - float32((p.Y-v.Centre.Y)*v.Scale)}
}

// ToWorld maps a point of the panel.
func (v *View) ToWorld(p Point) world.Vec2 {
	return v.Centre.Add(world.Vec2{X: float64(p.X - v.Size.X/2), Y: float64(v.Size.Y/2 - p.Y)}.Scale(1 / v.Scale))
}

// Pin pans so that a point of the plan comes to a point of the panel.
func (v *View) Pin(p world.Vec2, to Point) { v.Centre = v.Centre.Add(p.Sub(v.ToWorld(to))) }

// Zoom multiplies the scale, and keeps what is at a point of the panel there.
func (v *View) Zoom(factor float64, at Point) {
	p := v.ToWorld(at)
	v.Scale = min(max(v.Scale*factor, leastScale), mostScale)
	v.Pin(p, at)
}

// Fit shows all of an area, and at least a few metres.
func (v *View) Fit(a geometry.Area) {
	const margin, least = 20, 4
	if a.Empty() {
		a = geometry.Area{}
	}
	size := a.Max.Sub(a.Min)
	v.Centre = a.Min.Lerp(a.Max, 0.5)
	across := float64(v.Size.X-2*margin) / max(size.X, least)
	down := float64(v.Size.Y-2*margin) / max(size.Y, least)
	v.Scale = max(min(across, down), leastScale)
}

// Shows reports whether a point is in the panel.
func (v *View) Shows(p world.Vec2) bool { return v.area(0).Meets(geometry.Area{Min: p, Max: p}) }

// area returns what the panel shows, and so many pixels around it.
func (v *View) area(margin float32) geometry.Area {
	return geometry.Area{
		Min: v.ToWorld(Point{-margin, v.Size.Y + margin}),
		Max: v.ToWorld(Point{v.Size.X + margin, -margin}),
	}
}

func (v *View) metres(pixels float64) float64 { return pixels / v.Scale }

// roundBelow returns the greatest of 1, 2 and 5 times a power of ten that does not pass x.
func roundBelow(x float64) float64 {
	ten := math.Pow(10, math.Floor(math.Log10(x)))
	for _, lead := range [...]float64{5, 2} {
		if lead*ten <= x {
			return lead * ten
		}
	}
	return ten
}
