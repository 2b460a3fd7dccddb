package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/queue"
)

// A viewPart is the one part of world.frag that a debug view needs beyond the geometry.
type viewPart int

const (
	noPart viewPart = iota
	normalMapPart
	emissivePart
	lightsPart
	viewParts
)

// viewPartOf has the channels that are painted straight to the picture.
var viewPartOf = map[Channel]viewPart{
	Tint: noPart, Depth: noPart, Level: noPart,
	Normal:     normalMapPart,
	Emissive:   emissivePart,
	LightCount: lightsPart, Shadow: lightsPart,
}

// viewPrograms holds every program of the view pass, so that a frame builds no names.
type viewPrograms [viewParts][queue.Decals]gpu.Program

func newViewPrograms(shared bool) *viewPrograms {
	all := &viewPrograms{}
	for part := range viewParts {
		for b := range queue.Decals {
			all[part][b] = newViewProgram(part, b, shared)
		}
	}
	return all
}

func (p *viewPrograms) of(c Channel, b queue.Batch) gpu.Program { return p[viewPartOf[c]][b] }

func newViewProgram(part viewPart, b queue.Batch, shared bool) gpu.Program {
	p := gpu.Program{Vertex: "world.inspect.vert", Depth: gpu.DepthWrite, Cull: b < queue.Figures}
	kind, features := viewKind(b)
	if b >= queue.Figures {
		p.Vertex = "world.inspect-" + kind + ".vert"
	}
	switch {
	case part == normalMapPart && features&queue.Bumpy != 0:
		kind += "-bumpy"
	case part == emissivePart && features&queue.Emissive != 0:
		kind += "-emissive"
	case part == lightsPart && shared:
		kind += "-cutouts-shared"
	case part == lightsPart:
		kind += "-cutouts"
	}
	p.Fragment = "world.view-" + kind + ".frag"
	return p
}

// viewKind returns a batch's word among the variants, and the features that its program can do without.
func viewKind(b queue.Batch) (string, queue.Features) {
	switch b {
	case queue.Sky:
		return "solid", 0
	case queue.Masked:
		return "masked", 0
	case queue.General:
		return "masked", queue.Bumpy | queue.Emissive
	case queue.Figures:
		return "figure", queue.Emissive // its depth comes with its normals
	case queue.Billboards:
		return "billboard", queue.Emissive
	case queue.BumpyBillboards:
		return "billboard", queue.Bumpy | queue.Emissive
	}
	features, _ := b.Solid()
	return "solid", features
}
