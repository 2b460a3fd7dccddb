package renderer

import (
	"strings"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/shaders"
)

// A program is a pipeline, apart from the target that it draws to.
type program struct {
	vertex, fragment string
	depth            depthUse
	blend            blendMode
	cull, lines      bool
}

type depthUse uint8

const (
	depthIgnore depthUse = iota
	depthTest
	depthWrite
)

type blendMode uint8

const (
	blendOff  blendMode = iota
	blendOver           // premultiplied; the target stays opaque
	blendAdd
)

type pipelineKey struct {
	program
	format   sdl.GPUTextureFormat
	hasDepth bool
}

const depthFormat = sdl.GPU_TEXTUREFORMAT_D32_FLOAT

// adoptShaders drops the pipelines whose code is different in a set, and the shadows that they drew.
func (r *Renderer) adoptShaders(set *shaders.Set) {
	if set == r.shaders {
		return
	}
	r.haltForestalling()
	r.forestall.frames = 0
	for key, p := range r.pipelines {
		if set.Same(r.shaders, key.vertex) && set.Same(r.shaders, key.fragment) {
			continue
		}
		r.gpu.Device.ReleaseGraphicsPipeline(p)
		delete(r.pipelines, key)
		if strings.HasPrefix(key.vertex, "shadow.") {
			clear(r.shadows.layers)
		}
	}
	r.shaders = set
}

// pipeline returns a pipeline, building it at its first use, or nil after a failure.
func (r *Renderer) pipeline(key pipelineKey) *sdl.GPUGraphicsPipeline {
	if p, ok := r.pipelines[key]; ok {
		return p
	}
	p, err := r.device.newPipeline(r.shaders, key)
	if r.work.PipelinesBuilt++; r.gpu.Check(p != nil, "build the pipeline for "+key.fragment, err) {
		r.pipelines[key] = p
	}
	return p
}

// newPipeline may be called from any goroutine.
func (d *Device) newPipeline(set *shaders.Set, key pipelineKey) (*sdl.GPUGraphicsPipeline, error) {
	info := sdl.GPUGraphicsPipelineCreateInfo{
		RasterizerState: sdl.GPURasterizerState{FrontFace: sdl.GPU_FRONTFACE_COUNTER_CLOCKWISE, EnableDepthClip: true},
		DepthStencilState: sdl.GPUDepthStencilState{
			CompareOp: sdl.GPU_COMPAREOP_GREATER, EnableDepthTest: key.depth != depthIgnore, EnableDepthWrite: key.depth == depthWrite,
		},
		TargetInfo: sdl.GPUGraphicsPipelineTargetInfo{
			ColorTargetDescriptions: []sdl.GPUColorTargetDescription{{Format: key.format, BlendState: key.blend.state()}},
			DepthStencilFormat:      depthFormat, HasDepthStencilTarget: key.hasDepth,
		},
	}
	if key.cull {
		info.RasterizerState.CullMode = sdl.GPU_CULLMODE_BACK
	}
	if key.lines {
		info.PrimitiveType = sdl.GPU_PRIMITIVETYPE_LINELIST
	}
	// A pipeline keeps what it needs of its shaders.
	var err error
	if info.VertexShader, err = d.newShader(set, key.vertex); err != nil {
		return nil, err
	}
	defer d.GPU().ReleaseShader(info.VertexShader)
	if info.FragmentShader, err = d.newShader(set, key.fragment); err != nil {
		return nil, err
	}
	defer d.GPU().ReleaseShader(info.FragmentShader)
	return d.GPU().CreateGraphicsPipeline(&info)
}

func (b blendMode) state() sdl.GPUColorTargetBlendState {
	s := sdl.GPUColorTargetBlendState{
		EnableBlend: b != blendOff, ColorBlendOp: sdl.GPU_BLENDOP_ADD, AlphaBlendOp: sdl.GPU_BLENDOP_ADD,
		SrcColorBlendfactor: sdl.GPU_BLENDFACTOR_ONE, DstColorBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
		SrcAlphaBlendfactor: sdl.GPU_BLENDFACTOR_ONE, DstAlphaBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
	}
	if b == blendOver {
		s.DstColorBlendfactor, s.SrcAlphaBlendfactor = sdl.GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, sdl.GPU_BLENDFACTOR_ZERO
	}
	return s
}
