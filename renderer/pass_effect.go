package renderer

import (
	"slices"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
	"re2dlab/shaders"
	"re2dlab/world"
)

// An effectPass runs one of the user's effects over the high-range scene, into a target of its own.
type effectPass struct {
	scene   *scenePass
	program gpu.Program
	from    *gpu.Texture
	target  gpu.Texture
	block   effectBlock
}

// effectBlock is Effect in effect.frag.
type effectBlock struct {
	size       vec.Vec2
	near, time float32
}

func (e *effectPass) name() string { return e.target.Name }

func (e *effectPass) prepare(d *drawing) bool {
	if !d.hasPost() {
		return false
	}
	d.fit(&e.target)
	e.from = e.scene.result
	e.scene.result = &e.target
	return true
}

func (e *effectPass) draw(d *drawing) {
	f := &d.frame
	size := vec.Vec2{float32(f.Width), float32(f.Height)}
	e.block = effectBlock{size: size, near: world.Near, time: float32(f.State.Time)}
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&e.block))
	target := gpu.Target{Color: &e.target, Clear: gpu.Transparent}
	d.gpu.Filter(e.name(), target, e.program, d.gpu.Linear, e.from, &d.depth)
}

// effectPasses has a pass for each effect of the last frame's shaders.
type effectPasses []*effectPass

// follow returns the passes of a frame's effects.
func (all *effectPasses) follow(d *drawing, scene *scenePass) []*effectPass {
	effects := d.frame.Shaders.Effects()
	runs := func(p *effectPass, e shaders.Own) bool { return p.program.Fragment == e.Programs[0] }
	if slices.EqualFunc(*all, effects, runs) {
		return *all
	}
	for _, p := range *all {
		d.gpu.ReleaseTexture(&p.target)
	}
	*all = nil
	for _, e := range effects {
		*all = append(*all, &effectPass{
			scene:   scene,
			program: gpu.Cover(e.Programs[0], gpu.Replace),
			target:  gpu.ColorTarget("effects/"+e.Name, highRange),
		})
	}
	return *all
}
