//go:build cgo

package backend

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// inertHash is a private-use character that our fonts draw as '#'.
const inertHash = '\uE023'

// tooltipWidth is in font sizes: about 70 characters.
const tooltipWidth = 35

// Printable replaces what a C string cannot hold, and has fonts found for the rest.
func Printable(text string) string {
	noteCharacters(text)
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// Text shows text as it is.
func Text(text string) { imgui.TextUnformatted(Printable(text)) }

// TextColored is Text in a colour.
func TextColored(color imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	Text(text)
	imgui.PopStyleColor()
}

// TextWrapped is Text, wrapped at the edge of the window or column.
func TextWrapped(text string) {
	imgui.PushTextWrapPos()
	Text(text)
	imgui.PopTextWrapPos()
}

// Tooltip shows text while the mouse rests on the last item.
func Tooltip(text string) {
	if !imgui.BeginItemTooltip() {
		return
	}
	imgui.PushTextWrapPosV(tooltipWidth * imgui.FontSize())
	Text(text)
	imgui.PopTextWrapPos()
	imgui.EndTooltip()
}

// Label makes the label of a widget, window or plot item that shows all of text
// and is identified by id alone. Both may be outside text. Do not pass it where
// a format is expected.
func Label(text, id string) string {
	inert := func(s string) string { return strings.ReplaceAll(Printable(s), "#", string(inertHash)) }
	return inert(text) + "###" + inert(id)
}
