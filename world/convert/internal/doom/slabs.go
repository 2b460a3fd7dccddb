package doom

import (
	"fmt"
	"slices"

	"re2dlab/world"
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A slab is a 3D floor: the space between a control sector's planes, in the sectors that it names.
type slab struct {
	line        *line
	control     *sector
	bottom, top int            // which of the control's planes give those their flats
	planes      [2]draft.Plane // its bottom and its top
	heights     [2]float64     // the same, slopes aside
	solid       bool           // it closes the air
	passable    bool
	opacity     float64
	flags       int
}

// The types of a slab. The one after these is like a liquid.
const swappedSlab, solidSlab, liquidSlab = 0, 1, 2

// The flags of a slab.
const (
	noLight, lightInside     = 1, 2
	fogSlab, thinSlab        = 4, 8
	upperOnSide, lowerOnSide = 16, 32
	additiveSlab             = 64
	resetsLight              = 1024
)

// doomSlabs gives the specials of Doom's numbers their type, flags and opacity.
var doomSlabs = map[int][3]int{
	281: {solidSlab, 0, 255}, 289: {solidSlab, noLight, 255}, 300: {solidSlab, noLight, 128},
	301: {liquidSlab, lightInside, 128}, 304: {liquidSlab, lightInside, 255}, 306: {solidSlab, noLight, 0},
	400: {solidSlab, 0, 255}, 401: {solidSlab, upperOnSide, 255}, 402: {solidSlab, lowerOnSide, 255},
	403: {liquidSlab, lightInside, 255}, 404: {liquidSlab, lightInside, 204}, 405: {liquidSlab, lightInside, 153},
	406: {liquidSlab, lightInside, 102}, 407: {liquidSlab, lightInside, 51}, 408: {liquidSlab, lightInside, 0},
	413: {solidSlab, thinSlab, 255}, 414: {solidSlab, thinSlab, 204}, 415: {solidSlab, thinSlab, 153},
	416: {solidSlab, thinSlab, 102}, 417: {solidSlab, thinSlab, 51},
}

// The compiler allows a room 64 waters. A slab takes two, and so do the fake planes.
const mostSeeThrough = 31

// thinnest is the thickness of a solid slab that has none, so that it can be stood on.
const thinnest = 1.0 / 8

func (c *converter) newSlab(l *line) *slab {
	args := doomSlabs[l.Special]
	if c.level.Hexen {
		args = [3]int(l.Args[1:4])
	}
	kind, control := args[0]&3, l.control()
	b := &slab{line: l, control: control, bottom: floor, top: ceiling, flags: args[1]}
	b.opacity = clamp(float64(args[2])/255, 0, 1)
	if kind == swappedSlab {
		b.bottom, b.top, b.opacity = ceiling, floor, 1
	}
	b.planes = [2]draft.Plane{control.planes[b.bottom], control.planes[b.top]}
	b.heights = [2]float64{control.Heights[b.bottom], control.Heights[b.top]}
	b.passable = kind > solidSlab
	b.solid = !b.passable && b.opacity == 1 && b.flags&additiveSlab == 0
	if b.flags&thinSlab == 0 && b.planes[floor] != b.planes[ceiling] {
		return b
	}
	b.planes[floor], b.heights[floor] = b.planes[ceiling], b.heights[ceiling]
	// A thin slab with holes is a grate, and has to be seen through.
	b.solid = b.solid && !c.hasHoles(b)
	if b.solid {
		b.planes[floor].C -= thinnest / metre
		b.heights[floor] -= thinnest
	}
	return b
}

// hasHoles reports whether the flat on a slab's top has any.
func (c *converter) hasHoles(b *slab) bool {
	if b.control.sky(b.top) {
		return false
	}
	t := c.art.texture(b.control.Flats[b.top], art.Flat, b.control.place())
	return t != nil && t.holes
}

func (c *converter) readSlab(l *line, tag int) {
	b := c.newSlab(l)
	b.control.controls = true
	targets, at := c.tagged(l, tag), l.place()
	for _, s := range targets {
		at.area += s.area
	}
	switch {
	case b.flags&fogSlab != 0:
		c.skip(leftOut, at, "3D floor of fog")
		return
	case b.opacity == 0:
		c.skip(playOnly, at, "invisible 3D floor")
		return
	case !b.solid && (!b.planes[floor].Level() || !b.planes[ceiling].Level()):
		c.skip(leftOut, at, "slope of a see-through 3D floor")
	case b.solid && c.hasHoles(b):
		c.skip(leftOut, at, "holes in the flat of a solid 3D floor")
	}
	if !b.solid && !b.passable {
		c.skip(playOnly, at, "footing on a see-through 3D floor")
	}
	c.Counts["3D floors"]++
	for _, s := range targets {
		switch {
		case !c.spend(len(s.halves)):
		case c.outOfBounds(s, b.planes[floor]) || c.outOfBounds(s, b.planes[ceiling]):
			c.repair(l.place(), "3D floor that slopes out of bounds", "it is left out of "+s.place().String())
		default:
			s.slabs = append(s.slabs, b)
		}
	}
}

// closes reports whether a slab is a solid in a sector.
func (c *converter) closes(b *slab, s *sector) bool {
	return b.solid && c.parted(s, b.planes[floor], b.planes[ceiling])
}

func (b *slab) look() look { return seeThrough(b.opacity, b.flags&additiveSlab != 0) }

// waters returns the tops and undersides of the slabs that do not close a sector's air.
func (c *converter) waters(s *sector) (all []draft.Water) {
	for _, b := range s.slabs {
		bottom, top := b.heights[floor], b.heights[ceiling]
		switch {
		case c.closes(b, s):
			continue
		case top < bottom:
			c.repair(b.line.place(), "3D floor with its top under its bottom", "it is left out")
			continue
		case len(all) >= 2*mostSeeThrough-1:
			what := fmt.Sprintf("see-through 3D floor past the limit of %d in a sector", mostSeeThrough)
			c.skip(leftOut, b.line.place(), what)
			continue
		case b.flags&noLight == 0 && (b.control.Light != s.Light || b.control.ambience.Fog != s.ambience.Fog):
			c.skip(leftOut, b.line.place(), "light and fog of a see-through 3D floor")
		}
		add := func(plane int, h float64) {
			if !b.control.sky(plane) {
				all = append(all, draft.Water{H: metres(h), Material: c.slabFlat(s, b, plane, b.look())})
			}
		}
		add(b.top, top)
		if bottom < top && bottom > s.Heights[floor] {
			add(b.bottom, bottom)
		}
	}
	return all
}

// slabFlat returns a slab's top or underside, with as much more light as the control's plane has.
func (c *converter) slabFlat(s *sector, b *slab, plane int, how look) draft.Face {
	span := s.Light
	if plane == b.bottom && b.solid && b.lightsBelow() {
		span = b.control.Light
	}
	how.light = ownLevel(span, span+b.control.lights[plane]-b.control.Light)
	return c.flatAs(b.control, plane, how, s)
}

func (b *slab) lightsBelow() bool { return b.flags&(noLight|lightInside|resetsLight) == 0 }

func (c *converter) addSlabs() {
	for n := range c.sectors {
		s := &c.sectors[n]
		for i, b := range s.slabs {
			switch {
			case !s.open:
			case c.closes(b, s):
				c.addSolid(s, b, fmt.Sprintf("%s-slab-%d", s.id(), i+1))
			default:
				c.addSlabPanes(s, b)
			}
		}
	}
}

// slabSide returns the material of a slab's edge, as a room sees it along a half of a sector's outline or,
// for -1, as the slab alone names it, and how far it is moved to the right and up.
func (c *converter) slabSide(b *slab, h int, how look) (m *material, right, up float64) {
	var outside wall
	if h >= 0 {
		outside = c.wall(c.room(c.plan.Halves[h^1].Area), h^1)
	}
	at, side := b.line.place(), b.line.controlSide()
	at.area = 0
	var offset, drift world.Vec2
	if outside.line != nil {
		at.area = outside.length() * max(b.heights[ceiling]-b.heights[floor], 0)
		offset, drift = partOffset(outside.side, wad.Middle), outside.line.drift(outside.half.Side, wad.Middle)
		outside.shade(&how, wad.Middle)
		if b.flags&(upperOnSide|lowerOnSide) != 0 {
			part := wad.Upper
			if b.flags&upperOnSide == 0 {
				part = wad.Lower
			}
			how.texture = c.partTexture(outside.line, outside.half.Side, part, at)
			how.stretch = partStretch(outside.side, part)
		}
	}
	if how.texture == nil {
		own := b.line.sides[side]
		how.texture, how.stretch = c.partTexture(b.line, side, wad.Middle, at), partStretch(own, wad.Middle)
		offset, drift = offset.Add(partOffset(own, wad.Middle)), drift.Add(b.line.drift(side, wad.Middle))
	}
	if how.texture == nil && !b.control.sky(b.top) {
		how.texture = c.art.texture(b.control.Flats[b.top], art.Flat, at)
	}
	if how.texture == nil {
		return nil, 0, 0
	}
	m, right, up = c.lay(how, offset, drift, at)
	if outside.line != nil {
		right -= outside.along()
	}
	return m, right, up
}

func (c *converter) addSolid(s *sector, b *slab, id string) {
	solid := draft.Solid{
		ID: id, Source: fmt.Sprintf("%s, a 3D floor in %s", b.control.place(), s.place()), Outline: s.outline,
		Bottom: b.planes[floor], Top: b.planes[ceiling],
		TopMaterial: c.slabFlat(s, b, b.top, look{}), BottomMaterial: c.slabFlat(s, b, b.bottom, look{}),
	}
	solid.TopMaterial.Pinned, solid.BottomMaterial.Pinned = new(false), new(false)
	if b.lightsBelow() {
		solid.Ambience = b.control.ambience
	} else if b.flags&resetsLight != 0 {
		solid.Ambience = s.ambience
	}
	// A solid's pictures stand on its bottom, and these hang from its top.
	side := func(h int) draft.Face {
		m, right, up := c.slabSide(b, h, look{})
		if m == nil {
			return draft.Face{Material: "default"}
		}
		return draft.Face{Material: m.name, Offset: m.wrap(right, up+b.heights[ceiling]-b.heights[floor])}
	}
	solid.SideMaterial = side(-1)
	for i, h := range s.halves {
		if c.room(c.plan.Halves[h^1].Area) == nil {
			continue
		}
		if f := side(h); f != solid.SideMaterial {
			solid.Edges = append(solid.Edges, draft.Edge{Edge: i, Material: f})
		}
	}
	c.Map.Solids = append(c.Map.Solids, solid)
}

// addSlabPanes adds the edge of a see-through slab, where it ends in the open.
func (c *converter) addSlabPanes(s *sector, b *slab) {
	top := b.heights[ceiling]
	for _, h := range s.halves {
		other := c.room(c.plan.Halves[h^1].Area)
		outside := c.wall(other, h^1)
		if other == nil || outside.line == nil {
			continue
		}
		bottom, _ := outside.extent(s)
		bottom = max(bottom, b.heights[floor])
		if !c.spend(len(other.slabs)) || top-bottom < leastHeight || slices.Contains(other.slabs, b) {
			continue
		}
		m, right, up := c.slabSide(b, h, b.look())
		if m == nil {
			continue
		}
		t := outside.thin(bottom, top)
		t.Material, t.Passable = draft.Face{Material: m.name, Offset: m.wrap(right, up+top-bottom)}, b.passable
		c.Map.Walls = append(c.Map.Walls, t)
	}
}
