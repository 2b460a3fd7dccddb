package lights

import (
	"math"
	"slices"

	"re2dlab/world"
)

// A Link is all that one light reaches. It holds until the light or one of its movers moves, or the light
// turns; colour, intensity and flicker play no part. That of a sun lists nothing.
type Link struct {
	Beam
	Shadowed bool
	Spans    []world.SpanID // ascending
	Surfaces []world.SurfaceID
	Version  int // differs between any two workings-out

	from      placing
	buried    bool       // it is in no air
	receivers []receiver // the surfaces in its cone, but for the sky
	movers    MoverWatch
	used      int // the last frame that asked for it
}

// A placing is what a link takes from its light.
type placing struct {
	sun                      bool
	at                       world.Vec3
	radius, cone, yaw, pitch float64
}

func placingOf(l *world.Light) placing {
	switch {
	case l.Sun:
		return placing{sun: true, yaw: l.Yaw, pitch: l.Pitch}
	case l.IsSpot():
		return placing{at: l.At, radius: l.Radius, cone: l.Cone, yaw: l.Yaw, pitch: l.Pitch}
	}
	return placing{at: l.At, radius: l.Radius}
}

// A Beam is the space that a light would fill in an empty world.
type Beam struct {
	Sun, Spot bool
	Seat      world.Vec3 // where it shines from
	Radius    float64
	Aim       world.Vec3

	rimCosine, rimSine float64 // of half a spot's cone
}

func beamOf(l *world.Light, seat world.Vec3) Beam {
	b := Beam{Sun: l.Sun, Spot: l.IsSpot(), Seat: seat, Radius: l.Radius, Aim: l.Aim()}
	b.rimSine, b.rimCosine = math.Sincos(world.Radians(l.Cone / 2))
	return b
}

// Touches reports whether the beam may reach into a sphere.
func (b *Beam) Touches(centre world.Vec3, radius float64) bool {
	if b.Sun {
		return true
	}
	away, reach := centre.Sub(b.Seat), b.Radius+radius
	square := away.Dot(away)
	if square >= reach*reach {
		return false
	}
	if !b.Spot || square <= radius*radius {
		return true
	}
	// The cone is widened by the angle that the sphere fills, and may then be all round.
	tangent := math.Sqrt(square - radius*radius)
	return b.rimSine*tangent+b.rimCosine*radius <= 0 || away.Dot(b.Aim) >= b.rimCosine*tangent-b.rimSine*radius
}

// A MoverWatch notices when one of some movers has moved. The zero value watches none.
type MoverWatch struct {
	movers    []world.MoverID
	positions []float64
}

// A moverLister is a walk that knows which movers bear on what it has found.
type moverLister interface {
	Movers(out []world.MoverID) []world.MoverID
}

// Reset forgets the movers.
func (m *MoverWatch) Reset() {
	m.movers = m.movers[:0]
	m.positions = m.positions[:0]
}

// Watch replaces the movers by those of a walk, where they are now.
func (m *MoverWatch) Watch(s *world.State, walk moverLister) {
	m.Reset()
	m.movers = walk.Movers(m.movers)
	for _, id := range m.movers {
		m.positions = append(m.positions, s.Movers[id].Position)
	}
}

// Holds reports whether all are where they were.
func (m *MoverWatch) Holds(s *world.State) bool {
	for i, id := range m.movers {
		if s.Movers[id].Position != m.positions[i] {
			return false
		}
	}
	return true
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
		k.Shadowed = shadowed
		c.byLight[key] = k
	}
	k.used = c.frame
	// A buried light may be inside a door or a platform, which can move away.
	if k.Version == 0 || k.buried || k.from != placingOf(l) || !k.movers.Holds(s) {
		c.relink(k, s, l)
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

func (c *links) relink(k *Link, s *world.State, l *world.Light) {
	c.versions++
	c.made++
	k.Version = c.versions
	k.from = placingOf(l)
	k.Spans = k.Spans[:0]
	k.Surfaces = k.Surfaces[:0]
	k.receivers = k.receivers[:0]
	k.movers.Reset()
	k.buried = false
	if l.Sun {
		k.Beam = beamOf(l, world.Vec3{})
		return
	}
	seat, span := s.Seat(l.At)
	k.Beam = beamOf(l, seat)
	switch {
	case span == world.None:
		k.buried = true
		return
	case k.Shadowed:
		c.sight.Shine(s, seat, span, l.Radius)
	default:
		c.sight.Flood(s, seat, span, l.Radius)
	}
	k.Spans = append(k.Spans, c.sight.Spans...)
	slices.Sort(k.Spans)
	k.Surfaces = append(k.Surfaces, c.sight.Surfaces...)
	k.movers.Watch(s, &c.sight)
	for _, id := range k.Surfaces {
		f, box := &s.World.Surfaces[id], s.World.SurfaceBounds(id)
		if f.Material != world.Sky && (!k.Spot || k.Touches(box.Min.Lerp(box.Max, 0.5), box.Max.Sub(box.Min).Len()/2)) {
			k.receivers = append(k.receivers, receiver{id, f.Span})
		}
	}
}

func (k *Link) reaches(span world.SpanID) bool {
	_, found := slices.BinarySearch(k.Spans, span)
	return found
}
