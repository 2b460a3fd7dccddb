package world_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"re2dlab/world"
	"re2dlab/world/compiler"
	"re2dlab/world/internal/maptest"
)

// soup crowds solids and thin walls onto a few points and heights, each missed by up to some
// millimetres, so that nearly every edge and plane all but coincides with another.
func soup(r *rand.Rand) string {
	spread := [...]int{0, 4, 12, 30}[r.IntN(4)]
	near := func(x int) float64 { return float64(x) + float64(r.IntN(2*spread+1)-spread)/4000 }
	corner := func() string { return fmt.Sprintf("[%v,%v]", near(r.IntN(4)), near(r.IntN(4))) }
	plane := func(base int) string {
		switch h := float64(base) + float64(r.IntN(3))/2; r.IntN(4) {
		case 0:
			return fmt.Sprintf(`{"a": %v, "b": %v, "c": %v}`, float64(r.IntN(3)-1)/8, float64(r.IntN(3)-1)/8, h)
		case 1:
			return fmt.Sprintf(`{"from": %v, "to": %v, "along": [%s, [4,%d]], "steps": 3}`, base, h, corner(), r.IntN(4))
		default:
			return fmt.Sprint(h)
		}
	}
	var solids, walls, movers []string
	for i := range 5 {
		base := r.IntN(4) - 1
		solids = append(solids, fmt.Sprintf(`{"id": "s%d", "polygon": [%s, %s, %s], "bottom": %s, "top": %s}`, i, corner(), corner(), corner(), plane(base-2), plane(base+1)))
		if i < 2 {
			walls = append(walls, fmt.Sprintf(`{"from": %s, "to": %s, "bottom": %s, "top": %s}`, corner(), corner(), plane(base-2), plane(base+1)))
			movers = append(movers, fmt.Sprintf(`{"id": "m%d", "kind": "platform", "solid": "s%[1]d", "to": %d}`, i, r.IntN(6)))
		}
	}
	room := func(id string, x int) string {
		return fmt.Sprintf(`{"id": %q, "polygon": [[%v,%v], [%d,0], [%[4]d,3], [%v,%v]], "floor": %s, "ceiling": %s, "ceilingMaterial": %q}`,
			id, near(x), near(0), 2, near(x), near(3), plane(0), plane(3), [2]string{"sky", "default"}[r.IntN(2)])
	}
	return fmt.Sprintf(`{"rooms": [%s, %s], "solids": [%s], "walls": [%s], "movers": [%s]}`,
		room("west", 0), room("east", 3), strings.Join(solids, ", "), strings.Join(walls, ", "), strings.Join(movers, ", "))
}

func TestCrowdedMapsAreWatertight(t *testing.T) {
	t.Parallel()
	valid := uint64(0)
	for seed := range 20 * *maps {
		r := rand.New(rand.NewPCG(seed, 2))
		text := soup(r)
		w, _ := compiler.Compile(maptest.Files{"m": text}, "m")
		if w == nil {
			continue
		}
		valid++
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			s := world.NewState(w)
			for range 3 {
				wantWatertight(t, s)
				s.Move(world.MoverID(r.IntN(2)), [2]float64{1, r.Float64()}[r.IntN(2)], 0)
			}
		})
	}
	if valid < 8**maps {
		t.Errorf("only %d maps were valid", valid)
	}
}
