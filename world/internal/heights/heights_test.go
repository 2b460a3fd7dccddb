package heights

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSearchesFindWhatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someRange := func() Range { return Around(random.Float64()*1000, random.ExpFloat64()*3) }
	for _, count := range []int{0, 1, 7, 8, 9, 64, 65, 700} {
		ranges := make([]Range, count)
		for i := range ranges {
			ranges[i] = someRange()
		}
		rangeOf := func(i int) Range { return ranges[i] }
		index := NewIndex(count, rangeOf)
		tree := NewTree(count, rangeOf)
		for range 100 {
			r := someRange()
			var want []int
			for i := range ranges {
				if !ranges[i].Near(r) {
					continue
				}
				want = append(want, i)
				if tree.Next(0, count, r) > i || tree.Next(i, count, r) != i || tree.Previous(count-1, 0, r) < i {
					t.Fatalf("of %d items, the tree skips item %d, which is near %v", count, i, r)
				}
			}
			if got := index.AppendNear(nil, r); !slices.Equal(got, want) {
				t.Fatalf("of %d items, %v are found near %v, want %v", count, got, r, want)
			}
		}
	}
}

func TestATreeOffersOneGroupOfAStack(t *testing.T) {
	const count = 4096
	tree := NewTree(count, func(i int) Range { return Around(float64(i), 0.25) })
	r := Around(2003, 1)
	if first, last := tree.Next(0, count, r), tree.Previous(count-1, 0, r); first != 2000 || last != 2007 {
		t.Errorf("it offers items %d to %d, want 2000 to 2007", first, last)
	}
}
