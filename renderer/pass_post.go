package renderer

import (
	"math"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/vec"
)

// postFeatures are the parts of post.frag that a frame needs, a bit each in the order of postWords.
type postFeatures uint8

const (
	postFilters  postFeatures = 1 << 3
	postVariants              = 1 << len(postWords)
)

var postWords = [...]string{"-focus", "-bloom", "-curves", "-filters"}

var postPrograms = func() (all [postVariants]gpu.Program) {
	for features := range all {
		name := "post.plain"
		for bit, word := range postWords {
			if features>>bit&1 != 0 {
				name += word
			}
		}
		all[features] = gpu.Cover(name+".frag", gpu.Replace)
	}
	return all
}()

// postBindings is what the pass binds.
var postBindings = gpu.Bound{Textures: 4}

func (p *Post) features(time float64) (features postFeatures) {
	filtered := p.Underwater > 0 || p.Pixel > 1 || p.CRT > 0 || p.Flash.at(time) > 0
	for bit, on := range [...]bool{p.MaxBlur > 0, p.Bloom > 0, p.Contrast != 1 || p.Gamma != 1, filtered} {
		if on {
			features |= 1 << bit
		}
	}
	return features
}

// midGrey is the light about which contrast turns.
const midGrey = 0.18

// A postPass finishes the high-range scene into the picture.
type postPass struct {
	scene     *scenePass
	antialias *antialiasPass
	focus     *focusPass
	bloom     *bloomPass
	block     postBlock
}

// postBlock is Post in post.frag.
type postBlock struct {
	focus, tint, water, flash                                  vec.Vec4
	size                                                       vec.Vec2
	bloom, tone, contrast, gamma, pixel, crt, wave, curveScale float32
	_                                                          vec.Vec2
}

func (p *postPass) name() string { return "post" }

func (p *postPass) prepare(d *drawing) bool { return d.hasPost() }

func (p *postPass) draw(d *drawing) {
	f, set := &d.frame, &d.frame.Settings.Post
	p.block = postBlock{
		focus:      focusBlock(f),
		tint:       vec.Linear(set.Tint, set.Exposure, set.Saturation),
		water:      vec.Linear(set.UnderwaterColor, 1, set.Underwater),
		flash:      vec.Linear(set.Flash.Color, 1, set.Flash.at(f.State.Time)),
		size:       vec.Vec2{float32(f.Width), float32(f.Height)},
		bloom:      float32(set.Bloom / float64(bloomLevels(f.Height))),
		tone:       float32(vec.Bool(set.Tone)),
		contrast:   float32(set.Contrast),
		gamma:      float32(set.Gamma),
		pixel:      float32(max(1, set.Pixel)),
		crt:        float32(set.CRT),
		wave:       float32(math.Mod(1.5*f.State.Time, 2*math.Pi)),
		curveScale: float32(math.Pow(midGrey, (1-set.Contrast)/set.Gamma)),
	}
	d.gpu.Commands.PushFragmentUniformData(0, gpu.Block(&p.block))

	scene := p.scene.result
	if set.Antialias {
		scene = &p.antialias.smoothed
	}
	// Something must be bound for an effect that is off.
	glow, blurred, depth := scene, scene, scene
	if set.Bloom > 0 {
		glow = &p.bloom.levels[0]
	}
	if set.MaxBlur > 0 {
		blurred, depth = &p.focus.blurred, &d.depth
	}
	program := postPrograms[set.features(f.State.Time)]
	d.gpu.Filter(p.name(), d.output, program, d.gpu.Linear, scene, glow, blurred, depth)
}
