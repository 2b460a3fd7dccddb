// Command re2dlab is a render lab for 2.5D worlds: a workbench around the Re2D World renderer,
// and commands that take pictures of a scene and check them.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/alecthomas/kong"

	"re2dlab/lab/bundle"
	"re2dlab/renderer"
)

// SDL wants its windows on the thread that the process began with.
func init() { runtime.LockOSThread() }

// Exit codes.
const (
	checkFailed = 1
	badInput    = 2
)

// Errors that have been shown already, and leave only an exit code.
var (
	errCheckFailed = errors.New("a check failed")
	errReported    = errors.New("the scene has errors")
)

type commandLine struct {
	globals
	Open    openCommand    `cmd:"" default:"withargs" help:"Open the workbench. This is the default command."`
	Shot    shotCommand    `cmd:"" help:"Write one picture of a scene."`
	Compile compileCommand `cmd:"" help:"Check a map and compile it."`
	Verify  verifyCommand  `cmd:"" help:"Hold the GPU's pictures of a scene against exact rays."`
	Import  importCommand  `cmd:"" help:"Turn a level in another format into a scene folder."`
	Golden  goldenCommand  `cmd:"" help:"Check and approve golden pictures."`
	Bench   benchCommand   `cmd:"" help:"Time a scene along a camera path."`
	Compare compareCommand `cmd:"" help:"Time two variants of a scene in turn, and say which is faster."`
	Frame   frameCommand   `cmd:"" help:"Time the passes and lights of one frame, or write one of its targets."`
	Diff    diffCommand    `cmd:"" help:"Tell how two frames differ: their pixels, inputs, counters and passes."`
	Report  reportCommand  `cmd:"" help:"Judge run files, and write them up as a page."`

	New        newCommand        `cmd:"" help:"Write a small scene to start from."`
	Shaders    shadersCommand    `cmd:"" help:"Write the built-in GLSL, to edit for --shaders."`
	Build      buildCommand      `cmd:"" help:"Make one program that holds a scene and plays it."`
	Completion completionCommand `cmd:"" help:"Print the script that completes these commands in a shell."`
}

type globals struct {
	convertFlags `group:"Files of other formats"`
	runFlags
	Shaders string `placeholder:"DIR" type:"existingdir" help:"Draw with this folder's GLSL files in place of the built-in ones. It needs glslang."`
}

// runFlags are those that a built program has too.
type runFlags struct {
	GPU     string      `env:"R2D_GPU" placeholder:"NAME" help:"The SDL_GPU back end; see --list-gpu."`
	Device  string      `enum:"auto,software" default:"auto" help:"\"software\" draws with Mesa's lavapipe even where there is a GPU."`
	JSON    bool        `help:"Print the result as one JSON value."`
	Version versionFlag `help:"Print the version and stop."`
}

// parse reads re2dlab's command line or, in a program that carries a scene, the player's.
func parse() (*kong.Context, *globals, error) {
	scene, err := bundle.Carried()
	if err != nil {
		return nil, nil, err
	}
	var line commandLine
	var player playerLine
	grammar, name, about := any(&line), "re2dlab", kong.PostBuild(describe)
	if scene != "" {
		grammar = &player
		name = filepath.Base(scene)
		about = kong.Description("A scene that was built with re2dlab. " +
			"F11 fills the screen, and --lab brings the panels.")
	}
	parser := kong.Must(grammar, kong.Name(name), about,
		kong.WithHyphenPrefixedParameters(true), kong.Bind(carried(scene)))
	args := os.Args[1:]
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	context, err := parser.Parse(args)
	if err == nil {
		err = checkOneIWAD(context)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w; see %s --help", err, name)
	}
	if scene != "" {
		line.runFlags = player.runFlags
	}
	return context, &line.globals, nil
}

func main() {
	context, line, err := parse()
	if err == nil {
		err = context.Run(line)
	} else {
		line = &globals{runFlags: runFlags{JSON: slices.Contains(os.Args, "--json")}}
	}
	switch {
	case err == nil:
	case errors.Is(err, errCheckFailed):
		os.Exit(checkFailed)
	default:
		if !errors.Is(err, errReported) {
			reportFailure(context, err)
		}
		if !errors.Is(err, errPrinted) && line.JSON {
			_ = line.print(map[string]any{"ok": false, "error": err.Error()}, "") // it is failing anyway
		}
		os.Exit(badInput)
	}
}

// errPrinted marks a failure whose JSON has been printed.
var errPrinted = fmt.Errorf("%w", errReported)

// print writes a result to standard output: as JSON if that was asked for, and else as text.
func (g *globals) print(value any, text string) error {
	if !g.JSON {
		_, err := fmt.Println(text)
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// withDevice runs work with a device open.
func (g *globals) withDevice(window bool, work func(*renderer.Device) error) error {
	options := renderer.DeviceOptions{Backend: g.GPU, Software: g.Device == "software", Window: window}
	device, err := renderer.OpenDevice(options)
	if err != nil {
		return err
	}
	return errors.Join(work(device), device.Close())
}
