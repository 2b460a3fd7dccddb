//go:build cgo

package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// Heading starts a section of a panel.
func Heading(text string) {
	PushBold(0)
	imgui.SeparatorText(backend.Label(text, ""))
	imgui.PopFont()
}

// Wrapped draws text in a colour, over as many lines as it needs.
func Wrapped(color imgui.Vec4, text string) {
	imgui.PushTextWrapPos()
	backend.TextColored(color, text)
	imgui.PopTextWrapPos()
}

// Strong is [Wrapped] in bold.
func Strong(color imgui.Vec4, text string) {
	PushBold(0)
	Wrapped(color, text)
	imgui.PopFont()
}

// RightAligned draws text at the right edge of its panel or column.
func RightAligned(color imgui.Vec4, text string) {
	imgui.SetCursorPosX(imgui.CursorPosX() + max(imgui.ContentRegionAvail().X-TextWidth(text), 0))
	backend.TextColored(color, text)
}

// NameAndValue draws a name, and a value at the right edge: on the next line if there is no room.
func NameAndValue(nameColor imgui.Vec4, name string, valueColor imgui.Vec4, value string) {
	backend.TextColored(nameColor, Elide(name, imgui.ContentRegionAvail().X))
	Flow(TextWidth(value))
	RightAligned(valueColor, value)
}

// BoxedText draws text on a dark ground, whose top left corner is at a point of the screen.
func BoxedText(list *imgui.DrawList, at imgui.Vec2, color imgui.Vec4, text string) {
	padding := PxVec(6, 3)
	corner := at.Add(imgui.CalcTextSize(text)).Add(padding.Mul(2))
	list.AddRectFilledV(at, corner, Packed(Faded(ColorVoid, 0.8)), Px(4), 0)
	list.AddTextVec2(at.Add(padding), Packed(color), text)
}

// CentredText draws one line in the middle of an area of the screen.
func CentredText(list *imgui.DrawList, area imgui.Rect, text string) {
	text = Elide(backend.Printable(text), area.Max.X-area.Min.X)
	list.AddTextVec2(area.Min.Add(area.Max).Sub(imgui.CalcTextSize(text)).Div(2), Packed(ColorDim), text)
}

// TextWidth returns the width of text in the present font, in pixels.
func TextWidth(text string) float32 { return imgui.CalcTextSize(text).X }

// Elide shortens text to one line of at most a width.
func Elide(text string, width float32) string {
	line, _, cut := strings.Cut(text, "\n")
	if !cut && TextWidth(line) <= width {
		return line
	}
	runes := []rune(line)
	for len(runes) > 0 && TextWidth(string(runes)+"…") > width {
		runes = runes[:len(runes)-1-len(runes)/32]
	}
	return string(runes) + "…"
}
