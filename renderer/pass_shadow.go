package renderer

import (
	"image"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/queue"
	"re2dlab/renderer/internal/vec"
	"re2dlab/shaders"
	"re2dlab/world"
)

// These match cube.glsl.
const (
	faceSide  = 384
	faceReach = 189
	faceCount = 6
)

// faceShift is where an index holds the face of a shadow map.
const faceShift = 28

const shadowFormat = sdl.GPU_TEXTUREFORMAT_R16G16B16A16_UNORM

var shadowProgram = gpu.Program{Vertex: "shadow.vert", Fragment: "shadow.frag", Depth: gpu.DepthWrite}

// A shadowPass is the cache of shadow maps: one layer of a texture for each light.
type shadowPass struct {
	frame       int
	shaders     *shaders.Set
	maps, depth gpu.Texture
	layers      []layer
	updates     []shadowUpdate
	casters     []caster
	light       [2]vec.Vec4 // Light in shadow.vert
}

type layer struct {
	link    *lights.Link
	version int // of the link, when it was drawn
	used    int // frame
}

// A shadowUpdate is one map to redraw. Face i has the indices from starts[i] to starts[i+1].
type shadowUpdate struct {
	layer  int
	link   *lights.Link
	starts [faceCount + 1]uint32
}

// A caster is a surface to draw into a shadow map.
type caster struct {
	first   uint32 // its first corner's index
	indices []uint32
	faces   uint8 // a bit for each that it may show on
}

func newShadowPass() *shadowPass {
	return &shadowPass{
		maps: gpu.Texture{
			Type: sdl.GPU_TEXTURETYPE_2D_ARRAY, Format: shadowFormat,
			Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER | sdl.GPU_TEXTUREUSAGE_COLOR_TARGET,
		},
		depth: gpu.DepthTarget(),
	}
}

// prepare gives each shadowed light a layer, and queues the casters of those that have changed.
func (m *shadowPass) prepare(r *drawing) {
	m.frame++
	frame := m.frame
	if set := r.frame.Shaders; set != m.shaders {
		if !set.Same(m.shaders, shadowProgram.Vertex) || !set.Same(m.shaders, shadowProgram.Fragment) {
			clear(m.layers)
		}
		m.shaders = set
	}
	m.updates = m.updates[:0]
	if r.lights.Shadowed > len(m.layers) {
		// All that the budget allows, since adding any loses the rest.
		m.layers = make([]layer, min(r.frame.Settings.Lighting.MaxShadowedLights, lights.MostShadowed))
		r.gpu.Size(&m.maps, 3*faceSide, 2*faceSide, len(m.layers))
		r.gpu.Size(&m.depth, 3*faceSide, 2*faceSide, 1)
	} else if m.maps.Handle == nil {
		r.gpu.Size(&m.maps, 1, 1, 1) // something must be bound
	}
	for i := range r.lights.InUse {
		u := &r.lights.InUse[i]
		for n := range m.layers {
			if u.Shadowed && m.layers[n].version == u.Version {
				u.Layer, m.layers[n].used = n, frame
			}
		}
	}
	for i := range r.lights.InUse {
		if u := &r.lights.InUse[i]; u.Shadowed && u.Layer == world.None {
			u.Layer = m.freeLayer(u.Link, frame)
			m.layers[u.Layer] = layer{u.Link, u.Version, frame}
			m.updates = append(m.updates, m.queueCasters(r, u))
		}
	}
}

// freeLayer returns the layer with the light's own outdated map, or else the one unused for longest.
func (m *shadowPass) freeLayer(k *lights.Link, frame int) int {
	oldest := 0
	for n, l := range m.layers {
		if l.link == k && l.used != frame {
			return n
		}
		if l.used < m.layers[oldest].used {
			oldest = n
		}
	}
	return oldest
}

// queueCasters leaves out what has no air behind it within the light's radius, as most floors have not.
func (m *shadowPass) queueCasters(r *drawing, u *lights.Light) shadowUpdate {
	s, q := r.frame.State, &r.queue
	update, air := shadowUpdate{layer: u.Layer, link: u.Link}, s.World.AirNear(u.Seat, u.Radius)
	m.casters = m.casters[:0]
	for _, id := range u.Surfaces {
		if f := &s.World.Surfaces[id]; f.Kind.Opaque() && s.Facing(id, air.Farthest(f.Normal.Scale(-1))) < -world.HeightTolerance {
			first, indices := q.ClaimCaster(id)
			m.casters = append(m.casters, caster{first, indices, facesOf(s.World.SurfaceBounds(id), u.Seat)})
		}
	}
	for face := range faceCount {
		update.starts[face] = uint32(len(q.Indices[queue.Casters]))
		for i := range m.casters {
			if c := &m.casters[i]; c.faces>>face&1 != 0 {
				q.AddTriangles(queue.Casters, c.first, c.indices)
			}
		}
	}
	update.starts[faceCount] = uint32(len(q.Indices[queue.Casters]))
	return update
}

// facesOf returns a bit for each face of a light's cube on which a box may show.
func facesOf(box *world.Box, light world.Vec3) (faces uint8) {
	const widest = (faceSide/2 + 1.0) / faceReach
	a, b := box.Min.Sub(light), box.Max.Sub(light)
	lo, hi := [3]float64{a.X, a.Y, a.H}, [3]float64{b.X, b.Y, b.H}
	for axis := range 3 {
		i, j := (axis+1)%3, (axis+2)%3
		for side, ahead := range [2]float64{hi[axis] * widest, -lo[axis] * widest} {
			if ahead > 0 && ahead >= lo[i] && ahead >= -hi[i] && ahead >= lo[j] && ahead >= -hi[j] {
				faces |= 1 << (axis + 3*side)
			}
		}
	}
	return faces
}

func (m *shadowPass) draw(r *drawing) {
	for i := range m.updates {
		u := &m.updates[i]
		// A texel that sees nothing holds a plane that every point is in front of.
		p := r.gpu.BeginPass("shadow map", gpu.Target{Color: &m.maps, Layer: u.layer, Depth: &m.depth, Clear: &sdl.FColor{R: 0.5, G: 0.5, B: 0.5, A: 1}})
		if p.Use(shadowProgram) {
			r.world.bindGeometry(r, p)
			m.light[0], m.light[1] = vec.Split(u.link.Seat, 1/u.link.Radius)
			r.gpu.Commands.PushVertexUniformData(0, gpu.Block(&m.light))
			for face := range faceCount {
				if count := u.starts[face+1] - u.starts[face]; count > 0 {
					p.SetViewport(image.Rect(0, 0, faceSide, faceSide).Add(image.Pt(face%3, face/3).Mul(faceSide)))
					p.DrawIndexed(r.world.batchStarts[queue.Casters]+u.starts[face], count, r.world.indexOffset()+int32(face)<<faceShift)
				}
			}
		}
		p.End()
	}
}
