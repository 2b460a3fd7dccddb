package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// blurRows is the height of the picture in whose pixels the largest blur is given.
const blurRows = 720

// A focusPass blurs what is out of focus, at half the picture's size.
type focusPass struct {
	scene           *scenePass
	halved, blurred gpu.Texture
	block           vec.Vec4
}

func newFocusPass(scene *scenePass) *focusPass {
	return &focusPass{
		scene:   scene,
		halved:  gpu.ColorTarget("focus-halved", highRange),
		blurred: gpu.ColorTarget("focus-blurred", highRange),
	}
}

// focusBlock returns Focus in focus.glsl.
func focusBlock(f *Frame) vec.Vec4 {
	post := &f.Settings.Post
	blur := post.MaxBlur * float64(f.Height) / blurRows
	return vec.Vec4{float32(post.FocusDistance), float32(post.FocusRange), float32(blur), world.Near}
}

func (f *focusPass) name() string { return "depth of field" }

func (f *focusPass) prepare(d *drawing) bool {
	if !d.final() || d.frame.Settings.Post.MaxBlur <= 0 {
		return false
	}
	width, height := (d.frame.Width+1)/2, (d.frame.Height+1)/2
	d.gpu.Size(&f.halved, width, height)
	d.gpu.Size(&f.blurred, width, height)
	return true
}

func (f *focusPass) draw(d *drawing) {
	step := func(fragment string, to *gpu.Texture, from ...*gpu.Texture) {
		target := gpu.Target{Color: to, Clear: gpu.Transparent}
		d.gpu.Filter(f.name(), target, gpu.Cover(fragment, gpu.Replace), d.gpu.Nearest, from...)
	}
	f.block = focusBlock(&d.frame)
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&f.block))
	step("focus.shrink.frag", &f.halved, f.scene.result, &d.depth)
	step("focus.spread.frag", &f.blurred, &f.halved)
}
