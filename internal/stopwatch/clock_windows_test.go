package stopwatch

import (
	"testing"
	"time"
)

func TestTicksConvertAfterAYearOfUptime(t *testing.T) {
	const year = 365 * 24 * 60 * 60
	for _, perSecond := range []int64{10_000_000, 3_000_000_000} {
		got := duration(year*perSecond+perSecond/4, perSecond)
		if want := year*time.Second + 250*time.Millisecond; got != want {
			t.Errorf("at %d Hz: %v, want %v", perSecond, got, want)
		}
	}
}
