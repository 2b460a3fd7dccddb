// Command speed measures a built re2dlab against each of its targets for speed, and writes the
// HTML report of the runs. docs/performance.md gives the method.
//
//	go run ./lab/bench/internal/speed bin/re2dlab out/bench
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"re2dlab/reports"
)

// A session is one run of all the measurements.
type session struct {
	program, out string
	software     bool
	size         []string // flags
	runs         []string // the files for the report
	table        *tabwriter.Writer
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: speed RE2DLAB OUT [stress] [large] [play] [start] [freedoom] [reload] [window]")
	}
	// With two threads lavapipe's floor takes one of two values, by chance, and one is twice the other.
	check(os.Setenv("LP_NUM_THREADS", "1"))
	s := &session{program: os.Args[1], out: os.Args[2], table: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	device := strings.TrimSpace(s.re2dlab("--list-gpu"))
	s.software = strings.Contains(device, "llvmpipe")
	s.size = []string{"--width=1920", "--height=1080"}
	if s.software {
		s.size = []string{"--width=1280", "--height=720"}
	}
	fmt.Fprintf(s.table, "Measure\tFigure\tTarget\t\n")
	for _, part := range []struct {
		name    string
		measure func()
	}{
		{"stress", s.stress}, {"large", s.largeMap}, {"play", s.midPlay},
		{"start", s.start}, {"freedoom", s.freedoom}, {"reload", s.reloads}, {"window", s.window},
	} {
		if len(os.Args) == 3 || slices.Contains(os.Args[3:], part.name) {
			part.measure()
		}
	}
	fmt.Println(device, s.size)
	if check(s.table.Flush()); s.runs == nil {
		return
	}
	report := filepath.Join(s.out, "report.html")
	s.re2dlab(append([]string{"report", "-o", report}, s.runs...)...)
	fmt.Println("The report is", report)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// output runs a program to its end.
func output(cmd *exec.Cmd) string {
	text, err := cmd.CombinedOutput()
	if err != nil {
		log.Fatalf("%s: %v\n%s", cmd, err, text)
	}
	return string(text)
}

func (s *session) re2dlab(args ...string) string { return output(exec.Command(s.program, args...)) }

// bench times a scene at the session's size, unless the arguments give another.
func (s *session) bench(name string, args ...string) *reports.Run {
	log.Println("timing", name)
	file := filepath.Join(s.out, name+".json")
	s.re2dlab(slices.Concat([]string{"bench", "-o", file, "--runs=3"}, s.size, args)...)
	run, err := reports.ReadRun(file)
	check(err)
	if !slices.Contains(s.runs, file) {
		s.runs = append(s.runs, file)
	}
	return run
}

// A target is a bound on a figure. The zero target is none.
type target struct {
	bound   float64
	atLeast bool
}

func atMost(bound float64) target { return target{bound: bound} }

// onGPU returns a bound that only a real GPU's machine is held to.
func (s *session) onGPU(bound float64) target {
	if s.software {
		return target{}
	}
	return atMost(bound)
}

func (s *session) row(measure string, figure float64, t target) {
	bound, verdict := "", ""
	if t != (target{}) {
		bound, verdict = fmt.Sprint("at most ", t.bound), "met"
		if t.atLeast {
			bound = fmt.Sprint("at least ", t.bound)
		}
		if figure != t.bound && figure > t.bound != t.atLeast {
			verdict = "MISSED"
		}
	}
	fmt.Fprintf(s.table, "%s\t%.3g\t%s\t%s\n", measure, figure, bound, verdict)
}

// quantile returns the value that a share of them do not exceed.
func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1)+0.5)]
}

func overFrames(run *reports.Run, share float64, value func(*reports.Frame) float64) float64 {
	values := make([]float64, len(run.Frames))
	for i := range values {
		values[i] = value(&run.Frames[i])
	}
	return quantile(values, share)
}

// deciding is the time of the stages that need no GPU.
func deciding(f *reports.Frame) float64 {
	return f.VisibilityMS + f.LightCullMS + f.ShadowMS + f.SurfaceBuildMS
}

func drawCalls(f *reports.Frame) float64 { return float64(f.DrawCalls) }
