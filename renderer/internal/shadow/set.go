// Package shadow works out, from the world's exact edges, how each light falls on each surface and
// sprite that is drawn. It needs no GPU.
//
// Each face that a light meets casts a convex volume. A surface is divided into tiles, and each tile
// keeps the few sides of volumes that cross it, and the cut-outs whose shadows may. Most keep none.
// That is a [Pattern], and it holds until the light, a mover or a sprite before it changes.
package shadow

import (
	"slices"

	"re2dlab/renderer/art"
	"re2dlab/renderer/internal/crew"
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/visible"
)

// Options are the settings that bear on shadows.
type Options struct {
	Softness float64 // the width of an edge for each metre from its caster
	Cutouts  bool
}

// A Set is the shadows of one frame. The zero value is ready, and each Find reuses its memory.
type Set struct {
	Updated int // lights whose casters were found afresh

	inputs
	crew      crew.Crew
	workers   [crew.Most]patternMaker
	caches    map[*lights.Link]*lightCache
	receivers map[receiverID]*receiver
	drawn     []*receiver // for each of the lights' receivers; nil for one without lights
	patterns  []*Pattern  // for each of their pairs
}

// inputs are what all workers read.
type inputs struct {
	view    *visible.Set
	lights  *lights.Set
	options Options
	frame   int
	shapes  shapes
	sprites sprites
	inUse   []*lightCache // for each light in use
}

// Of returns the grid of the nth of the lights' receivers, and the pattern of each of its lights.
func (s *Set) Of(n int) (*Grid, []*Pattern) {
	if s.drawn[n] == nil {
		return nil, nil
	}
	return &s.drawn[n].grid, s.patterns[s.lights.FirstPair(n):s.lights.FirstPair(n+1)]
}

// Find replaces the set. looks has one entry for each material, and then one for each figure.
func (s *Set) Find(view *visible.Set, lit *lights.Set, looks []art.Look, o Options) {
	s.view = view
	s.lights = lit
	s.beginFrame(o)
	s.shapes.update(view.State)
	if o.Cutouts && lit.Shadowed > 0 {
		s.sprites.update(view, looks, lit.ShadowedRegion())
	}
	// What the work costs, roughly, in microseconds.
	const perCaster, perPair, perRenewedPair = 0.4, 0.3, 2
	casters := s.listLights()
	s.crew.Run((*lightJob)(s), len(s.inUse), perCaster*float64(casters))
	s.listReceivers()
	s.crew.Run((*receiverJob)(s), len(s.drawn), perPair*float64(len(s.patterns))+perRenewedPair*float64(casters))

	s.Updated = 0
	for _, cache := range s.inUse {
		if cache.updated.Load() && cache.link.Shadowed {
			s.Updated++
		}
	}
}

// cacheLife is for about how many frames a pattern is kept after the last that asked for it.
const cacheLife = 128

func (s *Set) beginFrame(o Options) {
	s.frame++
	if s.shapes.world != s.view.State.World || o != s.options {
		s.receivers = map[receiverID]*receiver{}
		s.caches = map[*lights.Link]*lightCache{}
		s.options = o
	}
	if s.frame%cacheLife == 0 {
		s.forgetBefore(s.frame - cacheLife)
	}
}

func (s *Set) forgetBefore(frame int) {
	for id, on := range s.receivers {
		if on.used < frame {
			delete(s.receivers, id)
		}
		for cache, p := range on.patterns {
			if p.used < frame {
				delete(on.patterns, cache)
			}
		}
	}
	for link, cache := range s.caches {
		if cache.used < frame {
			delete(s.caches, link)
		}
	}
}

// listLights finds the cache of each light in use, and returns how many surfaces those reach that have changed.
func (s *Set) listLights() (surfaces int) {
	s.inUse = s.inUse[:0]
	for _, u := range s.lights.InUse {
		cache := s.caches[u.Link]
		if cache == nil {
			cache = &lightCache{link: u.Link}
			s.caches[u.Link] = cache
		}
		cache.used = s.frame
		cache.light = &s.view.State.Lights[u.Index]
		s.inUse = append(s.inUse, cache)
		if cache.version != u.Version && u.Sun {
			surfaces += len(s.view.Drawn.Surfaces)
		} else if cache.version != u.Version {
			surfaces += len(u.Surfaces)
		}
	}
	return surfaces
}

func (s *Set) listReceivers() {
	s.drawn = s.drawn[:0]
	for n := range s.lights.Receivers() {
		var on *receiver
		if len(s.lights.Of(n)) > 0 {
			on = s.receiverOf(n)
		}
		s.drawn = append(s.drawn, on)
	}
	pairs := s.lights.FirstPair(len(s.drawn))
	s.patterns = slices.Grow(s.patterns[:0], pairs)[:pairs]
}

func (s *Set) receiverOf(n int) *receiver {
	var id receiverID
	if card := n - len(s.view.Drawn.Surfaces); card >= 0 {
		id = ^receiverID(s.view.Cards[card].Index)
	} else {
		id = receiverID(s.view.Drawn.Surfaces[n])
	}
	on := s.receivers[id]
	if on == nil {
		on = &receiver{id: id, patterns: map[*lightCache]*Pattern{}}
		s.receivers[id] = on
	}
	on.used = s.frame
	return on
}

// A lightJob brings the casters of each light up to date.
type lightJob Set

func (s *lightJob) Do(_, light int) {
	cache := s.inUse[light]
	cache.updated.Store(cache.version != cache.link.Version)
	if cache.version != cache.link.Version {
		cache.renew(&s.shapes, s.options.Softness)
	}
	if cache.link.Shadowed && s.options.Cutouts {
		cache.updateCutouts(&s.shapes, &s.sprites)
	}
}

// A receiverJob brings the grid and the patterns of each receiver up to date.
type receiverJob Set

func (s *receiverJob) Do(worker, n int) {
	on, paired := s.drawn[n], s.lights.Of(n)
	if on == nil {
		return
	}
	if card := n - len(s.view.Drawn.Surfaces); card >= 0 {
		on.updateCard(&s.inputs, &s.view.Cards[card], paired)
	} else {
		on.updateSurface(&s.inputs, paired)
	}
	maker := &s.workers[worker]
	maker.inputs = &s.inputs
	for i, light := range paired {
		s.patterns[s.lights.FirstPair(n)+i] = maker.patternOf(s.inUse[light], on)
	}
}
