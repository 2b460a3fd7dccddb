package outline

import (
	"math"
	"testing"

	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestMain(m *testing.M) { scenetest.Main(m) }

func TestOutlineOfASolid(t *testing.T) {
	s := scenetest.New(t, `{"rooms": [{"id": "a", "polygon": BOX(0,0,9,9), "floor": 0, "ceiling": 4}],
		"solids": [{"id": "box", "polygon": BOX(4,4,5,5), "bottom": 1, "top": 2}]}`).State
	var surfaces []world.SurfaceID
	for id, f := range s.World.Surfaces {
		if s.World.Parts[f.Part].ID == "box" {
			surfaces = append(surfaces, world.SurfaceID(id))
		}
	}
	lens := world.Camera{X: 2, Y: 2, H: 3, Yaw: 45, Pitch: -20, FOV: 90}.Lens(96, 54)
	lengths := map[bool]float64{}
	for _, stroke := range Strokes(s, &lens, Creases(s, surfaces), 400) {
		lengths[stroke.Hidden] += stroke.To.Sub(stroke.From).Len()
	}
	if math.Abs(lengths[false]-9)+math.Abs(lengths[true]-3) > 1e-9 {
		t.Errorf("%v m of the cube's edges show and %v m are hidden, want 9 and 3", lengths[false], lengths[true])
	}
}
