package shadow

import (
	"image"
	"math"
	"slices"
	"sync/atomic"

	"re2dlab/renderer/art"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// sprites keeps track of the sprites that cast shadows, and of where they have changed.
type sprites struct {
	all     []spriteCaster // as in State.Sprites
	masks   []art.Mask     // of the materials, and then of the figures
	sizes   []world.Vec2   // of the materials
	version int            // counts the updates
	// changed holds the bounds, before and after, of the sprites that the last update found changed.
	// With allChanged, a picture has changed instead.
	changed    []sphere
	allChanged bool

	lights []world.Light   // as last seen
	relit  bool            // the last update found that a light had changed
	glares []atomic.Uint64 // by sprite, the bits of a float; 0 until a worker asks for it
}

// A spriteCaster is all that a sprite's shadow depends on. It is zero for one that casts none.
type spriteCaster struct {
	bounds              sphere // around its silhouette, for any light
	body                world.Body
	figure              *art.Figure
	pose                int
	cutout              world.Cutout
	material            int // in masks
	at                  world.Vec3
	yaw, scale, opacity float64
}

type sphere struct {
	centre world.Vec3
	radius float64
}

// mostChanges is the number of changes past which it is quicker to take all as changed.
const mostChanges = 1024

// update takes only the sprites that come near the region in which lights cast shadows.
func (c *sprites) update(view *visible.Set, looks []art.Look, region world.Box) {
	s := view.State
	c.version++
	c.changed = c.changed[:0]
	c.allChanged = c.updatePictures(s, looks)
	for len(c.all) < len(s.Sprites) {
		c.all = append(c.all, spriteCaster{})
	}
	for i := range c.all {
		near := i < len(s.Sprites) && region.Within(s.Sprites[i].At, view.Art.Reach(&s.Sprites[i]))
		if !near && c.all[i].bounds.radius == 0 {
			continue
		}
		var now spriteCaster
		if near {
			now = c.casterOf(view, i)
		}
		if now != c.all[i] {
			c.changed = append(c.changed, c.all[i].bounds, now.bounds)
			c.all[i] = now
		}
	}
	c.all = c.all[:len(s.Sprites)]
	c.allChanged = c.allChanged || len(c.changed) > mostChanges

	c.relit = !slices.Equal(c.lights, s.Lights)
	if c.relit {
		c.lights = append(c.lights[:0], s.Lights...)
	}
	if c.relit || len(c.changed) > 0 || len(c.glares) != len(c.all) {
		c.glares = slices.Grow(c.glares[:0], len(c.all))[:len(c.all)]
		clear(c.glares)
	}
}

// strengthOf returns the share of a light that a solid texel of a sprite stops.
func (c *sprites) strengthOf(s *world.State, index int, l *world.Light) float64 {
	caster := &c.all[index]
	glare := math.Float64frombits(c.glares[index].Load())
	if glare == 0 && !l.Sun {
		glare = s.Glare(&caster.body)
		c.glares[index].Store(math.Float64bits(glare))
	}
	return caster.opacity * caster.body.ShadowStrength(l, glare)
}

// updatePictures reports whether a material that casts shadows has changed.
func (c *sprites) updatePictures(s *world.State, looks []art.Look) bool {
	sameMask := func(mask art.Mask, look art.Look) bool { return mask == look.Mask }
	sameSize := func(size world.Vec2, m world.Material) bool { return size == m.Size }
	if slices.EqualFunc(c.masks, looks, sameMask) && slices.EqualFunc(c.sizes, s.Materials, sameSize) {
		return false
	}
	c.masks = c.masks[:0]
	c.sizes = c.sizes[:0]
	for i := range looks {
		c.masks = append(c.masks, looks[i].Mask)
	}
	for i := range s.Materials {
		c.sizes = append(c.sizes, s.Materials[i].Size)
	}
	return true
}

func (c *sprites) casterOf(view *visible.Set, index int) spriteCaster {
	s := view.State
	p := &s.Sprites[index]
	if p.NoShadow {
		return spriteCaster{}
	}
	card, shown := visible.CardOf(s, view.Art, index)
	if !shown {
		return spriteCaster{}
	}
	caster := spriteCaster{at: p.At, scale: p.Scale, opacity: p.Opacity}
	if f := card.Figure; f != nil {
		// Its picture is moved along the light to the plane through its feet.
		caster.bounds = sphere{card.Centre, card.Radius + max(f.Center, -f.Center)*p.Scale}
		caster.body = f.Body(p)
		caster.figure = f
		caster.pose = f.PoseOf(p, s.Time)
		caster.material = len(s.Materials) + f.Number
		caster.yaw = p.Yaw
		return caster
	}
	if !c.masks[p.Material].Casts || card.Cutout.Min.X == card.Cutout.Max.X || card.Cutout.Min.Y == card.Cutout.Max.Y {
		return spriteCaster{}
	}
	above, radius := card.Cutout.Bounds(false)
	caster.bounds = sphere{p.At.Add(world.Vec3{H: above}), radius}
	caster.body = card.Cutout.Body(p)
	caster.cutout = card.Cutout
	caster.material = int(p.Material)
	return caster
}

// cutoutOf returns what a sprite that casts shadows puts in a light's way, and whether that is anything.
func (c *sprites) cutoutOf(s *world.State, index int, l *world.Light, from *source) (Cutout, bool) {
	caster := &c.all[index]
	silhouette, uv, filled := c.silhouetteOf(s, index, l, from)
	if !filled || silhouette.Normal.Dot(from.toward(silhouette.Corner)) <= Tolerance {
		return Cutout{}, false
	}
	cutout := cutoutOfSilhouette(from, &silhouette, uv[0], uv[1], caster.cutout.Turned)
	cutout.Mask = c.masks[caster.material]
	cutout.Sprite = index
	return cutout, true
}

// silhouetteOf returns a sprite's, with the corners of its part of the picture, and whether that has any texel.
func (c *sprites) silhouetteOf(
	s *world.State, index int, l *world.Light, from *source,
) (silhouette world.Silhouette, uv [2]world.Vec2, filled bool) {
	p, caster := &s.Sprites[index], &c.all[index]
	f := caster.figure
	if f == nil {
		return caster.cutout.Silhouette(p, l, from.at), [2]world.Vec2{caster.cutout.UV0, caster.cutout.UV1}, true
	}
	silhouette, frame := f.Silhouette(p, s.Time, l, from.at)
	part := f.Filled[frame].Rectangle
	crop(&silhouette, part, image.Pt(f.Frame[0], f.Frame[1]))
	part = part.Add(f.Corner(frame))
	uv = [2]world.Vec2{art.ShareOf(part.Min, f.SheetSize), art.ShareOf(part.Max, f.SheetSize)}
	return silhouette, uv, !part.Empty()
}

// crop narrows the silhouette of a frame to a part of it.
func crop(s *world.Silhouette, part image.Rectangle, frame image.Point) {
	corner, size := art.ShareOf(part.Min, frame), art.ShareOf(part.Size(), frame)
	s.Corner = s.Corner.Add(s.Right.Scale(corner.X)).Add(s.Down.Scale(corner.Y))
	s.Right = s.Right.Scale(size.X)
	s.Down = s.Down.Scale(size.Y)
}
