package main

import (
	"os"

	"re2dlab/internal/output"
	"re2dlab/shaders"
)

type shadersCommand struct {
	Dir string `arg:"" help:"A folder that is new or empty."`
}

func (c *shadersCommand) Run(g *globals) error {
	err := output.WriteFolder(c.Dir, func(partial string) error { return os.CopyFS(partial, shaders.BuiltIn()) })
	if err != nil {
		return err
	}
	text := c.Dir + " has re2dlab's shaders. Draw with them by --shaders, and keep only those that you edit."
	return g.print(map[string]any{"ok": true, "path": c.Dir}, text)
}
