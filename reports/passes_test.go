package reports

import (
	"fmt"
	"testing"
)

func TestAComparisonNamesThePassThatSlowed(t *testing.T) {
	m := quietMachine()
	runs, base := m.alternate(8, 1.3)
	for side, all := range [][]*Run{base, runs} {
		for _, r := range all {
			r.Frames[3].PassMS = map[string]float64{
				"scene": 6 + 0.1*m.Float64(), "bloom": 1 + 3*float64(side) + 0.1*m.Float64(), "post": 0.01 * float64(1+9*side),
			}
		}
	}
	s := judged(t, runs, base).Results[0]
	if s.ChangedPass != "bloom" {
		t.Errorf("it names %q: %s", s.ChangedPass, s.Reason)
	}
	wantWords(t, s.Reason, "The pass that changed most is bloom")
}

func TestASoftwareDeviceIsJudgedByProcessorTime(t *testing.T) {
	for device, want := range map[string]Outcome{"llvmpipe (LLVM 15)": Regression, "a GPU": Unchanged} {
		m := quietMachine()
		runs, base := m.alternate(8, 1)
		for side, all := range [][]*Run{base, runs} {
			for _, r := range all {
				r.Device = device
				r.Repeats[0].ProcessorMS = 100 + 30*float64(side) + m.Float64()
			}
		}
		if s := judged(t, runs, base).Results[0]; s.Outcome != want {
			t.Errorf("on %s it is %s by %s, want %s", device, s.Outcome, s.JudgedBy, want)
		}
	}
}

func TestEachFrameSharesItsWaitAsTheNearestTimedOne(t *testing.T) {
	frames := make([]Frame, 7)
	frames[1].PassMS = map[string]float64{"a": 1, "b": 3}
	frames[5].PassMS = map[string]float64{"a": 2}
	var got []float64
	for _, shares := range passShares(frames) {
		got = append(got, shares["a"])
	}
	if want := "[0.25 0.25 0.25 0.25 1 1 1]"; fmt.Sprint(got) != want {
		t.Errorf("the shares are %v, want %s", got, want)
	}
}
