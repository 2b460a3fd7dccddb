package renderer

import (
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/queue"
	"re2dlab/shaders"
)

// A pipelineForecast has the pipelines that a scene may come to need built in the background, so
// that a light that is born or a door that opens stalls no frame.
type pipelineForecast struct {
	enabled bool
	needs   pipelineNeeds
	frames  int // drawn with those needs
}

// pipelineNeeds are all that decides which pipelines a scene can need.
type pipelineNeeds struct {
	features [queue.FeatureSets]bool // which of them some material has
	post     postFeatures            // with the filters, which a flash turns on
	format   sdl.GPUTextureFormat    // of the output
	shaders  *shaders.Set
}

// update starts the building once a second frame shows that this is no single shot.
func (f *pipelineForecast) update(d *drawing) {
	if !f.enabled {
		return
	}
	needs := pipelineNeeds{format: d.output.Color.Format, shaders: d.frame.Shaders}
	needs.post = d.frame.Settings.Post.features(d.frame.State.Time) | postFilters
	for _, look := range d.materials.Looks {
		needs.features[queue.FeaturesOf(look)] = true
	}
	if needs != f.needs {
		f.needs = needs
		f.frames = 0
	}
	f.frames++
	if f.frames == 2 {
		d.gpu.Prebuild(needs.pipelines(d.programs, d.hasPost()))
	}
}

// pipelines lists those of the picture, the likelier first. It has them without post effects and with
// them, since a flash turns those on.
func (n *pipelineNeeds) pipelines(programs *scenePrograms, hasPost bool) []gpu.PipelineKey {
	keys := []gpu.PipelineKey{
		{Program: postPrograms[n.post], Format: n.format, Bound: postBindings},
		{Program: postPrograms[n.post&^postFilters], Format: n.format, Bound: postBindings},
	}
	formats := []sdl.GPUTextureFormat{n.format, highRange}
	if hasPost {
		slices.Reverse(formats)
	}
	for _, format := range formats {
		for b := range blendedCards + 1 {
			if features, _ := b.Solid(); b < queue.Sky && !n.features[features] {
				continue
			}
			for need := range lightlist.Needs {
				key := gpu.PipelineKey{Program: programs[b][need], Format: format, HasDepth: true, Bound: sceneBindings}
				if !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
		}
	}
	return keys
}
