package renderer

import (
	"slices"

	"re2dlab/world"
)

// A link is all that one light reaches. It holds until the light or one of its movers moves;
// colour, intensity and flicker play no part.
type link struct {
	at        world.Vec3 // of the light
	radius    float64
	seat      world.Vec3 // where it shines from
	spans     []world.SpanID
	clear     []bool // for each span: no shadow falls in it
	surfaces  []world.SurfaceID
	receivers []receiver // the surfaces but for the sky
	movers    []world.MoverID
	positions []float64
	version   int // differs between any two workings-out
	used      int // frame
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
	byLight  map[linkKey]*link
	spare    []*link
	sight    world.Sight
	versions int
	frame    int
	made     int // in this frame
}

// A link that no frame has asked for in this many is forgotten.
const linkLife = 256

func (c *links) nextFrame(forget bool) {
	c.frame, c.made = c.frame+1, 0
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

func (c *links) of(s *world.State, l *world.Light, shadowed bool) *link {
	key := linkKey{l.Key, shadowed}
	k := c.byLight[key]
	if k == nil {
		if k = (&link{}); len(c.spare) > 0 {
			k, c.spare = c.spare[len(c.spare)-1], c.spare[:len(c.spare)-1]
		}
		c.byLight[key], k.version = k, 0
	}
	if k.used = c.frame; !k.holds(s, l) {
		c.relink(k, s, l, shadowed)
	}
	return k
}

func (k *link) holds(s *world.State, l *world.Light) bool {
	for i, m := range k.movers {
		if k.version == 0 || s.Movers[m].Position != k.positions[i] {
			return false
		}
	}
	return k.version != 0 && k.at == l.At && k.radius == l.Radius
}

func (c *links) relink(k *link, s *world.State, l *world.Light, shadowed bool) {
	c.versions, c.made = c.versions+1, c.made+1
	k.at, k.radius, k.version = l.At, l.Radius, c.versions
	k.spans, k.surfaces, k.movers, k.positions = k.spans[:0], k.surfaces[:0], k.movers[:0], k.positions[:0]
	k.clear, k.receivers = k.clear[:0], k.receivers[:0]
	var span world.SpanID
	if k.seat, span = s.Seat(l.At); span == world.None {
		// It may be inside a door or a platform, which can move away.
		k.radius = -1
		return
	}
	if shadowed {
		c.sight.Shine(s, k.seat, span, l.Radius, shadowBlur)
	} else {
		c.sight.Flood(s, k.seat, span, l.Radius)
	}
	k.spans, k.surfaces = append(k.spans, c.sight.Spans...), append(k.surfaces, c.sight.Surfaces...)
	slices.Sort(k.spans)
	for _, id := range k.spans {
		k.clear = append(k.clear, !shadowed || c.sight.SeesAllOf(id))
	}
	for _, id := range k.surfaces {
		if f := &s.World.Surfaces[id]; f.Material != world.Sky {
			k.receivers = append(k.receivers, receiver{id, f.Span})
		}
	}
	k.movers = c.sight.Movers(k.movers)
	for _, m := range k.movers {
		k.positions = append(k.positions, s.Movers[m].Position)
	}
}

func (k *link) reaches(span world.SpanID) bool {
	_, found := slices.BinarySearch(k.spans, span)
	return found
}
