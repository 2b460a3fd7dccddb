package shadow

import (
	"slices"

	"re2dlab/renderer/internal/lights"
	"re2dlab/world"
)

// A sunPath is what lies between one receiver and a sun.
type sunPath struct {
	spans  []world.SpanID
	panes  []world.SurfaceID
	movers lights.MoverWatch
}

func (p *sunPath) reset() {
	p.spans = p.spans[:0]
	p.panes = p.panes[:0]
	p.movers.Reset()
}

// A sunCaster is the memory for finding the casters between a receiver and a sun.
//
// A point is in the sun if its line toward it leaves the air through sky. So the casters are the other
// surfaces through which such lines leave, less what lies behind sky.
type sunCaster struct {
	walk    world.SunWalk
	volumes volumes
	skies   []skyFace
	points  []world.Vec3 // of the skies, and then of the pieces of one caster
	pieces  []piece
	planes  []world.Axis // of the pieces
}

// A piece is a convex part of a caster.
type piece struct {
	ring stretch
	// skies are the planes of the sky that it lies behind. It shades only what lies behind those too.
	skies stretch
}

// A skyFace is a convex part of the sky that some of a receiver lies before.
type skyFace struct {
	ring     stretch    // clockwise, as the sun sees it
	plane    world.Axis // positive on the air's side
	seen     world.Box  // in the sun's view
	hidesAll bool       // all of the receiver lies before it
}

// softMargin is the widest soft edge, in metres, for which a caster beside a receiver is looked for.
const softMargin = 0.3

// find replaces the volumes, and fills a receiver's empty path.
func (c *sunCaster) find(path *sunPath, sun *world.Light, on *receiver, shapes *shapes, softness float64) {
	s := shapes.state
	c.walk.From(s, sun, on.spans, on.hull, softMargin)
	path.spans = append(path.spans[:0], c.walk.Spans...)
	path.movers.Watch(s, &c.walk)
	c.volumes.reset(source{sun: true, view: sun.View()}, softness, len(c.walk.Surfaces))
	c.findSkies(on, shapes)
	skyPoints := len(c.points)
	for _, id := range c.walk.Surfaces {
		f := &s.World.Surfaces[id]
		if f.Kind == world.Pane {
			path.panes = append(path.panes, id)
		}
		if f.Kind == world.Pane || f.Material == world.Sky {
			continue
		}
		sh := shapes.of(id)
		for _, ring := range sh.rings {
			c.points = c.points[:skyPoints]
			c.addCaster(id, partOf(sh.corners, ring), f.Normal)
		}
	}
	c.volumes.finish()
}

func (c *sunCaster) findSkies(on *receiver, shapes *shapes) {
	c.skies = c.skies[:0]
	c.points = c.points[:0]
	for _, id := range c.walk.Surfaces {
		f := &shapes.world.Surfaces[id]
		if f.Material != world.Sky || !f.Kind.Opaque() {
			continue
		}
		sh := shapes.of(id)
		for _, part := range sh.rings {
			ring := partOf(sh.corners, part)
			sky := skyFace{plane: planeThrough(ring[0], f.Normal), seen: c.volumes.source.view.Around(ring)}
			if low, high := on.block.rangeOf(&sky.plane); high > Tolerance {
				sky.hidesAll = low >= -Tolerance
				sky.ring = extend(&c.points, ring...)
				c.skies = append(c.skies, sky)
			}
		}
	}
}

// clip keeps the part of a ring where an axis is not negative.
func (c *sunCaster) clip(ring []world.Vec3, keep world.Axis) stretch {
	first := len(c.points)
	c.points = world.Clip(c.points, ring, rounding, keep.At)
	return stretch{int32(first), int32(len(c.points))}
}

// addCaster adds the parts of a face that no sky hides. Its ring runs about its normal, which points
// away from the sun.
func (c *sunCaster) addCaster(id world.SurfaceID, ring []world.Vec3, normal world.Vec3) {
	c.pieces = append(c.pieces[:0], piece{ring: extend(&c.points, ring...)})
	c.planes = c.planes[:0]
	seen := c.volumes.source.view.Around(ring)
	for i := range c.skies {
		sky := &c.skies[i]
		if !overlap(&seen, &sky.seen) {
			continue
		}
		if low, _ := rangeOf(&sky.plane, ring); low > -Tolerance {
			continue
		}
		count := len(c.pieces)
		for n := range count {
			c.subtract(c.pieces[n], sky)
		}
		c.pieces = slices.Delete(c.pieces, 0, count)
	}
	for _, part := range c.pieces {
		if ring := withoutStraights(partOf(c.points, part.ring)); len(ring) >= 3 {
			slices.Reverse(ring)
			c.volumes.add(id, ring, normal.Scale(-1), partOf(c.planes, part.skies))
		}
	}
}

// overlap reports whether two boxes in a sun's view share more than a border of its picture.
func overlap(a, b *world.Box) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// subtract appends what is left of a piece once a face of the sky has hidden a part.
func (c *sunCaster) subtract(whole piece, sky *skyFace) {
	count, rest := len(c.pieces), whole.ring
	cut := func(outside world.Axis) bool {
		low, high := rangeOf(&outside, partOf(c.points, rest))
		if low < -rounding && high > rounding {
			c.pieces = append(c.pieces, piece{c.clip(partOf(c.points, rest), outside), whole.skies})
			rest = c.clip(partOf(c.points, rest), outside.Flipped())
		}
		return low < -rounding
	}
	hidden := cut(sky.plane)
	ring := partOf(c.points, sky.ring)
	for i := 0; hidden && i < len(ring); i++ {
		outward := c.volumes.source.view.Toward.Cross(ring[(i+1)%len(ring)].Sub(ring[i]))
		if outward.Len() > rounding {
			hidden = cut(planeThrough(ring[i], outward.Unit()))
		}
	}
	if !hidden {
		c.pieces = append(c.pieces[:count], whole)
	} else if !sky.hidesAll {
		skies := extend(&c.planes, partOf(c.planes, whole.skies)...)
		skies.end = extend(&c.planes, sky.plane).end
		c.pieces = append(c.pieces, piece{rest, skies})
	}
}
