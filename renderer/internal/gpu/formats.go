package gpu

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/world"
)

// A layout is how a format stores a texel.
type layout struct {
	name           string
	channels, size int // size is that of a channel, in bytes
	decode         func(data []byte, channel int) float32
}

var layouts = map[sdl.GPUTextureFormat]layout{
	sdl.GPU_TEXTUREFORMAT_R8_UNORM:            {"r8", 1, 1, decodeShare},
	sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM:      {"rgba8", 4, 1, decodeShare},
	sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB: {"rgba8-srgb", 4, 1, decodeSRGB},
	sdl.GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT:  {"rgba16f", 4, 2, decodeHalf},
	sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT:  {"rgba32f", 4, 4, decodeFloat},
	depthFormat:                               {"d32f", 1, 4, decodeFloat},
}

const alpha = 3

func decodeShare(data []byte, _ int) float32 { return float32(data[0]) / 255 }

func decodeSRGB(data []byte, channel int) float32 {
	if channel == alpha {
		return decodeShare(data, channel)
	}
	return world.Color{R: data[0]}.Linear()[0]
}

func decodeFloat(data []byte, _ int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data))
}

func decodeHalf(data []byte, _ int) float32 {
	bits := int(binary.LittleEndian.Uint16(data))
	exponent, fraction := bits>>10&31, float64(bits&1023)/1024
	var value float64
	switch {
	case exponent == 0:
		value = math.Ldexp(fraction, -14)
	case exponent < 31:
		value = math.Ldexp(1+fraction, exponent-15)
	case fraction == 0:
		value = math.Inf(1)
	default:
		value = math.NaN()
	}
	if bits>>15 != 0 {
		value = -value
	}
	return float32(value)
}

// FormatName returns a short name, such as "rgba16f".
func (t *Texture) FormatName() string { return layouts[t.Format].name }

// Bytes returns the size of all its levels, without what a driver adds.
func (t *Texture) Bytes() (total int) {
	l := layouts[t.Format]
	for level := range max(t.Levels, 1) {
		width, height := t.LevelSize(level)
		total += width * height * l.channels * l.size
	}
	return total
}

// Textures lists those that are held, by name, and the older first among those of one name.
func (c *Context) Textures() []*Texture {
	return slices.SortedFunc(maps.Values(c.textures), func(a, b *Texture) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.serial, b.serial))
	})
}

// Buffers lists those that are held, by name.
func (c *Context) Buffers() []*Buffer {
	return slices.SortedFunc(maps.Values(c.buffers), func(a, b *Buffer) int { return cmp.Compare(a.Name, b.Name) })
}

// checkFormat asks the device for a texture's format and usage, of which SDL guarantees only some.
func (c *Context) checkFormat(t *Texture) bool {
	if c.Device.TextureSupportsFormat(t.Format, sdl.GPU_TEXTURETYPE_2D, t.Usage) {
		return true
	}
	return c.Check(false, "make "+t.Name, fmt.Errorf("it has no %s textures %s", t.FormatName(), usageText(t.Usage)))
}

func usageText(usage sdl.GPUTextureUsageFlags) string {
	drawnTo := usage&(sdl.GPU_TEXTUREUSAGE_COLOR_TARGET|sdl.GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET) != 0
	switch {
	case !drawnTo:
		return "that can be sampled"
	case usage&sdl.GPU_TEXTUREUSAGE_SAMPLER == 0:
		return "that can be drawn to"
	}
	return "that can be both drawn to and sampled"
}

// sureSide is the side of a texture that every Vulkan device allows. SDL does not tell a device's own limit.
const sureSide = 4096

func sizeAdvice(t *Texture) string {
	if max(t.Width, t.Height) <= sureSide {
		return ""
	}
	return fmt.Sprintf(", which may be too large for it (every device takes %d a side)", sureSide)
}

// LevelSize returns the size of a mip level.
func (t *Texture) LevelSize(level int) (width, height int) {
	return max(t.Width>>level, 1), max(t.Height>>level, 1)
}

// ReadFloats returns a mip level of a texture, row by row. A single channel becomes an opaque grey.
func (c *Context) ReadFloats(t *Texture, level int) [][4]float32 {
	l := layouts[t.Format]
	width, height := t.LevelSize(level)
	data := make([]byte, width*height*l.channels*l.size)
	region := t.region(0, 0, width, height)
	region.MipLevel = uint32(level)
	c.readRegion(region, data)
	texels := make([][4]float32, width*height)
	for i := range texels {
		for channel := range l.channels {
			texels[i][channel] = l.decode(data[(i*l.channels+channel)*l.size:], channel)
		}
		if grey := texels[i][0]; l.channels == 1 {
			texels[i] = [4]float32{grey, grey, grey, 1}
		}
	}
	return texels
}
