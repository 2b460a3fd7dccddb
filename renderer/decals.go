package renderer

import (
	"math"

	"re2dlab/world"
)

// decalWork is the memory for cutting decals to their surfaces.
type decalWork struct {
	near        []world.SurfaceID
	ring, spare []world.Vec3
	byTriangle  []int // the decal of each triangle in the batch
}

// Welding may bend a wall by 2 mm; its pieces are still one wall to a decal.
const (
	samePlaneGap  = 0.005
	samePlaneTurn = 0.999
)

// queueDecals cuts each decal, oldest first, to the drawn surfaces in its plane that move with it.
func (r *Renderer) queueDecals() {
	s, work := r.frame.State, &r.decals
	work.byTriangle = work.byTriangle[:0]
	for i := range s.Decals {
		d := &s.Decals[i]
		if d.Surface == world.None || d.Material == world.None {
			continue
		}
		centre, radius := s.PointAt(d.Surface, d.U, d.V), d.Size.Len()/2
		if !r.frustum.MeetsSphere(centre, radius) && !r.settings.NoCulling {
			continue
		}
		home := &s.World.Surfaces[d.Surface]
		work.near = s.World.SurfacesNear(work.near[:0], centre, radius)
		for _, id := range work.near {
			f := &s.World.Surfaces[id]
			if r.places[id] != 0 && f.Kind == home.Kind && f.Kind.Opaque() && f.Material != world.Sky && s.World.MoverOf(id) == s.World.MoverOf(d.Surface) &&
				f.Normal.Dot(home.Normal) > samePlaneTurn && math.Abs(s.Facing(id, centre)) < samePlaneGap {
				r.queueDecal(d, home, centre, id)
			}
		}
		for len(work.byTriangle) < len(r.queue.batches[batchDecals])/3 {
			work.byTriangle = append(work.byTriangle, i)
		}
	}
}

func (r *Renderer) queueDecal(d *world.Decal, home *world.Surface, centre world.Vec3, on world.SurfaceID) {
	s, q, work := r.frame.State, &r.queue, &r.decals
	right := home.Mapping.Along.At(0)
	right = right.Sub(home.Normal.Scale(right.Dot(home.Normal))).Unit()
	sin, cos := math.Sincos(world.Radians(d.Angle))
	right = right.Scale(cos).Add(home.Normal.Cross(right).Scale(sin))
	down, size := right.Cross(home.Normal), s.Materials[d.Material].Size
	axis := func(dir world.Vec3, metres, pictureMetres float64) world.Axis {
		dir = dir.Scale(pictureMetres / metres)
		return world.Axis{Dir: dir, Offset: pictureMetres/2 - dir.Dot(centre)}
	}
	u, v := axis(right, d.Size.X, size.X), axis(down, d.Size.Y, size.Y)

	out := r.surfaceSlot(int(r.places[on] - 1))
	out.header, out.material, out.tint = uint32(len(q.stream.data)), uint32(d.Material), packColor(d.Tint, 1)
	out.flags = r.lookOf(d.Material).flags | flagBlended | flagOnTop | flagClampU | flagClampV
	q.stream.data = appendHeader(q.stream.data, u, v, &s.World.Surfaces[on])
	for _, ring := range r.geometry.outliner.Outline(s, on) {
		work.spare = world.Clip(work.spare[:0], ring, 0, u.At)
		work.ring = world.Clip(work.ring[:0], work.spare, 0, v.At)
		work.spare = world.Clip(work.spare[:0], work.ring, 0, func(p world.Vec3) float64 { return size.X - u.At(p) })
		work.ring = world.Clip(work.ring[:0], work.spare, 0, func(p world.Vec3) float64 { return size.Y - v.At(p) })
		if len(work.ring) >= 3 {
			q.addRing(batchDecals, out, work.ring)
		}
	}
}
