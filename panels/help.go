//go:build cgo

package panels

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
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
}, {
	{does: "In the profiler"},
	{key: "Click", does: "Draw that frame again"},
	{key: "Drag", does: "Choose a range"},
	{key: "Wheel", does: "Zoom"},
	{key: "Right drag", does: "Scroll"},
}}

func init() {
	register(func(b *workbench) {
		open := false
		b.addCommands("Help", 0, command{name: "Shortcuts", key: "F1", about: "List every key.", run: func() { open = true }})
		b.onFrame(func() { b.dialog("Shortcuts", &open, 1200, b.shortcutSheet) })
	})
}

// shortcutSections returns the sheet, with a heading first in each section.
func (b *workbench) shortcutSections() [][]shortcut {
	sections := slices.Clone(gestures)
	for _, c := range b.commands {
		if c.key == "" {
			continue
		}
		if sections[len(sections)-1][0].does != c.menu {
			sections = append(sections, []shortcut{{does: c.menu}})
		}
		last := &sections[len(sections)-1]
		*last = append(*last, shortcut{c.key, strings.TrimSuffix(c.name, "…"), c.about})
	}
	return sections
}

// intoColumns puts each section in the first column that has room, with as few rows as will do.
func intoColumns(sections [][]shortcut, count int) [][][]shortcut {
	for most := 1; ; most++ {
		columns, rows, placed := make([][][]shortcut, count), make([]int, count), 0
		for _, section := range sections {
			if i := slices.IndexFunc(rows, func(n int) bool { return n+len(section) <= most }); i >= 0 {
				columns[i], rows[i], placed = append(columns[i], section), rows[i]+len(section), placed+1
			}
		}
		if placed == len(sections) {
			return columns
		}
	}
}

func (b *workbench) shortcutSheet() {
	count := max(int(imgui.ContentRegionAvail().X/(18.5*imgui.FontSize())), 1)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.NewVec2(b.px(6), b.px(3)))
	if imgui.BeginTableV("sheet", int32(count), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		for _, column := range intoColumns(b.shortcutSections(), count) {
			imgui.TableNextColumn()
			b.shortcutColumn(slices.Concat(column...))
		}
		imgui.EndTable()
	}
	imgui.PopStyleVar()
	imgui.Spacing()
	wrapped(colorDim, "A text field keeps all keys until you press Escape or click elsewhere. Escape closes this sheet.")
	b.mark("end")
}

func (b *workbench) shortcutColumn(rows []shortcut) {
	start, keys := imgui.CursorPosX(), float32(0)
	b.mono(func() {
		for _, s := range rows {
			keys = max(keys, textWidth(s.key+" "))
		}
	})
	for _, s := range rows {
		if s.key == "" {
			b.heading(s.does)
			continue
		}
		b.mono(func() { backend.TextColored(colorAccent, s.key) })
		imgui.SameLine()
		imgui.SetCursorPosX(start + keys)
		backend.Text(s.does)
		b.describe(s.does, s.about)
	}
}
