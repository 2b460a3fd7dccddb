package world

import "math"

// A Body is an upright ellipsoid of about a sprite's size. It decides how strong the sprite's shadows are.
type Body struct {
	Middle Vec3
	Half   Vec2 // of its width and height
}

// Body returns that of a billboard, whose picture is the cutout's.
func (c *Cutout) Body(p *Sprite) Body {
	return Body{
		Middle: p.At.Add(Vec3{H: -(c.Min.Y + c.Max.Y) / 2}),
		Half:   Vec2{math.Abs(c.Max.X-c.Min.X) / 2, math.Abs(c.Max.Y-c.Min.Y) / 2},
	}
}

// Body returns that of a character.
func (c *Character) Body(p *Sprite) Body {
	const filled = 0.7 // of a frame's side
	return Body{Middle: p.At.Add(Vec3{H: c.Center * p.Scale}), Half: VecOf(c.Size).Scale(p.Scale * filled / 2)}
}

// nearestTo returns the point of its upright axis that is nearest to another.
func (b *Body) nearestTo(p Vec3) Vec3 {
	return b.Middle.XY().At(greater(b.Middle.H-b.Half.Y, lesser(p.H, b.Middle.H+b.Half.Y)))
}

// Glare returns the brightness that all lights but the suns would give a body, if nothing were in their way.
func (s *State) Glare(b *Body) (sum float64) {
	for i := range s.Lights {
		l := &s.Lights[i]
		if !l.Sun && math.Abs(l.At.X-b.Middle.X) < l.Radius && math.Abs(l.At.Y-b.Middle.Y) < l.Radius {
			sum += l.Brightness() * l.Share(l.At, b.nearestTo(l.At))
		}
	}
	return sum
}

// A shadow fades in between the two values of each pair.
const (
	lightWithin, lightBeside = 1.1, 1.6   // the light's distance, in half sizes of the body
	lightFaint, lightNear    = 0.03, 0.12 // its falloff there
	oneOfMany, oneOfFew      = 0.2, 0.35  // its share of the glare
	lightDim, lightBright    = 0.35, 0.7  // or else the brightness that it gives
)

// ShadowStrength returns the share of a light that a solid texel of the body's sprite stops. The shadow
// fades out for a light within the body, as a torch's own flame is, and for one that gives the body
// little: at the end of its radius, or as one of many dim ones.
func (b *Body) ShadowStrength(l *Light, glare float64) float64 {
	if l.Sun {
		return 1
	}
	falloff := Falloff(b.nearestTo(l.At).Sub(l.At).Len(), l.Radius)
	given := falloff * l.Brightness()
	if given == 0 {
		return 0
	}
	away := l.At.Sub(b.Middle)
	apart := Vec2{away.XY().Len() / greater(b.Half.X, onLine), away.H / greater(b.Half.Y, onLine)}.Len()
	prominence := greater(smoothstep(oneOfMany*glare, oneOfFew*glare, given), smoothstep(lightDim, lightBright, given))
	return prominence * smoothstep(lightWithin, lightBeside, apart) * smoothstep(lightFaint, lightNear, falloff)
}
