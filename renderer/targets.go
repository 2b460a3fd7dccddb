package renderer

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/internal/picture"
	"re2dlab/renderer/internal/gpu"
	"re2dlab/world/jsonc"
)

// A Target is one of the textures that the renderer holds on the GPU.
type Target struct {
	Name   string `json:"name"`
	Format string `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bytes  int    `json:"bytes"` // with its mip levels
}

// Targets lists the textures that frames have drawn to or read, by name. A name that comes again gets a number.
func (r *Renderer) Targets() []Target {
	var targets []Target
	count := map[string]int{}
	for _, t := range r.gpu.Textures() {
		name := t.Name
		count[name]++
		if count[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, count[name])
		}
		targets = append(targets, Target{name, t.FormatName(), t.Width, t.Height, t.Bytes()})
	}
	return targets
}

// ReadTarget draws a frame, and returns the first level of one of its Targets. sRGB is decoded.
func (r *Renderer) ReadTarget(f *Frame, name string) (*picture.Floats, error) {
	r.gpu.SaveDepth = true
	defer func() { r.gpu.SaveDepth = false }()
	if _, err := r.Render(f); err != nil {
		return nil, err
	}
	var names []string
	for _, t := range r.Targets() {
		names = append(names, t.Name)
	}
	place := slices.Index(names, name)
	if place < 0 {
		const unknown = "the frame has no target %q (it has %s)%s"
		return nil, fmt.Errorf(unknown, name, strings.Join(names, ", "), jsonc.Hint(name, names))
	}
	return r.readFloats(r.gpu.Textures()[place])
}

func (r *Renderer) readFloats(t *gpu.Texture) (*picture.Floats, error) {
	texels := r.gpu.ReadFloats(t)
	return &picture.Floats{Width: t.Width, Height: t.Height, Pix: texels}, r.gpu.Err()
}
