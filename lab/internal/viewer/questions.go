package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/debugviews/dissect"
	"re2dlab/debugviews/explain"
	"re2dlab/internal/picture"
	"re2dlab/lab/background"
	"re2dlab/renderer"
	"re2dlab/reports"
	"re2dlab/world"
)

// Explain tells why a pixel of the frame that is shown is as it is, in the final picture whatever the view.
func (v *Viewer) Explain(x, y int) (*explain.Explanation, error) {
	if err := v.needDevice(); err != nil {
		return nil, err
	}
	e, err := explain.Pixel(v.Renderer, v.Present(), x, y)
	if err != nil {
		return nil, err
	}
	v.restore()
	return e, v.failure
}

// Dissect starts to time each pass and light of the frame that is shown, so many times.
func (v *Viewer) Dissect(rounds int) *background.Task[*dissect.Frame] {
	return measure(v, []renderer.Frame{v.frame()}, func(m Measurement) (*dissect.Frame, error) {
		return dissect.Measure(m.Renderer, m.Frames[0], dissect.Options{Rounds: rounds, Between: m.Between})
	})
}

// Diff starts some work that tells how two frames differ, at the display's size and in its view.
func (v *Viewer) Diff(
	from, to *renderer.Frame, work func(Measurement) (*reports.FrameDiff, error),
) *background.Task[*reports.FrameDiff] {
	return measure(v, []renderer.Frame{*from, *to}, work)
}

// A Measurement is what long work on some frames has for itself.
type Measurement struct {
	Renderer *renderer.Renderer
	Frames   []renderer.Frame
	// Between lets a live picture be drawn. Its error says that the work is to end.
	Between func() error
}

// measure starts long work. With a background device, that takes turns with the live pictures, on a
// renderer of its own, so that neither is in the other's times or caches.
func measure[T any](v *Viewer, frames []renderer.Frame, work func(Measurement) (T, error)) *background.Task[T] {
	b := &v.beside
	m := Measurement{Renderer: v.Renderer, Between: func() error { return nil }}
	for _, f := range frames {
		m.Frames = append(m.Frames, new(canvas).dressed(b.detached(f), lookOf(v.scene.Display)))
	}
	if !b.ready() {
		v.Invalidate()
		return background.Finished(work(m))
	}
	gpu, _ := b.device.Open() // it is ready
	m.Between = func() error {
		b.device.Pause()
		if b.closing.Load() {
			return errors.New("the scene was closed")
		}
		return nil
	}
	b.measuring.Add(1)
	return background.StartLong(b.device, func() (T, error) {
		defer b.measuring.Add(-1)
		m.Renderer = renderer.New(gpu)
		defer m.Renderer.Close()
		return work(m)
	})
}

// A Texture is the values of one of a frame's targets.
type Texture struct {
	Name string
	*picture.Floats
}

// Read starts to read one of the targets of the frame that is shown. A wipe is left out.
func (v *Viewer) Read(reading renderer.Reading) *background.Task[Texture] {
	return askByDrawing(v, func(c *canvas, f renderer.Frame, l look) (t Texture, err error) {
		t.Floats, t.Name, err = c.renderer.Read(new(c.dressed(f, l)), reading)
		return t, err
	})
}

// Contents starts to list what the frame that is shown draws, and what the GPU holds for it, without any times.
func (v *Viewer) Contents() *background.Task[*dissect.Frame] {
	return askByDrawing(v, func(c *canvas, f renderer.Frame, l look) (*dissect.Frame, error) {
		return dissect.List(c.renderer, c.dressed(f, l))
	})
}

// askByDrawing is ask for work that draws over the renderer's picture, which Refresh must then draw again.
func askByDrawing[T any](v *Viewer, work func(*canvas, renderer.Frame, look) (T, error)) *background.Task[T] {
	inBackground := v.drawsBeside()
	if !inBackground {
		v.Invalidate()
	}
	return ask(v, inBackground, work)
}

func (v *Viewer) drawsBeside() bool { return !v.Here && v.beside.wanted() }

// ValueAt returns the exact value that the view shows at a pixel, on whichever side of a wipe.
func (v *Viewer) ValueAt(x, y int) (debugviews.Reading, error) {
	if err := v.needDevice(); err != nil {
		return debugviews.Reading{}, err
	}
	return v.here.read(v.frame(), lookOf(v.scene.Display), x, y)
}

// StartValueAt is ValueAt on the device that draws the live pictures.
func (v *Viewer) StartValueAt(x, y int) *background.Task[debugviews.Reading] {
	return ask(v, v.drawsBeside(), func(c *canvas, f renderer.Frame, l look) (debugviews.Reading, error) {
		return c.read(f, l, x, y)
	})
}

// AutoFit sets the range of a scalar view, and of the wipe's, to the values in the picture.
func (v *Viewer) AutoFit() (err error) {
	d := v.scene.Display
	d.ViewOptions, err = debugviews.Fit(v.Renderer, v.Present(), d.View, d.ViewOptions)
	if err == nil && d.Wipe.On {
		d.Wipe.Options, err = debugviews.Fit(v.Renderer, v.Present(), d.Wipe.View, d.Wipe.Options)
	}
	return err
}

// WhyHidden tells why none of a room is visible, or returns nil if some is. While visibility is
// frozen, it answers for the camera that it was frozen at.
func (v *Viewer) WhyHidden(room string) (*explain.Answer, error) {
	f := v.Present()
	id, err := f.State.World.FindRoom(room)
	if err != nil {
		return nil, err
	}
	return whyHidden(&f, explain.SpansOfRoom(f.State.World, id)), nil
}

// WhyCellHidden is WhyHidden for one cell, on all its storeys.
func (v *Viewer) WhyCellHidden(cell world.CellID) (*explain.Answer, error) {
	f := v.Present()
	cells := f.State.World.Cells
	if cell < 0 || int(cell) >= len(cells) {
		return nil, fmt.Errorf("the map has cells 0 to %d, not %d", len(cells)-1, cell)
	}
	var spans []world.SpanID
	for id := cells[cell].Spans.First; id < cells[cell].Spans.End; id++ {
		spans = append(spans, id)
	}
	return whyHidden(&f, spans), nil
}

func whyHidden(f *renderer.Frame, spans []world.SpanID) *explain.Answer {
	lens := cmp.Or(f.CullFrom, &f.Camera).Lens(f.Width, f.Height)
	return explain.WhyHidden(f.State, &lens, spans)
}

// WhyUnlit tells why a light gives nothing to a point, or returns nil if it does give.
func (v *Viewer) WhyUnlit(light world.Key, at world.Vec3) (*explain.Answer, error) {
	if err := v.needDevice(); err != nil {
		return nil, err
	}
	f := v.Present()
	i := slices.IndexFunc(f.State.Lights, func(l world.Light) bool { return l.Key == light })
	if i < 0 {
		return nil, errors.New("the light is gone")
	}
	return explain.WhyUnlit(v.Renderer, f, i, at)
}
