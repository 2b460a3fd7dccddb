package renderer

import (
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// These match cube.glsl.
const (
	faceSide  = 512
	faceReach = 254
	faceCount = 6
)

// shadowBlur is a sixteenth of a texel, in radians: more than a rasteriser moves an edge.
const shadowBlur = 1.0 / faceReach / 16

// Shadow maps come this many at a time, since adding any loses all.
const layerStep = 8

// shadows is the cache of shadow maps: one layer of a texture for each light.
type shadows struct {
	maps, depth gpu.Texture
	layers      []layer
	updates     []shadowUpdate
	firsts      []uint32
	face        faceBlock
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

// faceBlock is Face in shadow.vert.
type faceBlock struct {
	light, rest vec4
	axis        int32
	sign        float32
	_           [2]float32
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
		m.layers = make([]layer, (r.counters.ShadowedLights+layerStep-1)/layerStep*layerStep)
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

func (r *Renderer) queueCasters(u *LightInUse) shadowUpdate {
	s, q, m := r.frame.State, &r.queue, &r.shadows
	update := shadowUpdate{layer: u.Layer, link: u.link}
	m.firsts = m.firsts[:0]
	for _, id := range u.link.surfaces {
		sh := r.geometry.shape(s, id)
		m.firsts = append(m.firsts, q.claim(slot{header: sh.header, corners: sh.header + headerSize}, sh.corners))
	}
	for face := range faceCount {
		update.starts[face] = uint32(len(q.batches[batchShadows]))
		for i, id := range u.link.surfaces {
			if sh := &r.geometry.shapes[id]; s.World.Surfaces[id].Kind.Opaque() && onFace(s.World.SurfaceBounds(id), u.From, face) {
				q.add(batchShadows, m.firsts[i], r.geometry.indices[sh.first:][:sh.indices])
			}
		}
	}
	update.starts[faceCount] = uint32(len(q.batches[batchShadows]))
	return update
}

// onFace reports whether a box may show on a face of a light's cube.
func onFace(box *world.Box, light world.Vec3, face int) bool {
	a, b := box.Min.Sub(light), box.Max.Sub(light)
	lo, hi, axis := [3]float64{a.X, a.Y, a.H}, [3]float64{b.X, b.Y, b.H}, face%3
	ahead := hi[axis]
	if face >= 3 {
		ahead = -lo[axis]
	}
	aside := 0.0
	for _, other := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
		aside = max(aside, lo[other], -hi[other])
	}
	return ahead > 0 && ahead*(faceSide/2+1)/faceReach >= aside
}

func (r *Renderer) drawShadows(cmd *sdl.GPUCommandBuffer) {
	m := &r.shadows
	for i := range m.updates {
		u := &m.updates[i]
		// A texel that sees nothing holds a plane that every point is in front of.
		p := r.beginPass(cmd, "shadow map", target{color: &m.maps, layer: u.layer, depth: &m.depth, clear: &sdl.FColor{R: 0.5, G: 0.5, B: 0.5, A: 1}})
		if p.use(program{vertex: "shadow.vert", fragment: "shadow.frag", depth: depthWrite, cull: true}) {
			p.bindGeometry(&r.geometry.buffer)
			m.face.light, m.face.rest = split(u.link.seat, 1/u.link.radius)
			for face := range faceCount {
				if count := u.starts[face+1] - u.starts[face]; count > 0 {
					m.face.axis, m.face.sign = int32(face%3), float32(1-2*(face/3))
					cmd.PushVertexUniformData(0, gpu.Block(&m.face))
					p.viewport(face%3*faceSide, face/3*faceSide, faceSide, faceSide)
					p.drawIndices(r.queue.starts[batchShadows]+u.starts[face], count)
				}
			}
		}
		p.end()
	}
	r.work.ShadowUpdates, r.work.ShadowDrawCalls, r.work.Passes = len(m.updates), r.counters.DrawCalls, 0
}
