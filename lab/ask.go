package lab

import (
	"cmp"
	"fmt"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/debugviews/costmap"
	"re2dlab/debugviews/explain"
	"re2dlab/renderer"
	"re2dlab/world"
)

// Explain tells why a pixel of the frame that is shown is as it is, in the final picture whatever the view.
func (l *Lab) Explain(x, y int) (*explain.Explanation, error) {
	e, err := explain.Pixel(l.renderer, l.Present(), x, y)
	if err != nil {
		return nil, err
	}
	// It has left the final picture behind. The counters stay those of the real frame.
	counters, ticked := l.counters, l.ticked
	err = l.Draw()
	l.counters, l.ticked = counters, ticked
	return e, err
}

// ValueAt returns the exact value that the view shows at a pixel, on whichever side of a wipe.
func (l *Lab) ValueAt(x, y int) (debugviews.Reading, error) {
	view, options := l.View, l.ViewOptions
	if x >= l.wipeColumn() && l.Wipe.On {
		view, options = l.Wipe.View, l.Wipe.Options
	}
	return debugviews.Read(l.renderer, l.Present(), view, options, x, y)
}

// AutoFit sets the range of a scalar view, and of the wipe's, to the values in the picture.
func (l *Lab) AutoFit() (err error) {
	if l.ViewOptions, err = debugviews.Fit(l.renderer, l.Present(), l.View, l.ViewOptions); err == nil && l.Wipe.On {
		l.Wipe.Options, err = debugviews.Fit(l.renderer, l.Present(), l.Wipe.View, l.Wipe.Options)
	}
	return err
}

// WhyHidden tells why none of a room is visible, or returns nil if some is. While visibility is
// frozen, it answers for the camera that it was frozen at.
func (l *Lab) WhyHidden(room string) (*explain.Answer, error) {
	f := l.Present()
	id, err := findRoom(f.State.World, room)
	if err != nil {
		return nil, err
	}
	return whyHidden(&f, explain.SpansOfRoom(f.State.World, id)), nil
}

// WhyCellHidden is WhyHidden for one cell, on all its storeys.
func (l *Lab) WhyCellHidden(cell world.CellID) (*explain.Answer, error) {
	f := l.Present()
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
func (l *Lab) WhyUnlit(light world.Key, at world.Vec3) (*explain.Answer, error) {
	f := l.Present()
	i := slices.IndexFunc(f.State.Lights, func(l world.Light) bool { return l.Key == light })
	if i < 0 {
		return nil, fmt.Errorf("the light is gone")
	}
	return explain.WhyUnlit(l.renderer, f, i, at)
}

// StartCostMap begins to sample the whole level, as it is now, in the background. It takes the
// place of the last one.
func (l *Lab) StartCostMap() *costmap.Map {
	l.dropCostMap()
	f := l.live()
	f.State, f.Assets, f.Settings = l.state.Clone(), l.assets.Clone(), new(l.Settings)
	f.Scroll = nil
	l.costMap = costmap.Start(f)
	return l.costMap
}

// CostMap returns the last cost map, or nil. A new map ends it.
func (l *Lab) CostMap() *costmap.Map { return l.costMap }

func (l *Lab) dropCostMap() {
	if l.costMap != nil {
		l.costMap.Stop()
	}
	l.costMap = nil
}
