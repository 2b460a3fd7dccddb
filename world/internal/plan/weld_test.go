package plan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func distance(v, p, q Point) float64 {
	dx, dy, vx, vy := float64(q.X-p.X), float64(q.Y-p.Y), float64(v.X-p.X), float64(v.Y-p.Y)
	t := min(1, max(0, (vx*dx+vy*dy)/max(1, dx*dx+dy*dy)))
	return math.Hypot(vx-t*dx, vy-t*dy)
}

// wantPath welds the edge from (0, 0) to (1000, 0) with some other points.
func wantPath(t *testing.T, others []Point, through ...Point) {
	t.Helper()
	var w Welder
	from, to := w.Add(Point{}), w.Add(Point{1000, 0})
	for _, p := range others {
		w.Add(p)
	}
	if got, want := w.Path(from, to), slices.Concat([]Point{from}, through, []Point{to}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEdgesBendThroughNearPoints(t *testing.T) {
	wantPath(t, []Point{{500, 9}, {3, 4}, {1020, 0}})
	wantPath(t, []Point{{700, -8}, {300, 0}}, Point{300, 0}, Point{700, -8})
	wantPath(t, []Point{{500, 8}, {550, 14}}, Point{500, 8}, Point{550, 14})
}

func TestWeldingAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 20 {
		var w Welder
		var kept []Point
		for range 400 {
			p := Point{r.Int64N(1200) - 600, r.Int64N(1200) - 600}
			alone := !slices.ContainsFunc(kept, func(q Point) bool { return distance(p, q, q) <= WeldSteps })
			if alone {
				kept = append(kept, p)
			}
			if got := w.Add(p); distance(p, got, got) > WeldSteps || !slices.Contains(kept, got) {
				t.Fatalf("Add(%v) = %v", p, got)
			}
		}
		for i, from := range kept[:50] {
			to := kept[i+50]
			path, back := w.Path(from, to), w.Path(to, from)
			if slices.Reverse(back); !slices.Equal(path, back) {
				t.Fatalf("the edge bends as %v one way and %v the other", path, back)
			}
			for _, v := range kept {
				if d, on := distance(v, from, to), slices.Contains(path, v); d <= WeldSteps && !on || on && d > bendRounds*WeldSteps {
					t.Fatalf("%v is %v from the edge, which bends as %v", v, d, path)
				}
			}
		}
	}
}
