package main

import (
	"re2dlab/lab/bench"
	"re2dlab/renderer"
	"re2dlab/reports"
)

type compareCommand struct {
	Scene string `arg:""`
	reportFlags
	routeFlags
	Runs int    `default:"10" help:"How often to play each side. Runs are the samples of the comparison."`
	Eval string `placeholder:"JS" help:"Run this on the new side after the scene has loaded."`
	baseFlags
}

func (*compareCommand) Help() string {
	return `--eval and --shaders make the new side, and --base-eval and --base-shaders the base. ` +
		`It exits as "report" does.`
}

func (c *compareCommand) Run(g *globals) error {
	if err := c.checkCounts(c.Runs); err != nil {
		return err
	}
	return g.withDevice(c.Window, func(device *renderer.Device) error {
		base, run, err := c.measure(g, device)
		if err != nil {
			return err
		}
		return c.report(g, []*reports.Run{run}, []*reports.Run{base})
	})
}

func (c *compareCommand) measure(g *globals, device *renderer.Device) (base, run *reports.Run, err error) {
	baseSide, err := c.open(c.globals(*g), device, c.Scene, c.BaseEval)
	if err != nil {
		return nil, nil, err
	}
	defer baseSide.Lab.Close()
	newSide, err := c.open(g, device, c.Scene, c.Eval)
	if err != nil {
		return nil, nil, err
	}
	defer newSide.Lab.Close()
	if err := c.checkOutputs(newSide.Lab.CheckOutput); err != nil {
		return nil, nil, err
	}
	baseSide.Runs, newSide.Runs = c.Runs, c.Runs
	newSide.Progress = timingProgress()
	runs, err := bench.MeasureInTurn(baseSide, newSide)
	if err != nil {
		return nil, nil, err
	}
	return runs[0], runs[1], nil
}
