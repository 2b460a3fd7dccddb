package queue

import (
	"re2dlab/renderer/internal/vec"
	"re2dlab/world"
)

// An Ambience is Ambience in world.vert.
type Ambience struct{ light, fog, rest vec.Vec4 }

// fadeRate is how fast the dimmest span fades with distance; tuned on final_acceptance.
const fadeRate = 0.15

// ambiences lists the light and fog of the zones that a frame shows.
type ambiences struct {
	list   []Ambience
	zones  []world.ZoneID // of each in list
	places []uint32       // by zone plus 1: its place in list plus 1
}

func (a *ambiences) reset(w *world.World) {
	for _, zone := range a.zones {
		a.places[zone+1] = 0
	}
	a.list = a.list[:0]
	a.zones = a.zones[:0]
	if len(a.places) <= len(w.Zones) {
		a.places = make([]uint32, len(w.Zones)+1)
	}
}

// of returns the entry for a span, or for the outside if that is None.
func (a *ambiences) of(s *world.State, span world.SpanID, o *Options) uint32 {
	zone := world.ZoneID(world.None)
	if span != world.None {
		zone = s.World.Spans[span].Zone
	}
	if a.places[zone+1] == 0 {
		a.list = append(a.list, newAmbience(s.Ambience(zone), s.Time, o))
		a.zones = append(a.zones, zone)
		a.places[zone+1] = uint32(len(a.list))
	}
	return a.places[zone+1] - 1
}

func newAmbience(air world.Ambience, time float64, o *Options) Ambience {
	level, color := air.LevelAt(time), air.Color
	out := Ambience{rest: vec.Vec4{float32(air.FogStart), float32(level)}}
	if o.Unlit {
		level, color = 1, world.White
	}
	fade := 0.0
	if o.DistanceFade {
		dim := max(1-level, 0)
		fade = fadeRate * dim * dim
	}
	out.light = vec.Linear(color, level*level, fade)
	if o.Fog && air.FogDensity != 0 {
		out.fog = vec.Linear(air.FogColor, 1, air.FogDensity)
	}
	return out
}
