//go:build cgo

package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// MenuBar draws the menus, and the buttons of the Time menu.
func (t *Commands) MenuBar() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	for _, menu := range menus {
		elsewhere := func(c *Command) bool { return c.menu != menu || c.Unlisted }
		commands := slices.DeleteFunc(slices.Clone(t.list), elsewhere)
		SetScope("menu")
		if len(commands) == 0 || !beginMenu(menu, true) {
			continue
		}
		SetScope("menu/" + menu)
		for i, c := range commands {
			if i > 0 && c.group != commands[i-1].group {
				imgui.Separator()
			}
			t.menuEntry(c)
		}
		imgui.EndMenu()
	}
	t.timeButtons()
	imgui.EndMainMenuBar()
}

// timeButtons draws the buttons of the Time menu. They are in the menu bar, since the clock is the whole window's.
func (t *Commands) timeButtons() {
	SetScope("menu")
	imgui.Dummy(imgui.NewVec2(imgui.FontSize(), 0))
	imgui.PushStyleColorVec4(imgui.ColButton, imgui.Vec4{})
	imgui.Separator()
	for _, c := range t.list {
		if c.Tool != "" && c.menu == "Time" {
			t.Button(c.Name, c.Tool)
		}
	}
	imgui.PopStyleColor()
}

func beginMenu(name string, enabled bool) bool {
	open := imgui.BeginMenuV(name, enabled)
	Mark(name)
	return open
}

func (t *Commands) menuEntry(c *Command) {
	if c.Submenu != nil {
		if beginMenu(c.Name, c.isEnabled()) {
			c.Submenu()
			imgui.EndMenu()
		}
		return
	}
	if imgui.MenuItemBoolV(c.Name, c.Key, c.isChecked(), c.isEnabled()) {
		t.later(c.perform)
	}
	Describe(strings.TrimSuffix(c.Name, "…"), c.About)
}

// MenuItem draws an entry of a submenu. Its text may come from outside.
func MenuItem(text string, checked bool) bool {
	chosen := imgui.MenuItemBoolV(backend.Label(text, text), "", checked, true)
	Mark(text)
	return chosen
}
