//go:build cgo

package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// Choice is a row of a list or a combo. Its text may come from outside, and is its id.
func Choice(text, tooltip string, chosen bool) bool {
	label := backend.Label(text, text)
	clicked := imgui.SelectableBoolV(label, chosen, imgui.SelectableFlagsSpanAllColumns, imgui.Vec2{})
	Describe(text, tooltip)
	return clicked
}

// ListRow is a choice in a colour, shortened to fit. Put all of its text in the tooltip.
func ListRow(text, tooltip string, color imgui.Vec4, chosen bool) bool {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	label := backend.Label(Elide(text, imgui.ContentRegionAvail().X), text)
	clicked := imgui.SelectableBoolV(label, chosen, 0, imgui.Vec2{})
	imgui.PopStyleColor()
	Describe(text, tooltip)
	return clicked
}

// SwatchRow is a counter's name behind its colour, as a row that can be clicked.
func SwatchRow(name, tooltip string, color imgui.Vec4, height float32) bool {
	start := imgui.CursorPosX()
	clicked := imgui.SelectableBoolV(backend.Label("", name), false, 0, imgui.NewVec2(0, height))
	Describe(name, tooltip)
	imgui.SameLine()
	imgui.SetCursorPosX(start)
	Swatch(color)
	backend.Text(name)
	return clicked
}

// VisibleRows calls row for those of many rows of one height that are scrolled into view.
func VisibleRows(count int, row func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.Begin(int32(count)); clipper.Step(); {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			row(int(i))
		}
	}
}

// FollowEnd keeps a list that is scrolled to its end there as it grows. Call it after the last row.
func FollowEnd() {
	if imgui.ScrollY() >= imgui.ScrollMaxY() {
		imgui.SetScrollHereYV(1)
	}
}

// ScrollToItem brings the last widget to the middle of its list, unless it is in full view.
func ScrollToItem() {
	if top := imgui.WindowPos().Y; imgui.ItemRectMin().Y < top || imgui.ItemRectMax().Y > top+imgui.WindowHeight() {
		imgui.SetScrollHereYV(0.5)
	}
}
