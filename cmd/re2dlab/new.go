package main

import (
	"fmt"

	"re2dlab/lab"
	"re2dlab/world/convert"
)

type newCommand struct {
	Dir  string `arg:"" help:"A folder that is new or empty."`
	From string `placeholder:"SCENE" help:"Copy this scene instead of the starter."`
}

func (c *newCommand) Run(g *globals) error {
	if err := lab.NewScene(c.Dir, c.From, convert.Options(g.convertFlags)); err != nil {
		return err
	}
	return g.print(map[string]any{"ok": true, "path": c.Dir}, fmt.Sprintf("%s is a new scene. Open it with re2dlab, edit its files, and save to see the change.", c.Dir))
}
