package renderer

import (
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// rampSize matches paint.glsl. It keeps a colour within a fifth of a step of 8 bits.
const rampSize = 2048

// A ramp holds the colours of a scalar view as a texture. On lavapipe one texel costs far less than
// the stops would as uniforms.
type ramp struct {
	texture gpu.Texture
	stops   []world.Color // that it holds
}

func newRamp() ramp {
	format := sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB
	return ramp{texture: gpu.Texture{Name: "ramp", Format: format, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER}}
}

func (r *ramp) update(c *gpu.Context, s *Scale) {
	c.Size(&r.texture, rampSize, 1)
	if !s.hasRamp() || slices.Equal(r.stops, s.Stops) {
		return
	}
	r.stops = slices.Clone(s.Stops)
	texels := make([]byte, 0, 4*rampSize)
	for i := range rampSize {
		color := Along(s.Stops, float64(i)/(rampSize-1))
		texels = append(texels, color.R, color.G, color.B, 255)
	}
	c.WriteTexture(&r.texture, 0, 0, rampSize, 1, texels)
}
