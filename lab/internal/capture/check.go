package capture

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// maxSide is the limit of the picture's width and height.
const maxSide = 16384

// check finds what a renderer could not survive.
func (c *Capture) check() error {
	if err := c.checkRanges(); err != nil {
		return err
	}
	s := c.State
	switch {
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > maxSide:
		return fmt.Errorf("its picture is %dx%d", c.Width, c.Height)
	case len(s.Lights) > world.MaxLights || len(s.Sprites) > world.MaxSprites || len(s.Decals) > world.MaxDecals:
		return errors.New("it has more lights, sprites or decals than the limits")
	case slices.ContainsFunc(slices.Collect(maps.Keys(c.OwnShaders)), isNoPlainName):
		return errors.New("a shader's name leads out of its folder")
	case !fitsWorld(s):
		return errors.New("its state does not fit its world")
	case c.Layers != nil:
		return c.Layers.Check()
	}
	return nil
}

// checkRanges holds the cameras and the settings to the limits in their types' tags, which package
// jsonc applies as it decodes.
func (c *Capture) checkRanges() error {
	parts := []any{&c.Camera, &c.Settings.Lighting, &c.Settings.Post}
	if c.Frozen != nil {
		parts = append(parts, c.Frozen)
	}
	for _, part := range parts {
		text, err := json.Marshal(part)
		if err != nil {
			return err
		}
		if err := jsonc.Decode(headName, text, part).Err(); err != nil {
			return err
		}
	}
	return nil
}

// fitsWorld reports whether all that a state refers to exists, and its movers are within their travel.
func fitsWorld(s *world.State) bool {
	if len(s.Movers) != len(s.World.Movers) || len(s.Materials) < len(s.World.Materials) {
		return false
	}
	for _, m := range s.Movers {
		if min(m.Position, m.Target) < 0 || max(m.Position, m.Target) > 1 {
			return false
		}
	}
	for _, sprite := range s.Sprites {
		if !indexOrNone(int(sprite.Material), s.Materials) {
			return false
		}
	}
	for _, d := range s.Decals {
		if !indexOrNone(int(d.Material), s.Materials) || !indexOrNone(int(d.Surface), s.World.Surfaces) {
			return false
		}
	}
	for id := range s.Rooms {
		if id < 0 || int(id) >= len(s.World.Rooms) {
			return false
		}
	}
	return true
}

func indexOrNone[T any](id int, list []T) bool { return world.None <= id && id < len(list) }

func isNoPlainName(name string) bool { return !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) }
