package doom

import (
	"cmp"
	"math"
	"strconv"

	"re2dlab/world"
	"re2dlab/world/convert/internal/defs"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

func level(light int) float64 { return clamp(float64(light)/255, 0, 1) }

func rgb(packed int) world.Color {
	return world.Color{R: uint8(packed >> 16), G: uint8(packed >> 8), B: uint8(packed)}
}

// ownLight returns the light of a plane or side, which a key may raise, lower or replace.
func ownLight(f wad.Fields, key, absolute string, of int) int {
	if f.Flag(absolute) {
		of = 0
	}
	return of + f.Int(key, 0)
}

// The look of the sector types that change their light. The figures are ours, chosen by eye.
var flickers = map[int]draft.Flicker{
	1:  {Wave: world.Stutter, Rate: 7, Duty: 0.85},
	17: {Wave: world.Noise, Rate: 9},
	8:  {Wave: world.Pulse, Rate: 0.8},
	2:  fastBlink, 4: fastBlink, 13: fastBlink,
	3: slowBlink, 12: slowBlink,
}

var (
	fastBlink = draft.Flicker{Wave: world.Blink, Rate: 2, Duty: 0.25}
	slowBlink = draft.Flicker{Wave: world.Blink, Rate: 1, Duty: 0.15}
)

func (c *converter) lightSectors() {
	for n := range c.sectors {
		s := &c.sectors[n]
		light := &draft.SpanLight{Level: level(s.Light), Flicker: c.readType(s)}
		if color := rgb(s.More.Int("lightcolor", white)); color != world.White {
			light.Color = &color
		}
		s.ambience = draft.Ambience{Light: light, Fog: c.fog(s)}
	}
}

// fog is the thicker the darker its sector, unless that or the map says how thick it is.
func (c *converter) fog(s *sector) draft.Fog {
	const thinnest, thickest = 0.02, 0.25 // per metre
	given := defs.Fog{Color: rgb(s.More.Int("fadecolor", 0)), Density: s.More.Number("fogdensity", 0)}
	var none world.Color
	outside := s.sky(ceiling) || c.level.Hexen && s.Special&hexenTypeMask == outsideFogType
	ofMap := c.info.Fog
	if outside && c.info.OutsideFog.Color != none {
		ofMap = defs.Fog{Color: c.info.OutsideFog.Color, Density: cmp.Or(c.info.OutsideFog.Density, ofMap.Density)}
	}
	given.Color = cmp.Or(given.Color, ofMap.Color)
	if given.Color != none {
		given.Density = cmp.Or(given.Density, ofMap.Density)
	}
	density := thickest * clamp(given.Density/255, 0, 4)
	if density == 0 && given.Color != none {
		density = thinnest + (thickest-thinnest)*(1-level(s.Light))
	}
	return draft.Fog{Color: given.Color, Density: round(density)}
}

// In Hexen's numbers a sector's type is its special's low byte, and the higher bits are for play.
const hexenTypeMask, outsideFogType = 255, 87

// readType applies a sector's special, and returns its light's flicker or nil.
func (c *converter) readType(s *sector) *draft.Flicker {
	const boomMask, hexenBase, lastPhased = 31, 64, 4
	kind, seen := s.Special&boomMask, playOnly
	if c.level.Hexen {
		kind = s.Special & hexenTypeMask
		if flow, scrolls := flowOfType(kind); scrolls {
			s.flows[floor] = s.flows[floor].Add(flow)
			c.skip(playOnly, s.place(), carrying)
			return nil
		}
		if kind == secondSkyType || kind == outsideFogType {
			return nil
		}
		if 1 <= kind && kind <= lastPhased {
			seen = leftOut
		}
		kind -= hexenBase
	}
	if _, known := flickers[kind]; known {
		return c.flicker(s, kind)
	}
	if s.Special != 0 {
		c.skip(seen, s.place(), "sector special "+strconv.Itoa(s.Special))
	}
	return nil
}

// flicker returns how a sector's light moves between its own level and its darkest neighbour's, or nil.
func (c *converter) flicker(s *sector, kind int) *draft.Flicker {
	f := flickers[kind]
	own, low := level(s.Light), s.lowestAround(func(o *sector) float64 { return level(o.Light) })
	if low >= own && f.Wave == world.Blink {
		low = 0
	}
	if low >= own {
		return nil
	}
	f.Min = round(low / own)
	if kind != 8 && kind != 12 && kind != 13 { // those keep time with one another
		f.Seed = s.number + 1
	}
	c.Counts["flickering sectors"]++
	return &f
}

// round keeps a figure that needs no more precision short in the file.
func round(x float64) float64 { return math.Round(x*1e5)/1e5 + 0 }

// Light things run from 9800 to 9874. The tens give the family, and the units the kind.
const (
	firstLight, lastLight = 9800, 9874
	subtractive, cones    = 2, 4
)

const (
	steady = iota
	pulsing
	flickering
	bySector
	randomSize
)

func isLight(t *wad.Thing) bool {
	return firstLight <= t.Type && t.Type <= lastLight && t.Type%10 <= randomSize
}

// hasRoomForLight counts a light that is past the limit.
func (c *converter) hasRoomForLight(at place) bool {
	full := len(c.Map.Lights) == world.MaxLights
	if full {
		c.skip(leftOut, at, "light past the limit of "+strconv.Itoa(world.MaxLights))
	}
	return !full
}

func (c *converter) addLight(n int, t *wad.Thing, in *sector) {
	family, where := (t.Type-firstLight)/10, thingPlace(n)
	channel := func(i int) uint8 { return uint8(min(max(t.Args[i], 0), 255)) }
	l := draft.Light{
		ID: "light-" + strconv.Itoa(n), X: metres(t.X), Y: metres(t.Y), Intensity: 1, Shadow: true,
		Color: world.Color{R: channel(0), G: channel(1), B: channel(2)},
	}
	l.H = metres(in.heightInAir(draft.Point{l.X, l.Y}, t.Height))
	switch {
	case family%cones == subtractive:
		c.skip(leftOut, where, "subtractive light")
		return
	case !c.hasRoomForLight(where):
		return
	case family >= cones && t.Args[outerAngle] <= 0:
		c.skip(playOnly, where, "spot light whose outer angle is 0")
		return
	case family >= cones:
		makeSpot(&l, t)
	}
	if color, named := defs.ParseColor(t.More.Text("arg0str")); named {
		l.Color = color
	}
	if t.Dormant {
		l.Intensity = 0
	}
	size, other := max(float64(t.Args[3]), 0), max(float64(t.Args[4]), 0)
	switch kind := t.Type % 10; {
	case kind == bySector:
		size *= level(in.Light)
	case kind != steady && size != other:
		// A light that changes its size keeps the larger one, and dims in proportion.
		l.Flicker = lightFlicker(kind, t.Angle, size > other)
		l.Flicker.Min, l.Flicker.Seed, size = round(min(size, other)/max(size, other)), n+1, max(size, other)
	}
	l.Radius = min(2*size/metre, 1000)
	c.Map.Lights = append(c.Map.Lights, l)
}

// outerAngle is the argument of a spot that gives the degrees from its axis to its rim.
// The inner angle, before it, has no counterpart: every cone is soft over its outer fifth.
const outerAngle = 2

// makeSpot gives a light the colour, cone and aim of a spot thing.
func makeSpot(l *draft.Light, t *wad.Thing) {
	l.Color = rgb(t.Args[0])
	l.Cone = min(2*float64(t.Args[outerAngle]), 360)
	// A thing's pitch is positive downward, and may go past the vertical.
	angle := t.Angle
	pitch := math.Remainder(-t.More.Number("pitch", 0), 360)
	if math.Abs(pitch) > 90 {
		angle += 180
		pitch = math.Copysign(180, pitch) - pitch
	}
	l.Yaw, l.Pitch = yaw(angle), round(pitch)
}

// lightFlicker reads a light's angle as a period in tics or, for one that flickers, as the chance
// out of 360 of its first size.
func lightFlicker(kind int, angle float64, firstLarger bool) *draft.Flicker {
	rate := round(second / clamp(angle, 1, 100_000))
	switch chance := clamp(angle/360, 0.01, 0.99); {
	case kind == pulsing:
		return &draft.Flicker{Wave: world.Pulse, Rate: rate}
	case kind == randomSize:
		return &draft.Flicker{Wave: world.Noise, Rate: rate}
	case firstLarger:
		return &draft.Flicker{Wave: world.Stutter, Rate: second, Duty: round(chance)}
	default:
		return &draft.Flicker{Wave: world.Stutter, Rate: second, Duty: round(1 - chance)}
	}
}
