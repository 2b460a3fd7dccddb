package renderer

import "re2dlab/world"

// lightBits has a bit for each of a frame's lights.
type lightBits [maxLights / 32]uint32

// A pairing is the lights of one surface or sprite.
type pairing struct {
	lights lightBits // those that reach all of it
	shaded lightBits // those whose shadow maps decide
}

func (p *pairing) add(light int, clear bool) {
	bits := &p.shaded
	if clear {
		bits = &p.lights
	}
	bits[light/32] |= 1 << (light % 32)
}

func (p *pairing) lighting() lighting {
	switch {
	case p.shaded != lightBits{}:
		return shaded
	case p.lights != lightBits{}:
		return lit
	}
	return unlit
}

// A spanLoad counts the lights of a span in this frame, and says how the one in hand meets it.
type spanLoad struct {
	frame, count    int
	stamp           int // of the last light that reached it
	admitted, clear bool
}

// pairLights gives each drawn surface and sprite its lights, the most important first within a span.
func (r *Renderer) pairLights() {
	s, c := r.frame.State, &r.lights
	c.pairs = append(c.pairs[:0], make([]pairing, len(r.drawn.Surfaces))...)
	c.nearCards = c.nearCards[:0]
	for i := range c.inUse {
		u := &c.inUse[i]
		if r.admit(u.link) {
			c.drop(&s.Lights[u.Index], "maxLightsPerSpan")
		}
		for _, on := range u.link.receivers {
			if place, load := r.places[on.surface], &c.load[on.span]; place != 0 && load.admitted {
				c.pairs[place-1].add(i, load.clear)
				r.counters.LightSurfacePairs++
			}
		}
		for n := range r.cards {
			if card := &r.cards[n]; card.within(u.link) {
				r.pairCard(card, i)
			}
		}
	}
	r.counters.LightsTotal, r.counters.LightsVisible = len(s.Lights), len(c.inUse)
}

// admit enters a light in the spans that it reaches, and reports whether a visible one is full.
func (r *Renderer) admit(k *link) (cut bool) {
	c := &r.lights
	c.stamp++
	for n, id := range k.spans {
		load := &c.load[id]
		if load.frame != c.links.frame {
			load.frame, load.count = c.links.frame, 0
		}
		load.count++
		load.stamp, load.admitted, load.clear = c.stamp, load.count <= r.settings.Lighting.MaxLightsPerSpan, k.clear[n]
		cut = cut || !load.admitted && r.sight.Sees(id)
	}
	return cut
}

// pairCard gives a sprite the light in hand by its own span. A shadow map decides for each pixel,
// also where that span is dark.
func (r *Renderer) pairCard(card *card, light int) {
	c := &r.lights
	own := card.span != world.None && c.load[card.span].stamp == c.stamp
	if own && !c.load[card.span].admitted {
		return
	}
	if !c.inUse[light].shadowed {
		if own {
			card.add(light, true)
		}
		return
	}
	if card.near.End == 0 {
		card.near.First = int32(len(c.nearCards))
		c.nearCards = r.frame.State.World.SpansNear(c.nearCards, card.centre, card.radius)
		card.near.End = int32(len(c.nearCards))
	}
	reached, clear := own, own
	for _, id := range c.nearCards[card.near.First:card.near.End] {
		load := &c.load[id]
		reached, clear = reached || load.stamp == c.stamp, clear && load.stamp == c.stamp && load.clear
	}
	if reached {
		card.add(light, clear)
	}
}
