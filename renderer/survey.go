package renderer

import (
	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/queue"
	"re2dlab/renderer/internal/textures"
)

// A Survey counts what frames would cost, with the renderer's own stages and no GPU. Each belongs to
// one goroutine, which may be any.
type Survey struct {
	stages
	noDevice gpu.Context
	overlay  Overlay
}

// NewSurvey returns a survey.
func NewSurvey() *Survey {
	return &Survey{stages: stages{materials: textures.New()}}
}

// Count returns a frame's counts as Render gives them, without its times, its post effects or a
// cutaway's sky.
func (s *Survey) Count(f *Frame) (Counters, error) {
	var counters Counters
	if err := s.begin(&s.noDevice, f); err != nil {
		return counters, err
	}
	s.findVisible()
	s.findLights(false)
	s.findShadows()
	if err := s.fillLists(); err != nil {
		return counters, err
	}
	s.fillQueue(&s.overlay)
	s.queue.Geometry.Sent()

	var stats gpu.Stats
	for b, indices := range s.queue.Indices {
		stats.DrawCalls += len(s.queue.Runs[b])
		stats.Triangles += len(indices) / 3
	}
	decals, blended := s.queue.Runs[queue.Decals], s.queue.Runs[queue.Blended]
	if len(decals) > 0 && len(blended) > 0 && decals[len(decals)-1].Binding == blended[0].Binding {
		stats.DrawCalls--
	}
	s.count(&counters, stats)
	return counters, nil
}
