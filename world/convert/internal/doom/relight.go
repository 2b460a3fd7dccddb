package doom

import (
	"image"
	"image/color"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
)

// A lamp is the light that a type of thing gets from --relight. The figures are ours, chosen by eye.
type lamp struct {
	radius, intensity float64 // the radius in metres
	flame             bool
}

var (
	electricLamp = lamp{radius: 9, intensity: 1.6}
	tallTorch    = lamp{radius: 9, intensity: 1.8, flame: true}
	shortTorch   = lamp{radius: 7, intensity: 1.6, flame: true}
)

var lamps = map[int]lamp{
	2028: electricLamp, 85: electricLamp, 86: electricLamp,
	44: tallTorch, 45: tallTorch, 46: tallTorch, 70: tallTorch,
	55: shortTorch, 56: shortTorch, 57: shortTorch, 35: shortTorch,
	29: {radius: 4.5, intensity: 1.2, flame: true},
	34: {radius: 3, intensity: 1, flame: true},
}

// A glow is the colour of a sprite's brightest texels, and how far above its feet they lie.
type glow struct {
	color  world.Color
	height float64
}

// A hueBin sums the texels of one sixth of the colour wheel.
type hueBin struct {
	light        [3]float64
	rows, weight float64
}

// hueOf returns the primary or secondary colour that is nearest in hue, as a bit for each channel. Grey is 7.
func hueOf(c color.NRGBA) (bits int) {
	middle := (int(max(c.R, c.G, c.B)) + int(min(c.R, c.G, c.B))) / 2
	for i, channel := range [3]uint8{c.R, c.G, c.B} {
		if int(channel) >= middle {
			bits |= 1 << i
		}
	}
	return bits
}

// glowOf weighs texels steeply by their brightness, and favours those with a hue, since the core of any
// flame is white. It takes the strongest hue and those next to it, so that a green lamp with a red cap is green.
func glowOf(p *image.NRGBA, feet int) glow {
	var bins [8]hueBin
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			c := p.NRGBAAt(x, y)
			most, least := float64(max(c.R, c.G, c.B))/255, float64(min(c.R, c.G, c.B))/255
			weight := math.Pow(most, 4) * (0.1 + most - least) * float64(c.A)
			bins[hueOf(c)].add(hueBin{linear(c), float64(y) + 0.5, 1}, weight)
		}
	}
	strongest := 0
	for hue, bin := range bins {
		if bin.weight > bins[strongest].weight {
			strongest = hue
		}
	}
	var sum hueBin
	for hue, bin := range bins {
		if bits.OnesCount(uint(hue^strongest)) <= 1 {
			sum.add(bin, 1)
		}
	}
	if sum.weight == 0 {
		return glow{world.White, float64(feet) / 2}
	}
	// A pure hue would leave walls of the other hues black.
	const whiteness = 0.1
	return glow{lightColor(sum.light, whiteness), float64(feet) - sum.rows/sum.weight}
}

func (b *hueBin) add(other hueBin, times float64) {
	for i, light := range other.light {
		b.light[i] += times * light
	}
	b.rows += times * other.rows
	b.weight += times * other.weight
}

// lightColor returns a hue at full brightness, with a share of white.
func lightColor(light [3]float64, whiteness float64) world.Color {
	most := slices.Max(light[:])
	if most == 0 {
		return world.White
	}
	for i := range light {
		light[i] = whiteness + (1-whiteness)*light[i]/most
	}
	return world.Encode(light)
}

// addLamp gives a thing that shines a light, unless the map has put one of its own beside it.
func (c *converter) addLamp(n int, t *wad.Thing, g glow, in *sector, ownLights []draft.Light) {
	const beside = 1.5 // metres
	kind, shines := lamps[t.Type]
	at := draft.Point{metres(t.X), metres(t.Y)}
	h := metres(in.heightInAir(at, t.Height+g.height))
	isBeside := func(l draft.Light) bool {
		return math.Hypot(l.X-at[0], l.Y-at[1]) < beside && math.Abs(l.H-h) < 2*beside
	}
	if !shines || !c.hasRoomForLight(thingPlace(n)) || slices.ContainsFunc(ownLights, isBeside) {
		return
	}
	l := draft.Light{
		ID: "lamp-" + strconv.Itoa(n), X: at[0], Y: at[1], H: round(h),
		Radius: kind.radius, Intensity: kind.intensity, Color: g.color, Shadow: true,
	}
	if kind.flame {
		l.Flicker = &draft.Flicker{Wave: world.Noise, Min: 0.8, Rate: 9, Seed: n + 1}
	}
	c.Map.Lights = append(c.Map.Lights, l)
	c.Counts["lamps"]++
}

// addSun adds a sun in the colour of the sky, if some room lies under that. It is as bright as the
// light that the map gives those rooms, so a night stays a night.
func (c *converter) addSun(sky *panorama) {
	const yaw, pitch, whiteness, brightest = 55, -48, 0.65, 1.6
	var light, area float64
	for n := range c.sectors {
		if s := &c.sectors[n]; s.open && s.sky(ceiling) {
			light += level(s.Light) * level(s.Light) * s.area
			area += s.area
		}
	}
	if area == 0 || !c.hasRoomForLight(place{}) {
		return
	}
	c.Map.Lights = append(c.Map.Lights, draft.Light{
		ID: "sun", Type: "sun", Yaw: yaw, Pitch: pitch, Shadow: true,
		Color: lightColor(sky.upperMean(), whiteness), Intensity: round(clamp(2*light/area, 0.2, brightest)),
	})
}
