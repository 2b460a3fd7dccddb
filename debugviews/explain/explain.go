// Package explain answers "why": why a pixel has its colour, why a room is hidden, and why a light
// leaves a point dark.
package explain

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// An Explanation is why one pixel is as it is. The owner, depth, terms and shares are read from the GPU.
type Explanation struct {
	X int `json:"x"`
	Y int `json:"y"`
	// Kind is "floor", "ceiling", "wall", "pane", "water", "sky", "billboard", "re2dsprite", "layers" or "nothing".
	Kind     string           `json:"kind"`
	Text     string           `json:"text"` // such as `a wall of room "hall"`
	ID       string           `json:"id"`   // the author's, of the mover, part or sprite
	Owner    renderer.Owner   `json:"-"`
	Room     *string          `json:"room"`
	Cell     *world.CellID    `json:"cell"`
	Span     *world.SpanID    `json:"span"`
	Surface  *world.SurfaceID `json:"surface"`
	Material *string          `json:"material"`
	Point    *world.Vec3      `json:"point"`
	Depth    *float64         `json:"depth"`
	Source   *jsonc.Source    `json:"source"`

	Portals []Crossing   `json:"portals"` // from the eye on
	Lights  []LightShare `json:"lights"`  // the suns and those whose radius holds the point, the strongest first
	Layers  []Layer      `json:"layers"`  // over it, from far to near
	Terms   []Term       `json:"terms"`
	Color   world.Color  `json:"color"` // of the final picture
}

// RGB is a colour in linear light.
type RGB [3]float64

func (c RGB) plus(d RGB) RGB  { return RGB{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }
func (c RGB) minus(d RGB) RGB { return RGB{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }
func (c RGB) times(d RGB) RGB { return RGB{c[0] * d[0], c[1] * d[1], c[2] * d[2]} }

// Luminance weighs the channels as Rec. 709 does.
func (c RGB) Luminance() float64 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

// over returns c divided by d, and 1 where d is 0.
func (c RGB) over(d RGB) (ratio RGB) {
	for i := range ratio {
		ratio[i] = 1
		if d[i] != 0 {
			ratio[i] = c[i] / d[i]
		}
	}
	return ratio
}

func toRGB(c [3]float32) RGB { return RGB{float64(c[0]), float64(c[1]), float64(c[2])} }

// A Term is one step of the order of lighting.
type Term struct {
	Name string `json:"name"`
	// Value is the step's own quantity: a colour, a light, or the factor by which it scales what it acts on.
	Value RGB `json:"value"`
	// Adds is what the step adds to the colour. Those of all terms sum to the pixel's colour, in linear light.
	Adds RGB `json:"adds"`
	// Result is the colour after the step.
	Result RGB `json:"result"`
}

// A LightShare is what one light gives a pixel.
type LightShare struct {
	ID           string    `json:"id"`
	Key          world.Key `json:"key"`
	Contribution float64   `json:"contribution"` // the luminance that arrives, before the albedo
	Share        float64   `json:"share"`        // of all dynamic light there
	Color        RGB       `json:"color"`
	BlockedBy    *string   `json:"blockedBy"` // the author's id of what stops it
	Why          *Answer   `json:"why"`       // when it gives nothing
}

// A Layer is a decal, or a translucent surface or sprite.
type Layer struct {
	Kind     string  `json:"kind"`
	Text     string  `json:"text"`
	ID       string  `json:"id"`
	Material string  `json:"material"`
	Blend    string  `json:"blend"`
	Depth    float64 `json:"depth"`
}

// flushShare is the share of its depth by which the renderer draws a pane or decal off its wall.
const flushShare = 1.0 / 4000

// An inquiry reads one pixel of a frame, and remembers the first failure.
type inquiry struct {
	*renderer.Renderer
	frame renderer.Frame
	at    image.Point
	err   error
}

func (q *inquiry) read(channel renderer.Channel, only world.Key, adjust func(*renderer.Settings)) renderer.Value {
	frame, settings := q.frame, *q.frame.Settings
	frame.View = renderer.View{Channel: channel, Light: only}
	frame.Settings = &settings
	if adjust != nil {
		adjust(&settings)
	}
	values, err := q.Probe(&frame, image.Rectangle{q.at, q.at.Add(image.Pt(1, 1))})
	if err != nil {
		q.err = err
		return renderer.Value{}
	}
	return values[0]
}

func (q *inquiry) color(channel renderer.Channel) RGB { return toRGB(q.read(channel, 0, nil).RGB) }

// drawn returns the pixel of the final picture under some post effects.
func (q *inquiry) drawn(post renderer.Post) world.Color {
	frame, settings := q.frame, *q.frame.Settings
	frame.View, frame.Keep, frame.Settings, settings.Post = renderer.View{}, 0, &settings, post
	var picture *image.RGBA
	if _, err := q.Render(&frame); err != nil {
		q.err = err
	} else if picture, err = q.Picture(); err != nil {
		q.err = err
	} else {
		c := picture.RGBAAt(q.at.X, q.at.Y)
		return world.Color{R: c.R, G: c.G, B: c.B}
	}
	return world.Color{}
}

// Pixel tells why a pixel of a frame's final picture is as it is. It leaves that picture in the renderer.
func Pixel(r *renderer.Renderer, frame renderer.Frame, x, y int) (*Explanation, error) {
	if !image.Pt(x, y).In(image.Rect(0, 0, frame.Width, frame.Height)) {
		return nil, fmt.Errorf("pixel (%d, %d) is outside the picture of %dx%d", x, y, frame.Width, frame.Height)
	}
	frame = frame.Complete()
	q := &inquiry{Renderer: r, frame: frame, at: image.Pt(x, y)}
	e := &Explanation{X: x, Y: y, Portals: []Crossing{}, Lights: []LightShare{}, Layers: []Layer{}}
	s, lens := frame.State, frame.Camera.Lens(frame.Width, frame.Height)
	frame.View = renderer.View{Channel: renderer.Depth}
	found, err := r.Inspect(&frame, image.Rect(x, y, x+1, y+1))
	if err != nil {
		return nil, err
	}
	value := found.Values[0]
	depth := float64(value.RGB[1])
	point := lens.Eye.Add(lens.Ray(float64(x)+0.5, float64(y)+0.5).Scale(depth))
	e.identify(s, value.Owner())
	e.listLayers(s, found.Layers, depth)
	if e.Kind != "nothing" {
		if e.Surface != nil {
			// Back onto the plane that float32 has left it a little off.
			point = point.Sub(s.World.Surfaces[*e.Surface].Normal.Scale(s.Facing(*e.Surface, point)))
		}
		e.Portals = Crossings(s, lens.Eye, point)
	}
	if e.Kind != "nothing" && e.Kind != "sky" {
		e.Point, e.Depth = &point, &depth
		e.listLights(q, point, verdictsOf(found, &frame))
	}
	e.listTerms(q)
	if found.Scrolled != "" {
		e.Kind = "layers"
		e.Text = found.Scrolled
		e.Terms[0].Name = "layers"
	}
	return e, q.err
}

func (e *Explanation) identify(s *world.State, owner renderer.Owner) {
	w := s.World
	e.Owner, e.Text = owner, names.Owner(s, owner)
	e.Kind, e.ID, e.Material = describeOwner(s, owner)
	if span := owner.Span(s); span != world.None {
		e.Span, e.Cell, e.Room = &span, new(w.Spans[span].Cell), new(w.RoomOf(span).ID)
	}
	if owner.Surface != world.None {
		e.Surface, e.Source = &owner.Surface, new(w.Parts[w.Surfaces[owner.Surface].Part].Source)
	} else if owner.Sprite != world.None && s.Sprites[owner.Sprite].Source.File != "" {
		e.Source = new(s.Sprites[owner.Sprite].Source)
	}
}

func describeOwner(s *world.State, owner renderer.Owner) (kind, id string, material *string) {
	switch {
	case owner.Surface != world.None:
		f := &s.World.Surfaces[owner.Surface]
		kind = f.Kind.String()
		if f.Material == world.Sky {
			kind = "sky"
		}
		_, id = names.Maker(s.World, owner.Surface)
		return kind, id, new(s.Materials[f.Material].Name)
	case owner.Sprite == world.None:
		return "nothing", "", nil
	case s.Sprites[owner.Sprite].Character != "":
		return "re2dsprite", s.Sprites[owner.Sprite].ID, new(s.Sprites[owner.Sprite].Character)
	}
	return "billboard", s.Sprites[owner.Sprite].ID, new(s.Materials[s.Sprites[owner.Sprite].Material].Name)
}

func (e *Explanation) listLayers(s *world.State, layers []renderer.Layer, depth float64) {
	for _, l := range layers {
		if e.Kind != "nothing" && l.Depth > depth*(1+2*flushShare) {
			continue
		}
		out := Layer{Text: names.Owner(s, l.Owner), Blend: "translucent", Depth: l.Depth}
		var material *string
		out.Kind, out.ID, material = describeOwner(s, l.Owner)
		out.Material = *material
		if l.Decal != world.None {
			d := &s.Decals[l.Decal]
			out.Kind, out.Text, out.ID, out.Material = "decal", "a decal", d.ID, s.Materials[d.Material].Name
		}
		if l.Additive {
			out.Blend = "additive"
		}
		e.Layers = append(e.Layers, out)
	}
}

func (e *Explanation) listLights(q *inquiry, point world.Vec3, verdicts *verdicts) {
	s, total := q.frame.State, 0.0
	for i := range s.Lights {
		l := &s.Lights[i]
		if !l.Sun && l.At.Sub(point).Len() >= l.Radius {
			continue
		}
		share := LightShare{ID: l.ID, Key: l.Key}
		if slices.ContainsFunc(verdicts.inUse, func(u renderer.LightInUse) bool { return u.Index == i }) {
			share.Color = toRGB(q.read(renderer.Dynamic, l.Key, nil).RGB)
		}
		share.Contribution = share.Color.Luminance()
		if share.Contribution == 0 {
			share.Why = whyNoShare(s, l, e.Owner, point, verdicts)
		}
		if share.Why != nil && share.Why.By != "" && share.Why.Reason != OverBudget {
			share.BlockedBy = &share.Why.By
		}
		e.Lights, total = append(e.Lights, share), total+share.Contribution
	}
	for i := range e.Lights {
		if total > 0 {
			e.Lights[i].Share = e.Lights[i].Contribution / total
		}
	}
	slices.SortStableFunc(e.Lights, func(a, b LightShare) int { return cmp.Compare(b.Contribution, a.Contribution) })
}

// whyNoShare is WhyUnlit for a point on a surface, which may also be turned away from the light.
func whyNoShare(s *world.State, l *world.Light, owner renderer.Owner, point world.Vec3, verdicts *verdicts) *Answer {
	if owner.Surface == world.None {
		return whyUnlit(s, l, point, owner, verdicts)
	}
	f := &s.World.Surfaces[owner.Surface]
	// A little off the surface, and off the floor that a wall stands on.
	inAir := point.Add(f.Normal.Scale(1e-4))
	answer := whyUnlit(s, l, inAir, owner, verdicts)
	from, _ := s.Seat(l.At)
	facesAway := s.Facing(owner.Surface, from) <= 0
	if l.Sun {
		facesAway = f.Normal.Dot(l.Aim()) >= 0
	}
	switch {
	case answer != nil && answer.Reason != Outside:
		return answer
	case facesAway:
		return blame(s, FacingAway, owner.Surface, point, "%s faces away from the light")
	}
	return &Answer{Reason: InShadow, Text: "the point is at the very edge of a shadow"}
}

func (e *Explanation) listTerms(q *inquiry) {
	var sum RGB
	step := func(name string, value, result RGB) {
		e.Terms, sum = append(e.Terms, Term{name, value, result.minus(sum), result}), result
	}
	settings, plain := q.frame.Settings, renderer.DefaultSettings().Post
	e.Color = q.drawn(plain)
	blended := toRGB(e.Color.Linear())
	if e.Point == nil {
		// The sky and the background have no terms, and only the picture tells their colour.
		step(map[string]string{"sky": "sky", "nothing": "background"}[e.Kind], blended, blended)
	} else {
		albedo, span := q.color(renderer.Albedo), q.color(renderer.SpanLight)
		noContrast := func(s *renderer.Settings) { s.Lighting.OrientationContrast = false }
		level := toRGB(q.read(renderer.SpanLight, 0, noContrast).RGB)
		open, shadowed, mapped := q.color(renderer.Unshadowed), q.color(renderer.Unmapped), q.color(renderer.Dynamic)
		emissive, clear := q.color(renderer.Emissive), q.color(renderer.Fog)[0]
		step("albedo", albedo, albedo)
		step("span light", level, albedo.times(level))
		step("orientation contrast", span.over(level), albedo.times(span))
		step("dynamic lights", open, albedo.times(span.plus(open)))
		step("shadow", shadowed.over(open), albedo.times(span.plus(shadowed)))
		step("normal map", mapped.over(shadowed), albedo.times(span.plus(mapped)))
		step("emissive", emissive, sum.plus(emissive))
		fog := toRGB(q.frame.State.Ambience(zoneOf(q.frame.State.World, e.Span)).FogColor.Linear())
		kept, fogged := RGB{clear, clear, clear}, RGB{1 - clear, 1 - clear, 1 - clear}
		step("fog", kept, sum.times(kept).plus(fog.times(fogged)))
		if len(e.Layers) == 0 {
			blended = sum
		}
		step("blending", blended.minus(sum), blended)
	}
	// The display clips what passes white.
	final := RGB{min(sum[0], 1), min(sum[1], 1), min(sum[2], 1)}
	if settings.Post != plain {
		e.Color = q.drawn(settings.Post)
		final = toRGB(e.Color.Linear())
	}
	step("post", final.minus(sum), final)
}

func zoneOf(w *world.World, span *world.SpanID) world.ZoneID {
	if span == nil {
		return world.None
	}
	return w.Spans[*span].Zone
}
