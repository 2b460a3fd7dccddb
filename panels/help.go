//go:build cgo

package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// A shortcut is a row of the sheet or, without a key, a heading.
type shortcut struct{ key, does, about string }

// gestures are the sections of the sheet that no command gives.
var gestures = [][]shortcut{{
	{does: "In the viewport"},
	{key: "W A S D", does: "Move", about: "These are places on the keyboard, whatever is printed there."},
	{key: "Space, C", does: "Fly up, down"},
	{key: "Shift", does: "Hurry"},
	{key: "Arrows", does: "Turn"},
	{key: "Right button", does: "Look around"},
	{key: "Right + wheel", does: "Flying speed"},
	{key: "Ctrl + wheel", does: "Zoom"},
	{key: "Drag", does: "Pan, or move a light"},
	{key: "Click", does: "Select, and explain"},
	{key: "Escape", does: "Cancel a drag"},
}, {
	{does: "In the plan"},
	{key: "Drag", does: "Pan, or move the camera"},
	{key: "Right button", does: "Turn the camera"},
	{key: "Double click", does: "Stand there"},
	{key: "Wheel", does: "Zoom"},
	{key: "Alt", does: "Sketch without snapping"},
}, {
	{does: "In the profiler"},
	{key: "Click", does: "Draw that frame again"},
	{key: "Drag", does: "Choose a range"},
	{key: "Wheel", does: "Zoom"},
	{key: "Right drag", does: "Scroll"},
}}

// A shortcutSheet lists every key and gesture.
type shortcutSheet struct{ commands *ui.Commands }

func init() {
	register(func(b *workbench) {
		open := false
		sheet := &shortcutSheet{commands: b.commands}
		b.commands.Add("Help", 0, ui.Command{
			Name:  "Shortcuts",
			Key:   "F1",
			About: "List every key.",
			Run:   func() { open = true },
		})
		b.onFrame(func() { ui.Dialog("Shortcuts", &open, 1200, sheet.draw) })
	})
}

// sections returns the sheet, with a heading first in each section.
func (h *shortcutSheet) sections() [][]shortcut {
	sections := slices.Clone(gestures)
	for _, c := range h.commands.All() {
		if c.Key == "" {
			continue
		}
		if sections[len(sections)-1][0].does != c.Menu() {
			sections = append(sections, []shortcut{{does: c.Menu()}})
		}
		last := &sections[len(sections)-1]
		*last = append(*last, shortcut{c.Key, strings.TrimSuffix(c.Name, "…"), c.About})
	}
	return sections
}

// intoColumns puts each section in the first column that has room, with as few rows as will do.
func intoColumns(sections [][]shortcut, count int) [][][]shortcut {
	for most := 1; ; most++ {
		columns := make([][][]shortcut, count)
		rows := make([]int, count)
		placed := 0
		for _, section := range sections {
			if i := slices.IndexFunc(rows, func(n int) bool { return n+len(section) <= most }); i >= 0 {
				columns[i] = append(columns[i], section)
				rows[i] += len(section)
				placed++
			}
		}
		if placed == len(sections) {
			return columns
		}
	}
}

func (h *shortcutSheet) draw() {
	count := max(int(imgui.ContentRegionAvail().X/(18.5*imgui.FontSize())), 1)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.PxVec(6, 3))
	if imgui.BeginTableV("sheet", int32(count), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, column := range intoColumns(h.sections(), count) {
			imgui.TableNextColumn()
			h.column(slices.Concat(column...))
		}
		imgui.EndTable()
	}
	imgui.PopStyleVar()
	imgui.Spacing()
	ui.Wrapped(ui.ColorDim, "A text field keeps all keys until you press Escape or click elsewhere. "+
		"Escape closes this sheet.")
	ui.Mark("end")
}

func (h *shortcutSheet) column(rows []shortcut) {
	start := imgui.CursorPosX()
	keys := float32(0)
	ui.Mono(func() {
		for _, s := range rows {
			keys = max(keys, ui.TextWidth(s.key+" "))
		}
	})
	for _, s := range rows {
		if s.key == "" {
			ui.Heading(s.does)
			continue
		}
		ui.Mono(func() { backend.TextColored(ui.ColorAccent, s.key) })
		imgui.SameLine()
		imgui.SetCursorPosX(start + keys)
		backend.Text(s.does)
		ui.Describe(s.does, s.about)
	}
}
