package renderer

import (
	"errors"
	"runtime"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/internal/stopwatch"
	"re2dlab/renderer/internal/gpu"
)

const (
	floorTextureSide = 256
	floorWarmUp      = 3 // passes that build the pipeline and first touch the targets
)

// FillFloor times the least that a frame the size of the last can cost: one triangle over an RGBA8 target,
// with cleared colour and depth, and for each pixel one nearest sample of a 256x256 texture, one
// distance division and one fog exponential. It returns the milliseconds from recording to the
// fence of each of the passes, and leaves the renderer's picture as it is.
func (r *Renderer) FillFloor(passes int) ([]float64, error) {
	width, height := r.picture.Width, r.picture.Height
	if r.picture.Handle == nil {
		return nil, errors.New("the fill floor takes its size from a picture, and nothing has been drawn")
	}
	runtime.LockOSThread() // SDL keeps its errors by thread
	defer runtime.UnlockOSThread()

	c, format := r.gpu, sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
	color, depth, albedo := gpu.ColorTarget("floor", format), gpu.DepthTarget(), gpu.ColorTarget("floor-albedo", format)
	for _, t := range []*gpu.Texture{&color, &depth, &albedo} {
		defer c.ReleaseTexture(t)
	}
	c.Size(&color, width, height)
	c.Size(&depth, width, height)
	c.Size(&albedo, floorTextureSide, floorTextureSide)
	texels := make([]uint32, floorTextureSide*floorTextureSide)
	for i := range texels {
		texels[i] = uint32(i) * 2654435761 // noise, which no GPU can compress
	}
	c.WriteTexture(&albedo, 0, 0, floorTextureSide, floorTextureSide, gpu.Bytes(texels))
	sampler, err := c.Device.CreateSampler(&sdl.GPUSamplerCreateInfo{}) // nearest, repeating
	if !c.Check(sampler != nil, "make a sampler", err) {
		return nil, c.Err()
	}
	defer c.Device.ReleaseSampler(sampler)

	times := make([]float64, floorWarmUp+passes)
	for i := range times {
		watch := stopwatch.Start()
		if !c.Begin() {
			return nil, c.Err()
		}
		target := gpu.Target{Color: &color, Clear: &background, Depth: &depth}
		program := gpu.Program{Vertex: "floor.vert", Fragment: "floor.frag", Depth: gpu.DepthWrite}
		c.Filter("fill floor", target, program, sampler, &albedo)
		c.Submit()
		c.Wait()
		times[i] = watch.Milliseconds()
	}
	return times[floorWarmUp:], c.Err()
}
