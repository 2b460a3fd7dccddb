package main

import (
	"errors"
	"os"

	"re2dlab/internal/output"
	"re2dlab/shaders"
)

type shadersCommand struct {
	Dir string `arg:"" help:"A folder that is new or empty."`
}

func (c *shadersCommand) Run(g *globals) error {
	err := output.WriteFolder(c.Dir, func(partial string) error {
		return errors.Join(os.CopyFS(partial, shaders.BuiltIn()), os.CopyFS(partial, shaders.Examples()))
	})
	if err != nil {
		return err
	}
	text := c.Dir + " has re2dlab's shaders, with an example in views/ and one in effects/.\n" +
		"Draw with them by --shaders, and keep only those that you edit: " +
		"an effect costs a pass even while it does nothing."
	return g.print(map[string]any{"ok": true, "path": c.Dir}, text)
}
