// Package lights decides which dynamic lights a frame uses, and which of them each surface and sprite
// takes. It needs no GPU.
package lights

import (
	"cmp"
	"math"
	"slices"

	"re2dlab/renderer/internal/vec"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// Options are the settings that bear on lights.
type Options struct {
	Off, Shadows, NoCache                          bool
	MaxLights, MaxLightsPerSpan, MaxShadowedLights int
}

// A Drop is a light in view that a budget has cut.
type Drop struct {
	Index  int // in State.Lights
	Budget string
}

// A Light is one of the lights of a frame.
type Light struct {
	Index int // in State.Lights
	*Link

	importance float64
}

// A Set is the lights of one frame. The zero value is ready, and each Find reuses its memory.
type Set struct {
	InUse   []Light // the most important first
	Dropped []Drop

	Shadowed     int // of InUse
	SurfacePairs int
	Linked       int // lights whose reach was worked out afresh

	view    *visible.Set
	options Options
	links   links
	pairer  pairer
}

// Find chooses the lights by what is in view, even without culling, so that budgets cut the same ones.
func (s *Set) Find(view *visible.Set, o Options) {
	s.view = view
	s.options = o
	s.InUse = s.InUse[:0]
	s.Dropped = s.Dropped[:0]
	s.Shadowed = 0
	s.links.nextFrame(view.State.World, o.NoCache)
	if !o.Off {
		s.findReaching()
		s.rank()
		s.applyBudgets()
	}
	s.pair()
	s.Linked = s.links.made
}

// seatSlack bounds how far from where it is a light shines from.
const seatSlack = 0.05

// findReaching lists the lights that reach something in view.
func (s *Set) findReaching() {
	state, seen := s.view.State, s.view.Sight.Bounds()
	for i := range state.Lights {
		l := &state.Lights[i]
		if l.Intensity <= 0 {
			continue
		}
		if l.Sun {
			s.considerSun(i)
		} else if l.Radius > 0 && seen.Within(l.At, l.Radius+seatSlack) && s.mayShow(l) {
			s.considerLamp(i)
		}
	}
}

func (s *Set) considerSun(index int) {
	state := s.view.State
	if l := &state.Lights[index]; state.World.HasSky() {
		link := s.links.of(state, l, l.Shadow && s.options.Shadows)
		s.InUse = append(s.InUse, Light{Index: index, Link: link, importance: l.Brightness()})
	}
}

func (s *Set) considerLamp(index int) {
	l := &s.view.State.Lights[index]
	link := s.links.of(s.view.State, l, l.Shadow && s.options.Shadows)
	if !s.showsAny(link) {
		return
	}
	// The light that it gives, weighed by how much of the view its sphere can fill.
	distance := l.At.Sub(s.view.CullLens.Eye).Len() / l.Radius
	s.InUse = append(s.InUse, Light{Index: index, Link: link, importance: l.Brightness() / (1 + distance*distance)})
}

// mayShow rejects, without linking it, a light that cannot reach a visible span.
func (s *Set) mayShow(l *world.Light) bool {
	if !s.view.Frustum.MeetsSphere(l.At, l.Radius+seatSlack) {
		return false
	}
	if spans, ok := l.Candidates(); ok {
		return slices.ContainsFunc(spans, s.view.Sight.Sees)
	}
	return s.view.Sight.Touches(l.At, l.Radius+seatSlack)
}

func (s *Set) showsAny(link *Link) bool {
	for _, on := range link.receivers {
		if s.view.InView(on.surface) {
			return true
		}
	}
	for i := range s.view.Cards {
		card := &s.view.Cards[i]
		if card.InView && link.Touches(card.Centre, card.Radius) && link.reaches(card.Span) {
			return true
		}
	}
	return false
}

// rank sorts the lights by importance. Ties go by what the lights are, so that the order of their
// creation does not show.
func (s *Set) rank() {
	all := s.view.State.Lights
	slices.SortFunc(s.InUse, func(a, b Light) int {
		if a.importance != b.importance {
			return cmp.Compare(b.importance, a.importance)
		}
		l, m := &all[a.Index], &all[b.Index]
		return cmp.Or(
			cmp.Compare(l.At.X, m.At.X), cmp.Compare(l.At.Y, m.At.Y), cmp.Compare(l.At.H, m.At.H),
			cmp.Compare(vec.Pack(l.Color, 0), vec.Pack(m.Color, 0)), cmp.Compare(l.Key, m.Key))
	})
}

func (s *Set) applyBudgets() {
	state := s.view.State
	kept := min(len(s.InUse), s.options.MaxLights)
	for i := range s.InUse {
		u := &s.InUse[i]
		switch {
		case i >= kept:
			s.Dropped = append(s.Dropped, Drop{u.Index, "maxLights"})
		case u.Shadowed && s.Shadowed < s.options.MaxShadowedLights:
			s.Shadowed++
		case u.Shadowed:
			u.Link = s.links.of(state, &state.Lights[u.Index], false)
			s.Dropped = append(s.Dropped, Drop{u.Index, "maxShadowedLights"})
		}
	}
	s.InUse = s.InUse[:kept]
}

// ShadowedRegion returns a box around all that can cast a shadow in the light of those in use.
func (s *Set) ShadowedRegion() world.Box {
	inf := math.Inf(1)
	far := world.Vec3{X: inf, Y: inf, H: inf}
	low, high := far, far.Scale(-1)
	for _, l := range s.InUse {
		switch {
		case !l.Shadowed:
		case l.Sun:
			return world.Box{Min: far.Scale(-1), Max: far}
		default:
			at, r := l.Seat, l.Radius
			low = world.Vec3{X: min(low.X, at.X-r), Y: min(low.Y, at.Y-r), H: min(low.H, at.H-r)}
			high = world.Vec3{X: max(high.X, at.X+r), Y: max(high.Y, at.Y+r), H: max(high.H, at.H+r)}
		}
	}
	return world.Box{Min: low, Max: high}
}
