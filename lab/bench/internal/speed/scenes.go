package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"re2dlab/internal/stress"
	"re2dlab/reports"
)

// frames keeps a software device's runs short.
func (s *session) frames() string {
	if s.software {
		return "--frames=30"
	}
	return "--frames=240"
}

func (s *session) stress() {
	floors := [3]float64{1.75, 2.25, 3}
	if s.software {
		floors = [3]float64{2.5, 3.5, 6}
	}
	for i, scene := range [3]string{"stress_a", "stress_b", "stress_c"} {
		run := s.bench(scene, scene, s.frames())
		s.row(scene+": fill floor, ms", run.FloorMS, target{})
		s.row(scene+": median frame, floors", run.Summary["frame_ms"].P50/run.FloorMS, atMost(floors[i]))
		s.row(scene+": visibility, lights and queues, ms", overFrames(run, 0.5, deciding), s.onGPU(0.25))
		s.row(scene+": most draw calls", overFrames(run, 1, drawCalls), atMost(16))
	}
}

// largeMap times stress_a's view in its own map and in one of 100 times the bays and lights, in turn.
func (s *session) largeMap() {
	dir := filepath.Join(s.out, "scenes")
	s.re2dlab("new", filepath.Join(dir, "final_acceptance"), "--from", "final_acceptance") // for its art
	defer os.RemoveAll(dir)
	small := stress.Scenes["stress_a"]
	large := small
	large.Title, large.Columns, large.Rows, large.Lights = "Stress A in 100 times the map", 10*small.Columns, 10*small.Rows, 100*small.Lights
	check(os.MkdirAll(filepath.Join(dir, "stress_a100"), 0o777))
	files := large.Files()
	// The script moves the same lights as in the small map: its own work is not the renderer's.
	files["main.js"] = bytes.Replace(files["main.js"], []byte(".filter("), fmt.Appendf(nil, ".slice(0, %d).filter(", small.Lights), 1)
	for name, data := range files {
		check(os.WriteFile(filepath.Join(dir, "stress_a100", name), data, 0o666))
	}
	// A software device draws on the same cores, partly while the frame is being submitted.
	cpu := func(f *reports.Frame) float64 { return f.FrameMS - f.GPUWaitMS }
	if s.software {
		cpu = deciding
	}
	var ratios []float64
	for range 3 {
		a := overFrames(s.bench("stress_a", "stress_a", s.frames()), 0.5, cpu)
		ratios = append(ratios, overFrames(s.bench("stress_a100", filepath.Join(dir, "stress_a100"), s.frames()), 0.5, cpu)/a)
	}
	s.row("100 times the map: CPU time of a frame, times", quantile(ratios, 0.5), atMost(1.15))
}

// commotion works the door and the lift, and fires, which makes a light, a flame and a decal.
const commotion = `let n = 0; $.update(() => {
  if (++n % 45 === 5) $("#red, #lift").toggle();
  if (n % 12 === 9) fire();
})`

func (s *session) midPlay() {
	run := s.bench("mid_play", "final_acceptance", "--camera=camera_05_shadow", "--eval", commotion, s.frames())
	frame := run.Summary["frame_ms"]
	s.row("final_acceptance: median frame, floors", frame.P50/run.FloorMS, target{})
	s.row("doors move and lights are born: p99 over median", frame.P99/frame.P50, s.onGPU(2))
}

// start compares a process that draws one frame with one that only creates the device.
func (s *session) start() {
	seconds := func(args ...string) float64 {
		cmd, begin := exec.Command(s.program, args...), time.Now()
		cmd.Stdin = strings.NewReader(`{"cmd": "ping"}`)
		output(cmd)
		return time.Since(begin).Seconds()
	}
	var extra []float64
	for range 6 {
		extra = append(extra, seconds("final_acceptance", "--agent", "--headless")-seconds("--list-gpu"))
	}
	s.row("first picture after the device, s", quantile(extra[1:], 0.5), atMost(0.5))
}
