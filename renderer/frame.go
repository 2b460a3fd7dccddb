package renderer

import (
	"fmt"

	"re2dlab/renderer/art"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A Frame is all that a picture depends on.
type Frame struct {
	State         *world.State
	Scroll        *scroll.State // the scrolling layers; nil is none
	Assets        *art.Library  // nil draws every material in its plain colour
	Camera        world.Camera
	Width, Height int
	Settings      *Settings // nil is DefaultSettings
	View          View
	// CullFrom, if set, decides what is visible in place of Camera.
	CullFrom *world.Camera
	// Keep leaves this many columns on the left as the last frame drew them, for a wipe between two views.
	Keep int
	// Shaders replaces the embedded programs, unless it is nil.
	Shaders *shaders.Set
}

// The largest picture.
const (
	maxPictureSide   = 16384
	maxPicturePixels = 64 << 20
)

// What stands in for the parts that a frame leaves out. They are only ever read.
var (
	noLayers      = scroll.NewState()
	noAssets      = art.NewLibrary(nil)
	usualSettings = DefaultSettings()
)

// Complete returns the frame with what stands for its nil Scroll, Assets and Settings, which must not be changed.
func (f *Frame) Complete() Frame {
	whole := *f
	if whole.Scroll == nil {
		whole.Scroll = noLayers
	}
	if whole.Assets == nil {
		whole.Assets = noAssets
	}
	if whole.Settings == nil {
		whole.Settings = &usualSettings
	}
	return whole
}

func (f *Frame) checkSize() error {
	if min(f.Width, f.Height) < 1 || max(f.Width, f.Height) > maxPictureSide || f.Width*f.Height > maxPicturePixels {
		const limits = "cannot draw %dx%d pixels; the limits are 1 to %d a side and %d megapixels"
		return fmt.Errorf(limits, f.Width, f.Height, maxPictureSide, maxPicturePixels>>20)
	}
	return nil
}

// ownView returns the user's view that the frame shows, or nil.
func (f *Frame) ownView() *shaders.Own {
	views := f.Shaders.Views()
	for i := range views {
		if f.View.Channel == Own && views[i].Name == f.View.Own {
			return &views[i]
		}
	}
	return nil
}

func (f *Frame) checkView() error {
	if f.View.Channel == Own && f.ownView() == nil {
		return fmt.Errorf("the shaders have no views/%s.glsl", f.View.Own)
	}
	return nil
}

// Flat reports whether the frame shows scrolling layers and has no world in front of them.
func (f *Frame) Flat() bool {
	return f.Scroll != nil && f.Scroll.Scene() != nil && len(f.State.World.Cells) == 0
}

// Look returns what the frame shows of its scrolling layers, which must not be nil.
func (f *Frame) Look() scroll.Sight { return f.Scroll.Look(f.Camera, f.Width, f.Height, !f.Flat()) }
