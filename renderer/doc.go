// Package renderer draws a [world.State] with SDL_GPU. It owns the visible set, the light lists,
// the shadow maps, the queues and passes, the post effects and the counters.
//
// A picture is a function of its [Frame]. What the renderer keeps between frames makes it
// faster and never different.
package renderer
