package plan

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Segments between the clusters of somePoint are nearly parallel, overlap, and cross by a hair.
func TestBuildGivesConvexFacesAlongEverySegment(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	for range 60 {
		var segments []Segment
		for range 1 + r.IntN(40) {
			if s := (Segment{somePoint(r), somePoint(r)}); s.From != s.To {
				segments = append(segments, s)
			}
		}
		p, err := Build(segments)
		if err != nil {
			t.Fatal(err)
		}
		if got := countFaces(segments, MaxFaces); got != p.FaceCount() {
			t.Fatalf("%d faces are counted, and %d built", got, p.FaceCount())
		}
		covered := make([]float64, len(segments))
		for id, h := range p.Halves {
			to := p.Halves[h.Next].From
			if h.Twin >= 0 && (p.Halves[h.Twin].Twin != int32(id) || p.Halves[h.Twin].From != to) {
				t.Fatalf("half %d and its twin differ", id)
			}
			corners := slices.Collect(p.Edges(h.Face))
			for _, other := range corners {
				v := p.Halves[other].From
				if side := h.Line.side(&p.vertices[v]); side < 0 || side > 0 && (v == h.From || v == to) || !slices.Contains(corners, int32(id)) {
					t.Fatalf("face %d is not convex at half %d", h.Face, id)
				}
			}
			if !slices.IsSorted(h.Segments) {
				t.Fatalf("half %d lists its segments as %v", id, h.Segments)
			}
			for _, s := range h.Segments {
				a, b := &p.vertices[h.From], &p.vertices[to]
				if line := Through(segments[s].From, segments[s].To); line.side(a) != 0 || line.side(b) != 0 {
					t.Fatalf("half %d does not lie on its segment", id)
				}
				covered[s] += math.Hypot(b.fx-a.fx, b.fy-a.fy) / 2
			}
		}
		for i, s := range segments {
			if length := distance(s.From, s.To, s.To); math.Abs(covered[i]-length) > 1e-4 {
				t.Fatalf("edges cover %v of %v, which is %v long", covered[i], s, length)
			}
		}
	}
}
