package gpu

import (
	"fmt"
	"image"
	"strings"

	"github.com/Zyko0/go-sdl3/sdl"
)

// A Buffer is a GPU buffer that grows. The zero value with a Usage is ready.
type Buffer struct {
	Name   string // for people, and for GPU debuggers
	Usage  sdl.GPUBufferUsageFlags
	Handle *sdl.GPUBuffer
	size   int
}

// StorageBuffer returns a buffer for vertex shaders to read.
func StorageBuffer(name string) Buffer {
	return Buffer{Name: name, Usage: sdl.GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ}
}

// Bytes returns the room that the buffer has.
func (b *Buffer) Bytes() int { return b.size }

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
		c.buffers[b.Handle] = b
		c.Device.SetBufferName(b.Handle, b.Name)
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
	delete(c.buffers, b.Handle)
	b.Handle = nil
}

// Write queues data for a buffer. The data must stay as it is until Begin.
func (c *Context) Write(b *Buffer, offset int, data []byte) {
	region := sdl.GPUBufferRegion{Buffer: b.Handle, Offset: uint32(offset), Size: uint32(len(data))}
	c.uploads = append(c.uploads, upload{data: data, buffer: region})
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
	Name          string // for people, and for GPU debuggers
	Levels        int    // of its mipmaps; 0 is 1
	Format        sdl.GPUTextureFormat
	Usage         sdl.GPUTextureUsageFlags
	Handle        *sdl.GPUTexture
	Width, Height int

	serial int // counts the textures that the context had made before
}

// ColorTarget returns a texture to draw to and then sample.
func ColorTarget(name string, format sdl.GPUTextureFormat) Texture {
	return Texture{Name: name, Format: format, Usage: sdl.GPU_TEXTUREUSAGE_COLOR_TARGET | sdl.GPU_TEXTUREUSAGE_SAMPLER}
}

// DepthTarget returns a depth buffer.
func DepthTarget() Texture {
	return Texture{Name: "depth", Format: depthFormat, Usage: sdl.GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET}
}

// Size gives a texture a size, and reports whether the contents were lost for it.
func (c *Context) Size(t *Texture, width, height int) bool {
	if t.Handle != nil && t.Width == width && t.Height == height || c.err != nil {
		return false
	}
	c.ReleaseTexture(t)
	t.Width, t.Height = width, height
	if c.Device == nil {
		return true
	}
	if !c.checkFormat(t) {
		return true
	}
	var err error
	t.Handle, err = c.Device.CreateTexture(&sdl.GPUTextureCreateInfo{
		Format: t.Format, Usage: t.Usage,
		Width: uint32(width), Height: uint32(height), LayerCountOrDepth: 1,
		NumLevels: uint32(max(t.Levels, 1)),
	})
	action := fmt.Sprintf("make a texture of %dx%d for %s%s", width, height, t.Name, sizeAdvice(t))
	if c.Check(t.Handle != nil, action, err) {
		c.textures[t.Handle] = t
		t.serial = c.texturesMade
		c.texturesMade++
		c.Device.SetTextureName(t.Handle, strings.ToValidUTF8(t.Name, "?"))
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
	delete(c.textures, t.Handle)
	t.Handle = nil
}

func (t *Texture) region(x, y, width, height int) sdl.GPUTextureRegion {
	return sdl.GPUTextureRegion{
		Texture: t.Handle, X: uint32(x), Y: uint32(y), W: uint32(width), H: uint32(height), D: 1,
	}
}

// WriteTexture queues tightly packed texels for a rectangle of a texture.
func (c *Context) WriteTexture(t *Texture, x, y, width, height int, data []byte) {
	c.WriteLevel(t, 0, image.Rect(x, y, x+width, y+height), data)
}

// WriteLevel is WriteTexture for any mip level.
func (c *Context) WriteLevel(t *Texture, level int, area image.Rectangle, data []byte) {
	if c.Device == nil || t.Handle == nil {
		return
	}
	region := t.region(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	region.MipLevel = uint32(level)
	c.uploads = append(c.uploads, upload{data: data, texture: region})
	c.waiting += len(data)
}
