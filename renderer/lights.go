package renderer

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// A Drop is a light in view that a budget has cut.
type Drop struct {
	Key world.Key `json:"-"`
	ID  string    `json:"id"`
	// Budget is "maxLights" (the light is left out), "maxLightsPerSpan" (it is left out of some
	// spans) or "maxShadowedLights" (it shines without shadows).
	Budget string `json:"budget"`
}

// A LightInUse is one of the lights of the last frame.
type LightInUse struct {
	Index int        // in State.Lights
	From  world.Vec3 // where it shines from: see [world.State.Seat]
	// Layer is its shadow map's bit in a Value of the Shadow channel, or None without one.
	Layer int
	Spans []world.SpanID // all that it reaches, ascending

	link       *link
	shadowed   bool
	importance float64
}

// lights chooses a frame's dynamic lights and pairs them with what is drawn.
type lights struct {
	links     links
	inUse     []LightInUse // most important first
	pairs     []pairing    // for each drawn surface
	nearCards []world.SpanID
	dropped   []Drop
	load      []spanLoad
	stamp     int
}

// chooseLights finds the lights that reach something in view, and applies the budgets.
func (r *Renderer) chooseLights() {
	s, set, c := r.frame.State, &r.settings.Lighting, &r.lights
	c.inUse, c.dropped = c.inUse[:0], c.dropped[:0]
	if !set.Dynamic || set.Mode == "unlit" {
		return
	}
	seen := r.sight.Bounds()
	for i := range s.Lights {
		l := &s.Lights[i]
		if !seen.Within(l.At, l.Radius+seatSlack) || l.Radius <= 0 || l.Intensity <= 0 || !r.mayShow(l) {
			continue
		}
		shadowed := l.Shadow && set.Shadows != NoShadows
		if k := c.links.of(s, l, shadowed); r.showsAny(k) {
			// The light that it gives, weighed by how much of the view its sphere can fill.
			distance := l.At.Sub(r.cullLens.Eye).Len() / l.Radius
			c.inUse = append(c.inUse, LightInUse{Index: i, link: k, shadowed: shadowed, importance: l.Brightness() / (1 + distance*distance)})
		}
	}
	// Ties go by what the lights are, so that the order of their creation does not show.
	slices.SortFunc(c.inUse, func(a, b LightInUse) int {
		l, m := &s.Lights[a.Index], &s.Lights[b.Index]
		if a.importance != b.importance {
			return cmp.Compare(b.importance, a.importance)
		}
		return cmp.Or(cmp.Compare(l.At.X, m.At.X), cmp.Compare(l.At.Y, m.At.Y),
			cmp.Compare(l.At.H, m.At.H), cmp.Compare(packColor(l.Color, 0), packColor(m.Color, 0)), cmp.Compare(l.Key, m.Key))
	})
	kept, shadows := min(len(c.inUse), set.MaxLights, maxLights), min(set.MaxShadowedLights, maxShadowed)
	for i := range c.inUse {
		u := &c.inUse[i]
		switch l := &s.Lights[u.Index]; {
		case i >= kept:
			c.drop(l, "maxLights")
		case u.shadowed && r.counters.ShadowedLights < shadows:
			r.counters.ShadowedLights++
		case u.shadowed:
			u.link, u.shadowed = c.links.of(s, l, false), false
			c.drop(l, "maxShadowedLights")
		}
		u.From, u.Spans, u.Layer = u.link.seat, u.link.spans, world.None
	}
	c.inUse = c.inUse[:kept]
}

func (c *lights) drop(l *world.Light, budget string) {
	c.dropped = append(c.dropped, Drop{l.Key, l.ID, budget})
}

// A light shines from no farther than this from where it is.
const seatSlack = 0.05

// mayShow rejects, without linking it, a light that cannot reach a visible span.
func (r *Renderer) mayShow(l *world.Light) bool {
	if !r.frustum.MeetsSphere(l.At, l.Radius+seatSlack) {
		return false
	}
	if spans, ok := l.Candidates(); ok {
		return slices.ContainsFunc(spans, r.sight.Sees)
	}
	return r.sight.Touches(l.At, l.Radius+seatSlack)
}

func (r *Renderer) showsAny(k *link) bool {
	for _, on := range k.receivers {
		if r.places[on.surface] != 0 {
			return true
		}
	}
	for i := range r.cards {
		if r.cards[i].inView && r.cards[i].litBy(k) {
			return true
		}
	}
	return false
}
