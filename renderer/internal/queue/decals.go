package queue

import (
	"math"

	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// A decalCutter is the memory for cutting decals to their surfaces.
type decalCutter struct {
	near        []world.SurfaceID
	ring, spare []world.Vec3
	byTriangle  []int // the decal of each triangle in the batch
}

// Welding may bend a wall by 2 mm; its pieces are still one wall to a decal.
const (
	samePlaneGap  = 0.005
	samePlaneTurn = 0.999
)

// addDecals cuts each decal, oldest first, to the drawn surfaces in its plane that move with it.
func (q *Queue) addDecals() {
	s, cutter := q.view.State, &q.decals
	cutter.byTriangle = cutter.byTriangle[:0]
	for i := range s.Decals {
		d := &s.Decals[i]
		if d.Surface == world.None || d.Material == world.None {
			continue
		}
		centre, radius := s.PointAt(d.Surface, d.U, d.V), d.Size.Len()/2
		if !q.view.Frustum.MeetsSphere(centre, radius) && !q.view.NoCulling {
			continue
		}
		cutter.near = s.World.SurfacesNear(cutter.near[:0], centre, radius)
		for _, id := range cutter.near {
			if q.view.Place(id) != world.None && continues(s, d.Surface, id, centre) {
				q.addDecal(d, centre, id)
			}
		}
		for len(cutter.byTriangle) < len(q.Indices[Decals])/3 {
			cutter.byTriangle = append(cutter.byTriangle, i)
		}
	}
}

// continues reports whether a decal about a point of one surface runs on over another.
func continues(s *world.State, home, other world.SurfaceID, centre world.Vec3) bool {
	w := s.World
	a, b := &w.Surfaces[home], &w.Surfaces[other]
	if b.Kind != a.Kind || !b.Kind.Opaque() || b.Material == world.Sky || w.MoverOf(other) != w.MoverOf(home) {
		return false
	}
	return b.Normal.Dot(a.Normal) > samePlaneTurn && math.Abs(s.Facing(other, centre)) < samePlaneGap
}

// decalAxes returns u and v of a decal's picture, in its material's metres.
func decalAxes(s *world.State, d *world.Decal, centre world.Vec3) (u, v world.Axis) {
	home := &s.World.Surfaces[d.Surface]
	right := home.Mapping.Along.At(0)
	right = right.Sub(home.Normal.Scale(right.Dot(home.Normal))).Unit()
	sin, cos := math.Sincos(world.Radians(d.Angle))
	right = right.Scale(cos).Add(home.Normal.Cross(right).Scale(sin))
	axis := func(dir world.Vec3, metres, pictureMetres float64) world.Axis {
		dir = dir.Scale(pictureMetres / metres)
		return world.Axis{Dir: dir, Offset: pictureMetres/2 - dir.Dot(centre)}
	}
	size := s.Materials[d.Material].Size
	return axis(right, d.Size.X, size.X), axis(right.Cross(home.Normal), d.Size.Y, size.Y)
}

func (q *Queue) addDecal(d *world.Decal, centre world.Vec3, on world.SurfaceID) {
	s, c := q.view.State, &q.decals
	u, v := decalAxes(s, d, centre)
	size := s.Materials[d.Material].Size
	slot := q.surfaceSlot(on)
	slot.header = q.streamHeader(u, v, on)
	slot.material = uint32(d.Material)
	slot.tint = vec.Pack(d.Tint, 1)
	const decalFlags = flagBlended | flagOnTop | flagClampU | flagClampV
	slot.flags = flagsOf(q.lookOf(d.Material)) | decalFlags | needFlags(slot.need())
	for _, ring := range q.outliner.Outline(s, on) {
		c.spare = world.Clip(c.spare[:0], ring, 0, u.At)
		c.ring = world.Clip(c.ring[:0], c.spare, 0, v.At)
		c.spare = world.Clip(c.spare[:0], c.ring, 0, func(p world.Vec3) float64 { return size.X - u.At(p) })
		c.ring = world.Clip(c.ring[:0], c.spare, 0, func(p world.Vec3) float64 { return size.Y - v.At(p) })
		if len(c.ring) >= 3 {
			q.addRing(Decals, slot, c.ring)
		}
	}
}
