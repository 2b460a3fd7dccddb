package renderer_test

import (
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/world"
)

func TestTargetsHoldTheValuesOfTheFrame(t *testing.T) {
	s := furnished(t)
	s.Settings.Post.Bloom = 1
	read := func(name string) [][4]float32 {
		target, err := s.ReadTarget(&s.Frame, name)
		if err != nil {
			t.Fatal(err)
		}
		return target.Pix
	}
	light, depths := read("scene"), read("depth")
	shaded := s.Values(renderer.Shaded)
	for n, v := range s.Values(renderer.Depth) {
		if v.RGB[0] > 0 && v.Owner().Sprite == world.None {
			wantNear(t, "depth", world.Near/depths[n][0], float64(v.RGB[0]), 0.01)
			wantNear(t, "light", light[n][1], float64(shaded[n].RGB[1]), 0.005)
		}
	}
	for _, target := range s.Targets() {
		if target.Name == "" || target.Format == "" || len(read(target.Name)) != target.Width*target.Height {
			t.Errorf("%+v cannot be read", target)
		}
	}
	if _, err := s.ReadTarget(&s.Frame, "scen"); err == nil || !strings.Contains(err.Error(), `did you mean "scene"`) {
		t.Errorf("got %v", err)
	}
}
