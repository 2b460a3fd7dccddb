package shadow

import (
	"slices"

	"re2dlab/world"
)

// A patternMaker is one worker's memory for bringing patterns up to date.
type patternMaker struct {
	*inputs
	tiler  tiler
	placer placer
	sun    sunCaster
}

// patternOf redoes only those steps of a pattern whose inputs have changed.
func (m *patternMaker) patternOf(cache *lightCache, on *receiver) *Pattern {
	p := on.patterns[cache]
	if p == nil {
		p = &Pattern{}
		on.patterns[cache] = p
	}
	p.used = m.frame
	key := patternKey{link: cache.version, hull: on.hullVersion}
	moved := p.key == key && !p.sun.movers.Holds(m.view.State)
	if moved {
		cache.updated.Store(true)
	}
	if moved || p.key != key {
		p.key = key
		m.selectEdges(p, cache, on)
	}
	placed := p.gridVersion == on.gridVersion
	if !placed {
		m.findTiles(p, cache, on)
	}
	if cache.link.Shadowed && m.options.Cutouts && p.lit && !cache.cutoutsHold(p) {
		m.selectCutouts(p, cache, on)
		placed = false
	}
	if !placed {
		m.placer.placeAll(p, on)
	}
	for i := 0; i < len(p.Cutouts) && len(p.Placed) > 0; i++ {
		if c := &p.Cutouts[i]; c.Sprite != world.None {
			c.Strength = m.sprites.strengthOf(m.view.State, c.Sprite, cache.light)
		}
	}
	return p
}

func (m *patternMaker) selectEdges(p *Pattern, cache *lightCache, on *receiver) {
	p.selected.reset()
	p.sun.reset()
	p.Cutouts = p.Cutouts[:0]
	p.cutoutsVersion = 0
	p.gridVersion = outOfDate
	p.dark = len(on.hull) == 0
	if p.dark || !cache.link.Shadowed {
		return
	}
	casters := &cache.volumes
	if cache.link.Sun {
		m.sun.find(&p.sun, cache.light, on, &m.shapes, m.options.Softness)
		casters = &m.sun.volumes
	}
	p.sectors = cache.source.sectorsOf(on.hull)
	p.dark = !casters.selectFor(&on.block, p.sectors, &p.selected)
}

func (m *patternMaker) findTiles(p *Pattern, cache *lightCache, on *receiver) {
	p.gridVersion = on.gridVersion
	p.darken(&on.grid, cache.link)
	switch {
	case p.dark || p.Area.Empty():
	case len(p.selected.edges) == 0:
		p.light(p.Area, nil, on.grid.Tiles())
	default:
		m.tiler.fill(p, on)
	}
}

func (m *patternMaker) selectCutouts(p *Pattern, cache *lightCache, on *receiver) {
	p.cutoutsVersion = m.sprites.version
	p.Cutouts = appendPanes(p.Cutouts[:0], &cache.source, p.sun.panes, &m.shapes, &m.sprites)
	p.Cutouts = slices.DeleteFunc(p.Cutouts, func(c Cutout) bool { return !c.mayShade(&on.block) })
	cache.selectCutouts(p, on)
}
