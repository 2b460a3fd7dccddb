package main

import (
	"fmt"
	"os"
	"strings"

	"re2dlab/lab"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// convertFlags say what to take from a file of another format.
type convertFlags struct {
	Map        string `placeholder:"NAME" help:"Which of a WAD's maps. Default: the first."`
	IWAD       string `name:"iwad" placeholder:"FILE" help:"The WAD that a PWAD takes its pictures from."`
	NoMonsters bool   `help:"Leave a WAD's monsters out."`
	Flat       bool   `help:"Open a Tiled map as scrolling layers, and not as terrain."`
}

type importCommand struct {
	File   string `arg:"" help:"A level in another format, such as a WAD or a Tiled map."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"The scene's folder."`
	Force  bool   `help:"Replace files in DIR that no import wrote, or that have been changed since."`
}

func (c *importCommand) Run(g *globals) error {
	scene, err := lab.Import(c.File, c.Output, convert.Options(g.convertFlags), c.Force)
	if err != nil {
		return err
	}
	for _, warning := range scene.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	n := scene.Counts
	text := fmt.Sprintf("%s: %d rooms, %d movers, %d lights, %d sprites, %d pictures", c.Output, n["rooms"], n["movers"], n["lights"], n["sprites"], n["pictures"])
	text = strings.TrimSuffix(text+"\n"+scene.Others(convert.Options(g.convertFlags)), "\n")
	text += listFiles("It holds what it took from these files outside the level's folder:", scene.Outside)
	return g.print(map[string]any{
		"ok": true, "path": c.Output, "map": scene.Map, "maps": append([]string{}, scene.Maps...),
		"counts": scene.Counts, "warnings": append(jsonc.Problems{}, scene.Warnings...),
		"outside": append([]string{}, scene.Outside...),
	}, text)
}
