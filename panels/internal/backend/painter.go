//go:build cgo

package backend

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer"
)

// A painter turns ImGui's draw lists into one render pass.
type painter struct {
	gpu             *sdl.GPUDevice
	plain, picture  *sdl.GPUGraphicsPipeline
	format          sdl.GPUTextureFormat
	linear, nearest *sdl.GPUSampler
	geometry        geometry
	textures        textures
	background      sdl.FColor

	// The uniform block of ui.vert. It lives here because go-sdl3
	// passes its address as a number, which a growing stack would leave stale.
	window struct{ origin, size imgui.Vec2 }
}

func newPainter(device *renderer.Device, format sdl.GPUTextureFormat) (*painter, error) {
	gpu := device.GPU()
	p := &painter{gpu: gpu, format: format, geometry: geometry{gpu: gpu}, textures: newTextures(gpu)}
	p.background.A = 1
	var errs [4]error
	p.plain, errs[0] = newPipeline(device, format, "ui.plain.frag")
	p.picture, errs[1] = newPipeline(device, format, "ui.picture.frag")
	p.linear, errs[2] = newSampler(gpu, sdl.GPU_FILTER_LINEAR)
	p.nearest, errs[3] = newSampler(gpu, sdl.GPU_FILTER_NEAREST)
	if err := errors.Join(errs[:]...); err != nil {
		p.release()
		return nil, err
	}
	return p, nil
}

func newPipeline(device *renderer.Device, format sdl.GPUTextureFormat, name string) (*sdl.GPUGraphicsPipeline, error) {
	vertex, err := device.Shader("ui.vert")
	if err != nil {
		return nil, err
	}
	fragment, err := device.Shader(name)
	if err != nil {
		return nil, err
	}
	over := sdl.GPUColorTargetBlendState{
		EnableBlend:         true,
		ColorBlendOp:        sdl.GPU_BLENDOP_ADD,
		SrcColorBlendfactor: sdl.GPU_BLENDFACTOR_SRC_ALPHA,
		DstColorBlendfactor: sdl.GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
		AlphaBlendOp:        sdl.GPU_BLENDOP_ADD,
		SrcAlphaBlendfactor: sdl.GPU_BLENDFACTOR_ONE,
		DstAlphaBlendfactor: sdl.GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
	}
	return device.GPU().CreateGraphicsPipeline(&sdl.GPUGraphicsPipelineCreateInfo{
		VertexShader:     vertex,
		FragmentShader:   fragment,
		VertexInputState: vertexLayout,
		PrimitiveType:    sdl.GPU_PRIMITIVETYPE_TRIANGLELIST,
		TargetInfo: sdl.GPUGraphicsPipelineTargetInfo{
			ColorTargetDescriptions: []sdl.GPUColorTargetDescription{{Format: format, BlendState: over}},
		},
	})
}

func newSampler(gpu *sdl.GPUDevice, filter sdl.GPUFilter) (*sdl.GPUSampler, error) {
	const clamp = sdl.GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE
	return gpu.CreateSampler(&sdl.GPUSamplerCreateInfo{
		MinFilter: filter, MagFilter: filter, AddressModeU: clamp, AddressModeV: clamp, AddressModeW: clamp,
	})
}

// release relies on SDL ignoring nil.
func (p *painter) release() {
	p.textures.release()
	p.geometry.release()
	p.gpu.ReleaseSampler(p.linear)
	p.gpu.ReleaseSampler(p.nearest)
	p.gpu.ReleaseGraphicsPipeline(p.plain)
	p.gpu.ReleaseGraphicsPipeline(p.picture)
}

// A target gives what a frame is drawn on, or no texture.
type target func(*sdl.GPUCommandBuffer) (*sdl.SwapchainTexture, error)

// paint draws a frame, unless the target has no texture to give. It submits
// either way: ImGui counts its textures as uploaded.
func (p *painter) paint(on target, data *imgui.DrawData) (shown bool, err error) {
	defer p.textures.endFrame()
	commands, err := p.gpu.AcquireCommandBuffer()
	if err == nil {
		shown, err = p.record(commands, on, data)
		err = errors.Join(err, commands.Submit())
	}
	if err != nil {
		return false, fmt.Errorf("cannot draw the window: %w", err)
	}
	return shown, nil
}

func (p *painter) record(commands *sdl.GPUCommandBuffer, on target, data *imgui.DrawData) (bool, error) {
	uploads := commands.BeginCopyPass()
	err := errors.Join(p.textures.serve(uploads), p.textures.serveImages(uploads), p.geometry.upload(uploads, data))
	uploads.End()
	if err != nil {
		return false, err
	}
	target, err := on(commands)
	if target == nil || target.Texture == nil {
		return false, err
	}
	pass := commands.BeginRenderPass([]sdl.GPUColorTargetInfo{{
		Texture:    target.Texture,
		ClearColor: p.background,
		LoadOp:     sdl.GPU_LOADOP_CLEAR,
		StoreOp:    sdl.GPU_STOREOP_STORE,
	}}, nil)
	defer pass.End()
	if data.TotalIdxCount() > 0 {
		// While the window is resized the swapchain's size is not ImGui's.
		p.drawLists(commands, pass, data, image.Rect(0, 0, int(target.Width), int(target.Height)))
	}
	return true, nil
}

func (p *painter) drawLists(
	commands *sdl.GPUCommandBuffer, pass *sdl.GPURenderPass, data *imgui.DrawData, target image.Rectangle,
) {
	p.geometry.bind(pass)
	p.window.origin, p.window.size = data.DisplayPos(), imgui.NewVec2(float32(target.Dx()), float32(target.Dy()))
	commands.PushVertexUniformData(0, bytesOf(unsafe.Pointer(&p.window), int(unsafe.Sizeof(p.window))))

	bound := ^imgui.TextureID(0)
	var firstVertex, firstIndex uint32
	for _, list := range data.CommandLists() {
		for _, command := range list.Commands() {
			r := command.ClipRect()
			clip := image.Rectangle{Min: image.Pt(int(r.X), int(r.Y)), Max: image.Pt(int(r.Z), int(r.W))}
			clip = clip.Intersect(target)
			if command.ElemCount() == 0 || clip.Empty() {
				continue
			}
			id := command.TexID()
			if id != bound && !p.bindTexture(pass, id) {
				continue
			}
			bound = id
			scissor := sdl.Rect{X: int32(clip.Min.X), Y: int32(clip.Min.Y), W: int32(clip.Dx()), H: int32(clip.Dy())}
			pass.SetScissor(&scissor)
			vertex := int32(firstVertex + command.VtxOffset())
			pass.DrawIndexedPrimitives(command.ElemCount(), 1, firstIndex+command.IdxOffset(), vertex, 0)
		}
		firstVertex += uint32(list.CData.VtxBuffer.Size)
		firstIndex += uint32(list.CData.IdxBuffer.Size)
	}
}

// bindTexture reports false for an id that names no texture in this frame.
func (p *painter) bindTexture(pass *sdl.GPURenderPass, id imgui.TextureID) bool {
	binding := sdl.GPUTextureSamplerBinding{Texture: p.textures.owned[id], Sampler: p.linear}
	pipeline := p.plain
	if picture, ok := p.textures.borrowed[id]; ok {
		binding = sdl.GPUTextureSamplerBinding{Texture: picture(), Sampler: p.nearest}
		pipeline = p.picture
	}
	if binding.Texture == nil {
		return false
	}
	pass.BindGraphicsPipeline(pipeline)
	pass.BindFragmentSamplers([]sdl.GPUTextureSamplerBinding{binding})
	return true
}
