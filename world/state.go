package world

import (
	"maps"
	"slices"
)

// Times that differ by less are the same instant: sixty steps of 1/60 s are one second.
const timeTolerance = 1e-9

// A State is all that moves or has been set in a World. A picture is a function of it, and so
// is every query. One goroutine may use it at a time.
type State struct {
	World     *World
	Time      float64
	Movers    []Motion
	Lights    []Light
	Sprites   []Sprite
	Decals    []Decal         // oldest first
	Materials []Material      // replaced, never changed in place: see SetMaterial
	Rooms     map[RoomID]Room // what has been set over the map's light and fog
	LastKey   Key
}

// A Key names a light, sprite or decal for as long as it exists; no other ever gets it.
type Key int

// NewState returns the state of a world as its author wrote it, with the movers at their start.
func NewState(w *World) *State {
	s := &State{World: w, Movers: make([]Motion, len(w.Movers)), Materials: w.Materials}
	for i, m := range w.Movers {
		s.Movers[i] = Motion{Position: m.Start, Target: m.Start}
	}
	for i := range w.Lights {
		l := w.Lights[i].Light
		l.Key, l.static = s.NewKey(), &w.Lights[i]
		s.Lights = append(s.Lights, l)
	}
	for _, sprite := range w.Sprites {
		sprite.Key = s.NewKey()
		s.Place(&sprite, sprite.At.XY())
		s.Sprites = append(s.Sprites, sprite)
	}
	return s
}

// NewKey returns a key that has not been used. Keys grow, so appending keeps a list in their order.
func (s *State) NewKey() Key {
	s.LastKey++
	return s.LastKey
}

// Clone returns a state that shares nothing changeable with s.
func (s *State) Clone() *State {
	c := *s
	c.Movers, c.Lights = slices.Clone(s.Movers), slices.Clone(s.Lights)
	c.Sprites, c.Decals, c.Rooms = slices.Clone(s.Sprites), slices.Clone(s.Decals), maps.Clone(s.Rooms)
	return &c
}

// Advance moves the clock and the movers, and removes what has outlived its life.
func (s *State) Advance(dt float64) {
	s.Time += dt
	s.advanceMovers(dt)
	over := func(dies float64) bool { return dies > 0 && s.Time > dies+timeTolerance }
	// DeleteFunc copies each element that it asks about, so it is called only when there is work.
	for i := range s.Lights {
		if over(s.Lights[i].Dies) {
			s.Lights = slices.DeleteFunc(s.Lights, func(l Light) bool { return over(l.Dies) })
			break
		}
	}
	for i := range s.Sprites {
		if over(s.Sprites[i].Dies) {
			s.Sprites = slices.DeleteFunc(s.Sprites, func(p Sprite) bool { return over(p.Dies) })
			break
		}
	}
	s.Decals = slices.DeleteFunc(s.Decals, func(d Decal) bool { return over(d.Dies) })
}

// Material returns the id of the material with this name, or None.
func (s *State) Material(name string) MaterialID {
	return MaterialID(slices.IndexFunc(s.Materials, func(m Material) bool { return m.Name == name }))
}

// SetMaterial replaces the material of the same name, or adds it. A change makes a new
// slice, so that clones keep theirs and a cache can tell by the slice alone.
func (s *State) SetMaterial(m Material) MaterialID {
	id := s.Material(m.Name)
	if id == None {
		s.Materials = append(slices.Clip(s.Materials), m)
		return MaterialID(len(s.Materials) - 1)
	}
	if s.Materials[id] != m {
		s.Materials = slices.Clone(s.Materials)
		s.Materials[id] = m
	}
	return id
}
