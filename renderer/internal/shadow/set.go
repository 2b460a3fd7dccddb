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
	Grids    []Grid     // for each of the lights' receivers
	Patterns []*Pattern // for each of their pairs
	Updated  int        // lights whose casters were found afresh

	view    *visible.Set
	lights  *lights.Set
	options Options
	frame   int
	caches  map[*lights.Link]*lightCache
	inUse   []*lightCache // for each light in use
	spare   []*Pattern

	shapes   shapes
	sprites  sprites
	receiver receiver
	selected selection
	tiler    tiler
	placer   placer
	sun      sunCaster
	panes    []Cutout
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
	if s.caches == nil || o != s.options {
		s.caches = map[*lights.Link]*lightCache{}
		s.options = o
	}
	if s.frame%cacheLife != 0 {
		return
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
		cache = &lightCache{link: u.Link, patterns: map[receiverID]*Pattern{}}
		s.caches[u.Link] = cache
	}
	cache.used = s.frame
	light := &s.view.State.Lights[u.Index]
	if cache.version != u.Version {
		cache.renew(light, &s.shapes, s.options.Softness)
		s.noteUpdate(cache)
	}
	if u.Shadowed && s.options.Cutouts {
		cache.updateCutouts(light, &s.shapes, &s.sprites)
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
	paired, on := s.lights.Of(n), &s.receiver
	on.grid = Grid{}
	if len(paired) > 0 {
		on.set(s.view, s.lights, n, &s.shapes)
	}
	s.Grids = append(s.Grids, on.grid)
	for _, light := range paired {
		s.Patterns = append(s.Patterns, s.patternOf(int(light), on))
	}
}

func (s *Set) patternOf(light int, on *receiver) *Pattern {
	cache := s.inUse[light]
	p := cache.patterns[on.id]
	if p == nil {
		p = s.unusedPattern()
		cache.patterns[on.id] = p
	}
	p.used = s.frame
	key := on.key
	key.link = cache.version
	moved := p.key == key && !p.sun.movers.Holds(s.view.State)
	if moved {
		s.noteUpdate(cache)
	}
	if moved || p.key != key {
		p.key = key
		s.findEdges(p, light, on)
	}
	if p.lit && cache.link.Shadowed && s.options.Cutouts {
		s.updateCutouts(p, cache, on)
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

func (s *Set) findEdges(p *Pattern, light int, on *receiver) {
	cache := s.inUse[light]
	p.reset(&on.grid, cache.link)
	p.sun.reset()
	if len(on.hull) == 0 || p.Area.Empty() {
		return
	}
	if !cache.link.Shadowed {
		p.light(p.Area, nil)
		return
	}
	casters := &cache.volumes
	if cache.link.Sun {
		sun := &s.view.State.Lights[s.lights.InUse[light].Index]
		s.sun.find(&p.sun, sun, on, &s.shapes, s.options.Softness)
		casters = &s.sun.volumes
	}
	p.sectors = cache.source.sectorsOf(on.hull)
	if !casters.selectFor(on.hull, p.sectors, &s.selected) {
		return
	}
	p.Edges = append(p.Edges, s.selected.edges...)
	if on.id < 0 || len(p.Edges) == 0 {
		s.tiler.sides = s.selected.appendSides(s.tiler.sides[:0])
		p.light(p.Area, s.tiler.sides)
		return
	}
	s.tiler.fill(p, &on.grid, on.hull, &s.selected)
}

func (s *Set) updateCutouts(p *Pattern, cache *lightCache, on *receiver) {
	if cache.cutoutsHold(p) {
		return
	}
	p.cutoutsVersion = s.sprites.version
	p.Cutouts = p.Cutouts[:0]
	p.Placed = p.Placed[:0]
	s.panes = appendPanes(s.panes[:0], &cache.source, p.sun.panes, &s.shapes, &s.sprites)
	for i := range s.panes {
		s.placer.place(p, &s.panes[i], on)
	}
	cache.placeCutouts(p, on, &s.placer)
	slices.Sort(p.Placed)
}

// Between returns, for a sun, the spans between it and the receiver.
func (p *Pattern) Between() []world.SpanID { return p.sun.spans }
