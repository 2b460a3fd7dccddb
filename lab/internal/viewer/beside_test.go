package viewer

import "testing"

func TestDraftsComeToTheSizeThatIsQuickEnough(t *testing.T) {
	for wholeMS, want := range map[float64]float64{10: 1, 30: 1, 50: 1.5, 200: 3, 9000: mostDivisor} {
		var s draftSizer
		s.note(wholeMS, 1)
		for range 10 {
			s.note(wholeMS/s.divisor/s.divisor, s.divisor)
		}
		s.note(wholeMS, 1) // the user has stopped for a moment
		if s.divisor != want {
			t.Errorf("pictures of %g ms get the divisor %g, want %g", wholeMS, s.divisor, want)
		}
	}
}

func TestOneSlowFrameMovesNothingToTheBackground(t *testing.T) {
	var b beside
	for _, c := range []struct {
		ms     float64
		frames int
		slow   bool
	}{{500, 1, false}, {2, 5, false}, {30, slowInARow, true}, {12, 100, true}, {2, quickInARow, false}} {
		for range c.frames {
			b.noteTime(c.ms)
		}
		if b.slow != c.slow {
			t.Errorf("after %d frames of %g ms, slow is %v", c.frames, c.ms, b.slow)
		}
	}
}
