package shared

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryVersionKeepsItsItems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list List[int]
		var items []int
		var lists []List[int]
		var want [][]int
		for range 8 {
			before := slices.Clone(items)
			items = append(items[:rapid.IntRange(0, len(items)).Draw(t, "kept")], rapid.SliceOfN(rapid.IntRange(0, 1), 0, 40).Draw(t, "added")...)
			next, left := list.Next(items)
			if same := slices.Equal(before, items); next.Same(list) != same || same && left != 0 || left < 0 || left > list.Bytes() {
				t.Fatalf("from %v to %v: Same = %v, %d of %d bytes left", before, items, next.Same(list), left, list.Bytes())
			}
			list, lists, want = next, append(lists, next), append(want, slices.Clone(items))
		}
		for i := range lists {
			if got := lists[i].Items(); !slices.Equal(got, want[i]) {
				t.Fatalf("version %d is %v, want %v", i, got, want[i])
			}
		}
	})
}

func TestOneChangeLeavesOneChunk(t *testing.T) {
	items := make([][32]int64, 100*chunk)
	first, _ := List[[32]int64]{}.Next(items)
	items[777][0] = 1
	if _, left := first.Next(items); left != chunk*256+100*24 {
		t.Errorf("one change leaves %d bytes of %d behind", left, first.Bytes())
	}
}
