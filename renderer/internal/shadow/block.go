package shadow

import (
	"math"

	"re2dlab/world"
)

// A block is a box that may be slanted or flat: a middle, and half of each of its sides.
type block struct {
	middle world.Vec3
	halves [3]world.Vec3
}

func blockOfBox(b *world.Box) block {
	half := b.Max.Sub(b.Min).Scale(0.5)
	return block{b.Min.Add(half), [3]world.Vec3{{X: half.X}, {Y: half.Y}, {H: half.H}}}
}

func blockOfSheet(s *sheet) block {
	half := s.size.Scale(0.5)
	return block{s.at(half.X, half.Y), [3]world.Vec3{s.across.Scale(half.X), s.along.Scale(half.Y)}}
}

// rangeOf returns the least and the greatest value of an axis in the block.
func (b *block) rangeOf(axis *world.Axis) (low, high float64) {
	middle := axis.Dir.Dot(b.middle) + axis.Offset
	reach := math.Abs(axis.Dir.Dot(b.halves[0])) +
		math.Abs(axis.Dir.Dot(b.halves[1])) +
		math.Abs(axis.Dir.Dot(b.halves[2]))
	return middle - reach, middle + reach
}
