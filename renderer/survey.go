package renderer

// A Survey counts what frames would cost, with the renderer's own visibility, light and queue
// code and no GPU. Each belongs to one goroutine, which may be any.
type Survey struct{ r *Renderer }

// NewSurvey returns a survey.
func NewSurvey() *Survey { return &Survey{newRenderer()} }

// Count returns a frame's counts as Render gives them once the shadow maps are cached, without
// its times, its post effects or a cutaway's sky.
func (s *Survey) Count(f *Frame) (Counters, error) {
	r := s.r
	r.counters = Counters{}
	if err := r.adopt(f); err != nil {
		return r.counters, err
	}
	r.look()
	r.light()
	r.fillQueues()
	r.geometry.changed = r.geometry.changed[:0]
	for b, indices := range r.queue.batches {
		// Decals share their call with what is blended.
		if len(indices) > 0 && (batch(b) != batchBlended || len(r.queue.batches[batchDecals]) == 0) {
			r.counters.DrawCalls++
		}
		r.counters.InternalTriangles += len(indices) / 3
	}
	return r.counters, nil
}
