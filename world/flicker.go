package world

import (
	"fmt"
	"math"
	"slices"
)

// A Flicker varies a light between Min and Max times itself, as a function of time alone.
// The zero Flicker is a steady light.
type Flicker struct {
	Min  float64 `json:"min" is:"min=0,max=1000" doc:"The least multiplier of the intensity. Default 0.5."`
	Max  float64 `json:"max" is:"min=0,max=1000" doc:"The greatest multiplier. Default 1."`
	Rate float64 `json:"rate" is:"min=0,max=1000" doc:"Changes a second; at 0 the light is steady. Default 8."`
	Seed int     `json:"seed" doc:"Lights with the same seed and rate flicker together."`
	Wave Wave    `json:"wave,omitzero" enum:"noise,stutter,blink,pulse" doc:"The flicker's shape. Default noise."`
	Duty float64 `json:"duty,omitzero" is:"min=0,max=1" doc:"The share of the time that a stutter or blink spends at max. Default 0.5."`
}

// defaultFlicker holds the values that a flicker may leave out.
var defaultFlicker = Flicker{Min: 0.5, Max: 1, Rate: 8}

// Preset gives a steady light the usual flicker, once something names its flicker at all.
func (f *Flicker) Preset() {
	if f.Rate == 0 {
		*f = defaultFlicker
	}
}

// A Wave is the course of a flicker.
type Wave uint8

// The waves.
const (
	Noise   Wave = iota // glides between random values
	Stutter             // jumps between Min and Max at random
	Blink               // jumps between them regularly
	Pulse               // a cosine
)

var waveNames = []string{"noise", "stutter", "blink", "pulse"}

func (w Wave) String() string { return waveNames[w] }

// MarshalText writes the wave's name.
func (w Wave) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads a wave's name.
func (w *Wave) UnmarshalText(text []byte) error {
	i := slices.Index(waveNames, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a wave", text)
	}
	*w = Wave(i)
	return nil
}

// at returns the multiplier at a time. A blink or pulse with seed 0 starts its cycle, at Max, at time 0.
func (f *Flicker) at(time float64) float64 {
	if f.Rate == 0 {
		return 1
	}
	step, t := math.Modf(time * f.Rate)
	if f.Wave == Blink || f.Wave == Pulse {
		// Multiples of the golden ratio spread any run of seeds evenly round the cycle.
		t += float64(f.Seed)*math.Phi + timeTolerance
		t -= math.Floor(t)
	}
	var share float64
	switch a := noise(f.Seed, int64(step)); f.Wave {
	case Noise:
		share = a + (noise(f.Seed, int64(step)+1)-a)*t*t*(3-2*t)
	case Stutter:
		share = f.high(a)
	case Blink:
		share = f.high(t)
	case Pulse:
		share = (1 + math.Cos(2*math.Pi*t)) / 2
	}
	return f.Min + (f.Max-f.Min)*share
}

// high returns 1 for a number from [0, 1) that falls within the duty, and else 0.
func (f *Flicker) high(x float64) float64 {
	if x < f.Duty || f.Duty == 0 && x < 0.5 {
		return 1
	}
	return 0
}

// noise hashes to [0, 1) with the SplitMix64 finaliser.
func noise(seed int, step int64) float64 {
	z := (uint64(seed)<<32 + uint64(step) + 1) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64((z^z>>31)>>11) / (1 << 53)
}

// A FlickerSpec is a flicker as maps write it.
type FlickerSpec struct {
	Wave Wave     `json:"wave" enum:"noise,stutter,blink,pulse" doc:"noise glides and stutter jumps at random; blink and pulse are regular. Default noise."`
	Min  *float64 `json:"min" is:"min=0,max=1000" doc:"The least multiplier. Default 0.5."`
	Max  *float64 `json:"max" is:"min=0,max=1000" doc:"The greatest multiplier. Default 1."`
	Rate *float64 `json:"rate" is:"min=0,max=1000" doc:"New random values, or cycles, per second. Default 8."`
	Duty float64  `json:"duty" is:"positive,max=1" doc:"The share of the time that a stutter or blink spends at max. Default 0.5."`
	Seed int      `json:"seed" doc:"Lights with the same seed and rate flicker together."`
}

// Flicker fills in what the spec leaves out. A nil spec is a steady light.
func (spec *FlickerSpec) Flicker() Flicker {
	if spec == nil {
		return Flicker{}
	}
	f := defaultFlicker
	f.Wave, f.Duty, f.Seed = spec.Wave, spec.Duty, spec.Seed
	set(&f.Min, spec.Min)
	set(&f.Max, spec.Max)
	set(&f.Rate, spec.Rate)
	return f
}
