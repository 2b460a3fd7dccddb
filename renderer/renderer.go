package renderer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"
	"strings"
	"time"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A Frame is all that a picture depends on.
type Frame struct {
	State         *world.State
	Scroll        *scroll.State // the scrolling layers; nil is none
	Assets        *Assets       // nil draws every material in its plain colour
	Camera        world.Camera
	Width, Height int
	Settings      *Settings // nil is DefaultSettings
	View          View
	// CullFrom, if set, decides what is visible in place of Camera.
	CullFrom *world.Camera
	// Keep leaves this many columns on the left as the last frame drew them, for a wipe between two views.
	Keep int
	// Shaders replaces the embedded programs, unless it is nil.
	Shaders *shaders.Set
}

// The largest picture.
const (
	maxPictureSide   = 16384
	maxPicturePixels = 64 << 20
)

// A Renderer draws frames on one device. It belongs to the goroutine that may use the device.
type Renderer struct {
	device        *Device
	gpu           gpu.Context
	pipelines     map[pipelineKey]*sdl.GPUGraphicsPipeline
	shaders       *shaders.Set // that the pipelines were built from
	forestall     forestall
	smooth, exact *sdl.GPUSampler
	screen        *Screen // that Render draws to, if any

	geometry  geometry
	materials materials
	lights    lights
	shadows   shadows
	scroller  scroller

	picture, depth, values gpu.Texture
	post                   postTargets
	overlayBuffer          gpu.Buffer

	// The frame being drawn, or the last one.
	frame          Frame
	settings       Settings
	assets         *Assets
	noAssets       Assets
	lens, cullLens world.Lens
	frustum        world.Frustum // of cullLens
	sight, all     world.Sight
	drawn          *world.Sight // sight, or all without culling
	places         []int32      // of each surface in a sight's list, plus 1
	culled         []bool       // without culling: whether it would have dropped each drawn surface
	cards          []card
	queue          queue
	blender        blender
	decals         decalWork
	overlay        Overlay
	uniforms       uniforms
	pass           pass
	counters       Counters
	work           Work
}

// New returns a renderer. Close it before its device.
func New(d *Device) *Renderer {
	r := newRenderer()
	r.device, r.gpu.Device, r.forestall.wanted = d, d.GPU(), !strings.HasPrefix(d.Name(), "llvmpipe")
	r.smooth, r.exact = r.sampler(sdl.GPU_FILTER_LINEAR), r.sampler(sdl.GPU_FILTER_NEAREST)
	return r
}

func newRenderer() *Renderer {
	r := &Renderer{
		pipelines: map[pipelineKey]*sdl.GPUGraphicsPipeline{},
		geometry:  geometry{buffer: storage()}, materials: newMaterials(), shadows: newShadows(), post: newPostTargets(), scroller: newScroller(),
		picture: colorTexture(sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB), depth: depthTexture(),
		values: colorTexture(sdl.GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT), overlayBuffer: storage(),
		queue: queue{
			indexBuffer: gpu.Buffer{Usage: sdl.GPU_BUFFERUSAGE_INDEX},
			buffer:      storage(),
		},
	}
	r.depth.Usage |= sdl.GPU_TEXTUREUSAGE_SAMPLER
	r.lights.links.byLight = map[linkKey]*link{}
	return r
}

func (r *Renderer) sampler(filter sdl.GPUFilter) *sdl.GPUSampler {
	const clamp = sdl.GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE
	s, err := r.gpu.Device.CreateSampler(&sdl.GPUSamplerCreateInfo{MinFilter: filter, MagFilter: filter, AddressModeU: clamp, AddressModeV: clamp, AddressModeW: clamp})
	r.gpu.Check(s != nil, "make a sampler", err)
	return s
}

// Close frees all that the renderer holds on the GPU.
func (r *Renderer) Close() {
	c, q := &r.gpu, &r.queue
	r.haltForestalling()
	for _, p := range r.pipelines {
		c.Device.ReleaseGraphicsPipeline(p)
	}
	for _, b := range []*gpu.Buffer{&r.geometry.buffer, &r.materials.buffer, &r.overlayBuffer, &q.buffer, &q.indexBuffer} {
		c.ReleaseBuffer(b)
	}
	for _, t := range []*gpu.Texture{&r.picture, &r.depth, &r.values, &r.post.scene, &r.post.focus[0], &r.post.focus[1], &r.shadows.maps, &r.shadows.depth, &r.materials.colors.Texture, &r.materials.normals.Texture} {
		c.ReleaseTexture(t)
	}
	for i := range r.post.bloom {
		c.ReleaseTexture(&r.post.bloom[i])
	}
	r.scroller.release(c)
	c.Device.ReleaseSampler(r.smooth)
	c.Device.ReleaseSampler(r.exact)
	c.Close()
	r.pipelines, r.smooth, r.exact = nil, nil, nil
	c.Check(false, "draw", errors.New("the renderer is closed"))
}

// Render draws a frame and waits for the GPU to finish it. After an error from the GPU itself,
// every later call fails too.
func (r *Renderer) Render(f *Frame) (Counters, error) {
	err := r.run(f, image.Rectangle{})
	return r.counters, err
}

// Probe returns the frame's channel over a part of the picture, row by row. It leaves the picture
// as it is. With the Final channel it gives Shaded.
func (r *Renderer) Probe(f *Frame, area image.Rectangle) ([]Value, error) {
	if area.Empty() || !area.In(image.Rect(0, 0, f.Width, f.Height)) {
		return nil, fmt.Errorf("%v is not inside the picture of %dx%d", area, f.Width, f.Height)
	}
	probe := *f
	probe.View.Channel = cmp.Or(f.View.Channel, Shaded)
	if err := r.run(&probe, area); err != nil {
		return nil, err
	}
	values := make([]Value, area.Dx()*area.Dy())
	r.gpu.Read(&r.values, area.Min.X, area.Min.Y, area.Dx(), area.Dy(), gpu.Bytes(values))
	return values, r.gpu.Err()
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

// Err returns the GPU's own failure, such as a lost device, after which nothing can be drawn.
func (r *Renderer) Err() error { return r.gpu.Err() }

// Objects returns the number of buffers, textures and pipelines that the renderer holds on the GPU.
func (r *Renderer) Objects() int { return r.gpu.Objects + len(r.pipelines) }

// Texture returns what Render drew last, as an sRGB texture that is valid until the next Render.
func (r *Renderer) Texture() *sdl.GPUTexture { return r.picture.Handle }

// Sight returns what the last Render or Probe found visible. The next one reuses it.
func (r *Renderer) Sight() *world.Sight { return &r.sight }

// Lights returns the lights that the last Render or Probe used, the most important first.
// The next one reuses the slice.
func (r *Renderer) Lights() []LightInUse { return r.lights.inUse }

// Work returns what the last Render or Probe did. The next one reuses its slice.
func (r *Renderer) Work() Work { return r.work }

// run draws the picture or, given an area, only the values there.
func (r *Renderer) run(f *Frame, probe image.Rectangle) error {
	if min(f.Width, f.Height) < 1 || max(f.Width, f.Height) > maxPictureSide || f.Width*f.Height > maxPicturePixels {
		return fmt.Errorf("cannot draw %dx%d pixels; the limits are 1 to %d a side and 64 megapixels", f.Width, f.Height, maxPictureSide)
	}
	runtime.LockOSThread() // SDL keeps its errors by thread
	defer runtime.UnlockOSThread()
	c := &r.counters
	*c, r.work = Counters{}, Work{}
	watch := stopwatch{time.Now(), &c.FrameMS}
	if err := r.adopt(f); err != nil {
		return err
	}
	watch.lap(&c.SurfaceBuildMS)
	r.look()
	watch.lap(&c.VisibilityMS)
	r.light()
	watch.lap(&c.LightCullMS)
	r.fillQueues()
	if err := r.queueScroll(); err != nil {
		return err
	}
	watch.lap(&c.SurfaceBuildMS)
	r.queueShadows()
	watch.lap(&c.ShadowMS)
	cmd := r.upload(probe)
	if cmd == nil {
		return r.gpu.Err()
	}
	watch.lap(&c.GPUSubmitMS)
	r.drawShadows(cmd)
	watch.lap(&c.ShadowMS)
	r.record(cmd, probe)
	r.gpu.Submit(cmd)
	watch.lap(&c.GPUSubmitMS)
	r.gpu.Wait()
	watch.lap(&c.GPUWaitMS)
	return r.gpu.Err()
}

// adopt takes a frame, and brings what lives on the GPU up to date with it.
func (r *Renderer) adopt(f *Frame) error {
	r.frame, r.settings, r.assets = *f, DefaultSettings(), cmp.Or(f.Assets, &r.noAssets)
	if f.Settings != nil {
		r.settings = *f.Settings
	}
	r.adoptShaders(f.Shaders)
	w := f.State.World
	fresh := r.geometry.world != w
	if fresh {
		r.places, r.lights.load = make([]int32, len(w.Surfaces)), make([]spanLoad, len(w.Spans))
		r.queue.zones, r.queue.zonesUsed = make([]uint32, len(w.Zones)+1), nil
		r.blender.adopt(w)
	}
	r.lights.links.nextFrame(fresh || r.settings.NoCache)
	r.geometry.update(f.State)
	if err := cmp.Or(r.gpu.Err(), r.materials.update(&r.gpu, f.State.Materials, r.assets)); err != nil {
		return err
	}
	r.materials.reel.turn(&r.materials, &r.gpu, f.State.Time)
	return nil
}

func (r *Renderer) look() {
	f, c := &r.frame, &r.counters
	r.lens = f.Camera.Lens(f.Width, f.Height)
	if r.cullLens = r.lens; f.CullFrom != nil {
		r.cullLens = f.CullFrom.Lens(f.Width, f.Height)
	}
	r.frustum, r.drawn = r.cullLens.Frustum(), &r.sight
	r.sight.Look(f.State, &r.cullLens, true)
	if r.settings.NoCulling {
		r.drawn = &r.all
		r.all.Look(f.State, &r.lens, false)
	}
	r.findCards()
	c.BSPNodesVisited, c.SpansVisible = r.drawn.Nodes, len(r.drawn.Spans)
	c.CellsVisible, c.CellsRejected = len(r.drawn.Cells), len(f.State.World.Cells)-len(r.drawn.Cells)
}

// light chooses the lights by what is visible, even without culling, so that budgets cut the same ones.
func (r *Renderer) light() {
	r.number(r.sight.Surfaces, 1)
	r.chooseLights()
	if r.drawn != &r.sight {
		r.culled = r.culled[:0]
		for _, id := range r.drawn.Surfaces {
			r.culled = append(r.culled, r.places[id] == 0)
		}
		r.number(r.drawn.Surfaces, 1)
	}
	r.pairLights()
	r.work.LightsLinked, r.work.Dropped = r.lights.links.made, r.lights.dropped
}

// number enters the surfaces' places in a list, or with step 0 takes them out again.
func (r *Renderer) number(surfaces []world.SurfaceID, step int32) {
	for i, id := range surfaces {
		r.places[id] = int32(i+1) * step
	}
}

func (r *Renderer) fillQueues() {
	r.queue.reset()
	r.blender.reset()
	r.overlay.lines, r.overlay.fills = r.overlay.lines[:0], r.overlay.fills[:0]
	if prepare := r.frame.View.Prepare; prepare != nil {
		prepare(r.drawn, &r.overlay)
	}
	r.queueSurfaces()
	r.queueCards()
	r.queueDecals()
	r.queueBlended(r.frame.State.World.Root, 0)
	r.queueOrdered()
	r.number(r.sight.Surfaces, 0)
	r.number(r.drawn.Surfaces, 0)
	r.counters.SurfacesRejected = len(r.places) - r.counters.SurfacesVisible
}

// upload sizes the targets, and starts a command buffer with all that the frame sends.
func (r *Renderer) upload(probe image.Rectangle) *sdl.GPUCommandBuffer {
	f, c := &r.frame, &r.gpu
	c.Size(&r.depth, f.Width, f.Height, 1)
	if probe.Empty() && c.Size(&r.picture, f.Width, f.Height, 1) {
		f.Keep = 0
	}
	if f.View.Channel != Final {
		c.Size(&r.values, f.Width, f.Height, 1)
		r.uploadOverlay()
	} else if r.settings.Post.active(f.State.Time) {
		r.sizePost(f.Width, f.Height)
	}
	r.work.SurfacesReshaped = r.geometry.upload(c)
	r.queue.upload(c)
	r.fillUniforms()
	return c.Begin()
}

func (r *Renderer) record(cmd *sdl.GPUCommandBuffer, probe image.Rectangle) {
	f := &r.frame
	picture := target{color: &r.picture, clear: &background}
	if r.screen != nil && probe.Empty() {
		picture.color = r.screen.acquire(r, cmd)
		defer r.screen.finish(cmd, picture.color)
	}
	if r.lookAhead(picture.color.Format); f.Keep > 0 {
		picture.clear, picture.area = nil, image.Rect(min(f.Keep, f.Width), 0, f.Width, f.Height)
	}
	switch {
	case !probe.Empty():
		r.drawValues(cmd, probe)
	case f.View.Channel != Final:
		r.drawValues(cmd, picture.area)
		r.drawView(cmd, picture)
	case r.settings.Post.active(f.State.Time):
		r.drawScene(cmd, target{color: &r.post.scene, clear: &background, saveDepth: r.settings.Post.MaxBlur > 0})
		r.drawPost(cmd, picture)
		r.drawHUD(cmd, picture)
	default:
		r.drawScene(cmd, picture)
		r.drawHUD(cmd, picture)
	}
}
