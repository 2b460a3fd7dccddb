package version1

import (
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// The types in this file are both version 1 formats, in their units and with +Y to the south.
// An id may be a string or a number.

type file struct {
	jsonc.Place
	Version  any          `json:"version"`
	Name     string       `json:"name"`
	Cells    []cellSpec   `json:"cells" is:"most=1000000" noun:"cell"`
	Walls    []wallSpec   `json:"walls" is:"most=1000000" noun:"wall"`
	Portals  []portalSpec `json:"portals" is:"most=1000000" noun:"portal"`
	Stairs   []stairsSpec `json:"stairs" is:"most=10000" noun:"stairs"`
	Slopes   []slopeSpec  `json:"slopes" is:"most=10000" noun:"slope"`
	Lighting *switches    `json:"lighting"`
	Lights   []lightSpec  `json:"lights" is:"most=4096" noun:"light"`
	Spawns   []spawnSpec  `json:"spawns" noun:"spawn"`
	Baked    any          `json:"baked"`

	// The solid-modelling dialect.
	Brushes  any `json:"brushes"`
	World    any `json:"world"`
	Bounds   any `json:"bounds"`
	Entities any `json:"entities"`
}

type point = [2]float64

type cellSpec struct {
	jsonc.Place
	ID      any         `json:"id"`
	Rect    *[4]float64 `json:"rect" is:"min=-262144,max=262144"`
	Polygon []point     `json:"polygon" is:"min=-524288,max=524288"`
	X       float64     `json:"x" is:"min=-262144,max=262144"`
	Y       float64     `json:"y" is:"min=-262144,max=262144"`
	W       float64     `json:"w" is:"positive,max=262144"`
	H       float64     `json:"h" is:"positive,max=262144"`
	Spans   []spanSpec  `json:"spans" is:"required,most=4096"`
}

type looks struct {
	FloorColor   *world.Color  `json:"floorColor"`
	CeilingColor *world.Color  `json:"ceilingColor"`
	Lighting     *lightingSpec `json:"lighting"`
}

type heights struct {
	Bottom float64 `json:"bottom" is:"required,min=-524288,max=524288"`
	Top    float64 `json:"top" is:"required,min=-524288,max=524288"`
}

type spanSpec struct {
	jsonc.Place
	ID any `json:"id"`
	heights
	looks
	FloorSlope   gradient `json:"floorSlope"`
	CeilingSlope gradient `json:"ceilingSlope"`
}

type gradient struct {
	A float64 `json:"a" is:"min=-1000,max=1000"`
	B float64 `json:"b" is:"min=-1000,max=1000"`
}

type lightingSpec struct {
	Level *float64     `json:"level" is:"min=0,max=4"`
	Color *world.Color `json:"color"`
	Fog   struct {
		Density float64     `json:"density" is:"min=0,max=30"`
		Start   float64     `json:"start" is:"min=0,max=524288"`
		Color   world.Color `json:"color"`
	} `json:"fog"`
}

type segment struct {
	jsonc.Place
	ID   any   `json:"id"`
	From point `json:"from" is:"required,min=-524288,max=524288"`
	To   point `json:"to" is:"required,min=-524288,max=524288"`
}

type wallSpec struct {
	segment
	heights
	Color *world.Color `json:"color"`
}

type portalSpec struct {
	segment
	CellA    any       `json:"cellA" is:"required"`
	CellB    any       `json:"cellB" is:"required"`
	Openings []heights `json:"openings" is:"required,most=4096"`
	Closed   bool      `json:"closed"`
}

// A run is what stairs and slopes have in common.
type run struct {
	jsonc.Place
	ID   any        `json:"id"`
	Rect [4]float64 `json:"rect" is:"required,min=-262144,max=262144"`
	Axis string     `json:"axis" enum:"x,y"`
	Dir  int        `json:"dir" is:"min=-1,max=1"`
	Top  float64    `json:"top" is:"required,min=-524288,max=524288"`
	looks
}

type stairsSpec struct {
	run
	Steps         int          `json:"steps" is:"required,min=1,max=10000"`
	Base          float64      `json:"base" is:"required,min=-524288,max=524288"`
	Rise          float64      `json:"rise" is:"required,min=-524288,max=524288"`
	FloorColorAlt *world.Color `json:"floorColorAlt"`
	RiserColor    *world.Color `json:"riserColor"`
}

type slopeSpec struct {
	run
	From float64 `json:"from" is:"required,min=-524288,max=524288"`
	To   float64 `json:"to" is:"required,min=-524288,max=524288"`
}

type switches struct {
	Enabled             *bool `json:"enabled"`
	Dynamic             *bool `json:"dynamic"`
	Shadows             bool  `json:"shadows"`
	OrientationContrast *bool `json:"orientationContrast"`
}

type lightSpec struct {
	ID        any          `json:"id"`
	X         float64      `json:"x" is:"required,min=-524288,max=524288"`
	Y         float64      `json:"y" is:"required,min=-524288,max=524288"`
	H         float64      `json:"h" is:"required,min=-524288,max=524288"`
	Radius    float64      `json:"radius" is:"required,min=0,max=32000"`
	Intensity *float64     `json:"intensity" is:"min=0,max=1000"`
	Color     *world.Color `json:"color"`
	Shadow    bool         `json:"shadow"`
}

type spawnSpec struct {
	jsonc.Place
	ID     any      `json:"id"`
	Type   string   `json:"type"`
	X      float64  `json:"x" is:"min=-524288,max=524288"`
	Y      float64  `json:"y" is:"min=-524288,max=524288"`
	H      *float64 `json:"h" is:"min=-524288,max=524288"`
	Facing float64  `json:"facing" is:"min=-1e9,max=1e9"`
}
