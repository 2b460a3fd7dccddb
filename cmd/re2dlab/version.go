package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"
)

// version is what "make dist" names the archive by. Without it, Go's own stamp counts.
var version string

type versionFlag bool

func (versionFlag) BeforeReset(app *kong.Kong) error {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	window := map[bool]string{false: ", without the window"}[hasWindow]
	fmt.Fprintf(app.Stdout, "re2dlab %s, %s %s/%s%s\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH, window)
	app.Exit(0)
	return nil
}
