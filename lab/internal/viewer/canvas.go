package viewer

import (
	"re2dlab/debugviews"
	"re2dlab/lab/display"
	"re2dlab/renderer"
)

// A canvas is a renderer with the painter of its views. It belongs to one goroutine.
type canvas struct {
	renderer *renderer.Renderer
	painter  debugviews.Painter
}

// A look is how a frame is shown.
type look struct {
	width, height int
	view          debugviews.View
	options       debugviews.Options
	wipe          display.Wipe
}

func lookOf(d *display.Display) look { return look{d.Width, d.Height, d.View, d.ViewOptions, d.Wipe} }

// dressed returns a frame with the size and the view of a look.
func (c *canvas) dressed(f renderer.Frame, l look) renderer.Frame {
	f.Width, f.Height = l.width, l.height
	f.View = c.painter.View(viewIn(&f, l.view), f.State, l.options)
	return f
}

// viewIn returns the picture itself for a view that is newer than a past frame's shaders.
func viewIn(f *renderer.Frame, view debugviews.View) debugviews.View {
	if view.IsOwn() {
		if _, err := view.Among(f.Shaders); err != nil {
			return debugviews.Final
		}
	}
	return view
}

// render draws both sides of a wipe, and returns the result of the first.
func (c *canvas) render(f renderer.Frame, l look) (renderer.Result, error) {
	f = c.dressed(f, l)
	result, err := c.renderer.Render(&f)
	f.Keep = l.wipe.Column(f.Width)
	if err == nil && f.Keep < f.Width {
		f.View = c.painter.View(viewIn(&f, l.wipe.View), f.State, l.wipe.Options)
		_, err = c.renderer.Render(&f)
	}
	return result, err
}

// read returns the exact value at a pixel, on whichever side of a wipe.
func (c *canvas) read(f renderer.Frame, l look, x, y int) (debugviews.Reading, error) {
	view, options := l.view, l.options
	if x >= l.wipe.Column(l.width) {
		view, options = l.wipe.View, l.wipe.Options
	}
	return debugviews.Read(c.renderer, c.dressed(f, l), viewIn(&f, view), options, x, y)
}
