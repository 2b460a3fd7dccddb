package renderer

import (
	"strings"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/queue"
)

// A variant chooses one program of world.vert and world.frag along the axes that those files declare.
type variant struct {
	kind     string // the words before the lighting, such as "solid-bumpy"
	need     lights.Need
	shadows  Shadows
	nearest  bool
	template gpu.Program // without its shaders
}

func (v variant) program() gpu.Program {
	vertex, fragment := []string{v.kind}, []string{v.kind}
	switch {
	case v.need == lights.Lit:
		vertex = append(vertex, "lit")
		fragment = append(fragment, "lit")
	case v.need == lights.Shaded && v.shadows == QualityShadows:
		vertex = append(vertex, "shaded")
		fragment = append(fragment, "soft")
	case v.need == lights.Shaded:
		vertex = append(vertex, "shaded")
		fragment = append(fragment, "hard")
	}
	if v.nearest {
		fragment = append(fragment, "nearest")
	}
	p := v.template
	p.Vertex = "world." + strings.Join(vertex, "-") + ".vert"
	p.Fragment = "world." + strings.Join(fragment, "-") + ".frag"
	return p
}

// blendedCards takes the place of a batch among the programs. It draws what is blended when a sprite
// is among it: writing depth forgoes the early test, so other frames do without.
const blendedCards = queue.Blended + 1

func newSceneProgram(b queue.Batch, need lights.Need, shadows Shadows) gpu.Program {
	solid := gpu.Program{Depth: gpu.DepthWrite, Cull: true}
	card := gpu.Program{Depth: gpu.DepthWrite}
	blended := gpu.Program{Depth: gpu.DepthTest, Blend: gpu.Over, Cull: true}
	v := variant{need: need, shadows: shadows, template: solid}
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
		v.need = max(v.need, lights.Lit)
	}
	return v.program()
}

func solidKind(features queue.Features, need lights.Need) string {
	kind := "solid"
	if features&queue.Bumpy != 0 && need != lights.Unlit {
		kind += "-bumpy"
	}
	if features&queue.Emissive != 0 {
		kind += "-emissive"
	}
	return kind
}

// scenePrograms holds every program of the scene pass, so that a frame builds no names.
var scenePrograms = func() (all [blendedCards + 1][lights.Shaded + 1][QualityShadows + 1]gpu.Program) {
	for b := range all {
		for need := range all[b] {
			for shadows := range all[b][need] {
				all[b][need][shadows] = newSceneProgram(queue.Batch(b), lights.Need(need), Shadows(shadows))
			}
		}
	}
	return all
}()

func sceneProgram(b queue.Batch, need lights.Need, shadows Shadows) gpu.Program {
	return scenePrograms[b][need][shadows]
}

func blendedProgram(withCards bool, need lights.Need, shadows Shadows) gpu.Program {
	if withCards {
		return sceneProgram(blendedCards, need, shadows)
	}
	return sceneProgram(queue.Blended, need, shadows)
}
