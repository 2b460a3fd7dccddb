package inputs

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"re2dlab/world"
)

// A partShape is what the surfaces of a room, solid, wall or opening tell of it. None of it
// depends on how the BSP has cut them.
type partShape struct {
	part      world.Part
	low, high world.Vec3
	planes    map[string]bool
	mappings  map[string]bool
	materials map[world.SurfaceKind]map[string]bool
	name      string
}

// The properties of a part that say where it is. The others say how it looks.
var shapeProperties = []string{"x", "y", "h", "planes"}

// weldSlack is how far the compiler may move a corner, in metres.
const weldSlack = 0.005

func millimetres(x float64) string { return number(math.Round(x*1000) / 1000) }

func (r *recorder) addParts() {
	w := r.state.World
	// An imported map has several parts for one shape.
	type identity struct{ kind, id string }
	byIdentity := map[identity]*partShape{}
	shapes := make([]*partShape, len(w.Parts))
	for i, part := range w.Parts {
		key := identity{part.Kind, part.ID}
		if byIdentity[key] == nil {
			byIdentity[key] = newPartShape(part)
		}
		shapes[i] = byIdentity[key]
	}
	for id := range w.Surfaces {
		shapes[w.Surfaces[id].Part].addSurface(r.state, world.SurfaceID(id))
	}
	for _, shape := range shapes {
		if shape.name == "" && len(shape.materials) > 0 {
			shape.name = r.add(kindPart, shape.title(), shape.props())
		}
		r.parts = append(r.parts, shape.name)
	}
	for id, m := range w.Movers {
		p := props{"fraction": r.state.Movers[id].Position, "travel": m.Offsets}
		r.movers = append(r.movers, r.add(kindMover, m.Kind+" "+m.ID, p))
	}
}

func newPartShape(part world.Part) *partShape {
	far := math.Inf(1)
	return &partShape{
		part: part, low: world.Vec3{X: far, Y: far, H: far}, high: world.Vec3{X: -far, Y: -far, H: -far},
		planes: map[string]bool{}, mappings: map[string]bool{}, materials: map[world.SurfaceKind]map[string]bool{},
	}
}

func (p *partShape) addSurface(s *world.State, id world.SurfaceID) {
	f, box := &s.World.Surfaces[id], s.World.SurfaceBounds(id)
	if box.Min.H > box.Max.H {
		return
	}
	p.low = world.Vec3{X: min(p.low.X, box.Min.X), Y: min(p.low.Y, box.Min.Y), H: min(p.low.H, box.Min.H)}
	p.high = world.Vec3{X: max(p.high.X, box.Max.X), Y: max(p.high.Y, box.Max.Y), H: max(p.high.H, box.Max.H)}
	if p.materials[f.Kind] == nil {
		p.materials[f.Kind] = map[string]bool{}
	}
	p.materials[f.Kind][s.Materials[f.Material].Name] = true
	// The air above a sky ceiling rises with whatever is highest in the map.
	if f.Material == world.Sky {
		return
	}
	m := &f.Mapping
	p.mappings[numbers(m.Along.X, m.Along.Y, m.Offset.X, m.Offset.Y, m.Slope.X, m.Slope.Y)] = true
	if !f.Kind.Upright() {
		plane := &s.World.Planes[f.Plane]
		p.planes[numbers(plane.A, plane.B, plane.C)] = true
	}
}

func numbers(values ...float64) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = number(value)
	}
	return strings.Join(words, " ")
}

func (p *partShape) title() string {
	id := p.part.ID
	if strings.HasPrefix(id, "#") { // the compiler has numbered it
		id = ""
	}
	return nameAt(p.part.Kind, id, p.low.XY().Lerp(p.high.XY(), 0.5))
}

func (p *partShape) props() props {
	sorted := func(set map[string]bool) string { return strings.Join(slices.Sorted(maps.Keys(set)), ", ") }
	extent := func(low, high float64) string { return millimetres(low) + ".." + millimetres(high) }
	all := props{
		"x": extent(p.low.X, p.high.X), "y": extent(p.low.Y, p.high.Y), "h": extent(p.low.H, p.high.H),
		"planes":            checksum([]byte(sorted(p.planes))),
		"texture placement": checksum([]byte(sorted(p.mappings))),
	}
	for kind, names := range p.materials {
		all[kind.String()+" material"] = sorted(names)
	}
	return all
}

// sameExtent reports whether two of a part's extents differ by welding alone.
func sameExtent(a, b string) bool {
	var ends [2][2]float64
	for i, extent := range [2]string{a, b} {
		if _, err := fmt.Sscan(strings.Replace(extent, "..", " ", 1), &ends[i][0], &ends[i][1]); err != nil {
			return false
		}
	}
	return math.Abs(ends[0][0]-ends[1][0]) <= weldSlack && math.Abs(ends[0][1]-ends[1][1]) <= weldSlack
}
