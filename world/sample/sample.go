// Package sample picks places in a world to look from or to measure at: a cell's middle, and the
// seeded poses that verify and the renderer's tests draw.
package sample

import (
	"math"
	"math/rand/v2"

	"re2dlab/world"
)

// Pose puts a state's movers at random positions, and returns them with a random camera.
// It favours what goes wrong: one camera in five is exactly on a vertex or a cell's border, some
// look along an axis or nearly straight up or down, and some are outside the air.
func Pose(s *world.State, random *rand.Rand) (c world.Camera, movers []float64) {
	w := s.World
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	round := func(x float64) float64 { return math.Round(x*1000) / 1000 }
	movers = make([]float64, len(s.Movers))
	for id := range movers {
		movers[id] = min(1, max(0, round(between(-0.4, 1.4))))
		s.Move(world.MoverID(id), movers[id], 0)
	}
	c.Yaw, c.Pitch, c.FOV = round(between(0, 360)), round(between(-35, 35)), round(between(60, 110))
	switch random.IntN(8) {
	case 0:
		c.Yaw, c.Pitch, c.FOV = 45*float64(random.IntN(8)), 0, world.DefaultFOV
	case 1:
		c.Pitch = math.Copysign(89, c.Pitch)
	case 2:
		c.Pitch = round(between(-89, 89))
	}
	if len(w.Spans) == 0 {
		return c, movers
	}
	// The roomier of two spans, so that slivers and shut doors do not take most of the poses.
	id, other := world.SpanID(random.IntN(len(w.Spans))), world.SpanID(random.IntN(len(w.Spans)))
	if Volume(s, other) > Volume(s, id) {
		id = other
	}
	edges := w.Cells[w.Spans[id].Cell].Edges
	from, to := w.Ends(edges.First + world.EdgeID(random.IntN(int(edges.End-edges.First))))
	at, place := from.Lerp(to, random.Float64()), random.IntN(20)
	switch {
	case place < 2:
		at = from
	case place >= 4:
		at = Middle(w, w.Spans[id].Cell).Lerp(at, math.Sqrt(random.Float64()))
		at = world.Vec2{X: round(at.X), Y: round(at.Y)}
	}
	floor, ceiling := s.SpanHeights(id, at)
	c.X, c.Y, c.H = at.X, at.Y, round(floor+(ceiling-floor)*between(0.02, 0.98))
	if place == 4 {
		c.H, c.Pitch = round(ceiling+between(0, 20)), round(between(-89, -20))
	}
	return c, movers
}

// Middle returns the mean of a cell's corners, which lies inside it.
func Middle(w *world.World, id world.CellID) (middle world.Vec2) {
	edges := w.Cells[id].Edges
	for _, e := range w.Edges[edges.First:edges.End] {
		middle = middle.Add(w.Vertices[e.From])
	}
	return middle.Scale(1 / float64(edges.End-edges.First))
}

// Volume returns how much air a span holds at present, in cubic metres.
func Volume(s *world.State, id world.SpanID) (area float64) {
	w := s.World
	cell := w.Spans[id].Cell
	middle := Middle(w, cell)
	for e := w.Cells[cell].Edges.First; e < w.Cells[cell].Edges.End; e++ {
		from, to := w.Ends(e)
		area += from.Sub(middle).Cross(to.Sub(middle)) / 2
	}
	floor, ceiling := s.SpanHeights(id, middle)
	return area * (ceiling - floor)
}
