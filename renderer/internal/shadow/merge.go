package shadow

import (
	"math"
	"math/bits"
	"slices"

	"re2dlab/world"
)

// A merger is the memory for joining volumes that share a side. The BSP cuts a wall into many faces,
// and a pillar shows two to a light; joined, they leave a pixel fewer edges to test.
type merger struct {
	// owners has, by a hash of a side, the last volume that had such a side, plus 1. A clash only loses a merge.
	owners []int32
	ring   []world.Vec3
}

func (m *merger) reset(casters int) {
	size := 1 << bits.Len(uint(16*casters))
	m.owners = append(m.owners[:0], make([]int32, size)...)
}

func (m *merger) ownerOf(from, to world.Vec3) *int32 {
	mixed := from.Dot(world.Vec3{X: 1.13, Y: 7.31, H: 3.77}) + to.Dot(world.Vec3{X: 5.39, Y: 2.71, H: 9.43})
	const spread = 0x9e3779b97f4a7c15
	return &m.owners[int(math.Float64bits(mixed)*spread>>40)&(len(m.owners)-1)]
}

// mergeNeighbours joins earlier volumes to the one that is about to be added, and notes its sides.
func (v *volumes) mergeNeighbours(added *volume) {
	for merged := true; merged; {
		merged = v.mergeOne(added)
	}
	ring := partOf(v.corners, added.corners)
	for i, from := range ring {
		*v.merger.ownerOf(from, ring[(i+1)%len(ring)]) = int32(len(v.all)) + 1
	}
}

func (v *volumes) mergeOne(added *volume) bool {
	ring := partOf(v.corners, added.corners)
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		owner := *v.merger.ownerOf(to, from)
		if owner == 0 || v.all[owner-1].sectors == 0 {
			continue
		}
		other := &v.all[owner-1]
		theirs := partOf(v.corners, other.corners)
		j := slices.Index(theirs, to)
		if j < 0 || theirs[(j+1)%len(theirs)] != from || !v.encloses(added, i, theirs) || !v.encloses(other, j, ring) {
			continue
		}
		joined := appendAfterSide(appendAfterSide(v.merger.ring[:0], ring, i), theirs, j)
		v.merger.ring = joined
		joined = withoutStraights(joined)
		if len(joined) < 3 {
			continue
		}
		added.corners = extend(&v.corners, joined...)
		v.joinFaces(added, other)
		other.sectors = 0
		return true
	}
	return false
}

// rounding is far less than Tolerance, and more than doubles lose in the largest map.
const rounding = 1e-9

// encloses reports whether some points lie inside all sides of a volume but one. If each of two volumes
// does so for the other, their union is convex.
func (v *volumes) encloses(one *volume, except int, points []world.Vec3) bool {
	faces := partOf(v.faces, one.faces)
	for i := range faces {
		if _, high := rangeOf(&faces[i], points); high > rounding {
			return false
		}
	}
	ring := partOf(v.corners, one.corners)
	for i, from := range ring {
		side := planeThrough(from, ring[(i+1)%len(ring)].Sub(from).Cross(v.source.toward(from)))
		_, high := rangeOf(&side, points)
		if i != except && high > 0 && high*high > rounding*rounding*side.Dir.Dot(side.Dir) {
			return false
		}
	}
	return true
}

// appendAfterSide appends a ring's corners from the end of one side round to the one before its start.
func appendAfterSide(out, ring []world.Vec3, side int) []world.Vec3 {
	for i := 1; i < len(ring); i++ {
		out = append(out, ring[(side+i)%len(ring)])
	}
	return out
}

// joinFaces gives the volume that is being added the planes of another. Its own are the last in the list.
func (v *volumes) joinFaces(added, other *volume) {
	for _, face := range partOf(v.faces, other.faces) {
		same := func(own world.Axis) bool { return own.Dir.Sub(face.Dir).Len() < rounding }
		if !slices.ContainsFunc(partOf(v.faces, added.faces), same) {
			added.faces.end = extend(&v.faces, face).end
		}
	}
}

// withoutStraights drops, in place, the corners of a convex ring that lie between their neighbours.
func withoutStraights(ring []world.Vec3) []world.Vec3 {
	for i := len(ring) - 1; i >= 0 && len(ring) > 2; i-- {
		before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		chord := after.Sub(before)
		off := ring[i].Sub(before).Cross(chord)
		if off.Dot(off) <= rounding*rounding*chord.Dot(chord) {
			ring = slices.Delete(ring, i, i+1)
		}
	}
	return ring
}
