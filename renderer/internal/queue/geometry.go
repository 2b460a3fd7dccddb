package queue

import (
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// Geometry holds every surface of a world as triangles. A surface that a mover has changed is made
// again when it is next drawn.
type Geometry struct {
	Data []vec.Vec4
	// What the GPU has yet to be sent: all of Data, or else these stretches of it.
	Fresh   bool
	Changed [][2]int

	world     *world.World
	indices   []uint32 // from each shape's first corner
	shapes    []shape
	positions []float64 // of the movers, as last seen
	outliner  world.Outliner
	scratch   Polygons
}

// A shape is one surface's part of a Geometry.
type shape struct {
	header, room   uint32 // where it is in Data, and how much it may use there
	corners        uint32
	first, indices uint32 // in Geometry.indices, where it may use three times its room
	stale          bool
}

// Sent notes that the GPU has all of Data.
func (g *Geometry) Sent() {
	g.Fresh = false
	g.Changed = g.Changed[:0]
}

func (g *Geometry) update(s *world.State) {
	if g.world != s.World {
		*g = Geometry{world: s.World, Fresh: true, shapes: make([]shape, len(s.World.Surfaces))}
		for _, m := range s.Movers {
			g.positions = append(g.positions, m.Position)
		}
		for id := range g.shapes {
			g.reshape(s, world.SurfaceID(id))
		}
	}
	for id := range s.Movers {
		if s.Movers[id].Position == g.positions[id] {
			continue
		}
		g.positions[id] = s.Movers[id].Position
		for _, surface := range g.world.Reshaped(world.MoverID(id)) {
			g.shapes[surface].stale = true
		}
	}
}

func (g *Geometry) shape(s *world.State, id world.SurfaceID) *shape {
	sh := &g.shapes[id]
	if sh.stale {
		g.reshape(s, id)
		g.Changed = append(g.Changed, [2]int{int(sh.header), int(sh.header + headerSize + sh.corners)})
	}
	return sh
}

func (g *Geometry) triangles(sh *shape) []uint32 { return g.indices[sh.first:][:sh.indices] }

func (g *Geometry) reshape(s *world.State, id world.SurfaceID) {
	made := &g.scratch
	u, v := s.Axes(id)
	made.Data = appendHeader(made.Data[:0], u, v, &s.World.Surfaces[id])
	made.indices = made.indices[:0]
	for _, ring := range g.outliner.Outline(s, id) {
		made.add(ring, headerSize)
	}
	sh, size := &g.shapes[id], uint32(len(made.Data))
	if size > sh.room {
		sh.room = size
		if sh.stale {
			sh.room *= 2 // what has grown once will change again
		}
		sh.header = uint32(len(g.Data))
		sh.first = uint32(len(g.indices))
		g.Data = append(g.Data, make([]vec.Vec4, sh.room)...)
		g.indices = append(g.indices, make([]uint32, 3*(sh.room-headerSize))...)
	}
	copy(g.Data[sh.header:], made.Data)
	copy(g.indices[sh.first:], made.indices)
	sh.corners = size - headerSize
	sh.indices = uint32(len(made.indices))
	sh.stale = false
}
