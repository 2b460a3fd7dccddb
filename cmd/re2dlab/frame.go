package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"re2dlab/debugviews"
	"re2dlab/debugviews/dissect"
	"re2dlab/debugviews/volumes"
	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/renderer"
)

type frameCommand struct {
	Scene string `arg:""`
	momentFlags
	Rounds  int    `default:"9" help:"How often each pass and light is timed."`
	Target  string `placeholder:"NAME" help:"Write this target instead of measuring."`
	Level   int    `help:"The target's mip level."`
	After   string `placeholder:"PASS|BATCH" help:"Write what this pass or batch drew to, or else --target, as it stood after it."`
	Shadows string `placeholder:"LIGHT" help:"List this light's shadow volumes instead, and draw them over the picture."`
	Output  string `short:"o" placeholder:"FILE.png|FILE.exr"`
}

func (c *frameCommand) Run(g *globals) error {
	const leastRounds, mostRounds = 3, 1000
	reads := c.Target != "" || c.After != ""
	switch {
	case c.Rounds < leastRounds || c.Rounds > mostRounds:
		return fmt.Errorf("--rounds must be from %d to %d, not %d", leastRounds, mostRounds, c.Rounds)
	case reads && c.Shadows != "":
		return errors.New("--shadows goes with neither --target nor --after")
	case c.Shadows == "" && reads != (c.Output != ""):
		return errors.New("--target or --after, and --output, go together")
	case c.Level != 0 && !reads:
		return errors.New("--level needs --target")
	}
	if err := c.checkTime(); err != nil {
		return err
	}
	return g.withScene(c.Scene, c.stage, func(l *lab.Lab) error {
		switch {
		case reads:
			return c.writeTarget(g, l)
		case c.Shadows != "":
			return c.listShadows(g, l)
		}
		found, err := l.Viewer.Dissect(c.Rounds).Wait()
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
	target, err := l.Viewer.Read(renderer.Reading{After: c.After, Target: c.Target, Level: c.Level}).Wait()
	if err != nil {
		return err
	}
	b := target.Bounds()
	switch {
	case strings.EqualFold(filepath.Ext(c.Output), ".exr"):
		err = output.Write(c.Output, target.EXR())
	case target.Name == "depth": // whose values are all near 0
		err = output.WritePNG(c.Output, target.Shown(0, cmp.Or(b.High, 1)))
	default:
		err = output.WritePNG(c.Output, target.Shown(0, 1))
	}
	if err != nil {
		return err
	}
	result := map[string]any{
		"ok": true, "path": c.Output, "target": target.Name, "width": target.Width, "height": target.Height,
		"min": b.Low, "max": b.High, "not_finite": b.NotFinite,
	}
	const text = "%s: %dx%d, values from %.4g to %.4g, %d pixels not finite"
	return g.print(result, fmt.Sprintf(text, c.Output, target.Width, target.Height, b.Low, b.High, b.NotFinite))
}

func (c *frameCommand) listShadows(g *globals, l *lab.Lab) error {
	if err := l.CheckOutput(c.Output, ".png"); err != nil {
		return err
	}
	f := l.Present()
	light, err := f.State.FindLight(c.Shadows)
	if err != nil {
		return err
	}
	found, total, err := volumes.Find(renderer.NewSurvey(), f, light)
	if err != nil {
		return err
	}
	if c.Output != "" {
		picture, err := l.Screenshot()
		if err != nil {
			return err
		}
		debugviews.DrawVolumes(picture, new(f.Camera.Lens(f.Width, f.Height)), found)
		if err := output.WritePNG(c.Output, picture); err != nil {
			return err
		}
	}
	return g.print(map[string]any{"ok": true, "total": total, "volumes": found}, describeVolumes(found, total))
}

func describeVolumes(found []volumes.Volume, total int) string {
	text := fmt.Sprintf("%d volumes and cut-outs shade this frame.", total)
	for _, v := range found {
		kind, at := "volume", v.Middle()
		if v.Cutout {
			kind = "cut-out"
		}
		const line = "\n%s: a %s with %d sides, at (%.2f, %.2f, %.2f)"
		text += fmt.Sprintf(line, printable(v.Caster), kind, len(v.Ring), at.X, at.Y, at.H)
	}
	return text
}

func describeFrame(f *dissect.Frame) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	sum := 0.0
	fmt.Fprint(table, "Pass\tGPU ms\tDraws\tTriangles\n")
	for _, p := range f.Passes {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\n", printable(p.Name), p.Text(), p.Draws, p.Triangles)
		for _, b := range p.Batches {
			fmt.Fprintf(table, "  %d: %s\t\t\t%d\n", b.Number, printable(b.Program), b.Triangles)
		}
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
		fmt.Fprintf(table, "%s\t%s\t%dx%d\t%.2f\n", printable(t.Name), t.Format, t.Width, t.Height, megabytes(t.Bytes))
	}
	for _, b := range f.Buffers {
		fmt.Fprintf(table, "%s\tbuffer\t\t%.2f\n", b.Name, megabytes(b.Bytes))
	}
	_ = table.Flush() // a Builder takes all
	const summary = "%s\nThe frame takes %.2f ms, and %s of them on the GPU. Its passes add up to %.2f."
	return fmt.Sprintf(summary, &text, f.FrameMS, f.Text(), sum)
}

func megabytes(bytes int) float64 { return float64(bytes) / (1 << 20) }
