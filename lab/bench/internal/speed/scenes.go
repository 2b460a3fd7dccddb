package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"re2dlab/internal/stopwatch"
	"re2dlab/internal/stress"
)

// frames keeps a software device's runs short.
func (s *session) frames() string {
	if s.software {
		return "--frames=30"
	}
	return "--frames=240"
}

// A frameCase is a scene whose median frame has a target in fill floors, on lavapipe and on a GPU.
type frameCase struct {
	name, scene   string
	flags         []string
	software, gpu float64
}

const noCutouts = "--eval=$.re2dWorld.lighting({cutoutShadows: false})"

// stress times the scenes that the targets for a frame are set on.
func (s *session) stress() {
	crowded := stress.Scenes["stress_c"]
	crowded.Near = 64
	defer s.removeScenes()
	floors := map[string]float64{}
	for _, c := range []frameCase{
		{"stress_a", "stress_a", []string{noCutouts}, 6, 1.8},
		{"stress_b", "stress_b", []string{noCutouts}, 9, 2.3},
		{"stress_c", "stress_c", []string{noCutouts}, 17, 6},
		{"stress_c_cutouts", "stress_c", nil, 0, 0},
		{"stress_c_64_lights", s.writeScene("stress_c64", crowded.Files()), []string{noCutouts}, 27, 14},
		{"stress_c_depth", "stress_c", []string{"--view=depth"}, 7, 2},
		{"stress_c_owner", "stress_c", []string{"--view=owner"}, 7, 2},
		{"stress_c_normal", "stress_c", []string{"--view=normal"}, 7, 2},
		{"pillars", s.writeScene("pillars", stress.Halls["pillars"].Files()), []string{noCutouts}, 8.5, 3.7},
		{"bars", s.writeScene("bars", stress.Halls["bars"].Files()), []string{noCutouts}, 15, 5.5},
		{"final_acceptance", "final_acceptance", []string{noCutouts}, 19, 4},
		{"final_acceptance_cutouts", "final_acceptance", nil, 23, 5},
	} {
		run := s.bench(c.name, append(c.flags, c.scene, s.frames())...)
		floors[c.name] = run.Summary["frame_ms"].P50 / run.FloorMS
		bound := c.gpu
		if s.software {
			bound = c.software
		}
		s.row(fmt.Sprintf("%s: median frame, floors of %.2f ms", c.name, run.FloorMS), floors[c.name], atMost(bound))
		if _, builtIn := stress.Scenes[c.name]; builtIn {
			s.row(c.name+": the CPU's stages, ms", overFrames(run, 0.5, deciding), target{})
			s.row(c.name+": most draw calls", overFrames(run, 1, drawCalls), atMost(16))
		}
	}
	for _, name := range [...]string{"stress_c", "final_acceptance"} {
		s.row(name+": with cut-out shadows, times", floors[name+"_cutouts"]/floors[name], atMost(1.4))
	}
}

// writeScene writes a generated scene beside a copy of final_acceptance, whose art it uses, and returns its folder.
func (s *session) writeScene(name string, files map[string][]byte) string {
	art := filepath.Join(s.out, "scenes", "final_acceptance")
	if _, err := os.Stat(art); err != nil {
		s.re2dlab("new", art, "--from", "final_acceptance")
	}
	dir := filepath.Join(s.out, "scenes", name)
	check(os.MkdirAll(dir, 0o777))
	for file, data := range files {
		check(os.WriteFile(filepath.Join(dir, file), data, 0o666))
	}
	return dir
}

func (s *session) removeScenes() { check(os.RemoveAll(filepath.Join(s.out, "scenes"))) }

// commotion works the door and the lift, and fires, which makes a light, a flame and a decal.
const commotion = `let n = 0; $.update(() => {
  if (++n % 45 === 5) $("#red, #lift").toggle();
  if (n % 12 === 9) fire();
})`

func (s *session) midPlay() {
	run := s.bench("mid_play", "final_acceptance", "--camera=camera_05_shadow", "--eval", commotion, s.frames())
	frame := run.Summary["frame_ms"]
	s.row("doors move and lights are born: p99 over median", frame.P99/frame.P50, s.onGPU(2))
}

// start compares a process that draws one frame with one that only creates the device.
func (s *session) start() {
	seconds := func(args ...string) float64 {
		cmd := exec.Command(s.program, args...)
		watch := stopwatch.Start()
		cmd.Stdin = strings.NewReader(`{"cmd": "ping"}`)
		output(cmd)
		return watch.Elapsed().Seconds()
	}
	var extra []float64
	for range 6 {
		extra = append(extra, seconds("final_acceptance", "--agent", "--headless")-seconds("--list-gpu"))
	}
	s.row("first picture after the device, s", quantile(extra[1:], 0.5), atMost(0.5))
}
