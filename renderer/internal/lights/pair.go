package lights

import "re2dlab/world"

// A pairer lists the lights of each receiver: the drawn surfaces, and then the cards.
type pairer struct {
	pairs  []pair  // light by light
	starts []int32 // of each receiver's lights
	lights []int32 // places in InUse, receiver by receiver

	loads []spanLoad
	suns  int // that have been paired; each counts in every span
	stamp int // of the light in hand
	// For each card, the stretch of nearSpans that its bounds touch.
	near      []world.Range[int32]
	nearSpans []world.SpanID
}

type pair struct{ receiver, light int32 }

// A spanLoad counts the lights of a span in this frame, and says how the one in hand meets it.
type spanLoad struct {
	frame, count int
	stamp        int // of the last light that reached it
	admitted     bool
}

// Receivers returns the number of things that are drawn: the surfaces, and after them the cards.
func (s *Set) Receivers() int { return len(s.view.Drawn.Surfaces) + len(s.view.Cards) }

// Of returns the lights of the nth receiver, as places in InUse, ascending.
func (s *Set) Of(n int) []int32 { return s.pairer.lights[s.pairer.starts[n]:s.pairer.starts[n+1]] }

// FirstPair returns how many lights the receivers before the nth have in all.
func (s *Set) FirstPair(n int) int { return int(s.pairer.starts[n]) }

// spansNear returns the spans that the bounds of the nth card touch.
func (s *Set) spansNear(n int) []world.SpanID {
	p, card := &s.pairer, &s.view.Cards[n]
	near := &p.near[n]
	if near.End == 0 {
		near.First = int32(len(p.nearSpans))
		p.nearSpans = s.view.State.World.SpansNear(p.nearSpans, card.Centre, card.Radius)
		near.End = int32(len(p.nearSpans))
	}
	return p.nearSpans[near.First:near.End]
}

func zeroed[T any](list []T, length int) []T { return append(list[:0], make([]T, length)...) }

// pair gives each drawn surface and sprite its lights, the most important first within a span.
func (s *Set) pair() {
	view, p := s.view, &s.pairer
	if spans := len(view.State.World.Spans); len(p.loads) < spans {
		p.loads = make([]spanLoad, spans)
	}
	s.SurfacePairs = 0
	p.pairs = p.pairs[:0]
	p.suns = 0
	p.near = zeroed(p.near, len(view.Cards))
	p.nearSpans = p.nearSpans[:0]
	for i := range s.InUse {
		pairLight := s.pairLamp
		if s.InUse[i].Sun {
			pairLight = s.pairSun
		}
		if cut := pairLight(i); cut {
			s.Dropped = append(s.Dropped, Drop{s.InUse[i].Index, "maxLightsPerSpan"})
		}
	}
	p.sortByReceiver(s.Receivers())
}

func (p *pairer) add(receiver, light int) {
	p.pairs = append(p.pairs, pair{int32(receiver), int32(light)})
}

func (p *pairer) sortByReceiver(receivers int) {
	p.starts = zeroed(p.starts, receivers+2)
	p.lights = zeroed(p.lights, len(p.pairs))
	for _, one := range p.pairs {
		p.starts[one.receiver+2]++
	}
	for i := 2; i < len(p.starts); i++ {
		p.starts[i] += p.starts[i-1]
	}
	for _, one := range p.pairs {
		p.lights[p.starts[one.receiver+1]] = one.light
		p.starts[one.receiver+1]++
	}
}

func (s *Set) loadOf(id world.SpanID) *spanLoad {
	load := &s.pairer.loads[id]
	if load.frame != s.links.frame {
		*load = spanLoad{frame: s.links.frame}
	}
	return load
}

// pairLamp pairs a light that has a place, and reports whether a visible span had no room for it.
func (s *Set) pairLamp(light int) (cut bool) {
	view, p, link := s.view, &s.pairer, s.InUse[light].Link
	p.stamp++
	for _, id := range link.Spans {
		load := s.loadOf(id)
		load.count++
		load.stamp = p.stamp
		load.admitted = load.count+p.suns <= s.options.MaxLightsPerSpan
		cut = cut || !load.admitted && view.Sight.Sees(id)
	}
	for _, on := range link.receivers {
		if place := view.Place(on.surface); place != world.None && p.loads[on.span].admitted {
			p.add(place, light)
			s.SurfacePairs++
		}
	}
	for n := range view.Cards {
		if link.Touches(view.Cards[n].Centre, view.Cards[n].Radius) && s.lampReachesCard(n, link) {
			p.add(len(view.Drawn.Surfaces)+n, light)
		}
	}
	return cut
}

// lampReachesCard goes by the sprite's own span. Shadows decide for each pixel, so a light with them
// also counts where it reaches only a span beside that.
func (s *Set) lampReachesCard(n int, link *Link) bool {
	p, span := &s.pairer, s.view.Cards[n].Span
	if span != world.None && p.loads[span].stamp == p.stamp {
		return p.loads[span].admitted
	}
	if !link.Shadowed {
		return false
	}
	for _, id := range s.spansNear(n) {
		if p.loads[id].stamp == p.stamp {
			return true
		}
	}
	return false
}

// pairSun is pairLamp for a sun. Without shadows it lights what lies under sky.
func (s *Set) pairSun(light int) (cut bool) {
	view, p, link := s.view, &s.pairer, s.InUse[light].Link
	w := view.State.World
	p.suns++
	admits := func(span world.SpanID) bool {
		if span == world.None || !link.Shadowed && !w.UnderSky(span) {
			return false
		}
		full := s.loadOf(span).count+p.suns > s.options.MaxLightsPerSpan
		cut = cut || full && view.Sight.Sees(span)
		return !full
	}
	for place, id := range view.Drawn.Surfaces {
		if f := &w.Surfaces[id]; f.Material != world.Sky && f.Normal.Dot(link.Aim) < 0 && admits(f.Span) {
			p.add(place, light)
			s.SurfacePairs++
		}
	}
	for n := range view.Cards {
		if admits(view.Cards[n].Span) {
			p.add(len(view.Drawn.Surfaces)+n, light)
		}
	}
	return cut
}
