package live

import (
	"slices"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

// pendingEdits is what has been changed but not yet finished. Closing the gap after each removed
// sprite, or copying the materials for each changed one, would make a loop over all of them quadratic.
// So FinishEdits does that once.
type pendingEdits struct {
	// These sprites are still in their lists, of the world and of the layers.
	removed, removedFlat map[world.Key]bool
	materials            materialIndex
}

// FinishEdits must follow a run of edits, before anything draws or copies the state or walks its sprites.
func (s *Scene) FinishEdits() {
	p := &s.pending
	if p.removed != nil {
		isRemoved := func(sprite world.Sprite) bool { return p.removed[sprite.Key] }
		s.state.Sprites = slices.DeleteFunc(s.state.Sprites, isRemoved)
	}
	if p.removedFlat != nil {
		isRemoved := func(sprite scroll.Sprite) bool { return p.removedFlat[sprite.Key] }
		s.layers.Sprites = slices.DeleteFunc(s.layers.Sprites, isRemoved)
	}
	p.removed, p.removedFlat = nil, nil
	p.materials.share()
}

// removeLater adds a key to one of the sets of removed sprites, whose list has this length.
func (s *Scene) removeLater(set *map[world.Key]bool, key world.Key, length int) {
	if *set == nil {
		*set = map[world.Key]bool{}
	}
	(*set)[key] = true
	// A loop that makes and removes sprites must not let the list grow without end.
	const slack = 1024
	if len(*set) > length/2+slack {
		s.FinishEdits()
	}
}
