package queue

import (
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// A Layer is something that is blended over a pixel.
type Layer struct {
	Owner    float32 // see DecodeOwner
	Decal    int     // index in State.Decals, or None
	Depth    float64
	Additive bool
}

// Layers lists what is queued for blending over a point of the picture, in the order of drawing.
// Some of it may be hidden behind the pixel's owner.
func (q *Queue) Layers(x, y float64) (layers []Layer) {
	ray := q.view.Lens.Ray(x, y)
	for _, b := range [...]Batch{Decals, Blended} {
		for i := 0; i < len(q.Indices[b]); i += 3 {
			triangle := q.Indices[b][i:][:3]
			depth, hit := q.crossStreamed(triangle, ray)
			if !hit || depth <= world.Near {
				continue
			}
			slot := &q.Slots[triangle[0]>>CornerBits]
			layer := Layer{Owner: slot.owner, Decal: world.None, Depth: depth, Additive: slot.flags&flagAdditive != 0}
			if b == Decals {
				layer.Decal = q.decals.byTriangle[i/3]
			}
			// A ray through the border of two triangles meets both.
			if n := len(layers); n == 0 || layers[n-1].Owner != layer.Owner || layers[n-1].Decal != layer.Decal {
				layers = append(layers, layer)
			}
		}
	}
	return layers
}

// crossStreamed returns the depth at which a ray from the eye meets the front of a streamed triangle.
func (q *Queue) crossStreamed(triangle []uint32, ray world.Vec3) (depth float64, hit bool) {
	var p [3]world.Vec3
	for i, index := range triangle {
		address := q.Slots[index>>CornerBits].corners + index&(1<<CornerBits-1)
		p[i] = vec.Widen(q.Stream.Data[address]).Sub(q.view.Lens.Eye)
	}
	normal := p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))
	inside := max(p[0].Cross(p[1]).Dot(ray), p[1].Cross(p[2]).Dot(ray), p[2].Cross(p[0]).Dot(ray)) <= 0
	return normal.Dot(p[0]) / normal.Dot(ray), inside && normal.Dot(ray) < 0
}
