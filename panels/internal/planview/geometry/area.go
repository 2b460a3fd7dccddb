package geometry

import (
	"math"

	"re2dlab/world"
)

// An Area is a rectangle of the plan, both ends included.
type Area struct{ Min, Max world.Vec2 }

var emptyArea = Area{world.Vec2{X: math.Inf(1), Y: math.Inf(1)}, world.Vec2{X: math.Inf(-1), Y: math.Inf(-1)}}

// Empty reports whether the area holds no point.
func (a Area) Empty() bool { return a.Min.X > a.Max.X }

// With returns the area grown to hold some points.
func (a Area) With(points ...world.Vec2) Area {
	for _, p := range points {
		a = a.union(Area{p, p})
	}
	return a
}

func (a Area) union(b Area) Area {
	return Area{
		Min: world.Vec2{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y)},
		Max: world.Vec2{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y)},
	}
}

// Meets reports whether two areas share a point.
func (a Area) Meets(b Area) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

func (a Area) ring() []world.Vec3 {
	return []world.Vec3{a.Min.At(0), {X: a.Max.X, Y: a.Min.Y}, a.Max.At(0), {X: a.Min.X, Y: a.Max.Y}}
}
