package renderer_test

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"testing"

	"re2dlab/internal/stress"
	"re2dlab/renderer"
	"re2dlab/scenes"
	"re2dlab/scenes/scenetest"
)

// stressScene compiles a generated scene, whose pictures are final_acceptance's.
func stressScene(t testing.TB, generated map[string][]byte) *scenetest.Scene {
	files := scenetest.Files{}
	names, err := fs.Glob(scenes.FS, "final_acceptance/art/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		files[path.Join("..", name)], _ = fs.ReadFile(scenes.FS, name)
	}
	return scenetest.New(t, string(generated["works.re2dmap"]), files)
}

// BenchmarkStages times the CPU's part of a frame in which the camera and every fourth light move.
func BenchmarkStages(b *testing.B) {
	crowded := stress.Scenes["stress_c"]
	crowded.Near = 64
	for _, scene := range []struct {
		name  string
		files map[string][]byte
	}{
		{"stress_c", stress.Scenes["stress_c"].Files()},
		{"64_lights", crowded.Files()},
		{"pillars", stress.Halls["pillars"].Files()},
		{"bars", stress.Halls["bars"].Files()},
	} {
		b.Run(scene.name, func(b *testing.B) {
			s, survey := stressScene(b, scene.files), renderer.NewSurvey()
			s.Width, s.Height = 1920, 1080
			homes, start := slices.Clone(s.State.Lights), s.Camera
			b.ReportAllocs()
			for b.Loop() {
				s.State.Advance(1.0 / 60)
				s.Camera.X = start.X + 0.3*math.Sin(s.State.Time)
				for i := 1; i < len(homes); i += 4 {
					sin, cos := math.Sincos(2*s.State.Time + float64(i))
					s.State.Lights[i].At = homes[i].At.Add(at(sin/2, cos/2, 0))
				}
				if _, err := survey.Count(&s.Frame); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
