package renderer

import (
	"time"

	"re2dlab/world/scroll"
)

// Counters are the measurements of one frame. The six stage times add up to FrameMS.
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

// CounterNames are the counters' names in JSON, in the order of Values. Times end in "_ms".
var CounterNames = [...]string{
	"frame_ms", "visibility_ms", "surface_build_ms", "light_cull_ms", "shadow_ms", "gpu_submit_ms", "gpu_wait_ms",
	"bsp_nodes_visited", "cells_visible", "cells_rejected", "spans_visible", "surfaces_visible", "surfaces_rejected",
	"lights_total", "lights_visible", "light_surface_pairs", "shadowed_lights", "draw_calls", "internal_triangles",
	"re2dsprites_visible",
}

// Values returns the counters in the order of CounterNames.
func (c *Counters) Values() [len(CounterNames)]float64 {
	return [...]float64{
		c.FrameMS, c.VisibilityMS, c.SurfaceBuildMS, c.LightCullMS, c.ShadowMS, c.GPUSubmitMS, c.GPUWaitMS,
		float64(c.BSPNodesVisited), float64(c.CellsVisible), float64(c.CellsRejected), float64(c.SpansVisible),
		float64(c.SurfacesVisible), float64(c.SurfacesRejected), float64(c.LightsTotal), float64(c.LightsVisible),
		float64(c.LightSurfacePairs), float64(c.ShadowedLights), float64(c.DrawCalls), float64(c.InternalTriangles),
		float64(c.Re2DSpritesVisible),
	}
}

// Work is what a frame did beyond its counters: what caches spared it, and what budgets cost it.
type Work struct {
	LightsLinked     int    `json:"lightsLinked"`     // lights whose reach was worked out afresh
	ShadowUpdates    int    `json:"shadowUpdates"`    // shadow maps redrawn
	ShadowDrawCalls  int    `json:"shadowDrawCalls"`  // the share of draw_calls that this took
	SurfacesReshaped int    `json:"surfacesReshaped"` // by movers
	Passes           int    `json:"passes"`           // render passes, shadow maps aside
	PipelinesBuilt   int    `json:"pipelinesBuilt"`   // while the frame waited
	Dropped          []Drop `json:"dropped"`

	Refreshed scroll.Refresh `json:"refreshed"` // in the rings of the scrolling layers
}

// A stopwatch charges the time since its last lap to a stage.
type stopwatch struct {
	last  time.Time
	total *float64
}

func (s *stopwatch) lap(stage *float64) {
	now := time.Now()
	ms := float64(now.Sub(s.last)) / float64(time.Millisecond)
	s.last, *stage, *s.total = now, *stage+ms, *s.total+ms
}
