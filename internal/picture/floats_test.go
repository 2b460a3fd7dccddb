package picture

import (
	"math"
	"slices"
	"testing"
)

func TestPixelsThatAreNotFiniteAreCountedAndMarked(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	f := &Floats{Width: 3, Height: 1, Pix: [][4]float32{{-1, 2, 4, 1}, {0, nan, 0, 1}, {inf, 0, 0, 1}}}
	if got := f.Bounds(); got != (Bounds{Low: -1, High: 4, NotFinite: 2}) {
		t.Errorf("the bounds are %+v", got)
	}
	if got := f.Shown(0, 4).Pix; !slices.Equal(got, []byte{0, 188, 255, 255, 255, 0, 255, 255, 255, 0, 255, 255}) {
		t.Errorf("it is shown as %v", got)
	}
	if got := f.Channel(2).Bounds(); got != (Bounds{High: 4}) {
		t.Errorf("blue has the bounds %+v", got)
	}
}
