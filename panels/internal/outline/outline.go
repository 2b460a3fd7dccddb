// Package outline finds the edges of some surfaces, and which parts of them the world hides. The
// viewport marks the selection with them. It needs no window.
package outline

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// Creases returns the lines that outline some surfaces, but for the sky: their borders, less
// those where two of them meet in one plane.
func Creases(s *world.State, surfaces []world.SurfaceID) (lines [][2]world.Vec3) {
	type side struct{ from, to, normal world.Vec3 }
	var outliner world.Outliner
	var sides []side
	has := map[side]bool{}
	for _, id := range surfaces {
		f := &s.World.Surfaces[id]
		if f.Material == world.Sky {
			continue
		}
		// The pieces of one wall have normals that differ by rounding.
		const steps = 1024
		normal := world.Vec3{
			X: float64(int(f.Normal.X * steps)),
			Y: float64(int(f.Normal.Y * steps)),
			H: float64(int(f.Normal.H * steps)),
		}
		for _, ring := range outliner.Outline(s, id) {
			for i, from := range ring {
				one := side{from, ring[(i+1)%len(ring)], normal}
				sides = append(sides, one)
				has[one] = true
			}
		}
	}
	listed := map[[2]world.Vec3]bool{}
	for _, one := range sides {
		line := [2]world.Vec3{one.from, one.to}
		if !has[side{one.to, one.from, one.normal}] && !listed[line] && !listed[[2]world.Vec3{one.to, one.from}] {
			lines = append(lines, line)
			listed[line] = true
		}
	}
	return lines
}

// A Stroke is a piece of a line in a picture.
type Stroke struct {
	From, To world.Vec3
	Hidden   bool // the world hides its middle
}

// Strokes cuts the lines that a lens may show into about most pieces, and finds which are hidden.
// Of more lines than that, it takes the nearest.
func Strokes(s *world.State, lens *world.Lens, lines [][2]world.Vec3, most int) (strokes []Stroke) {
	const (
		pieceAngle = 0.02 // radians
		clearance  = 0.02 // metres: a line lies on the surfaces that must not hide it
	)
	type inView struct {
		line            [2]world.Vec3
		distance, angle float64
	}
	var shown []inView
	frustum := lens.Frustum()
	total := 0.0
	for _, line := range lines {
		middle := line[0].Lerp(line[1], 0.5)
		length := line[1].Sub(line[0]).Len()
		distance := middle.Sub(lens.Eye).Len()
		if frustum.MeetsSphere(middle, length/2) {
			shown = append(shown, inView{line, distance, length / max(distance, length/2, clearance)})
			total += shown[len(shown)-1].angle
		}
	}
	if len(shown) > most {
		slices.SortStableFunc(shown, func(a, b inView) int { return cmp.Compare(a.distance, b.distance) })
		shown = shown[:most]
	}
	for _, l := range shown {
		pieces := max(int(l.angle/max(pieceAngle, total/float64(most))), 1)
		for i := range pieces {
			at := func(t float64) world.Vec3 { return l.line[0].Lerp(l.line[1], (float64(i)+t)/float64(pieces)) }
			hit, stopped := s.Trace(lens.Eye, at(0.5), true)
			hidden := stopped && hit.Point.Sub(at(0.5)).Len() > clearance
			if i > 0 && strokes[len(strokes)-1].Hidden == hidden {
				strokes[len(strokes)-1].To = at(1)
			} else {
				strokes = append(strokes, Stroke{at(0), at(1), hidden})
			}
		}
	}
	return strokes
}
