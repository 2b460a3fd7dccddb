package renderer

import "re2dlab/renderer/internal/gpu"

// Calls returns the draw calls of the last frame.
func (r *Renderer) Calls() []gpu.Call { return r.gpu.Calls }

// PrebuildPipelines makes the renderer build pipelines ahead, as it does on a real GPU.
func (r *Renderer) PrebuildPipelines() { r.forecast.enabled = true }

// ShareLights chooses between the programs in which the pixels of a quad share their lists, and the others.
// It reports whether the device can run the first.
func (r *Renderer) ShareLights(d *Device, shared bool) bool {
	r.programs = newScenePrograms(shared && d.gpu.SharesInQuads)
	return d.gpu.SharesInQuads
}
