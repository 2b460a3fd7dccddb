// Package capture is the file that holds one frame: a zip archive of capture.json (camera, view,
// settings and state), world.re2dworld, and the pictures and characters under files/.
// records.go defines capture.json, and says how to add a field to it.
package capture

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"

	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// Extension is what captures are called.
const Extension = ".re2dcapture"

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
	OwnShaders    map[string]string // the text of the user's views and effects
	Files         map[string][]byte // by the names that the state has for them
}

// Encode returns the capture as a file.
func (c *Capture) Encode() ([]byte, error) {
	head := newHeadRecord(*c)
	text, err := json.MarshalIndent(head, "", " ")
	if err != nil {
		return nil, err
	}
	compiled := c.State.World.Encode(func(name string) string { return name })
	entries := []entry{{headName, text}, {worldName, compiled}}
	for i, name := range head.Files {
		entries = append(entries, entry{fileEntryName(i), c.Files[name]})
	}
	return writeArchive(entries)
}

// Decode reads and checks a capture.
func Decode(data []byte) (*Capture, error) {
	archive, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	c, err := decodeEntries(archive)
	if _, newer := errors.AsType[versionError](err); newer {
		return nil, err
	}
	if err == nil {
		err = c.check()
	}
	if err != nil {
		return nil, fmt.Errorf("the capture is damaged: %w", err)
	}
	return c, nil
}

func decodeEntries(a archive) (*Capture, error) {
	text, err := a.read(headName)
	if err != nil {
		return nil, err
	}
	head, err := decodeHead(text)
	if err != nil {
		return nil, err
	}
	c := head.live()
	c.Files, err = readFiles(a, head.Files)
	if err != nil {
		return nil, err
	}
	compiled, err := a.read(worldName)
	if err != nil {
		return nil, err
	}
	if c.State == nil {
		return nil, errors.New("it has no state")
	}
	c.State.World, err = world.Decode(worldName, compiled)
	if err != nil {
		return nil, err
	}
	return &c, nil
}

func readFiles(a archive, names []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for i, name := range names {
		data, err := a.read(fileEntryName(i))
		if err != nil {
			return nil, err
		}
		files[path.Clean(name)] = data
	}
	return files, nil
}

// DifferingShaders lists the GLSL files that a set has otherwise than the one that made the capture.
func (c *Capture) DifferingShaders(set *shaders.Set) []string {
	if c.Shaders == nil {
		return nil
	}
	return shaders.Differing(c.Shaders, set.Checksums())
}
