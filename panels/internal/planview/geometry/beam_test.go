package geometry

import (
	"math"
	"testing"

	"re2dlab/world"
)

// litAbove reports whether a light gives anything to the upright line over a point, between two heights.
func litAbove(l *world.Light, p world.Vec2, low, high float64) bool {
	for h := low; h <= high; h += 0.02 {
		if l.Share(l.At, p.At(h)) > 0 {
			return true
		}
	}
	return false
}

func TestABeamCoversWhatItsLightReaches(t *testing.T) {
	const low, high, step = 0, 4, 0.125
	square := []world.Vec2{{X: -6, Y: -6}, {X: 6, Y: -6}, {X: 6, Y: 6}, {X: -6, Y: 6}}
	for _, c := range [][2]float64{ // cone and pitch
		{0, 0}, {0, -40}, {40, 0}, {40, -45}, {40, -70}, {60, -90}, {100, 60},
		{180, 0}, {220, 0}, {200, -30}, {360, 10},
	} {
		l := &world.Light{At: world.Vec3{H: 2}, Radius: 5, Yaw: 70, Cone: c[0], Pitch: c[1]}
		beam := NewBeam(l)
		var got, gotX, want, wantX float64 // areas, and their moments about the y axis
		for piece := range beam.Cut(square, low, high) {
			for i := 2; i < len(piece); i++ {
				part := area([]world.Vec2{piece[0], piece[i-1], piece[i]})
				got += part
				gotX += part * (piece[0].X + piece[i-1].X + piece[i].X) / 3
			}
		}
		for x := -6 + step/2; x < 6; x += step {
			for y := -6 + step/2; y < 6; y += step {
				if litAbove(l, world.Vec2{X: x, Y: y}, low, high) {
					want += step * step
					wantX += step * step * x
				}
			}
		}
		if math.Abs(got-want) > 0.05*want || math.Abs(gotX/got-wantX/want) > 0.1 {
			t.Errorf("cone %v at pitch %v covers %.2f m² about x %.2f, want %.2f about %.2f",
				l.Cone, l.Pitch, got, gotX/got, want, wantX/want)
		}
	}
}

func TestABeamMissesTheStoreyThatItPointsAwayFrom(t *testing.T) {
	beam := NewBeam(&world.Light{At: world.Vec3{H: 2}, Radius: 5, Cone: 40, Pitch: -60})
	if corners := beam.Outline(nil, 3, 6); len(corners) > 0 {
		t.Errorf("above a spot that points down, its outline is %v", corners)
	}
}
