package shadow

import (
	"math/bits"
	"sync/atomic"

	"re2dlab/renderer/internal/lights"
	"re2dlab/world"
)

// A lightCache is what is kept of one light's shadows between frames.
type lightCache struct {
	light   *world.Light // in the frame in hand
	link    *lights.Link
	version int // of the link, as last seen
	source  source
	volumes volumes     // of a point light
	used    int         // the last frame that asked for it
	updated atomic.Bool // casters were found for it in the frame in hand

	casting, spare []int32 // the sprites whose shadows have any strength, ascending
	cutouts        []Cutout
	bySector       [sectorCount][]int32 // places in cutouts
	// cutoutsVersion is that of the sprites when the cut-outs were last held against them, and
	// changedAt that at which those of each sector last changed.
	cutoutsVersion int
	changedAt      [sectorCount]int
}

// renew starts afresh for a light that has moved, or whose movers have.
func (c *lightCache) renew(shapes *shapes, softness float64) {
	c.version = c.link.Version
	c.cutoutsVersion = 0
	c.source = source{at: c.link.Seat, sun: c.link.Sun}
	if c.link.Sun {
		c.source.view = c.light.View()
	} else if c.link.Shadowed {
		c.findCasters(shapes, softness)
	}
}

// findCasters leaves out what has no air behind it within the light's radius, as most floors have not.
func (c *lightCache) findCasters(shapes *shapes, softness float64) {
	s := shapes.state
	air := s.World.AirNear(c.link.Seat, c.link.Radius)
	c.volumes.reset(c.source, softness, len(c.link.Surfaces))
	for _, id := range c.link.Surfaces {
		f := &s.World.Surfaces[id]
		if !f.Kind.Opaque() || s.Facing(id, air.Farthest(f.Normal.Scale(-1))) >= -Tolerance {
			continue
		}
		sh := shapes.of(id)
		for _, ring := range sh.rings {
			c.volumes.add(id, partOf(sh.corners, ring), f.Normal, nil)
		}
	}
	c.volumes.finish()
}

// updateCutouts finds the light's cut-outs again if a sprite within its reach has changed, or has begun
// or ceased to cast a shadow. Those of the panes before a sun are found for each receiver.
func (c *lightCache) updateCutouts(shapes *shapes, sprites *sprites) {
	changed := c.changedSectors(sprites)
	c.cutoutsVersion = sprites.version
	if changed != 0 || sprites.relit {
		changed |= c.findCasting(shapes.state, sprites)
	}
	if changed == 0 {
		return
	}
	for ; changed != 0; changed &= changed - 1 {
		c.changedAt[changed.first()] = sprites.version
	}
	c.cutouts = appendPanes(c.cutouts[:0], &c.source, c.link.Surfaces, shapes, sprites)
	for _, i := range c.casting {
		if cutout, casts := sprites.cutoutOf(shapes.state, int(i), c.light, &c.source); casts {
			c.cutouts = append(c.cutouts, cutout)
		}
	}
	for i := range c.bySector {
		c.bySector[i] = c.bySector[i][:0]
	}
	for i := range c.cutouts {
		for left := c.cutouts[i].sectors; left != 0; left &= left - 1 {
			c.bySector[left.first()] = append(c.bySector[left.first()], int32(i))
		}
	}
}

// findCasting lists the sprites that cast a shadow, and returns the sectors of those that came or went.
func (c *lightCache) findCasting(s *world.State, sprites *sprites) (changed sectors) {
	before := c.casting
	c.casting, c.spare = c.spare[:0], c.casting
	for i := range sprites.all {
		bounds := sprites.all[i].bounds
		did := len(before) > 0 && int(before[0]) == i
		if did {
			before = before[1:]
		}
		does := c.touches(bounds) && sprites.strengthOf(s, i, c.light) > 0
		if does {
			c.casting = append(c.casting, int32(i))
		}
		if does != did {
			changed |= c.source.sectorsOfSphere(bounds.centre, bounds.radius)
		}
	}
	return changed
}

func (s sectors) first() int { return bits.TrailingZeros64(uint64(s)) }

func (c *lightCache) touches(bounds sphere) bool {
	return bounds.radius > 0 && c.link.Touches(bounds.centre, bounds.radius)
}

func (c *lightCache) changedSectors(sprites *sprites) (changed sectors) {
	if sprites.allChanged || c.cutoutsVersion == 0 || c.cutoutsVersion != sprites.version-1 {
		return allSectors
	}
	for _, bounds := range sprites.changed {
		if c.touches(bounds) {
			changed |= c.source.sectorsOfSphere(bounds.centre, bounds.radius)
		}
	}
	return changed
}

// appendPanes appends the cut-outs of the masked panes among some surfaces.
func appendPanes(out []Cutout, from *source, surfaces []world.SurfaceID, shapes *shapes, sprites *sprites) []Cutout {
	for _, id := range surfaces {
		f := &shapes.world.Surfaces[id]
		if f.Kind == world.Pane && sprites.masks[f.Material].Casts {
			out = appendPane(out, from, id, shapes, sprites.masks[f.Material])
		}
	}
	return out
}

// cutoutsHold reports whether no cut-out that bears on a pattern has changed since it got its own.
func (c *lightCache) cutoutsHold(p *Pattern) bool {
	if p.cutoutsVersion == 0 {
		return false
	}
	for left := p.sectors; left != 0; left &= left - 1 {
		if c.changedAt[left.first()] > p.cutoutsVersion {
			return false
		}
	}
	return true
}

// selectCutouts adds to a pattern the light's cut-outs that may fall on it. No sprite shades itself.
func (c *lightCache) selectCutouts(p *Pattern, on *receiver) {
	for left := p.sectors; left != 0 && len(c.cutouts) > 0; left &= left - 1 {
		sector := left.first()
		for _, i := range c.bySector[sector] {
			cutout := &c.cutouts[i]
			isOwn := on.id < 0 && cutout.Sprite == int(^on.id)
			if (cutout.sectors&p.sectors).first() == sector && !isOwn && cutout.mayShade(&on.block) {
				p.Cutouts = append(p.Cutouts, *cutout)
			}
		}
	}
}
