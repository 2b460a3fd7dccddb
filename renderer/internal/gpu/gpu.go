// Package gpu wraps the SDL_GPU calls that move data: buffers that grow, textures that are
// remade at a new size, and one batch of uploads a frame.
//
// A Context remembers its first failure and does nothing after it, so that a frame checks once.
// Its user waits for each submission, so nothing is ever overwritten while the GPU reads it.
package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"unsafe"

	"github.com/Zyko0/go-sdl3/sdl"
)

// A Context is a device and the uploads waiting for it. Without a device it only keeps the
// sizes of textures.
type Context struct {
	Device  *sdl.GPUDevice
	Objects int // buffers and textures made and not released

	err      error
	uploads  []upload
	up, down transfer
	fences   [1]*sdl.GPUFence
	// The arguments of SDL's calls, which would otherwise be allocated for each.
	from   sdl.GPUTransferBufferLocation
	texels sdl.GPUTextureTransferInfo
}

type upload struct {
	data    []byte
	buffer  sdl.GPUBufferRegion
	texture sdl.GPUTextureRegion
}

type transfer struct {
	handle *sdl.GPUTransferBuffer
	size   int
}

// A transfer buffer that loading has made larger than this is not kept for the frames after.
const keptTransfer = 8 << 20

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

// A Buffer is a GPU buffer that grows. The zero value with a Usage is ready.
type Buffer struct {
	Usage  sdl.GPUBufferUsageFlags
	Handle *sdl.GPUBuffer
	size   int
}

// Reserve makes room for size bytes, and reports whether the contents were lost for it.
func (c *Context) Reserve(b *Buffer, size int) bool {
	if b.Handle != nil && size <= b.size || !c.Check(size < 1<<31, "hold a buffer of over 2 GB", nil) {
		return false
	}
	c.ReleaseBuffer(b)
	b.size = min(size+size/2+4096, 1<<31)
	var err error
	b.Handle, err = c.Device.CreateBuffer(&sdl.GPUBufferCreateInfo{Usage: b.Usage, Size: uint32(b.size)})
	if c.Check(b.Handle != nil, "make a buffer", err) {
		c.Objects++
	}
	return true
}

// ReleaseBuffer frees a buffer, and forgets what was to be written to it.
func (c *Context) ReleaseBuffer(b *Buffer) {
	if b.Handle == nil {
		return
	}
	for i := range c.uploads {
		if c.uploads[i].buffer.Buffer == b.Handle {
			c.uploads[i] = upload{}
		}
	}
	c.Device.ReleaseBuffer(b.Handle)
	b.Handle, c.Objects = nil, c.Objects-1
}

// Write queues data for a buffer. The data must stay as it is until Begin.
func (c *Context) Write(b *Buffer, offset int, data []byte) {
	c.uploads = append(c.uploads, upload{data: data, buffer: sdl.GPUBufferRegion{Buffer: b.Handle, Offset: uint32(offset), Size: uint32(len(data))}})
}

// Fill makes data the contents of a buffer.
func (c *Context) Fill(b *Buffer, data []byte) {
	if c.Device != nil {
		c.Reserve(b, len(data))
		c.Write(b, 0, data)
	}
}

// A Texture is a GPU texture that is remade when its size changes. The zero value with a Format
// and a Usage is ready.
type Texture struct {
	Format                sdl.GPUTextureFormat
	Usage                 sdl.GPUTextureUsageFlags
	Type                  sdl.GPUTextureType
	Handle                *sdl.GPUTexture
	Width, Height, Layers int
}

// Size gives a texture a size, and reports whether the contents were lost for it.
func (c *Context) Size(t *Texture, width, height, layers int) bool {
	if t.Handle != nil && t.Width == width && t.Height == height && t.Layers == layers || c.err != nil {
		return false
	}
	c.ReleaseTexture(t)
	if t.Width, t.Height, t.Layers = width, height, layers; c.Device == nil {
		return true
	}
	var err error
	t.Handle, err = c.Device.CreateTexture(&sdl.GPUTextureCreateInfo{
		Type: t.Type, Format: t.Format, Usage: t.Usage,
		Width: uint32(width), Height: uint32(height), LayerCountOrDepth: uint32(layers), NumLevels: 1,
	})
	if c.Check(t.Handle != nil, fmt.Sprintf("make a texture of %dx%d", width, height), err) {
		c.Objects++
	}
	return true
}

// ReleaseTexture frees a texture, and forgets what was to be written to it.
func (c *Context) ReleaseTexture(t *Texture) {
	if t.Handle == nil {
		return
	}
	for i := range c.uploads {
		if c.uploads[i].texture.Texture == t.Handle {
			c.uploads[i] = upload{}
		}
	}
	c.Device.ReleaseTexture(t.Handle)
	t.Handle, c.Objects = nil, c.Objects-1
}

func (t *Texture) region(x, y, width, height int) sdl.GPUTextureRegion {
	return sdl.GPUTextureRegion{Texture: t.Handle, X: uint32(x), Y: uint32(y), W: uint32(width), H: uint32(height), D: 1}
}

// WriteTexture queues tightly packed texels for a rectangle of a texture.
func (c *Context) WriteTexture(t *Texture, x, y, width, height int, data []byte) {
	if c.Device != nil {
		c.uploads = append(c.uploads, upload{data: data, texture: t.region(x, y, width, height)})
	}
}

func (c *Context) grow(t *transfer, usage sdl.GPUTransferBufferUsage, size int) bool {
	if t.size < size && c.Check(size < 1<<32-1<<20, "move over 4 GB at once", nil) {
		c.release(t)
		if size < keptTransfer/2 {
			size *= 2
		}
		handle, err := c.Device.CreateTransferBuffer(&sdl.GPUTransferBufferCreateInfo{Usage: usage, Size: uint32(size)})
		if c.Check(handle != nil, "make a transfer buffer", err) {
			*t = transfer{handle, size}
		}
	}
	return c.err == nil
}

func (c *Context) release(t *transfer) {
	if t.handle != nil {
		c.Device.ReleaseTransferBuffer(t.handle)
	}
	*t = transfer{}
}

// mapped returns a transfer buffer's memory, or nil. The caller unmaps it.
func (c *Context) mapped(t *transfer) []byte {
	address, err := c.Device.MapTransferBuffer(t.handle, false)
	if !c.Check(address != 0, "map a transfer buffer", err) {
		return nil
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), t.size)
}

// Begin returns a command buffer that starts with the queued uploads, or nil after a failure.
func (c *Context) Begin() *sdl.GPUCommandBuffer {
	uploads, size := c.uploads, 0
	c.uploads = uploads[:0]
	defer clear(uploads)
	for i := range uploads {
		size += len(uploads[i].data)
	}
	if !c.grow(&c.up, sdl.GPU_TRANSFERBUFFERUSAGE_UPLOAD, size+1) {
		return nil
	}
	memory := c.mapped(&c.up)
	if memory == nil {
		return nil
	}
	for i := range uploads {
		memory = memory[copy(memory, uploads[i].data):]
	}
	c.Device.UnmapTransferBuffer(c.up.handle)
	cmd, err := c.Device.AcquireCommandBuffer()
	if !c.Check(cmd != nil, "start a frame", err) {
		return nil
	}
	pass, offset := cmd.BeginCopyPass(), uint32(0)
	for i := range uploads {
		switch u := &uploads[i]; {
		case len(u.data) == 0:
		case u.buffer.Buffer != nil:
			c.from = sdl.GPUTransferBufferLocation{TransferBuffer: c.up.handle, Offset: offset}
			pass.UploadToGPUBuffer(&c.from, &u.buffer, false)
		default:
			c.texels = sdl.GPUTextureTransferInfo{TransferBuffer: c.up.handle, Offset: offset}
			pass.UploadToGPUTexture(&c.texels, &u.texture, false)
		}
		offset += uint32(len(uploads[i].data))
	}
	pass.End()
	if c.up.size > keptTransfer {
		c.release(&c.up)
	}
	return cmd
}

// Submit hands a command buffer to the GPU. Wait must follow.
func (c *Context) Submit(cmd *sdl.GPUCommandBuffer) {
	var err error
	c.fences[0], err = cmd.SubmitAndAcquireFence()
	c.Check(c.fences[0] != nil, "take the frame (the device may have been lost)", err)
}

// Wait returns when the GPU has finished what was submitted.
func (c *Context) Wait() {
	if c.fences[0] == nil {
		return
	}
	err := c.Device.WaitForFences(true, c.fences[:])
	c.Check(err == nil, "finish the frame (the device may have been lost)", err)
	c.Device.ReleaseFence(c.fences[0])
	c.fences[0] = nil
}

// Read fills out with a rectangle of a texture.
func (c *Context) Read(t *Texture, x, y, width, height int, out []byte) {
	if len(out) == 0 || !c.grow(&c.down, sdl.GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, len(out)) {
		return
	}
	cmd := c.Begin()
	if cmd == nil {
		return
	}
	pass, region := cmd.BeginCopyPass(), t.region(x, y, width, height)
	pass.DownloadFromGPUTexture(&region, &sdl.GPUTextureTransferInfo{TransferBuffer: c.down.handle})
	pass.End()
	c.Submit(cmd)
	c.Wait()
	if memory := c.mapped(&c.down); memory != nil {
		copy(out, memory)
		c.Device.UnmapTransferBuffer(c.down.handle)
	}
}

// Close frees the transfer buffers.
func (c *Context) Close() {
	c.release(&c.up)
	c.release(&c.down)
}
