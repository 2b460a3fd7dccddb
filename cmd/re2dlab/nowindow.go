package main

import (
	"errors"

	"re2dlab/lab"
	"re2dlab/renderer"
)

func (*openCommand) workbench(*renderer.Device, *lab.Lab) error {
	return errors.New("this re2dlab was built without cgo, and so without the window; build it with \"make build\", or use shot or --agent --headless")
}
