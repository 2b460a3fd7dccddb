package renderer

import (
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// These match cube.glsl.
const (
	faceSide  = 384
	faceReach = 189
	faceCount = 6
)

// shadowBlur is a sixteenth of a texel, in radians: more than a rasteriser moves an edge.
const shadowBlur = 1.0 / faceReach / 16

var shadowProgram = program{vertex: "shadow.vert", fragment: "shadow.frag", depth: depthWrite}

// shadows is the cache of shadow maps: one layer of a texture for each light.
type shadows struct {
	maps, depth gpu.Texture
	layers      []layer
	updates     []shadowUpdate
	casters     []caster
	light       [2]vec4 // Light in shadow.vert
}

type layer struct {
	link    *link
	version int // of the link, when it was drawn
	used    int // frame
}

// A shadowUpdate is one map to redraw. Face i has the indices from starts[i] to starts[i+1].
type shadowUpdate struct {
	layer  int
	link   *link
	starts [faceCount + 1]uint32
}

// A caster is a surface to draw into a shadow map.
type caster struct {
	first   uint32 // its first corner's index
	indices []uint32
	faces   uint8 // a bit for each that it may show on
}

func newShadows() shadows {
	return shadows{
		maps: gpu.Texture{
			Type: sdl.GPU_TEXTURETYPE_2D_ARRAY, Format: sdl.GPU_TEXTUREFORMAT_R16G16B16A16_UNORM,
			Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER | sdl.GPU_TEXTUREUSAGE_COLOR_TARGET,
		},
		depth: depthTexture(),
	}
}

// queueShadows gives each shadowed light a layer, and queues the casters of those that have changed.
func (r *Renderer) queueShadows() {
	m, frame := &r.shadows, r.lights.links.frame
	m.updates = m.updates[:0]
	if r.counters.ShadowedLights > len(m.layers) {
		// All that the budget allows, since adding any loses the rest.
		m.layers = make([]layer, min(r.settings.Lighting.MaxShadowedLights, maxShadowed))
		r.gpu.Size(&m.maps, 3*faceSide, 2*faceSide, len(m.layers))
		r.gpu.Size(&m.depth, 3*faceSide, 2*faceSide, 1)
	} else if m.maps.Handle == nil {
		r.gpu.Size(&m.maps, 1, 1, 1) // something must be bound
	}
	for i := range r.lights.inUse {
		u := &r.lights.inUse[i]
		for n := range m.layers {
			if u.shadowed && m.layers[n].version == u.link.version {
				u.Layer, m.layers[n].used = n, frame
			}
		}
	}
	for i := range r.lights.inUse {
		if u := &r.lights.inUse[i]; u.shadowed && u.Layer == world.None {
			u.Layer = m.freeLayer(u.link, frame)
			m.layers[u.Layer] = layer{u.link, u.link.version, frame}
			m.updates = append(m.updates, r.queueCasters(u))
		}
	}
}

// freeLayer returns the layer with the light's own outdated map, or else the one unused for longest.
func (m *shadows) freeLayer(k *link, frame int) int {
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
func (r *Renderer) queueCasters(u *LightInUse) shadowUpdate {
	s, q, m := r.frame.State, &r.queue, &r.shadows
	update, air := shadowUpdate{layer: u.Layer, link: u.link}, s.World.AirNear(u.From, u.link.radius)
	m.casters = m.casters[:0]
	for _, id := range u.link.surfaces {
		if f := &s.World.Surfaces[id]; f.Kind.Opaque() && s.Facing(id, air.Farthest(f.Normal.Scale(-1))) < -world.HeightTolerance {
			sh := r.geometry.shape(s, id)
			first := q.claim(&slot{header: sh.header, corners: sh.header + headerSize}, sh.corners)
			m.casters = append(m.casters, caster{first, r.geometry.indices[sh.first:][:sh.indices], facesOf(s.World.SurfaceBounds(id), u.From)})
		}
	}
	for face := range faceCount {
		update.starts[face] = uint32(len(q.batches[batchShadows]))
		for i := range m.casters {
			if c := &m.casters[i]; c.faces>>face&1 != 0 {
				q.add(batchShadows, c.first, c.indices)
			}
		}
	}
	update.starts[faceCount] = uint32(len(q.batches[batchShadows]))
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

func (r *Renderer) drawShadows(cmd *sdl.GPUCommandBuffer) {
	m := &r.shadows
	for i := range m.updates {
		u := &m.updates[i]
		// A texel that sees nothing holds a plane that every point is in front of.
		p := r.beginPass(cmd, "shadow map", target{color: &m.maps, layer: u.layer, depth: &m.depth, clear: &sdl.FColor{R: 0.5, G: 0.5, B: 0.5, A: 1}})
		if p.use(shadowProgram) {
			p.bindGeometry(&r.geometry.buffer)
			m.light[0], m.light[1] = split(u.link.seat, 1/u.link.radius)
			cmd.PushVertexUniformData(0, gpu.Block(&m.light))
			for face := range faceCount {
				if count := u.starts[face+1] - u.starts[face]; count > 0 {
					p.viewport(face%3*faceSide, face/3*faceSide, faceSide, faceSide)
					p.drawIndices(r.queue.starts[batchShadows]+u.starts[face], count, int32(face)<<faceShift)
				}
			}
		}
		p.end()
	}
	r.work.ShadowUpdates, r.work.ShadowDrawCalls, r.work.Passes = len(m.updates), r.counters.DrawCalls, 0
}
