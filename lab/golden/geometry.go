package golden

import (
	"slices"

	"re2dlab/lab/golden/internal/inputs"
	"re2dlab/lab/golden/internal/plate"
)

// A geometryChange is how the depths of two plates differ. Its lists are of pixels, in order.
type geometryChange struct {
	moved   []int // all whose depth has changed
	slivers []int // those that no edge that has moved by a pixel explains, cracks aside
	cracks  []int
	// solid says that a whole square of four has moved, which is more than any edge that tips.
	solid bool
	// cameOrWent says that one of them belongs to an object that only one of the scenes has.
	cameOrWent bool
}

// compareGeometry looks at depths alone, so it sees as much in a dark room or a debug view as in any other.
func compareGeometry(golden, candidate *plate.Plate, edits []inputs.Edit) geometryChange {
	var g geometryChange
	if golden.Depth == nil || candidate.Depth == nil {
		return g
	}
	size := golden.Picture.Rect.Max
	moved := func(i int) bool { return abs(candidate.Depth[i]-golden.Depth[i]) > depthSlack }
	for i := range golden.Depth {
		if moved(i) {
			g.moved = append(g.moved, i)
		}
	}
	g.cracks = findCracks(golden, candidate, g.moved)

	missing := map[string]bool{}
	for _, edit := range edits {
		missing[edit.Object] = edit.CameOrWent()
	}
	for _, i := range g.moved {
		_, crack := slices.BinarySearch(g.cracks, i)
		if !crack && abs(beyondDrift(golden.Depth, candidate.Depth, 1, size, i)) > depthSlack {
			g.slivers = append(g.slivers, i)
		}
		if i%size.X > 0 && i >= size.X && moved(i-1) && moved(i-size.X) && moved(i-size.X-1) {
			g.solid = true
		}
		if missing[nearerOwner(golden, candidate, i).Thing] {
			g.cameOrWent = true
		}
	}
	return g
}

// nearerOwner returns the nearer of a pixel's two owners, which is the one that came, went or moved.
func nearerOwner(golden, candidate *plate.Plate, pixel int) plate.Owner {
	if golden.Depth[pixel] < candidate.Depth[pixel]-depthSlack {
		return golden.Owners[golden.Owner[pixel]]
	}
	return candidate.Owners[candidate.Owner[pixel]]
}

// within reports whether the change is no more than the odd pixel at an edge.
func (g *geometryChange) within(limit limits, pixels int) bool {
	if limit.ignoresGeometry {
		return true
	}
	edges := len(g.moved) - len(g.slivers)
	return len(g.cracks) == 0 && !g.solid && !g.cameOrWent &&
		edges <= limit.edges.of(pixels) && len(g.slivers) <= limit.slivers.of(pixels)
}
