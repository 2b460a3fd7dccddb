//go:build cgo

package panels

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// propertyRow draws a row of the inspector: the name, a field, and a reset button once it has been changed.
func propertyRow(l *lab.Lab, status *statusMessage, t lab.Thing, p lab.Property, widestName float32) {
	imgui.PushIDStr(p.Name)
	defer imgui.PopID()
	start, room, gap := imgui.CursorPosX(), imgui.ContentRegionAvail().X, imgui.CurrentStyle().ItemSpacing().X
	label, color, about := shortName(p), ui.ColorText, aboutProperty(t, p.Name)
	if p.Changed {
		color = ui.ColorWarning
	}
	labelWidth := min(room*0.55, widestName+2*gap)
	imgui.AlignTextToFramePadding()
	backend.TextColored(color, ui.Elide(label, labelWidth-gap))
	backend.Tooltip(p.Name + ": " + about)
	imgui.SameLine()
	imgui.SetCursorPosX(start + labelWidth)
	value := propertyField(p, about, max(room-labelWidth-gap-ui.ButtonWidth("×"), imgui.FontSize()))
	if value != nil {
		status.report(l.Try(t, p.Name, value))
	}
	if p.Changed {
		imgui.SameLine()
		imgui.SetCursorPosX(start + room - ui.ButtonWidth("×"))
		reset := imgui.Button("×")
		if ui.Describe("reset "+p.Name, "Take back this experiment."); reset {
			l.Reset(t, p.Name)
		}
	}
}

// shortName leaves out a property's group.
func shortName(p lab.Property) string { return p.Name[strings.Index(p.Name, ".")+1:] }

// propertyField returns the value that the user has given, or nil.
func propertyField(p lab.Property, about string, width float32) (value any) {
	if p.Choices != nil {
		ui.Combo(p.Name, about, p.Value.(string), width, func() {
			for _, choice := range p.Choices {
				if ui.Choice(choice, "", choice == p.Value) {
					value = choice
				}
			}
		})
		return value
	}
	const clamped, hint = imgui.SliderFlagsAlwaysClamp, " Drag, or click to type."
	low, high := float32(max(p.Min, -1e9)), float32(min(p.Max, 1e9))
	imgui.SetNextItemWidth(width)
	switch v := p.Value.(type) {
	case bool:
		if imgui.Checkbox("##value", &v) {
			value = v
		}
	case int:
		if n := int32(v); imgui.DragIntV("##value", &n, 0.2, int32(low), int32(high), "%d", clamped) {
			value = int(n)
		}
		about += hint
	case float64:
		if n := float32(v); imgui.DragFloatV("##value", &n, dragSpeed(p), low, high, "%.3f", clamped) {
			value = toFloat64(n)
		}
		gauge(v, p)
		about += hint
	case [2]float64:
		if n := [2]float32{float32(v[0]), float32(v[1])}; imgui.DragFloat2V("##value", &n, 0.01, low, high, "%.2f", clamped) {
			value = [2]float64{toFloat64(n[0]), toFloat64(n[1])}
		}
		about += hint
	case world.Color:
		c := ui.ColorOf(v)
		if n := [3]float32{c.X, c.Y, c.Z}; imgui.ColorEdit3V("##value", &n, imgui.ColorEditFlagsDisplayHex|imgui.ColorEditFlagsNoOptions|imgui.ColorEditFlagsNoTooltip) {
			level := func(x float32) uint8 { return uint8(min(max(x, 0), 1)*255 + 0.5) }
			value = world.Color{R: level(n[0]), G: level(n[1]), B: level(n[2])}
		}
	}
	ui.Describe(p.Name, about)
	return value
}

// toFloat64 returns the number that was typed, without the digits that 32 bits add.
func toFloat64(n float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(n), 'g', -1, 32), 64) // it reads all that it writes
	return wide
}

// dragSpeed is a number's change for each pixel.
func dragSpeed(p lab.Property) float32 {
	switch p.Name {
	case "fog.density":
		return 0.0005
	case "yaw", "angle":
		return 1
	}
	return float32(min((p.Max-p.Min)/200, 0.02))
}

// gauge underlines the last field as far as its value is along a short range.
func gauge(value float64, p lab.Property) {
	if share := (value - p.Min) / (p.Max - p.Min); p.Max-p.Min <= 4 && !math.IsNaN(share) {
		from, to := imgui.ItemRectMin(), imgui.ItemRectMax()
		inset := ui.Px(3)
		end := imgui.NewVec2(from.X+inset+(to.X-from.X-2*inset)*float32(share), to.Y)
		imgui.WindowDrawList().AddRectFilled(imgui.NewVec2(from.X+inset, to.Y-ui.Px(2)), end, ui.Packed(ui.Faded(ui.ColorAccent, 0.7)))
	}
}

func aboutProperty(t lab.Thing, name string) string {
	return cmp.Or(propertyMeanings[t.Kind+" "+name], propertyMeanings[name])
}

var propertyMeanings = map[string]string{
	"x": "Metres to the east.", "y": "Metres to the north.", "h": "Metres up.",
	"color": "It multiplies the picture.", "opacity": "1 hides what is behind, and 0 is not seen.", "size": "Width and height, in metres.",

	"light color": "The light's colour.", "radius": "How far it reaches, in metres.", "intensity": "How bright it is.", "shadow": "Whether it casts shadows.",
	"flicker.rate": "Changes a second. At 0 the light is steady.", "flicker.min": "The least share of the intensity.",
	"flicker.max": "The greatest share of the intensity.", "flicker.seed": "Lights with one seed and rate flicker together.",
	"flicker.wave": "The shape of the flicker.", "flicker.duty": "The share of the time that a stutter or blink is at its greatest.",

	"light.level": "The light of the room's spans, without dynamic lights.", "light.color": "The colour of that light.",
	"fog.color": "What distant things fade to.", "fog.density": "How thick the fog is, for each metre.", "fog.start": "Metres from the eye at which it begins.",

	"material size": "The metres that the picture covers.", "emissiveStrength": "How brightly the emissive picture shines.",
	"blend": "How it is drawn over what is behind.", "cutoff": "The alpha below which a masked picture has a hole.", "filter": "Smooth or blocky texels.",

	"fraction": "How far it is along its travel, from 0 to 1.",

	"yaw": "The way it faces, in degrees from north.", "scale": "A factor on its size.", "visible": "Whether it is drawn.", "flipX": "Mirror the picture left to right.",
	"flipY": "Mirror the picture top to bottom.", "depthWrite": "Without it, the sprite is blended, and leaves depth and owner to what is behind.",
	"pivot": "The point of the picture that stands at its place, from the top left.", "align": "Upright, or parallel to the screen.",
	"u": "Metres along its surface.", "v": "Metres up its surface.", "angle": "Degrees, counter-clockwise.",

	"mode": "Classic light, or the bare pictures.", "distanceFade": "Span light falls off with distance.", "orientationContrast": "Walls differ in light by the way they face.",
	"fog": "Whether the rooms' fog is drawn.", "dynamic": "Whether dynamic lights shine.", "shadows": "None, hard edges, or smooth ones.",
	"maxLights": "The budget of lights in a frame.", "maxLightsPerSpan": "The budget of lights in one span.", "maxShadowedLights": "The budget of lights with shadows.",

	"bloom": "How much bright things glow.", "bloomThreshold": "The brightness from which they do.", "exposure": "A factor on all light.", "tint": "It multiplies the picture.",
	"tone": "Bend highlights toward white instead of clipping them.", "saturation": "0 is grey, and 1 changes nothing.", "contrast": "1 changes nothing.",
	"gamma": "1 changes nothing.", "underwater": "How much the picture looks as if under water.", "underwaterColor": "The colour of that water.",
	"flash.amount": "How much a colour covers the picture.", "flash.color": "That colour.", "pixel": "The side of a block, in pixels.", "crt": "How much it looks like a picture tube.",
	"pixelSampling": "Show every picture with blocky texels.", "maxBlur": "The greatest blur of what is out of focus. 0 is none.",
	"focusDistance": "The depth that is sharp, in metres.", "focusRange": "How deep the sharp zone is, in metres.",
}
