package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"re2dlab/lab"
	"re2dlab/lab/golden"
	"re2dlab/renderer"
	"re2dlab/reports"
)

type diffCommand struct {
	From string `arg:"" name:"a" help:"A capture or a scene."`
	To   string `arg:"" name:"b" optional:"" help:"Another. Without it, the two sides are variants of the first."`
	momentFlags
	baseFlags
	HTML string `placeholder:"FILE.html" help:"Write a page with a wipe and the error map."`
}

// baseFlags make the first of two variants.
type baseFlags struct {
	BaseEval    string `placeholder:"JS" help:"What --eval is for the new side."`
	BaseShaders string `placeholder:"DIR" type:"existingdir" help:"What --shaders is for the new side."`
}

// globals returns the flags for the base side.
func (f *baseFlags) globals(g globals) *globals {
	g.Shaders = f.BaseShaders
	return &g
}

func (*diffCommand) Help() string {
	return "--eval and --shaders apply to B, and --base-eval and --base-shaders to A. " +
		"It exits with 1 if any pixel differs."
}

func (c *diffCommand) Run(g *globals) error {
	if err := c.checkTime(); err != nil {
		return err
	}
	if c.To == "" && c.Eval+g.Shaders == "" && c.baseFlags == (baseFlags{}) {
		return errors.New("there is only one frame; give a second capture or scene, or --eval or --shaders")
	}
	return g.withDevice(false, func(device *renderer.Device) error {
		d, err := c.diff(g, device)
		if err != nil {
			return err
		}
		if err := writeResult(c.HTML, d.Page); err != nil {
			return err
		}
		if err := g.print(d, describeDiff(d)); err != nil || d.Same {
			return err
		}
		return errCheckFailed
	})
}

func (c *diffCommand) diff(g *globals, device *renderer.Device) (*reports.FrameDiff, error) {
	base := c.momentFlags
	base.Eval = c.BaseEval
	from, err := c.globals(*g).openScene(device, c.From, base.stage)
	if err != nil {
		return nil, err
	}
	defer from.Close()
	to, err := g.openScene(device, cmp.Or(c.To, c.From), c.stage)
	if err != nil {
		return nil, err
	}
	defer to.Close()
	if err := cmp.Or(from.CheckOutput(c.HTML, ".html"), to.CheckOutput(c.HTML, ".html")); err != nil {
		return nil, err
	}
	if from.Width != to.Width || from.Height != to.Height {
		const sizes = "the frames are %dx%d and %dx%d; give both one size with --width and --height"
		return nil, fmt.Errorf(sizes, from.Width, from.Height, to.Width, to.Height)
	}
	side := func(l *lab.Lab) golden.Side {
		return golden.Side{Frame: l.Present(), View: l.View, ReadFile: l.ReadFile}
	}
	d, err := golden.DiffFrames(to.Viewer.Renderer, side(from), side(to))
	if err != nil {
		return nil, err
	}
	d.From, d.To = c.From, c.To
	if c.To == "" {
		d.From, d.To = "base", "new"
	}
	return d, nil
}

func describeDiff(d *reports.FrameDiff) string {
	lines := []string{d.Verdict()}
	lines = append(lines, d.Edits()...)
	for _, c := range d.Counters {
		lines = append(lines, c.String())
	}
	for _, p := range d.Passes {
		lines = append(lines, fmt.Sprintf("pass %v ms", p))
	}
	for i := range lines {
		lines[i] = printable(lines[i])
	}
	return strings.Join(lines, "\n  ")
}
