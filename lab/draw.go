package lab

import (
	"image"

	"re2dlab/debugviews"
	"re2dlab/lab/history"
	"re2dlab/lab/internal/viewer"
	"re2dlab/renderer"
)

// A Texture is the values of one of a frame's targets, as the Viewer reads them.
type Texture = viewer.Texture

// Present returns the frame that is shown: the scene as it is, unless the Viewer shows another in
// its place. It is good until the next call on the Lab.
func (l *Lab) Present() renderer.Frame { return l.Viewer.Present() }

// Counters returns the measurements of the picture drawn last.
func (l *Lab) Counters() renderer.Counters { return l.Viewer.Last.Counters }

// Plots returns the script's own counters, as it has set them last.
func (l *Lab) Plots() history.Plots { return l.scene.Plots() }

// History returns the frames that Step and Tick have drawn.
func (l *Lab) History() *history.History { return &l.Viewer.History }

// Frame returns how many frames Step and Tick have drawn.
func (l *Lab) Frame() int {
	_, last := l.History().Range()
	return last
}

// Screenshot draws the frame that is shown, and returns the picture.
func (l *Lab) Screenshot() (*image.RGBA, error) {
	if err := l.Viewer.Draw(); err != nil {
		return nil, err
	}
	return l.Viewer.Renderer.Picture()
}

// Sheet returns a labelled picture of every view of the scene as it is.
func (l *Lab) Sheet() (*image.RGBA, error) {
	view := l.View
	width, height := l.Width, l.Height
	defer func() {
		l.View = view
		l.Width, l.Height = width, height
	}()
	return debugviews.Sheet(width, height, func(v debugviews.View, width, height int) (image.Image, error) {
		l.View = v
		l.Width, l.Height = width, height
		return l.Screenshot()
	})
}

// LiveFrame returns the scene as it is, whichever frame is shown. It is good until the next call on the Lab.
func (l *Lab) LiveFrame() *renderer.Frame { return l.scene.Frame() }
