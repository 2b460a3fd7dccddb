package world

import "re2dlab/world/internal/heights"

// A Light is a dynamic point light.
type Light struct {
	Key               Key
	ID                string
	At                Vec3
	Radius, Intensity float64
	Color             Color
	Shadow            bool
	Flicker           Flicker
	Dies              float64 // the time after which it is gone; 0 is never

	static *StaticLight
}

// NewLight returns a light with the default settings.
func NewLight() Light {
	return Light{At: Vec3{H: 1.5}, Radius: 8, Intensity: 1, Color: White, Shadow: true}
}

// LightProps is the table of a light's properties. Maps, `$`, the inspector and goldens all go by it.
type LightProps struct {
	X         float64 `json:"x" is:"min=-100000,max=100000" doc:"Metres to the east."`
	Y         float64 `json:"y" is:"min=-100000,max=100000" doc:"Metres to the north."`
	H         float64 `json:"h" is:"min=-100000,max=100000" doc:"Metres up."`
	Radius    float64 `json:"radius" is:"min=0,max=1000" doc:"Metres at which it has faded to nothing. Default 8."`
	Intensity float64 `json:"intensity" is:"min=0,max=1000" doc:"How bright it is. Default 1."`
	Color     Color   `json:"color" doc:"The light's colour."`
	Shadow    bool    `json:"shadow" doc:"Whether it casts shadows. Default true."`
	Flicker   Flicker `json:"flicker"`
}

// Props returns the light's properties.
func (l *Light) Props() LightProps {
	return LightProps{
		X: l.At.X, Y: l.At.Y, H: l.At.H,
		Radius: l.Radius, Intensity: l.Intensity, Color: l.Color, Shadow: l.Shadow, Flicker: l.Flicker,
	}
}

// SetProps gives the light these properties.
func (l *Light) SetProps(p *LightProps) {
	l.At = Vec3{p.X, p.Y, p.H}
	l.Radius = p.Radius
	l.Intensity = p.Intensity
	l.Color = p.Color
	l.Shadow = p.Shadow
	l.Flicker = p.Flicker
}

// A StaticLight is a light of the map, with every span that it can reach, wherever the movers are.
type StaticLight struct {
	Light
	Spans []SpanID
}

// Candidates returns the compiler's list of the spans that the light can ever reach. There is
// none for a script's light, or for one that has moved or grown.
func (l *Light) Candidates() ([]SpanID, bool) {
	if l.static == nil || l.At != l.static.At || l.Radius > l.static.Radius {
		return nil, false
	}
	return l.static.Spans, true
}

// Power returns the light's intensity at a time, flicker included.
func (l *Light) Power(time float64) float64 { return l.Intensity * l.Flicker.at(time) }

// Falloff is the share of a light that is left at a distance: 1 at the light, and 0 with zero
// slope at its radius, so that the pool has no rim.
func Falloff(distance, radius float64) float64 {
	if distance >= radius {
		return 0
	}
	x := 1 - distance*distance/(radius*radius)
	return x * x
}

// Brightness returns the luminance of the light at its centre, without flicker.
func (l *Light) Brightness() float64 { return l.Intensity * l.Color.luminance() }

// seatGap keeps a light off the surfaces around it, so that each of them has a side that faces it.
const seatGap = 0.005

// Seat returns where a light at p shines from, and its span. A light on a wall, floor or
// ceiling shines from just inside the air; one deeper in a solid, or outside, has no span.
func (s *State) Seat(p Vec3) (Vec3, SpanID) {
	span := s.airAt(p)
	for i := 0; span == None && i < len(seatProbes); i++ {
		span = s.airAt(p.Add(seatProbes[i].Scale(seatGap)))
	}
	if span == None {
		return p, None
	}
	seat, surfaces := p, s.World.Spans[span].Surfaces
	for id := surfaces.First; id < surfaces.End; id++ {
		if s.World.Surfaces[id].Kind == Wall {
			near := heights.Around(seat.H, 2*seatGap)
			id = SurfaceID(s.World.skip(&s.World.surfaceTree, int32(id), int32(surfaces.End), near))
			if id >= surfaces.End {
				break
			}
		}
		f := &s.World.Surfaces[id]
		if f.Kind == Wall && (!s.World.surfaceBounds[id].Within(seat, 2*seatGap) || !s.covers(&f.Band, seat, seatGap)) {
			continue
		}
		if gap := s.Facing(id, seat); f.Kind.Opaque() && gap < seatGap {
			seat = seat.Add(f.Normal.Scale(seatGap - gap))
		}
	}
	if moved := s.airAt(seat); moved != None {
		return seat, moved
	}
	return p, s.airAt(p)
}

var seatProbes = [...]Vec3{
	{0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0},
	{1, 1, -1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, -1}, {1, 1, 1}, {1, -1, 1}, {-1, 1, 1}, {-1, -1, 1},
}

// LightAt returns the span's level plus the luminance of the dynamic light that reaches a point,
// and 0 outside the world. A light with shadows reaches it along an open straight line, one
// without through open openings. Budgets and render settings play no part.
func (s *State) LightAt(p Vec3) float64 {
	span := s.SpanAt(p)
	if span == None {
		return 0
	}
	ambience := s.Ambience(s.World.Spans[span].Zone)
	sum := ambience.LevelAt(s.Time)
	for i := range s.Lights {
		l := &s.Lights[i]
		if l.At.Sub(p).Len() < l.Radius+2*seatGap {
			if from, seat := s.Seat(l.At); seat != None && s.reaches(l, from, seat, p, span) {
				sum += l.Power(s.Time) * l.Color.luminance() * Falloff(from.Sub(p).Len(), l.Radius)
			}
		}
	}
	return sum
}

func (s *State) reaches(l *Light, from Vec3, seat SpanID, p Vec3, span SpanID) bool {
	if l.Shadow {
		return s.Clear(from, p)
	}
	seen := map[SpanID]bool{seat: true}
	for queue := []SpanID{seat}; len(queue) > 0 && !seen[span]; queue = queue[1:] {
		for way := range s.World.waysAbout(queue[0], heights.Around(from.H, l.Radius)) {
			if !seen[way.to] && s.admits(way, from, l.Radius) {
				seen[way.to], queue = true, append(queue, way.to)
			}
		}
	}
	return seen[span]
}

// admits reports whether an opening is open and a sphere touches it.
func (s *State) admits(way way, centre Vec3, radius float64) bool {
	from, to := s.World.Ends(way.edge)
	lo, hi, open := s.Extent(&s.World.Openings[way.opening].Band, from, to)
	return open && touches(centre, radius, from, to, lo, hi)
}

// touches reports whether a sphere reaches the upright rectangle over a segment.
func touches(centre Vec3, radius float64, from, to Vec2, lo, hi float64) bool {
	d := centre.XY().NearestOn(from, to).Sub(centre.XY()).At(outside(centre.H, lo, hi))
	return d.Dot(d) < radius*radius
}
