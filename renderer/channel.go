package renderer

import (
	"re2dlab/renderer/internal/lightlist"
	"re2dlab/renderer/internal/queue"
	"re2dlab/world"
)

// A Channel is one of the values that go into a pixel. All but Final and Overdraw are those
// of the nearest opaque or cut-out thing, and see neither decals nor translucency.
type Channel int32

// The channels match inspect.glsl. A scalar is in Value.RGB[0], and is -1 where there is none.
const (
	Final        Channel = iota // the picture
	Tint                        // View.Tint of the owner, as sRGB
	Depth                       // metres along the view direction; none for the sky, whose surface's depth is in RGB[1]
	Level                       // the span's light level
	LightCount                  // the lights paired with the owner whose radius and cone hold the point
	Shadow                      // the share of those lights that shadows leave; see also Value.Arrival
	Normal                      // in world axes, after the normal map
	Emissive                    // linear
	Overdraw                    // fragments rasterised, whether they pass the depth test or not
	Albedo                      // linear
	SpanLight                   // linear, with distance and orientation contrast
	Dynamic                     // linear: the sum of the dynamic lights
	Fog                         // the share that fog leaves; RGB[1] is the opacity
	Shaded                      // linear: the colour before decals, translucency and post effects
	Unshadowed                  // linear: Dynamic without shadows and normal maps
	Unmapped                    // linear: Dynamic without normal maps
	TexelDensity                // texels of the albedo picture a metre; none for a plain colour
	MipLevel                    // the level of that picture that is sampled; likewise
	Own                         // linear: what the user's view with the name View.Own returns; the sky has no owner
)

func (c Channel) needsLights() bool {
	return c == Final || c == Dynamic || c == Shaded || c == Unmapped || c == Own || c.showsShadowedLights()
}

// showsShadowedLights reports whether a light counts even where none of it arrives.
func (c Channel) showsShadowedLights() bool { return c == LightCount || c == Shadow || c == Unshadowed }

// A View shows a channel instead of the picture. The zero View is the picture.
type View struct {
	Channel Channel
	Own     string // the name of one of the frame's [shaders.Set.Views]
	Scale   Scale
	// Light, unless 0, is the only dynamic light that counts.
	Light world.Key
	// FirstProbed is the place in an Inspection's Lights of the first that [Value.Arrival] tells of.
	FirstProbed int
	// Prepare is called once visibility is known, and may draw over the view.
	Prepare func(*world.Sight, *Overlay)
	Tint    func(Owner) world.Color
}

// A Scale turns values into colours.
type Scale struct {
	Low, High   float64
	Logarithmic bool
	// Stops, two or more, colour a scalar from Low to High. Without any, the three values
	// from Low to High are red, green and blue: in linear light, or as sRGB if Encoded.
	Stops   []world.Color
	Encoded bool
	Blank   world.Color // where there is no value
}

func (s *Scale) hasRamp() bool { return len(s.Stops) >= 2 }

// Along returns the colour at a share from 0 to 1 of the way through two or more stops.
func Along(stops []world.Color, share float64) world.Color {
	place := min(max(share, 0), 1) * float64(len(stops)-1)
	step := min(int(place), len(stops)-2)
	return stops[step].Mix(stops[step+1], place-float64(step))
}

// An Owner is the surface or sprite that a pixel shows. The other is None; both are where nothing is drawn.
type Owner struct {
	Surface world.SurfaceID
	Sprite  int // index in State.Sprites
}

// Nothing is the owner of a pixel where nothing is drawn.
var Nothing = Owner{world.None, world.None}

// Span returns the span that the surface belongs to or the sprite stands in, or None.
func (o Owner) Span(s *world.State) world.SpanID {
	switch {
	case o.Surface != world.None:
		return s.World.Surfaces[o.Surface].Span
	case o.Sprite != world.None:
		return s.SpanOfSprite(&s.Sprites[o.Sprite])
	}
	return world.None
}

// A Value is a channel at one pixel.
type Value struct {
	RGB   [3]float32
	owner float32
}

// Owner returns what the pixel shows. The Overdraw channel has no owners.
func (v Value) Owner() Owner { return decodeOwner(v.owner) }

func decodeOwner(owner float32) Owner {
	surface, sprite := queue.DecodeOwner(owner)
	return Owner{surface, sprite}
}

// ProbedLights is the number of lights that one value of the Shadow channel tells of.
const ProbedLights = lightlist.ProbedLights

// Arrival reports, in the Shadow channel, whether shadows leave any of a light, and whether all. The
// light is counted from the view's FirstProbed.
func (v Value) Arrival(light int) (some, all bool) {
	return uint32(v.RGB[1])>>light&1 != 0, uint32(v.RGB[2])>>light&1 != 0
}
