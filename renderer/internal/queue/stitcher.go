package queue

import (
	"cmp"
	"slices"

	"re2dlab/world"
)

// A stitcher gives each piece the corners that other pieces of its surface or sprite have on its sides.
// A rasteriser leaves pinholes along a side that only one of two pieces divides.
type stitcher struct {
	byOwner []ownedPiece
	seam    []seamPoint
	ring    []world.Vec3
}

type ownedPiece struct {
	owner float32
	place int
}

// A seamPoint is a corner of one piece that lies on a side of another.
type seamPoint struct {
	along float64 // metres from the start of the side
	at    world.Vec3
}

func compareOwners(a, b ownedPiece) int { return cmp.Compare(a.owner, b.owner) }

func (s *stitcher) index(pieces []piece) {
	s.byOwner = s.byOwner[:0]
	for i := range pieces {
		s.byOwner = append(s.byOwner, ownedPiece{pieces[i].slot.owner, i})
	}
	slices.SortFunc(s.byOwner, compareOwners)
}

// siblings returns all pieces of one owner.
func (s *stitcher) siblings(owner float32) []ownedPiece {
	first, _ := slices.BinarySearchFunc(s.byOwner, ownedPiece{owner: owner}, compareOwners)
	end := first
	for end < len(s.byOwner) && s.byOwner[end].owner == owner {
		end++
	}
	return s.byOwner[first:end]
}

// ringOf returns the corners of one of the indexed pieces. The next call reuses the slice.
func (s *stitcher) ringOf(store *pieceStore, pieces []piece, place int) []world.Vec3 {
	ring, siblings := store.ring(&pieces[place]), s.siblings(pieces[place].slot.owner)
	if len(siblings) <= 2 {
		return ring // one cut gives both pieces the same corners
	}
	s.ring = s.ring[:0]
	for i, from := range ring {
		s.seam = s.seam[:0]
		for _, other := range siblings {
			s.findSeam(from, ring[(i+1)%len(ring)], store.ring(&pieces[other.place]))
		}
		slices.SortFunc(s.seam, func(p, q seamPoint) int { return cmp.Compare(p.along, q.along) })
		s.ring = append(s.ring, from)
		for n, p := range s.seam {
			if n == 0 || p.along-s.seam[n-1].along > inPlane {
				s.ring = append(s.ring, p.at)
			}
		}
	}
	return s.ring
}

// findSeam adds the corners that lie between the ends of a side.
func (s *stitcher) findSeam(from, to world.Vec3, corners []world.Vec3) {
	length, dir := to.Sub(from).Len(), to.Sub(from).Unit()
	for _, corner := range corners {
		along := corner.Sub(from).Dot(dir)
		onLine := corner.Sub(from.Add(dir.Scale(along))).Len() < inPlane
		if onLine && inPlane < along && along < length-inPlane {
			s.seam = append(s.seam, seamPoint{along, corner})
		}
	}
}
