// Package capture is the file that holds one frame: a zip archive of capture.json (camera, view,
// settings and state), world.re2dworld, and the pictures and characters under files/.
package capture

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/jsonc"
	"re2dlab/world/scroll"
)

const (
	version = 1
	// Extension is what captures are called.
	Extension = ".re2dcapture"

	headName, worldName = "capture.json", "world.re2dworld"
	maxUnpacked         = 1 << 30
	maxFile             = 256 << 20
)

// A Capture is a frame with all that it depends on.
type Capture struct {
	Title         string
	Width, Height int
	Camera        world.Camera
	Frozen        *world.Camera
	View          debugviews.View
	Options       debugviews.Options
	Settings      renderer.Settings
	State         *world.State
	Layers        *scroll.State
	Shaders       map[string]string // a checksum of each GLSL file; nil if they are not known
	Files         map[string][]byte `json:"-"` // by the names that the state has for them
}

// head is capture.json.
type head struct {
	Version int
	Capture
	Files []string // the name of each of files/0, files/1…
}

// Is reports whether a file starts as a capture does.
func Is(data []byte) bool {
	const nameOffset = 30 // in a zip archive's first header
	return bytes.HasPrefix(data, []byte("PK")) && bytes.HasPrefix(data[min(len(data), nameOffset):], []byte(headName))
}

// Encode returns the capture as a file.
func (c *Capture) Encode() ([]byte, error) {
	h, state := head{version, *c, slices.Sorted(maps.Keys(c.Files))}, *c.State
	h.State, state.World = &state, nil
	text, err := json.MarshalIndent(h, "", " ")
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name string, data []byte) {
		var w io.Writer
		if err == nil {
			w, err = archive.Create(name)
		}
		if err == nil {
			_, err = w.Write(data)
		}
	}
	add(headName, text)
	add(worldName, c.State.World.Encode(func(name string) string { return name }))
	for i, name := range h.Files {
		add(fmt.Sprint("files/", i), c.Files[name])
	}
	if err = errors.Join(err, archive.Close()); err == nil && out.Len() > maxFile {
		err = fmt.Errorf("the capture would have %d MB; the limit is %d", out.Len()>>20, maxFile>>20)
	}
	return out.Bytes(), err
}

// Decode reads and checks a capture.
func Decode(data []byte) (*Capture, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("the capture is cut short or damaged: %w", err)
	}
	entries, left := map[string]*zip.File{}, uint64(maxUnpacked)
	for _, f := range archive.File {
		if f.UncompressedSize64 > min(left, maxFile) {
			return nil, fmt.Errorf("the capture unpacks to more than the limits of %d MB a file and %d MB in all", maxFile>>20, maxUnpacked>>20)
		}
		entries[f.Name], left = f, left-f.UncompressedSize64
	}
	read := func(name string) (data []byte) {
		var r io.Reader
		if err == nil && entries[name] == nil {
			err = fmt.Errorf("it has no %s", name)
		} else if err == nil {
			r, err = entries[name].Open()
		}
		if err == nil {
			data, err = io.ReadAll(r)
		}
		return data
	}
	// Settings that are newer than the capture keep their defaults.
	h := head{Capture: Capture{Settings: renderer.DefaultSettings()}}
	if text := read(headName); err == nil {
		if err = json.Unmarshal(text, &h); h.Version > version {
			return nil, fmt.Errorf("the capture has version %d, and this re2dlab reads up to %d", h.Version, version)
		}
	}
	h.Capture.Files = map[string][]byte{}
	for i, name := range h.Files {
		h.Capture.Files[path.Clean(name)] = read(fmt.Sprint("files/", i))
	}
	if compiled := read(worldName); err == nil && h.State == nil {
		err = errors.New("it has no state")
	} else if err == nil {
		h.State.World, err = world.Decode(worldName, compiled)
	}
	if err == nil {
		err = h.check()
	}
	if err == nil && h.Layers != nil {
		err = h.Layers.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("the capture is damaged: %w", err)
	}
	return &h.Capture, nil
}

// check finds what a renderer could not survive.
func (c *Capture) check() error {
	s := c.State
	for _, part := range []any{&c.Camera, &c.Settings.Lighting, &c.Settings.Post, c.Frozen} {
		if text, _ := json.Marshal(part); string(text) != "null" {
			if err := jsonc.Decode(headName, text, part).Err(); err != nil {
				return err
			}
		}
	}
	known := func(id world.MaterialID) bool { return world.None <= id && int(id) < len(s.Materials) }
	switch {
	case min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > 16384:
		return fmt.Errorf("its picture is %dx%d", c.Width, c.Height)
	case len(s.Lights) > world.MaxLights || len(s.Sprites) > world.MaxSprites || len(s.Decals) > world.MaxDecals:
		return errors.New("it has more lights, sprites or decals than the limits")
	case len(s.Movers) != len(s.World.Movers) || len(s.Materials) < len(s.World.Materials),
		slices.ContainsFunc(s.Movers, func(m world.Motion) bool { return min(m.Position, m.Target) < 0 || max(m.Position, m.Target) > 1 }),
		slices.ContainsFunc(s.Sprites, func(p world.Sprite) bool { return !known(p.Material) }),
		slices.ContainsFunc(s.Decals, func(d world.Decal) bool {
			return !known(d.Material) || d.Surface < world.None || int(d.Surface) >= len(s.World.Surfaces)
		}),
		slices.ContainsFunc(slices.Collect(maps.Keys(s.Rooms)), func(id world.RoomID) bool { return id < 0 || int(id) >= len(s.World.Rooms) }):
		return errors.New("its state does not fit its world")
	}
	return nil
}

// DifferingShaders lists the GLSL files that a set has otherwise than the one that made the capture.
func (c *Capture) DifferingShaders(set *shaders.Set) []string {
	if c.Shaders == nil {
		return nil
	}
	return shaders.Differing(c.Shaders, set.Checksums())
}
