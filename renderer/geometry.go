package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// A shape is a surface as triangles.
type shape struct {
	header, room   uint32 // where it is in geometry.data, and how much it may use there
	corners        uint32
	first, indices uint32 // in geometry.indices, where it may use three times its room
	stale          bool
}

// A header is a surface's u axis, v axis and normal. A card's has a fourth value.
const headerSize = 3

// geometry keeps every surface of a world on the GPU. A surface that a mover has changed is
// made again when it is next drawn.
type geometry struct {
	world     *world.World
	buffer    gpu.Buffer
	data      []vec4
	indices   []uint32 // from each shape's first corner
	shapes    []shape
	positions []float64 // of the movers, as last seen
	changed   []world.SurfaceID
	whole     bool // all of data is yet to be sent

	outliner world.Outliner
	made     polygons
}

// polygons gathers convex rings as triangles.
type polygons struct {
	data    []vec4
	indices []uint32
}

func (g *geometry) update(s *world.State) {
	if g.world != s.World {
		*g = geometry{world: s.World, buffer: g.buffer, whole: true, shapes: make([]shape, len(s.World.Surfaces))}
		for _, m := range s.Movers {
			g.positions = append(g.positions, m.Position)
		}
		for id := range g.shapes {
			g.reshape(s, world.SurfaceID(id))
		}
	}
	for id := range s.Movers {
		if position := s.Movers[id].Position; position != g.positions[id] {
			g.positions[id] = position
			for _, f := range g.world.Reshaped(world.MoverID(id)) {
				g.shapes[f].stale = true
			}
		}
	}
}

func (g *geometry) shape(s *world.State, id world.SurfaceID) *shape {
	if g.shapes[id].stale {
		g.reshape(s, id)
		g.changed = append(g.changed, id)
	}
	return &g.shapes[id]
}

func (g *geometry) reshape(s *world.State, id world.SurfaceID) {
	made := &g.made
	u, v := s.Axes(id)
	made.data, made.indices = appendHeader(made.data[:0], u, v, &s.World.Surfaces[id]), made.indices[:0]
	for _, ring := range g.outliner.Outline(s, id) {
		made.add(ring, headerSize)
	}
	sh, size := &g.shapes[id], uint32(len(made.data))
	if size > sh.room {
		if sh.room = size; sh.stale {
			sh.room *= 2 // what has grown once will change again
		}
		sh.header, sh.first = uint32(len(g.data)), uint32(len(g.indices))
		g.data = append(g.data, make([]vec4, sh.room)...)
		g.indices = append(g.indices, make([]uint32, 3*(sh.room-headerSize))...)
	}
	copy(g.data[sh.header:], made.data)
	copy(g.indices[sh.first:], made.indices)
	sh.corners, sh.indices, sh.stale = size-headerSize, uint32(len(made.indices)), false
}

// appendHeader adds the axes, and the surface's normal with its share of orientation contrast.
func appendHeader(data []vec4, u, v world.Axis, f *world.Surface) []vec4 {
	contrast := 0.0
	if f.Kind.Upright() {
		contrast = f.Normal.X*f.Normal.X - f.Normal.Y*f.Normal.Y
	}
	return append(data, point(u.Dir, u.Offset), point(v.Dir, v.Offset), point(f.Normal, contrast))
}

// corner returns a point for slots.glsl. Kilometres from the origin float32 is a millimetre off,
// which shows on a wall at arm's length, so w holds the rest of x and y in steps of 2^-21 m.
func corner(p world.Vec3) vec4 {
	x, y := float32(p.X), float32(p.Y)
	steps := func(rest float64) int { return min(max(int(rest*(1<<21)+2048.5), 0), 4095) }
	return vec4{x, y, float32(p.H), float32(steps(p.X-float64(x))<<12 | steps(p.Y-float64(y)))}
}

// add appends a ring, with indices counted from data[base]. One with points in a straight line
// is fanned from its middle: a fan from a corner would have triangles without area, which a
// rasteriser may turn over.
func (p *polygons) add(ring []world.Vec3, base int) {
	first, n := uint32(len(p.data)-base), uint32(len(ring))
	var middle world.Vec3
	straight := false
	a, b := ring[n-2], ring[n-1]
	for _, c := range ring {
		in, out := b.Sub(a), c.Sub(b)
		turn := in.Cross(out)
		straight = straight || turn.Dot(turn) <= 1e-8*in.Dot(in)*out.Dot(out)
		p.data, middle = append(p.data, corner(c)), middle.Add(c)
		a, b = b, c
	}
	if straight && n > 3 {
		p.data = append(p.data, corner(middle.Scale(1/float64(n))))
		for i := range n {
			p.indices = append(p.indices, first+n, first+i, first+(i+1)%n)
		}
		return
	}
	for i := uint32(2); i < n; i++ {
		p.indices = append(p.indices, first, first+i-1, first+i)
	}
}

// upload sends what has changed, and returns the number of surfaces that movers have.
func (g *geometry) upload(c *gpu.Context) int {
	if c.Reserve(&g.buffer, 16*len(g.data)) || g.whole {
		c.Write(&g.buffer, 0, gpu.Bytes(g.data))
	} else {
		for _, id := range g.changed {
			sh := &g.shapes[id]
			c.Write(&g.buffer, 16*int(sh.header), gpu.Bytes(g.data[sh.header:][:headerSize+sh.corners]))
		}
	}
	count := len(g.changed)
	g.changed, g.whole = g.changed[:0], false
	return count
}
