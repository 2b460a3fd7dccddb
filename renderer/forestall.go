package renderer

import (
	"slices"
	"sync/atomic"

	"github.com/Zyko0/go-sdl3/sdl"
)

// forestall builds, beside the drawing goroutine, the pipelines that a scene may come to need, so
// that a light that is born or a door that opens stalls no frame.
type forestall struct {
	wanted  bool // a software device compiles at the first draw whatever is done before it
	frames  int  // drawn since the outlook changed
	outlook outlook
	built   chan builtPipeline // closed at the end of the work; nil without any
	stop    atomic.Bool
}

// An outlook is all that decides which pipelines a scene can need.
type outlook struct {
	features uint8 // a bit for each set of a material's features
	shadows  Shadows
	format   sdl.GPUTextureFormat
}

type builtPipeline struct {
	key      pipelineKey
	pipeline *sdl.GPUGraphicsPipeline
}

// lookAhead takes in what has been built, and starts more once a second frame shows that this is no single shot.
func (r *Renderer) lookAhead(format sdl.GPUTextureFormat) {
	f := &r.forestall
	if !f.wanted {
		return
	}
	for len(f.built) > 0 {
		r.keepPipeline(<-f.built)
	}
	now := outlook{shadows: r.settings.Lighting.Shadows, format: format}
	for _, l := range r.materials.looks {
		now.features |= 1 << l.features
	}
	if now != f.outlook {
		f.outlook, f.frames = now, 0
	}
	if f.frames++; f.frames != 2 {
		return
	}
	r.haltForestalling()
	keys, set := slices.DeleteFunc(r.likelyPipelines(), func(key pipelineKey) bool { return r.pipelines[key] != nil }), r.shaders
	built := make(chan builtPipeline, len(keys))
	f.built = built
	go func() {
		defer close(built)
		for i := 0; i < len(keys) && !f.stop.Load(); i++ {
			// A failure is reported by the frame that needs the pipeline.
			if p, _ := r.device.newPipeline(set, keys[i]); p != nil {
				built <- builtPipeline{keys[i], p}
			}
		}
	}()
}

// likelyPipelines lists those of the picture, without post effects and with them, since a flash turns them on.
func (r *Renderer) likelyPipelines() (keys []pipelineKey) {
	o, high := r.forestall.outlook, r.post.scene.Format
	add := func(key pipelineKey) {
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	add(pipelineKey{shadowProgram, r.shadows.maps.Format, true})
	add(pipelineKey{coverProgram("post.frag", blendOff), o.format, false})
	formats := [2]sdl.GPUTextureFormat{o.format, high}
	if r.settings.Post.active(r.frame.State.Time) {
		slices.Reverse(formats[:])
	}
	for _, format := range formats {
		for b := range batchCount {
			for l := range shaded + 1 {
				if (b >= batchSky || o.features>>(b%batchLit)&1 != 0) && (l != shaded || o.shadows != NoShadows) {
					add(pipelineKey{r.programOf(b, l), format, true})
				}
			}
		}
	}
	return keys
}

func (r *Renderer) keepPipeline(b builtPipeline) {
	if r.pipelines[b.key] != nil {
		r.gpu.Device.ReleaseGraphicsPipeline(b.pipeline)
	} else {
		r.pipelines[b.key] = b.pipeline
	}
}

// haltForestalling waits for the pipeline in hand.
func (r *Renderer) haltForestalling() {
	r.forestall.stop.Store(true)
	r.Prepare()
	r.forestall.stop.Store(false)
}

// Prepare waits until the pipelines that the last frames' scene may come to need have been built.
// They are built in the background in any case; a benchmark waits so as not to time that.
func (r *Renderer) Prepare() {
	if f := &r.forestall; f.built != nil {
		for b := range f.built {
			r.keepPipeline(b)
		}
		f.built = nil
	}
}
