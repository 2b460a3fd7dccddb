package world

import "re2dlab/world/jsonc"

// Ids index the World's slice of the same name. None stands for nothing in any of them.
type (
	// CellID indexes World.Cells.
	CellID int32
	// EdgeID indexes World.Edges.
	EdgeID int32
	// VertexID indexes World.Vertices.
	VertexID int32
	// SpanID indexes World.Spans.
	SpanID int32
	// PlaneID indexes World.Planes.
	PlaneID int32
	// OpeningID indexes World.Openings.
	OpeningID int32
	// SurfaceID indexes World.Surfaces.
	SurfaceID int32
	// PartID indexes World.Parts.
	PartID int32
	// RoomID indexes World.Rooms.
	RoomID int32
	// ZoneID indexes World.Zones.
	ZoneID int32
	// MaterialID indexes World.Materials and State.Materials.
	MaterialID int32
	// MoverID indexes World.Movers and State.Movers.
	MoverID int32
)

// None is the id of nothing.
const None = -1

// Limits on what a world and its state may hold.
const (
	// MaxCoordinate bounds x, y and h: at this distance a float32 on the GPU still resolves 2 mm.
	MaxCoordinate = 16384
	MaxLights     = 4096
	MaxSprites    = 65536
)

// A World is a compiled level. Once linked it never changes, and any goroutine may read it.
type World struct {
	Start     Camera
	Materials []Material
	Parts     []Part
	Rooms     []Room
	Zones     []Zone
	Movers    []Mover
	Lights    []StaticLight
	Sprites   []Sprite

	Root     Child
	Nodes    []Node
	Vertices []Vec2
	Edges    []Edge
	Cells    []Cell
	Planes   []Plane
	Spans    []Span
	Portals  []Portal
	Openings []Opening
	Surfaces []Surface

	index
}

// A Part is something the author drew: a room, opening, solid or wall. In an imported map its
// Source names the original, such as "my.wad MAP01: linedef 12", and has no line; an edge that
// names its own source is then a part of its own, with the Kind and ID of its shape.
type Part struct {
	Kind, ID string
	Source   jsonc.Source
}

// A Node divides the plan along a line. Children[0] lies in front of it.
// A node's children come before it in World.Nodes.
type Node struct {
	Line     Line
	Children [2]Child
}

// A Child is a subtree of the BSP: an index in World.Nodes, a cell, or None where there is no air.
type Child int32

// Leaf returns the Child that is cell c.
func Leaf(c CellID) Child { return Child(-2 - c) }

// Cell returns the cell that c is, or None.
func (c Child) Cell() CellID { return CellID(max(-2-c, None)) }

// A Cell is a convex polygon of the plan, with the spans of air above it.
type Cell struct {
	Edges Range[EdgeID] // counter-clockwise; each borders exactly one other cell, or none
	Spans Range[SpanID] // lowest first
}

// An Edge is one side of a cell, which lies to the left of it and in front of Line.
type Edge struct {
	From, To VertexID
	Line     Line
}

// A Portal is the border of two cells, wherever air can meet across it.
type Portal struct {
	Edges    [2]EdgeID // the same segment, as each cell has it
	Openings Range[OpeningID]
}

// An Opening is the part of a portal where two spans can meet. A mover may shut it.
type Opening struct {
	Band
	Portal int32     // index in World.Portals
	Spans  [2]SpanID // in the order of the portal's edges
}

// Ends returns the two ends of an edge.
func (w *World) Ends(e EdgeID) (from, to Vec2) {
	return w.Vertices[w.Edges[e].From], w.Vertices[w.Edges[e].To]
}
