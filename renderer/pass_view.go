package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/queue"
)

// A viewPass paints a debug view, and lays the overlay over it.
type viewPass struct {
	values   *valuesPass
	programs *viewPrograms
	overlay  gpu.Buffer
}

func newViewPass(values *valuesPass, programs *viewPrograms) *viewPass {
	return &viewPass{values: values, programs: programs, overlay: gpu.StorageBuffer("overlay")}
}

func (v *viewPass) name() string { return "view" }

func (v *viewPass) prepare(d *drawing) bool {
	if d.final() || d.probing() {
		return false
	}
	d.world.ramp.update(d.gpu, &d.frame.View.Scale)
	fills, lines := gpu.Bytes(d.overlay.fills), gpu.Bytes(d.overlay.lines)
	d.gpu.Reserve(&v.overlay, len(fills)+len(lines))
	d.gpu.Write(&v.overlay, 0, fills)
	d.gpu.Write(&v.overlay, len(fills), lines)
	return true
}

func (v *viewPass) draw(d *drawing) {
	var p *gpu.RenderPass
	if d.paintsDirectly() {
		p = v.paintWorld(d)
	} else {
		p = v.paintValues(d)
	}
	p.BindBuffers(&v.overlay)
	program := gpu.Program{Vertex: "overlay.vert", Fragment: "overlay.frag", Depth: gpu.DepthTest, Blend: gpu.Over}
	p.Draw(program, 0, len(d.overlay.fills))
	program.Lines = true
	p.Draw(program, len(d.overlay.fills), len(d.overlay.lines))
	p.End()
}

// paintWorld draws the opaque and cut-out batches in the view's colours, and leaves the pass open.
func (v *viewPass) paintWorld(d *drawing) *gpu.RenderPass {
	target := d.output
	if target.Clear != nil {
		target.Clear = &d.world.uniforms.frame.background
	}
	p := d.world.beginPass(d, v.name(), target)
	if target.Clear == nil {
		p.Cover("background.frag", gpu.Replace) // a pass can only clear the whole target
	}
	for b := range queue.Decals {
		if b == queue.Figures {
			d.world.bindStream(p)
		}
		d.world.drawBatches(d, p, v.programs.of(d.frame.View.Channel, b), b, b+1)
	}
	return p
}

// paintValues colours what the values pass has drawn, and leaves the pass open.
func (v *viewPass) paintValues(d *drawing) *gpu.RenderPass {
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&d.world.uniforms.frame))
	target := d.output
	target.Depth = &d.depth
	target.KeepDepth = true
	p := d.gpu.BeginPass(v.name(), target)
	p.BindTextures(d.gpu.Nearest, &v.values.target, &d.world.ramp.texture)
	p.Cover("paint.frag", gpu.Replace)
	return p
}
