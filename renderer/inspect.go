package renderer

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// Probe returns the frame's channel over a part of the picture, row by row. It leaves the picture
// as it is. With the Final channel it gives Shaded.
func (r *Renderer) Probe(f *Frame, area image.Rectangle) ([]Value, error) {
	if area.Empty() || !area.In(image.Rect(0, 0, f.Width, f.Height)) {
		return nil, fmt.Errorf("%v is not inside the picture of %dx%d", area, f.Width, f.Height)
	}
	probe := *f
	probe.View.Channel = cmp.Or(f.View.Channel, Shaded)
	if _, err := r.run(&probe, area); err != nil {
		return nil, err
	}
	values := make([]Value, area.Dx()*area.Dy())
	r.gpu.Read(&r.values.target, area.Min.X, area.Min.Y, area.Dx(), area.Dy(), gpu.Bytes(values))
	return values, r.gpu.Err()
}

// An Inspection is a probe, with what the renderer decided on the way. It belongs to the caller.
type Inspection struct {
	Values  []Value
	Sight   *world.Sight // what culling leaves
	Lights  []LightInUse // the most important first
	Dropped []Drop
	// Cutouts are the sprites and panes whose shadows may fall on what is drawn.
	Cutouts []Owner

	// Of the area's first pixel:

	// Layers is what is blended over it, in the order of drawing. Some of it may be hidden behind its owner.
	Layers []Layer
	// Scrolled names its tile or sprite, in the Depth channel of a flat frame.
	Scrolled string
}

// A LightInUse is one of the lights of a frame.
type LightInUse struct {
	Index    int        // in State.Lights
	From     world.Vec3 // where it shines from: see [world.State.Seat]
	Shadowed bool
	// Spans are all that it reaches, ascending. For a sun they are those that lie toward it from what is drawn.
	Spans []world.SpanID
}

// A Layer is something that is blended over a pixel: a translucent surface or sprite, or a decal.
type Layer struct {
	Owner    Owner // of a decal, the surface under it
	Decal    int   // index in State.Decals, or None
	Depth    float64
	Additive bool
}

// Inspect is Probe with the reasons. It takes time in proportion to the world.
func (r *Renderer) Inspect(f *Frame, area image.Rectangle) (*Inspection, error) {
	values, err := r.Probe(f, area)
	if err != nil {
		return nil, err
	}
	found := &Inspection{Values: values, Sight: &world.Sight{}, Dropped: r.drops()}
	found.Sight.Look(f.State, new(r.visible.CullLens), true)
	for _, l := range r.lights.InUse {
		found.Lights = append(found.Lights, LightInUse{l.Index, l.Seat, l.Shadowed, slices.Clone(l.Spans)})
	}
	r.addCasters(found)
	for _, l := range r.queue.Layers(float64(area.Min.X)+0.5, float64(area.Min.Y)+0.5) {
		found.Layers = append(found.Layers, Layer{decodeOwner(l.Owner), l.Decal, l.Depth, l.Additive})
	}
	if quad := int(values[0].RGB[2]) - 1; f.Flat() && f.View.Channel == Depth && quad >= 0 {
		found.Scrolled = r.layers.Describe(quad)
	}
	return found, nil
}

// addCasters adds to an inspection what casts shadows on the frame in hand, beyond its lights' own spans.
func (s *stages) addCasters(found *Inspection) {
	listed := map[Owner]bool{}
	for n := range s.lights.Receivers() {
		_, patterns := s.shadows.Of(n)
		for i, p := range patterns {
			light := &found.Lights[s.lights.Of(n)[i]]
			light.Spans = append(light.Spans, p.Between()...)
			for _, placed := range p.Placed {
				cutout := &p.Cutouts[placed.Cutout()]
				if owner := (Owner{cutout.Surface, cutout.Sprite}); !listed[owner] {
					listed[owner] = true
					found.Cutouts = append(found.Cutouts, owner)
				}
			}
		}
	}
	for i := range found.Lights {
		slices.Sort(found.Lights[i].Spans)
		found.Lights[i].Spans = slices.Compact(found.Lights[i].Spans)
	}
}
