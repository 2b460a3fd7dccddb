package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"re2dlab/lab"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// convertFlags say what to take from a file of another format.
type convertFlags struct {
	Map        string   `placeholder:"NAME" help:"Which map of a WAD, PK3 or project. Default: the first."`
	IWAD       string   `name:"iwad" placeholder:"FILE" help:"The game's WAD, which a map takes its pictures from."`
	Files      []string `name:"file" sep:"none" placeholder:"PATH" help:"One more WAD, PK3 or folder of art."`
	NoMonsters bool     `help:"Leave a WAD's monsters out."`
	Relight    bool     `help:"Give a WAD's lamps, torches and fires lights, and its sky a sun."`
	Flat       bool     `help:"Open a Tiled map as scrolling layers, and not as terrain."`
}

// checkOneIWAD refuses a second --iwad, which would otherwise replace the first.
func checkOneIWAD(context *kong.Context) error {
	count := 0
	for _, part := range context.Path {
		if part.Flag != nil && part.Flag.Name == "iwad" {
			count++
		}
	}
	if count > 1 {
		return errors.New("--iwad is given twice; a game has one IWAD, and --file adds further packs")
	}
	return nil
}

type importCommand struct {
	File   string `arg:"" help:"A level in another format, such as a WAD, a PK3, a project's folder or a Tiled map."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"The scene's folder."`
	Force  bool   `help:"Replace files in DIR that no import wrote, or that have been changed since."`
}

func (c *importCommand) Run(g *globals) error {
	scene, err := lab.Import(c.File, c.Output, convert.Options(g.convertFlags), c.Force)
	if err != nil {
		return err
	}
	details := 0
	for _, warning := range scene.Warnings {
		if warning.Detail {
			details++
		} else {
			fmt.Fprintln(os.Stderr, warning)
		}
	}
	n := scene.Counts
	text := fmt.Sprintf("%s: %d rooms, %d movers, %d lights, %d sprites, %d pictures",
		c.Output, n["rooms"], n["movers"], n["lights"], n["sprites"], n["pictures"])
	if details > 0 {
		text += fmt.Sprintf("\n--json lists the %d warnings behind that summary, each with its place", details)
	}
	text = strings.TrimSuffix(text+"\n"+scene.Others(convert.Options(g.convertFlags)), "\n")
	text += listFiles("It holds what it took from these files outside the level's folder:", scene.Outside)
	return g.print(map[string]any{
		"ok": true, "path": c.Output, "map": scene.Map, "maps": append([]string{}, scene.Maps...),
		"counts": scene.Counts, "warnings": append(jsonc.Problems{}, scene.Warnings...),
		"outside": append([]string{}, scene.Outside...),
	}, text)
}
