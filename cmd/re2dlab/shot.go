package main

import (
	"cmp"
	"fmt"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/project"
)

type shotCommand struct {
	Scene string `arg:""`
	shotFlags
}

type shotFlags struct {
	Output string `short:"o" required:"" placeholder:"FILE.png"`
	momentFlags
}

// momentFlags choose one frame of a scene.
type momentFlags struct {
	pictureFlags
	Time *float64 `placeholder:"SECONDS" help:"Step the scene to this time first."`
	Eval string   `placeholder:"JS" help:"Run this after the scene has loaded."`
}

func (*shotCommand) Help() string { return `"--view all" writes a labelled sheet of every view.` }

func (c *shotCommand) Run(g *globals) error { return c.take(g, c.Scene) }

func (c *momentFlags) checkTime() error {
	if c.Time != nil && !(*c.Time >= 0 && *c.Time <= 3600) {
		return fmt.Errorf("--time must be from 0 to 3600 seconds, not %v", *c.Time)
	}
	return nil
}

func (c *shotFlags) take(g *globals, scene string) error {
	if err := c.checkTime(); err != nil {
		return err
	}
	take := (*lab.Lab).Screenshot
	if strings.EqualFold(c.View, "all") {
		take, c.View = (*lab.Lab).Sheet, ""
	}
	return g.withScene(scene, c.stage, func(l *lab.Lab) error {
		if err := l.CheckOutput(c.Output, ".png"); err != nil {
			return err
		}
		picture, err := take(l)
		if err == nil {
			err = output.WritePNG(c.Output, picture)
		}
		if err != nil {
			return err
		}
		width, height := picture.Rect.Dx(), picture.Rect.Dy()
		result := map[string]any{
			"ok": true, "path": c.Output, "width": width, "height": height, "counters": l.Counters(),
		}
		return g.print(result, fmt.Sprintf("%s: %dx%d", c.Output, width, height))
	})
}

func (c *momentFlags) stage(l *lab.Lab) (project.Shot, error) {
	shot, err := c.shot(l)
	width, height := c.size()
	if _, named := l.Project().Shots[c.Camera]; !named {
		shot.Width, shot.Height = l.Project().Width, l.Project().Height
	}
	shot.Width = cmp.Or(width, shot.Width)
	shot.Height = cmp.Or(height, shot.Height)
	shot.Time = *cmp.Or(c.Time, &shot.Time)
	shot.AddEval(c.Eval)
	l.Width, l.Height = shot.Size()
	return shot, err
}
