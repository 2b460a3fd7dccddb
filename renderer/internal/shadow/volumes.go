package shadow

import (
	"slices"

	"re2dlab/world"
)

// An Edge is one side of a convex shadow volume.
type Edge struct {
	// Outside is how far a point lies outside the exact shadow, in metres. The light comes back over
	// the Width that follows, so a soft edge never lets any into the shadow.
	Outside, Width world.Axis
}

// Tolerance is the distance, in metres, within which a point lies on a side of a volume. It takes in
// the welding of heights.
const Tolerance = 2 * world.HeightTolerance

// volumes are the shadow volumes of one light's casters.
type volumes struct {
	source   source
	softness float64 // metres of width for each metre from the caster
	all      []volume
	corners  []world.Vec3
	faces    []world.Axis
	edges    []Edge
	merger   merger
}

// A volume is the shadow of one or more convex faces, whose outline is convex as the light sees it.
type volume struct {
	surface world.SurfaceID // one of those that it is made of
	sectors sectors         // none once it is part of another
	faces   stretch         // the planes of its faces, positive on the light's side
	corners stretch         // counter-clockwise, as the light sees them
	edges   stretch         // its sides that run through the light
}

// A stretch is a part of a slice.
type stretch struct{ first, end int32 }

func partOf[T any](list []T, s stretch) []T { return list[s.first:s.end] }

// extend appends items to a list, and returns their stretch.
func extend[T any](list *[]T, items ...T) stretch {
	first := len(*list)
	*list = append(*list, items...)
	return stretch{int32(first), int32(len(*list))}
}

// reset forgets all casters, and prepares for about so many.
func (v *volumes) reset(from source, softness float64, casters int) {
	v.source = from
	v.softness = softness
	v.all = v.all[:0]
	v.corners = v.corners[:0]
	v.faces = v.faces[:0]
	v.edges = v.edges[:0]
	v.merger.reset(casters)
}

// The sines of the angles between a face and the light below which it has no shadow, and below which
// its plane would cut off the soft edges of what it is merged with.
const (
	edgeOnSine = 1e-7
	grazedSine = 0.03
)

// add takes a convex face. Its ring runs counter-clockwise about its normal, which points to the light's side.
// Its shadow falls only where some further planes are negative.
func (v *volumes) add(of world.SurfaceID, ring []world.Vec3, normal world.Vec3, further []world.Axis) {
	toLight := v.source.toward(ring[0])
	sine := normal.Dot(toLight) / toLight.Len()
	if !(sine > edgeOnSine) {
		return
	}
	added := volume{
		surface: of,
		faces:   extend(&v.faces, planeThrough(ring[0], normal)),
		corners: extend(&v.corners, ring...),
	}
	added.faces.end = extend(&v.faces, further...).end
	if sine >= grazedSine && len(further) == 0 {
		v.mergeNeighbours(&added)
	}
	added.sectors = v.source.sectorsOf(partOf(v.corners, added.corners))
	v.all = append(v.all, added)
}

// sharpCosine is that between the normals of two sides from which their corner is bevelled. Their
// soft edges would otherwise meet in a long spike.
const sharpCosine = -0.3

// finish follows the last add.
func (v *volumes) finish() {
	v.all = slices.DeleteFunc(v.all, func(one volume) bool { return one.sectors == 0 })
	for i := range v.all {
		first := len(v.edges)
		v.addEdges(partOf(v.corners, v.all[i].corners))
		v.all[i].edges = stretch{int32(first), int32(len(v.edges))}
	}
}

func (v *volumes) addEdges(ring []world.Vec3) {
	first := len(v.edges)
	for i, from := range ring {
		along := ring[(i+1)%len(ring)].Sub(from).Unit()
		outward := along.Cross(v.source.toward(from)).Unit()
		away := along.Cross(outward)
		v.edges = append(v.edges, Edge{planeThrough(from, outward), planeThrough(from, away.Scale(v.softness))})
	}
	for i, corner := range ring {
		before, after := v.edges[first+(i+len(ring)-1)%len(ring)].Outside.Dir, v.edges[first+i].Outside.Dir
		if before.Dot(after) < sharpCosine {
			toLight := v.source.toward(corner).Unit()
			outward := toLight.Cross(before.Sub(after)).Unit()
			soft := Edge{planeThrough(corner, outward), planeThrough(corner, toLight.Scale(-v.softness))}
			v.edges = append(v.edges, soft)
		}
	}
}

// A selection is the edges that cross one receiver, volume by volume.
type selection struct {
	edges []Edge
	sides []Side // one for each
}

func (s *selection) reset() {
	s.edges = s.edges[:0]
	s.sides = s.sides[:0]
}

// selectFor adds to an empty selection the edges that cross a block, for a receiver in it that
// touches some sectors. It reports false if one volume holds all of it.
func (v *volumes) selectFor(in *block, touched sectors, found *selection) (anyLight bool) {
	for i := range v.all {
		one := &v.all[i]
		if one.sectors&touched == 0 {
			continue
		}
		first := len(found.edges)
		if !v.crosses(one, in, found) {
			found.edges = found.edges[:first]
			continue
		}
		if len(found.edges) == first {
			return false
		}
		for edge := first; edge < len(found.edges); edge++ {
			found.sides = append(found.sides, Side(edge)<<1)
		}
		found.sides[len(found.sides)-1] |= lastSide
	}
	return true
}

// crosses reports whether a volume may darken a block, and appends those of its sides that the
// block is not wholly inside.
func (v *volumes) crosses(one *volume, in *block, found *selection) bool {
	faces := partOf(v.faces, one.faces)
	for i := range faces {
		low, high := in.rangeOf(&faces[i])
		if low >= -Tolerance {
			return false
		}
		if high > Tolerance {
			found.edges = append(found.edges, Edge{Outside: faces[i]})
		}
	}
	edges := partOf(v.edges, one.edges)
	for i := range edges {
		edge := &edges[i]
		low, high := in.rangeOf(&edge.Outside)
		if high <= Tolerance {
			continue
		}
		if low >= -Tolerance && !edge.dims(in) {
			return false
		}
		found.edges = append(found.edges, *edge)
	}
	return true
}

// dims reports whether some of a block is short of where the light is whole again.
func (e *Edge) dims(in *block) bool {
	past := sum(e.Outside, e.Width, -1)
	low, _ := in.rangeOf(&past)
	return low < -Tolerance
}
