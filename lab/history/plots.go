package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"re2dlab/renderer"
)

// The limits of a script's own counters.
const (
	mostPlots       = 32
	longestPlotName = 64 // bytes
)

// Plots are a script's own counters, by name. They never change, so that frames can share them.
type Plots map[string]float64

// With returns the plots with one set. After an error they are as they were.
func (p Plots) With(name string, value float64) (Plots, error) {
	old, known := p[name]
	switch {
	case known && old == value:
		return p, nil
	case known:
	case strings.TrimSpace(name) == "" || len(name) > longestPlotName:
		return p, fmt.Errorf("a plot's name must have from 1 to %d bytes", longestPlotName)
	case slices.Contains(renderer.CounterNames[:], name):
		return p, fmt.Errorf("%s is one of the renderer's counters; call the plot otherwise", name)
	case len(p) == mostPlots:
		return p, fmt.Errorf("plot %q is past the limit of %d", name, mostPlots)
	}
	next := Plots{}
	maps.Copy(next, p)
	next[name] = value
	return next, nil
}

// Names lists them in alphabetical order.
func (p Plots) Names() []string { return slices.Sorted(maps.Keys(p)) }
