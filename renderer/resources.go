package renderer

import (
	"unsafe"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/queue"
	"re2dlab/renderer/internal/vec"
)

// worldResources are the GPU's copy of the queue, and all else that the world's shaders read.
type worldResources struct {
	geometry gpu.Buffer
	// streamed holds the queue's stream, ambiences and slots, in that order: each upload costs a barrier.
	streamed   gpu.Buffer
	indices    gpu.Buffer
	lightLists gpu.Texture
	uniforms   uniforms

	packed      []byte // for streamed
	firstSlot   int    // there
	allIndices  []uint32
	batchStarts [queue.Batches + 1]uint32 // there
}

func newWorldResources() worldResources {
	return worldResources{
		geometry:   gpu.StorageBuffer(),
		streamed:   gpu.StorageBuffer(),
		indices:    gpu.Buffer{Usage: sdl.GPU_BUFFERUSAGE_INDEX},
		lightLists: gpu.Texture{Format: sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER},
	}
}

func (w *worldResources) upload(d *drawing) {
	q := &d.queue
	w.uploadGeometry(d.gpu, &q.Geometry)

	w.packed = append(w.packed[:0], gpu.Bytes(q.Stream.Data)...)
	q.OffsetAmbiences(pack(&w.packed, q.Ambiences()))
	w.firstSlot = pack(&w.packed, q.Slots)
	d.gpu.Fill(&w.streamed, w.packed)

	w.allIndices = w.allIndices[:0]
	for b, indices := range q.Indices {
		w.allIndices = append(w.allIndices, indices...)
		w.batchStarts[b+1] = uint32(len(w.allIndices))
	}
	d.gpu.Fill(&w.indices, gpu.Bytes(w.allIndices))
	w.uploadLists(d.gpu, &d.lists)
	w.uniforms.fill(d)
}

func (w *worldResources) uploadLists(c *gpu.Context, lists *lightlist.Lists) {
	const width = lightlist.Width
	if lists.Rows > w.lightLists.Height {
		c.Size(&w.lightLists, width, min(2*lists.Rows+64, lightlist.MostTexels/width), 1)
	}
	row := 0
	for _, texels := range lists.Parts {
		rows := len(texels) / width
		c.WriteTexture(&w.lightLists, 0, row, width, rows, gpu.Bytes(texels))
		row += rows
	}
}

func (w *worldResources) uploadGeometry(c *gpu.Context, g *queue.Geometry) {
	const size = int(unsafe.Sizeof(vec.Vec4{}))
	if c.Reserve(&w.geometry, size*len(g.Data)) || g.Fresh {
		c.Write(&w.geometry, 0, gpu.Bytes(g.Data))
	} else {
		for _, stretch := range g.Changed {
			c.Write(&w.geometry, size*stretch[0], gpu.Bytes(g.Data[stretch[0]:stretch[1]]))
		}
	}
	g.Sent()
}

// pack appends items where an array of them that starts with data has an entry, and returns its index.
func pack[T any](data *[]byte, items []T) int {
	var item T
	size := int(unsafe.Sizeof(item))
	first := (len(*data) + size - 1) / size
	*data = append(*data, make([]byte, first*size-len(*data))...)
	*data = append(*data, gpu.Bytes(items)...)
	return first
}

// beginPass opens a render pass with the depth buffer, the lasting geometry, and all that the world's shaders read.
func (w *worldResources) beginPass(d *drawing, name string, t gpu.Target) *gpu.RenderPass {
	d.gpu.Commands.PushVertexUniformData(0, gpu.Block(&w.uniforms.lens))
	t.Depth = &d.depth
	p := d.gpu.BeginPass(name, t)
	p.BindBuffers(&w.geometry, &w.streamed, &d.materials.Buffer, &w.streamed)
	p.BindIndices(&w.indices)
	w.bindFragmentInputs(d, p)
	return p
}

// bindStream changes over to the geometry of sprites, decals and translucent pieces.
func (w *worldResources) bindStream(p *gpu.RenderPass) {
	p.BindBuffers(&w.streamed)
}

func (w *worldResources) bindFragmentInputs(d *drawing, p *gpu.RenderPass) {
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&w.uniforms.frame))
	p.BindTextures(d.gpu.Linear, &d.materials.Colors.Texture, &d.materials.Normals.Texture, &w.lightLists)
}

// drawBatches draws the batches from first up to end in one call, if they hold anything.
func (w *worldResources) drawBatches(p *gpu.RenderPass, program gpu.Program, first, end queue.Batch) {
	start := w.batchStarts[first]
	if count := w.batchStarts[end] - start; count > 0 && p.Use(program) {
		p.DrawIndexed(start, count, w.indexOffset())
	}
}

// indexOffset makes an index count slots from the start of their buffer.
func (w *worldResources) indexOffset() int32 { return int32(w.firstSlot) << queue.CornerBits }
