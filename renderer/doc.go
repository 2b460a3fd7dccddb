// Package renderer draws a [world.State] with SDL_GPU: a [Frame] goes in, and a [Result] comes out.
//
// A picture is a function of its Frame. What the renderer keeps between frames makes it faster and
// never different.
//
// The CPU's stages are packages under internal/, and need no device: visible, lights, shadow,
// lightlist and queue. The GPU's work is a list of passes, each a type in a file pass_*.go.
package renderer
