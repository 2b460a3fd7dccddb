package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/queue"
	"re2dlab/renderer/internal/vec"
)

// A scenePass draws the world: straight to the picture or, for post effects, to a high-range target.
type scenePass struct {
	light gpu.Texture
	// result is light or, once the user's effects have been prepared, the target of the last.
	result *gpu.Texture
	canvas *canvasPass
	shrink vec.Vec4 // Canvas in canvas.frag
}

func newScenePass(canvas *canvasPass) *scenePass {
	return &scenePass{light: gpu.ColorTarget("scene", highRange), canvas: canvas}
}

func (s *scenePass) name() string { return "scene" }

func (s *scenePass) prepare(d *drawing) bool {
	s.result = &s.light
	if d.hasPost() {
		d.fit(&s.light)
	}
	return d.final()
}

func (s *scenePass) draw(d *drawing) {
	target := d.output
	if d.hasPost() {
		readsDepth := d.frame.Settings.Post.MaxBlur > 0 || d.hasEffects()
		target = gpu.Target{Color: &s.light, Clear: &background, SaveDepth: readsDepth}
	}
	p := d.world.beginPass(d, s.name(), target)
	s.drawBackdrop(d, p, target.Clear != nil)
	q := &d.queue
	for b := range queue.Decals {
		if b == queue.Figures {
			d.world.bindStream(p)
		}
		program := d.programs[b][q.Needs[b]]
		if b == queue.Sky && d.hasCanvas() {
			d.world.bindFragmentInputs(d, p)
			program.Fragment = s.bindCanvas(d, p)
			d.world.drawBatches(d, p, program, b, b+1)
			d.world.bindFragmentInputs(d, p)
			continue
		}
		d.world.drawBatches(d, p, program, b, b+1)
	}
	need := max(q.Needs[queue.Decals], q.Needs[queue.Blended])
	d.world.drawBatches(d, p, d.programs.blended(q.BlendsCards, need), queue.Decals, queue.Blended+1)
	p.End()
}

// drawBackdrop fills what a cutaway leaves empty.
func (s *scenePass) drawBackdrop(d *drawing, p *gpu.RenderPass, cleared bool) {
	cutaway := d.visible.Drawn.Outside
	switch {
	case cutaway && d.hasCanvas():
		p.Cover(s.bindCanvas(d, p), gpu.Replace)
		d.world.bindFragmentInputs(d, p)
	case cutaway && d.frame.State.World.HasSky():
		p.Cover("sky.frag", gpu.Replace)
	case !cleared:
		p.Cover("background.frag", gpu.Replace) // a pass can only clear the whole target
	}
}

// bindCanvas binds what the scrolling layers need to stand in for the sky, and returns their fragment shader.
func (s *scenePass) bindCanvas(d *drawing, p *gpu.RenderPass) string {
	s.shrink[0] = 1 / float32(d.layers.Viewport.Zoom)
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&s.shrink))
	p.BindTextures(d.gpu.Nearest, &s.canvas.target)
	return "canvas.frag"
}
