package renderer

import (
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// A Result is what one frame saw, lit and cost. It belongs to the caller.
type Result struct {
	Counters
	Work Work
}

// Work is what a frame did beyond its counters: what caches spared it, and what budgets cost it.
type Work struct {
	LightsLinked     int    `json:"lightsLinked"`     // lights whose reach was worked out afresh
	ShadowUpdates    int    `json:"shadowUpdates"`    // lights whose shadow edges were
	ShadowDrawCalls  int    `json:"shadowDrawCalls"`  // 0: shadows take no draw call
	SurfacesReshaped int    `json:"surfacesReshaped"` // by movers
	Passes           int    `json:"passes"`           // render passes
	PipelinesBuilt   int    `json:"pipelinesBuilt"`   // while the frame waited
	Dropped          []Drop `json:"dropped"`

	Refreshed scroll.Refresh `json:"refreshed"` // in the rings of the scrolling layers
}

// A Drop is a light in view that a budget has cut.
type Drop struct {
	Key world.Key `json:"-"`
	ID  string    `json:"id"`
	// Budget is "maxLights" (the light is left out), "maxLightsPerSpan" (it is left out of some
	// spans) or "maxShadowedLights" (it shines without shadows).
	Budget string `json:"budget"`
}

// report fills in all of a result but the times.
func (d *drawing) report(result *Result) {
	d.count(&result.Counters, d.gpu.Stats)
	work := &result.Work
	work.LightsLinked = d.lights.Linked
	work.ShadowUpdates = d.shadows.Updated
	work.Passes = d.gpu.Stats.Passes
	work.PipelinesBuilt = d.gpu.Stats.PipelinesBuilt
	work.Dropped = d.drops()
	work.Refreshed = d.layers.Refreshed
}
