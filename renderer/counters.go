package renderer

import (
	"reflect"
	"unsafe"

	"re2dlab/renderer/internal/gpu"
)

// Counters are the measurements of one frame. The six stage times add up to FrameMS. Each field is
// a float64 or an int; everything that lists counters finds them here.
type Counters struct {
	FrameMS        float64 `json:"frame_ms" doc:"The whole picture, to the GPU's fence, without the window's drawing."`
	VisibilityMS   float64 `json:"visibility_ms" doc:"The BSP walk, and finding the visible sprites."`
	SurfaceBuildMS float64 `json:"surface_build_ms" doc:"Reshaping moved surfaces, and filling the queues."`
	LightCullMS    float64 `json:"light_cull_ms" doc:"Linking and choosing lights, and writing their lists."`
	ShadowMS       float64 `json:"shadow_ms" doc:"Working out the shadow edges that have changed."`
	GPUSubmitMS    float64 `json:"gpu_submit_ms" doc:"Uploads, recording and submission."`
	GPUWaitMS      float64 `json:"gpu_wait_ms" doc:"From submission to the fence. A slow shader shows here."`

	BSPNodesVisited    int `json:"bsp_nodes_visited" doc:"Nodes that the walk entered."`
	CellsVisible       int `json:"cells_visible" doc:"Cells with a span in view."`
	CellsRejected      int `json:"cells_rejected" doc:"Cells that were culled."`
	SpansVisible       int `json:"spans_visible" doc:"Spans in view."`
	SurfacesVisible    int `json:"surfaces_visible" doc:"Surfaces sent to the GPU."`
	SurfacesRejected   int `json:"surfaces_rejected" doc:"Surfaces that were culled."`
	LightsTotal        int `json:"lights_total" doc:"Dynamic lights in the scene."`
	LightsVisible      int `json:"lights_visible" doc:"Lights in use after culling and the budgets."`
	LightSurfacePairs  int `json:"light_surface_pairs" doc:"Pairs of a light and a surface that it may reach."`
	ShadowedLights     int `json:"shadowed_lights" doc:"Lights in use that cast shadows."`
	DrawCalls          int `json:"draw_calls" doc:"Draw calls of all passes."`
	InternalTriangles  int `json:"internal_triangles" doc:"Triangles of all passes."`
	Re2DSpritesVisible int `json:"re2dsprites_visible" doc:"Characters in view. Billboards do not count."`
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

// CounterDocs say what the counters mean, in the same order.
var CounterDocs = counterTags("doc")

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
