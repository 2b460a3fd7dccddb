package renderer

import (
	"fmt"
	"math"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
)

const mostBloomLevels = 8

// A bloomPass blurs what is bright, at a quarter of the picture's size and at halvings of that. It
// leaves the sum of all levels in the first.
type bloomPass struct {
	scene  *scenePass
	levels [mostBloomLevels]gpu.Texture
	block  vec.Vec4 // Step in bloom.frag
}

func newBloomPass(scene *scenePass) *bloomPass {
	b := &bloomPass{scene: scene}
	for i := range b.levels {
		b.levels[i] = gpu.ColorTarget(fmt.Sprint("bloom-", i), highRange)
	}
	return b
}

// bloomLevels ends the halvings at about a dozen rows, so that a glow covers the same share of
// the picture at any size.
func bloomLevels(height int) int {
	return min(max(int(math.Round(math.Log2(float64(height)/6)))-2, 1), mostBloomLevels)
}

func (b *bloomPass) name() string { return "bloom" }

func (b *bloomPass) prepare(d *drawing) bool {
	f := &d.frame
	if !d.final() || f.Settings.Post.Bloom <= 0 {
		return false
	}
	for i := range bloomLevels(f.Height) {
		d.gpu.Size(&b.levels[i], max(1, f.Width>>(i+2)), max(1, f.Height>>(i+2)))
	}
	return true
}

func (b *bloomPass) draw(d *drawing) {
	levels := b.levels[:bloomLevels(d.frame.Height)]
	b.step(d, gpu.Cover("bloom.extract.frag", gpu.Replace), b.scene.result, &levels[0], 0.25)
	for i := 1; i < len(levels); i++ {
		b.step(d, gpu.Cover("bloom.blur.frag", gpu.Replace), &levels[i-1], &levels[i], 0.5)
	}
	for i := len(levels) - 1; i > 0; i-- {
		b.step(d, gpu.Cover("bloom.blur.frag", gpu.Add), &levels[i], &levels[i-1], 1)
	}
}

// step filters one level into another, with four samples that are spread by so many of the target's texels.
func (b *bloomPass) step(d *drawing, program gpu.Program, from, to *gpu.Texture, spread float32) {
	threshold := float32(d.frame.Settings.Post.BloomThreshold)
	b.block = vec.Vec4{1 / float32(to.Width), 1 / float32(to.Height), spread, threshold}
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&b.block))
	target := gpu.Target{Color: to}
	if program.Blend == gpu.Replace {
		target.Clear = gpu.Transparent
	}
	d.gpu.Filter(b.name(), target, program, d.gpu.Linear, from)
}
