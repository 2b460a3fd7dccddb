package verify

import (
	"image"
	"slices"

	"re2dlab/debugviews/internal/cutouts"
	"re2dlab/renderer"
	"re2dlab/world"
)

// drawnLight is the dynamic light of one frame, as the GPU has it.
type drawnLight struct {
	arrivals [][]renderer.Value // of the Shadow channel, for each run of lights that one probe tells of
	sums     []renderer.Value   // of the Unmapped channel
	lamps    []lamp
	cut      []world.Key // the lights that a budget has cut
	softness float64
	outlines *outlines
}

// A lamp is a light that is checked.
type lamp struct {
	*world.Light
	from     world.Vec3
	color    [3]float64 // linear, times its power
	shadowed bool
	flooded  map[world.SpanID]bool // the spans that it fills, if it has a place and no shadows
	screens  []cutouts.Screen
	// place is that among the renderer's lights, or None if the renderer says that it lights nothing in view.
	place int
}

// arrival reports whether the renderer lets any of a lamp reach a pixel, and whether all.
func (d *drawnLight) arrival(l *lamp, pixel int) (some, all bool) {
	if l.place == world.None {
		return false, false
	}
	return d.arrivals[l.place/renderer.ProbedLights][pixel].Arrival(l.place % renderer.ProbedLights)
}

func (v *verifier) probeLight(frame renderer.Frame) (*drawnLight, error) {
	sabotaged := frame
	sabotaged.View.Channel = renderer.Shadow
	if v.sabotage != nil {
		v.sabotage(&sabotaged)
	}
	found, err := v.renderer.Inspect(&sabotaged, image.Rect(0, 0, frame.Width, frame.Height))
	if err != nil {
		return nil, err
	}
	drawn := &drawnLight{
		arrivals: [][]renderer.Value{found.Values},
		softness: frame.Settings.Lighting.Shadows.Softness(),
		outlines: newOutlines(frame.State),
	}
	for first := renderer.ProbedLights; first < len(found.Lights); first += renderer.ProbedLights {
		frame.View.FirstProbed = first
		values, err := v.probe(frame, renderer.Shadow)
		if err != nil {
			return nil, err
		}
		drawn.arrivals = append(drawn.arrivals, values)
	}
	for _, drop := range found.Dropped {
		drawn.cut = append(drawn.cut, drop.Key)
	}
	drawn.listLamps(&frame, found.Lights)
	drawn.sums, err = v.probe(frame, renderer.Unmapped)
	return drawn, err
}

func (d *drawnLight) listLamps(frame *renderer.Frame, inUse []renderer.LightInUse) {
	s, set := frame.State, &frame.Settings.Lighting
	screens := cutouts.NewScreens(frame)
	var sight world.Sight
	for i := range s.Lights {
		light := &s.Lights[i]
		from, seat := s.Seat(light.At)
		inWall := seat == world.None && !light.Sun
		if !set.Shines() || light.Intensity <= 0 || inWall || slices.Contains(d.cut, light.Key) {
			continue
		}
		l := lamp{Light: light, from: from, shadowed: light.Shadow && set.Shadows != renderer.NoShadows}
		l.place = slices.IndexFunc(inUse, func(u renderer.LightInUse) bool { return u.Index == i })
		for c, value := range light.Color.Linear() {
			l.color[c] = float64(value) * light.Power(s.Time)
		}
		if l.shadowed && set.CutoutShadows {
			l.screens = screens.Before(light, from)
		}
		if !l.shadowed && !l.Sun {
			sight.Flood(s, from, seat, l.Radius)
			l.flooded = map[world.SpanID]bool{}
			for _, span := range sight.Spans {
				l.flooded[span] = true
			}
		}
		d.lamps = append(d.lamps, l)
	}
}

func (l *lamp) toward(p world.Vec3) (world.Vec3, float64) { return cutouts.Toward(l.Light, l.from, p) }

// reaches reports whether walls, floors and ceilings let the lamp reach a point of a span.
func (l *lamp) reaches(s *world.State, p world.Vec3, span world.SpanID) bool {
	switch {
	case l.Sun && l.shadowed:
		return s.InSun(l.Light, p)
	case l.Sun:
		return span != world.None && s.World.UnderSky(span)
	case l.shadowed:
		return s.Clear(l.from, p)
	}
	return l.flooded[span]
}
