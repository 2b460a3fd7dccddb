package main

import (
	"fmt"
	"runtime"

	"github.com/alecthomas/kong"

	"re2dlab/internal/version"
)

type versionFlag bool

func (versionFlag) BeforeReset(app *kong.Kong) error {
	text := fmt.Sprintf("re2dlab %s, %s %s/%s", version.String(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if !hasWindow {
		text += ", without the window"
	}
	fmt.Fprintln(app.Stdout, text)
	app.Exit(0)
	return nil
}
