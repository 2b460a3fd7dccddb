package renderer

import (
	"testing"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// LoopOverOccluders makes the last frame's fast shadows on plain surfaces come from occluders.glsl
// until the test ends. The lights must stay as they are. It returns the mean length of their lists.
func (r *Renderer) LoopOverOccluders(t testing.TB) float64 {
	const width = 4096
	s, texels, rings := r.frame.State, make([]vec4, width*maxShadowed), 0
	var outliner world.Outliner
	for _, u := range r.lights.inUse {
		row := texels[u.Layer*width:][:0:width]
		for _, id := range u.link.surfaces {
			for _, ring := range outliner.Outline(s, id) {
				row = append(row, point(s.World.Surfaces[id].Normal, s.Facing(id, u.From)/u.link.radius))
				first := len(row)
				for i, a := range ring {
					b, c := ring[(i+1)%len(ring)], ring[(i+2)%len(ring)]
					if b.Sub(a).Cross(c.Sub(b)).Len() > 1e-9 { // one plane for edges in a straight line
						row = append(row, point(b.Sub(u.From).Cross(a.Sub(u.From)), 0))
					}
				}
				row[first][3] = float32(len(row) - first)
				rings++
			}
		}
		if len(row) > width-2 {
			t.Fatalf("a light's occluders need %d texels", len(row))
		}
	}
	maps, lit := r.shadows.maps, &scenePrograms[batchLit*batch(shaded)][shaded][0]
	fragment := lit.fragment
	r.shadows.maps = gpu.Texture{Type: maps.Type, Format: sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER}
	r.gpu.Size(&r.shadows.maps, width, maxShadowed, 1)
	r.gpu.WriteTexture(&r.shadows.maps, 0, 0, width, maxShadowed, gpu.Bytes(texels))
	lit.fragment = "world.solid-loop.frag"
	t.Cleanup(func() {
		r.gpu.ReleaseTexture(&r.shadows.maps)
		r.shadows.maps, lit.fragment = maps, fragment
	})
	return float64(rings) / float64(len(r.lights.inUse))
}

// Forestall makes the renderer build pipelines ahead, as it does on a real GPU.
func (r *Renderer) Forestall() { r.forestall.wanted = true }
