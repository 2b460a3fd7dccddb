package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// Where Debian puts them.
var (
	freedoom = cmp.Or(os.Getenv("FREEDOOM2"), "/usr/share/games/doom/freedoom2.wad")
	dsda     = "/usr/games/dsda-doom"
)

// A demo turns by 1/256 of a circle in each of its frames.
const turnFrames = 256

func (s *session) freedoom() {
	if _, err := os.Stat(freedoom); err != nil {
		log.Println("leaving out Freedoom:", err)
		return
	}
	_, err := os.Stat(dsda)
	race := err == nil && os.Getenv("DISPLAY") != ""
	if !race {
		log.Println("leaving out dsda-doom, which needs to be installed and a display")
	}
	for _, number := range [2]byte{1, 12} {
		name := fmt.Sprintf("MAP%02d", number)
		args := []string{freedoom, "--map", name, "--no-monsters", "--spin", fmt.Sprint("--frames=", turnFrames)}
		run := s.bench(name, args...)
		s.row(name+": median frame, floors", run.Summary["frame_ms"].P50/run.FloorMS, target{})
		s.row(name+": p99 of the CPU's stages, ms", overFrames(run, 0.99, deciding), s.onGPU(1))
		s.row(name+": most draw calls", overFrames(run, 1, drawCalls), atMost(32))
		if race {
			s.raceDsda(name, number, args)
		}
	}
}

// raceDsda has the two programs take turns, since the machine's speed drifts.
func (s *session) raceDsda(name string, number byte, args []string) {
	args = append(args, "--window", "--width=1280", "--height=720", "--runs=1")
	var ours, theirs, ratios []float64
	for turn := range 3 {
		theirs = append(theirs, s.dsdaRate(number, "gl"))
		ours = append(ours, s.bench(name+"_window", args...).FPS)
		ratios = append(ratios, ours[turn]/theirs[turn])
	}
	s.row(name+": frames a second in a window", quantile(ours, 0.5), target{})
	s.row(name+": the same for dsda-doom, OpenGL", quantile(theirs, 0.5), target{})
	s.row(name+": the same for dsda-doom, software", s.dsdaRate(number, "sw"), target{})
	s.row(name+": times the rate of its OpenGL", quantile(ratios, 0.5), target{1.35, true})
}

var timed = regexp.MustCompile(`Timed (\d+) gametics in (\d+) realtics`)

// dsdaRate returns dsda-doom's frames a second over two turns at a map's start. It takes away
// the time of a shorter demo, so that loading and the first turn's uploads count for neither side.
func (s *session) dsdaRate(number byte, mode string) float64 {
	home, err := os.MkdirTemp("", "dsda")
	check(err)
	defer os.RemoveAll(home)
	seconds := func(turns int) float64 {
		// Version, skill, episode, map, deathmatch, respawn, fast, no monsters, who records, and who plays.
		header := []byte{109, 2, 1, number, 0, 0, 0, 1, 0, 1, 0, 0, 0}
		demo := slices.Concat(header, bytes.Repeat([]byte{0, 0, 1, 0}, turns*turnFrames))
		file := filepath.Join(home, "turn.lmp")
		check(os.WriteFile(file, append(demo, 0x80), 0o666))
		cmd := exec.Command(dsda, "-iwad", freedoom, "-timedemo", file,
			"-vidmode", mode, "-window", "-geometry", "1280x720", "-nosound")
		cmd.Dir, cmd.Env = home, append(os.Environ(), "HOME="+home)
		text, _ := cmd.CombinedOutput() // it ends a timed demo with a failure
		match := timed.FindSubmatch(text)
		if match == nil {
			log.Fatalf("%s gave no time:\n%s", cmd, text)
		}
		tics, _ := strconv.ParseFloat(string(match[2]), 64)
		return tics / 35
	}
	return 2 * turnFrames / (seconds(3) - seconds(1))
}
