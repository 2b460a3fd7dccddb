package renderer

import (
	"image"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
)

// A target is what a pass draws to.
type target struct {
	color     *gpu.Texture
	layer     int
	clear     *sdl.FColor // nil keeps what is there
	depth     *gpu.Texture
	keepDepth bool            // the depth is there already
	saveDepth bool            // and a later pass needs it
	area      image.Rectangle // all of it, if zero
}

// A pass is an open render pass. Its arrays are the arguments of SDL's calls, kept so that a
// frame allocates none.
type pass struct {
	r    *Renderer
	cmd  *sdl.GPUCommandBuffer
	sdl  *sdl.GPURenderPass
	into pipelineKey

	colors   [1]sdl.GPUColorTargetInfo
	depth    sdl.GPUDepthStencilTargetInfo
	indices  sdl.GPUBufferBinding
	buffers  [4]*sdl.GPUBuffer
	samplers [4]sdl.GPUTextureSamplerBinding
	view     sdl.GPUViewport
	scissor  sdl.Rect
}

func depthTexture() gpu.Texture {
	return gpu.Texture{Format: depthFormat, Usage: sdl.GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET}
}

func colorTexture(format sdl.GPUTextureFormat) gpu.Texture {
	return gpu.Texture{Format: format, Usage: sdl.GPU_TEXTUREUSAGE_COLOR_TARGET | sdl.GPU_TEXTUREUSAGE_SAMPLER}
}

// beginPass opens the renderer's one pass. Its name shows in a GPU debugger.
func (r *Renderer) beginPass(cmd *sdl.GPUCommandBuffer, name string, t target) *pass {
	p := &r.pass
	p.r, p.cmd, p.into = r, cmd, pipelineKey{format: t.color.Format, hasDepth: t.depth != nil}
	p.colors[0] = sdl.GPUColorTargetInfo{Texture: t.color.Handle, LayerOrDepthPlane: uint32(t.layer), LoadOp: sdl.GPU_LOADOP_LOAD}
	if t.clear != nil {
		p.colors[0].LoadOp, p.colors[0].ClearColor = sdl.GPU_LOADOP_CLEAR, *t.clear
	}
	var depth *sdl.GPUDepthStencilTargetInfo
	if t.depth != nil {
		depth = &p.depth
		*depth = sdl.GPUDepthStencilTargetInfo{
			Texture: t.depth.Handle, LoadOp: sdl.GPU_LOADOP_CLEAR, StoreOp: sdl.GPU_STOREOP_DONT_CARE,
			StencilLoadOp: sdl.GPU_LOADOP_DONT_CARE, StencilStoreOp: sdl.GPU_STOREOP_DONT_CARE,
		}
		if t.keepDepth {
			depth.LoadOp = sdl.GPU_LOADOP_LOAD
		}
		if t.saveDepth {
			depth.StoreOp = sdl.GPU_STOREOP_STORE
		}
	}
	cmd.PushDebugGroup(name)
	p.sdl = cmd.BeginRenderPass(p.colors[:], depth)
	if t.area != (image.Rectangle{}) {
		p.scissor = sdl.Rect{X: int32(t.area.Min.X), Y: int32(t.area.Min.Y), W: int32(t.area.Dx()), H: int32(t.area.Dy())}
		p.sdl.SetScissor(&p.scissor)
	}
	r.work.Passes++
	return p
}

func (p *pass) end() {
	p.sdl.End()
	p.cmd.PopDebugGroup()
}

// use binds a program, and reports false if it could not be built.
func (p *pass) use(with program) bool {
	p.into.program = with
	pipeline := p.r.pipeline(p.into)
	if pipeline != nil {
		p.sdl.BindGraphicsPipeline(pipeline)
	}
	return pipeline != nil
}

// bindGeometry binds what world.vert reads; the other vertex shaders read the start of it.
func (p *pass) bindGeometry(geometry *gpu.Buffer) {
	q := &p.r.queue
	p.buffers = [4]*sdl.GPUBuffer{geometry.Handle, q.buffer.Handle, p.r.materials.buffer.Handle, q.buffer.Handle}
	p.indices = sdl.GPUBufferBinding{Buffer: q.indexBuffer.Handle}
	p.sdl.BindVertexStorageBuffers(p.buffers[:])
	p.sdl.BindIndexBuffer(&p.indices, sdl.GPU_INDEXELEMENTSIZE_32BIT)
}

func (p *pass) bindTextures(sampler *sdl.GPUSampler, textures ...*gpu.Texture) {
	for i, t := range textures {
		p.samplers[i] = sdl.GPUTextureSamplerBinding{Texture: t.Handle, Sampler: sampler}
		if t.Format == depthFormat {
			p.samplers[i].Sampler = p.r.exact // not every GPU filters depth
		}
	}
	p.sdl.BindFragmentSamplers(p.samplers[:len(textures)])
}

func (p *pass) viewport(x, y, width, height int) {
	p.view = sdl.GPUViewport{X: float32(x), Y: float32(y), W: float32(width), H: float32(height), MaxDepth: 1}
	p.scissor = sdl.Rect{X: int32(x), Y: int32(y), W: int32(width), H: int32(height)}
	p.sdl.SetGPUViewport(&p.view)
	p.sdl.SetScissor(&p.scissor)
}

func (p *pass) drawIndices(first, count uint32, offset int32) {
	p.sdl.DrawIndexedPrimitives(count, 1, first, offset+p.r.queue.firstSlot<<cornerBits, 0)
	p.r.counters.DrawCalls++
	p.r.counters.InternalTriangles += int(count / 3)
}

// drawBatches draws the batches from first up to end in one call, if they hold anything.
func (p *pass) drawBatches(with program, first, end batch) {
	if starts := &p.r.queue.starts; starts[end] > starts[first] && p.use(with) {
		p.drawIndices(starts[first], starts[end]-starts[first], 0)
	}
}

// draw draws vertices that need no indices.
func (p *pass) draw(with program, first, count int) {
	if count == 0 || !p.use(with) {
		return
	}
	p.sdl.DrawPrimitives(uint32(count), 1, uint32(first), 0)
	if p.r.counters.DrawCalls++; !with.lines {
		p.r.counters.InternalTriangles += count / 3
	}
}

// cover runs a fragment shader over the whole target.
func (p *pass) cover(fragment string, blend blendMode) {
	p.draw(coverProgram(fragment, blend), 0, 3)
}

func coverProgram(fragment string, blend blendMode) program {
	return program{vertex: "screen.vert", fragment: fragment, blend: blend}
}
