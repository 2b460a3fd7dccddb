// Command trial measures how often the verdicts are right where it runs. Each trial runs one
// bench command in alternating pairs, as "make compare" does, and judges the two sides twice:
// as they are, and with one side's times stretched by a fifth.
//
//	go run ./lab/bench/internal/trial -trials 20 -runs 10 bin/re2dlab bench SCENE --frames 60
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"re2dlab/reports"
)

const planted = 1.2

func main() {
	trials, runs := flag.Int("trials", 20, "comparisons to make"), flag.Int("runs", 10, "pairs of runs in each")
	flag.Parse()
	if err := measure(*trials, *runs, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func measure(trials, runs int, command []string) error {
	if len(command) == 0 || min(trials, runs) < 1 {
		return errors.New("usage: trial [-trials N] [-runs N] bin/re2dlab bench SCENE [FLAGS]")
	}
	passed, caught := 0, 0
	for trial := range trials {
		var sides [2][]*reports.Run
		for i := range 2 * runs {
			run, err := benchOnce(command)
			if err != nil {
				return err
			}
			side := (i + 1) / 2 % 2 // 0, 1, 1, 0, …
			sides[side] = append(sides[side], run)
		}
		same, err := judge(sides)
		if err != nil {
			return err
		}
		for _, run := range sides[1] {
			for i := range run.Frames {
				run.Frames[i].FrameMS *= planted
			}
		}
		slowed, err := judge(sides)
		if err != nil {
			return err
		}
		if same.Outcome != reports.Regression {
			passed++
		}
		if slowed.Outcome == reports.Regression {
			caught++
		}
		fmt.Printf("%3d  as it is: %-12s %+6.1f%%   slowed: %-12s %+6.1f%%\n", trial+1, same.Outcome, same.Times[0].Percent.Value, slowed.Outcome, slowed.Times[0].Percent.Value)
	}
	fmt.Printf("Unchanged code passed %d times in %d, and a slowdown of 20%% was caught %d times.\n", passed, trials, caught)
	return nil
}

func benchOnce(command []string) (*reports.Run, error) {
	cmd := exec.Command(command[0], slices.Concat(command[1:], []string{"--runs", "1", "--json"})...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	run := new(reports.Run)
	return run, json.Unmarshal(output, run)
}

func judge(sides [2][]*reports.Run) (*reports.Result, error) {
	report, err := reports.New(sides[1], sides[0], reports.DefaultThreshold)
	if err != nil {
		return nil, err
	}
	return report.Results[0], nil
}
