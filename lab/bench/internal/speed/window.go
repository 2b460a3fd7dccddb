package main

import (
	"log"
	"os/exec"
	"regexp"
	"strconv"
)

// window runs the workbench's own benchmarks, which walk and type with real keys in the default window.
func (s *session) window() {
	log.Println("timing the window")
	text := output(exec.Command("go", "test", "re2dlab/panels", "-run=^$", "-bench=Window", "-benchtime=3x"))
	s.row("walking in the workbench: pictures a second", metric(text, "pictures/s"), target{bound: 20, atLeast: true})
	s.row("walking in the workbench: the picture's width", metric(text, "pixels-wide"), target{})
	s.row("typing 100 characters: ms after the last key", metric(text, "ms-after-last-key"), atMost(500))
}

// metric returns the figure that stands before a unit in a Go benchmark's output.
func metric(text, unit string) float64 {
	found := regexp.MustCompile(`([\d.]+) ` + regexp.QuoteMeta(unit)).FindStringSubmatch(text)
	if found == nil {
		log.Fatalf("the benchmarks gave no %s:\n%s", unit, text)
	}
	figure, err := strconv.ParseFloat(found[1], 64)
	check(err)
	return figure
}
