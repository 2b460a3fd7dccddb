package renderer

import (
	"slices"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/world"
)

// A reel keeps the entries of animated materials pointing at the pictures of the moment.
type reel struct {
	animations []world.Animation
	still      []gpuMaterial // the table with every material's own pictures
}

func newReel(source []world.Material, table []gpuMaterial) reel {
	return reel{world.Animations(source), slices.Clone(table)}
}

func (r *reel) turn(m *materials, c *gpu.Context, time float64) {
	changed := false
	for i := range r.animations {
		entry, frame := &m.table[r.animations[i].Material()], &r.still[r.animations[i].At(time)]
		before := *entry
		entry.albedoRect, entry.normalRect, entry.emissiveRect = frame.albedoRect, frame.normalRect, frame.emissiveRect
		changed = changed || *entry != before
	}
	if changed {
		c.Fill(&m.buffer, gpu.Bytes(m.table))
	}
}
