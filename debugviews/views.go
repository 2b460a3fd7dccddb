// Package debugviews owns the ways of looking at a frame, with their legends.
//
//	var painter debugviews.Painter
//	frame.View = painter.View(debugviews.Depth, state, debugviews.Options{})
package debugviews

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"re2dlab/renderer"
	"re2dlab/shaders"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A View is one way of looking at a frame, by its name. Any but the built-in ones is a file in the
// user's views/. The zero View is the picture itself.
type View string

// The built-in views.
const (
	Final             View = ""
	CellID            View = "cell-id"
	SpanID            View = "span-id"
	BSP               View = "bsp"
	Portals           View = "portals"
	Depth             View = "depth"
	Owner             View = "owner"
	LightLevel        View = "light-level"
	DynamicLightCount View = "dynamic-light-count"
	ShadowMask        View = "shadow-mask"
	Normal            View = "normal"
	Emissive          View = "emissive"
	Overdraw          View = "overdraw"
	Albedo            View = "albedo"
	TexelDensity      View = "texel-density"
	MipLevel          View = "mip-level"
)

// Standard lists the 13 views of a sheet.
func Standard() []View {
	return []View{
		Final, CellID, SpanID, BSP, Portals, Depth, Owner, LightLevel, DynamicLightCount, ShadowMask, Normal,
		Emissive, Overdraw,
	}
}

// All lists the standard views, the further built-in ones, and those of a set of shaders.
func All(set *shaders.Set) []View {
	all := append(Standard(), Albedo, TexelDensity, MipLevel)
	for _, own := range set.Views() {
		all = append(all, View(own.Name))
	}
	return all
}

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

// A kind is what a view draws, and how to read it.
type kind struct {
	channel renderer.Channel
	Legend
}

var (
	skyKey   = []Key{{blank, "sky"}}
	plainKey = []Key{{blank, "no picture"}}
)

var builtIn = map[View]kind{
	Final:  {renderer.Final, Legend{About: "The picture."}},
	CellID: {renderer.Tint, Legend{About: "One colour for each convex cell of the plan, on all its storeys."}},
	SpanID: {renderer.Tint, Legend{About: "One colour for each span: a cell's air between a floor and a ceiling."}},
	BSP: {renderer.Tint, Legend{
		About: "Cells in the order of the BSP walk, with their borders.", Unit: "% of the walk", Scale: scalar(0, 100),
	}},
	Portals: {renderer.Tint, Legend{
		About: "The openings of the visible spans.",
		Keys:  []Key{{passed, "looked through"}, {clipped, "clipped"}, {shut, "shut"}},
	}},
	Depth: {renderer.Depth, Legend{
		About: "Distance along the view direction.", Unit: "m", Keys: skyKey,
		Scale: renderer.Scale{Low: 0.5, High: 64, Logarithmic: true, Stops: ramp},
	}},
	Owner: {renderer.Tint, Legend{About: "One colour for each surface and sprite."}},
	LightLevel: {renderer.Level, Legend{
		About: "The span's light level, before distance and dynamic lights.", Unit: "level",
		Scale: scalar(0, 1), Keys: skyKey,
	}},
	DynamicLightCount: {renderer.LightCount, Legend{
		About: "Lights paired with the surface whose radius holds the point.", Unit: "lights",
		Scale: scalar(0, 5), Keys: skyKey,
	}},
	ShadowMask: {renderer.Shadow, Legend{
		About: "The share of dynamic light that shadows leave.", Unit: "lit",
		Scale: scalar(0, 1), Keys: []Key{{blank, "no light in reach"}},
	}},
	Normal: {renderer.Normal, Legend{
		About: "World normals, with normal maps.", Scale: renderer.Scale{Low: -1, High: 1, Encoded: true},
		Keys: []Key{{rgb(0xff8080), "east"}, {rgb(0x80ff80), "north"}, {rgb(0x8080ff), "up"}},
	}},
	Emissive: {renderer.Emissive, Legend{About: "What shines by itself.", Scale: renderer.Scale{High: 1}}},
	Overdraw: {renderer.Overdraw, Legend{
		About: "Fragments rasterised at each pixel, hidden ones included.", Unit: "fragments", Scale: scalar(1, 6),
	}},
	Albedo: {renderer.Albedo, Legend{About: "The materials' colours, without light.", Scale: renderer.Scale{High: 1}}},
	TexelDensity: {renderer.TexelDensity, Legend{
		About: "How finely the albedo picture covers the surface.", Unit: "texels/m", Keys: plainKey,
		Scale: renderer.Scale{Low: 8, High: 1024, Logarithmic: true, Stops: ramp},
	}},
	MipLevel: {renderer.MipLevel, Legend{
		About: "The mip level of the albedo picture that is sampled.",
		Unit:  "level", Scale: scalar(0, 5), Keys: plainKey,
	}},
}

func (v View) kind() kind {
	if known, ok := builtIn[v]; ok {
		return known
	}
	about := fmt.Sprintf("What views/%s.glsl returns, in linear light.", v)
	return kind{renderer.Own, Legend{About: about, Scale: renderer.Scale{High: 1}, Keys: skyKey}}
}

// IsOwn reports whether the view is none of the built-in ones.
func (v View) IsOwn() bool {
	_, known := builtIn[v]
	return !known
}

// probe returns what the renderer needs for the view's values.
func (v View) probe(o Options) renderer.View {
	probe := renderer.View{Channel: v.kind().channel}
	if probe.Channel == renderer.Own {
		probe.Own = string(v)
	}
	if v.ByLight() {
		probe.Light = o.Light
	}
	return probe
}

func (v View) String() string { return cmp.Or(string(v), "final") }

// MarshalText writes the view's name.
func (v View) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a view's name, a built-in one as cell-id or as CELL_ID. It takes any other for
// the user's, which [View.Among] checks.
func (v *View) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		return errors.New("a view needs a name")
	}
	named := View(text)
	*v, err = named.Among(nil)
	if err != nil {
		*v = named
	}
	return nil
}

// Among returns the view as [All] spells it, or an error that lists those.
func (v View) Among(set *shaders.Set) (View, error) {
	var names []string
	for _, view := range All(set) {
		if plainName(view) == plainName(v) {
			return view, nil
		}
		names = append(names, view.String())
	}
	const unknown = "there is no view %q (the views are %s)%s"
	return v, fmt.Errorf(unknown, v, strings.Join(names, ", "), jsonc.Hint(plainName(v), names))
}

func plainName(v View) string { return strings.ReplaceAll(strings.ToLower(v.String()), "_", "-") }

// CheckNames refuses a user's view that could not be told from another.
func CheckNames(set *shaders.Set) (faults shaders.Faults) {
	for _, own := range set.Views() {
		view := View(own.Name)
		first, _ := view.Among(set) // it is one of them
		if !first.IsOwn() || first != view || plainName(view) == "all" {
			const message = "this name is taken; call the view otherwise"
			faults = append(faults, shaders.Fault{File: own.File, Message: message})
		}
	}
	return faults
}

// Legend returns how to read the view under some options.
func (v View) Legend(o Options) Legend {
	l := v.kind().Legend
	l.Scale.Blank = blank
	if v.Scalar() && o.Low != o.High {
		l.Scale.Low, l.Scale.High = o.Low, o.High
	}
	return l
}

// Scalar reports whether the view shows one measured number a pixel, over a range that Options can set.
func (v View) Scalar() bool { return builtIn[v].Scale.Stops != nil && v != BSP }

// ByLight reports whether Options can narrow the view to one light.
func (v View) ByLight() bool { return v == DynamicLightCount || v == ShadowMask }
