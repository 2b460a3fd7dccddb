//go:build cgo

package panels

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// A shortcut is a row of the sheet or, without a key, a heading.
type shortcut struct{ key, does, about string }

var viewportShortcuts = []shortcut{
	{does: "In the viewport"},
	{key: "W A S D", does: "Move", about: "These are places on the keyboard, whatever is printed there."},
	{key: "Space, C", does: "Fly up, down"},
	{key: "Shift", does: "Hurry"},
	{key: "Arrows", does: "Turn"},
	{key: "Right button", does: "Look around"},
	{key: "Right + wheel", does: "Flying speed"},
	{key: "Ctrl + wheel", does: "Zoom"},
	{key: "Drag", does: "Pan, or move a light"},
	{key: "Click", does: "Select"},
	{key: "Escape", does: "Cancel a drag"},
}

var profilerShortcuts = []shortcut{
	{does: "In the profiler"},
	{key: "Click", does: "Draw that frame again"},
	{key: "Drag", does: "Choose a range"},
	{key: "Wheel", does: "Zoom"},
	{key: "Right drag", does: "Scroll"},
}

func init() {
	register(func(b *workbench) {
		open := false
		b.addCommands("Help", 0, command{name: "Shortcuts", key: "F1", about: "List every key.", run: func() { open = true }})
		b.onFrame(func() { b.dialog("Shortcuts", &open, 1200, b.shortcutSheet) })
	})
}

// shortcutSections returns the sheet, with a heading first in each section.
func (b *workbench) shortcutSections() (sections [][]shortcut, rows int) {
	sections, rows = [][]shortcut{viewportShortcuts, profilerShortcuts}, len(viewportShortcuts)+len(profilerShortcuts)
	for _, c := range b.commands {
		if c.key == "" {
			continue
		}
		if sections[len(sections)-1][0].does != c.menu {
			sections, rows = append(sections, []shortcut{{does: c.menu}}), rows+1
		}
		last := &sections[len(sections)-1]
		*last, rows = append(*last, shortcut{c.key, strings.TrimSuffix(c.name, "…"), c.about}), rows+1
	}
	return sections, rows
}

func (b *workbench) shortcutSheet() {
	sections, rows := b.shortcutSections()
	columns := max(int(imgui.ContentRegionAvail().X/(19*imgui.FontSize())), 1)
	if imgui.BeginTableV("sheet", int32(columns), imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		done, column := 0, 0
		for _, section := range sections {
			// A section goes into the column in which its middle falls.
			for ; column <= (done+len(section)/2)*columns/rows; column++ {
				imgui.TableNextColumn()
			}
			done += len(section)
			b.heading(section[0].does)
			keys := float32(0)
			for _, s := range section[1:] {
				b.mono(func() { keys = max(keys, textWidth(s.key+"  ")) })
			}
			for _, s := range section[1:] {
				start := imgui.CursorPosX()
				b.mono(func() { backend.TextColored(colorAccent, s.key) })
				imgui.SameLine()
				imgui.SetCursorPosX(start + keys)
				backend.Text(s.does)
				b.describe(s.does, s.about)
			}
		}
		imgui.EndTable()
	}
	imgui.Spacing()
	wrapped(colorDim, "A text field keeps all keys until you press Escape or click elsewhere. Escape closes this sheet.")
}
