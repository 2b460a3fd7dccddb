package renderer

import (
	"cmp"
	"errors"
	"image"
	"runtime"
	"strings"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/internal/stopwatch"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/layers"
	"re2dlab/renderer/internal/textures"
	"re2dlab/world/scroll"
)

// A Renderer draws frames on one device. It belongs to the goroutine that may use the device.
type Renderer struct {
	drawing
	passes   passList
	active   []pass // those that have work in the frame in hand
	values   *valuesPass
	forecast pipelineForecast
	screen   *Screen // that Render draws to, if any

	replayed func(pass string) bool // chooses the passes to draw, unless it is nil
	gpuMS    float64                // of the last frame
}

// New returns a renderer. Close it before its device.
func New(d *Device) *Renderer {
	r := &Renderer{values: newValuesPass()}
	r.gpu = gpu.NewContext(d.GPU(), d.gpu.Format)
	r.materials = textures.New()
	r.layers = layers.New()
	r.layerValue = r.valueOfLayer
	r.world = newWorldResources()
	r.picture = gpu.ColorTarget("picture", sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB)
	r.depth = gpu.DepthTarget()
	r.depth.Usage |= sdl.GPU_TEXTUREUSAGE_SAMPLER
	r.programs = newScenePrograms(d.gpu.SharesInQuads)
	r.passes = newPasses(r.values, newViewPrograms(d.gpu.SharesInQuads))
	// A software device compiles at the first draw, whatever is done before it.
	r.forecast.enabled = !IsSoftware(d.Name())
	return r
}

// IsSoftware reports whether the device with a name draws with the machine's own processors.
func IsSoftware(device string) bool {
	return strings.HasPrefix(device, "llvmpipe") || strings.HasPrefix(device, "SwiftShader")
}

// Close frees all that the renderer holds on the GPU.
func (r *Renderer) Close() { r.gpu.Close() }

// Render draws a frame and waits for the GPU to finish it. After an error from the GPU itself,
// every later call fails too.
func (r *Renderer) Render(f *Frame) (Result, error) { return r.run(f, image.Rectangle{}) }

// run draws the picture or, given an area, only the values there.
func (r *Renderer) run(f *Frame, probe image.Rectangle) (result Result, err error) {
	if err := errors.Join(f.checkSize(), f.checkView(), r.gpu.Err()); err != nil {
		return result, err
	}
	runtime.LockOSThread() // SDL keeps its errors by thread
	defer runtime.UnlockOSThread()
	c, watch := &result.Counters, stopwatch.Start()

	r.probe = probe
	r.gpu.Stats = gpu.Stats{}
	r.gpu.Calls = r.gpu.Calls[:0]
	r.gpu.ShaderFault = nil
	r.gpu.UseShaders(f.Shaders)
	if err := r.begin(r.gpu, f); err != nil {
		return result, err
	}
	c.SurfaceBuildMS = watch.Lap()

	r.findVisible()
	c.VisibilityMS = watch.Lap()

	r.findLights(r.probing())
	c.LightCullMS = watch.Lap()

	r.findShadows()
	c.ShadowMS = watch.Lap()

	if err := r.fillLists(); err != nil {
		return result, err
	}
	c.LightCullMS += watch.Lap()

	r.fillQueue(&r.overlay)
	if err := r.fillLayers(); err != nil {
		return result, err
	}
	c.SurfaceBuildMS += watch.Lap()

	result.Work.SurfacesReshaped = len(r.queue.Geometry.Changed)
	if !r.upload() {
		return result, r.gpu.Err()
	}
	r.drawPasses()
	handedOver := stopwatch.Start()
	r.gpu.Submit()
	c.GPUSubmitMS = watch.Lap()

	r.gpu.Wait()
	c.GPUWaitMS = watch.Lap()
	r.gpuMS = handedOver.Lap()

	c.FrameMS = c.VisibilityMS + c.SurfaceBuildMS + c.LightCullMS + c.ShadowMS + c.GPUSubmitMS + c.GPUWaitMS
	r.report(&result)
	if !r.probing() && r.replayed == nil {
		r.gpu.NoteUses()
	}
	return result, cmp.Or(r.gpu.Err(), r.gpu.ShaderFault)
}

// upload sizes the targets, and starts a command buffer with all that the frame sends.
func (r *Renderer) upload() bool {
	f := &r.frame
	r.gpu.Size(&r.depth, f.Width, f.Height)
	if !r.probing() && r.gpu.Size(&r.picture, f.Width, f.Height) {
		f.Keep = 0 // there is nothing left to keep
	}
	r.active = r.active[:0]
	for _, p := range r.passes.of(&r.drawing) {
		if p.prepare(&r.drawing) {
			r.active = append(r.active, p)
		}
	}
	r.world.upload(&r.drawing)
	return r.gpu.Begin()
}

func (r *Renderer) drawPasses() {
	f := &r.frame
	r.output = gpu.Target{Color: &r.picture, Clear: &background}
	if f.Keep > 0 {
		r.output.Clear = nil
		r.output.Area = image.Rect(min(f.Keep, f.Width), 0, f.Width, f.Height)
	}
	if r.screen != nil && !r.probing() && r.replayed == nil {
		r.output.Color = r.screen.acquire(r.gpu, &r.picture)
		defer r.screen.finish(r.gpu, r.output.Color)
	}
	r.forecast.update(&r.drawing)
	r.pushParameters()
	for _, p := range r.active {
		if r.replayed == nil || r.replayed(p.name()) {
			p.draw(&r.drawing)
		}
	}
}

// Picture reads back what Render drew last.
func (r *Renderer) Picture() (*image.RGBA, error) {
	if r.picture.Handle == nil {
		return nil, errors.New("nothing has been drawn")
	}
	p := image.NewRGBA(image.Rect(0, 0, r.picture.Width, r.picture.Height))
	r.gpu.Read(&r.picture, 0, 0, r.picture.Width, r.picture.Height, p.Pix)
	return p, r.gpu.Err()
}

// Texture returns what Render drew last, as an sRGB texture that is valid until the next Render.
func (r *Renderer) Texture() *sdl.GPUTexture { return r.picture.Handle }

// Viewport returns the cache of the scrolling layers, which every frame moves on.
func (r *Renderer) Viewport() *scroll.Viewport { return &r.layers.Viewport }

// Err returns the GPU's own failure, such as a lost device, after which nothing can be drawn.
func (r *Renderer) Err() error { return r.gpu.Err() }

// Objects returns the number of buffers, textures and pipelines that the renderer holds on the GPU.
func (r *Renderer) Objects() int { return r.gpu.Objects() }

// AwaitPipelines waits until the pipelines that the last frames' scene may come to need have been built.
// They are built in the background in any case; a benchmark waits so as not to time that.
func (r *Renderer) AwaitPipelines() { r.gpu.AwaitPrebuilt() }
