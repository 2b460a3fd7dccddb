package main

import (
	"fmt"
	"strings"

	"re2dlab/lab"
	"re2dlab/world/convert"
)

type newCommand struct {
	Dir  string   `arg:"" help:"A folder that is new or empty."`
	From string   `placeholder:"SCENE" help:"Copy this scene instead of the starter."`
	Add  []string `sep:"none" placeholder:"PATH" help:"Let the copy take what it uses from this file or folder outside the scene."`
}

func (c *newCommand) Run(g *globals) error {
	leftOut, err := lab.NewScene(c.Dir, c.From, lab.Options{Convert: convert.Options(g.convertFlags), Add: c.Add})
	if err != nil {
		return err
	}
	text := fmt.Sprintf("%s is a new scene. Open it with re2dlab, edit its files, and save to see the change.", c.Dir)
	result := map[string]any{"ok": true, "path": c.Dir, "left_out": append([]string{}, leftOut...)}
	return g.print(result, text+listFiles("Left out, as unused and outside the scene:", leftOut))
}

// listFiles returns further lines of a command's text, or "" without any files.
func listFiles(heading string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "\n" + heading + "\n  " + printable(strings.Join(names, "\n  "))
}
