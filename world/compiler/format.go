package compiler

import (
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// The types in this file are the .re2dmap format; docs/re2dmap.schema.json is made from them.

const formatVersion = 2

type mapFile struct {
	jsonc.Place
	Schema    string        `json:"$schema" doc:"Where an editor finds this schema."`
	Version   *int          `json:"version" doc:"The format's version: 2."`
	Source    string        `json:"source" doc:"The original of an imported map. Explanations name it, and the sources of the parts, in place of this file."`
	Lenient   bool          `json:"lenient" doc:"Allows rooms that cannot be reached, and sloping floors that rise through their ceilings."`
	Start     *startSpec    `json:"start" doc:"The first camera."`
	Materials materialsSpec `json:"materials" doc:"Materials by name, or the path of a JSON file that holds them."`
	Rooms     []roomSpec    `json:"rooms" is:"required,most=1000000" noun:"room" doc:"Air. Rooms that touch are open to each other where their heights overlap."`
	Openings  []openingSpec `json:"openings" is:"most=1000000" noun:"opening" doc:"Holes in the slab between two stacked rooms."`
	Solids    []solidSpec   `json:"solids" is:"most=1000000" noun:"solid" doc:"Blocks cut out of the air. They may overlap anything."`
	Walls     []wallSpec    `json:"walls" is:"most=1000000" noun:"wall" doc:"Thin, two-sided walls."`
	Movers    []moverSpec   `json:"movers" is:"most=1000000" noun:"mover" doc:"Doors, lifts and platforms."`
	Lights    []lightSpec   `json:"lights" is:"most=4096" noun:"light" doc:"Point lights, spots and suns."`
	Sprites   []spriteSpec  `json:"sprites" is:"most=65536" noun:"sprite" doc:"Billboards and characters."`
}

type startSpec struct {
	X     float64  `json:"x" is:"required,min=-100000,max=100000"`
	Y     float64  `json:"y" is:"required,min=-100000,max=100000"`
	H     *float64 `json:"h" is:"min=-100000,max=100000" doc:"The height of the eye. Default: 1.65 above the lowest floor."`
	Yaw   float64  `json:"yaw" is:"min=-1e9,max=1e9" doc:"Degrees: 0 looks along +Y, 90 along +X."`
	Pitch float64  `json:"pitch" is:"min=-90,max=90" doc:"Degrees: positive looks up."`
	FOV   float64  `json:"fov" is:"min=1,max=170" doc:"Horizontal, in degrees. Default 90."`
}

type materialsSpec struct {
	File  string                        `is:"short"`
	Table map[string]world.MaterialSpec `is:"rest" noun:"material"`
}

type ringSpec struct {
	jsonc.Place
	Points [][2]float64 `is:"short,min=-16384,max=16384"`
}

type pointSpec struct {
	jsonc.Place
	XY [2]float64 `is:"short,min=-16384,max=16384"`
}

type planeSpec struct {
	jsonc.Place
	H     *float64       `is:"short,min=-16384,max=16384"`
	From  *float64       `json:"from" is:"min=-16384,max=16384" doc:"A ramp's height at and before the first point of along."`
	To    *float64       `json:"to" is:"min=-16384,max=16384" doc:"A ramp's height at and beyond the second point."`
	Along *[2][2]float64 `json:"along" is:"min=-16384,max=16384" doc:"Two points: where the ramp starts and where it ends."`
	Steps int            `json:"steps" is:"min=1,max=10000" doc:"Makes the ramp stairs of this many equal steps."`
	A     *float64       `json:"a" is:"min=-1000,max=1000" doc:"The height is a·x + b·y + c."`
	B     *float64       `json:"b" is:"min=-1000,max=1000"`
	C     *float64       `json:"c" is:"min=-1e8,max=1e8"`
}

type faceSpec struct {
	jsonc.Place
	Material string     `json:"material" is:"short,required"`
	Offset   [2]float64 `json:"offset" is:"min=-100000,max=100000" doc:"Moves the picture right and up, in metres."`
	Angle    float64    `json:"angle" is:"min=-360,max=360" doc:"Turns the picture on a floor or ceiling counter-clockwise, in degrees."`
	Rides    string     `json:"rides" doc:"The mover that a wall's picture rises and falls with."`
	Pinned   *bool      `json:"pinned" doc:"Whether the picture is laid from the edge, or else from the world's origin."`
}

type edgeSpec struct {
	jsonc.Place
	Edge     []int     `json:"edge" is:"required,one,min=0" doc:"Edge n runs from point n to the next, from 0; the edges of the holes follow, then those of the islands."`
	Source   string    `json:"source" doc:"What this was in the original of an imported map, such as \"linedef 12\"."`
	Material *faceSpec `json:"material" doc:"For the whole edge."`
	Lower    *faceSpec `json:"lower" doc:"For the wall under a neighbour's higher floor."`
	Upper    *faceSpec `json:"upper" doc:"For the wall over a neighbour's lower ceiling."`
	Split    *float64  `json:"split" is:"min=-16384,max=16384" doc:"Where there is no neighbour, the wall is lower under this height and upper over it."`
}

// An areaSpec is what rooms, openings and solids have in common.
type areaSpec struct {
	jsonc.Place
	ID       string     `json:"id"`
	Source   string     `json:"source" doc:"What this was in the original of an imported map, such as \"sector 3\"."`
	Polygon  ringSpec   `json:"polygon" is:"required" doc:"Points [x, y] in metres, in either winding. Edges may not cross."`
	Holes    []ringSpec `json:"holes" doc:"Polygons to leave out."`
	Islands  []ringSpec `json:"islands" doc:"Further polygons of the same shape."`
	Material *faceSpec  `json:"material" doc:"For every face that names no other."`
}

type roomSpec struct {
	areaSpec
	In              []string        `json:"in" is:"one" doc:"The rooms that this one replaces inside its polygon, and inherits from."`
	Floor           *planeSpec      `json:"floor" doc:"A height, a ramp or stairs, or {a, b, c}."`
	Ceiling         *planeSpec      `json:"ceiling" doc:"A height, a ramp or stairs, or {a, b, c}."`
	FloorMaterial   *faceSpec       `json:"floorMaterial"`
	CeilingMaterial *faceSpec       `json:"ceilingMaterial" doc:"\"sky\" opens the room to the sky."`
	WallMaterial    *faceSpec       `json:"wallMaterial"`
	SideMaterial    *faceSpec       `json:"sideMaterial" doc:"For what others see under this room's floor and over its ceiling, and for its risers."`
	Edges           []edgeSpec      `json:"edges" doc:"Materials for single edges."`
	Light           world.LightSpec `json:"light"`
	Fog             world.FogSpec   `json:"fog"`
	Water           []waterSpec     `json:"water" is:"one,most=64" doc:"A see-through level surface, or several."`
}

type waterSpec struct {
	H        float64   `json:"h" is:"required,min=-16384,max=16384"`
	Material *faceSpec `json:"material" is:"required"`
}

type openingSpec struct {
	areaSpec
	Between [2]string `json:"between" is:"required" doc:"The two stacked rooms."`
}

type solidSpec struct {
	areaSpec
	Bottom         *planeSpec      `json:"bottom" is:"required"`
	Top            *planeSpec      `json:"top" is:"required"`
	TopMaterial    *faceSpec       `json:"topMaterial"`
	BottomMaterial *faceSpec       `json:"bottomMaterial"`
	SideMaterial   *faceSpec       `json:"sideMaterial"`
	Edges          []edgeSpec      `json:"edges" doc:"Materials for single sides."`
	Light          world.LightSpec `json:"light" doc:"For the air under the solid, down to the next one that gives light or fog."`
	Fog            world.FogSpec   `json:"fog" doc:"Likewise."`
}

type wallSpec struct {
	jsonc.Place
	ID           string     `json:"id"`
	Source       string     `json:"source" doc:"What this was in the original of an imported map, such as \"linedef 12\"."`
	From         *pointSpec `json:"from" is:"required"`
	To           *pointSpec `json:"to" is:"required"`
	Bottom       *planeSpec `json:"bottom" is:"required"`
	Top          *planeSpec `json:"top" is:"required"`
	Material     *faceSpec  `json:"material"`
	BackMaterial *faceSpec  `json:"backMaterial" doc:"For the face on the left, walking from \"from\" to \"to\"."`
	OneSided     bool       `json:"oneSided" doc:"Leaves out the left face of a see-through wall."`
	Passable     bool       `json:"passable" doc:"Lets walkers through a see-through wall."`
}

type moverSpec struct {
	jsonc.Place
	ID       string    `json:"id" is:"required"`
	Kind     string    `json:"kind" is:"required" enum:"door,lift,platform"`
	Room     string    `json:"room" doc:"A door moves this room's ceiling, a lift its floor."`
	Solid    string    `json:"solid" doc:"A platform moves this solid."`
	To       *float64  `json:"to" is:"min=-16384,max=16384" doc:"The height that a lift's floor or a platform's top travels to."`
	Start    float64   `json:"start" is:"min=0,max=1" doc:"Its position at first. Default 0."`
	Seconds  *float64  `json:"seconds" is:"min=0,max=100000" doc:"For the whole travel. Default 1."`
	Material *faceSpec `json:"material" doc:"For the faces of a door or the sides of a lift."`
}

type lightSpec struct {
	jsonc.Place
	ID string `json:"id"`
	world.LightProps
}

func (spec *lightSpec) Preset() { spec.LightProps = new(world.NewLight()).Props() }

type spriteSpec struct {
	jsonc.Place
	ID     string `json:"id"`
	Source string `json:"source" doc:"What this was in the original of an imported map, such as \"thing 7\"."`
	world.SpriteShape
	Character string       `json:"character" doc:"A *.character.json file."`
	Motion    string       `json:"motion"`
	Material  *faceSpec    `json:"material" doc:"Makes the sprite a billboard, by default of the material's size."`
	Tint      *world.Color `json:"tint"`
}

func (spec *spriteSpec) Preset() {
	spec.SpriteShape = new(world.NewSprite()).Props().SpriteShape
	spec.H, spec.Size = nil, nil
}
