package gpu

import (
	"image"

	"github.com/Zyko0/go-sdl3/sdl"
)

// A Target is what a render pass draws to.
type Target struct {
	Color     *Texture
	Clear     *sdl.FColor // nil keeps what is there
	Depth     *Texture
	KeepDepth bool            // the depth is there already
	SaveDepth bool            // a later pass needs it
	Area      image.Rectangle // all of it, if zero
}

// Transparent clears a target to zeros.
var Transparent = &sdl.FColor{}

// A RenderPass is the context's one open render pass.
type RenderPass struct {
	context *Context
	handle  *sdl.GPURenderPass
	key     PipelineKey
	name    string
	color   *Texture

	// The arguments of SDL's calls, kept so that a frame allocates none.
	colors   [1]sdl.GPUColorTargetInfo
	depth    sdl.GPUDepthStencilTargetInfo
	indices  sdl.GPUBufferBinding
	buffers  [4]*sdl.GPUBuffer
	samplers [8]sdl.GPUTextureSamplerBinding
	viewport sdl.GPUViewport
	scissor  sdl.Rect
}

// BeginPass opens a render pass between Begin and Submit. Its name shows in a GPU debugger.
func (c *Context) BeginPass(name string, t Target) *RenderPass {
	p := &c.pass
	p.context = c
	p.name = name
	p.color = t.Color
	if c.pastLimit() {
		t.Clear = nil
		t.KeepDepth = true
	}
	p.key = PipelineKey{Format: t.Color.Format, HasDepth: t.Depth != nil}
	p.colors[0] = sdl.GPUColorTargetInfo{Texture: t.Color.Handle, LoadOp: sdl.GPU_LOADOP_LOAD}
	if t.Clear != nil {
		p.colors[0].LoadOp = sdl.GPU_LOADOP_CLEAR
		p.colors[0].ClearColor = *t.Clear
	}
	c.Commands.PushDebugGroup(name)
	p.handle = c.Commands.BeginRenderPass(p.colors[:], p.depthInfo(&t))
	if t.Area != (image.Rectangle{}) {
		p.setScissor(t.Area)
	}
	c.Stats.Passes++
	return p
}

func (p *RenderPass) depthInfo(t *Target) *sdl.GPUDepthStencilTargetInfo {
	if t.Depth == nil {
		return nil
	}
	p.depth = sdl.GPUDepthStencilTargetInfo{
		Texture:        t.Depth.Handle,
		LoadOp:         sdl.GPU_LOADOP_CLEAR,
		StoreOp:        sdl.GPU_STOREOP_DONT_CARE,
		StencilLoadOp:  sdl.GPU_LOADOP_DONT_CARE,
		StencilStoreOp: sdl.GPU_STOREOP_DONT_CARE,
	}
	if t.KeepDepth {
		p.depth.LoadOp = sdl.GPU_LOADOP_LOAD
	}
	if t.SaveDepth || p.context.SaveDepth {
		p.depth.StoreOp = sdl.GPU_STOREOP_STORE
	}
	return &p.depth
}

// End closes the pass.
func (p *RenderPass) End() {
	p.handle.End()
	p.context.Commands.PopDebugGroup()
}

// use binds a program for all that is bound now, and reports false if it could not be built. Every draw
// calls it, so that none has a pipeline that declares less than is bound.
func (p *RenderPass) use(program Program) bool {
	p.key.Program = program
	pipeline := p.context.pipeline(p.key)
	if pipeline != nil {
		p.handle.BindGraphicsPipeline(pipeline)
	}
	return pipeline != nil
}

// BindBuffers gives the vertex shader its storage buffers.
func (p *RenderPass) BindBuffers(buffers ...*Buffer) {
	for i, b := range buffers {
		p.buffers[i] = b.Handle
	}
	p.key.Buffers = max(p.key.Buffers, len(buffers))
	p.handle.BindVertexStorageBuffers(p.buffers[:len(buffers)])
}

// BindIndices binds a buffer of 32-bit indices.
func (p *RenderPass) BindIndices(b *Buffer) {
	p.indices = sdl.GPUBufferBinding{Buffer: b.Handle}
	p.handle.BindIndexBuffer(&p.indices, sdl.GPU_INDEXELEMENTSIZE_32BIT)
}

// BindTextures gives the fragment shader its textures. Those that not every GPU can filter take the
// nearest texel, whatever the sampler, and those with mip levels repeat.
func (p *RenderPass) BindTextures(sampler *sdl.GPUSampler, textures ...*Texture) {
	for i, t := range textures {
		p.samplers[i] = sdl.GPUTextureSamplerBinding{Texture: t.Handle, Sampler: sampler}
		if t.Format == depthFormat || t.Format == sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT {
			p.samplers[i].Sampler = p.context.Nearest
		} else if t.Levels > 0 && sampler == p.context.Linear {
			p.samplers[i].Sampler = p.context.Repeating
		}
	}
	p.key.Textures = max(p.key.Textures, len(textures))
	p.handle.BindFragmentSamplers(p.samplers[:len(textures)])
}

// SetViewport confines drawing to a rectangle, which then stands for all of clip space.
func (p *RenderPass) SetViewport(area image.Rectangle) {
	p.viewport = sdl.GPUViewport{
		X: float32(area.Min.X), Y: float32(area.Min.Y), W: float32(area.Dx()), H: float32(area.Dy()), MaxDepth: 1,
	}
	p.handle.SetGPUViewport(&p.viewport)
	p.setScissor(area)
}

func (p *RenderPass) setScissor(area image.Rectangle) {
	p.scissor = sdl.Rect{X: int32(area.Min.X), Y: int32(area.Min.Y), W: int32(area.Dx()), H: int32(area.Dy())}
	p.handle.SetScissor(&p.scissor)
}

// DrawIndexed draws triangles. It takes no base vertex, which gl_VertexIndex does not count on every back end.
func (p *RenderPass) DrawIndexed(program Program, first, count uint32) {
	if p.use(program) && p.record(int(count/3)) {
		p.handle.DrawIndexedPrimitives(count, 1, first, 0, 0)
	}
}

// Draw draws vertices that need no indices, if there are any.
func (p *RenderPass) Draw(program Program, first, count int) {
	if count == 0 || !p.use(program) {
		return
	}
	triangles := count / 3
	if program.Lines {
		triangles = 0
	}
	if p.record(triangles) {
		p.handle.DrawPrimitives(uint32(count), 1, uint32(first), 0)
	}
}

// A Call is one draw call.
type Call struct {
	Pass      string
	Program   Program
	Bound     Bound
	Triangles int
	Target    *Texture
}

func (c *Context) pastLimit() bool { return c.CallLimit > 0 && len(c.Calls) >= c.CallLimit }

// record counts a draw call with the program in use, and reports whether it is to be made.
func (p *RenderPass) record(triangles int) bool {
	c := p.context
	if c.pastLimit() {
		return false
	}
	c.Calls = append(c.Calls, Call{p.name, p.key.Program, p.key.Bound, triangles, p.color})
	c.Stats.DrawCalls++
	c.Stats.Triangles += triangles
	return true
}

// Cover runs a fragment shader over the whole target.
func (p *RenderPass) Cover(fragment string, blend Blend) { p.Draw(Cover(fragment, blend), 0, 3) }

// Filter is a whole pass that runs a fragment shader over a target, with some textures to read.
func (c *Context) Filter(name string, t Target, program Program, sampler *sdl.GPUSampler, textures ...*Texture) {
	p := c.BeginPass(name, t)
	p.BindTextures(sampler, textures...)
	p.Draw(program, 0, 3)
	p.End()
}
