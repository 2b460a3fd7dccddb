//go:build cgo

package panels

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"re2dlab/lab"
	"re2dlab/panels/internal/ui"
	"re2dlab/world/convert"
)

const recentScenes = 10

// A sceneOpener opens other scenes in the window, and keeps the list of recent ones.
type sceneOpener struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	input    *inputRouter
	viewport *viewport
	settings *settings
}

// open puts another scene in the window. If that fails, the present one stays.
func (o *sceneOpener) open(path string) error {
	if !o.mayOpen() {
		return errors.New("another scene cannot be opened while --agent drives this one")
	}
	// The flags were about the first scene.
	options := o.options.Lab
	options.Stage = nil
	options.Title = ""
	options.Convert = convert.Options{}
	options.Add = nil
	next, err := lab.Open(path, options)
	if err != nil {
		return err
	}
	o.viewport.endDrag(true)
	o.input.releaseAll()
	o.replace(next, options)
	o.rememberScene()
	o.status.notify("Opened " + path + ".")
	return nil
}

// openLater opens a scene after this frame, and reports a failure in the status bar.
func (o *sceneOpener) openLater(path string) {
	o.pace.later(func() { o.status.report(o.open(path)) })
}

func (o *sceneOpener) rememberScene() {
	scene := o.lab.Scene()
	if _, err := os.Stat(scene); err == nil {
		if whole, err := filepath.Abs(scene); err == nil {
			scene = whole
		}
	}
	others := slices.DeleteFunc(o.settings.Recent, func(old string) bool { return old == scene })
	recent := slices.Insert(others, 0, scene)
	o.settings.Recent = recent[:min(len(recent), recentScenes)]
}

func (o *sceneOpener) sceneMenu(scenes []string) {
	for _, scene := range scenes {
		if ui.MenuItem(scene, false) {
			o.openLater(scene)
		}
	}
}
