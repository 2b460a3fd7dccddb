package renderer

import (
	"strings"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/queue"
)

// A variant chooses one program of world.vert and world.frag along the axes that those files declare.
type variant struct {
	kind     string // the words before the lighting, such as "solid-bumpy"
	need     lightlist.Need
	nearest  bool
	shared   bool
	template gpu.Program // without its shaders
}

var lightingWords = [lightlist.Needs]string{
	lightlist.Lit: "-lit", lightlist.Shaded: "-shaded", lightlist.Cutouts: "-cutouts",
}

func (v variant) program() gpu.Program {
	fragment := v.kind
	switch {
	case v.need == lightlist.Unlit:
	case v.shared:
		fragment += lightingWords[v.need] + "-shared"
	default:
		fragment += lightingWords[max(v.need, lightlist.Shaded)]
	}
	if v.nearest {
		fragment += "-nearest"
	}
	p := v.template
	p.Vertex = "world." + v.kind + lightingWords[min(v.need, lightlist.Lit)] + ".vert"
	p.Fragment = "world." + fragment + ".frag"
	return p
}

// blendedCards takes the place of a batch among the programs. It draws what is blended when a sprite
// is among it: writing depth forgoes the early test, so other frames do without.
const blendedCards = queue.Blended + 1

func newSceneProgram(b queue.Batch, need lightlist.Need, shared bool) gpu.Program {
	solid := gpu.Program{Depth: gpu.DepthWrite, Cull: true}
	card := gpu.Program{Depth: gpu.DepthWrite}
	blended := gpu.Program{Depth: gpu.DepthTest, Blend: gpu.Over, Cull: true}
	v := variant{need: need, shared: shared, template: solid}
	switch b {
	case queue.Sky:
		solid.Vertex, solid.Fragment = "sky.vert", "sky.frag"
		return solid
	case queue.Masked:
		v.kind = "masked"
	case queue.General:
		v.kind = "general"
	case queue.Figures:
		v.kind, v.template = "figure", card
	case queue.Billboards:
		v.kind, v.template = "billboard", card
	case queue.BumpyBillboards:
		v.kind, v.template = "billboard", card
		if need != lightlist.Unlit {
			v.kind += "-bumpy"
		}
	case queue.Decals, queue.Blended:
		v.kind, v.template = "general", blended
	case blendedCards:
		v.kind, v.template = "general-card", blended
	default:
		var features queue.Features
		features, v.need = b.Solid()
		v.kind = solidKind(features, v.need)
		v.nearest = features&queue.Nearest != 0
	}
	if strings.HasPrefix(v.kind, "general") {
		v.need = max(v.need, lightlist.Lit)
	}
	return v.program()
}

func solidKind(features queue.Features, need lightlist.Need) string {
	kind := "solid"
	if features&queue.Bumpy != 0 && need != lightlist.Unlit {
		kind += "-bumpy"
	}
	if features&queue.Emissive != 0 {
		kind += "-emissive"
	}
	return kind
}

// scenePrograms holds every program of the scene pass, so that a frame builds no names.
type scenePrograms [blendedCards + 1][lightlist.Needs]gpu.Program

// newScenePrograms returns those in which each pixel reads its lights by itself, or those in which four share that.
func newScenePrograms(shared bool) *scenePrograms {
	all := &scenePrograms{}
	for b := range all {
		for need := range all[b] {
			all[b][need] = newSceneProgram(queue.Batch(b), lightlist.Need(need), shared)
		}
	}
	return all
}

func (p *scenePrograms) blended(withCards bool, need lightlist.Need) gpu.Program {
	if withCards {
		return p[blendedCards][need]
	}
	return p[queue.Blended][need]
}
