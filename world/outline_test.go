package world_test

import (
	"math"
	"slices"
	"testing"

	"re2dlab/world"
)

// outlines returns the rings of every surface.
func outlines(s *world.State) [][][]world.Vec3 {
	var o world.Outliner
	all := make([][][]world.Vec3, len(s.World.Surfaces))
	for id := range all {
		for _, ring := range o.Outline(s, world.SurfaceID(id)) {
			all[id] = append(all[id], slices.Clone(ring))
		}
	}
	return all
}

// toRing returns how far p is from the edges of a ring, and whether it lies over the ring's inside.
func toRing(p world.Vec3, ring []world.Vec3, normal world.Vec3) (toEdge float64, inside bool) {
	toEdge, turn := math.Inf(1), 0.0
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		if d := b.Sub(a); a != b {
			toEdge = min(toEdge, a.Lerp(b, min(1, max(0, p.Sub(a).Dot(d)/d.Dot(d)))).Sub(p).Len())
		}
		a, b = a.Sub(p), b.Sub(p)
		turn += math.Atan2(a.Cross(b).Dot(normal), a.Dot(b)-a.Dot(normal)*b.Dot(normal))
	}
	return toEdge, turn > math.Pi
}

func distanceTo(p world.Vec3, rings [][]world.Vec3, normal world.Vec3) float64 {
	least := math.Inf(1)
	for _, ring := range rings {
		d, inside := toRing(p, ring, normal)
		if inside {
			d = math.Abs(p.Sub(ring[0]).Dot(normal))
		}
		least = min(least, d)
	}
	return least
}

func TestCellsAreConvexAndEdgesPaired(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		owners := map[[2]world.VertexID]world.CellID{}
		for id, cell := range t.w.Cells {
			edges := t.w.Edges[cell.Edges.First:cell.Edges.End]
			for i, e := range edges {
				if _, taken := owners[[2]world.VertexID{e.From, e.To}]; taken || e.To != edges[(i+1)%len(edges)].From {
					t.Fatalf("edge %d of cell %d is in two cells, or does not lead to the next", i, id)
				}
				owners[[2]world.VertexID{e.From, e.To}] = world.CellID(id)
				for _, other := range edges {
					side := e.Line.Side(t.w.Vertices[other.From])
					if side < -exact || side > exact && (other.From == e.From || other.From == e.To) {
						t.Fatalf("cell %d has a corner %v from the line of its edge %d", id, side, i)
					}
				}
			}
		}
		for id, o := range t.w.Openings {
			a, b := t.w.Edges[t.w.Portals[o.Portal].Edges[0]], t.w.Edges[t.w.Portals[o.Portal].Edges[1]]
			if a.From != b.To || a.To != b.From || owners[[2]world.VertexID{a.From, a.To}] != t.w.Spans[o.Spans[0]].Cell ||
				owners[[2]world.VertexID{b.From, b.To}] != t.w.Spans[o.Spans[1]].Cell {
				t.Fatalf("opening %d does not join the cells on the two sides of one edge", id)
			}
		}
	})
}

// wantWatertight checks that every edge of an opaque outline is met by one that runs the other way
// between the very same points.
func wantWatertight(t testing.TB, s *world.State) {
	t.Helper()
	rings, balance := outlines(s), map[[2]world.Vec3]int{}
	edges := func(visit func(id int, a, b world.Vec3)) {
		for id := range rings {
			for _, ring := range rings[id] {
				for i := 0; i < len(ring) && s.World.Surfaces[id].Kind.Opaque(); i++ {
					visit(id, ring[i], ring[(i+1)%len(ring)])
				}
			}
		}
	}
	edges(func(_ int, a, b world.Vec3) { balance[[2]world.Vec3{a, b}]++ })
	if len(balance) == 0 {
		t.Fatal("no surface has an outline")
	}
	open := 0
	edges(func(id int, a, b world.Vec3) {
		if balance[[2]world.Vec3{a, b}] != balance[[2]world.Vec3{b, a}] {
			if open++; open <= 8 {
				t.Errorf("%s: nothing meets its edge from %v to %v", describe(s.World, world.SurfaceID(id)), a, b)
			}
		}
	})
	if open > 0 {
		t.Fatalf("%d edges are open", open)
	}
}

func TestOutlinesAreWatertight(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) { wantWatertight(t, t.s) })
}

// What the GPU draws is what rays meet: the hit lies on its surface's outline, and inside no other
// outline that faces the same way.
func TestOutlinesAreWhatRaysMeet(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		var o world.Outliner
		for range 300 {
			from := t.inAir(true)
			hit, _ := t.s.Trace(from, from.Add(t.direction().Scale(1000)), true)
			normal := t.w.Surfaces[hit.Surface].Normal
			if d := distanceTo(hit.Point, o.Outline(t.s, hit.Surface), normal); d > world.HeightTolerance || !t.w.SurfaceBounds(hit.Surface).Within(hit.Point, exact) {
				t.Fatalf("%v is %v from the outline of %s, or out of its bounds", hit.Point, d, describe(t.w, hit.Surface))
			}
			for _, id := range t.w.SurfacesNear(nil, hit.Point, exact) {
				f := &t.w.Surfaces[id]
				if id == hit.Surface || !f.Kind.Opaque() || f.Normal.Dot(normal) < 0.99 || math.Abs(t.s.Facing(id, hit.Point)) > exact {
					continue
				}
				for _, ring := range o.Outline(t.s, id) {
					if d, inside := toRing(hit.Point, ring, normal); inside && d > world.HeightTolerance {
						t.Fatalf("%s overlaps %s at %v", describe(t.w, id), describe(t.w, hit.Surface), hit.Point)
					}
				}
			}
		}
	})
}

func TestReshapedHoldsAllThatChanges(t *testing.T) { forRandomMaps(t, 0, wantReshapedComplete) }

func wantReshapedComplete(t *trial) {
	before := outlines(t.s)
	for range min(2, len(t.w.Movers)) {
		mover, moved := world.MoverID(t.IntN(len(t.w.Movers))), t.s.Clone()
		moved.Move(mover, t.Float64(), 0)
		var o world.Outliner
		for id := range world.SurfaceID(len(before)) {
			if _, listed := slices.BinarySearch(t.w.Reshaped(mover), id); listed {
				continue
			}
			u0, v0 := t.s.Axes(id)
			u1, v1 := moved.Axes(id)
			if u0 != u1 || v0 != v1 || !slices.EqualFunc(before[id], o.Outline(moved, id), slices.Equal) {
				t.Fatalf("%s changes %s, which Reshaped leaves out", t.w.Movers[mover].ID, describe(t.w, id))
			}
		}
	}
}
