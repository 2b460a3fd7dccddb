package renderer

import (
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
)

const (
	edgeTile = 4    // TILE in antialias.frag
	toneKnee = 0.6  // KNEE in post.frag
	clipKnee = 0.97 // stands in for clipping, which cannot be undone
	// leastGain keeps the shader from dividing by an exposure or a tint of 0.
	leastGain = 1e-4
)

// An antialiasPass makes a copy of the high-range scene with smooth edges, for the post pass. Bloom and
// depth of field read the scene itself, whose colours match its depths and keep all of their light.
type antialiasPass struct {
	scene           *scenePass
	edges, smoothed gpu.Texture
	block           vec.Vec4 // Display in antialias.frag
}

func newAntialiasPass(scene *scenePass) *antialiasPass {
	return &antialiasPass{
		scene:    scene,
		edges:    gpu.ColorTarget("edges", sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT),
		smoothed: gpu.ColorTarget("smoothed", highRange),
	}
}

func (a *antialiasPass) name() string { return "antialias" }

func (a *antialiasPass) prepare(d *drawing) bool {
	f := &d.frame
	if !d.final() || !f.Settings.Post.Antialias {
		return false
	}
	d.gpu.Size(&a.edges, (f.Width+edgeTile-1)/edgeTile, (f.Height+edgeTile-1)/edgeTile)
	d.fit(&a.smoothed)
	return true
}

func (a *antialiasPass) draw(d *drawing) {
	step := func(fragment string, to *gpu.Texture, from ...*gpu.Texture) {
		target := gpu.Target{Color: to, Clear: gpu.Transparent}
		d.gpu.Filter(a.name(), target, gpu.Cover(fragment, gpu.Replace), d.gpu.Nearest, from...)
	}
	a.block = displayBlock(&d.frame.Settings.Post)
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&a.block))
	step("antialias.find.frag", &a.edges, a.scene.result)
	step("antialias.blend.frag", &a.smoothed, a.scene.result, &a.edges)
}

// displayBlock returns Display in antialias.frag.
func displayBlock(post *Post) vec.Vec4 {
	knee := clipKnee
	if post.Tone {
		knee = toneKnee
	}
	block := vec.Linear(post.Tint, post.Exposure, knee)
	for i := range 3 {
		block[i] = max(block[i], leastGain)
	}
	return block
}
