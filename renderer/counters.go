package renderer

import (
	"reflect"
	"unsafe"

	"re2dlab/renderer/internal/gpu"
)

// Counters are the measurements of one frame. The six stage times add up to FrameMS. Each field is
// a float64 or an int; everything that lists counters finds them here.
type Counters struct {
	FrameMS        float64 `json:"frame_ms"`         // from the call to the GPU's fence
	VisibilityMS   float64 `json:"visibility_ms"`    // the BSP walk, and finding the visible sprites
	SurfaceBuildMS float64 `json:"surface_build_ms"` // reshaping moved surfaces and filling the queues
	LightCullMS    float64 `json:"light_cull_ms"`    // linking, choosing and pairing lights
	ShadowMS       float64 `json:"shadow_ms"`        // queueing and recording the shadow maps to redraw
	GPUSubmitMS    float64 `json:"gpu_submit_ms"`    // uploads, recording and submission
	GPUWaitMS      float64 `json:"gpu_wait_ms"`      // from submission to the fence

	BSPNodesVisited    int `json:"bsp_nodes_visited"`
	CellsVisible       int `json:"cells_visible"`
	CellsRejected      int `json:"cells_rejected"`
	SpansVisible       int `json:"spans_visible"`
	SurfacesVisible    int `json:"surfaces_visible"`
	SurfacesRejected   int `json:"surfaces_rejected"`
	LightsTotal        int `json:"lights_total"`
	LightsVisible      int `json:"lights_visible"` // those in use after culling and the budgets
	LightSurfacePairs  int `json:"light_surface_pairs"`
	ShadowedLights     int `json:"shadowed_lights"`
	DrawCalls          int `json:"draw_calls"`         // of all passes, shadow maps included
	InternalTriangles  int `json:"internal_triangles"` // likewise
	Re2DSpritesVisible int `json:"re2dsprites_visible"`
}

// count fills in all but the times.
func (s *stages) count(c *Counters, drawn gpu.Stats) {
	w, sight := s.frame.State.World, s.visible.Drawn
	c.BSPNodesVisited = sight.Nodes
	c.CellsVisible = len(sight.Cells)
	c.CellsRejected = len(w.Cells) - c.CellsVisible
	c.SpansVisible = len(sight.Spans)
	c.SurfacesVisible = s.queue.Surfaces
	c.SurfacesRejected = len(w.Surfaces) - c.SurfacesVisible
	c.LightsTotal = len(s.frame.State.Lights)
	c.LightsVisible = len(s.lights.InUse)
	c.LightSurfacePairs = s.lights.SurfacePairs
	c.ShadowedLights = s.lights.Shadowed
	c.DrawCalls = drawn.DrawCalls
	c.InternalTriangles = drawn.Triangles
	c.Re2DSpritesVisible = s.queue.Figures
}

// counterCount is the number of fields of Counters, which are all of one size.
const counterCount = unsafe.Sizeof(Counters{}) / unsafe.Sizeof(float64(0))

// CounterNames are the counters' names in JSON, in the order of Values. Times end in "_ms".
var CounterNames = counterTags("json")

func counterTags(key string) (tags [counterCount]string) {
	for i := range tags {
		tags[i] = reflect.TypeFor[Counters]().Field(i).Tag.Get(key)
	}
	return tags
}

// Values returns the counters in the order of CounterNames.
func (c *Counters) Values() (values [counterCount]float64) {
	fields := reflect.ValueOf(c).Elem()
	for i := range values {
		if field := fields.Field(i); field.CanInt() {
			values[i] = float64(field.Int())
		} else {
			values[i] = field.Float()
		}
	}
	return values
}
