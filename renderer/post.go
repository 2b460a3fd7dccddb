package renderer

import (
	"math"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
)

// The bloom is blurred at a quarter of the picture's size and at halvings of that.
const mostBloomLevels = 8

// bloomLevels ends the halvings at about a dozen rows, so that a glow covers the same share of
// the picture at any size.
func bloomLevels(height int) int {
	return min(max(int(math.Round(math.Log2(float64(height)/6)))-2, 1), mostBloomLevels)
}

// postTargets exist only once an effect has been on.
type postTargets struct {
	scene gpu.Texture
	bloom [mostBloomLevels]gpu.Texture
	focus [2]gpu.Texture
}

// postBlock is Post in post.frag.
type postBlock struct {
	focus, tint, water, flash                         vec4
	size                                              [2]float32
	bloom, tone, contrast, gamma, pixel, crt, wave, _ float32
	_                                                 [2]float32
}

func newPostTargets() (t postTargets) {
	t.scene = colorTexture(sdl.GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT)
	for i := range t.bloom {
		t.bloom[i] = t.scene
	}
	t.focus = [2]gpu.Texture{t.scene, t.scene}
	return t
}

func (r *Renderer) sizePost(width, height int) {
	r.gpu.Size(&r.post.scene, width, height, 1)
	for i := range r.post.focus {
		if r.settings.Post.MaxBlur > 0 {
			r.gpu.Size(&r.post.focus[i], (width+1)/2, (height+1)/2, 1)
		}
	}
	for i := range bloomLevels(height) {
		if r.settings.Post.Bloom > 0 {
			r.gpu.Size(&r.post.bloom[i], max(1, width>>(i+2)), max(1, height>>(i+2)), 1)
		}
	}
}

// drawPost finishes the high-range scene into the picture.
func (r *Renderer) drawPost(cmd *sdl.GPUCommandBuffer, t target) {
	set, time := &r.settings.Post, r.frame.State.Time
	// Something must be bound for an effect that is off.
	glow, blurred, depth := &r.post.scene, &r.post.scene, &r.post.scene
	if set.MaxBlur > 0 {
		blurred, depth = r.drawFocus(cmd), &r.depth
	}
	if set.Bloom > 0 {
		r.drawBloom(cmd)
		glow = &r.post.bloom[0]
	}
	r.uniforms.post = postBlock{
		focus: r.focusBlock(), tint: scaled(set.Tint, set.Exposure, set.Saturation), water: scaled(set.UnderwaterColor, 1, set.Underwater),
		flash: scaled(set.Flash.Color, 1, set.Flash.at(time)), size: [2]float32{float32(r.frame.Width), float32(r.frame.Height)},
		bloom: float32(set.Bloom / float64(bloomLevels(r.frame.Height))), tone: float32(flag(set.Tone)), contrast: float32(set.Contrast), gamma: float32(set.Gamma),
		pixel: float32(max(1, set.Pixel)), crt: float32(set.CRT), wave: float32(math.Mod(1.5*time, 2*math.Pi)),
	}
	cmd.PushFragmentUniformData(0, gpu.Block(&r.uniforms.post))
	p := r.beginPass(cmd, "post", t)
	p.bindTextures(r.smooth, &r.post.scene, glow, blurred, depth)
	p.cover("post.frag", blendOff)
	p.end()
}

// drawBloom leaves the sum of all the blurred levels in the first.
func (r *Renderer) drawBloom(cmd *sdl.GPUCommandBuffer) {
	levels := r.post.bloom[:bloomLevels(r.frame.Height)]
	step := func(fragment string, from, to *gpu.Texture, spread float32, blend blendMode) {
		r.uniforms.bloom = vec4{1 / float32(to.Width), 1 / float32(to.Height), spread, float32(r.settings.Post.BloomThreshold)}
		cmd.PushFragmentUniformData(0, gpu.Block(&r.uniforms.bloom))
		t := target{color: to}
		if blend == blendOff {
			t.clear = &nothing
		}
		p := r.beginPass(cmd, "bloom", t)
		p.bindTextures(r.smooth, from)
		p.cover(fragment, blend)
		p.end()
	}
	step("bloom.extract.frag", &r.post.scene, &levels[0], 0.25, blendOff)
	for i := 1; i < len(levels); i++ {
		step("bloom.blur.frag", &levels[i-1], &levels[i], 0.5, blendOff)
	}
	for i := len(levels) - 1; i > 0; i-- {
		step("bloom.blur.frag", &levels[i], &levels[i-1], 1, blendAdd)
	}
}
