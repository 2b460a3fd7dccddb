package renderer_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
	"re2dlab/world"
)

func TestTargetsHoldTheValuesOfTheFrame(t *testing.T) {
	s := furnished(t)
	s.Settings.Post.Bloom = 1
	read := func(name string) [][4]float32 {
		target, _, err := s.Read(&s.Frame, renderer.Reading{Target: name})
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
	_, _, err := s.Read(&s.Frame, renderer.Reading{Target: "scen"})
	if err == nil || !strings.Contains(err.Error(), `did you mean "scene"`) {
		t.Errorf("got %v", err)
	}
}

func TestThePictureAfterABatchHasOnlyThoseBeforeIt(t *testing.T) {
	s := furnished(t)
	s.Settings.Post.Bloom = 1
	whole := s.Draw()
	batches := s.Batches()
	if len(batches) != s.DrawCalls {
		t.Fatalf("there are %d batches and %d draw calls", len(batches), s.DrawCalls)
	}
	var before [][4]float32
	for _, b := range batches {
		values, target, err := s.Read(&s.Frame, renderer.Reading{After: fmt.Sprint(b.Number)})
		if err != nil || target != b.Target {
			t.Fatalf("after %+v: %s, %v", b, target, err)
		}
		if b.Pass == "scene" && slices.Equal(values.Pix, before) {
			t.Errorf("%+v adds nothing", b)
		}
		if b.Pass == "scene" {
			before = values.Pix
		}
	}
	for _, reading := range []renderer.Reading{{After: "scene"}, {Target: "scene"}} {
		if values, _, err := s.Read(&s.Frame, reading); err != nil || !slices.Equal(values.Pix, before) {
			t.Errorf("%+v is not the scene after its last batch (%v)", reading, err)
		}
	}
	if !slices.Equal(s.Draw().Pix, whole.Pix) {
		t.Error("reading has changed the next picture")
	}
}

func TestALargePictureHasItsMipLevels(t *testing.T) {
	const side = 4096
	checks := scenetest.PNG(side, 64, func(x, y int) color.NRGBA { return color.NRGBA([]color.RGBA{black, white}[(x+y)%2]) })
	s := papered(t, `"albedo": "p.png"`, checks)
	s.Draw()
	targets := s.Targets()
	large := targets[slices.IndexFunc(targets, func(t renderer.Target) bool { return t.Levels > 1 })]
	values, _, err := s.Read(&s.Frame, renderer.Reading{Target: large.Name, Level: 3})
	if err != nil || values.Width != side/8 {
		t.Fatalf("got %v", err)
	}
	wantNear(t, "the mean of the checks", values.Pix[1000][0], 0.5, 0.01)
	if _, _, err := s.Read(&s.Frame, renderer.Reading{Target: large.Name, Level: large.Levels}); err == nil {
		t.Error("a level past the last is read")
	}
}

func TestTexelDensityAndMipLevel(t *testing.T) {
	plain := scenetest.PNG(64, 64, func(int, int) color.NRGBA { return color.NRGBA(white) })
	s := papered(t, `"albedo": "p.png", "size": [2, 0.5]`, plain)
	wall := at(0.3, 4, 2.1)
	for _, distance := range []float64{1, 30} {
		s.Aim(wall.Sub(at(0.4*distance, distance, 0)), wall)
		wantNear(t, "texels a metre", s.ValueAt(renderer.TexelDensity, wall).RGB[0], 64, 0.5)
	}
	levelFrom := func(distance float64) float32 {
		s.Aim(wall.Sub(at(0, distance, 0)), wall)
		return s.ValueAt(renderer.MipLevel, wall).RGB[0]
	}
	wantNear(t, "the level close by", levelFrom(0.05), 0, 0)
	wantNear(t, "the levels gained at twice the distance", levelFrom(8)-levelFrom(4), 1, 0.05)
	changeMaterial(s, "paper", func(m *world.Material) { m.Albedo = "" })
	wantNear(t, "the density of a plain colour", s.ValueAt(renderer.TexelDensity, wall).RGB[0], -1, 0)
}
