// Package display holds how a scene is shown: the choices that both the user and the scene's script may make.
package display

import (
	"re2dlab/debugviews"
	"re2dlab/lab/control"
	"re2dlab/renderer"
	"re2dlab/world"
)

// The picture's size when nothing gives one.
const (
	DefaultWidth  = 1280
	DefaultHeight = 720
)

// A Display is the picture's size, view and settings, and the input of the window that shows it.
// Its fields may be changed between frames.
type Display struct {
	Width, Height int
	Title         string
	Window        Window
	View          debugviews.View
	ViewOptions   debugviews.Options
	Wipe          Wipe
	Settings      renderer.Settings
	Input         control.Input
	// Frozen, if set, is the camera that decides what is visible. Replace it, and never change it in place.
	Frozen *world.Camera
}

// A Window is what the script asks of a window that shows the scene alone.
type Window struct{ Fullscreen, HideCursor bool }

// A Wipe splits the picture between the display's view on the left and a second one on the right.
type Wipe struct {
	On      bool
	At      float64 // from 0 at the left edge to 1
	View    debugviews.View
	Options debugviews.Options
}

// Column returns the first column of the second view in a picture, which is its width without a wipe.
func (w *Wipe) Column(width int) int {
	if !w.On {
		return width
	}
	return int(min(max(w.At, 0), 1)*float64(width) + 0.5)
}
