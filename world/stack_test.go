package world_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"re2dlab/world"
	"re2dlab/world/internal/maptest"
)

// relinked returns a state like s in a world that searches lists longer than few.
func relinked(t testing.TB, s *world.State, few int) *world.State {
	t.Helper()
	w, err := world.Relinked(s.World, few)
	if err != nil {
		t.Fatal(err)
	}
	other := s.Clone()
	other.World = w
	return other
}

// answers puts every question that searches by height.
func answers(s *world.State, p, toward world.Vec3) map[string]any {
	all := map[string]any{
		"SpanAt":       s.SpanAt(p),
		"SpansNear":    s.World.SpansNear(nil, p, 2),
		"SurfacesNear": s.World.SurfacesNear(nil, p, 2),
		"LightAt":      s.LightAt(p),
	}
	all["Raycast"], _ = s.Raycast(p, toward)
	var sight world.Sight
	all["Candidates"] = sight.Candidates(s, &world.Light{At: p, Radius: 5})
	at, seat := s.Seat(p)
	all["Seat"] = at
	if seat != world.None {
		sight.Shine(s, at, seat, 5)
		all["Shine"] = []any{slices.Clone(sight.Spans), slices.Clone(sight.Surfaces), sight.Touches(toward, 1)}
		sight.Flood(s, at, seat, 5)
		all["Flood"] = []any{slices.Clone(sight.Spans), slices.Clone(sight.Surfaces)}
	}
	return all
}

func wantSearchLikeScan(t *testing.T, s *world.State, somewhere func() world.Vec3) {
	t.Helper()
	scanning, searching := relinked(t, s, math.MaxInt), relinked(t, s, 0)
	want := outlines(scanning)
	for id, rings := range outlines(searching) {
		if !slices.EqualFunc(rings, want[id], slices.Equal) {
			t.Fatalf("%s is %v, want %v", describe(s.World, world.SurfaceID(id)), rings, want[id])
		}
	}
	for range 100 {
		p, toward := somewhere(), somewhere()
		got := answers(searching, p, toward)
		for question, answer := range answers(scanning, p, toward) {
			if !reflect.DeepEqual(got[question], answer) {
				t.Fatalf("%s at %v gives %v, want %v", question, p, got[question], answer)
			}
		}
	}
}

func TestSearchingByHeightFindsWhatScanningDoes(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) { wantSearchLikeScan(t.T, t.s, t.anywhere) })
}

func TestReshapedHoldsAllThatChangesWhenSearching(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		searching := *t
		searching.s = relinked(t, t.s, 0)
		searching.w = searching.s.World
		wantReshapedComplete(&searching)
	})
}

func TestTowersAreSearchedAsTheyAreScanned(t *testing.T) {
	t.Parallel()
	const storeys = 40
	random := rand.New(rand.NewPCG(1, 1))
	for _, kind := range maptest.Towers {
		s := world.NewState(compile(t, maptest.Tower(kind, storeys)))
		for id := range world.MoverID(len(s.Movers)) {
			s.Move(id, random.Float64(), 0)
		}
		wantWatertight(t, s)
		wantSearchLikeScan(t, s, func() world.Vec3 {
			h := random.Float64() * storeys * maptest.StoreyHeight
			return world.Vec3{X: random.Float64() * 14, Y: random.Float64() * 9, H: h}
		})
	}
}

func TestADoorInATowerReshapesOnlyItsStorey(t *testing.T) {
	reshaped := func(storeys int) int { return len(compile(t, maptest.Tower("flats", storeys)).Reshaped(21)) }
	if low, tall := reshaped(40), reshaped(160); low == 0 || tall != low {
		t.Errorf("a door reshapes %d surfaces of 40 storeys, and %d of 160", low, tall)
	}
}
