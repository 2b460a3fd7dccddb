package world

import (
	"cmp"
	"fmt"
	"slices"

	"re2dlab/world/jsonc"
)

// A Room is a volume of air that the author drew, with the light and fog written for it.
// The air under a solid that has its own light or fog counts as a room too.
type Room struct {
	ID    string
	Light LightSpec
	Fog   FogSpec
}

// A Zone is a room where it lies in one particular other room, from which it takes the light
// and fog that it leaves out. Outer is None for a room that stands alone, and else an earlier zone.
type Zone struct {
	Room  RoomID
	Outer ZoneID
}

// A LightSpec is span light as maps and scripts write it.
type LightSpec struct {
	Level   *float64     `json:"level" is:"short,min=0,max=4" doc:"0 is dark and 1 shows pictures as they are. Default 1."`
	Color   *Color       `json:"color" doc:"The colour of the room's light. Default #ffffff."`
	Flicker *FlickerSpec `json:"flicker" doc:"Multiplies the level, as time passes."`
}

// A FogSpec is fog as maps and scripts write it.
type FogSpec struct {
	Color   *Color   `json:"color" doc:"What distant things fade to. Default #000000."`
	Density *float64 `json:"density" is:"min=0,max=1000" doc:"Per metre. Default 0, no fog."`
	Start   *float64 `json:"start" is:"min=0,max=100000" doc:"Metres from the eye that stay clear."`
}

// An Ambience is the light and fog of a span, with nothing left out.
type Ambience struct {
	Level                float64
	Flicker              Flicker // see LevelAt
	Color, FogColor      Color
	FogDensity, FogStart float64
}

// LevelAt returns the level at a time, flicker included.
func (a *Ambience) LevelAt(time float64) float64 { return a.Level * a.Flicker.at(time) }

// under returns r with what over gives laid on top.
func (r Room) under(over Room) Room {
	r.Light.Level = cmp.Or(over.Light.Level, r.Light.Level)
	r.Light.Color = cmp.Or(over.Light.Color, r.Light.Color)
	r.Light.Flicker = cmp.Or(over.Light.Flicker, r.Light.Flicker)
	r.Fog.Color = cmp.Or(over.Fog.Color, r.Fog.Color)
	r.Fog.Density = cmp.Or(over.Fog.Density, r.Fog.Density)
	r.Fog.Start = cmp.Or(over.Fog.Start, r.Fog.Start)
	return r
}

// SetRoom changes what the specs give of a room's light and fog.
func (s *State) SetRoom(id RoomID, light LightSpec, fog FogSpec) {
	if s.Rooms == nil {
		s.Rooms = map[RoomID]Room{}
	}
	s.Rooms[id] = s.Rooms[id].under(Room{Light: light, Fog: fog})
}

// Ambience returns the present light and fog of a zone.
func (s *State) Ambience(id ZoneID) Ambience {
	if id == None {
		return Ambience{Level: 1, Color: White}
	}
	zone := s.World.Zones[id]
	a, room := s.Ambience(zone.Outer), s.World.Rooms[zone.Room].under(s.Rooms[zone.Room])
	set(&a.Level, room.Light.Level)
	set(&a.Color, room.Light.Color)
	if room.Light.Flicker != nil {
		a.Flicker = room.Light.Flicker.Flicker()
	}
	set(&a.FogColor, room.Fog.Color)
	set(&a.FogDensity, room.Fog.Density)
	set(&a.FogStart, room.Fog.Start)
	return a
}

// RoomOf returns the room that a span's floor lies in.
func (w *World) RoomOf(id SpanID) *Room { return &w.Rooms[w.Zones[w.Spans[id].Zone].Room] }

// FindRoom returns the room with an id. The error suggests another.
func (w *World) FindRoom(id string) (RoomID, error) {
	if i := slices.IndexFunc(w.Rooms, func(r Room) bool { return r.ID == id }); i >= 0 {
		return RoomID(i), nil
	}
	ids := make([]string, len(w.Rooms))
	for i := range ids {
		ids[i] = w.Rooms[i].ID
	}
	return None, fmt.Errorf("the map has no room %q%s", id, jsonc.Hint(id, ids))
}

// RoomAmbience returns the present light and fog of a room, where it lies in the first room around it.
func (s *State) RoomAmbience(id RoomID) Ambience {
	return s.Ambience(ZoneID(slices.IndexFunc(s.World.Zones, func(z Zone) bool { return z.Room == id })))
}
