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
	Levels int    `json:"levels"` // of its mipmaps
	Bytes  int    `json:"bytes"`  // of them all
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
		targets = append(targets, Target{name, t.FormatName(), t.Width, t.Height, max(t.Levels, 1), t.Bytes()})
	}
	return targets
}

// A Buffer is one of the buffers that the renderer holds on the GPU.
type Buffer struct {
	Name  string `json:"name"`
	Bytes int    `json:"bytes"`
}

// Buffers lists them by name.
func (r *Renderer) Buffers() []Buffer {
	var buffers []Buffer
	for _, b := range r.gpu.Buffers() {
		buffers = append(buffers, Buffer{b.Name, b.Bytes()})
	}
	return buffers
}

// A Batch is one draw call of a frame.
type Batch struct {
	Number    int    `json:"number"` // in the frame, from 1
	Pass      string `json:"-"`
	Program   string `json:"program"` // its fragment shader
	Triangles int    `json:"triangles"`
	Target    string `json:"target"`
}

// Batches lists the draw calls that were made last.
func (r *Renderer) Batches() []Batch {
	var batches []Batch
	for i, call := range r.gpu.Calls {
		batches = append(batches, Batch{i + 1, call.Pass, call.Program.Fragment, call.Triangles, call.Target.Name})
	}
	return batches
}

// A Reading chooses a texture of a frame, and a moment in its drawing.
type Reading struct {
	// After is the number of a batch, or the name of a pass. "" is the end of the frame.
	After string
	// Target is the name of one of the Targets. "" is the one that was drawn to last.
	Target string
	Level  int // of its mipmaps
}

// Read draws a frame as far as a reading says, and returns the texture's values with its name. sRGB is decoded.
// The picture is worthless until the next Render.
func (r *Renderer) Read(f *Frame, reading Reading) (values *picture.Floats, target string, err error) {
	r.gpu.SaveDepth = true
	defer func() {
		r.gpu.SaveDepth = false
		r.gpu.CallLimit = 0
	}()
	if _, err := r.Render(f); err != nil {
		return nil, "", err
	}
	if reading.After != "" {
		if r.gpu.CallLimit, err = lastBatchOf(r.Batches(), reading.After); err != nil {
			return nil, "", err
		}
		if _, err := r.Render(f); err != nil {
			return nil, "", err
		}
	}
	t, target, err := r.findTarget(reading.Target)
	if err != nil {
		return nil, "", err
	}
	if last := max(t.Levels-1, 0); reading.Level < 0 || reading.Level > last {
		return nil, "", fmt.Errorf("%s has the mip levels 0 to %d, not %d", target, last, reading.Level)
	}
	values = &picture.Floats{Pix: r.gpu.ReadFloats(t, reading.Level)}
	values.Width, values.Height = t.LevelSize(reading.Level)
	return values, target, r.gpu.Err()
}

// lastBatchOf returns the number of a batch, or that of a pass's last one.
func lastBatchOf(batches []Batch, name string) (int, error) {
	var passes []string
	for _, b := range slices.Backward(batches) {
		if b.Pass == name || fmt.Sprint(b.Number) == name {
			return b.Number, nil
		}
		passes = slices.Insert(passes, 0, b.Pass)
	}
	const unknown = "%q is none of the frame's passes (%s) or batches (1 to %d)%s"
	passes = slices.Compact(passes)
	return 0, fmt.Errorf(unknown, name, strings.Join(passes, ", "), len(batches), jsonc.Hint(name, passes))
}

func (r *Renderer) findTarget(name string) (*gpu.Texture, string, error) {
	if name == "" {
		last := &r.picture
		if calls := r.gpu.Calls; len(calls) > 0 {
			last = calls[len(calls)-1].Target
		}
		return last, last.Name, nil
	}
	var names []string
	for _, t := range r.Targets() {
		names = append(names, t.Name)
	}
	place := slices.Index(names, name)
	if place < 0 {
		const unknown = "the frame has no target %q (it has %s)%s"
		return nil, "", fmt.Errorf(unknown, name, strings.Join(names, ", "), jsonc.Hint(name, names))
	}
	return r.gpu.Textures()[place], name, nil
}
