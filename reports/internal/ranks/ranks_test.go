package ranks

import (
	"math"
	"math/rand/v2"
	"testing"

	"golang.org/x/perf/benchmath"
)

func timings(random *rand.Rand, n int, scale float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = scale * math.Exp(0.2*random.NormFloat64())
	}
	return values
}

func TestUnpairedAgreesWithBenchmath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		base, head := timings(random, 1+random.IntN(12), 1), timings(random, 1+random.IntN(12), 1.2)
		got := Unpaired(base, head, 0.05).P
		want := benchmath.AssumeNothing.Compare(benchmath.NewSample(base, &benchmath.DefaultThresholds), benchmath.NewSample(head, &benchmath.DefaultThresholds)).P
		if math.Abs(got-want) > 1e-9 {
			t.Fatalf("p of %v against %v = %v, want %v", head, base, got, want)
		}
	}
}

func TestPairedAgreesWithEverySwapOfThePairs(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		n := 1 + random.IntN(9)
		base, head := timings(random, n, 1), timings(random, n, 1.2)
		// offCentre is the sum of the signed ranks, with some pairs swapped.
		offCentre := func(swapped int) (sum float64) {
			for i := range n {
				d := math.Log(head[i] / base[i])
				for j := range n {
					if math.Abs(math.Log(head[j]/base[j])) <= math.Abs(d) {
						sum += math.Copysign(1, d) * float64(1-2*(swapped>>i&1))
					}
				}
			}
			return math.Abs(sum)
		}
		want := 0.0
		for swapped := range 1 << n {
			if offCentre(swapped) >= offCentre(0) {
				want += 1 / float64(int(1)<<n)
			}
		}
		if got := Paired(base, head, 0.05).P; math.Abs(got-want) > 1e-9 {
			t.Fatalf("p of %v against %v = %v, want %v", head, base, got, want)
		}
	}
}

func TestIntervalsHoldTheTruthAndAgreeWithP(t *testing.T) {
	const trials, truth = 400, 1.1
	random := rand.New(rand.NewPCG(3, 3))
	for name, test := range map[string]func(base, head []float64, alpha float64) Shift{"paired": Paired, "unpaired": Unpaired} {
		for _, n := range []int{6, 10, exactUpTo + 5} {
			missed := 0
			for range trials {
				s := test(timings(random, n, 1), timings(random, n, truth), 0.05)
				if (s.Low > 1 || s.High < 1) != (s.P <= 0.05) {
					t.Fatalf("%s, %d runs: %+v", name, n, s)
				}
				if s.Low > truth || s.High < truth {
					missed++
				}
			}
			// 5% of the trials is 20, and three standard deviations are 13.
			if missed == 0 || missed > 33 {
				t.Errorf("%s, %d runs: the interval missed %d times in %d", name, n, missed, trials)
			}
		}
	}
}

func TestTooFewAndTies(t *testing.T) {
	same := []float64{2, 2, 2, 2, 2, 2}
	if s := Unpaired(same[:3], []float64{8, 9, 10}, 0.05); s.Enough || Needed(0.05) != 4 {
		t.Errorf("three runs a side gave %+v, and %d are said to be needed", s, Needed(0.05))
	}
	if want := (Shift{1, 1, 1, 1, true}); Paired(same, same, 0.05) != want || Unpaired(same, same, 0.05) != want {
		t.Errorf("equal timings gave %+v and %+v", Paired(same, same, 0.05), Unpaired(same, same, 0.05))
	}
}
