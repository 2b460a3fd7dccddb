package renderer

import (
	"image"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/layers"
	"re2dlab/renderer/internal/vec"
	"re2dlab/shaders"
)

// A pass is one step of the GPU's work on a frame. It owns the targets that it draws to, but for the
// picture and the depth buffer; the context frees them with the renderer.
type pass interface {
	// name is for people, and for GPU debuggers.
	name() string
	// prepare reports whether the pass has work in a frame. If so, it sizes its targets and queues its uploads.
	prepare(d *drawing) bool
	// draw records the work.
	draw(d *drawing)
}

// A passList has the passes in the order of drawing. The user's effects follow the scene.
type passList struct {
	scene   *scenePass
	effects effectPasses
	before  []pass // the effects
	after   []pass
	all     []pass
}

// newPasses gives each pass those whose targets it reads.
func newPasses(values *valuesPass, views *viewPrograms) passList {
	canvas := newCanvasPass()
	scene := newScenePass(canvas)
	antialias := newAntialiasPass(scene)
	focus := newFocusPass(scene)
	bloom := newBloomPass(scene)
	return passList{
		scene:  scene,
		before: []pass{canvas, scene},
		after: []pass{
			antialias,
			focus,
			bloom,
			&postPass{scene: scene, antialias: antialias, focus: focus, bloom: bloom},
			hudPass{},
			values,
			newViewPass(values, views),
		},
	}
}

// of returns the passes of a frame, until the next call.
func (l *passList) of(d *drawing) []pass {
	l.all = append(l.all[:0], l.before...)
	for _, effect := range l.effects.follow(d, l.scene) {
		l.all = append(l.all, effect)
	}
	l.all = append(l.all, l.after...)
	return l.all
}

// A drawing is what the passes share: the frame in hand, the CPU's results for it, and the common targets.
type drawing struct {
	stages
	gpu        *gpu.Context
	world      worldResources
	programs   *scenePrograms
	layers     *layers.Queue
	overlay    Overlay
	parameters [shaders.MostParameters]float32
	// layerValue is valueOfLayer, kept so that a frame allocates no closure.
	layerValue func(run int, parallax float64) vec.Vec4

	picture, depth gpu.Texture
	// output is the part of the picture, or of the screen, that the frame replaces.
	output gpu.Target
	// probe is the area whose values are wanted in place of a picture, or is empty.
	probe image.Rectangle
}

// background shows where nothing is drawn: around a cutaway of a world without a sky.
var background = sdl.FColor{R: 0.0037, G: 0.0044, B: 0.006, A: 1}

// highRange is the format of light before the post effects.
const highRange = sdl.GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT

func (d *drawing) probing() bool { return !d.probe.Empty() }

// final reports whether the frame is the picture itself, and no debug view or probe.
func (d *drawing) final() bool { return d.frame.View.Channel == Final }

// paintsDirectly reports whether the frame is a debug view that needs no target for its values.
func (d *drawing) paintsDirectly() bool {
	_, hasProgram := viewPartOf[d.frame.View.Channel]
	return hasProgram && !d.probing() && !d.frame.Flat()
}

// hasPost reports whether the frame goes through the post effects.
func (d *drawing) hasPost() bool {
	return d.final() && (d.frame.Settings.Post.active(d.frame.State.Time) || d.hasEffects())
}

func (d *drawing) hasEffects() bool { return len(d.frame.Shaders.Effects()) > 0 }

// fit gives a target the size of the picture.
func (d *drawing) fit(t *gpu.Texture) { d.gpu.Size(t, d.frame.Width, d.frame.Height) }

func (d *drawing) fillLayers() error {
	f := &d.frame
	return d.layers.Fill(d.gpu, layers.Frame{
		Scroll:  f.Scroll,
		Sight:   f.Look(),
		Time:    f.State.Time,
		Art:     f.Assets,
		NoCache: f.Settings.NoCache,
		Value:   d.layerValue,
	})
}
