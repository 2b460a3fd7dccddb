// Package lightlist writes, for each tile of each surface and for each sprite, the list that its pixels
// walk: the lights that reach it, each after the shadow edges and cut-outs that bear on it there.
// It needs no GPU.
package lightlist

import (
	"errors"
	"slices"

	"re2dlab/renderer/internal/crew"
	"re2dlab/renderer/internal/lights"
	"re2dlab/renderer/internal/shadow"
	"re2dlab/renderer/internal/vec"
	"re2dlab/renderer/internal/visible"
	"re2dlab/world"
)

// A Need is how much of the dynamic light's code something needs.
type Need uint8

// The needs, from the least.
const (
	Unlit   Need = iota
	Lit          // by whole point lights and suns
	Shaded       // with edges or cones
	Cutouts      // with the shadows of cut-outs too
	// Needs is their number.
	Needs
)

// A Listing is how a shader finds the lists of one surface or sprite: Listing in slots.glsl.
type Listing struct {
	origin   vec.Vec4 // from the eye; its last value is the texel of the first tile
	toColumn vec.Vec4 // its last value is the number of columns
	toRow    vec.Vec4 // and of rows
}

// The lists lie row by row in a texture. Its width matches lights.glsl, and a float counts its texels exactly.
const (
	Width      = 1 << 10
	MostTexels = 1 << 24
)

// ErrTooLong is the error of a frame whose lists do not fit.
var ErrTooLong = errors.New("the lights and shadows in view need over 256 MB of lists; " +
	"lower maxLights or maxShadowedLights, or turn cutoutShadows off")

// ProbedLights is how many lights one probe can tell apart: the bits of a float's fraction.
const ProbedLights = 24

// Options are the settings that bear on the lists.
type Options struct {
	Off bool // no light is listed
	// Only, unless it is 0, is the one light to list.
	Only world.Key
	// KeepDark also lists a light where it is wholly in shadow, for the views that show those.
	KeepDark bool
	// FirstProbed is the place in InUse of the light that has the lowest bit in a probe.
	FirstProbed   int
	PixelSampling bool
}

// Lists are the lists of one frame. The zero value is ready, and each Fill reuses its memory.
type Lists struct {
	// Parts are the contents of the texture. Each is a whole number of rows.
	Parts [][]vec.Vec4
	Rows  int
	// Masks are the looks whose masks the lists read, some of them several times.
	Masks []int
	// For each of the lights' receivers.
	Listings []Listing
	Needs    []Need

	view    *visible.Set
	lights  *lights.Set
	shadows *shadow.Set
	options Options
	values  []lightValues // for each light in use; without a beam if it is left out
	crew    crew.Crew
	writers [crew.Most]writer
}

// Fill replaces the lists.
func (l *Lists) Fill(view *visible.Set, lit *lights.Set, shadows *shadow.Set, o Options) error {
	l.view = view
	l.lights = lit
	l.shadows = shadows
	l.options = o
	l.fillValues(view.State, lit)
	receivers := lit.Receivers()
	l.Listings = slices.Grow(l.Listings[:0], receivers)[:receivers]
	l.Needs = slices.Grow(l.Needs[:0], receivers)[:receivers]
	for i := range l.writers {
		l.writers[i].begin(&l.options)
	}
	l.writers[0].texels = append(l.writers[0].texels, idleTexels...)
	const perPair = 0.6 // microseconds
	l.crew.Run((*writeJob)(l), receivers, perPair*float64(lit.FirstPair(receivers)))
	return l.joinParts()
}

// A writeJob writes the lists of each receiver.
type writeJob Lists

func (l *writeJob) Do(worker, n int) {
	w := &l.writers[worker]
	grid, patterns := l.shadows.Of(n)
	w.sources = w.sources[:0]
	for i, light := range l.lights.Of(n) {
		if l.values[light].beam != nil && (patterns[i].AnyLit() || l.options.KeepDark) {
			w.sources = append(w.sources, source{patterns[i], &l.values[light]})
		}
	}
	if len(w.sources) == 0 || w.full {
		l.Listings[n], l.Needs[n] = unlitListing, Unlit
		return
	}
	l.Listings[n], l.Needs[n] = w.write(grid, l.view.Lens.Eye, n >= len(l.view.Drawn.Surfaces))
	w.written = append(w.written, n)
}

// joinParts gives each writer's texels their place in the texture.
func (l *Lists) joinParts() error {
	l.Parts = l.Parts[:0]
	l.Rows = 0
	l.Masks = l.Masks[:0]
	for i := range l.writers {
		w := &l.writers[i]
		for _, n := range w.written {
			l.Listings[n].origin[3] += float32(l.Rows * Width)
		}
		rows := (len(w.texels) + Width - 1) / Width
		w.texels = slices.Grow(w.texels, Width)
		l.Parts = append(l.Parts, w.texels[:rows*Width])
		l.Rows += rows
		l.Masks = append(l.Masks, w.masks...)
		if w.full || l.Rows*Width > MostTexels {
			return ErrTooLong
		}
	}
	return nil
}

func (l *Lists) fillValues(s *world.State, lit *lights.Set) {
	l.values = l.values[:0]
	for i := range lit.InUse {
		light := &s.Lights[lit.InUse[i].Index]
		if l.options.Off || l.options.Only != 0 && l.options.Only != light.Key {
			l.values = append(l.values, lightValues{})
			continue
		}
		bit := 0
		if place := i - l.options.FirstProbed; place >= 0 && place < ProbedLights {
			bit = 1 << place
		}
		color := vec.Linear(light.Color, light.Power(s.Time), float64(bit))
		values := lightValues{beam: &lit.InUse[i].Beam, color: color}
		if light.IsSpot() {
			const narrowest = 1e-7 // of a cone's soft part, in cosines
			rim, core := light.ConeCosines()
			values.rim = rim
			values.slope = 1 / max(core-rim, narrowest)
		}
		l.values = append(l.values, values)
	}
}
