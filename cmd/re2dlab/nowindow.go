//go:build !cgo

package main

import (
	"errors"

	"re2dlab/lab"
)

const hasWindow = false

func (*openFlags) window(string, lab.Options, bool) error {
	return errors.New("this re2dlab was built without cgo, and so without the window; " +
		"build it with \"make build\", or use shot or --agent --headless")
}
