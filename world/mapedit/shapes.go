package mapedit

import (
	"slices"

	"re2dlab/world"
)

// An Outline is a polygon of a room, solid or opening, or the two ends of a thin wall.
type Outline struct {
	Entry
	Corners []world.Vec2

	paths [][]any // of each corner
}

// Outlines lists all that the map has.
func (m Map) Outlines() (all []Outline) {
	for _, kind := range []world.Kind{world.KindRoom, world.KindOpening, world.KindSolid} {
		for _, e := range m.entries(kind) {
			all = append(all, m.ring(e, e.Path("polygon")))
			for _, key := range []string{"holes", "islands"} {
				for i := range m.Len(e.Path(key)...) {
					all = append(all, m.ring(e, e.Path(key, i)))
				}
			}
		}
	}
	for _, e := range m.entries(world.KindWall) {
		all = append(all, m.outline(e, [][]any{e.Path("from"), e.Path("to")}))
	}
	return all
}

func (m Map) ring(e Entry, path []any) Outline {
	var paths [][]any
	for i := range m.Len(path...) {
		paths = append(paths, append(slices.Clip(path), i))
	}
	return m.outline(e, paths)
}

func (m Map) outline(e Entry, paths [][]any) Outline {
	o := Outline{Entry: e, paths: paths}
	for _, path := range paths {
		var point [2]float64
		m.Get(&point, path...)
		o.Corners = append(o.Corners, world.VecOf(point))
	}
	return o
}

// SameCorner reports whether two points are so near that the compiler makes one corner of them.
func SameCorner(a, b world.Vec2) bool {
	const weld = 0.002
	return a.Sub(b).Len() <= weld
}

// MoveCorner moves a corner in every outline that has it.
func (m Map) MoveCorner(from, to world.Vec2) error {
	for _, o := range m.Outlines() {
		for i, corner := range o.Corners {
			if !SameCorner(corner, from) {
				continue
			}
			if err := m.setPoint(o.paths[i], corner, to); err != nil {
				return err
			}
		}
	}
	return nil
}

// setPoint rewrites only the numbers that change.
func (m Map) setPoint(path []any, from, to world.Vec2) error {
	for axis, value := range to.Pair() {
		if value == from.Pair()[axis] {
			continue
		}
		if err := m.Editor.Set(literal(value), append(slices.Clip(path), axis)...); err != nil {
			return err
		}
	}
	return nil
}
