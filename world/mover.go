package world

import "math"

// A Mover slides some planes up and down: a door's ceiling, a lift's floor, both faces of a platform.
type Mover struct {
	ID, Kind string     // "door", "lift" or "platform"
	Offsets  [2]float64 // added to its planes at positions 0 and 1
	Seconds  float64    // for the whole travel
	Start    float64    // its position at first
}

// A Motion is where a mover is, from 0 (shut, or as written) to 1, and where it is going.
type Motion struct {
	Position, Target float64
	Rate             float64 // of Position, per second
}

// A sprite this near to a moving floor stands on it.
const rideTolerance = 0.02

func (s *State) offset(id MoverID) float64 {
	if id == None {
		return 0
	}
	o := &s.World.Movers[id].Offsets
	t := s.Movers[id].Position
	return o[0]*(1-t) + o[1]*t
}

// Move sends a mover to a position from 0 to 1, arriving after the given time; 0 is at once.
func (s *State) Move(id MoverID, position, seconds float64) {
	m := &s.Movers[id]
	m.Target, m.Rate = position, 0
	if seconds > 0 {
		m.Rate = math.Abs(position-m.Position) / seconds
	} else {
		s.place(id, position)
	}
}

func (s *State) advanceMovers(dt float64) {
	for id := range s.Movers {
		m := &s.Movers[id]
		if m.Position == m.Target {
			continue
		}
		// Steps that add up to the travel must arrive, whatever their rounding.
		if left, step := m.Target-m.Position, m.Rate*dt; math.Abs(left) > step+timeTolerance {
			s.place(MoverID(id), m.Position+math.Copysign(step, left))
		} else {
			s.place(MoverID(id), m.Target)
		}
	}
}

// place puts a mover at a position, with the sprites that stand on it.
func (s *State) place(id MoverID, position float64) {
	o := s.World.Movers[id].Offsets
	rise := (o[1] - o[0]) * (position - s.Movers[id].Position)
	for i := range s.Sprites {
		if at := &s.Sprites[i].At; s.World.moverBounds[id].Within(*at, rideTolerance) && s.standsOn(id, *at) {
			at.H += rise
		}
	}
	s.Movers[id].Position = position
}

func (s *State) standsOn(id MoverID, feet Vec3) bool {
	span := s.airAt(feet.Add(Vec3{H: rideTolerance}))
	if span == None {
		return false
	}
	for _, p := range s.World.Spans[span].Floors {
		if s.World.Planes[p].Mover == id && math.Abs(s.Height(p, feet.XY())-feet.H) <= rideTolerance {
			return true
		}
	}
	return false
}
