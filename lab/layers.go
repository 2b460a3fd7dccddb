package lab

import (
	"encoding/json"
	"errors"
	"image"
	"math"
	"slices"

	"re2dlab/lab/internal/files"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// A recipe is how a scene of the bank is made: from a Tiled map or, with a size, empty from a picture of tiles.
type recipe struct {
	name       string
	cell, size image.Point
}

// A banked is a scene of the bank as its files gave it. Without a scene, one of the problems is an error.
type banked struct {
	recipe
	scene    *scroll.Scene
	problems jsonc.Problems
}

func (l *Lab) readLayers(r recipe) banked {
	b, from := banked{recipe: r}, l.from(files.Layers)
	var err error
	var data []byte
	switch {
	case r.size != image.Point{}:
		if data, err = from.ReadFile(r.name); err == nil {
			b.scene, err = scroll.New(data, r.cell, r.size)
		}
	case l.scene.built != nil:
		if data, err = from.ReadFile(files.PackedLayers(r.name)); err == nil {
			err = json.Unmarshal(data, &b.scene)
		}
	default:
		b.scene, b.problems = scroll.Read(from.ReadFile, r.name)
	}
	if err != nil {
		b.scene = nil
		b.problems.Errorf(jsonc.Source{File: r.name}, "%v", err)
	}
	return b
}

// loadLayers puts a scene in a slot of the bank, and shows it if no other is shown.
func (l *Lab) loadLayers(slot int, r recipe) jsonc.Problems {
	b := l.readLayers(r)
	if b.scene != nil {
		if l.bank[slot], l.layers.Bank[slot] = b, b.scene; l.layers.Shown == world.None || l.layers.Shown == slot {
			l.showLayers(slot)
		}
	}
	return b.problems
}

// showLayers shows a scene of the bank from its start.
func (l *Lab) showLayers(slot int) {
	l.layers.Shown, l.layers.Anchor = slot, l.layers.Bank[slot].Start
	// A camera that the start has placed may be meant for a map that is yet to come.
	if l.mapName == "" && !l.camera.pinned && (!l.starting || !l.camera.placed) {
		l.camera.now = l.layers.Scene().Aim(l.camera.now, l.layers.Anchor)
	}
}

// Flat reports whether the scene shows scrolling layers alone. The camera's x and y are then in their tiles.
func (l *Lab) Flat() bool { return new(l.live()).Flat() }

var errNotFlat = errors.New("--flat opens a Tiled map as scrolling layers; a scene's script loads one with $.layers.load")

// rereadLayers gives the draft a new reading of each scene in the bank.
func (r *rebuild) rereadLayers() (problems jsonc.Problems) {
	for slot, b := range r.bank {
		if r.draft.bank[slot] = (banked{}); b.scene != nil {
			r.draft.bank[slot] = r.draft.readLayers(b.recipe)
			problems = append(problems, r.draft.bank[slot].problems...)
		}
	}
	return problems
}

// carryLayers swaps in a rebuild's scenes, each with what the script has changed in the running one.
func (l *Lab) carryLayers(r *rebuild) {
	for slot, next := range r.draft.bank {
		// One that the script has loaded meanwhile is new already.
		if old := l.bank[slot]; next.scene != nil && old.scene == r.bank[slot].scene {
			l.withdraw(old.problems)
			l.bank[slot], l.layers.Bank[slot] = next, scroll.Carry(old.scene, l.layers.Bank[slot], next.scene)
			l.report(next.problems)
		}
	}
}

func cloneLayers(s *scroll.State) *scroll.State {
	return &scroll.State{Stage: s.Stage, Sprites: slices.Clone(s.Sprites)}
}

// scrollSpeed is the pace of the keys, in widths of the view a second.
const scrollSpeed = 0.5

// steer moves the camera by one frame's input, over the layers if they are all that the scene shows.
func (l *Lab) steer(dt float64) {
	c, in := &l.camera, &l.Input
	if !l.Flat() {
		c.steer(l.state, in, dt)
		return
	}
	c.wasDriven, c.driven = c.driven, false
	if c.controls == ControlsOff || c.pinned {
		return
	}
	look := new(l.live()).Look()
	move := world.Vec2{X: in.axis("a", "d") + in.axis("left", "right"), Y: in.axis("w", "s") + in.axis("up", "down")}
	if c.wasDriven && !c.overridden && !l.Paused {
		move = world.Vec2{} // the keys are the script's; a drag still takes the camera from it
	} else if move != (world.Vec2{}) {
		pace := scrollSpeed * float64(look.Size.X) * dt
		if in.down("shift") {
			pace *= runFactor
		}
		move = move.Scale(pace / math.Hypot(move.X, move.Y))
	}
	if in.down("mouseright") {
		move = move.Sub(world.Vec2{X: in.DX, Y: in.DY}.Scale(1 / float64(look.Zoom)))
	}
	if move != (world.Vec2{}) {
		c.now, c.overridden = l.layers.Scene().Aim(c.now, look.Camera.Add(move)), true
	}
}

// Refreshed returns what the rings of the scrolling layers took from the bank in a frame in Range.
func (h *History) Refreshed(frame int) scroll.Refresh { return h.at(frame).refreshed }
