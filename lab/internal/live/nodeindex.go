package live

import (
	"iter"
	"slices"

	"re2dlab/world"
)

// NodeKinds are the kinds of object that a state holds in lists, and that `$` can select.
var NodeKinds = []world.Kind{world.KindMover, world.KindLight, world.KindSprite, world.KindDecal}

// A nodeIndex finds the nodes of one state without a search. It has every node that exists, and may
// still have some whose life has run out. Nodes only ever move toward the front of their list, so
// a node is at its remembered place or before it.
type nodeIndex struct {
	state    *world.State
	places   map[world.Object]int
	named    map[string][]world.Object // by id
	searched int                       // steps taken from remembered places, since the index was made
}

// Making the index costs about this many steps of a search for each node.
const indexCost = 16

// index returns the index of the present state. It is made anew once that is cheaper than keeping it.
func (s *Scene) index() *nodeIndex {
	const slack = 64
	count := slack
	for _, kind := range NodeKinds {
		count += s.count(kind)
	}
	x := &s.nodes
	if x.state == s.state && len(x.places) <= 2*count && x.searched <= indexCost*count {
		return x
	}
	*x = nodeIndex{state: s.state, places: make(map[world.Object]int, count), named: map[string][]world.Object{}}
	for _, kind := range NodeKinds {
		for o, place := range s.Nodes(kind) {
			x.add(o, place)
		}
	}
	return x
}

func (x *nodeIndex) add(o world.Object, place int) {
	if _, known := x.places[o]; !known && o.ID != "" {
		x.named[o.ID] = append(x.named[o.ID], o)
	}
	x.places[o] = place
}

func (x *nodeIndex) forget(o world.Object) {
	delete(x.places, o)
	others := slices.DeleteFunc(x.named[o.ID], func(other world.Object) bool { return other == o })
	if len(others) == 0 {
		delete(x.named, o.ID)
	} else {
		x.named[o.ID] = others
	}
}

func (s *Scene) noteAdded(kind world.Kind, place int) { s.index().add(s.nodeAt(kind, place), place) }

func (s *Scene) count(kind world.Kind) int {
	switch kind {
	case world.KindMover:
		return len(s.state.Movers)
	case world.KindLight:
		return len(s.state.Lights)
	case world.KindSprite:
		return len(s.state.Sprites)
	case world.KindDecal:
		return len(s.state.Decals)
	}
	return 0
}

// nodeAt returns the node at a place of its kind's list, with its key.
func (s *Scene) nodeAt(kind world.Kind, place int) world.Object {
	switch state := s.state; kind {
	case world.KindMover:
		return world.Object{Kind: kind, ID: state.World.Movers[place].ID}
	case world.KindLight:
		return world.Object{Kind: kind, ID: state.Lights[place].ID, Key: state.Lights[place].Key}
	case world.KindSprite:
		return world.Object{Kind: kind, ID: state.Sprites[place].ID, Key: state.Sprites[place].Key}
	default:
		return world.Object{Kind: kind, ID: state.Decals[place].ID, Key: state.Decals[place].Key}
	}
}

// Nodes yields the nodes of a kind, with their keys, and their places in the state's list.
func (s *Scene) Nodes(kind world.Kind) iter.Seq2[world.Object, int] {
	return func(yield func(world.Object, int) bool) {
		for place := range s.count(kind) {
			o := s.nodeAt(kind, place)
			if !s.pending.removed[o.Key] && !yield(o, place) {
				return
			}
		}
	}
}

// Named is Nodes for those of any kind that have an id.
func (s *Scene) Named(id string) iter.Seq2[world.Object, int] {
	return func(yield func(world.Object, int) bool) {
		for _, o := range slices.Clone(s.index().named[id]) {
			if place, ok := s.findExactly(o); ok && !yield(o, place) {
				return
			}
		}
	}
}

// Find returns the place of a mover, light, sprite or decal in the state's list.
// Of several with the id of a name without a key, it finds the last.
func (s *Scene) Find(o world.Object) (place int, ok bool) {
	if o.Key != 0 {
		return s.findExactly(o)
	}
	for other, at := range s.Named(o.ID) {
		if other.Kind == o.Kind {
			place = max(place, at)
			ok = true
		}
	}
	return place, ok
}

func (s *Scene) findExactly(o world.Object) (place int, ok bool) {
	x := s.index()
	remembered, ok := x.places[o]
	if !ok {
		return 0, false
	}
	place = min(remembered, s.count(o.Kind)-1)
	for place >= 0 && s.nodeAt(o.Kind, place) != o {
		place--
	}
	x.searched += remembered - place
	if place < 0 {
		x.forget(o)
		return 0, false
	}
	x.places[o] = place
	return place, true
}
