package renderer

import (
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// blurRows is the height of the picture in whose pixels the largest blur is given.
const blurRows = 720

// focusBlock returns Focus in focus.glsl.
func (r *Renderer) focusBlock() vec4 {
	set := &r.settings.Post
	return vec4{float32(set.FocusDistance), float32(set.FocusRange), float32(set.MaxBlur * float64(r.frame.Height) / blurRows), world.Near}
}

// drawFocus returns the blurred scene, at half its size.
func (r *Renderer) drawFocus(cmd *sdl.GPUCommandBuffer) *gpu.Texture {
	step := func(fragment string, to *gpu.Texture, from ...*gpu.Texture) {
		p := r.beginPass(cmd, "depth of field", target{color: to, clear: &nothing})
		p.bindTextures(r.exact, from...)
		p.cover(fragment, blendOff)
		p.end()
	}
	r.uniforms.focus = r.focusBlock()
	cmd.PushFragmentUniformData(0, gpu.Block(&r.uniforms.focus))
	step("focus.shrink.frag", &r.post.focus[0], &r.post.scene, &r.depth)
	step("focus.spread.frag", &r.post.focus[1], &r.post.focus[0])
	return &r.post.focus[1]
}
