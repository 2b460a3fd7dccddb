package gpu

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/shaders"
)

// depthFormat is that of every depth target.
const depthFormat = sdl.GPU_TEXTUREFORMAT_D32_FLOAT

// A Program is a pipeline, apart from the target that it draws to.
type Program struct {
	Vertex, Fragment string
	Depth            DepthUse
	Blend            Blend
	Cull, Lines      bool
}

// Cover returns the program that runs a fragment shader over a whole target.
func Cover(fragment string, blend Blend) Program {
	return Program{Vertex: "screen.vert", Fragment: fragment, Blend: blend}
}

// A DepthUse is what a program does with the depth target.
type DepthUse uint8

// The uses. Writing tests too.
const (
	DepthIgnore DepthUse = iota
	DepthTest
	DepthWrite
)

// A Blend is how a program's colour meets the target's.
type Blend uint8

// The blends.
const (
	Replace Blend = iota
	Over          // premultiplied; the target stays opaque
	Add
)

func (b Blend) state() sdl.GPUColorTargetBlendState {
	s := sdl.GPUColorTargetBlendState{
		EnableBlend:         b != Replace,
		ColorBlendOp:        sdl.GPU_BLENDOP_ADD,
		AlphaBlendOp:        sdl.GPU_BLENDOP_ADD,
		SrcColorBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
		DstColorBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
		SrcAlphaBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
		DstAlphaBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
	}
	if b == Over {
		s.DstColorBlendfactor = sdl.GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA
		s.SrcAlphaBlendfactor = sdl.GPU_BLENDFACTOR_ZERO
	}
	return s
}

// A PipelineKey is all that a pipeline is built from, besides the shaders' code.
type PipelineKey struct {
	Program
	Format   sdl.GPUTextureFormat
	HasDepth bool
	Bound
}

// Bound is how many textures and storage buffers a pass has bound. A pipeline declares that many, whatever its
// shaders read: on Metal, SDL 3.4.0 hands over only what the pipeline in use declares, and never the rest.
type Bound struct{ Textures, Buffers int }

// Declared returns what a shader is said to take in a pass that has bound so much.
func (b Bound) Declared(program shaders.Program) Bound {
	declared := Bound{program.Samplers, program.StorageBuffers}
	if program.Fragment {
		declared.Textures = max(declared.Textures, b.Textures)
	} else {
		declared.Buffers = max(declared.Buffers, b.Buffers)
	}
	return declared
}

// UseShaders makes later passes draw with a set, and drops the pipelines whose code is different in it.
func (c *Context) UseShaders(set *shaders.Set) {
	if set == c.shaders {
		return
	}
	c.stopPrebuilding()
	for key, p := range c.pipelines {
		if !set.Same(c.shaders, key.Vertex) || !set.Same(c.shaders, key.Fragment) {
			c.Device.ReleaseGraphicsPipeline(p)
			delete(c.pipelines, key)
		}
	}
	c.shaders = set
}

// NoteUses tells the shaders of the programs of the Calls.
func (c *Context) NoteUses() {
	c.noted = c.noted[:0]
	for _, call := range c.Calls {
		c.noted = append(c.noted, call.Program.Fragment)
	}
	c.shaders.NoteUses(c.noted)
}

// Pipelines lists those that have been built.
func (c *Context) Pipelines() []PipelineKey {
	var keys []PipelineKey
	for key := range c.pipelines {
		keys = append(keys, key)
	}
	return keys
}

// pipeline returns a pipeline, building it at its first use, or nil after a failure.
func (c *Context) pipeline(key PipelineKey) *sdl.GPUGraphicsPipeline {
	if p, ok := c.pipelines[key]; ok {
		return p
	}
	p, err := newPipeline(c.Device, c.shaderFormat, c.shaders, key)
	if _, edited := errors.AsType[shaders.Faults](err); edited {
		c.ShaderFault = err
		return nil
	}
	c.Stats.PipelinesBuilt++
	if c.Check(p != nil, "build the pipeline for "+key.Fragment, err) {
		c.pipelines[key] = p
	}
	return p
}

// newPipeline may be called from any goroutine.
func newPipeline(
	device *sdl.GPUDevice, format sdl.GPUShaderFormat, set *shaders.Set, key PipelineKey,
) (*sdl.GPUGraphicsPipeline, error) {
	// A pipeline keeps what it needs of its shaders.
	vertex, err := NewShader(device, format, set, key.Vertex, key.Bound)
	if err != nil {
		return nil, err
	}
	defer device.ReleaseShader(vertex)
	fragment, err := NewShader(device, format, set, key.Fragment, key.Bound)
	if err != nil {
		return nil, err
	}
	defer device.ReleaseShader(fragment)

	info := sdl.GPUGraphicsPipelineCreateInfo{
		VertexShader:    vertex,
		FragmentShader:  fragment,
		RasterizerState: sdl.GPURasterizerState{FrontFace: sdl.GPU_FRONTFACE_COUNTER_CLOCKWISE, EnableDepthClip: true},
		DepthStencilState: sdl.GPUDepthStencilState{
			CompareOp:        sdl.GPU_COMPAREOP_GREATER,
			EnableDepthTest:  key.Depth != DepthIgnore,
			EnableDepthWrite: key.Depth == DepthWrite,
		},
		TargetInfo: sdl.GPUGraphicsPipelineTargetInfo{
			ColorTargetDescriptions: []sdl.GPUColorTargetDescription{
				{Format: key.Format, BlendState: key.Blend.state()},
			},
			DepthStencilFormat:    depthFormat,
			HasDepthStencilTarget: key.HasDepth,
		},
	}
	if key.Cull {
		info.RasterizerState.CullMode = sdl.GPU_CULLMODE_BACK
	}
	if key.Lines {
		info.PrimitiveType = sdl.GPU_PRIMITIVETYPE_LINELIST
	}
	return device.CreateGraphicsPipeline(&info)
}

// NewShader gives a device one of a set's programs in the format that it takes. The caller releases it.
func NewShader(
	device *sdl.GPUDevice, format sdl.GPUShaderFormat, set *shaders.Set, name string, bound Bound,
) (*sdl.GPUShader, error) {
	program, err := set.Load(name)
	if err != nil {
		return nil, err
	}
	declared := bound.Declared(program)
	info := sdl.GPUShaderCreateInfo{
		Code:              program.SPIRV,
		Entrypoint:        "main",
		Format:            format,
		Stage:             sdl.GPU_SHADERSTAGE_VERTEX,
		NumSamplers:       uint32(declared.Textures),
		NumStorageBuffers: uint32(declared.Buffers),
		NumUniformBuffers: uint32(program.UniformBuffers),
	}
	if program.Fragment {
		info.Stage = sdl.GPU_SHADERSTAGE_FRAGMENT
	}
	if format == sdl.GPU_SHADERFORMAT_MSL {
		info.Code = []byte(program.MSL)
		info.Entrypoint = "main0"
	}
	runtime.LockOSThread() // SDL keeps its errors by thread
	defer runtime.UnlockOSThread()
	shader, err := device.CreateGPUShader(&info)
	if err != nil {
		return nil, fmt.Errorf("shader %s: %w", name, err)
	}
	return shader, nil
}
