package capture

import (
	"re2dlab/debugviews"
	"re2dlab/renderer"
	"re2dlab/world"
)

type cameraRecord struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	H     float64 `json:"h"`
	Yaw   float64 `json:"yaw"`
	Pitch float64 `json:"pitch"`
	FOV   float64 `json:"fov"`
}

func newCameraRecord(v world.Camera) cameraRecord {
	return cameraRecord{
		X:     v.X,
		Y:     v.Y,
		H:     v.H,
		Yaw:   v.Yaw,
		Pitch: v.Pitch,
		FOV:   v.FOV,
	}
}

func (r cameraRecord) live() world.Camera {
	return world.Camera{
		X:     r.X,
		Y:     r.Y,
		H:     r.H,
		Yaw:   r.Yaw,
		Pitch: r.Pitch,
		FOV:   r.FOV,
	}
}

type optionsRecord struct {
	Low   float64   `json:"Low"`
	High  float64   `json:"High"`
	Light world.Key `json:"Light"`
}

func newOptionsRecord(v debugviews.Options) optionsRecord {
	return optionsRecord{Low: v.Low, High: v.High, Light: v.Light}
}

func (r optionsRecord) live() debugviews.Options {
	return debugviews.Options{Low: r.Low, High: r.High, Light: r.Light}
}

type settingsRecord struct {
	Lighting   lightingRecord     `json:"Lighting"`
	Post       postRecord         `json:"Post"`
	Parameters map[string]float64 `json:"Parameters,omitempty"`
	NoCulling  bool               `json:"NoCulling"`
	NoCache    bool               `json:"NoCache"`
}

func newSettingsRecord(v renderer.Settings) settingsRecord {
	return settingsRecord{
		Lighting:   newLightingRecord(v.Lighting),
		Post:       newPostRecord(v.Post),
		Parameters: v.Parameters.Values(),
		NoCulling:  v.NoCulling,
		NoCache:    v.NoCache,
	}
}

func (r settingsRecord) live() renderer.Settings {
	return renderer.Settings{
		Lighting:   r.Lighting.live(),
		Post:       r.Post.live(),
		Parameters: renderer.NewParameters(r.Parameters),
		NoCulling:  r.NoCulling,
		NoCache:    r.NoCache,
	}
}

type lightingRecord struct {
	Mode                string           `json:"mode"`
	DistanceFade        bool             `json:"distanceFade"`
	OrientationContrast bool             `json:"orientationContrast"`
	Fog                 bool             `json:"fog"`
	Dynamic             bool             `json:"dynamic"`
	Shadows             renderer.Shadows `json:"shadows"`
	CutoutShadows       bool             `json:"cutoutShadows"`
	MaxLights           int              `json:"maxLights"`
	MaxLightsPerSpan    int              `json:"maxLightsPerSpan"`
	MaxShadowedLights   int              `json:"maxShadowedLights"`
}

func newLightingRecord(v renderer.Lighting) lightingRecord {
	return lightingRecord{
		Mode:                v.Mode,
		DistanceFade:        v.DistanceFade,
		OrientationContrast: v.OrientationContrast,
		Fog:                 v.Fog,
		Dynamic:             v.Dynamic,
		Shadows:             v.Shadows,
		CutoutShadows:       v.CutoutShadows,
		MaxLights:           v.MaxLights,
		MaxLightsPerSpan:    v.MaxLightsPerSpan,
		MaxShadowedLights:   v.MaxShadowedLights,
	}
}

func (r lightingRecord) live() renderer.Lighting {
	return renderer.Lighting{
		Mode:                r.Mode,
		DistanceFade:        r.DistanceFade,
		OrientationContrast: r.OrientationContrast,
		Fog:                 r.Fog,
		Dynamic:             r.Dynamic,
		Shadows:             r.Shadows,
		CutoutShadows:       r.CutoutShadows,
		MaxLights:           r.MaxLights,
		MaxLightsPerSpan:    r.MaxLightsPerSpan,
		MaxShadowedLights:   r.MaxShadowedLights,
	}
}

type postRecord struct {
	PixelSampling   bool        `json:"pixelSampling"`
	Antialias       bool        `json:"antialias,omitzero"`
	MaxBlur         float64     `json:"maxBlur"`
	FocusDistance   float64     `json:"focusDistance"`
	FocusRange      float64     `json:"focusRange"`
	Bloom           float64     `json:"bloom"`
	BloomThreshold  float64     `json:"bloomThreshold"`
	Exposure        float64     `json:"exposure"`
	Tint            world.Color `json:"tint"`
	Tone            bool        `json:"tone"`
	Saturation      float64     `json:"saturation"`
	Contrast        float64     `json:"contrast"`
	Gamma           float64     `json:"gamma"`
	Underwater      float64     `json:"underwater"`
	UnderwaterColor world.Color `json:"underwaterColor"`
	Flash           flashRecord `json:"flash"`
	Pixel           int         `json:"pixel"`
	CRT             float64     `json:"crt"`
}

func newPostRecord(v renderer.Post) postRecord {
	return postRecord{
		PixelSampling:   v.PixelSampling,
		Antialias:       v.Antialias,
		MaxBlur:         v.MaxBlur,
		FocusDistance:   v.FocusDistance,
		FocusRange:      v.FocusRange,
		Bloom:           v.Bloom,
		BloomThreshold:  v.BloomThreshold,
		Exposure:        v.Exposure,
		Tint:            v.Tint,
		Tone:            v.Tone,
		Saturation:      v.Saturation,
		Contrast:        v.Contrast,
		Gamma:           v.Gamma,
		Underwater:      v.Underwater,
		UnderwaterColor: v.UnderwaterColor,
		Flash:           newFlashRecord(v.Flash),
		Pixel:           v.Pixel,
		CRT:             v.CRT,
	}
}

func (r postRecord) live() renderer.Post {
	return renderer.Post{
		PixelSampling:   r.PixelSampling,
		Antialias:       r.Antialias,
		MaxBlur:         r.MaxBlur,
		FocusDistance:   r.FocusDistance,
		FocusRange:      r.FocusRange,
		Bloom:           r.Bloom,
		BloomThreshold:  r.BloomThreshold,
		Exposure:        r.Exposure,
		Tint:            r.Tint,
		Tone:            r.Tone,
		Saturation:      r.Saturation,
		Contrast:        r.Contrast,
		Gamma:           r.Gamma,
		Underwater:      r.Underwater,
		UnderwaterColor: r.UnderwaterColor,
		Flash:           r.Flash.live(),
		Pixel:           r.Pixel,
		CRT:             r.CRT,
	}
}

type flashRecord struct {
	Amount  float64     `json:"amount"`
	Color   world.Color `json:"color"`
	Seconds float64     `json:"seconds"`
	Since   float64     `json:"since"`
}

func newFlashRecord(v renderer.Flash) flashRecord {
	return flashRecord{Amount: v.Amount, Color: v.Color, Seconds: v.Seconds, Since: v.Since}
}

func (r flashRecord) live() renderer.Flash {
	return renderer.Flash{Amount: r.Amount, Color: r.Color, Seconds: r.Seconds, Since: r.Since}
}
