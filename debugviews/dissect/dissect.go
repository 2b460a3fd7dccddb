// Package dissect says what each pass and each light of a frame costs. SDL_GPU has no timestamps, so it draws
// the frame again and again with parts left out, and times each to its fence.
package dissect

import (
	"fmt"

	"re2dlab/renderer"
)

// A Frame is what one frame is made of. Its times are medians, in milliseconds.
type Frame struct {
	FrameMS float64 `json:"frame_ms"`
	Timing
	Passes  []Pass            `json:"passes"`
	Lights  []Light           `json:"lights"` // the dearest first
	Targets []renderer.Target `json:"targets"`
	Buffers []renderer.Buffer `json:"buffers"`
}

// A Timing is a time on the GPU. The true one lies within the error of it in about 19 measurements of 20.
type Timing struct {
	GPUMS   float64 `json:"gpu_ms"`
	ErrorMS float64 `json:"gpu_error_ms"`
}

// Text returns the time with its error.
func (t Timing) Text() string { return fmt.Sprintf("%.2f ± %.2f", t.GPUMS, t.ErrorMS) }

// A Pass is one step of the GPU's work.
type Pass struct {
	Name string `json:"name"`
	Timing
	Draws     int              `json:"draws"`
	Triangles int              `json:"triangles"`
	Batches   []renderer.Batch `json:"batches"`
}

// Upload is the name of the first Pass, which is a frame that draws nothing: its uploads and its fence.
const Upload = "upload"

// Options say how to take a frame apart.
type Options struct {
	Rounds int // in which each part is timed; at least 1
	// Between, if set, is called before each drawing, off the clock. Its error ends the work.
	Between func() error
}

// List draws a frame, and returns what it is made of, without its lights or any time.
func List(r *renderer.Renderer, f renderer.Frame) (*Frame, error) {
	whole, err := r.Replay(&f, all)
	found := &Frame{Targets: r.Targets(), Buffers: r.Buffers()}
	batches := r.Batches()
	for _, name := range append([]string{Upload}, whole.Passes...) {
		p := Pass{Name: name}
		p.take(batches)
		found.Passes = append(found.Passes, p)
	}
	return found, err
}

// Measure takes a frame apart. It leaves the renderer's picture worthless.
func Measure(r *renderer.Renderer, f renderer.Frame, o Options) (*Frame, error) {
	found, err := List(r, f) // builds the pipelines, and fills the targets
	r.AwaitPipelines()
	m := &measurer{Options: o, renderer: r, frame: f.Complete(), err: err}
	m.timePasses(found)
	found.Lights = m.timeLights()
	return found, m.err
}

// take adds those of a frame's batches that are the pass's.
func (p *Pass) take(batches []renderer.Batch) {
	p.Batches = []renderer.Batch{}
	for _, b := range batches {
		if b.Pass == p.Name {
			p.Batches = append(p.Batches, b)
			p.Draws++
			p.Triangles += b.Triangles
		}
	}
}

// SamplePasses times each pass once, by name, for a frame like the one that the renderer has just drawn.
// It costs about as much as that frame, and leaves the renderer's picture worthless.
func SamplePasses(r *renderer.Renderer, f renderer.Frame) (map[string]float64, error) {
	m := &measurer{renderer: r, frame: f.Complete()}
	m.replay(&m.frame, none) // uploads what has changed
	empty := m.replay(&m.frame, none)
	times := map[string]float64{Upload: empty.GPUMS}
	for _, name := range empty.Passes {
		part := m.replay(&m.frame, only(name))
		if part.PipelinesBuilt > 0 { // which a driver may finish only as it draws
			part = m.replay(&m.frame, only(name))
		}
		times[name] = max(part.GPUMS-empty.GPUMS, 0)
	}
	return times, m.err
}

// A measurer replays one frame. After an error it draws no more.
type measurer struct {
	Options
	renderer *renderer.Renderer
	frame    renderer.Frame
	err      error
}

func all(string) bool  { return true }
func none(string) bool { return false }

func only(name string) func(string) bool { return func(pass string) bool { return pass == name } }

func (m *measurer) replay(f *renderer.Frame, draws func(pass string) bool) (replay renderer.Replay) {
	if m.err == nil && m.Between != nil {
		m.err = m.Between()
	}
	if m.err == nil {
		replay, m.err = m.renderer.Replay(f, draws)
	}
	return replay
}

// timePasses draws each pass alone, so that their sum is a check on the whole frame's time. The parts take
// turns, since a machine's speed drifts.
func (m *measurer) timePasses(found *Frame) {
	var frame, gpu, empty []float64
	drawn := found.Passes[1:] // after the Upload
	alone := make([][]float64, len(drawn))
	for round := range m.Rounds {
		whole := m.replay(&m.frame, all)
		frame = append(frame, whole.FrameMS)
		gpu = append(gpu, whole.GPUMS)
		empty = append(empty, m.replay(&m.frame, none).GPUMS)
		for i := range drawn {
			alone[i] = append(alone[i], m.replay(&m.frame, only(drawn[i].Name)).GPUMS-empty[round])
		}
	}
	found.FrameMS = quantile(frame, 0.5)
	found.Timing = timingOf(gpu)
	found.Passes[0].Timing = timingOf(empty)
	for i := range drawn {
		drawn[i].Timing = timingOf(alone[i])
	}
}
