package renderer

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// lightBits has a bit for each of a frame's lights.
type lightBits [maxLights / 32]uint32

func (b *lightBits) set(i int) { b[i/32] |= 1 << (i % 32) }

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
	links   links
	inUse   []LightInUse // most important first
	bits    []lightBits  // for each drawn surface
	dropped []Drop
	load    []spanLoad
	stamp   int
}

// A spanLoad counts the lights of a span in this frame.
type spanLoad struct{ frame, count, admitted int }

// chooseLights finds the lights that reach something in view, and applies the budgets.
func (r *Renderer) chooseLights() {
	s, set, c := r.frame.State, &r.settings.Lighting, &r.lights
	c.inUse, c.dropped = c.inUse[:0], c.dropped[:0]
	if !set.Dynamic || set.Mode == "unlit" {
		return
	}
	for i := range s.Lights {
		l := &s.Lights[i]
		if l.Radius <= 0 || l.Intensity <= 0 || !r.mayShow(l) {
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
		return cmp.Or(cmp.Compare(b.importance, a.importance), cmp.Compare(l.At.X, m.At.X), cmp.Compare(l.At.Y, m.At.Y),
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

// mayShow rejects, without linking it, a light that cannot reach a visible span.
func (r *Renderer) mayShow(l *world.Light) bool {
	const seatSlack = 0.05
	if !r.frustum.MeetsSphere(l.At, l.Radius+seatSlack) {
		return false
	}
	if spans, ok := l.Candidates(); ok {
		return slices.ContainsFunc(spans, r.sight.Sees)
	}
	return r.sight.Touches(l.At, l.Radius+seatSlack)
}

func (r *Renderer) showsAny(k *link) bool {
	for _, id := range k.surfaces {
		if r.places[id] != 0 && r.frame.State.World.Surfaces[id].Material != world.Sky {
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

// pairLights gives each drawn surface and sprite its lights, the most important first within a span.
func (r *Renderer) pairLights() {
	s, c := r.frame.State, &r.lights
	c.bits = append(c.bits[:0], make([]lightBits, len(r.drawn.Surfaces))...)
	for i := range c.inUse {
		u, cut := &c.inUse[i], false
		c.stamp++
		for _, id := range u.link.spans {
			load := &c.load[id]
			if load.frame != c.links.frame {
				*load = spanLoad{frame: c.links.frame}
			}
			if load.count++; load.count <= r.settings.Lighting.MaxLightsPerSpan {
				load.admitted = c.stamp
			} else {
				cut = cut || r.sight.Sees(id)
			}
		}
		for _, id := range u.link.surfaces {
			if f := &s.World.Surfaces[id]; r.places[id] != 0 && f.Material != world.Sky && c.load[f.Span].admitted == c.stamp {
				c.bits[r.places[id]-1].set(i)
				r.counters.LightSurfacePairs++
			}
		}
		for n := range r.cards {
			// A shadow map decides for each pixel, also where the sprite's own span is dark.
			card := &r.cards[n]
			if card.litBy(u.link) && c.load[card.span].admitted == c.stamp || u.shadowed && card.within(u.link) && !card.litBy(u.link) {
				card.lights.set(i)
			}
		}
		if cut {
			c.drop(&s.Lights[u.Index], "maxLightsPerSpan")
		}
	}
	r.counters.LightsTotal, r.counters.LightsVisible = len(s.Lights), len(c.inUse)
}
