//go:build cgo

package main

import (
	"os"

	"re2dlab/lab"
	"re2dlab/panels"
)

const hasWindow = true

func (c *openFlags) window(scene string, options lab.Options, player bool) error {
	o := panels.Options{Lab: options, FixedDT: c.FixedDT, Player: player}
	if c.Agent {
		o.Requests, o.Replies = os.Stdin, os.Stdout
	} else {
		hideOwnConsole()
	}
	return panels.Run(scene, o)
}
