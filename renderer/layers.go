package renderer

import "re2dlab/world"

// A Layer is something that was blended over a pixel: a translucent surface or sprite, or a decal.
type Layer struct {
	Owner    Owner // of a decal, the surface under it
	Decal    int   // index in State.Decals, or None
	Depth    float64
	Additive bool
}

// Layers lists what the last Render or Probe queued for blending over a point of the picture,
// in the order of drawing. Some of it may be hidden behind the pixel's owner.
func (r *Renderer) Layers(x, y float64) (layers []Layer) {
	q, ray := &r.queue, r.lens.Ray(x, y)
	at := func(index uint32) world.Vec3 {
		p := q.stream.data[q.slots[index>>cornerBits].corners+index&(1<<cornerBits-1)]
		return world.Vec3{X: float64(p[0]), Y: float64(p[1]), H: float64(p[2])}.Sub(r.lens.Eye)
	}
	for _, b := range [2]batch{batchDecals, batchBlended} {
		for i, list := 0, q.batches[b]; i < len(list); i += 3 {
			p0, p1, p2 := at(list[i]), at(list[i+1]), at(list[i+2])
			normal := p1.Sub(p0).Cross(p2.Sub(p0))
			if max(p0.Cross(p1).Dot(ray), p1.Cross(p2).Dot(ray), p2.Cross(p0).Dot(ray)) > 0 || normal.Dot(ray) >= 0 {
				continue
			}
			s := &q.slots[list[i]>>cornerBits]
			l := Layer{Value{owner: s.owner}.Owner(), world.None, normal.Dot(p0) / normal.Dot(ray), s.flags&flagAdditive != 0}
			if b == batchDecals {
				l.Decal = r.decals.byTriangle[i/3]
			}
			if n := len(layers); l.Depth > world.Near && (n == 0 || layers[n-1].Owner != l.Owner || layers[n-1].Decal != l.Decal) {
				layers = append(layers, l)
			}
		}
	}
	return layers
}
