package renderer

import (
	"image"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
)

// What shows where nothing is drawn: around a cutaway of a world without a sky.
var (
	background = sdl.FColor{R: 0.0037, G: 0.0044, B: 0.006, A: 1}
	nothing    = sdl.FColor{}
)

// beginWorld opens a pass with all that the world's shaders read.
func (r *Renderer) beginWorld(cmd *sdl.GPUCommandBuffer, name string, t target) *pass {
	cmd.PushVertexUniformData(0, gpu.Block(&r.uniforms.lens))
	cmd.PushFragmentUniformData(0, gpu.Block(&r.uniforms.frame))
	cmd.PushFragmentUniformData(1, gpu.Block(&r.uniforms.lights))
	t.depth = &r.depth
	p := r.beginPass(cmd, name, t)
	p.bindGeometry(&r.geometry.buffer)
	p.bindTextures(r.smooth, &r.materials.colors.Texture, &r.materials.normals.Texture, &r.shadows.maps)
	return p
}

// drawScene draws the picture before its post effects.
func (r *Renderer) drawScene(cmd *sdl.GPUCommandBuffer, t target) {
	r.drawCanvas(cmd)
	p, layered := r.beginWorld(cmd, "scene", t), r.scroller.viewport.Art != nil
	switch {
	case layered && r.drawn.Outside:
		p.withCanvas(func(fragment string) { p.cover(fragment, blendOff) })
	case r.drawn.Outside && r.frame.State.World.HasSky():
		p.cover("sky.frag", blendOff)
	case t.clear == nil:
		p.cover("background.frag", blendOff) // a pass can only clear the whole target
	}
	q := &r.queue
	for b := range batchDecals {
		if b == batchFigures {
			p.bindGeometry(&q.buffer)
		}
		with := r.programOf(b, q.lighting[b])
		if b == batchSky && layered {
			p.withCanvas(func(fragment string) { with.fragment = fragment; p.drawBatches(with, b, b+1) })
		} else {
			p.drawBatches(with, b, b+1)
		}
	}
	blended := batchBlended
	if q.blendsCards {
		blended = batchShadows
	}
	p.drawBatches(r.programOf(blended, max(q.lighting[batchDecals], q.lighting[batchBlended])), batchDecals, batchShadows)
	p.end()
}

// drawValues draws the view's channel as floats, from the same queues as the picture.
func (r *Renderer) drawValues(cmd *sdl.GPUCommandBuffer, area image.Rectangle) {
	p := r.beginWorld(cmd, "values", target{color: &r.values, clear: &nothing, saveDepth: true, area: area})
	surfaces := program{vertex: "world.inspect.vert", fragment: "world.inspect.frag", depth: depthWrite, cull: true}
	cards := program{vertex: "world.inspect-card.vert", fragment: "world.inspect-card.frag", depth: depthWrite}
	last := batchDecals
	if r.frame.View.Channel == Overdraw {
		surfaces.depth, surfaces.blend = depthIgnore, blendAdd
		cards, last = surfaces, batchShadows
	}
	p.drawBatches(surfaces, 0, batchFigures)
	p.bindGeometry(&r.queue.buffer)
	p.drawBatches(cards, batchFigures, last)
	if r.frame.Flat() {
		p.drawScrollValues()
	}
	p.end()
}

// drawView colours the values, and lays the overlay over them.
func (r *Renderer) drawView(cmd *sdl.GPUCommandBuffer, t target) {
	r.uniforms.paint = r.frame.View.Scale.block()
	cmd.PushFragmentUniformData(0, gpu.Block(&r.uniforms.paint))
	t.depth, t.keepDepth = &r.depth, true
	p := r.beginPass(cmd, "view", t)
	p.bindTextures(r.exact, &r.values)
	p.cover("paint.frag", blendOff)
	p.bindGeometry(&r.overlayBuffer)
	overlay := program{vertex: "overlay.vert", fragment: "overlay.frag", depth: depthTest, blend: blendOver}
	p.draw(overlay, 0, len(r.overlay.fills))
	overlay.lines = true
	p.draw(overlay, len(r.overlay.fills), len(r.overlay.lines))
	p.end()
}

func (r *Renderer) uploadOverlay() {
	fills, lines := gpu.Bytes(r.overlay.fills), gpu.Bytes(r.overlay.lines)
	r.gpu.Reserve(&r.overlayBuffer, len(fills)+len(lines))
	r.gpu.Write(&r.overlayBuffer, 0, fills)
	r.gpu.Write(&r.overlayBuffer, len(fills), lines)
}
