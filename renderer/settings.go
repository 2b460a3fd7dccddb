package renderer

import (
	"fmt"
	"slices"

	"re2dlab/world"
)

// Settings are the choices that shape a picture, besides the world's own state.
type Settings struct {
	Lighting   Lighting
	Post       Post
	Parameters *Parameters // of the user's shaders; nil leaves all at their defaults
	// NoCulling draws every surface and sprite, and NoCache works out every light and shadow
	// afresh. Neither changes the picture; they exist to check that.
	NoCulling, NoCache bool
}

// Lighting is how surfaces are lit, and the budgets for dynamic lights.
type Lighting struct {
	Mode                string  `json:"mode" enum:"classic,unlit" doc:"Classic light, or the bare pictures."`
	DistanceFade        bool    `json:"distanceFade" doc:"Span light falls off with distance."`
	OrientationContrast bool    `json:"orientationContrast" doc:"Walls differ in light by the way they face."`
	Fog                 bool    `json:"fog" doc:"Whether the rooms' fog is drawn."`
	Dynamic             bool    `json:"dynamic" doc:"Whether dynamic lights shine."`
	Shadows             Shadows `json:"shadows" enum:"none,fast,quality" doc:"None, hard edges, or smooth ones."`
	CutoutShadows       bool    `json:"cutoutShadows" doc:"Whether sprites and masked walls cast shadows."`
	MaxLights           int     `json:"maxLights" is:"min=0,max=4096" doc:"The budget of lights in a frame."`
	MaxLightsPerSpan    int     `json:"maxLightsPerSpan" is:"min=0,max=4096" doc:"The budget of lights in one span."`
	MaxShadowedLights   int     `json:"maxShadowedLights" is:"min=0,max=4096" doc:"The budget of lights with shadows."`
}

// Shines reports whether dynamic lights give any light.
func (l *Lighting) Shines() bool { return l.Dynamic && l.Mode != "unlit" }

// Shadows is a quality of shadows.
type Shadows uint8

// The qualities: none, hard edges, and soft ones.
const (
	NoShadows Shadows = iota
	FastShadows
	QualityShadows
)

var shadowNames = []string{"none", "fast", "quality"}

// Softness returns how much wider a shadow's edge is for each metre from its caster.
func (s Shadows) Softness() float64 {
	if s == QualityShadows {
		return 0.01
	}
	return 0
}

func (s Shadows) String() string { return shadowNames[s] }

// MarshalText writes the quality's name.
func (s Shadows) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the quality's name.
func (s *Shadows) UnmarshalText(text []byte) error {
	i := slices.Index(shadowNames, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a quality of shadows", text)
	}
	*s = Shadows(i)
	return nil
}

// Post is the effects on the finished picture, in the order in which they apply.
type Post struct {
	// PixelSampling takes no pass of its own.
	PixelSampling bool `json:"pixelSampling" doc:"Show every picture with blocky texels."`
	Antialias     bool `json:"antialias" doc:"Smooth the edges of the picture."`

	// Depth of field. MaxBlur is a radius in pixels of a picture 720 high.
	MaxBlur       float64 `json:"maxBlur" is:"min=0,max=32" doc:"The most blur of what is out of focus. 0 is none."`
	FocusDistance float64 `json:"focusDistance" is:"min=0,max=10000" doc:"The depth that is sharp, in metres."`
	FocusRange    float64 `json:"focusRange" is:"min=0.01,max=10000" doc:"How deep the sharp zone is, in metres."`

	Bloom          float64 `json:"bloom" is:"min=0,max=10" doc:"How much bright things glow."`
	BloomThreshold float64 `json:"bloomThreshold" is:"min=0,max=64" doc:"The brightness from which they do."`

	Exposure   float64     `json:"exposure" is:"min=0,max=64" doc:"A factor on all light."`
	Tint       world.Color `json:"tint" doc:"It multiplies the picture."`
	Tone       bool        `json:"tone" doc:"Bend highlights toward white instead of clipping them."`
	Saturation float64     `json:"saturation" is:"min=0,max=4" doc:"0 is grey, and 1 changes nothing."`
	Contrast   float64     `json:"contrast" is:"min=0.1,max=4" doc:"1 changes nothing."`
	Gamma      float64     `json:"gamma" is:"min=0.1,max=4" doc:"1 changes nothing."`

	Underwater      float64     `json:"underwater" is:"min=0,max=1" doc:"How much it looks as if under water."`
	UnderwaterColor world.Color `json:"underwaterColor" doc:"The colour of that water."`
	Flash           Flash       `json:"flash"`
	Pixel           int         `json:"pixel" is:"min=1,max=64" doc:"The side of a block, in pixels."`
	CRT             float64     `json:"crt" is:"min=0,max=1" doc:"How much it looks like a picture tube."`
}

// A Flash covers the picture with a colour. With Seconds above 0 it fades out over that time.
type Flash struct {
	Amount  float64     `json:"amount" is:"short,min=0,max=1" doc:"How much a colour covers the picture."`
	Color   world.Color `json:"color" doc:"That colour."`
	Seconds float64     `json:"seconds" is:"min=0,max=1000"`
	Since   float64     `json:"since"` // the time at which it began
}

func (f *Flash) at(time float64) float64 {
	if f.Seconds == 0 {
		return f.Amount
	}
	return f.Amount * min(1, max(0, 1-(time-f.Since)/f.Seconds))
}

// active reports whether any effect would change the picture at a time.
func (p *Post) active(time float64) bool {
	graded := p.Exposure != 1 || p.Tint != world.White || p.Tone || p.Saturation != 1 || p.Contrast != 1 || p.Gamma != 1
	filtered := p.Antialias || p.MaxBlur > 0 || p.Bloom > 0 || p.Underwater > 0 || p.Pixel > 1 || p.CRT > 0
	return graded || filtered || p.Flash.at(time) > 0
}

// DefaultSettings returns classic and dynamic light with quality shadows, and no post effect.
func DefaultSettings() Settings {
	return Settings{
		Lighting: Lighting{
			Mode: "classic", DistanceFade: true, OrientationContrast: true, Fog: true, Dynamic: true,
			Shadows: QualityShadows, CutoutShadows: true,
			MaxLights: world.MaxLights, MaxLightsPerSpan: world.MaxLights, MaxShadowedLights: world.MaxLights,
		},
		Post: Post{
			FocusDistance: 10, FocusRange: 5, BloomThreshold: 1,
			Exposure: 1, Tint: world.White, Saturation: 1, Contrast: 1, Gamma: 1, Pixel: 1,
			UnderwaterColor: world.Color{R: 0x50, G: 0xb4, B: 0xd2}, Flash: Flash{Color: world.Color{R: 255}},
		},
	}
}
