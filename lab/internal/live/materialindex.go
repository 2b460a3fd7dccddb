package live

import (
	"slices"

	"re2dlab/world"
)

// A materialIndex does what a state's Material and SetMaterial do, without a search and a copy of
// the whole list for each. The zero value is ready, and it follows whatever state it is given.
type materialIndex struct {
	state   *world.State
	ids     map[string]world.MaterialID
	indexed int // how many of the state's materials are in ids; a state only ever gains some

	// own is the list that set made last. Its spare capacity is no one else's, since a state clips
	// its list before it appends.
	own []world.Material
	// Whether no clone and no renderer can have seen own, so that it may be changed in place.
	private bool
}

// find returns the id of the material with this name, or None.
func (x *materialIndex) find(s *world.State, name string) world.MaterialID {
	if x.state != s {
		*x = materialIndex{state: s, ids: map[string]world.MaterialID{}}
	}
	for ; x.indexed < len(s.Materials); x.indexed++ {
		name := s.Materials[x.indexed].Name
		if _, known := x.ids[name]; !known {
			x.ids[name] = world.MaterialID(x.indexed)
		}
	}
	if id, ok := x.ids[name]; ok {
		return id
	}
	return world.None
}

// set replaces the material of the same name, or adds it. Call share before anything else sees the state.
func (x *materialIndex) set(s *world.State, m world.Material) world.MaterialID {
	id := x.find(s, m.Name)
	if id != world.None && s.Materials[id] == m {
		return id
	}
	isOwn := len(x.own) > 0 && len(x.own) == len(s.Materials) && &x.own[0] == &s.Materials[0]
	if !isOwn || id != world.None && !x.private {
		x.own = slices.Clone(s.Materials)
		x.private = true
	}
	if id == world.None {
		id = world.MaterialID(len(x.own))
		x.own = append(x.own, m)
	} else {
		x.own[id] = m
	}
	s.Materials = x.own
	return id
}

// share makes the next change to a material copy the list, as a state promises its clones and caches.
func (x *materialIndex) share() { x.private = false }
