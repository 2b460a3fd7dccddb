package world

// A SurfaceKind says how a surface bounds or divides its span.
type SurfaceKind uint8

// Floors, ceilings and walls are opaque and close the world. Water and panes (masked,
// translucent or additive thin walls) lie inside a span and stop neither sight nor light.
const (
	Floor SurfaceKind = iota
	Ceiling
	Wall
	Water
	Pane
)

func (k SurfaceKind) String() string {
	return [...]string{"floor", "ceiling", "wall", "water", "pane"}[k]
}

// Opaque reports whether surfaces of this kind stop sight and light.
func (k SurfaceKind) Opaque() bool { return k <= Wall }

// Upright reports whether surfaces of this kind stand on a segment rather than lie in a plane.
func (k SurfaceKind) Upright() bool { return k == Wall || k == Pane }

// A Surface is one face that a span sees. Its shape follows from the present planes: see
// [Outliner]. A wall covers the heights that are in both its Band and its span, less those
// of earlier walls of the same span and edge.
type Surface struct {
	Band // walls and panes
	Kind SurfaceKind
	// Flush marks a pane that lies on a cell's border, where a wall may lie too. The pane is in front.
	Flush    bool
	Passable bool // a pane that does not stop movement
	Span     SpanID
	Edge     EdgeID  // walls
	Plane    PlaneID // floors, ceilings and water
	From, To Vec2    // walls and panes: the right and the left end, as seen from the front
	Normal   Vec3    // toward the air
	Material MaterialID
	Part     PartID
	Mapping  Mapping
}

// A Mapping lays a picture on a surface, in metres: u runs right and v down the picture.
type Mapping struct {
	Along  Vec2    // the direction of u on the plan
	Offset Vec2    // u and v at the origin
	Slope  Vec2    // an upright surface's rows of texels rise by this much per metre
	Rides  MoverID // an upright surface's picture rises with this mover
}

// An Axis is the function Dir·p + Offset.
type Axis struct {
	Dir    Vec3
	Offset float64
}

// At evaluates the axis.
func (a Axis) At(p Vec3) float64 { return a.Dir.Dot(p) + a.Offset }

// Flipped returns the axis with the opposite sign.
func (a Axis) Flipped() Axis { return Axis{a.Dir.Scale(-1), -a.Offset} }

// AxisAlong returns the axis that runs from one value at a corner to another at the end of a side from it.
func AxisAlong(corner, side Vec3, from, to float64) Axis {
	dir := side.Scale((to - from) / side.Dot(side))
	return Axis{dir, from - dir.Dot(corner)}
}

// Axes returns the present u and v of a surface as functions of the point.
func (s *State) Axes(id SurfaceID) (u, v Axis) {
	f := &s.World.Surfaces[id]
	m := &f.Mapping
	u = Axis{m.Along.At(0), m.Offset.X}
	if f.Kind.Upright() {
		return u, Axis{m.Slope.At(-1), m.Offset.Y + s.offset(m.Rides)}
	}
	return u, Axis{m.Along.Left().Scale(-1).At(0), m.Offset.Y}
}

// PointAt returns the point of a surface's plane that has the given u and v.
func (s *State) PointAt(id SurfaceID, u, v float64) Vec3 {
	f := &s.World.Surfaces[id]
	ua, va := s.Axes(id)
	if f.Kind.Upright() {
		along := f.Normal.XY().Left()
		p := f.From.Add(along.Scale((u - ua.At(f.From.At(0))) / along.Dot(f.Mapping.Along)))
		return p.At(va.At(p.At(0)) - v)
	}
	p := ua.Dir.Scale(u - ua.Offset).Add(va.Dir.Scale(v - va.Offset)).XY()
	return p.At(s.Height(f.Plane, p))
}

// Facing returns how far p lies in front of a surface's present plane.
func (s *State) Facing(id SurfaceID, p Vec3) float64 {
	f := &s.World.Surfaces[id]
	if f.Kind.Upright() {
		return f.Normal.XY().Dot(p.XY().Sub(f.From))
	}
	return (p.H - s.Height(f.Plane, p.XY())) * f.Normal.H
}

// MoverOf returns the mover that a surface is a face of, or None.
func (w *World) MoverOf(id SurfaceID) MoverID {
	f := &w.Surfaces[id]
	if f.Kind.Upright() {
		return f.Mapping.Rides
	}
	return w.Planes[f.Plane].Mover
}
