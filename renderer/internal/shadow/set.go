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
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// Options are the settings that bear on shadows.
type Options struct {
	Softness float64 // the width of an edge for each metre from its caster
	Cutouts  bool
}

// A Set is the shadows of one frame. The zero value is ready, and each Find reuses its memory.
type Set struct {
	Grids    []*Grid    // for each of the lights' receivers; nil for one without lights
	Patterns []*Pattern // for each of their pairs
	Updated  int        // lights whose casters were found afresh

	view    *visible.Set
	lights  *lights.Set
	options Options
	frame   int
	caches  map[*lights.Link]*lightCache
	inUse   []*lightCache // for each light in use
	spare   []*Pattern

	shapes    shapes
	sprites   sprites
	receivers map[receiverID]*receiver
	versions  versioner
	tiler     tiler
	placer    placer
	sun       sunCaster
}

// Find replaces the set. looks has one entry for each material, and then one for each figure.
func (s *Set) Find(view *visible.Set, lit *lights.Set, looks []art.Look, o Options) {
	s.view = view
	s.lights = lit
	s.beginFrame(o)
	s.shapes.update(view.State)
	if o.Cutouts && lit.Shadowed > 0 {
		s.sprites.update(view, looks)
	}
	for i := range lit.InUse {
		s.inUse = append(s.inUse, s.cacheOf(&lit.InUse[i]))
	}
	for n := range lit.Receivers() {
		s.shade(n)
	}
}

// cacheLife is for about how many frames a pattern is kept after the last that asked for it.
const cacheLife = 128

func (s *Set) beginFrame(o Options) {
	s.frame++
	s.Grids = s.Grids[:0]
	s.Patterns = s.Patterns[:0]
	s.Updated = 0
	s.inUse = s.inUse[:0]
	if s.shapes.world != s.view.State.World || o != s.options {
		s.receivers = map[receiverID]*receiver{}
		s.caches = map[*lights.Link]*lightCache{}
		s.options = o
	}
	if s.frame%cacheLife == 0 {
		s.forgetUnused()
	}
}

func (s *Set) forgetUnused() {
	for id, on := range s.receivers {
		if on.used < s.frame-cacheLife {
			delete(s.receivers, id)
		}
	}
	s.spare = nil
	for link, cache := range s.caches {
		for id, p := range cache.patterns {
			if p.used < s.frame-cacheLife {
				s.spare = append(s.spare, p)
				delete(cache.patterns, id)
			}
		}
		if cache.used < s.frame-cacheLife {
			delete(s.caches, link)
		}
	}
}

func (s *Set) cacheOf(u *lights.Light) *lightCache {
	cache := s.caches[u.Link]
	if cache == nil {
		cache = &lightCache{link: u.Link, patterns: map[*receiver]*Pattern{}}
		s.caches[u.Link] = cache
	}
	cache.used = s.frame
	cache.light = &s.view.State.Lights[u.Index]
	if cache.version != u.Version {
		cache.renew(&s.shapes, s.options.Softness)
		s.noteUpdate(cache)
	}
	if u.Shadowed && s.options.Cutouts {
		cache.updateCutouts(&s.shapes, &s.sprites)
	}
	return cache
}

func (s *Set) noteUpdate(cache *lightCache) {
	if cache.link.Shadowed && cache.updated != s.frame {
		cache.updated = s.frame
		s.Updated++
	}
}

// shade appends the grid of the nth receiver, and the patterns of its lights.
func (s *Set) shade(n int) {
	paired := s.lights.Of(n)
	if len(paired) == 0 {
		s.Grids = append(s.Grids, nil)
		return
	}
	var on *receiver
	if card := n - len(s.view.Drawn.Surfaces); card >= 0 {
		on = s.receiverOf(^receiverID(s.view.Cards[card].Index))
		on.updateCard(s, card, paired)
	} else {
		on = s.receiverOf(receiverID(s.view.Drawn.Surfaces[n]))
		on.updateSurface(s, paired)
	}
	s.Grids = append(s.Grids, &on.grid)
	for _, light := range paired {
		s.Patterns = append(s.Patterns, s.patternOf(s.inUse[light], on))
	}
}

func (s *Set) receiverOf(id receiverID) *receiver {
	on := s.receivers[id]
	if on == nil {
		on = &receiver{id: id}
		s.receivers[id] = on
	}
	on.used = s.frame
	return on
}

func (s *Set) patternOf(cache *lightCache, on *receiver) *Pattern {
	p := cache.patterns[on]
	if p == nil {
		p = s.unusedPattern()
		cache.patterns[on] = p
	}
	p.used = s.frame
	key := patternKey{link: cache.version, hull: on.hullVersion}
	moved := p.key == key && !p.sun.movers.Holds(s.view.State)
	if moved {
		s.noteUpdate(cache)
	}
	if moved || p.key != key {
		p.key = key
		s.selectEdges(p, cache, on)
	}
	placed := p.gridVersion == on.gridVersion && on.gridVersion != 0
	if !placed {
		s.findTiles(p, cache, on)
	}
	if cache.link.Shadowed && s.options.Cutouts && p.lit && !cache.cutoutsHold(p) {
		s.selectCutouts(p, cache, on)
		placed = false
	}
	if !placed {
		s.placer.placeAll(p, on)
	}
	for i := range p.Cutouts {
		if c := &p.Cutouts[i]; c.Sprite != world.None && p.lit {
			c.Strength = s.sprites.strengthOf(s.view.State, c.Sprite, cache.light)
		}
	}
	return p
}

func (s *Set) unusedPattern() *Pattern {
	if len(s.spare) == 0 {
		return &Pattern{}
	}
	p := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	p.key = patternKey{}
	return p
}

func (s *Set) selectEdges(p *Pattern, cache *lightCache, on *receiver) {
	p.selected.reset()
	p.sun.reset()
	p.Cutouts = p.Cutouts[:0]
	p.cutoutsVersion = 0
	p.gridVersion = 0
	p.dark = len(on.hull) == 0
	if p.dark || !cache.link.Shadowed {
		return
	}
	casters := &cache.volumes
	if cache.link.Sun {
		s.sun.find(&p.sun, cache.light, on, &s.shapes, s.options.Softness)
		casters = &s.sun.volumes
	}
	p.sectors = cache.source.sectorsOf(on.hull)
	p.dark = !casters.selectFor(on.hull, p.sectors, &p.selected)
}

func (s *Set) findTiles(p *Pattern, cache *lightCache, on *receiver) {
	p.gridVersion = on.gridVersion
	p.darken(&on.grid, cache.link)
	switch {
	case p.dark || p.Area.Empty():
	case len(p.selected.edges) == 0:
		p.light(p.Area, nil, on.grid.Tiles())
	default:
		s.tiler.fill(p, on)
	}
}

func (s *Set) selectCutouts(p *Pattern, cache *lightCache, on *receiver) {
	p.cutoutsVersion = s.sprites.version
	p.Cutouts = appendPanes(p.Cutouts[:0], &cache.source, p.sun.panes, &s.shapes, &s.sprites)
	p.Cutouts = slices.DeleteFunc(p.Cutouts, func(c Cutout) bool { return !c.mayShade(on.hull) })
	cache.selectCutouts(p, on)
}

// Between returns, for a sun, the spans between it and the receiver.
func (p *Pattern) Between() []world.SpanID { return p.sun.spans }
