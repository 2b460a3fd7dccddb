package lights

import (
	"slices"

	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// shadowBlur is a sixteenth of a shadow map's texel, in radians: more than a rasteriser moves an edge.
const shadowBlur = 1.0 / 189 / 16

// A Link is all that one light reaches. It holds until the light or one of its movers moves;
// colour, intensity and flicker play no part.
type Link struct {
	Seat     world.Vec3 // where it shines from
	Radius   float64
	Spans    []world.SpanID // ascending
	Surfaces []world.SurfaceID
	Version  int // differs between any two workings-out

	at        world.Vec3 // of the light
	clear     []bool     // for each span: no shadow falls in it
	receivers []receiver // the surfaces but for the sky
	movers    []world.MoverID
	positions []float64 // of those
	used      int       // the last frame that asked for it
}

type receiver struct {
	surface world.SurfaceID
	span    world.SpanID
}

type linkKey struct {
	light    world.Key
	shadowed bool
}

// links is the cache of links.
type links struct {
	world    *world.World
	byLight  map[linkKey]*Link
	spare    []*Link
	sight    world.Sight
	versions int
	frame    int
	made     int // in this frame
}

// linkLife is for how many frames a link is kept after the last that asked for it.
const linkLife = 256

func (c *links) nextFrame(w *world.World, forget bool) {
	if c.byLight == nil {
		c.byLight = map[linkKey]*Link{}
	}
	forget = forget || c.world != w
	c.world = w
	c.frame++
	c.made = 0
	if !forget && c.frame%linkLife != 0 {
		return
	}
	for key, k := range c.byLight {
		if forget || k.used < c.frame-linkLife {
			c.spare = append(c.spare, k)
			delete(c.byLight, key)
		}
	}
}

func (c *links) of(s *world.State, l *world.Light, shadowed bool) *Link {
	key := linkKey{l.Key, shadowed}
	k := c.byLight[key]
	if k == nil {
		k = c.unused()
		c.byLight[key] = k
	}
	k.used = c.frame
	if !k.holds(s, l) {
		c.relink(k, s, l, shadowed)
	}
	return k
}

func (c *links) unused() *Link {
	if len(c.spare) == 0 {
		return &Link{}
	}
	k := c.spare[len(c.spare)-1]
	c.spare = c.spare[:len(c.spare)-1]
	k.Version = 0
	return k
}

func (k *Link) holds(s *world.State, l *world.Light) bool {
	if k.Version == 0 || k.at != l.At || k.Radius != l.Radius {
		return false
	}
	for i, m := range k.movers {
		if s.Movers[m].Position != k.positions[i] {
			return false
		}
	}
	return true
}

func (c *links) relink(k *Link, s *world.State, l *world.Light, shadowed bool) {
	c.versions++
	c.made++
	seat, span := s.Seat(l.At)
	*k = Link{
		Seat: seat, Radius: l.Radius, Version: c.versions, at: l.At, used: k.used,
		Spans: k.Spans[:0], Surfaces: k.Surfaces[:0], clear: k.clear[:0], receivers: k.receivers[:0],
		movers: k.movers[:0], positions: k.positions[:0],
	}
	if span == world.None {
		k.Radius = -1 // never holds: it may be inside a door or a platform, which can move away
		return
	}
	if shadowed {
		c.sight.Shine(s, seat, span, l.Radius, shadowBlur)
	} else {
		c.sight.Flood(s, seat, span, l.Radius)
	}
	k.Spans = append(k.Spans, c.sight.Spans...)
	slices.Sort(k.Spans)
	for _, id := range k.Spans {
		k.clear = append(k.clear, !shadowed || c.sight.SeesAllOf(id))
	}
	k.Surfaces = append(k.Surfaces, c.sight.Surfaces...)
	for _, id := range k.Surfaces {
		if f := &s.World.Surfaces[id]; f.Material != world.Sky {
			k.receivers = append(k.receivers, receiver{id, f.Span})
		}
	}
	k.movers = c.sight.Movers(k.movers)
	for _, m := range k.movers {
		k.positions = append(k.positions, s.Movers[m].Position)
	}
}

func (k *Link) reaches(span world.SpanID) bool {
	_, found := slices.BinarySearch(k.Spans, span)
	return found
}

// touches reports whether the light's sphere meets a card's.
func (k *Link) touches(card *visible.Card) bool {
	away, reach := card.Centre.Sub(k.Seat), k.Radius+card.Radius
	return len(k.Spans) > 0 && away.Dot(away) < reach*reach
}
