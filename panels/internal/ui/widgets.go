//go:build cgo

package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// FullWidth is the width or height that reaches the edge of the panel.
const FullWidth = -1e-6

// Button reports a press. Its label may come from outside, and is its mark.
func Button(label, tooltip string) bool {
	pressed := imgui.Button(backend.Label(label, label))
	Describe(strings.TrimSuffix(label, "…"), tooltip)
	return pressed
}

// Toggle is a button that is lit while on.
func Toggle(label, tooltip string, on bool) bool {
	if on {
		imgui.PushStyleColorVec4(imgui.ColButton, colorChosen)
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, Faded(ColorAccent, 0.6))
		defer imgui.PopStyleColorV(2)
	}
	return Button(label, tooltip)
}

// Checkbox reports a change of its value.
func Checkbox(label, tooltip string, value *bool) bool {
	changed := imgui.Checkbox(backend.Label(label, label), value)
	Describe(label, tooltip)
	return changed
}

// Combo draws a drop-down list. While that is open, choices draws its rows with choice.
func Combo(name, tooltip, shown string, width float32, choices func()) {
	imgui.SetNextItemWidth(width)
	if imgui.BeginComboV("##"+name, strings.TrimSuffix(backend.Label(shown, ""), "###"), imgui.ComboFlagsHeightLarge) {
		choices()
		imgui.EndCombo()
		return
	}
	Describe(name, tooltip)
}

// TextField reports a change or, with InputTextFlagsEnterReturnsTrue, the Enter key.
func TextField(name, hint string, text *string, width float32, flags imgui.InputTextFlags) bool {
	imgui.SetNextItemWidth(width)
	changed := imgui.InputTextWithHint("##"+name, hint, text, flags, nil)
	Mark(name)
	return changed
}

// Swatch draws a small square of colour, for text to follow.
func Swatch(color imgui.Vec4) {
	at := imgui.CursorScreenPos()
	side := imgui.FontSize()
	from := at.Add(imgui.NewVec2(0, side/8))
	to := at.Add(imgui.NewVec2(side*0.75, side*7/8))
	imgui.WindowDrawList().AddRectFilledV(from, to, Packed(color), side/8, 0)
	imgui.Dummy(imgui.NewVec2(side*0.75, side))
	imgui.SameLine()
}

// ButtonWidth returns the width of a button with a label, in pixels.
func ButtonWidth(label string) float32 {
	return TextWidth(label) + 2*imgui.CurrentStyle().FramePadding().X
}

// Flow puts the next widget beside the last if this width fits there, and else below it.
func Flow(width float32) {
	imgui.SameLine()
	if imgui.ContentRegionAvail().X < width {
		imgui.NewLine()
	}
}

// AnyMouseButton makes an invisible button take the left, middle and right buttons.
const AnyMouseButton = imgui.ButtonFlagsMouseButtonLeft | imgui.ButtonFlagsMouseButtonMiddle |
	imgui.ButtonFlagsMouseButtonRight

// Toolbar draws a padded row of widgets at the top of a bare panel.
func Toolbar(content func()) {
	const flags = imgui.ChildFlagsAutoResizeY | imgui.ChildFlagsAlwaysUseWindowPadding
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, PxVec(6, 5))
	imgui.BeginChildStrV("toolbar", imgui.Vec2{}, flags, imgui.WindowFlagsNoScrollbar)
	imgui.PopStyleVar()
	content()
	imgui.EndChild()
	imgui.SetCursorPosY(imgui.CursorPosY() - imgui.CurrentStyle().ItemSpacing().Y)
}

// SubmitOnEnter makes a [TextField] select its text when it gets the keys, and report only the Enter key.
const SubmitOnEnter = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsAutoSelectAll
