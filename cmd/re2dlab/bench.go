package main

import (
	"cmp"
	"fmt"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/bench"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/reports"
)

type benchCommand struct {
	Scene  string `arg:""`
	Output string `short:"o" placeholder:"RUN.json" help:"Write the run file, for \"report\"."`
	routeFlags
	Runs int    `default:"6" help:"How often to play the scene. Runs are the samples of a comparison."`
	Eval string `placeholder:"JS" help:"Run this after the scene has loaded."`
}

// routeFlags say what one run of a benchmark shows.
type routeFlags struct {
	pictureFlags
	Frames *int `placeholder:"N" help:"Frames in each run (default: the length of the project's path, or 240)."`
	Spin   bool `help:"Make one turn on the spot."`
	Window bool `help:"Show each frame in a bare window, without vsync."`
}

func (*benchCommand) Help() string {
	return "Without --camera or --spin, the camera follows the path in project.json, " +
		"or else pans across the scene's shots."
}

func (c *benchCommand) Run(g *globals) error {
	if err := c.checkCounts(c.Runs); err != nil {
		return err
	}
	return g.withDevice(c.Window, func(device *renderer.Device) error {
		run, err := c.measure(g, device)
		if err != nil {
			return err
		}
		if err := writeResult(c.Output, run.JSON); err != nil {
			return err
		}
		return g.print(run, describeRun(run))
	})
}

func (c *benchCommand) measure(g *globals, device *renderer.Device) (*reports.Run, error) {
	side, err := c.open(g, device, c.Scene, c.Eval)
	if err != nil {
		return nil, err
	}
	defer side.Lab.Close()
	if err := side.Lab.CheckOutput(c.Output, ".json"); err != nil {
		return nil, err
	}
	side.Runs = c.Runs
	side.Progress = timingProgress()
	return bench.Measure(side.Lab, side.Options)
}

func (f *routeFlags) checkCounts(runs int) error {
	if least := min(runs, *cmp.Or(f.Frames, &runs)); least < 1 {
		return fmt.Errorf("--frames and --runs must be at least 1, not %d", least)
	}
	return nil
}

// open returns a scene that is ready to be timed. The caller closes its lab.
func (f *routeFlags) open(g *globals, device *renderer.Device, scene, eval string) (bench.Side, error) {
	o := bench.Options{Device: device, Spin: f.Spin, Frames: *cmp.Or(f.Frames, new(0)), Window: f.Window}
	open := g.options(device, func(l *lab.Lab) (_ project.Shot, err error) {
		o.Shot, err = f.shot(l)
		return project.Shot{}, err
	})
	open.Width, open.Height = f.size()
	l, err := lab.Open(scene, open)
	if err != nil {
		return bench.Side{}, err
	}
	if err := l.Problems().Err(); err != nil {
		l.Close()
		return bench.Side{}, fmt.Errorf("%w:\n%w", errReported, err)
	}
	o.Shot.AddEval(eval)
	return bench.Side{Lab: l, Options: o}, nil
}

func timingProgress() func(done, total int) error {
	bar := progress(1, "timing")
	return func(done, total int) error {
		if done == 1 {
			bar.ChangeMax(total)
		}
		return bar.Set(done)
	}
}

// writeResult writes what one format of a run, a report or a review makes, if a file was named for it.
func writeResult(name string, format func() ([]byte, error)) error {
	if name == "" {
		return nil
	}
	data, err := format()
	if err != nil {
		return err
	}
	return output.Write(name, data)
}

func describeRun(r *reports.Run) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s at %dx%d on %s: %d x %d frames, camera %s\n",
		r.Scene, r.Width, r.Height, r.Device, len(r.Repeats), len(r.Frames)/len(r.Repeats), r.Camera)
	fmt.Fprintf(&text, "%-18s %9s %9s %9s %9s\n", "", "p50", "p95", "p99", "max")
	for _, name := range renderer.CounterNames {
		if s := r.Summary[name]; strings.HasSuffix(name, "_ms") {
			fmt.Fprintf(&text, "%-18s %9.3f %9.3f %9.3f %9.3f\n", name, s.P50, s.P95, s.P99, s.Max)
		}
	}
	for _, name := range r.PassNames() {
		fmt.Fprintf(&text, "%-18s %9.3f on the mean\n", "pass "+printable(name), r.PassMS[name])
	}
	fmt.Fprintf(&text, "%.1f fps; the median frame is %.2f fill floors of %.3f ms; the first took %.0f ms",
		r.FPS, r.Summary["frame_ms"].P50/r.FloorMS, r.FloorMS, r.FirstFrameMS)
	return text.String()
}
