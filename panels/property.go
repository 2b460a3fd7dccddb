//go:build cgo

package panels

import (
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/lab/inspect"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/world"
)

// propertyRow draws a row of the inspector: the name, a field, and a reset button once it has been changed.
func propertyRow(l *lab.Lab, status *statusMessage, t world.Object, p inspect.Property, widestName float32) {
	imgui.PushIDStr(p.Name)
	defer imgui.PopID()
	start := imgui.CursorPosX()
	room := imgui.ContentRegionAvail().X
	gap := imgui.CurrentStyle().ItemSpacing().X
	label := shortName(p)
	color := ui.ColorText
	about := p.Doc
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
		status.report(l.Inspector.Try(t, p.Name, value))
	}
	if p.Changed {
		imgui.SameLine()
		imgui.SetCursorPosX(start + room - ui.ButtonWidth("×"))
		reset := imgui.Button("×")
		ui.Describe("reset "+p.Name, "Take back this experiment.")
		if reset {
			l.Inspector.Reset(t, p.Name)
		}
	}
}

// shortName leaves out a property's group.
func shortName(p inspect.Property) string { return p.Name[strings.Index(p.Name, ".")+1:] }

// propertyField returns the value that the user has given, or nil.
func propertyField(p inspect.Property, about string, width float32) (value any) {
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
	const clamped = imgui.SliderFlagsAlwaysClamp
	const hint = " Drag, or click to type."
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
		n := [2]float32{float32(v[0]), float32(v[1])}
		if imgui.DragFloat2V("##value", &n, 0.01, low, high, "%.2f", clamped) {
			value = [2]float64{toFloat64(n[0]), toFloat64(n[1])}
		}
		about += hint
	case world.Color:
		c := ui.ColorOf(v)
		n := [3]float32{c.X, c.Y, c.Z}
		const flags = imgui.ColorEditFlagsDisplayHex | imgui.ColorEditFlagsNoOptions | imgui.ColorEditFlagsNoTooltip
		if imgui.ColorEdit3V("##value", &n, flags) {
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
func dragSpeed(p inspect.Property) float32 {
	switch p.Name {
	case "fog.density":
		return 0.0005
	case "yaw", "angle":
		return 1
	case "pitch", "cone":
		return 0.5
	}
	return float32(min((p.Max-p.Min)/200, 0.02))
}

// gauge underlines the last field as far as its value is along a short range.
func gauge(value float64, p inspect.Property) {
	share := (value - p.Min) / (p.Max - p.Min)
	if p.Max-p.Min <= 4 && !math.IsNaN(share) {
		from, to := imgui.ItemRectMin(), imgui.ItemRectMax()
		inset := ui.Px(3)
		end := imgui.NewVec2(from.X+inset+(to.X-from.X-2*inset)*float32(share), to.Y)
		start := imgui.NewVec2(from.X+inset, to.Y-ui.Px(2))
		imgui.WindowDrawList().AddRectFilled(start, end, ui.Packed(ui.Faded(ui.ColorAccent, 0.7)))
	}
}
