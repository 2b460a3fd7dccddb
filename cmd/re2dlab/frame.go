package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"re2dlab/debugviews/dissect"
	"re2dlab/internal/output"
	"re2dlab/lab"
)

type frameCommand struct {
	Scene string `arg:""`
	momentFlags
	Rounds int    `default:"9" help:"How often each pass and light is timed."`
	Target string `placeholder:"NAME" help:"Write this target instead of measuring."`
	Output string `short:"o" placeholder:"FILE.png|FILE.exr"`
}

func (c *frameCommand) Run(g *globals) error {
	const leastRounds, mostRounds = 3, 1000
	if c.Rounds < leastRounds || c.Rounds > mostRounds {
		return fmt.Errorf("--rounds must be from %d to %d, not %d", leastRounds, mostRounds, c.Rounds)
	}
	if (c.Target == "") != (c.Output == "") {
		return errors.New("--target and --output go together")
	}
	if err := c.checkTime(); err != nil {
		return err
	}
	return g.withScene(c.Scene, c.stage, func(l *lab.Lab) error {
		if c.Target != "" {
			return c.writeTarget(g, l)
		}
		found, err := l.Viewer.Dissect(c.Rounds)
		if err != nil {
			return err
		}
		return g.print(struct {
			OK bool `json:"ok"`
			*dissect.Frame
		}{true, found}, describeFrame(found))
	})
}

func (c *frameCommand) writeTarget(g *globals, l *lab.Lab) error {
	if err := l.CheckOutput(c.Output, ".png", ".exr"); err != nil {
		return err
	}
	target, err := l.Viewer.ReadTarget(c.Target)
	if err != nil {
		return err
	}
	b := target.Bounds()
	switch {
	case strings.EqualFold(filepath.Ext(c.Output), ".exr"):
		err = output.Write(c.Output, target.EXR())
	case c.Target == "depth": // whose values are all near 0
		err = output.WritePNG(c.Output, target.Shown(cmp.Or(b.High, 1)))
	default:
		err = output.WritePNG(c.Output, target.Shown(1))
	}
	if err != nil {
		return err
	}
	result := map[string]any{
		"ok": true, "path": c.Output, "width": target.Width, "height": target.Height,
		"min": b.Low, "max": b.High, "not_finite": b.NotFinite,
	}
	const text = "%s: %dx%d, values from %.4g to %.4g, %d pixels not finite"
	return g.print(result, fmt.Sprintf(text, c.Output, target.Width, target.Height, b.Low, b.High, b.NotFinite))
}

func describeFrame(f *dissect.Frame) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	sum := 0.0
	fmt.Fprint(table, "Pass\tGPU ms\tDraws\tTriangles\n")
	for _, p := range f.Passes {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\n", p.Name, p.Text(), p.Draws, p.Triangles)
		sum += p.GPUMS
	}
	fmt.Fprint(table, "\nLight\tGPU ms\tCPU ms if it moves\tPixels\n")
	for _, l := range f.Lights {
		if l.Timed {
			fmt.Fprintf(table, "%s\t%s\t%.2f\t%d\n", printable(cmp.Or(l.ID, "(no id)")), l.Text(), l.CPUMS, l.Pixels)
		}
	}
	if more := len(f.Lights) - dissect.MostTimedLights; more > 0 {
		fmt.Fprintf(table, "and %d with fewer pixels, which were not timed\n", more)
	}
	fmt.Fprint(table, "\nTarget\tFormat\tSize\tMB\n")
	for _, t := range f.Targets {
		fmt.Fprintf(table, "%s\t%s\t%dx%d\t%.2f\n", printable(t.Name), t.Format, t.Width, t.Height, float64(t.Bytes)/(1<<20))
	}
	_ = table.Flush() // a Builder takes all
	const summary = "%s\nThe frame takes %.2f ms, and %s of them on the GPU. Its passes add up to %.2f."
	return fmt.Sprintf(summary, &text, f.FrameMS, f.Text(), sum)
}
