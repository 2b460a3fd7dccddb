package compiler

import (
	"math"
	"slices"

	"re2dlab/world"
)

// sameHeight is the difference that the compiler ignores. It is less than the world's own
// tolerance, so that whatever is dropped here would have been welded shut there.
const sameHeight = world.HeightTolerance / 10

// An extent does the arithmetic of bands over some points of the plan and all between them,
// with the movers anywhere.
type extent struct {
	*compiler
	points []world.Vec2
}

func between(floor, ceiling world.PlaneID) world.Band {
	var b world.Band
	if floor != world.None {
		b.Floors = []world.PlaneID{floor}
	}
	if ceiling != world.None {
		b.Ceilings = []world.PlaneID{ceiling}
	}
	return b
}

// canExceed reports whether plane p is ever above plane q.
func (e extent) canExceed(p, q world.PlaneID) bool {
	a, b := &e.w.Planes[p], &e.w.Planes[q]
	most := a.C - b.C
	if a.A != b.A || a.B != b.B {
		most = math.Inf(-1)
		for _, v := range e.points {
			most = max(most, a.At(v)-b.At(v))
		}
	}
	if a.Mover != b.Mover {
		_, hi := e.travel(a.Mover)
		lo, _ := e.travel(b.Mover)
		most += hi - lo
	}
	return most > sameHeight
}

// meet returns what two bands share, without the planes that never bound it, and whether that
// can be anything.
func (e extent) meet(a, b world.Band) (world.Band, bool) {
	for _, floors := range [2][]world.PlaneID{a.Floors, b.Floors} {
		for _, ceilings := range [2][]world.PlaneID{a.Ceilings, b.Ceilings} {
			for _, f := range floors {
				if slices.ContainsFunc(ceilings, func(c world.PlaneID) bool { return !e.canExceed(c, f) }) {
					return world.Band{}, false
				}
			}
		}
	}
	return world.Band{
		Floors:   tightest(a.Floors, b.Floors, e.canExceed),
		Ceilings: tightest(a.Ceilings, b.Ceilings, func(p, q world.PlaneID) bool { return e.canExceed(q, p) }),
	}, true
}

// tightest merges two lists of planes, keeping those that can be tighter than each of the others.
func tightest(a, b []world.PlaneID, canBeat func(p, q world.PlaneID) bool) []world.PlaneID {
	if len(a) == 1 && len(b) <= 1 && (len(b) == 0 || !canBeat(b[0], a[0])) {
		return a
	}
	var kept []world.PlaneID
	for _, list := range [2][]world.PlaneID{a, b} {
		for _, p := range list {
			if !slices.ContainsFunc(kept, func(q world.PlaneID) bool { return !canBeat(p, q) }) {
				kept = append(slices.DeleteFunc(kept, func(q world.PlaneID) bool { return !canBeat(q, p) }), p)
			}
		}
	}
	return kept
}

// subtract takes a band out of some others, and reports whether it ever touches one of them.
// The results do not overlap, wherever the movers are.
func (e extent) subtract(bands []world.Band, hole world.Band) (rest []world.Band, touched bool) {
	for _, b := range bands {
		if _, ok := e.meet(b, hole); !ok {
			rest = append(rest, b)
			continue
		}
		touched = true
		// Each plane of the hole parts what lies beyond it from what may still be inside.
		part := func(beyond, inside world.Band) {
			if piece, ok := e.meet(b, beyond); ok {
				rest = append(rest, piece)
			}
			b, _ = e.meet(b, inside)
		}
		for i := range hole.Floors {
			part(world.Band{Ceilings: hole.Floors[i : i+1]}, world.Band{Floors: hole.Floors[i : i+1]})
		}
		for i := range hole.Ceilings {
			part(world.Band{Floors: hole.Ceilings[i : i+1]}, world.Band{Ceilings: hole.Ceilings[i : i+1]})
		}
	}
	return rest, touched
}
