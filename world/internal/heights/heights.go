// Package heights finds, among many things that lie above one another, those near some height.
// It keeps the work on one storey of a tall stack from growing with the number of storeys.
//
// It only narrows a search: it may offer too much, and the caller makes the exact test.
package heights

import (
	"cmp"
	"math"
	"slices"
)

// Few is the number of things up to which trying them all is as quick as a search.
const Few = 32

// Margin is the distance, in metres, within which ranges count as near. Heights are welded at
// 0.01 mm, and a weld may lead to the next, so it allows for thousands of them.
const Margin = 0.05

// A Range is the heights from Low to High, in metres.
type Range struct{ Low, High float64 }

// All returns the range that is near every other.
func All() Range { return Range{math.Inf(-1), math.Inf(1)} }

// Empty returns the range that adds nothing to a union.
func Empty() Range { return Range{math.Inf(1), math.Inf(-1)} }

// Around returns the heights within radius of h.
func Around(h, radius float64) Range { return Range{h - radius, h + radius} }

// Near reports whether two ranges overlap or come within Margin.
func (r Range) Near(other Range) bool {
	return r.Low <= other.High+Margin && other.Low <= r.High+Margin
}

// Union returns the least range that holds both.
func (r Range) Union(other Range) Range {
	return Range{min(r.Low, other.Low), max(r.High, other.High)}
}

// Intersect returns what two ranges share. Its Low is above its High where that is nothing.
func (r Range) Intersect(other Range) Range {
	return Range{max(r.Low, other.Low), min(r.High, other.High)}
}

const (
	groupBits = 3
	groupSize = 1 << groupBits
)

// A Tree skips through a list in the list's own order. It is quick where neighbours in the list
// are near in height.
type Tree struct {
	// levels[0] has the range of each group of items, levels[1] of each group of those, and so on.
	levels [][]Range
}

// NewTree returns the tree of a list of count items.
func NewTree(count int, rangeOf func(item int) Range) Tree {
	var t Tree
	for {
		level := slices.Repeat([]Range{Empty()}, (count+groupSize-1)/groupSize)
		for i := range count {
			level[i/groupSize] = level[i/groupSize].Union(rangeOf(i))
		}
		t.levels = append(t.levels, level)
		if len(level) <= 1 {
			return t
		}
		count = len(level)
		rangeOf = func(group int) Range { return level[group] }
	}
}

// Next returns the first item from the given one on that may be near r, or else end or more.
func (t *Tree) Next(item, end int, r Range) int {
	for item < end {
		size := t.farGroup(item, r)
		if size == 0 {
			break
		}
		item = item&^(size-1) + size
	}
	return item
}

// Previous returns the last item up to the given one that may be near r, or else less than first.
func (t *Tree) Previous(item, first int, r Range) int {
	for item >= first {
		size := t.farGroup(item, r)
		if size == 0 {
			break
		}
		item = item&^(size-1) - 1
	}
	return item
}

// farGroup returns the number of items in the largest group around an item that is not near r, or 0.
func (t *Tree) farGroup(item int, r Range) int {
	size := 0
	for depth, level := range t.levels {
		bits := groupBits * (depth + 1)
		if level[item>>bits].Near(r) {
			break
		}
		size = 1 << bits
	}
	return size
}

// An Index searches a list that is in no order of height.
type Index struct {
	entries []entry // lowest first
	tree    Tree
}

type entry struct {
	Range
	item int
}

// NewIndex returns the index of a list of count items.
func NewIndex(count int, rangeOf func(item int) Range) *Index {
	entries := make([]entry, count)
	for i := range entries {
		entries[i] = entry{rangeOf(i), i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Low, b.Low), cmp.Compare(a.item, b.item))
	})
	return &Index{entries, NewTree(count, func(i int) Range { return entries[i].Range })}
}

// AppendNear appends the items that are near r, in the list's order.
func (x *Index) AppendNear(items []int, r Range) []int {
	start := len(items)
	end := len(x.entries)
	for i := x.tree.Next(0, end, r); i < end; i = x.tree.Next(i+1, end, r) {
		if x.entries[i].Near(r) {
			items = append(items, x.entries[i].item)
		}
	}
	slices.Sort(items[start:])
	return items
}
