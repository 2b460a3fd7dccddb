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
	Draws     int `json:"draws"`
	Triangles int `json:"triangles"`
}

// Upload is the name of the first Pass, which is a frame that draws nothing: its uploads and its fence.
const Upload = "upload"

// Measure takes a frame apart, timing each part in one round or more. It leaves the renderer's picture worthless.
func Measure(r *renderer.Renderer, f renderer.Frame, rounds int) (*Frame, error) {
	m := &measurer{renderer: r, frame: f.Complete(), rounds: rounds}
	whole := m.replay(&m.frame, all) // builds the pipelines, and fills the targets
	r.AwaitPipelines()
	found := &Frame{Targets: r.Targets()}
	m.timePasses(found, whole.Passes)
	found.Lights = m.timeLights()
	return found, m.err
}

// A measurer replays one frame. After an error it draws no more.
type measurer struct {
	renderer *renderer.Renderer
	frame    renderer.Frame
	rounds   int
	err      error
}

func all(string) bool  { return true }
func none(string) bool { return false }

func (m *measurer) replay(f *renderer.Frame, draws func(pass string) bool) (replay renderer.Replay) {
	if m.err == nil {
		replay, m.err = m.renderer.Replay(f, draws)
	}
	return replay
}

// timePasses draws each pass alone, so that their sum is a check on the whole frame's time. The parts take
// turns, since a machine's speed drifts.
func (m *measurer) timePasses(found *Frame, names []string) {
	var frame, gpu, empty []float64
	alone := make([][]float64, len(names))
	passes := make([]Pass, len(names))
	for round := range m.rounds {
		whole := m.replay(&m.frame, all)
		frame = append(frame, whole.FrameMS)
		gpu = append(gpu, whole.GPUMS)
		empty = append(empty, m.replay(&m.frame, none).GPUMS)
		for i, name := range names {
			part := m.replay(&m.frame, func(pass string) bool { return pass == name })
			alone[i] = append(alone[i], part.GPUMS-empty[round])
			passes[i] = Pass{name, timingOf(alone[i]), part.DrawCalls, part.InternalTriangles}
		}
	}
	found.FrameMS = quantile(frame, 0.5)
	found.Timing = timingOf(gpu)
	found.Passes = append([]Pass{{Name: Upload, Timing: timingOf(empty)}}, passes...)
}
