//go:build cgo

package backend

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// ImDrawVert and ImDrawIdx, as cimgui-go is compiled.
const (
	vertexSize = 20
	indexSize  = 2
)

var vertexLayout = sdl.GPUVertexInputState{
	VertexBufferDescriptions: []sdl.GPUVertexBufferDescription{{Pitch: vertexSize}},
	VertexAttributes: []sdl.GPUVertexAttribute{
		{Location: 0, Offset: 0, Format: sdl.GPU_VERTEXELEMENTFORMAT_FLOAT2},
		{Location: 1, Offset: 8, Format: sdl.GPU_VERTEXELEMENTFORMAT_FLOAT2},
		{Location: 2, Offset: 16, Format: sdl.GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM},
	},
}

// geometry is one buffer with a frame's vertices and then its indices.
type geometry struct {
	gpu       *sdl.GPUDevice
	buffer    *sdl.GPUBuffer
	staging   *sdl.GPUTransferBuffer
	capacity  uint32
	indicesAt uint32 // in bytes
}

// upload cycles both buffers, since the last frame may still be reading them.
func (g *geometry) upload(pass *sdl.GPUCopyPass, data *imgui.DrawData) error {
	g.indicesAt = uint32(data.TotalVtxCount()) * vertexSize
	size := g.indicesAt + uint32(data.TotalIdxCount())*indexSize
	if size == 0 {
		return nil
	}
	if size > g.capacity {
		if err := g.allocate(2 * size); err != nil {
			return err
		}
	}
	address, err := g.gpu.MapTransferBuffer(g.staging, true)
	if err != nil {
		return err
	}
	vertices := foreignBytes(address, size)
	indices := vertices[g.indicesAt:]
	for _, list := range data.CommandLists() {
		vertices = vertices[copy(vertices, bytesOf(list.GetVertexBuffer())):]
		indices = indices[copy(indices, bytesOf(list.GetIndexBuffer())):]
	}
	g.gpu.UnmapTransferBuffer(g.staging)
	source := &sdl.GPUTransferBufferLocation{TransferBuffer: g.staging}
	pass.UploadToGPUBuffer(source, &sdl.GPUBufferRegion{Buffer: g.buffer, Size: size}, true)
	return nil
}

func (g *geometry) allocate(size uint32) (err error) {
	g.release()
	bufferInfo := &sdl.GPUBufferCreateInfo{Usage: sdl.GPU_BUFFERUSAGE_VERTEX | sdl.GPU_BUFFERUSAGE_INDEX, Size: size}
	g.buffer, err = g.gpu.CreateBuffer(bufferInfo)
	if err != nil {
		return err
	}
	stagingInfo := &sdl.GPUTransferBufferCreateInfo{Usage: sdl.GPU_TRANSFERBUFFERUSAGE_UPLOAD, Size: size}
	g.staging, err = g.gpu.CreateTransferBuffer(stagingInfo)
	if err != nil {
		return err
	}
	g.capacity = size
	return nil
}

func (g *geometry) bind(pass *sdl.GPURenderPass) {
	pass.BindVertexBuffers([]sdl.GPUBufferBinding{{Buffer: g.buffer}})
	pass.BindIndexBuffer(&sdl.GPUBufferBinding{Buffer: g.buffer, Offset: g.indicesAt}, sdl.GPU_INDEXELEMENTSIZE_16BIT)
}

// release relies on SDL ignoring nil.
func (g *geometry) release() {
	g.gpu.ReleaseBuffer(g.buffer)
	g.gpu.ReleaseTransferBuffer(g.staging)
	g.buffer, g.staging, g.capacity = nil, nil, 0
}

func bytesOf(start unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(start), size) }
