package renderer

import (
	"cmp"
	"unsafe"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/queue"
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// worldResources are the GPU's copy of the queue, and all else that the world's shaders read.
type worldResources struct {
	geometry gpu.Buffer
	// streamed holds the queue's stream, ambiences and slots, in that order: each upload costs a barrier.
	streamed   gpu.Buffer
	indices    gpu.Buffer
	lightLists gpu.Texture
	ramp       ramp
	uniforms   uniforms

	binding     int    // of the textures that the open pass has
	packed      []byte // for streamed
	firstSlot   int    // there
	allIndices  []uint32
	batchStarts [queue.Batches + 1]uint32 // there
}

func newWorldResources() worldResources {
	return worldResources{
		geometry: gpu.StorageBuffer("geometry"),
		streamed: gpu.StorageBuffer("slots"),
		ramp:     newRamp(),
		indices:  gpu.Buffer{Name: "indices", Usage: sdl.GPU_BUFFERUSAGE_INDEX},
		lightLists: gpu.Texture{
			Name: "light-lists", Format: sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER,
		},
	}
}

func (w *worldResources) upload(d *drawing) {
	q := &d.queue
	showPictures(d)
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

// showPictures sends the GPU those pictures of the frame that it lacks.
func showPictures(d *drawing) {
	d.materials.Show(d.gpu, int(world.Sky))
	for i := range d.queue.Slots {
		d.materials.Show(d.gpu, d.queue.Slots[i].Material())
	}
	for _, look := range d.lists.Masks {
		d.materials.ShowMask(d.gpu, look)
	}
}

func (w *worldResources) uploadLists(c *gpu.Context, lists *lightlist.Lists) {
	const width = lightlist.Width
	if lists.Rows > w.lightLists.Height {
		c.Size(&w.lightLists, width, min(2*lists.Rows+64, lightlist.MostTexels/width))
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

// bindFragmentInputs binds the frame's block, and the textures that hold the sky.
func (w *worldResources) bindFragmentInputs(d *drawing, p *gpu.RenderPass) {
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&w.uniforms.frame))
	w.bindTextures(d, p, d.materials.Looks[world.Sky].Binding)
}

// sceneBindings is what a pass has bound once it has begun.
var sceneBindings = gpu.Bound{Textures: 5, Buffers: 4}

func (w *worldResources) bindTextures(d *drawing, p *gpu.RenderPass, binding int) {
	albedo, normal, emissive := d.materials.Pages(binding)
	masks := cmp.Or(d.materials.Masks(), albedo) // something must be bound
	if d.paintsDirectly() {
		p.BindTextures(d.gpu.Linear, albedo, normal, emissive, &w.lightLists, masks, &w.ramp.texture)
	} else {
		p.BindTextures(d.gpu.Linear, albedo, normal, emissive, &w.lightLists, masks)
	}
	w.binding = binding
}

// drawBatches draws the batches from first up to end, in one call if their pictures share textures.
func (w *worldResources) drawBatches(d *drawing, p *gpu.RenderPass, program gpu.Program, first, end queue.Batch) {
	if w.batchStarts[end] == w.batchStarts[first] {
		return
	}
	start := w.batchStarts[first]
	for b := first; b < end; b++ {
		for _, run := range d.queue.Runs[b] {
			if run.Binding == w.binding {
				continue
			}
			if at := w.batchStarts[b] + run.First; at > start {
				p.DrawIndexed(program, start, at-start)
				start = at
			}
			w.bindTextures(d, p, run.Binding)
		}
	}
	p.DrawIndexed(program, start, w.batchStarts[end]-start)
}
