package lights

import "re2dlab/world"

// lightBits has a bit for each of a frame's lights.
type lightBits [Most / 32]uint32

// A Pairing is the lights of one surface or sprite.
type Pairing struct {
	clear  lightBits // those that reach all of it
	shaded lightBits // those whose shadow maps decide
}

// A Need is how much of the dynamic light's code something needs.
type Need uint8

// The needs, from the least.
const (
	Unlit Need = iota
	Lit
	Shaded // it reads shadow maps
)

func (p *Pairing) add(light int, clear bool) {
	bits := &p.shaded
	if clear {
		bits = &p.clear
	}
	bits[light/32] |= 1 << (light % 32)
}

// Need returns what drawing with these lights takes.
func (p *Pairing) Need() Need {
	switch {
	case p.shaded != lightBits{}:
		return Shaded
	case p.clear != lightBits{}:
		return Lit
	}
	return Unlit
}

// A pairer is the memory for pairing.
type pairer struct {
	loads []spanLoad
	stamp int // of the light in hand
	// For each card, the stretch of nearSpans that its bounds touch.
	near      []world.Range[int32]
	nearSpans []world.SpanID
}

// A spanLoad counts the lights of a span in this frame, and says how the one in hand meets it.
type spanLoad struct {
	frame, count    int
	stamp           int // of the last light that reached it
	admitted, clear bool
}

func zeroed[T any](list []T, length int) []T { return append(list[:0], make([]T, length)...) }

// pair gives each drawn surface and sprite its lights, the most important first within a span.
func (s *Set) pair() {
	view, p := s.view, &s.pairer
	if spans := len(view.State.World.Spans); len(p.loads) < spans {
		p.loads = make([]spanLoad, spans)
	}
	s.Surfaces = zeroed(s.Surfaces, len(view.Drawn.Surfaces))
	s.Cards = zeroed(s.Cards, len(view.Cards))
	s.SurfacePairs = 0
	p.near = zeroed(p.near, len(view.Cards))
	p.nearSpans = p.nearSpans[:0]
	for i := range s.InUse {
		u := &s.InUse[i]
		if s.admit(u.Link) {
			s.Dropped = append(s.Dropped, Drop{u.Index, "maxLightsPerSpan"})
		}
		for _, on := range u.receivers {
			place, load := view.Place(on.surface), &p.loads[on.span]
			if place != world.None && load.admitted {
				s.Surfaces[place].add(i, load.clear)
				s.SurfacePairs++
			}
		}
		for n := range view.Cards {
			if u.touches(&view.Cards[n]) {
				s.pairCard(n, i)
			}
		}
	}
}

// admit enters a light in the spans that it reaches, and reports whether a visible one is full.
func (s *Set) admit(link *Link) (cut bool) {
	p := &s.pairer
	p.stamp++
	for n, id := range link.Spans {
		load := &p.loads[id]
		if load.frame != s.links.frame {
			*load = spanLoad{frame: s.links.frame}
		}
		load.count++
		load.stamp = p.stamp
		load.admitted = load.count <= s.options.MaxLightsPerSpan
		load.clear = link.clear[n]
		cut = cut || !load.admitted && s.view.Sight.Sees(id)
	}
	return cut
}

// pairCard gives a sprite the light in hand by its own span. A shadow map decides for each pixel,
// also where that span is dark.
func (s *Set) pairCard(n, light int) {
	p, card := &s.pairer, &s.view.Cards[n]
	own := card.Span != world.None && p.loads[card.Span].stamp == p.stamp
	if own && !p.loads[card.Span].admitted {
		return
	}
	if !s.InUse[light].Shadowed {
		if own {
			s.Cards[n].add(light, true)
		}
		return
	}
	near := &p.near[n]
	if near.End == 0 {
		near.First = int32(len(p.nearSpans))
		p.nearSpans = s.view.State.World.SpansNear(p.nearSpans, card.Centre, card.Radius)
		near.End = int32(len(p.nearSpans))
	}
	reached, clear := own, own
	for _, id := range p.nearSpans[near.First:near.End] {
		load := &p.loads[id]
		reached = reached || load.stamp == p.stamp
		clear = clear && load.stamp == p.stamp && load.clear
	}
	if reached {
		s.Cards[n].add(light, clear)
	}
}
