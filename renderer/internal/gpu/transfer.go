package gpu

import (
	"unsafe"

	"github.com/Zyko0/go-sdl3/sdl"
)

// transfers is how a context moves data to the GPU and back.
type transfers struct {
	uploads  []upload
	waiting  int // their bytes for textures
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

// room is what an upload takes of the transfer buffer: the next must start at a multiple of its texel's size.
func (u *upload) room() int {
	const largestTexel = 16
	return (len(u.data) + largestTexel - 1) / largestTexel * largestTexel
}

type transfer struct {
	handle *sdl.GPUTransferBuffer
	size   int
}

// A transfer buffer that loading has made larger than this is not kept for the frames after.
const keptTransfer = 8 << 20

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

// Begin starts Commands with the queued uploads. It reports false after a failure.
func (c *Context) Begin() bool {
	c.takePrebuilt()
	c.Commands = c.beginWithUploads()
	return c.Commands != nil
}

// Flush sends the queued uploads now, and waits for them. It must not come between Begin and Submit.
func (c *Context) Flush() {
	if len(c.uploads) > 0 && c.err == nil && c.Begin() {
		c.Submit()
		c.Wait()
	}
}

// FlushIfFull is Flush once enough is queued for textures, so that loading needs no copy of all that it sends.
func (c *Context) FlushIfFull() {
	if c.waiting >= keptTransfer/2 {
		c.Flush()
	}
}

func (c *Context) beginWithUploads() *sdl.GPUCommandBuffer {
	uploads, size := c.uploads, 0
	c.uploads = uploads[:0]
	c.waiting = 0
	defer clear(uploads)
	for i := range uploads {
		size += uploads[i].room()
	}
	if !c.grow(&c.up, sdl.GPU_TRANSFERBUFFERUSAGE_UPLOAD, size+1) {
		return nil
	}
	memory := c.mapped(&c.up)
	if memory == nil {
		return nil
	}
	for i := range uploads {
		copy(memory, uploads[i].data)
		memory = memory[uploads[i].room():]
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
		offset += uint32(uploads[i].room())
	}
	pass.End()
	if c.up.size > keptTransfer {
		c.release(&c.up)
	}
	return cmd
}

// Submit hands Commands to the GPU. Wait must follow.
func (c *Context) Submit() {
	var err error
	c.fences[0], err = c.Commands.SubmitAndAcquireFence()
	c.Commands = nil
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
	c.readRegion(t.region(x, y, width, height), out)
}

func (c *Context) readRegion(region sdl.GPUTextureRegion, out []byte) {
	if len(out) == 0 || !c.grow(&c.down, sdl.GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, len(out)) {
		return
	}
	if !c.Begin() {
		return
	}
	pass := c.Commands.BeginCopyPass()
	pass.DownloadFromGPUTexture(&region, &sdl.GPUTextureTransferInfo{TransferBuffer: c.down.handle})
	pass.End()
	c.Submit()
	c.Wait()
	if memory := c.mapped(&c.down); memory != nil {
		copy(out, memory)
		c.Device.UnmapTransferBuffer(c.down.handle)
	}
}
