package stopwatch

import (
	"testing"
	"time"
)

// A busy machine makes some steps long, but not the shortest of many.
func TestTheClockMovesInFineSteps(t *testing.T) {
	const coarse = 100 * time.Microsecond // Go's own clock on Windows has no step under 500 µs
	shortest := time.Hour
	for range 200 {
		watch := Start()
		var step time.Duration
		for step == 0 {
			step = watch.Elapsed()
		}
		shortest = min(shortest, step)
	}
	if shortest < 0 || shortest >= coarse {
		t.Errorf("the shortest step is %v", shortest)
	}
}

// Each clock is read on both sides of the other, so that no delay can fail the test. Under Wine
// another process moves Go's clock, and a busy machine can make that late; so one agreement is enough.
func TestTheClockKeepsPaceWithGos(t *testing.T) {
	const goStep = 16 * time.Millisecond
	for range 20 {
		outer := time.Now()
		watch := Start()
		inner := time.Now()
		time.Sleep(200 * time.Millisecond)
		least := time.Since(inner) - goStep
		got := watch.Elapsed()
		most := time.Since(outer) + goStep
		if least <= got && got <= most {
			return
		}
		t.Logf("%v have passed, and by Go's clock %v to %v", got, least, most)
	}
	t.Error("the clocks never agree")
}

func TestALapStartsTheWatchAgain(t *testing.T) {
	const anHour = 3_600_000
	watch := Watch{started: now() - time.Hour}
	if lap := watch.Lap(); lap < anHour {
		t.Errorf("an hour's lap took %v ms", lap)
	}
	if since := watch.Milliseconds(); since >= anHour {
		t.Errorf("%v ms have passed since the lap", since)
	}
}

func TestReadingTheClockAllocatesNothing(t *testing.T) {
	watch := Start()
	if count := testing.AllocsPerRun(100, func() { watch.Lap() }); count != 0 {
		t.Errorf("%v allocations a lap", count)
	}
}
