package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"re2dlab/lab"
	"re2dlab/lab/agent"
	"re2dlab/renderer"
)

type openCommand struct {
	Scene string `arg:"" default:"final_acceptance"`
	openFlags
	Add []string `sep:"none" placeholder:"PATH" help:"Let captures and copies take what they use from this file or folder outside the scene."`
}

type openFlags struct {
	pictureFlags
	Title    string  `help:"The window's title."`
	ListGPU  bool    `name:"list-gpu" help:"List the back ends and stop."`
	Agent    bool    `help:"Answer JSON lines on standard input; time moves only on \"step\"."`
	Headless bool    `help:"With --agent: open no window."`
	FixedDT  float64 `name:"fixed-dt" placeholder:"SECONDS" help:"Make every frame this long."`
}

func (c *openCommand) Run(g *globals) error { return c.open(g, c.Scene, c.Add, false) }

// open shows a scene in the workbench or, for a player, alone.
func (c *openFlags) open(g *globals, scene string, add []string, player bool) error {
	switch {
	case c.ListGPU:
		return listGPUs(g)
	case !(c.FixedDT >= 0 && c.FixedDT <= 3600):
		return fmt.Errorf("--fixed-dt must be from 0 to 3600 seconds, not %v", c.FixedDT)
	case c.Headless && !c.Agent:
		return errors.New("--headless needs --agent; for a picture without a display, use the shot command")
	}
	return g.withDevice(!c.Headless, func(device *renderer.Device) error {
		options := g.options(device, c.shot)
		options.Title, options.Watch = c.Title, true
		options.Add = add
		options.Width, options.Height = c.size()
		if !c.Headless {
			return c.window(scene, options, player)
		}
		l, err := lab.Open(scene, options)
		if err != nil {
			return err
		}
		defer l.Close()
		return agent.Serve(l, os.Stdin, os.Stdout, agent.Options{DT: c.FixedDT})
	})
}

func listGPUs(g *globals) error {
	backends, err := renderer.Backends()
	if err != nil {
		return err
	}
	var lines []string
	for _, b := range backends {
		state := map[bool]string{true: "ready", false: "unusable"}[b.Usable]
		lines = append(lines, fmt.Sprintf("%-10s %-8s %s", b.Name, state, b.Detail))
	}
	return g.print(backends, strings.Join(lines, "\n"))
}
