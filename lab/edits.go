package lab

import (
	"slices"

	"re2dlab/world"
	"re2dlab/world/scroll"
)

// edits is what a script has changed but not yet finished. Closing the gap after each removed sprite,
// or copying the materials for each changed one, would make a loop over all of them quadratic. So
// that is done once: when the call into the script ends, or before an operation that could tell.
type edits struct {
	// These sprites are still in their lists, of the world and of the layers.
	removed, removedFlat map[world.Key]bool
	materials            materialIndex
}

// amidEdits has the operations that allow for unfinished edits, or look at no sprite and draw nothing.
var amidEdits = map[string]bool{
	"select": true, "create": true, "remove": true, "set": true, "info": true, "exists": true, "move": true,
	"material": true, "room": true, "camera": true, "lighting": true, "post": true, "log": true,
	"time": true, "key": true, "text": true, "mouse": true, "window": true,
	"cellAt": true, "spanAt": true, "lightAt": true, "surfaceAt": true, "raycast": true, "blocked": true,
	"layers.sprite": true, "layers.hud": true, "layers.set": true, "layers.spriteInfo": true, "layers.remove": true,
	"layers.layer": true, "layers.read": true, "layers.write": true, "layers.camera": true,
}

// finishEdits leaves the state as everything but the script's operations expects it.
func (l *Lab) finishEdits() {
	e := &l.edits
	if e.removed != nil {
		l.state.Sprites = slices.DeleteFunc(l.state.Sprites, func(s world.Sprite) bool { return e.removed[s.Key] })
	}
	if e.removedFlat != nil {
		isRemoved := func(s scroll.Sprite) bool { return e.removedFlat[s.Key] }
		l.layers.Sprites = slices.DeleteFunc(l.layers.Sprites, isRemoved)
	}
	e.removed, e.removedFlat = nil, nil
	e.materials.share()
}

// removeLater adds a key to one of the sets of removed sprites, whose list has this length.
func (l *Lab) removeLater(set *map[world.Key]bool, key world.Key, length int) {
	if *set == nil {
		*set = map[world.Key]bool{}
	}
	(*set)[key] = true
	// A loop that makes and removes sprites must not let the list grow without end.
	const slack = 1024
	if len(*set) > length/2+slack {
		l.finishEdits()
	}
}
