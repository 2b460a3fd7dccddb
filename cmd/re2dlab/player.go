package main

// playerLine is the command line of a program that "re2dlab build" has made.
type playerLine struct {
	runFlags
	Play playCommand     `cmd:"" default:"withargs" help:"Show the scene. This is the default command."`
	Shot playShotCommand `cmd:"" help:"Write one picture of the scene."`
}

// carried is the name that opens the program's own scene.
type carried string

type playCommand struct {
	openFlags
	Lab bool `help:"Show the scene in the workbench, with its panels."`
}

func (c *playCommand) Run(g *globals, scene carried) error {
	return c.open(g, string(scene), nil, !c.Lab)
}

type playShotCommand struct{ shotFlags }

func (c *playShotCommand) Run(g *globals, scene carried) error { return c.take(g, string(scene)) }
