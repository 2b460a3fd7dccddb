package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"re2dlab/internal/stopwatch"
	"re2dlab/lab"
	"re2dlab/renderer"
	"re2dlab/shaders"
)

// reloads saves each kind of file while final_acceptance plays at the size of the workbench's
// viewport, and times the way to the first frame that shows it.
func (s *session) reloads() {
	dir := filepath.Join(s.out, "reloaded")
	s.re2dlab("new", dir, "--from", "final_acceptance")
	defer os.RemoveAll(dir)
	device, err := renderer.OpenDevice(renderer.DeviceOptions{})
	check(err)
	glsl := filepath.Join(dir, "glsl")
	check(os.CopyFS(glsl, shaders.BuiltIn()))
	l, err := lab.Open(dir, lab.Options{Device: device, Width: 640, Height: 480, Watch: true, Shaders: glsl})
	check(err)
	l.AlwaysDraw = true
	// tick plays one frame at no more than 60 a second, and returns its milliseconds.
	tick := func() float64 {
		watch := stopwatch.Start()
		_, err := l.Tick(1.0 / 60)
		check(err)
		time.Sleep(time.Second/60 - watch.Elapsed())
		return watch.Milliseconds()
	}
	steady := func() float64 {
		var frames []float64
		for range 12 {
			frames = append(frames, tick())
		}
		return quantile(frames, 0.5)
	}
	steady()
	saved := [...]string{"art/brick.png", "art/materials.json", "station.re2dmap", "art/pig.character.json", "main.js"}
	for _, name := range saved {
		var delays, stalls []float64
		for range 5 {
			file, frame := filepath.Join(dir, name), steady()
			data, err := os.ReadFile(file)
			check(err)
			before := l.Reloader.Reloads()
			sinceSave := stopwatch.Start()
			check(os.WriteFile(file, append(data, ' '), 0o666)) // which a PNG ignores too
			var frames []float64
			for l.Reloader.Reloads() == before {
				frames = append(frames, tick())
				check(l.Problems().Err())
			}
			delays = append(delays, sinceSave.Milliseconds()-frame)
			stalls = append(stalls, slices.Max(frames)/frame)
		}
		s.row("saving "+name+": ms beyond a frame", quantile(delays, 0.5), atMost(150))
		s.row("saving "+name+": longest frame, frames", quantile(stalls, 0.5), atMost(2))
	}
	s.shaderEdits(l, glsl, tick)
	l.Close()
	check(device.Close())
}

// shaderEdits changes a constant in a shader to a value that no cache has seen, and times the way to its picture.
func (s *session) shaderEdits(l *lab.Lab, dir string, tick func() float64) {
	edits := [...]struct{ name, factor string }{
		{"lights.glsl", "max(mapped, 0.0)"},
		{"post.frag", "graded(gl_FragCoord.xy)"},
	}
	for _, edit := range edits {
		name := edit.name
		file := filepath.Join(dir, name)
		data, err := os.ReadFile(file)
		check(err)
		var delays []float64
		for range 3 {
			scaled := fmt.Sprintf("%.7f * %s", 1-rand.Float64()/4, edit.factor)
			edited := strings.Replace(string(data), edit.factor, scaled, 1)
			before := l.Reloader.Reloads()
			sinceSave := stopwatch.Start()
			check(os.WriteFile(file, []byte(edited), 0o666))
			for l.Reloader.Reloads() == before {
				tick()
				check(l.Problems().Err())
			}
			delays = append(delays, sinceSave.Milliseconds())
		}
		s.row("saving "+name+": ms to its picture", quantile(delays, 0.5), atMost(1000))
	}
}
