package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

// reportFailure tells the user why the program ends. context is nil if it ended before a command was chosen.
func reportFailure(context *kong.Context, err error) {
	fmt.Fprintln(os.Stderr, err)
	if wantedWindow(context) {
		showIfUnseen(err)
	}
}

// wantedWindow reports whether a person is waiting for a window. No other run may wait for a click.
func wantedWindow(context *kong.Context) bool {
	if context == nil {
		return len(os.Args) == 1
	}
	switch command := context.Selected().Target.Addr().Interface().(type) {
	case *openCommand:
		return !command.Agent
	case *playCommand:
		return !command.Agent
	}
	return false
}
