// Package gpu wraps SDL_GPU: buffers that grow, textures that are remade at a new size, one batch of
// uploads a frame, pipelines that are built at their first use, and render passes.
//
// A Context remembers its first failure and does nothing after it, so that a frame checks once.
// Its user waits for each submission, so nothing is ever overwritten while the GPU reads it.
package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"re2dlab/shaders"

	"github.com/Zyko0/go-sdl3/sdl"
)

// A Context is a device, all that has been made on it, and the uploads waiting for it. Without a
// device it only keeps the sizes of textures.
type Context struct {
	Device *sdl.GPUDevice
	// Commands is the command buffer between Begin and Submit.
	Commands *sdl.GPUCommandBuffer
	// Linear and Nearest are samplers that clamp at the edge.
	Linear, Nearest *sdl.GPUSampler
	// Repeating is linear within a mip level, and repeats.
	Repeating *sdl.GPUSampler
	Stats     Stats
	// ShaderFault says why an edited program did not compile when a draw first needed it. That draw was left
	// out, but the context goes on working.
	ShaderFault error
	// SaveDepth makes every pass keep its depths, so that they can be read.
	SaveDepth bool
	// Calls are the draw calls since its user last emptied it.
	Calls []Call
	// CallLimit, unless 0, is the number of those after which nothing more is drawn or cleared.
	CallLimit int

	err          error
	buffers      map[*sdl.GPUBuffer]*Buffer
	textures     map[*sdl.GPUTexture]*Texture
	texturesMade int
	pipelines    map[PipelineKey]*sdl.GPUGraphicsPipeline
	shaders      *shaders.Set // that the pipelines were built from
	noted        []string     // NoteUses reuses it
	shaderFormat sdl.GPUShaderFormat
	prebuilder   prebuilder
	pass         RenderPass
	transfers
}

// Stats count a context's work since its user last cleared them.
type Stats struct{ Passes, DrawCalls, Triangles, PipelinesBuilt int }

// NewContext returns a context on a device that takes shaders of a format.
func NewContext(device *sdl.GPUDevice, format sdl.GPUShaderFormat) *Context {
	c := &Context{
		Device:       device,
		buffers:      map[*sdl.GPUBuffer]*Buffer{},
		textures:     map[*sdl.GPUTexture]*Texture{},
		pipelines:    map[PipelineKey]*sdl.GPUGraphicsPipeline{},
		shaderFormat: format,
	}
	c.Linear = c.newSampler(sdl.GPU_FILTER_LINEAR, sdl.GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE, 0)
	c.Nearest = c.newSampler(sdl.GPU_FILTER_NEAREST, sdl.GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE, 0)
	const allLevels = 16
	c.Repeating = c.newSampler(sdl.GPU_FILTER_LINEAR, sdl.GPU_SAMPLERADDRESSMODE_REPEAT, allLevels)
	return c
}

func (c *Context) newSampler(filter sdl.GPUFilter, edge sdl.GPUSamplerAddressMode, lastLevel float32) *sdl.GPUSampler {
	s, err := c.Device.CreateSampler(&sdl.GPUSamplerCreateInfo{
		MinFilter: filter, MagFilter: filter, MaxLod: lastLevel,
		AddressModeU: edge, AddressModeV: edge, AddressModeW: edge,
	})
	c.Check(s != nil, "make a sampler", err)
	return s
}

// Objects returns the number of buffers, textures and pipelines that are held.
func (c *Context) Objects() int { return len(c.buffers) + len(c.textures) + len(c.pipelines) }

// Close frees all that has been made through the context. Every later call fails.
func (c *Context) Close() {
	c.stopPrebuilding()
	for _, p := range c.pipelines {
		c.Device.ReleaseGraphicsPipeline(p)
	}
	for b := range c.buffers {
		c.Device.ReleaseBuffer(b)
	}
	for t := range c.textures {
		c.Device.ReleaseTexture(t)
	}
	clear(c.pipelines)
	clear(c.buffers)
	clear(c.textures)
	c.Device.ReleaseSampler(c.Linear)
	c.Device.ReleaseSampler(c.Nearest)
	c.Device.ReleaseSampler(c.Repeating)
	c.Linear, c.Nearest, c.Repeating = nil, nil, nil
	c.release(&c.up)
	c.release(&c.down)
	c.Check(false, "draw", errors.New("the renderer is closed"))
}

// Err returns the first failure.
func (c *Context) Err() error { return c.err }

// Check records a failure unless ok, and reports whether all is still well.
func (c *Context) Check(ok bool, what string, err error) bool {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("the GPU could not %s: %w", what, cmp.Or(err, errors.ErrUnsupported))
	}
	return c.err == nil
}

// Bytes returns the memory of a slice.
func Bytes[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}

// Block returns the memory of a uniform block, which must be on the heap: SDL's binding hides
// the address from Go, which may move a stack.
func Block[T any](block *T) []byte { return Bytes(unsafe.Slice(block, 1)) }
