package live

import (
	"image"

	"re2dlab/lab/internal/source"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// Layers returns the scrolling layers, for reading.
func (s *Scene) Layers() *scroll.State { return s.layers }

// Bank returns each scene of the layers as its files gave it.
func (s *Scene) Bank() [scroll.Scenes]source.Layers { return s.bank }

// LoadLayers puts a scene in a slot of the bank, and shows it if no other is shown.
func (s *Scene) LoadLayers(slot int, r source.Recipe) jsonc.Problems {
	loaded := s.Source.ReadLayers(r)
	if loaded.Scene == nil {
		return loaded.Problems
	}
	s.bank[slot] = loaded
	s.layers.Bank[slot] = loaded.Scene
	if s.layers.Shown == world.None || s.layers.Shown == slot {
		s.ShowLayers(slot)
	}
	return loaded.Problems
}

// ReloadLayers swaps in a new reading of a slot's files, with what the script has changed in the running scene.
func (s *Scene) ReloadLayers(slot int, next source.Layers) {
	s.layers.Bank[slot] = scroll.Carry(s.bank[slot].Scene, s.layers.Bank[slot], next.Scene)
	s.bank[slot] = next
}

// EditLayers replaces the running scene of a slot with a changed copy.
func (s *Scene) EditLayers(slot int, changed *scroll.Scene) { s.layers.Bank[slot] = changed }

// UnloadLayers empties a slot.
func (s *Scene) UnloadLayers(slot int) {
	s.bank[slot] = source.Layers{}
	s.layers.Bank[slot] = nil
	if s.layers.Shown == slot {
		s.HideLayers()
	}
}

// HideLayers shows no scene of the bank.
func (s *Scene) HideLayers() { s.layers.Shown = world.None }

// ShowLayers shows a scene of the bank from its start.
func (s *Scene) ShowLayers(slot int) {
	s.layers.Shown = slot
	s.layers.Anchor = s.layers.Bank[slot].Start
	// A camera that the start has placed may be meant for a map that is yet to come.
	awaitsMap := s.Phase == Starting && s.Rig.Placed()
	if s.mapName == "" && !s.Rig.Pinned && !awaitsMap {
		s.Rig.Provisionally(func() { s.Rig.Put(s.cameraAtAnchor()) })
	}
}

// AimLayers is a script's scrolling of the scene that is shown to a point, in pixels of the art.
func (s *Scene) AimLayers(at world.Vec2) {
	s.layers.Anchor = at
	if s.Frame().Flat() {
		// A map that is loaded later still starts at its own camera.
		s.Rig.Provisionally(func() { s.Rig.MoveByScript(s.state, s.cameraAtAnchor(), s.Phase == Updating) })
	}
}

func (s *Scene) cameraAtAnchor() world.Camera {
	return s.layers.Scene().Aim(s.Rig.Camera(), s.layers.Anchor)
}

// SetLayersView says how many pixels of the art a picture should show.
func (s *Scene) SetLayersView(size image.Point) { s.layers.View = size }

// FadeLayers starts a fade from the present amount of a colour to another.
func (s *Scene) FadeLayers(color world.Color, amount, seconds float64) {
	now := s.state.Time
	s.layers.Fade = scroll.Fade{Color: color, From: s.layers.Fade.At(now), To: amount, Since: now, Seconds: seconds}
}
