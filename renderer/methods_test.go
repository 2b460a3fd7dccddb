package renderer_test

import (
	"fmt"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/scenes/scenetest"
)

// colonnade is a hall with a bridge, six pillars, and up to 16 lamps that are all in view.
func colonnade(t testing.TB, lights int) *scenetest.Scene {
	solids := []string{`{"polygon": BOX(6,-4,7,4), "bottom": 3, "top": 3.3}`}
	for i := range 6 {
		solids = append(solids, fmt.Sprintf(`{"polygon": BOX(%d,%d,%[1]d.6,%[3]g), "bottom": 0, "top": %[4]d}`, 2+3*(i/2), i%2*3-2, float64(i%2*3)-1.4, 1+i))
	}
	s := hall(t, dark, `"solids": [`+strings.Join(solids, ",")+`]`)
	for i := range lights {
		s.AddLight(at(1+3*float64(i%4), []float64{0, -3, 3, 0.5}[i/4], 1.3+float64(i%3)), 7).Intensity = 4 / float64(lights)
	}
	s.Aim(at(-1.8, 0.3, 2.2), at(12, 0, 1))
	s.Settings.Lighting.Shadows = renderer.FastShadows
	return s
}

// BenchmarkShadows times a frame of 1280x720 by each method.
func BenchmarkShadows(b *testing.B) {
	for _, lights := range []int{4, 16} {
		for _, method := range []string{"none", "fast", "quality", "fast-uncached"} {
			b.Run(fmt.Sprintf("lights=%d/%s", lights, method), func(b *testing.B) {
				s := colonnade(b, lights)
				s.Width, s.Height = 1280, 720
				s.Settings.NoCache = method == "fast-uncached"
				switch method {
				case "none":
					s.Settings.Lighting.Shadows = renderer.NoShadows
				case "quality":
					s.Settings.Lighting.Shadows = renderer.QualityShadows
				}
				s.Draw()
				for b.Loop() {
					if _, err := s.Render(&s.Frame); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
