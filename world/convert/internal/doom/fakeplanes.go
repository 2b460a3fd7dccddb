package doom

import (
	"re2dlab/world/convert/internal/art"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// Boom's fake planes draw a sector's flats at the heights of a control sector, while walking keeps to
// the real ones. A fake plane inside the sector's air becomes a surface that hides the real one.

// The flags of the special in Hexen's numbers.
const fakeFloorOnly, noFakePlanes = 2, 16

func (c *converter) readFakePlanes(l *line, tag int) {
	flags := 0
	if c.level.Hexen {
		flags = l.Args[1]
	}
	control := l.control()
	if flags&noFakePlanes != 0 {
		return
	}
	control.controls = true
	for _, s := range c.tagged(l, tag) {
		for plane := range planeNames {
			if plane == ceiling && flags&fakeFloorOnly != 0 {
				continue
			}
			h := control.Heights[plane]
			switch {
			case h == s.Heights[plane] || s.sky(plane) && plane == ceiling:
			case s.Heights[floor] < h && h < s.Heights[ceiling]:
				s.fakes[plane] = control
				c.Counts["fake planes"]++
			default:
				at := s.place()
				at.area /= 10 // the same flat shows, only at another height
				c.skip(leftOut, at, "fake "+planeNames[plane]+" outside its sector's air")
			}
		}
		if s.fakes[floor] != nil && control.Light != s.Light {
			c.skip(playOnly, s.place(), "light under fake water")
		}
	}
}

// fakeSurfaces returns a sector's own flats at its fake heights.
func (c *converter) fakeSurfaces(s *sector) (all []draft.Water) {
	for plane, control := range s.fakes {
		if control != nil && !s.sky(plane) {
			how := seeThrough(1, false)
			how.light = ownLevel(s.Light, s.lights[plane])
			all = append(all, draft.Water{H: control.Heights[plane] / metre, Material: c.flatAs(s, plane, how, s)})
		}
	}
	return all
}

// realFlat returns the face of a room's floor or ceiling. Behind a fake plane it has the control's flat.
func (c *converter) realFlat(s *sector, plane int) draft.Face {
	if control := s.fakes[plane]; control != nil && !control.sky(plane) && !s.sky(plane) {
		return c.flatAs(control, plane, look{}, s)
	}
	return c.flat(s, plane, s)
}

// shownHeight returns the height at which a plane is drawn.
func (s *sector) shownHeight(plane int) float64 {
	if control := s.fakes[plane]; control != nil {
		return control.Heights[plane]
	}
	return s.Heights[plane]
}

// addFakeSteps adds the walls between a neighbour's fake planes and its real ones, where they stand in the open.
func (w *wall) addFakeSteps(other *sector) {
	for plane, part := range [2]wad.Part{wad.Lower, wad.Upper} {
		if other.fakes[plane] == nil {
			continue
		}
		h := other.shownHeight(plane)
		bottom, top := max(w.own.shownHeight(floor), other.Heights[floor]), min(h, w.own.Heights[ceiling])
		if plane == ceiling {
			bottom, top = max(h, w.own.Heights[floor]), min(w.own.shownHeight(ceiling), other.Heights[ceiling])
		}
		if top-bottom < leastHeight {
			continue
		}
		if m, right, up := w.picture(part, seeThrough(1, false)); m != nil {
			t := w.thin(bottom, top)
			t.Material = draft.Face{Material: m.name, Offset: m.wrap(right, up+h-bottom)}
			t.OneSided, t.Passable = true, true
			w.Map.Walls = append(w.Map.Walls, t)
		}
	}
}

// hasSettings reports whether a line's front may name something else than pictures: colour maps and tints
// for fake planes, a blend table for translucency, or colours for a sector.
func (c *converter) hasSettings(l *line, side int, part wad.Part) bool {
	switch c.actionOf(l) {
	case fakePlanes:
		return side == 0
	case translucent:
		return side == 0 && part == wad.Middle && !c.level.Hexen
	case staticInit:
		return side == 0 && l.Args[1] != transfersSky
	}
	return false
}

// namesNoPicture reports whether a part's name is such a setting.
func (c *converter) namesNoPicture(l *line, side int, part wad.Part) bool {
	if l.Special == 0 || !c.hasSettings(l, side, part) {
		return false
	}
	d := c.art.Find(l.sides[side].Textures[part], art.Wall)
	return d == nil || !d.IsForSurfaces()
}
