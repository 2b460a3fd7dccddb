package lab

import (
	"errors"
	"slices"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/capture"
	"re2dlab/lab/internal/files"
	"re2dlab/world/jsonc"
)

// CaptureExtension ends the name of a capture.
const CaptureExtension = capture.Extension

// SaveCapture writes the frame that is shown to one file, with its world and the pictures and
// characters that it uses. Open takes such a file, on any machine. The error for files outside
// the scene that have not been allowed is one that [OutsideFiles] knows.
func (l *Lab) SaveCapture(name string) error {
	f := l.Present()
	if f.Assets != l.assets {
		return errors.New("the frame shown is from before a reload, and its files are no longer there to capture")
	}
	if err := l.CheckOutput(name, CaptureExtension); err != nil {
		return err
	}
	scope, err := l.scope()
	if err != nil {
		return err
	}
	if err := scope.Check(l.reads.Names(files.Map, files.Layers)...); err != nil {
		return err
	}
	c, err := capture.Gather(&f, scope, l.readLoaded)
	if err != nil {
		return err
	}
	c.Title, c.View, c.Options = l.Title, l.View, l.ViewOptions
	data, err := c.Encode()
	if err != nil {
		return err
	}
	return output.Write(name, data)
}

// readLoaded reads a file, unless the scene is drawn with an earlier version of it.
func (l *Lab) readLoaded(name string) ([]byte, error) {
	if slices.Contains(l.stale[files.Asset], name) {
		return nil, errors.New("its last save could not be loaded")
	}
	return l.ReadFile(name)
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
	problems := append(loadAssets(l.assets, l.state), l.assets.LoadSprites(l.layers.Sprites...)...)
	if differing := c.DifferingShaders(l.shaders); differing != nil {
		const message = "it was made with other shaders, so the picture may differ (%s); --shaders DIR draws with those"
		problems.Warnf(jsonc.Source{File: l.scene.name}, message, strings.Join(differing, ", "))
	}
	return problems
}
