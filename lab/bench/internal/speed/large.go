package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"os/exec"
	"strings"

	"re2dlab/internal/stopwatch"
	"re2dlab/internal/stress"
)

// largeMap times a step of stress_a's view in its own map and in one of 100 times the bays and lights, in turn.
func (s *session) largeMap() {
	const rounds = 2000
	log.Println("timing steps")
	defer s.removeScenes()
	// Both are on disk, since a step first asks whether the scene's files were saved.
	small := s.startAgent(s.writeScene("stress_a1", stress.Scenes["stress_a"].Files()))
	large := s.startAgent(s.writeLargeMap())
	defer small.stop()
	defer large.stop()
	var ratios []float64
	for range rounds {
		base := small.timeStep()
		ratios = append(ratios, large.timeStep()/base)
	}
	s.row("100 times the map: a step at 32x18, times", quantile(ratios, 0.5), atMost(1.1))
}

func (s *session) writeLargeMap() (dir string) {
	small := stress.Scenes["stress_a"]
	large := small
	large.Title = "Stress A in 100 times the map"
	large.Columns, large.Rows = 10*small.Columns, 10*small.Rows
	large.Lights = 100 * small.Lights
	files := large.Files()
	// The script moves the same lights as in the small map: its own work is not the renderer's.
	sameLights := fmt.Appendf(nil, ".slice(0, %d).filter(", small.Lights)
	files["main.js"] = bytes.Replace(files["main.js"], []byte(".filter("), sameLights, 1)
	return s.writeScene("stress_a100", files)
}

// An agent is a running re2dlab that takes JSON lines.
type agent struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (s *session) startAgent(scene string) *agent {
	cmd := exec.Command(s.program, scene, "--agent", "--headless", "--width=32", "--height=18")
	requests, err := cmd.StdinPipe()
	check(err)
	replies, err := cmd.StdoutPipe()
	check(err)
	check(cmd.Start())
	return &agent{cmd: cmd, requests: requests, replies: bufio.NewReader(replies)}
}

// timeStep returns the seconds from a request for a frame to its reply.
func (a *agent) timeStep() float64 {
	watch := stopwatch.Start()
	_, err := io.WriteString(a.requests, `{"cmd": "step"}`+"\n")
	check(err)
	for {
		line, err := a.replies.ReadString('\n')
		check(err)
		if strings.Contains(line, `"ok":false`) {
			log.Fatal(line)
		}
		if strings.Contains(line, `"ok":true`) {
			return watch.Elapsed().Seconds()
		}
	}
}

func (a *agent) stop() {
	check(a.requests.Close())
	check(a.cmd.Wait())
}
