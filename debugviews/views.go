// Package debugviews owns the 13 ways of looking at a frame, with their legends.
//
//	var painter debugviews.Painter
//	frame.View = painter.View(debugviews.Depth, state, debugviews.Options{})
package debugviews

import (
	"fmt"
	"strings"

	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A View is one way of looking at a frame.
type View int

// The views.
const (
	Final View = iota
	CellID
	SpanID
	BSP
	Portals
	Depth
	Owner
	LightLevel
	DynamicLightCount
	ShadowMask
	Normal
	Emissive
	Overdraw
	// Count is the number of views.
	Count
)

// Options adjust a view. The zero value is its usual range, over all lights.
type Options struct {
	Low, High float64   // the range of a scalar view, unless they are equal
	Light     world.Key // the only light that counts, unless 0
}

// A Legend says how to read a view.
type Legend struct {
	About string
	Unit  string         // of a scalar view
	Scale renderer.Scale // a scalar view's has Stops
	Keys  []Key
}

// A Key is what one colour means.
type Key struct {
	Color world.Color
	Means string
}

func rgb(hex uint32) world.Color {
	return world.Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex)}
}

// The ramp grows steadily lighter, from blue to yellow, so it reads the same with any colour blindness.
var (
	ramp  = []world.Color{rgb(0x1a1045), rgb(0x2b4590), rgb(0x2382a0), rgb(0x4bb78a), rgb(0xb4d862), rgb(0xfdf3a0)}
	blank = rgb(0x24262b)

	passed, clipped, shut = rgb(0x56c8ff), rgb(0xffd24a), rgb(0xff4a6e)
)

func scalar(low, high float64) renderer.Scale {
	return renderer.Scale{Low: low, High: high, Stops: ramp}
}

var views = [Count]struct {
	name    string
	channel renderer.Channel
	Legend
}{
	{"final", renderer.Final, Legend{About: "The picture."}},
	{"cell-id", renderer.Tint, Legend{About: "One colour for each convex cell of the plan, on all its storeys."}},
	{"span-id", renderer.Tint, Legend{About: "One colour for each span: a cell's air between a floor and a ceiling."}},
	{"bsp", renderer.Tint, Legend{About: "Cells in the order of the BSP walk, with their borders.", Unit: "% of the walk", Scale: scalar(0, 100)}},
	{"portals", renderer.Tint, Legend{About: "The openings of the visible spans.", Keys: []Key{{passed, "looked through"}, {clipped, "clipped"}, {shut, "shut"}}}},
	{"depth", renderer.Depth, Legend{
		About: "Distance along the view direction.", Unit: "m", Keys: []Key{{blank, "sky"}},
		Scale: renderer.Scale{Low: 0.5, High: 64, Logarithmic: true, Stops: ramp},
	}},
	{"owner", renderer.Tint, Legend{About: "One colour for each surface and sprite."}},
	{"light-level", renderer.Level, Legend{About: "The span's light level, before distance and dynamic lights.", Unit: "level", Scale: scalar(0, 1), Keys: []Key{{blank, "sky"}}}},
	{"dynamic-light-count", renderer.LightCount, Legend{About: "Lights paired with the surface whose radius holds the point.", Unit: "lights", Scale: scalar(0, 5), Keys: []Key{{blank, "sky"}}}},
	{"shadow-mask", renderer.Shadow, Legend{About: "The share of dynamic light that shadows leave.", Unit: "lit", Scale: scalar(0, 1), Keys: []Key{{blank, "no light in reach"}}}},
	{"normal", renderer.Normal, Legend{
		About: "World normals, with normal maps.", Scale: renderer.Scale{Low: -1, High: 1, Encoded: true},
		Keys: []Key{{rgb(0xff8080), "east"}, {rgb(0x80ff80), "north"}, {rgb(0x8080ff), "up"}},
	}},
	{"emissive", renderer.Emissive, Legend{About: "What shines by itself.", Scale: renderer.Scale{High: 1}}},
	{"overdraw", renderer.Overdraw, Legend{About: "Fragments rasterised at each pixel, hidden ones included.", Unit: "fragments", Scale: scalar(1, 6)}},
}

func (v View) String() string { return views[v].name }

// MarshalText writes the view's name.
func (v View) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a view's name, as cell-id or as CELL_ID.
func (v *View) UnmarshalText(text []byte) error {
	name := strings.ReplaceAll(strings.ToLower(string(text)), "_", "-")
	var names []string
	for view := range Count {
		if names = append(names, view.String()); name == view.String() {
			*v = view
			return nil
		}
	}
	return fmt.Errorf("there is no view %q (the views are %s)%s", text, strings.Join(names, ", "), jsonc.Hint(name, names))
}

// Legend returns how to read the view under some options.
func (v View) Legend(o Options) Legend {
	l := views[v].Legend
	if l.Scale.Blank = blank; v.Scalar() && o.Low != o.High {
		l.Scale.Low, l.Scale.High = o.Low, o.High
	}
	return l
}

// Scalar reports whether the view shows one measured number a pixel, over a range that Options can set.
func (v View) Scalar() bool { return views[v].Scale.Stops != nil && v != BSP }

// ByLight reports whether Options can narrow the view to one light.
func (v View) ByLight() bool { return v == DynamicLightCount || v == ShadowMask }
