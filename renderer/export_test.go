package renderer

// PrebuildPipelines makes the renderer build pipelines ahead, as it does on a real GPU.
func (r *Renderer) PrebuildPipelines() { r.forecast.enabled = true }
