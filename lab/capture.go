package lab

import (
	"fmt"
	"slices"

	"re2dlab/lab/internal/capture"
	"re2dlab/lab/internal/files"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

// CaptureExtension ends the name of a capture.
const CaptureExtension = capture.Extension

// SaveCapture writes the frame that is shown to one file, with its world, pictures and characters.
// Open takes such a file, on any machine.
func (l *Lab) SaveCapture(name string) error {
	f := l.Present()
	if f.Assets != l.assets {
		return fmt.Errorf("the frame shown is from before a reload, and its files are no longer there to capture")
	}
	c := capture.Capture{
		Title: l.Title, Width: l.Width, Height: l.Height, Camera: f.Camera, Frozen: f.CullFrom, View: l.View, Options: l.ViewOptions,
		Settings: *f.Settings, State: f.State, Layers: shownOf(f.Scroll), Files: map[string][]byte{},
	}
	var needed []string
	for _, m := range f.State.Materials {
		needed = append(needed, m.Albedo, m.Normal, m.Emissive)
	}
	for _, s := range f.State.Sprites {
		needed = append(needed, s.Flipbook.Sheet)
		if character := f.Assets.Character(s.Character); character != nil {
			needed = append(needed, s.Character, character.Albedo, character.Normal, character.Depth)
		}
	}
	for _, s := range f.Scroll.Sprites {
		needed = append(needed, s.Picture, s.Flipbook.Sheet)
	}
	for _, file := range needed {
		if file == "" || c.Files[file] != nil {
			continue
		}
		data, err := l.ReadFile(file)
		if slices.Contains(l.stale[files.Asset], file) {
			err = fmt.Errorf("its last save could not be loaded")
		}
		if c.Files[file] = data; err != nil {
			return fmt.Errorf("cannot capture %s: %w", file, err)
		}
	}
	data, err := c.Encode()
	if err != nil {
		return err
	}
	return files.Write(name, data)
}

// restore makes a capture the running scene.
func (l *Lab) restore(c *capture.Capture) jsonc.Problems {
	l.state, l.mapName, l.Settings = c.State.Clone(), l.scene.name, c.Settings
	l.View, l.ViewOptions, l.frozen, l.Paused = c.View, c.Options, c.Frozen, true
	l.level = level{name: l.scene.name, world: c.State.World}
	l.camera.put(c.Camera)
	if c.Layers != nil {
		l.layers = cloneLayers(c.Layers)
	}
	return append(loadAssets(l.assets, l.state), l.assets.LoadSprites(l.layers.Sprites...)...)
}

// shownOf returns the layers without the scenes that are not shown.
func shownOf(s *scroll.State) *scroll.State {
	shown := cloneLayers(s)
	for slot := range shown.Bank {
		if slot != s.Shown {
			shown.Bank[slot] = nil
		}
	}
	return shown
}
