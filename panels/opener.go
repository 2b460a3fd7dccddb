//go:build cgo

package panels

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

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
	leave    *leaveDialog

	loading *loading    // the scene that is to come next, or nil
	opened  func(error) // is told how that has ended
}

// open puts another scene in the window at once. If that fails, the present one stays.
func (o *sceneOpener) open(path string) (err error) {
	o.start(path, func(failure error) { err = failure })
	if o.loading != nil {
		o.finish()
	}
	return err
}

// start begins to load another scene, while the present one goes on. opened is told how that ends.
func (o *sceneOpener) start(path string, opened func(error)) {
	switch {
	case !o.mayOpen():
		opened(errors.New("another scene cannot be opened while --agent drives this one"))
		return
	case o.loading != nil:
		opened(errors.New(o.loading.path + " is still being opened"))
		return
	}
	// The flags were about the first scene.
	options := o.options.Lab
	options.Stage = nil
	options.Title = ""
	options.Convert = convert.Options{}
	options.Add = nil
	o.loading = startLoading(path, options)
	o.opened = opened
}

// poll swaps in the scene that has been loaded.
func (o *sceneOpener) poll() {
	if o.loading != nil && o.loading.endsWithin(0) {
		o.finish()
	}
}

func (o *sceneOpener) finish() {
	loaded := o.loading
	o.loading = nil
	next, err := loaded.wait()
	if err == nil {
		o.viewport.endDrag(true)
		o.input.releaseAll()
		o.replace(next, loaded.options)
		o.rememberScene()
		o.status.notify("Opened " + loaded.path + ".")
	}
	o.opened(err)
	o.pace.redraw()
}

// abandon waits for a scene that is loading, and closes it.
func (o *sceneOpener) abandon() {
	if o.loading != nil {
		o.loading.discard()
		o.loading = nil
	}
}

// ask starts to open a scene once the user has said what is to become of the experiments.
func (o *sceneOpener) ask(path string, opened func(error)) {
	o.leave.ask("open", func() { o.start(path, opened) })
}

// openLater asks after this frame, and reports a failure in the status bar.
func (o *sceneOpener) openLater(path string) {
	o.pace.later(func() { o.ask(path, func(err error) { o.status.report(err) }) })
}

func (o *sceneOpener) badge(v *viewport) {
	if o.loading != nil {
		v.badge(ui.ColorText, "Opening "+o.loading.path+"…")
	} else if v.lab.Reloader.Busy() {
		v.badge(ui.ColorDim, "Reloading…")
	}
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
