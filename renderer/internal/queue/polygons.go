package queue

import (
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// Polygons gathers convex rings as triangles.
type Polygons struct {
	Data    []vec.Vec4 // headers and corners
	indices []uint32
}

// headerSize is the length of a surface's header: its u axis, v axis and normal. A card's has two more values.
const headerSize = 3

// appendHeader adds the axes, and the surface's normal with its share of orientation contrast.
func appendHeader(data []vec.Vec4, u, v world.Axis, f *world.Surface) []vec.Vec4 {
	contrast := 0.0
	if f.Kind.Upright() {
		contrast = f.Normal.X*f.Normal.X - f.Normal.Y*f.Normal.Y
	}
	return append(data, vec.Point(u.Dir, u.Offset), vec.Point(v.Dir, v.Offset), vec.Point(f.Normal, contrast))
}

// corner returns a point for slots.glsl. Kilometres from the origin float32 is a millimetre off,
// which shows on a wall at arm's length, so w holds the rest of x and y in steps of 2^-21 m.
func corner(p world.Vec3) vec.Vec4 {
	x, y := float32(p.X), float32(p.Y)
	steps := func(rest float64) int { return min(max(int(rest*(1<<21)+2048.5), 0), 4095) }
	return vec.Vec4{x, y, float32(p.H), float32(steps(p.X-float64(x))<<12 | steps(p.Y-float64(y)))}
}

// add appends a ring, with indices counted from Data[base]. One with points in a straight line
// is fanned from its middle: a fan from a corner would have triangles without area, which a
// rasteriser may turn over.
func (p *Polygons) add(ring []world.Vec3, base int) {
	first, n := uint32(len(p.Data)-base), uint32(len(ring))
	var sum world.Vec3
	straight := false
	a, b := ring[n-2], ring[n-1]
	for _, c := range ring {
		in, out := b.Sub(a), c.Sub(b)
		turn := in.Cross(out)
		straight = straight || turn.Dot(turn) <= 1e-8*in.Dot(in)*out.Dot(out)
		p.Data = append(p.Data, corner(c))
		sum = sum.Add(c)
		a, b = b, c
	}
	if straight && n > 3 {
		p.Data = append(p.Data, corner(sum.Scale(1/float64(n))))
		for i := range n {
			p.indices = append(p.indices, first+n, first+i, first+(i+1)%n)
		}
		return
	}
	for i := uint32(2); i < n; i++ {
		p.indices = append(p.indices, first, first+i-1, first+i)
	}
}
