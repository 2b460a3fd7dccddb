//go:build cgo

package panels

import (
	"cmp"

	"re2dlab/lab"
)

// aboutProperty returns the tooltip of a thing's property.
func aboutProperty(t lab.Thing, name string) string {
	return cmp.Or(propertyMeanings[t.Kind+" "+name], propertyMeanings[name])
}

// propertyMeanings are keyed by a property's name or, where kinds differ, by "kind name".
var propertyMeanings = map[string]string{
	"x":       "Metres to the east.",
	"y":       "Metres to the north.",
	"h":       "Metres up.",
	"color":   "It multiplies the picture.",
	"opacity": "1 hides what is behind, and 0 is not seen.",
	"size":    "Width and height, in metres.",

	"light color":  "The light's colour.",
	"radius":       "How far it reaches, in metres.",
	"intensity":    "How bright it is.",
	"shadow":       "Whether it casts shadows.",
	"flicker.rate": "Changes a second. At 0 the light is steady.",
	"flicker.min":  "The least share of the intensity.",
	"flicker.max":  "The greatest share of the intensity.",
	"flicker.seed": "Lights with one seed and rate flicker together.",
	"flicker.wave": "The shape of the flicker.",
	"flicker.duty": "The share of the time that a stutter or blink is at its greatest.",

	"light.level": "The light of the room's spans, without dynamic lights.",
	"light.color": "The colour of that light.",
	"fog.color":   "What distant things fade to.",
	"fog.density": "How thick the fog is, for each metre.",
	"fog.start":   "Metres from the eye at which it begins.",

	"material size":    "The metres that the picture covers.",
	"emissiveStrength": "How brightly the emissive picture shines.",
	"blend":            "How it is drawn over what is behind.",
	"cutoff":           "The alpha below which a masked picture has a hole.",
	"filter":           "Smooth or blocky texels.",

	"fraction": "How far it is along its travel, from 0 to 1.",

	"yaw":        "The way it faces, in degrees from north.",
	"scale":      "A factor on its size.",
	"visible":    "Whether it is drawn.",
	"flipX":      "Mirror the picture left to right.",
	"flipY":      "Mirror the picture top to bottom.",
	"depthWrite": "Without it, the sprite is blended, and leaves depth and owner to what is behind.",
	"pivot":      "The point of the picture that stands at its place, from the top left.",
	"align":      "Upright, or parallel to the screen.",
	"u":          "Metres along its surface.",
	"v":          "Metres up its surface.",
	"angle":      "Degrees, counter-clockwise.",

	"mode":                "Classic light, or the bare pictures.",
	"distanceFade":        "Span light falls off with distance.",
	"orientationContrast": "Walls differ in light by the way they face.",
	"fog":                 "Whether the rooms' fog is drawn.",
	"dynamic":             "Whether dynamic lights shine.",
	"shadows":             "None, hard edges, or smooth ones.",
	"maxLights":           "The budget of lights in a frame.",
	"maxLightsPerSpan":    "The budget of lights in one span.",
	"maxShadowedLights":   "The budget of lights with shadows.",

	"bloom":           "How much bright things glow.",
	"bloomThreshold":  "The brightness from which they do.",
	"exposure":        "A factor on all light.",
	"tint":            "It multiplies the picture.",
	"tone":            "Bend highlights toward white instead of clipping them.",
	"saturation":      "0 is grey, and 1 changes nothing.",
	"contrast":        "1 changes nothing.",
	"gamma":           "1 changes nothing.",
	"underwater":      "How much the picture looks as if under water.",
	"underwaterColor": "The colour of that water.",
	"flash.amount":    "How much a colour covers the picture.",
	"flash.color":     "That colour.",
	"pixel":           "The side of a block, in pixels.",
	"crt":             "How much it looks like a picture tube.",
	"pixelSampling":   "Show every picture with blocky texels.",
	"maxBlur":         "The greatest blur of what is out of focus. 0 is none.",
	"focusDistance":   "The depth that is sharp, in metres.",
	"focusRange":      "How deep the sharp zone is, in metres.",
}
