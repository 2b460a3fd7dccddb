package draft

import (
	"encoding/json"

	"re2dlab/world"
)

// The types in this file are the .re2dmap format as importers write it; see docs/maps.md.
// A zero field is left out, and so takes the format's default.

// A Map is a whole .re2dmap.
type Map struct {
	Version   int                 `json:"version"`
	Source    string              `json:"source"`
	Lenient   bool                `json:"lenient,omitzero"`
	Start     *Start              `json:"start,omitzero"`
	Materials map[string]Material `json:"materials"`
	Rooms     []Room              `json:"rooms"`
	Solids    []Solid             `json:"solids,omitzero"`
	Walls     []Wall              `json:"walls,omitzero"`
	Movers    []Mover             `json:"movers,omitzero"`
	Lights    []Light             `json:"lights,omitzero"`
	Sprites   []Sprite            `json:"sprites,omitzero"`
}

// A Point is x and y, or a width and a height, in metres.
type Point = [2]float64

// A Start is the first camera.
type Start struct {
	X     float64  `json:"x"`
	Y     float64  `json:"y"`
	H     *float64 `json:"h,omitzero"`
	Yaw   float64  `json:"yaw"`
	Pitch float64  `json:"pitch,omitzero"`
	FOV   float64  `json:"fov,omitzero"`
}

// A Material is one entry of the map's table.
type Material struct {
	Albedo   string       `json:"albedo,omitzero"`
	Size     Point        `json:"size,omitzero"`
	Color    *world.Color `json:"color,omitzero"`
	Emissive string       `json:"emissive,omitzero"`
	Strength float64      `json:"emissiveStrength,omitzero"`
	Blend    world.Blend  `json:"blend,omitzero"`
	Opacity  float64      `json:"opacity,omitzero"`
	Filter   string       `json:"filter,omitzero"`
	Shadow   *bool        `json:"shadow,omitzero"`
	Scroll   Point        `json:"scroll,omitzero"`
	Next     string       `json:"next,omitzero"`
	Seconds  float64      `json:"seconds,omitzero"`
}

// A Face is a material as it lies on a surface.
type Face struct {
	Material string  `json:"material"`
	Offset   Point   `json:"offset,omitzero"`
	Angle    float64 `json:"angle,omitzero"`
	Rides    string  `json:"rides,omitzero"`
	Pinned   *bool   `json:"pinned,omitzero"`
}

// MarshalJSON writes the name alone where that says all.
func (f Face) MarshalJSON() ([]byte, error) {
	if f == (Face{Material: f.Material}) {
		return json.Marshal(f.Material)
	}
	type plain Face
	return json.Marshal(plain(f))
}

// A Plane is the height A·x + B·y + C.
type Plane struct{ A, B, C float64 }

// At returns the height at a point.
func (p Plane) At(v Point) float64 { return p.A*v[0] + p.B*v[1] + p.C }

// Level reports whether the height is the same everywhere.
func (p Plane) Level() bool { return p.A == 0 && p.B == 0 }

// MarshalJSON writes a level plane as its height.
func (p Plane) MarshalJSON() ([]byte, error) {
	if p.Level() {
		return json.Marshal(p.C + 0)
	}
	return json.Marshal(map[string]float64{"a": p.A + 0, "b": p.B + 0, "c": p.C + 0})
}

// An Outline is the plan of a room or solid. Its edges are numbered through the polygon, the
// holes and the islands.
type Outline struct {
	Polygon []Point   `json:"polygon"`
	Holes   [][]Point `json:"holes,omitzero"`
	Islands [][]Point `json:"islands,omitzero"`
	Edges   []Edge    `json:"edges,omitzero"`
}

// An Edge gives one edge of an outline its own materials.
type Edge struct {
	Edge     int      `json:"edge"`
	Source   string   `json:"source,omitzero"`
	Material Face     `json:"material,omitzero"`
	Lower    Face     `json:"lower,omitzero"`
	Upper    Face     `json:"upper,omitzero"`
	Split    *float64 `json:"split,omitzero"`
}

// A Room is air.
type Room struct {
	ID              string   `json:"id"`
	Source          string   `json:"source,omitzero"`
	In              []string `json:"in,omitzero"`
	Floor           Plane    `json:"floor"`
	Ceiling         Plane    `json:"ceiling"`
	FloorMaterial   Face     `json:"floorMaterial,omitzero"`
	CeilingMaterial Face     `json:"ceilingMaterial,omitzero"`
	WallMaterial    Face     `json:"wallMaterial,omitzero"`
	SideMaterial    Face     `json:"sideMaterial,omitzero"`
	Ambience
	Water []Water `json:"water,omitzero"`
	Outline
}

// An Ambience is the light and fog of a room, or of the air under a solid.
type Ambience struct {
	Light *SpanLight `json:"light,omitzero"`
	Fog   Fog        `json:"fog,omitzero"`
}

// A SpanLight is the light that fills a room.
type SpanLight struct {
	Level   float64      `json:"level"`
	Color   *world.Color `json:"color,omitzero"`
	Flicker *Flicker     `json:"flicker,omitzero"`
}

// A Flicker varies a light between Min times itself and itself.
type Flicker struct {
	Wave world.Wave `json:"wave"`
	Min  float64    `json:"min"`
	Rate float64    `json:"rate"`
	Duty float64    `json:"duty,omitzero"`
	Seed int        `json:"seed,omitzero"`
}

// A Fog fills a room.
type Fog struct {
	Color   world.Color `json:"color"`
	Density float64     `json:"density"`
	Start   float64     `json:"start,omitzero"`
}

// A Water is a see-through level surface.
type Water struct {
	H        float64 `json:"h"`
	Material Face    `json:"material"`
}

// A Solid is cut out of the air.
type Solid struct {
	ID             string `json:"id,omitzero"`
	Source         string `json:"source,omitzero"`
	Bottom         Plane  `json:"bottom"`
	Top            Plane  `json:"top"`
	TopMaterial    Face   `json:"topMaterial,omitzero"`
	BottomMaterial Face   `json:"bottomMaterial,omitzero"`
	SideMaterial   Face   `json:"sideMaterial,omitzero"`
	Ambience
	Outline
}

// A Wall is a thin wall.
type Wall struct {
	ID           string `json:"id,omitzero"`
	Source       string `json:"source,omitzero"`
	From         Point  `json:"from"`
	To           Point  `json:"to"`
	Bottom       Plane  `json:"bottom"`
	Top          Plane  `json:"top"`
	Material     Face   `json:"material,omitzero"`
	BackMaterial Face   `json:"backMaterial,omitzero"`
	OneSided     bool   `json:"oneSided,omitzero"`
	Passable     bool   `json:"passable,omitzero"`
}

// A Mover is a door or a lift.
type Mover struct {
	ID      string   `json:"id"`
	Kind    string   `json:"kind"`
	Room    string   `json:"room"`
	To      *float64 `json:"to,omitzero"`
	Start   float64  `json:"start,omitzero"`
	Seconds float64  `json:"seconds,omitzero"`
}

// A Light is a point light, a spot or a sun.
type Light struct {
	ID        string      `json:"id,omitzero"`
	Type      string      `json:"type,omitzero"`
	X         float64     `json:"x"`
	Y         float64     `json:"y"`
	H         float64     `json:"h"`
	Radius    float64     `json:"radius"`
	Cone      float64     `json:"cone,omitzero"`
	Yaw       float64     `json:"yaw,omitzero"`
	Pitch     float64     `json:"pitch,omitzero"`
	Color     world.Color `json:"color"`
	Intensity float64     `json:"intensity"`
	Shadow    bool        `json:"shadow"`
	Flicker   *Flicker    `json:"flicker,omitzero"`
}

// A Sprite is a character or a billboard.
type Sprite struct {
	ID        string       `json:"id,omitzero"`
	Source    string       `json:"source,omitzero"`
	X         float64      `json:"x"`
	Y         float64      `json:"y"`
	H         *float64     `json:"h,omitzero"`
	Character string       `json:"character,omitzero"`
	Yaw       float64      `json:"yaw,omitzero"`
	Material  string       `json:"material,omitzero"`
	Pivot     *Point       `json:"pivot,omitzero"`
	Size      Point        `json:"size,omitzero"`
	Align     string       `json:"align,omitzero"`
	Scale     float64      `json:"scale,omitzero"`
	FlipX     bool         `json:"flipX,omitzero"`
	Tint      *world.Color `json:"tint,omitzero"`
}
