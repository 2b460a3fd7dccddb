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
	"re2dlab/renderer"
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
	// That has left the final picture behind. The counters stay those of the real frame.
	_, err = v.render()
	return e, err
}

// Dissect times each pass and light of the frame that is shown, so many times.
func (v *Viewer) Dissect(rounds int) (*dissect.Frame, error) {
	if err := v.needDevice(); err != nil {
		return nil, err
	}
	found, err := dissect.Measure(v.Renderer, v.Present(), rounds)
	if err != nil {
		return nil, err
	}
	_, err = v.render()
	return found, err
}

// ReadTarget returns one of the targets of the frame that is shown.
func (v *Viewer) ReadTarget(name string) (*picture.Floats, error) {
	if err := v.needDevice(); err != nil {
		return nil, err
	}
	v.Invalidate() // a wipe is left out
	return v.Renderer.ReadTarget(new(v.Present()), name)
}

// ValueAt returns the exact value that the view shows at a pixel, on whichever side of a wipe.
func (v *Viewer) ValueAt(x, y int) (debugviews.Reading, error) {
	if err := v.needDevice(); err != nil {
		return debugviews.Reading{}, err
	}
	d := v.scene.Display
	if d.Wipe.On && x >= d.Wipe.Column(d.Width) {
		return debugviews.Read(v.Renderer, v.Present(), d.Wipe.View, d.Wipe.Options, x, y)
	}
	return debugviews.Read(v.Renderer, v.Present(), d.View, d.ViewOptions, x, y)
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
