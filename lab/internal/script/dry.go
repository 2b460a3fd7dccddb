package script

import (
	"re2dlab/lab/display"
	"re2dlab/lab/internal/source"
	"re2dlab/lab/logbook"
	"re2dlab/world/jsonc"
)

// DryRun starts a scene without a device and ends it, so that its source's Reads hold the files that
// it needs. It returns the problems, but for the script's own if that asked for a picture.
func DryRun(from source.Source) jsonc.Problems {
	screen := &display.Display{Width: display.DefaultWidth, Height: display.DefaultHeight}
	run := NewRun(from, screen, nil, &logbook.Log{})
	run.Start()
	run.Close()
	if run.Viewer.WantedDevice() {
		run.Withdraw(run.Failures())
	}
	return run.Problems()
}
