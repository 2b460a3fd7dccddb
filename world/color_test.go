package world

import "testing"

func TestEncodeUndoesLinear(t *testing.T) {
	for i := range 256 {
		c := Color{R: uint8(i), G: uint8(255 - i)}
		light := c.Linear()
		if got := Encode([3]float64{float64(light[0]), float64(light[1]), float64(light[2])}); got != c {
			t.Errorf("%v comes back as %v", c, got)
		}
	}
}
