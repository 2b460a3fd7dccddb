package doom

import (
	"fmt"
	"slices"

	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A slab is a 3D floor: the space between a control sector's planes, in the sectors that it names.
type slab struct {
	line        *line
	control     *sector
	bottom, top int  // which of the control's planes
	solid       bool // it closes the air
	passable    bool
	opacity     float64
	flags       int
}

// The flags of a slab.
const (
	noLight, lightInside     = 1, 2
	upperOnSide, lowerOnSide = 16, 32
	additiveSlab             = 64
)

// The compiler's limit on the waters of one room, of which a slab takes two.
const mostSeeThrough = 32

func (c *converter) readSlab(l *line) {
	const swapped, solid, lineID = 0, 1, 8
	tag, kind := l.Args[0], l.Args[1]
	if !c.level.UDMF && kind&lineID == 0 {
		tag += l.Args[4] << 8
	}
	b := &slab{line: l, control: l.control(), bottom: floor, top: ceiling, flags: l.Args[2], opacity: clamp(float64(l.Args[3])/255, 0, 1)}
	if kind&3 == swapped {
		b.bottom, b.top, b.opacity, b.control.upturned = ceiling, floor, 1, true
	}
	b.passable = kind&3 > solid
	if b.solid = !b.passable && b.opacity == 1; b.opacity == 0 {
		c.Skip(l.place(), "invisible 3D floor")
		return
	}
	c.Counts["3D floors"]++
	b.control.controls = true
	if !b.solid && b.control.sloped() {
		c.Skip(l.place(), "slope of a see-through 3D floor")
	}
	for _, s := range c.tagged(l, tag) {
		switch c.work += len(s.halves); {
		case c.work > maxWork:
		case c.outOfBounds(s, b.control.planes[floor]) || c.outOfBounds(s, b.control.planes[ceiling]):
			c.Repair(l.place(), "3D floor that slopes out of bounds", "it is left out of "+s.place())
		default:
			s.slabs = append(s.slabs, b)
		}
	}
}

// closes reports whether a slab is a solid in a sector. One of no thickness is only a surface.
func (c *converter) closes(b *slab, s *sector) bool {
	return b.solid && c.parted(s, b.control.planes[b.bottom], b.control.planes[b.top])
}

func (b *slab) look() look { return seeThrough(b.opacity, b.flags&additiveSlab != 0) }

// waters returns the tops and undersides of the slabs that do not close a sector's air.
func (c *converter) waters(s *sector) (all []draft.Water) {
	for _, b := range s.slabs {
		heights := b.control.Heights
		switch {
		case c.closes(b, s):
			continue
		case heights[b.top] < heights[b.bottom]:
			c.Repair(b.line.place(), "3D floor with its top under its bottom", "it is left out")
			continue
		case len(all) >= 2*mostSeeThrough-1:
			c.Skip(b.line.place(), fmt.Sprintf("see-through 3D floor past the limit of %d in a sector", mostSeeThrough))
			continue
		case b.flags&noLight == 0 && (b.control.Light != s.Light || b.control.ambience.Fog != s.ambience.Fog):
			c.Skip(b.line.place(), "light and fog of a see-through 3D floor")
		}
		for _, plane := range [2]int{b.top, b.bottom} {
			if !b.control.sky(plane) && (plane == b.top || heights[plane] < heights[b.top] && heights[plane] > s.Heights[floor]) {
				all = append(all, draft.Water{H: heights[plane] / metre, Material: c.flatAs(b.control, plane, b.look())})
			}
		}
	}
	return all
}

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

// slabSide returns the material of a slab's edge, along a half of a sector's outline or, for -1,
// wherever the slab names its own, and how far it is moved to the right and up.
func (c *converter) slabSide(s *sector, b *slab, h int, how look) (m *material, right, up float64) {
	if b.flags&(upperOnSide|lowerOnSide) != 0 && h >= 0 {
		part, outside := wad.Upper, c.wall(s, h^1)
		if b.flags&upperOnSide == 0 {
			part = wad.Lower
		}
		if m, right, up = outside.picture(part, how); m != nil {
			return m, right, up
		}
	}
	side := b.line.sides[slices.Index(b.line.sectors[:], b.control)]
	if how.Name = (wad.Name{Text: side.Textures[wad.Middle]}); how.Text == "" {
		how.Name = wad.Name{Text: b.control.Flats[b.top], Flat: true}
	}
	right, up = -side.X, side.Y
	if h >= 0 {
		if outside := c.wall(s, h^1); outside.line != nil {
			right, up = right-outside.side.X-outside.line.distance(outside.half.Side, outside.half.To), up+outside.side.Y
		}
	}
	return c.art.material(how, b.line.place), right, up
}

func (c *converter) addSolid(s *sector, b *slab, id string) {
	control := b.control
	solid := draft.Solid{
		ID: id, Source: fmt.Sprintf("%s, a 3D floor in %s", control.place(), s.place()), Outline: s.outline,
		Bottom: control.planes[b.bottom], Top: control.planes[b.top],
		TopMaterial: c.flatAs(control, b.top, look{}), BottomMaterial: c.flatAs(control, b.bottom, look{}),
	}
	solid.TopMaterial.Pinned, solid.BottomMaterial.Pinned = new(false), new(false)
	if b.flags&(noLight|lightInside) == 0 {
		solid.Ambience = control.ambience
	}
	// A solid's pictures stand on its bottom, and these hang from its top.
	side := func(h int) draft.Face {
		m, right, up := c.slabSide(s, b, h, look{})
		return draft.Face{Material: m.name, Offset: m.wrap(right, up+control.Heights[b.top]-control.Heights[b.bottom])}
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
	top := b.control.Heights[b.top]
	for _, h := range s.halves {
		other := c.room(c.plan.Halves[h^1].Area)
		outside := c.wall(other, h^1)
		if other == nil || outside.line == nil {
			continue
		}
		c.work += len(other.slabs)
		bottom, _ := outside.extent(s)
		if bottom = max(bottom, b.control.Heights[b.bottom]); top-bottom < leastHeight || c.work > maxWork || slices.Contains(other.slabs, b) {
			continue
		}
		m, right, up := c.slabSide(s, b, h, b.look())
		t := outside.thin(bottom, top)
		t.Material, t.Passable = draft.Face{Material: m.name, Offset: m.wrap(right, up+top-bottom)}, b.passable
		c.Map.Walls = append(c.Map.Walls, t)
	}
}
