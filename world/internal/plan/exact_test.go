package plan

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// The greatest coordinate of a map, with the outer rectangle's margin.
const farthest = 16385 * Grid

// somePoint is anywhere, at the limits, or in a small cluster far out where much is collinear.
func somePoint(r *rand.Rand) Point {
	switch r.IntN(3) {
	case 0:
		return Point{farthest - r.Int64N(4), farthest - r.Int64N(4)}
	case 1:
		return Point{r.Int64N(4) - farthest, r.Int64N(4) - farthest}
	}
	return Point{r.Int64N(2*farthest) - farthest, r.Int64N(2*farthest) - farthest}
}

// cross returns a·d - b·c.
func cross(a, b, c, d int64) *big.Int {
	ad, bc := new(big.Int).Mul(big.NewInt(a), big.NewInt(d)), new(big.Int).Mul(big.NewInt(b), big.NewInt(c))
	return ad.Sub(ad, bc)
}

func TestSideAndMeetAgreeWithBigNumbers(t *testing.T) {
	r, signs := rand.New(rand.NewPCG(1, 1)), map[int]int{}
	for range 40000 {
		shared := somePoint(r)
		var lines [3]Line
		for i := range lines {
			lines[i] = Through([2]Point{shared, somePoint(r)}[r.IntN(2)], somePoint(r))
		}
		l, m, n := lines[0], lines[1], lines[2]
		w := cross(l.A, l.B, m.A, m.B)
		if w.Sign() == 0 {
			continue
		}
		x, y := new(big.Rat).SetFrac(cross(l.B, l.C, m.B, m.C), w), new(big.Rat).SetFrac(cross(l.C, l.A, m.C, m.A), w)
		fx, _ := x.Float64()
		fy, _ := y.Float64()
		if max(math.Abs(fx), math.Abs(fy)) > farthest {
			continue
		}
		v := meet(l, m)
		if math.Abs(v.fx-fx) > (math.Abs(fx)+1)/(1<<51) || math.Abs(v.fy-fy) > (math.Abs(fy)+1)/(1<<51) || x.IsInt() && v.fx != fx {
			t.Fatalf("meet(%v, %v) = %v, %v, want %v, %v", l, m, v.fx, v.fy, fx, fy)
		}
		sum := x.Add(x.Mul(x, big.NewRat(n.A, 1)), y.Mul(y, big.NewRat(n.B, 1)))
		want := sum.Add(sum, big.NewRat(n.C, 1)).Sign()
		if signs[want]++; n.side(&v) != want || l.side(&v) != 0 || m.side(&v) != 0 {
			t.Fatalf("the point of %v and %v is on side %d of %v, want %d", l, m, n.side(&v), n, want)
		}
	}
	if min(signs[-1], signs[0], signs[1]) < 1000 {
		t.Errorf("too few cases of some sign: %v", signs)
	}
}

func TestTurnAndCrossingAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	turn := func(p, q, s Point) int { return cross(q.X-p.X, q.Y-p.Y, s.X-p.X, s.Y-p.Y).Sign() }
	for range 5000 {
		ring := make([]Point, 3+r.IntN(4))
		for i := range ring {
			ring[i] = somePoint(r)
		}
		area, crosses := new(big.Int), false
		for i, p := range ring {
			q := ring[(i+1)%len(ring)]
			area.Add(area, cross(p.X, p.Y, q.X, q.Y))
			for j, a := range ring {
				b := ring[(j+1)%len(ring)]
				crosses = crosses || turn(p, q, a)*turn(p, q, b) < 0 && turn(a, b, p)*turn(a, b, q) < 0
			}
		}
		if _, _, found := Crossing(ring); found != crosses || Turn(ring) != area.Sign() {
			t.Fatalf("%v: crossing %t and turn %d, want %t and %d", ring, found, Turn(ring), crosses, area.Sign())
		}
	}
}
