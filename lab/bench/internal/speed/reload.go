package main

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"re2dlab/lab"
	"re2dlab/renderer"
)

// reloads saves each kind of file while final_acceptance plays at the size of the workbench's
// viewport, and times the way to the first frame that shows it.
func (s *session) reloads() {
	dir := filepath.Join(s.out, "reloaded")
	s.re2dlab("new", dir, "--from", "final_acceptance")
	defer os.RemoveAll(dir)
	device, err := renderer.OpenDevice(renderer.DeviceOptions{})
	check(err)
	l, err := lab.Open(dir, lab.Options{Device: device, Width: 640, Height: 480, Watch: true})
	check(err)
	l.AlwaysDraw = true
	// tick plays one frame at no more than 60 a second, and returns its milliseconds.
	tick := func() float64 {
		start := time.Now()
		_, err := l.Tick(1.0 / 60)
		check(err)
		time.Sleep(time.Second/60 - time.Since(start))
		return milliseconds(start)
	}
	steady := func() float64 {
		var frames []float64
		for range 12 {
			frames = append(frames, tick())
		}
		return quantile(frames, 0.5)
	}
	steady()
	for _, name := range [...]string{"art/brick.png", "art/materials.json", "station.re2dmap", "art/pig.character.json", "main.js"} {
		var delays, stalls []float64
		for range 5 {
			file, frame := filepath.Join(dir, name), steady()
			data, err := os.ReadFile(file)
			check(err)
			before, saved := l.Reloader.Reloads(), time.Now()
			check(os.WriteFile(file, append(data, ' '), 0o666)) // which a PNG ignores too
			var frames []float64
			for l.Reloader.Reloads() == before {
				frames = append(frames, tick())
				check(l.Problems().Err())
			}
			delays, stalls = append(delays, milliseconds(saved)-frame), append(stalls, slices.Max(frames)/frame)
		}
		s.row("saving "+name+": ms beyond a frame", quantile(delays, 0.5), atMost(150))
		s.row("saving "+name+": longest frame, frames", quantile(stalls, 0.5), atMost(2))
	}
	l.Close()
	check(device.Close())
}

func milliseconds(since time.Time) float64 {
	return float64(time.Since(since)) / float64(time.Millisecond)
}
