// Command re2dlab is a render lab for 2.5D worlds: a workbench around the Re2D World renderer,
// and commands that take pictures of a scene and check them.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/alecthomas/kong"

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
	Report  reportCommand  `cmd:"" help:"Judge run files, and write them up as a page."`
}

type globals struct {
	convertFlags `group:"Files of other formats"`
	GPU          string `env:"R2D_GPU" placeholder:"NAME" help:"The SDL_GPU back end; see --list-gpu."`
	Device       string `enum:"auto,software" default:"auto" help:"\"software\" draws with Mesa's lavapipe even where there is a GPU."`
	Shaders      string `placeholder:"DIR" type:"existingdir" help:"Draw with the GLSL in a folder like shaders/glsl. It needs glslang."`
	JSON         bool   `help:"Print the result as one JSON value."`
}

func main() {
	var line commandLine
	parser := kong.Must(&line, kong.Name("re2dlab"), kong.WithHyphenPrefixedParameters(true),
		kong.Description("A render lab for 2.5D worlds. SCENE is a folder, a map file or the name of a built-in scene."))
	context, err := parser.Parse(os.Args[1:])
	if err == nil {
		err = context.Run(&line.globals)
	} else {
		err, line.JSON = fmt.Errorf("%w; see re2dlab --help", err), slices.Contains(os.Args, "--json")
	}
	switch {
	case err == nil:
	case errors.Is(err, errCheckFailed):
		os.Exit(checkFailed)
	default:
		if !errors.Is(err, errReported) {
			fmt.Fprintln(os.Stderr, err)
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
	device, err := renderer.OpenDevice(renderer.DeviceOptions{Backend: g.GPU, Software: g.Device == "software", Window: window})
	if err != nil {
		return err
	}
	return errors.Join(work(device), device.Close())
}
