//go:build cgo

package main

import (
	"os"

	"re2dlab/lab"
	"re2dlab/panels"
)

func (c *openCommand) workbench(options lab.Options) error {
	o := panels.Options{Lab: options, FixedDT: c.FixedDT}
	if c.Agent {
		o.Requests, o.Replies = os.Stdin, os.Stdout
	}
	return panels.Run(c.Scene, o)
}
