package scenes_test

import (
	"bytes"
	"image"
	"io/fs"
	"maps"
	"math"
	"slices"
	"testing"

	"re2dlab/internal/stress"
	"re2dlab/lab"
	"re2dlab/renderer"
	"re2dlab/scenes"
)

func TestStressScenesAreWhatTheGeneratorWrites(t *testing.T) {
	for scene, spec := range stress.Scenes {
		for name, want := range spec.Files() {
			if got, _ := fs.ReadFile(scenes.FS, scene+"/"+name); !bytes.Equal(got, want) {
				t.Errorf(`%s/%s is stale; run "make art"`, scene, name)
			}
		}
	}
}

// lightsPerPixel returns how many lights reach the average pixel: in radius, facing it and not in shadow.
func lightsPerPixel(t *testing.T, l *lab.Lab) (sum float64) {
	frame := l.Present()
	for _, light := range frame.State.Lights {
		if !slices.ContainsFunc(inspect(t, l).Lights, func(u renderer.LightInUse) bool { return frame.State.Lights[u.Index].Key == light.Key }) {
			continue
		}
		frame.View = renderer.View{Channel: renderer.Dynamic, Light: light.Key}
		values, err := l.Viewer.Renderer.Probe(&frame, image.Rect(0, 0, l.Width, l.Height))
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range values {
			if v.RGB[0] > 0 {
				sum += 1 / float64(len(values))
			}
		}
	}
	return sum
}

func TestStressScenesHaveTheirCounts(t *testing.T) {
	// The least of each count. Sizes of the whole map may be a quarter more.
	for name, want := range map[string]struct {
		cells, surfaces, lights, sprites, visibleCells, relevant, shadowed int
		perPixel                                                           float64
	}{
		"stress_a": {100, 1000, 8, 10, 16, 8, 0, 1},
		"stress_b": {500, 8000, 64, 30, 30, 12, 0, 2},
		"stress_c": {0, 0, 128, 50, 0, 16, 16, 4},
	} {
		l := start(t, name, "").Lab
		s := l.State()
		about := func(got, want int) bool { return want == 0 || want <= got && got <= want*5/4 }
		if w := s.World; !about(len(w.Cells), want.cells) || !about(len(w.Surfaces), want.surfaces) || len(s.Lights) != want.lights || len(s.Sprites) != want.sprites {
			t.Errorf("%s has %d cells, %d surfaces, %d lights and %d sprites", name, len(w.Cells), len(w.Surfaces), len(s.Lights), len(s.Sprites))
		}
		before, storeys := slices.Clone(s.Lights), map[float64]bool{}
		for i := 0; i < 8; i += 2 {
			l.SetCamera(l.Project().Path[i].Camera)
			if err := l.Step(0.5); err != nil {
				t.Fatal(err)
			}
			c, work := l.Counters(), l.Viewer.Last.Work
			if c.CellsVisible < want.visibleCells || c.LightsVisible != want.relevant || c.ShadowedLights != want.shadowed || len(work.Dropped) > 0 ||
				c.Re2DSpritesVisible < want.sprites*9/10 || c.DrawCalls > 16 {
				t.Errorf("%s at waypoint %d: %+v, %+v", name, i, c, work)
			}
			for _, span := range inspect(t, l).Sight.Spans {
				floor, _ := s.SpanHeights(span, s.Lights[0].At.XY())
				storeys[math.Round(floor)] = true
			}
			if got := lightsPerPixel(t, l); got < want.perPixel {
				t.Errorf("%s at waypoint %d: %.2f lights reach the average pixel, want %v", name, i, got, want.perPixel)
			}
		}
		moved := 0
		for i := range before {
			if before[i].At != s.Lights[i].At {
				moved++
			}
		}
		if moved != want.lights/4 || len(storeys) != stress.Scenes[name].Storeys {
			t.Errorf("%s: %d lights move, and floors %v show", name, moved, slices.Sorted(maps.Keys(storeys)))
		}
	}
}
