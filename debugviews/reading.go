package debugviews

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"re2dlab/debugviews/explain"
	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A Reading is what a view shows at one pixel.
type Reading struct {
	Value *float64 `json:"value"` // the number or id, if the view has one there
	Text  string   `json:"text"`
}

// readingFormats has one for each scalar view.
var readingFormats = map[View]string{
	Depth: "%.4f m", LightLevel: "level %.4g", DynamicLightCount: "%g lights", ShadowMask: "%.3f lit",
	TexelDensity: "%.1f texels/m", MipLevel: "mip level %.2f",
}

// Read returns the exact value of a view at a pixel of a frame. It leaves the renderer's picture as it is.
func Read(r *renderer.Renderer, frame renderer.Frame, v View, o Options, x, y int) (Reading, error) {
	frame.View = v.probe(o)
	values, err := r.Probe(&frame, image.Rect(x, y, x+1, y+1))
	if err != nil {
		return Reading{}, err
	}
	s, c, owner := frame.State, values[0].RGB, values[0].Owner()
	number := func(n float64, format string, args ...any) (Reading, error) {
		return Reading{&n, fmt.Sprintf(format, args...)}, nil
	}
	if v == Overdraw {
		return number(float64(c[0]), "%g fragments", c[0])
	}
	if frame.Flat() {
		return readFlat(r, frame, x, y)
	}
	name, span := names.Owner(s, owner), owner.Span(s)
	switch {
	case owner == renderer.Owner{Surface: world.None, Sprite: world.None}:
		return Reading{Text: name}, nil
	case v.Scalar() && c[0] < 0:
		return Reading{Text: v.Legend(o).Keys[0].Means}, nil
	case v.Scalar():
		return number(float64(c[0]), readingFormats[v], c[0])
	case v == Normal:
		return Reading{Text: fmt.Sprintf("x %.3f, y %.3f, h %.3f", c[0], c[1], c[2])}, nil
	case v == Final && owner.Surface != world.None && s.World.Surfaces[owner.Surface].Material == world.Sky:
		return Reading{Text: name}, nil
	case v == Emissive || v == Final || v == Albedo || frame.View.Channel == renderer.Own:
		luminance := explain.RGB{float64(c[0]), float64(c[1]), float64(c[2])}.Luminance()
		if math.IsNaN(luminance) || math.IsInf(luminance, 0) { // which JSON cannot hold
			return Reading{Text: fmt.Sprintf("linear %g, %g, %g: %s", c[0], c[1], c[2], name)}, nil
		}
		return number(luminance, "linear %.4f, %.4f, %.4f: %s", c[0], c[1], c[2], name)
	case v == Owner && owner.Surface != world.None:
		return number(float64(owner.Surface), "surface %d: %s", owner.Surface, name)
	case v == Owner || span == world.None:
		return Reading{Text: name}, nil
	}
	cell, room := s.World.Spans[span].Cell, s.World.RoomOf(span).ID
	switch v {
	case CellID:
		return number(float64(cell), "cell %d, room %q", cell, room)
	case SpanID:
		return number(float64(span), "span %d of cell %d, room %q", span, cell, room)
	case BSP:
		found, err := r.Inspect(&frame, image.Rect(x, y, x+1, y+1))
		if err != nil {
			return Reading{}, err
		}
		place := slices.Index(found.Sight.Cells, cell) + 1
		return number(float64(place), "cell %d, number %d of %d in the walk", cell, place, len(found.Sight.Cells))
	}
	frame.View.Channel = renderer.Depth
	if values, err = r.Probe(&frame, image.Rect(x, y, x+1, y+1)); err != nil {
		return Reading{}, err
	}
	const justBefore = 1 - 1e-4
	lens := frame.Camera.Lens(frame.Width, frame.Height)
	point := lens.Eye.Add(lens.Ray(float64(x)+0.5, float64(y)+0.5).Scale(float64(values[0].RGB[1]) * justBefore))
	count := len(explain.Crossings(s, lens.Eye, point))
	return number(float64(count), "seen through %d portals, in room %q", count, room)
}

// readFlat names the tile or sprite at a pixel of scrolling layers, which are unlit and have no cells.
func readFlat(r *renderer.Renderer, frame renderer.Frame, x, y int) (Reading, error) {
	frame.View = renderer.View{Channel: renderer.Depth}
	found, err := r.Inspect(&frame, image.Rect(x, y, x+1, y+1))
	if err != nil {
		return Reading{}, err
	}
	return Reading{Text: cmp.Or(found.Scrolled, "the background")}, nil
}

// Fit returns the options with their range set to the least and greatest value that a scalar view shows in a frame.
func Fit(r *renderer.Renderer, frame renderer.Frame, v View, o Options) (Options, error) {
	if !v.Scalar() {
		return o, nil
	}
	frame.View = v.probe(o)
	values, err := r.Probe(&frame, image.Rect(0, 0, frame.Width, frame.Height))
	low, high := math.Inf(1), math.Inf(-1)
	for _, value := range values {
		if owner := value.Owner(); value.RGB[0] >= 0 && (owner.Surface != world.None || owner.Sprite != world.None) {
			low, high = min(low, float64(value.RGB[0])), max(high, float64(value.RGB[0]))
		}
	}
	switch {
	case low < high:
		o.Low, o.High = low, high
	case low == high: // one value, shown in the middle
		o.Low, o.High = low/2, low*1.5+float64(max(0, 1-int(math.Ceil(low))))
	}
	return o, err
}
