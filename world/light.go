package world

import (
	"fmt"
	"math"

	"re2dlab/world/internal/heights"
	"re2dlab/world/jsonc"
)

// A Light is a dynamic light: a point, a spot, which is a point with a cone, or a sun.
type Light struct {
	Key Key
	ID  string
	// Sun says that it has no place, radius or cone. It comes in through sky, and does not fall off.
	Sun               bool
	At                Vec3
	Radius, Intensity float64
	Cone              float64 // the full angle of a spot, in degrees; 0 shines all round
	Yaw, Pitch        float64 // the way that the light of a spot or sun travels, as for a camera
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

// SunPitch is the pitch of a sun that is given none. A level sun would light no floor.
const SunPitch = -45

// LightProps is the table of a light's properties. Maps, `$`, the inspector and goldens all go by it.
type LightProps struct {
	Type      string  `json:"type" enum:"point,sun" doc:"A sun has no place or falloff, and comes in through sky."`
	X         float64 `json:"x" is:"min=-100000,max=100000" doc:"Metres to the east."`
	Y         float64 `json:"y" is:"min=-100000,max=100000" doc:"Metres to the north."`
	H         float64 `json:"h" is:"min=-100000,max=100000" doc:"Metres up."`
	Radius    float64 `json:"radius" is:"min=0,max=1000" doc:"Metres at which it has faded to nothing. Default 8."`
	Cone      float64 `json:"cone" is:"min=0,max=360" doc:"A spot's full angle in degrees. 0 shines all round."`
	Yaw       float64 `json:"yaw" is:"min=-1e9,max=1e9" doc:"The way a spot or sun shines: 0 is north, 90 east."`
	Pitch     float64 `json:"pitch" is:"min=-90,max=90" doc:"Negative shines down. Default 0, and -45 for a sun."`
	Intensity float64 `json:"intensity" is:"min=0,max=1000" doc:"How bright it is. Default 1."`
	Color     Color   `json:"color" doc:"The light's colour."`
	Shadow    bool    `json:"shadow" doc:"Whether it casts shadows. Default true."`
	Flicker   Flicker `json:"flicker"`
}

// Props returns the light's properties.
func (l *Light) Props() LightProps {
	props := LightProps{
		Type: "point", X: l.At.X, Y: l.At.Y, H: l.At.H, Radius: l.Radius, Cone: l.Cone, Yaw: l.Yaw, Pitch: l.Pitch,
		Intensity: l.Intensity, Color: l.Color, Shadow: l.Shadow, Flicker: l.Flicker,
	}
	if l.Sun {
		props.Type = "sun"
	}
	return props
}

// SetProps gives the light these properties.
func (l *Light) SetProps(p *LightProps) {
	l.Sun = p.Type == "sun"
	l.At = Vec3{p.X, p.Y, p.H}
	l.Radius = p.Radius
	l.Cone = p.Cone
	l.Yaw, l.Pitch = p.Yaw, p.Pitch
	l.Intensity = p.Intensity
	l.Color = p.Color
	l.Shadow = p.Shadow
	l.Flicker = p.Flicker
}

// IsSpot reports whether the light has a cone.
func (l *Light) IsSpot() bool { return l.Cone > 0 && !l.Sun }

// Aim returns the unit direction in which the light of a spot or sun travels.
func (l *Light) Aim() Vec3 {
	sinYaw, cosYaw := math.Sincos(Radians(l.Yaw))
	sinPitch, cosPitch := math.Sincos(Radians(l.Pitch))
	return Vec3{sinYaw * cosPitch, cosYaw * cosPitch, sinPitch}
}

// coneCore is the share of a cone's angle that is at full strength.
const coneCore = 0.8

// ConeCosines returns the cosines of the angles from a spot's aim at which its light ends, and at which it is full.
func (l *Light) ConeCosines() (rim, core float64) {
	half := Radians(l.Cone / 2)
	return math.Cos(half), math.Cos(coneCore * half)
}

// Share returns how much of the light its falloff and cone leave at a point, when it shines from a seat.
func (l *Light) Share(seat, p Vec3) float64 {
	if l.Sun {
		return 1
	}
	away := p.Sub(seat)
	distance := away.Len()
	share := Falloff(distance, l.Radius)
	if l.IsSpot() && distance > 0 {
		rim, core := l.ConeCosines()
		share *= smoothstep(rim, core, away.Dot(l.Aim())/distance)
	}
	return share
}

// smoothstep rises from 0 at low to 1 at high, with no slope at either.
func smoothstep(low, high, x float64) float64 {
	if x >= high {
		return 1
	}
	if x <= low {
		return 0
	}
	t := (x - low) / (high - low)
	return t * t * (3 - 2*t)
}

// A StaticLight is a light of the map, with every span that it can reach, wherever the movers are.
type StaticLight struct {
	Light
	Spans []SpanID
}

// Candidates returns the compiler's list of the spans that the light can ever reach. There is
// none for a sun or a script's light, or for one that has moved or grown.
func (l *Light) Candidates() ([]SpanID, bool) {
	if l.static == nil || l.static.Sun || l.Sun || l.At != l.static.At || l.Radius > l.static.Radius {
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
	seat = s.offCorners(seat)
	if moved := s.airAt(seat); moved != None {
		return seat, moved
	}
	return p, s.airAt(p)
}

// offCorners moves a seat off the walls of other spans, which it may touch at their ends.
func (s *State) offCorners(seat Vec3) Vec3 {
	reach := HeightTolerance
	s.World.surfacesNear(seat, &reach, func(id SurfaceID) {
		f := &s.World.Surfaces[id]
		touches := f.Kind == Wall && seat.XY().NearestOn(f.From, f.To).Sub(seat.XY()).Len() < reach
		if touches && s.covers(&f.Band, seat, reach) {
			seat = seat.Add(f.Normal.Scale(seatGap))
		}
	})
	return seat
}

var seatProbes = [...]Vec3{
	{0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0},
	{1, 1, -1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, -1}, {1, 1, 1}, {1, -1, 1}, {-1, 1, 1}, {-1, -1, 1},
}

// FindLight returns the first light with an id.
func (s *State) FindLight(id string) (*Light, error) {
	var ids []string
	for i := range s.Lights {
		if s.Lights[i].ID == id {
			return &s.Lights[i], nil
		}
		ids = append(ids, s.Lights[i].ID)
	}
	return nil, fmt.Errorf("there is no light %q%s", id, jsonc.Hint(id, ids))
}
