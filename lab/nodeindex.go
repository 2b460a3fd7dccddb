package lab

import (
	"fmt"
	"slices"

	"re2dlab/world"
)

// A nodeIndex finds the nodes of one state without a search. It has every node that exists, and may
// still have some whose life has run out. Nodes only ever move toward the front of their list, so
// a node is at its remembered place or before it.
type nodeIndex struct {
	state    *world.State
	places   map[ref]int
	named    map[string][]ref // by id
	searched int              // steps taken from remembered places, since the index was made
}

// Making the index costs about this many steps of a search for each node.
const indexCost = 16

// index returns the index of the present state. It is made anew once that is cheaper than keeping it.
func (l *Lab) index() *nodeIndex {
	s, x := l.state, &l.nodes
	const slack = 64
	count := len(s.Movers) + len(s.Lights) + len(s.Sprites) + len(s.Decals) + slack
	if x.state != s || len(x.places) > 2*count || x.searched > indexCost*count {
		*x = nodeIndex{state: s, places: make(map[ref]int, count), named: map[string][]ref{}}
		l.eachNode(x.add)
	}
	return x
}

func (x *nodeIndex) add(r ref, place int) {
	if _, known := x.places[r]; !known && r.ID != "" {
		x.named[r.ID] = append(x.named[r.ID], r)
	}
	x.places[r] = place
}

func (x *nodeIndex) forget(r ref) {
	delete(x.places, r)
	others := slices.DeleteFunc(x.named[r.ID], func(other ref) bool { return other == r })
	if len(others) == 0 {
		delete(x.named, r.ID)
	} else {
		x.named[r.ID] = others
	}
}

func (l *Lab) isAt(r ref, i int) bool {
	s := l.state
	switch r.list() {
	case moverList:
		return i < len(s.Movers) && s.World.Movers[i].ID == r.ID
	case lightList:
		return i < len(s.Lights) && s.Lights[i].Key == r.Key
	case decalList:
		return i < len(s.Decals) && s.Decals[i].Key == r.Key
	}
	return i < len(s.Sprites) && s.Sprites[i].Key == r.Key
}

// find returns a node's place in its list.
func (l *Lab) find(r ref) (int, error) {
	x := l.index()
	if remembered, ok := x.places[r]; ok {
		place := remembered
		for place >= 0 && !l.isAt(r, place) {
			place--
		}
		x.searched += remembered - place
		if place >= 0 {
			x.places[r] = place
			return place, nil
		}
		x.forget(r)
	}
	return 0, fmt.Errorf("%v is gone: it was removed, its life ran out, or the map no longer has it", r)
}

// eachMatch yields the nodes that one term of a selector finds, with their places.
func (l *Lab) eachMatch(term ref, yield func(ref, int)) {
	if term.ID != "" {
		for _, r := range slices.Clone(l.index().named[term.ID]) {
			if place, err := l.find(r); err == nil && r.matches(term.Tag, "") {
				yield(r, place)
			}
		}
		return
	}
	matching := func(r ref, place int) {
		if r.matches(term.Tag, "") {
			yield(r, place)
		}
	}
	if term.Tag == "*" {
		l.eachNode(matching)
	} else {
		l.eachNodeIn(term.list(), matching)
	}
}
